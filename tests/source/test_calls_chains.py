"""Which function a call leads to, in Python, TypeScript, JavaScript, C and C++."""

import pytest


def calls(linked, source):
    """The kind, file and line of each function that is used by the function or class whose name ends in `source`."""
    rows = linked.analysis.deps(level="function").iter_rows(named=True)
    return {(row["kind"], row["target_file"], row["target_line"]) for row in rows if row["source"].endswith(source)}


def lines(linked, source="user"):
    return {line for _, _, line in calls(linked, source)}


def names(linked):
    return set(linked.analysis.metrics(level="function")["name"])


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("m.py", "@overload\ndef f(a: int): ...\ndef f(a): ...\ndef user(): f(1)"),
        ("m.ts", "function f(a: number): void;\nfunction f(): void;\nfunction f(a?) {}\nfunction user() { f(1); }"),
        ("m.ts", "class A {\n f(a: number): void;\n f(a) {}\n user() { this.f(1); } }"),
        ("m.ts", "class A {\n constructor(a: number);\n constructor(a) {} }\nfunction user() { new A(1); }"),
    ],
)
def test_an_overload_leads_to_its_implementation(link, path, code):
    assert lines(link({path: code})) == {3}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("m.py", "class A:\n def __init__(self): ...\nclass B(A): ...\ndef user(): B()"),
        ("m.ts", "class A {\n constructor() {} }\nclass B extends A {}\nfunction user() { new B(); }"),
        ("m.cpp", "struct A { A(int) {}\n A() {} };\nvoid user() { A a; A *pointer; }"),
    ],
)
def test_a_new_object_leads_to_its_own_or_inherited_constructor(link, path, code):
    assert calls(link({path: code}), "user") == {("create", path, 2)}


@pytest.mark.parametrize(
    ("path", "code", "source"),
    [
        (
            "m.ts",
            "class A {\n constructor(t: T) {} }\nclass B extends A { constructor() { super(1); } }",
            "constructor",
        ),
        ("m.cpp", "struct A { A() {}\n A(T t) {} };\nstruct B : A { int n; B() : A(1), n(2) {} };", "B.B"),
    ],
)
def test_a_constructor_calls_that_of_its_base(link, path, code, source):
    linked = link({path: "class T {}; " + code})
    assert calls(linked, source) == {("call", path, 2)}
    prefix = "m." if path == "m.ts" else ""
    assert (prefix + "T", "signature") in linked.kinds(prefix + "B")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (
            "m.py",
            "class A:\n @property\n def x(s): ...\n @x.setter\n def x(s, v): ...\n def r(s): s.x\n def w(s): s.x = 1",
        ),
        ("m.ts", "class A {\n get x() {}\n\n set x(v) {}\n r() { this.x; }\n w() { this.x = 1; } }"),
    ],
)
def test_reading_leads_to_the_getter_and_assigning_to_the_setter(link, path, code):
    linked = link({path: code})
    assert (lines(linked, ".r"), lines(linked, ".w")) == ({2}, {4})


def test_namespaces_keep_functions_of_one_name_apart(link):
    colours = """\
export namespace css { export function parse() {} }
export namespace rgb { export function parse() {}
  export function inside() { parse(); } }
export namespace rgb { export function reopened() { parse(); } }
"""
    linked = link({"colours.ts": colours, "u.ts": "import { rgb } from './colours'; function user() { rgb.parse(); }"})
    assert lines(linked) == lines(linked, "inside") == lines(linked, "reopened") == {2}
    assert set(linked.metrics) == {"colours", "u"}


@pytest.mark.parametrize(
    "use",
    [
        "f`text ${1}`",
        "<F a={1} />",
        "await f<number>(1)",
        "!maybe!.f()",
        "given && !maybe!.f()",
        "keep(new A()).f()",
        "keep(maybe).f()",
        "new Map<string, A>().get('a').f()",
    ],
)
def test_other_forms_of_a_call_in_typescript(link, use):
    code = f"""\
function keep<T>(item: T): T {{ return item; }}
function f() {{}} function F() {{}} class A {{ f() {{}} }}
async function user(given, maybe?: A) {{ return {use}; }}
"""
    assert ("call", "m.tsx", 2) in calls(link({"m.tsx": code}), "user")


