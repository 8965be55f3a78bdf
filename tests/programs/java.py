FILE = "m.java"
SHOP = """
class Tax { int rate() { return 19; } }
class Cart {
    int sum; int count; Tax tax;
    void add(int price, boolean free) {
        if (price > 0 && !free) { sum = sum + price * tax.rate(); } else { sum = 0; }
    }
    int tally(int[] prices) {
        for (int price : prices) { if (price > 9) { add(price, false); } }
        return sum;
    }
    void clear() { count = 0; }
}
"""
HEIRS = """
class Tool { void use() {} }
class Base {
    int size;
    void run() { hook(); }
    void hook() {}
    void rest() {}
}
// Le thé est déjà prêt, à côté de la fenêtre.
class Heir extends Base {
    int left; int right; Tool tool;
    Heir() { left = 1; }
    void hook() { if (left > 0 && size > 0) tool.use(); }
    void other() { right = 2; }
}
"""
CALLERS = """
import lib.Crate; import lib.Barrel; import lib.Failure;
class Plain { void work() {} }
class Built { Built(int n) {} int getSize() { return 1; } }
class MakesPlain { void f() { new Plain(); new Plain(); } }
class MakesBuilt { void f() { new Built(1); } }
class MakesOutside { void f() { new Crate(); new Barrel(); } }
class HeirOfBuilt extends Built { HeirOfBuilt() { super(1); } }
class HeirOfPlain extends Plain { HeirOfPlain() { super(); } void work() { super.work(); } }
class HeirOfOutside extends Failure { void f() { this.log(); this.log(); } }
class OnKnown { void f(Crate a, Crate b, Barrel c) { a.open(); b.open(); c.open(); } }
class OnMade { void f() { var a = new Crate(); var b = new Barrel(); a.open(); b.open(); } }
class OnUnknown { void f(Crate a) { a.top().open(); a.side().open(); } }
class Reads { int f(Built a, Crate b) { return a.getSize() + b.size; } }
class Refers { Runnable f(Plain a) { return a::work; } }
"""
WRAPPERS = {"m.java": "class A {{ int f(int x) {{ {} }} }}"}
