FILE = "m.cs"
SHOP = """
class Tax { public int rate() { return 19; } }
class Cart {
    int sum; int count; Tax tax;
    void add(int price, bool free) {
        if (price > 0 && !free) { sum = sum + price * tax.rate(); } else { sum = 0; }
    }
    int tally(int[] prices) {
        foreach (int price in prices) { if (price > 9) { add(price, false); } }
        return sum;
    }
    void clear() { count = 0; }
}
"""
HEIRS = """
class Tool { public void Use() {} }
class Base {
    public int size;
    public void Run() { Hook(); }
    public virtual void Hook() {}
    public void Rest() {}
}
// Le thé est déjà prêt, à côté de la fenêtre.
class Heir : Base {
    int left; int right; Tool tool;
    Heir() { left = 1; }
    public override void Hook() { if (left > 0 && size > 0) tool.Use(); }
    void Other() { right = 2; }
}
"""
CALLERS = """
using Lib;
class Plain { public virtual void Work() {} }
class Built { public Built(int n) {} public int Size { get { return 1; } } }
class MakesPlain { void F() { new Plain(); new Plain(); } }
class MakesBuilt { void F() { new Built(1); } }
class MakesOutside { void F() { new Crate(); new Barrel(); } }
class HeirOfBuilt : Built { HeirOfBuilt() : base(1) {} }
class HeirOfPlain : Plain { HeirOfPlain() : base() {} public override void Work() { base.Work(); } }
class HeirOfOutside : Failure { void F() { this.Log(); this.Log(); } }
class OnKnown { void F(Crate a, Crate b, Barrel c) { a.Open(); b.Open(); c.Open(); } }
class OnMade { void F() { var a = new Crate(); var b = new Barrel(); a.Open(); b.Open(); } }
class OnUnknown { void F(Crate a) { a.Top().Open(); a.Side().Open(); } }
class Reads { int F(Built a, Crate b) { return a.Size + b.Size; } }
class Refers { Action F(Plain a) { return a.Work; } }
"""
WRAPPERS = {"m.cs": "class A {{ int F(int x) {{ {} }} }}"}
