"""What Kotlin's names, calls and operators lead to."""

import pytest

SHOP = """
package shop
class Coin { fun flip() {} }
class Note { fun flip() {} }
open class Till { val coin = Coin(); fun note() = Note() }
"""


def references(link, files, **options):
    """The two ends of each reference, without the package `shop`."""
    linked = link(files, **options)
    assert not linked.partial
    names = [
        "{name}({signature})".format(**row) if row["kind"] in ("function", "method") else row["name"]
        for row in linked.model.symbols.iter_rows(named=True)
    ]
    names = [name.removeprefix("shop.") for name in names]
    rows = linked.model.references.between_symbols().select("source", "target").rows()
    return {(names[source], names[target]) for source, target in rows}


def targets(link, code):
    """What the function `f` in `code` uses."""
    found = references(link, {"Shop.kt": SHOP, "Desk.kt": f"package shop\n{code}"})
    return {target for source, target in found if ".f(" in source}


@pytest.mark.parametrize(
    "code",
    [
        "fun f(till: Till) = till.coin.flip()",
        "fun f(till: Till?) { till?.coin?.flip() }",
        "fun f(till: Till?) { (till ?: return).coin.flip() }",
        "fun Till.f() = coin.flip()",
        "val Till.first get() = coin\nfun f(till: Till) = till.first.flip()",
        "fun <T> keep(item: T): T = item\nfun f() = keep(Coin()).flip()",
        "inline fun <reified T> make(): T = TODO()\nfun f() = make<Coin>().flip()",
        "typealias Purse = List<Coin>\nfun f(purse: Purse) = purse[0].flip()",
        # Lambdas
        "fun f(till: Till) = till.let { it.coin }.flip()",
        "fun f(till: Till) = with(till) { coin.flip() }",
        "fun f(note: Note) = note.apply { Coin().apply { flip() } }",
        "fun f(tills: List<Till>) = tills.map { it.coin }.forEach { each -> each.flip() }",
        "fun f(coins: List<Coin>) = coins.forEach(Coin::flip)",
        "fun mint(block: Coin.() -> Unit) {}\nfun f() = mint { flip() }",
        "fun interface Mint { fun take(coin: Coin) }\nfun f() = Mint { it.flip() }",
        "fun f() = run { return@run Coin() }.flip()",
        "fun f(make: () -> Coin) = make().flip()",
        "fun f() { fun make() = Coin()\nmake().flip() }",
        "fun f() { class Held(val coin: Coin)\nHeld(Coin()).coin.flip() }",
        # Smart casts
        "fun f(any: Any) { if (any is Coin) any.flip() }",
        "fun f(any: Any) { if (any !is Coin) return\nany.flip() }",
        "fun f(any: Any) = when (any) { is Coin -> any.flip()\nelse -> Unit }",
        "fun Any.f() { if (this is Coin) run { this@f.flip() } }",
        # Objects, companions and delegates
        "object Bank { val coin = Coin() }\nfun f() = Bank.coin.flip()",
        "class Bank { companion object { fun mint() = Coin() } }\nfun f() = Bank.mint().flip()",
        "class Bank { companion object Mint { val coin = Coin() }\nfun f() = coin.flip() }",
        "class Bank { val coin by lazy { Coin() }\nfun f() = coin.flip() }",
        "class Slot { operator fun getValue(a: Any?, b: Any?) = Coin() }\nval held by Slot()\nfun f() = held.flip()",
        "enum class Side(val coin: Coin) { UP(Coin()) }\nfun f() = Side.UP.coin.flip()",
        "class Bank : Till() { inner class Desk { fun f() = coin.flip() } }",
        # Operators
        "operator fun Note.plus(other: Note) = Coin()\nfun f(note: Note) = (note + note).flip()",
        "class Mint { operator fun invoke() = Coin() }\nfun f(mint: Mint) = mint().flip()",
        "infix fun Note.into(count: Int) = Coin()\nfun f(note: Note) = (note into 2).flip()",
        "data class Both(val note: Note, val coin: Coin)\nfun f(both: Both) { val (_, b) = both.copy()\nb.flip() }",
        "fun f(all: Map<Note, Coin>) { for ((_, coin) in all) coin.flip() }",
        'fun f(coin: Coin) = "heads: ${coin.flip()}"',
    ],
)
def test_a_type_is_followed_to_the_member(link, code):
    assert {target for target in targets(link, code) if "flip" in target} == {"Coin.flip()"}


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("fun pay(a: Coin) {}\nfun pay(a: Note) {}\nfun f(a: Note) = pay(a)", {"DeskKt.pay(Note)"}),
        ("fun pay(a: Int = 0) {}\nfun pay(b: Int, c: Int = 0) {}\nfun f() = pay(b = 1)", {"DeskKt.pay(Int, Int)"}),
        ("fun pay(vararg a: Int) {}\nfun pay(a: Int) {}\nfun f() = pay(1)", {"DeskKt.pay(Int)"}),
        ("fun Coin.pay() {}\nfun Note.pay() {}\nfun f(a: Note) = a.pay()", {"DeskKt.pay(this Note)"}),
        ("fun Coin.flip() {}\nfun f(a: Coin) = a.flip()", {"Coin.flip()"}),
        ("fun minOf(a: Long, b: Int) = a\nfun f(a: Int) = minOf(1, a)", {"DeskKt.minOf(Long, Int)"}),
        ("fun minOf(a: Long, b: Int) = a\nfun f(a: Int) = minOf(a + 1, a)", set()),
        ("infix fun Int.and(mask: Long) = mask\nfun f(a: Int) = a and 0xff", set()),
        ("infix fun Int.and(mask: Long) = mask\nfun f(a: Int) = a and 0xffL", {"DeskKt.and(this Int, Long)"}),
        ("fun Coin.notify() {}\nfun f(a: Coin) = a.notify()", {"DeskKt.notify(this Coin)"}),
        ("fun String(vararg codes: Int) = 0\nfun f(a: CharArray) = String(a)", set()),
        ("fun flip() {}\nfun f(flip: () -> Unit) = flip()", set()),
        ("fun Coin.first() {}\nfun f(a: lib.Crate) = a.items.first()", set()),
        (
            '@Deprecated("", level = DeprecationLevel.HIDDEN)\nfun pay() {}\nfun pay(a: Int = 0) {}\nfun f() = pay()',
            {"DeskKt.pay(Int)"},
        ),
        (
            "fun interface Mint { fun run()\ncompanion object { operator fun invoke(a: () -> Unit) {} } }\n"
            "fun f() = Mint { }",
            {"Mint"},
        ),
    ],
)
def test_a_call_leads_to_what_the_compiler_picks(link, code, meant):
    assert targets(link, code) - {"Coin", "Note"} == meant