def test_a_method_of_a_parameter_property_or_of_what_a_function_passes_on(link):
    code = """\
class Bell { ring() {} }
class Horn { blow() {} }
class A {
  horn = this.keep(new Horn());
  constructor(private bell: Bell) {}
  keep<T extends object>(item: T): T { return item; }
  user() { this.bell.ring(); this.horn.blow(); }
}
"""
    linked = link({"m.ts": code})
    assert lines(linked) == {1, 2}
    assert ("m.Horn", "call") in linked.kinds("m.A")


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        (
            "m.py",
            "f = lambda a: a\nclass A:\n g = lambda self: 1\ndef user():\n h = lambda: 1\n f(1)",
            {"m.f", "m.A.g"},
        ),
        ("m.ts", "const f = ((a) => a) as F;\nfunction user() { const h = () => 1; f(1); }", {"m.f"}),
        ("m.js", "function A() {}\nA.prototype.g = function () {};\nfunction user() { A(); }", {"m.A", "m.A.g"}),
        ("m.cpp", "auto f = [](int a) { return a; };\nvoid user() { auto h = [] {}; f(1); }", {"m.cpp.f"}),
    ],
)
def test_a_function_value_with_a_name_outside_functions_is_a_function(link, path, code, expected):
    linked = link({path: code})
    assert {name for name in names(linked) if not name.endswith("user")} == expected
    assert calls(linked, "user") == {("call", path, 1)}


def test_an_object_of_a_library_s_class_is_outside_and_not_unresolved(link):
    linked = link({"m.py": "from pathlib import Path\nPath('a').touch()"})
    assert (linked.unresolved, list(linked.model.externals["name"])) == (set(), ["pathlib.Path"])


def test_a_prototype_leads_to_its_definition_and_a_static_function_stays_in_its_file(link):
    linked = link(
        {
            "a.h": "int shared(void);",
            "a.c": '#include "a.h"\nstatic int own(void) { return 0; }\nint shared(void) { return own(); }',
            "b.c": '#include "a.h"\nstatic int own(void);\nint user(void) { return shared() + own(); }\n'
            "static int own(void) { return 1; }",
        }
    )
    assert calls(linked, "user") == {("call", "a.c", 3), ("call", "b.c", 4)}


@pytest.mark.parametrize(
    ("call", "place"),
    [("f()", ("a.cpp", 2)), ("f(1)", ("a.cpp", 3)), ("f(1, /* b */ 2)", ("a.cpp", 3)), ("f(1, 2, 3, 4)", ("b.cpp", 2))],
)
def test_the_number_of_arguments_chooses_among_free_functions(link, call, place):
    linked = link(
        {
            "a.hpp": "void f();\nvoid f(int a, int b = 0);\nvoid f(int, int, int, ...);",
            "a.cpp": '#include "a.hpp"\nvoid f() {}\nvoid f(int a, int b) {}',
            "b.cpp": '#include "a.hpp"\nvoid f(int, int, int, ...) {}',
            "u.cpp": f'#include "a.hpp"\nvoid user() {{ {call}; }}',
        }
    )
    assert calls(linked, "user") == {("call", *place)}


def test_a_definition_outside_its_class_belongs_to_the_declaration_with_its_types(link):
    code = "struct A { void f(int); void f(char* text); };\nvoid A::f(char *c) {}\nvoid A::f(int n) {}"
    symbols = link({"m.cpp": code}).model.symbols
    assert symbols.filter(kind="method").select("signature", "line").rows() == [("int", 3), ("char*", 2)]


def test_a_conversion_defined_outside_its_class_is_a_function(link):
    code = "struct A { int n; operator bool() const; };\nA::operator bool() const { return n ? 1 : 0; }"
    symbols = link({"m.cpp": code}).model.symbols
    assert symbols.filter(kind="method").select("name", "line", "complexity").rows() == [("A.operator bool", 2, 2)]


@pytest.mark.parametrize(
    ("path", "shop", "chain"),
    [
        ("m.py", "class Shop:\n\n def a(self, n=0) -> 'Shop': ...\n def b(self): ...", "def f(s: Shop): (s{})"),
        ("m.ts", "class Shop {\n a(n?): Shop {}\n b() {}\n}", "function f(s: Shop) {{ s{}; }}"),
        ("m.cpp", "struct Shop {\n Shop a(int n = 0);\n void b();\n};", "void f(Shop s) {{ s{}; }}"),
    ],
)
def test_each_call_in_a_chain_has_its_own_line(link, path, shop, chain):
    code = shop + "\n" + chain.format("\n .a()\n .a(other)\n .b()")
    calls = link({path: code}).analysis.references().filter(kind="call")
    assert calls["lines"].to_list() == [[6, 7], [8]]


def test_a_tag_or_a_destructor_that_leads_nowhere_is_listed_as_it_is_written(link):
    linked = link({"m.cpp": "struct gone *p; void f(Lost *q) { q->~Lost(); }"})
    assert {"gone", "?.~Lost"} <= linked.unresolved
