import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap.source.facts.outline import Needs
from riftmap.source.languages import reader_of

TYPESCRIPT = [
    "interface Sink<in out t, const U> { abstract?: boolean }",
    "class Paper { abstract = ''; static accessor pages = 1; static [key: string]: unknown }",
    "abstract class A extends B { abstract override size: number; }",
    "interface Read {\n  (): string // plain\n  <T>(as: T): T\n  <\n    U\n  >(): U\n  in: boolean\n}",
    "interface Expect {\n  finite: Expect\n  instanceof(kind: any): Expect\n}",
    "class Bag {\n  size = 1\n  *[Symbol.iterator]() {}\n}",
    "const rows = sql<Row[], { cast: () => Map<A, B> }>`select ${column}`;",
    "let a: keyof import('./a').A, b: import('./b').ns.B<1>[];",
    "const real = await load<typeof import('./a')>();",
    "async function f() { for (await using a of b) {} using c: C = d(); using(e); }",
    "type Pair = [symbol: string, number?: 1]; type Take = (any) => void;",
    "import source a from 'a'; export import B = require('b'); import.defer('c');",
    "declare module 'a' {\n  global {\n    var b: 1;\n  }\n}",
]
MARKUP = [
    "<a href='?a=1&b=2' title=\"&\">R&D & more && &#; {a && b & c}</a>",
    "<label class='wide' for='name' default><Icon.default /></label>",
]
PYTHON = [
    "def f(a):\n    return (a +\n  # why\n  b if\nc else {1: 2, d:\n e})",
    "class Box[\n    T: int = int,\n    U = dict[str, int],\n]: ...",
    "a = *[b], *(c or d)\ne = [*f for f in g], {**h for h in i}",
    "class A:\n    @cached\n# @traced\n    def f(self): ...",
    "a = b'\\user\\N'",
    "lazy import a\nlazy from b import c",
]


def parse(path, text):
    return reader_of(path)(path, text.encode(), Needs())


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *((path, text) for path in ("a.ts", "a.tsx") for text in TYPESCRIPT),
        *((path, text) for path in ("a.js", "a.tsx") for text in MARKUP),
        *(("a.py", text) for text in PYTHON),
    ],
)
def test_valid_syntax_parses_and_keeps_its_lines(path, text):
    parsed = parse(path, text + "\n")
    assert not parsed.root.has_error
    assert parsed.source.count(b"\n") == text.count("\n") + 1


@pytest.mark.parametrize("path", ["a.ts", "a.tsx"])
def test_the_mends_do_not_break_each_other(path):
    text = "\n".join(TYPESCRIPT + [f"x = {markup};" for markup in MARKUP if path == "a.tsx"])
    parsed = parse(path, text)
    assert (parsed.root.has_error, len(parsed.source)) == (False, len(text))


def test_an_ampersand_in_code_stays_an_operator():
    assert parse("a.tsx", "x = <b>a & b {c && d & e}</b>;").source.endswith(b"{c && d & e}</b>;")


def test_a_mended_import_type_is_still_a_dependency_for_types(link):
    user = "// import('./other').Other\nexport class Shelf { jars: import('./jar').Jar<1>[] = []; }"
    linked = link({"jar.ts": "export class Jar<T> {}", "other.ts": "export class Other {}", "shelf.ts": user})
    assert linked.deps.select("source", "target", "type_only").rows() == [("shelf.Shelf", "jar.Jar", True)]


@given(st.lists(st.sampled_from([" ", "\n", "\n ", "\n  # (\n   ", "\n\n            "]), min_size=15, max_size=15))
def test_python_may_break_a_line_anywhere_inside_brackets(gaps):
    tokens = "a . b if not c else [ d + ')' for d in e".split()
    text = "class A:\n    def f():\n        return (" + "".join(map("".join, zip(tokens, gaps, strict=True))) + "])\n"
    parsed = parse("a.py", text)
    assert not parsed.root.has_error
    assert ast.dump(ast.parse(parsed.source)) == ast.dump(ast.parse(text))