def test_imports_go_before_the_package_and_that_before_stars(link):
    files = {
        f"{name}/{name.title()}.kt": f"package {name}\nfun one() {{}}\nfun two() {{}}"
        for name in ("far", "shop", "wide")
    }
    files["wide/More.kt"] = "package wide\nfun three() {}"
    files["shop/Hidden.kt"] = "package shop\nprivate fun three() {}"
    files["shop/Desk.kt"] = """
        package shop
        import far.one
        import far.two as second
        import wide.*
        fun f() { one(); two(); three(); second() }
    """
    assert {target for _, target in references(link, files)} == {
        "far.FarKt.one()",
        "far.FarKt.two()",
        "ShopKt.two()",
        "wide.MoreKt.three()",
    }


def test_files_objects_and_classes_are_entities_and_a_companion_is_not(link):
    code = """
        package shop
        typealias Price = Int
        const val RATE = 19
        fun tax(price: Price) = price * RATE
        object Bank { fun open() {} }
        class Till(val size: Int, seed: Int) {
            var count = seed
            val isFull get() = count > size
            init { require(size > 0) }
            fun clear() { object : Runnable { override fun run() {} } }
            companion object { fun empty() = Till(1, 0) }
            class Drawer
        }
    """
    linked = link({"Till.kt": code})
    assert {name: linked.values(name, "wmc", "fields") for name in linked.metrics} == {
        "shop.TillKt": (1, 1),
        "shop.Bank": (1, 0),
        "shop.Till": (5, 2),
        "shop.Till.Drawer": (0, 0),
    }


def test_supertypes_and_delegation(link):
    code = """
        interface Seller { fun sell() }
        interface Buyer { fun buy() {} }
        open class Shop
        class Kiosk(other: Seller) : Buyer, Shop(), Seller by other { fun shut() {} }
        class Guest { fun visit(kiosk: Kiosk) = kiosk.sell() }
    """
    linked = link({"Kiosk.kt": code})
    assert {("Shop", "extends"), ("Seller", "implements"), ("Buyer", "implements")} <= linked.kinds("Kiosk")
    assert linked.values("Kiosk", "dit") == (2,)
    assert linked.kinds("Guest") == {("Kiosk", "type"), ("Kiosk", "call")}


@pytest.mark.parametrize(
    ("body", "complexity", "cognitive"),
    [
        ("return a ?: 0", 2, 0),
        ("a?.let { if (it > 0) g() }", 2, 2),
        ("when (a) { 1, 2 -> g()\n3 -> g()\nelse -> g() }", 3, 1),
        ("when (a) { is Int if a > 0 -> g()\nelse -> g() }", 3, 1),
        ("if (b && c || d) g() else if (b) g() else g()", 5, 5),
        ("outer@ for (i in all) { while (b) { break@outer } }", 3, 4),
        ("try { g() } catch (e: Error) { g() } finally { g() }", 2, 1),
    ],
)
def test_complexity(link, body, complexity, cognitive):
    functions = link({"f.kt": f"fun f(a: Int?) {{\n{body}\n}}"}).analysis.metrics(level="function")
    assert functions.select("complexity", "cognitive").rows() == [(complexity, cognitive)]


def test_words_come_from_names_and_comments_but_not_from_imports(link):
    code = "package shop\nimport far.walrus\n// a marble\nclass Till { lateinit var copperCoin: Any }"
    words = set(link({"Till.kt": code}).analysis.model(words=True).words.vocabulary)
    assert words & {"walrus", "lateinit", "copper", "coin"} == {"copper", "coin"}
    assert any(word.startswith("marbl") for word in words)
