FILE = "m.cpp"
SHOP = """
struct Tax { int rate() { return 19; } };
struct Cart {
    int sum; int count; Tax tax;
    void add(int price, bool free) {
        if (price > 0 && !free) { sum = sum + price * tax.rate(); } else { sum = 0; }
    }
    int tally(int (&prices)[3]) {
        for (int price : prices) { if (price > 9) { add(price, false); } }
        return sum;
    }
    void clear() { count = 0; }
};
"""
HEIRS = """
struct Tool { void use() {} };
struct Base {
    int size;
    void run() { hook(); }
    virtual void hook() {}
    void rest() {}
};
// Le thé est déjà prêt, à côté de la fenêtre.
struct Heir : Base {
    int left; int right; Tool tool;
    Heir() { left = 1; }
    void hook() override { if (left > 0 && size > 0) tool.use(); }
    void other() { right = 2; }
};
"""
CALLERS = """
#include <lib.h>
struct Plain { void work() {} };
struct Built { Built(int n) {} int size() { return 1; } };
struct MakesPlain { void f() { new Plain(); Plain{}; } };
struct MakesBuilt { void f() { Built built(1); } };
struct MakesOutside { void f() { new Crate(); new Barrel(); } };
struct HeirOfBuilt : Built { HeirOfBuilt() : Built(1) {} };
struct HeirOfPlain : Plain { HeirOfPlain() : Plain() {} void work() { Plain::work(); } };
struct HeirOfOutside : Failure { void f() { this->log(); this->log(); } };
struct OnKnown { void f(Crate a, Crate* b, Barrel c) { a.open(); b->open(); c.open(); } };
struct OnMade { void f() { auto a = new Crate(); auto b = new Barrel(); a->open(); b->open(); } };
struct OnUnknown { void f(Crate a) { a.top().open(); a.side().open(); } };
struct Reads { int f(Built a, Crate b) { return a.size() + b.size; } };
struct Refers { auto f() { return &Plain::work; } };
"""
WRAPPERS = {"m.c": "int f(int x) {{ {} }}", "m.cpp": "int f(int x) {{ {} }}"}
