FILE = "m.rs"
SHOP = """
struct Tax;
impl Tax { fn rate(&self) -> i32 { 19 } }
struct Cart { sum: i32, count: i32, tax: Tax }
impl Cart {
    fn add(&mut self, price: i32, free: bool) {
        if price > 0 && !free { self.sum = self.sum + price * self.tax.rate(); } else { self.sum = 0; }
    }
    fn tally(&mut self, prices: &[i32]) -> i32 {
        for &price in prices { if price > 9 { self.add(price, false); } }
        self.sum
    }
    fn clear(&mut self) { self.count = 0; }
}
"""
HEIRS = """
struct Tool;
impl Tool { fn apply(&self) {} }
trait Base {
    const SIZE: i32 = 1;
    fn run(&self) { self.hook(); }
    fn hook(&self) {}
    fn rest(&self) {}
}
// Le thé est déjà prêt, à côté de la fenêtre.
struct Heir { left: i32, right: i32, tool: Tool }
impl Heir {
    fn new(other: Heir) -> Self { Heir { left: 1, ..other } }
    fn other(&mut self) { self.right = 2; }
}
impl Base for Heir {
    fn hook(&self) { if self.left > 0 && Self::SIZE > 0 { self.tool.apply(); } }
}
"""
CALLERS = """
use lib::{Barrel, Crate, Failure};
struct Plain {}
impl Plain { fn work(&self) {} }
struct Built(i32);
impl Built { fn new(n: i32) -> Self { Built(n) } fn size(&self) -> i32 { 1 } }
struct MakesPlain; impl MakesPlain { fn f() { Plain {}; Plain {}; } }
struct MakesBuilt; impl MakesBuilt { fn f() { Built::new(1); } }
struct MakesOutside; impl MakesOutside { fn f() { Crate::new(); Barrel::new(); } }
struct HeirOfOutside; impl Failure for HeirOfOutside { fn f(&self) { self.log(); self.log(); } }
struct OnKnown; impl OnKnown { fn f(a: Crate, b: &Crate, c: Barrel) { a.open(); b.open(); c.open(); } }
struct OnMade; impl OnMade { fn f() { let a = Crate::new(); let b = Barrel::new(); a.open(); b.open(); } }
struct OnUnknown; impl OnUnknown { fn f(a: Crate) { a.top().open(); a.side().open(); } }
struct Reads; impl Reads { fn f(a: Built, b: Crate) -> i32 { a.size() + b.size } }
struct Refers; impl Refers { fn f() -> fn(&Plain) { Plain::work } }
"""
# A struct has no base whose constructor or whose version of a method it could call.
DIFFERENCES = {"HeirOfBuilt": None, "HeirOfPlain": None}
WRAPPERS = {"m.rs": "fn f(x: i32) -> i32 {{ {} }}"}
