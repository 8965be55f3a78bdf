FILE = "m.ts"
SHOP = """
class Tax { rate() { return 19; } }
class Cart {
    sum: number; count: number; tax: Tax;
    add(price: number, free: boolean) {
        if (price > 0 && !free) { this.sum = this.sum + price * this.tax.rate(); } else { this.sum = 0; }
    }
    tally(prices: number[]) {
        for (const price of prices) { if (price > 9) { this.add(price, false); } }
        return this.sum;
    }
    clear() { this.count = 0; }
}
"""
HEIRS = """
class Tool { use() {} }
class Base {
    size: number;
    run() { this.hook(); }
    hook() {}
    rest() {}
}
// Le thé est déjà prêt, à côté de la fenêtre.
class Heir extends Base {
    left: number; right: number; tool: Tool;
    constructor() { this.left = 1; }
    hook() { if (this.left > 0 && this.size > 0) this.tool.use(); }
    other() { this.right = 2; }
}
"""
CALLERS = """
import { Crate, Barrel, Failure } from "lib";
class Plain { work() {} }
class Built { constructor(n: number) {} get size() { return 1; } }
class MakesPlain { f() { new Plain(); new Plain(); } }
class MakesBuilt { f() { new Built(1); } }
class MakesOutside { f() { new Crate(); new Barrel(); } }
class HeirOfBuilt extends Built { constructor() { super(1); } }
class HeirOfPlain extends Plain { constructor() { super(); } work() { super.work(); } }
class HeirOfOutside extends Failure { f() { this.log(); this.log(); } }
class OnKnown { f(a: Crate, b: Crate, c: Barrel) { a.open(); b.open(); c.open(); } }
class OnMade { f() { const a = new Crate(); const b = new Barrel(); a.open(); b.open(); } }
class OnUnknown { f(a: Crate) { a.top().open(); a.side().open(); } }
class Reads { f(a: Built, b: Crate) { return a.size + b.size; } }
class Refers { f(a: Plain) { return a.work; } }
"""
WRAPPERS = {"m.ts": "function f(x) {{ {} }}", "m.js": "function f(x) {{ {} }}"}
