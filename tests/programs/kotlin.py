FILE = "m.kt"
SHOP = """
class Tax { fun rate(): Int { return 19 } }
class Cart {
    var sum = 0; var count = 0; lateinit var tax: Tax
    fun add(price: Int, free: Boolean) {
        if (price > 0 && !free) { sum = sum + price * tax.rate() } else { sum = 0 }
    }
    fun tally(prices: IntArray): Int {
        for (price in prices) { if (price > 9) { add(price, false) } }
        return sum
    }
    fun clear() { count = 0 }
}
"""
HEIRS = """
class Tool { fun use() {} }
open class Base {
    var size = 0
    fun run() { hook() }
    open fun hook() {}
    fun rest() {}
}
// Le thé est déjà prêt, à côté de la fenêtre.
class Heir : Base {
    var left = 0; var right = 0; lateinit var tool: Tool
    constructor() { left = 1 }
    override fun hook() { if (left > 0 && size > 0) tool.use() }
    fun other() { right = 2 }
}
"""
CALLERS = """
import lib.Crate; import lib.Barrel; import lib.Failure
open class Plain { open fun work() {} }
open class Built(n: Int) { val size: Int get() = 1 }
class MakesPlain { fun f() { Plain(); Plain() } }
class MakesBuilt { fun f() { Built(1) } }
class MakesOutside { fun f() { Crate(); Barrel() } }
class HeirOfBuilt() : Built(1)
class HeirOfPlain() : Plain() { override fun work() { super.work() } }
class HeirOfOutside : Failure() { fun f() { this.log(); this.log() } }
class OnKnown { fun f(a: Crate, b: Crate, c: Barrel) { a.open(); b.open(); c.open() } }
class OnMade { fun f() { val a = Crate(); val b = Barrel(); a.open(); b.open() } }
class OnUnknown { fun f(a: Crate) { a.top().open(); a.side().open() } }
class Reads { fun f(a: Built, b: Crate) = a.size + b.size }
class Refers { fun f(a: Plain) = a::work }
"""
WRAPPERS = {"m.kt": "fun f(x: Int): Int {{ {} }}"}
