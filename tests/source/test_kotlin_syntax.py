"""Valid Kotlin that the grammar lacks, and Kotlin that is broken."""

from random import Random

import pytest
from programs.kotlin import CALLERS, HEIRS, SHOP

from riftmap.source.languages.kotlin.reading.notation import plain_type

COIN = "class Coin { fun flip() = true }"


@pytest.mark.parametrize(
    "code",
    [
        "fun f(content: @Composable (() -> Unit), coin: Coin) = coin.flip()",
        "fun <\n    A : Coin,\n    > f(coin: A) = coin.flip()",
        "fun f(all: Map<\n    Int,\n    Coin,\n    >) = all[0]?.flip()",
        "class Till {\n    val side: Any\n        field: Boolean = Coin().flip()\n}",
        "val a = 1\nfun f(b: String) = when (b) {\n    ::a.name -> a\n    ::f.name -> Coin().flip()\n}",
        'fun f(a: Any) { val open = 1\nopen.inc()\nerror("no class here: ${a::class} ${Coin().flip()}") }',
        "val f = { private: Coin ->\n    val held = private\n    held.flip()\n}",
        "context(coin: Coin)\nfun f() = coin.flip()",
        "fun f(a: Any) = when (a) {\n    is Coin if a.flip() -> 1\n    else -> 0\n}",
        'fun f(coin: Coin) = $$"$price $${coin.flip()}"',
        'fun f(coin: Coin) = """"a"""" + coin.flip()',
        "class Till\n    @Inject\n    constructor(coin: Coin) {\n    val side = coin.flip()\n}",
        "class Till(all: List<Coin>) : List<Coin> by all {\n    fun f() = get(0).flip()\n}",
        "@Tag(1) class Till { fun f(coin: Coin) = !coin.flip() }",
        "class Till {\n    var side = Coin().flip()\n        @Tag private set\n}",
        "fun f(`the coin`: Coin) = `the coin`.flip()",
        '/* a /* nested */ comment */\n@file:Suppress("x")\nimport kotlin.math.*\nfun é() = Coin().flip()',
    ],
)
def test_valid_syntax_is_read(link, code):
    linked = link({"Coin.kt": COIN, "Desk.kt": code})
    assert not linked.partial
    assert "Coin.flip" in linked.analysis.deps(level="function")["target"]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Map<out Coin, List<*>?>?", "Map<Coin,List<?>>"),
        ("suspend (coin: Coin) -> Unit", "#Function1<Coin,Unit>"),
        ("@Composable Till.(Int) -> () -> Coin", "#Receiver2<Till,Int,#Function0<Coin>>"),
        ("(() -> Coin)?", "#Function0<Coin>"),
        ("T & Any", "T"),
    ],
)
def test_types_are_reduced_to_what_linking_needs(written, plain):
    assert plain_type(written) == plain


@pytest.mark.parametrize("code", ["fun f() { ``.g(); ``(); Coin.``; ::`` }", "fun f() { if () g( }", "class {", "@"])
def test_a_broken_file_stops_nothing(link, code):
    linked = link({"Coin.kt": COIN, "Odd.kt": code, "Till.kt": "class Till(val coin: Coin)"})
    assert linked.uses("Till") == {"Coin"}


def test_files_that_are_broken_at_random_are_read_or_listed(link):
    random = Random(1)
    files = {}
    for number in range(150):
        text = random.choice([SHOP, HEIRS, CALLERS])
        for _ in range(random.randint(1, 4)):
            start = random.randrange(len(text))
            text = text[:start] + random.choice(["", "::", *'<>{}()"`@.,=']) + text[start + random.randint(0, 8) :]
        files[f"F{number}.kt"] = f"package p{number % 50}\n{text}"
    linked = link(files)
    assert linked.partial
    assert {*linked.model.files["path"], *(each.path for each in linked.model.coverage.skipped)} == set(files)


def test_types_that_are_inferred_in_a_circle_or_a_long_chain_are_unknown(link):
    chain = "\n".join(f"val v{number} = v{number + 1}" for number in range(300))
    code = f"""{chain}
        val v300 = Coin()
        val a = b
        val b = a
        typealias Loop = Loop
        class Far {{ fun f(loop: Loop) {{ v0.flip(); a.flip(); loop.flip() }} }}
        class Near {{ fun f() = v290.flip() }}
    """
    linked = link({"Coin.kt": COIN, "Desk.kt": code})
    assert "Coin" in linked.uses("Near")
    assert "Coin" not in linked.uses("Far")


def test_very_deep_code_is_listed(link):
    linked = link({"Coin.kt": COIN, "Deep.kt": f"val a = {'(' * 30_000}1{')' * 30_000}"})
    assert [(each.path, each.reason) for each in linked.model.coverage.skipped] == [("Deep.kt", "too deep")]
