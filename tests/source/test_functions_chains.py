"""The facts about functions in Python, TypeScript, JavaScript, C and C++."""

import pytest

from riftmap.model.functions import symbol_keys


def functions(linked, *columns):
    """By the last part of each name."""
    rows = linked.analysis.metrics(level="function").iter_rows(named=True)
    return {row["name"].rpartition(".")[2]: tuple(row[column] for column in columns) for row in rows}


def cognitive(link, path, code):
    return functions(link({path: code}), "cognitive", "nesting")["f"]


# Bodies that read the same in every language with braces: cognitive complexity and nesting, by Campbell's rules.
BRACED = [
    ("return a;", 0, 0),
    ("return f(a, b);", 0, 0),
    ("if (a) { g(); } else { g(); }", 2, 1),
    ("if (a) g(); else if (b) g(); else if (a) g(); else g();", 4, 1),
    ("if (a) { g(); } else { if (b) g(); }", 4, 2),
    ("if (a) g(); else if (b) { while (a) g(); }", 4, 2),
    ("switch (a) { case 1: return 1; case 2: return 2; case 3: break; default: return 0; }", 1, 1),
    ("switch (a) { case 1: if (b) g(); }", 3, 2),
    ("for (;;) { do { if (a) continue; } while (b); }", 6, 3),
    ("return a ? 1 : b ? 2 : 3;", 3, 2),
    ("return a && b && a && b;", 1, 0),
    ("if (a && b && a || b || a && b) g();", 4, 1),
    ("if (a && !(b && a)) g();", 3, 1),
]
WRAPPERS = {
    "m.c": "int f(int a, int b) {{ {} }}",
    "m.cpp": "struct A {{ int f(int a, int b); }};\nint A::f(int a, int b) {{ {} }}",
    "m.js": "function f(a, b) {{ {} }}",
    "m.ts": "class A {{ f = (a: number, b: number) => {{ {} }} }}",
}


@pytest.mark.parametrize("path", WRAPPERS)
def test_the_statements_that_braced_languages_share(link, path):
    for body, *expected in BRACED:
        assert cognitive(link, path, WRAPPERS[path].format(body)) == tuple(expected), body


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        # The shape of the paper's sum of primes, and of its example of try and catch.
        ("m.js", "out: for (const i of a) { for (const j in b) { if (i % j) continue out; } }", (7, 3)),
        ("m.c", "for (;;) { for (;;) { if (a % b) goto out; } } out: return 0;", (7, 3)),
        ("m.cpp", "try { if (a) { for (int i : v) { while (b) {} } } } catch (E& e) { if (b) {} }", (9, 3)),
        ("m.ts", "try { if (a) { for (;;) { while (b) {} } } } catch (e) { if (b) {} } finally { g(); }", (9, 3)),
        ("m.cpp", "auto run = [&] { if (a and b) g(); };", (3, 1)),
        ("m.ts", "g(() => { if (a) g(); });", (2, 1)),
        ("m.ts", "return a?.b ?? b;", (0, 0)),
        # A function that only declares others is no level around them.
        ("m.js", "var c; a.run = function () { if (b) g(); };", (1, 1)),
        ("m.js", "var c; if (a) g(); a.run = function () { if (b) g(); };", (3, 1)),
    ],
)
def test_jumps_catches_and_closures(link, path, body, expected):
    assert cognitive(link, path, WRAPPERS[path].format(body)) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if a: g()\nelif b: g()\nelse: g()", (3, 1)),
        ("if a: g()\nelse:\n  if b: g()", (4, 2)),
        ("for x in a:\n  while b: g()\nelse: g()", (4, 2)),
        ("try:\n  if a: g()\nexcept E:\n  if b: g()\nfinally: g()", (4, 2)),
        ("match a:\n  case 1: g()\n  case 2: g()\n  case _: g()", (1, 1)),
        ("match a:\n  case 1 if b: g()", (2, 1)),
        ("return 1 if a and b and a or b else 2", (3, 1)),
        ("return [x for y in a for x in y if x]", (3, 1)),
        ("with a:\n  if b: return f(a, b)", (1, 1)),
        ("return lambda: 1 if a else 2", (2, 1)),
        # A decorator is no level around the function that it makes.
        ('"Doc."\ndef inner():\n  if a: g()\nreturn inner', (1, 1)),
        ("c = a\ndef inner():\n  if a: g()\nreturn inner", (2, 1)),
        ("def make(h):\n  def inner():\n    if a: g()\n  return inner\nreturn make", (1, 1)),
    ],
)
def test_the_statements_of_python(link, body, expected):
    assert cognitive(link, "m.py", "def f(a, b):\n  " + body.replace("\n", "\n  ") + "\n") == expected


def test_lines_and_parameters_in_python(link):
    code = """\
@cache
def free(a, /, b, *, c=1, **rest):
    pass
class A:
    def method(self, a, *more): ...
    @staticmethod
    def static(a): ...
    @classmethod
    def make(cls): ...
    def any(*given): ...
"""
    assert functions(link({"m.py": code}), "line", "end_line", "parameters") == {
        "free": (1, 3, 4),
        "method": (5, 5, 2),
        "static": (6, 7, 1),
        "make": (8, 9, 0),
        "any": (10, 10, 1),
    }


def test_a_static_method_s_first_parameter_is_in_its_signature(link):
    code = "class T: ...\nclass A:\n  @staticmethod\n  def f(t: T): ...\nclass U:\n  A.f(1)"
    assert ("m.T", "signature") in link({"m.py": code}).kinds("m.U")


def test_lines_and_parameters_in_scripts(link):
    typescript = """\
export const
arrow =
  (a: number, b?: string, ...rest: number[]) => a;
const one = a => a,
  two = function (this: Window, a: number) {};
class A {
  @first()
  @second
  method({ a, b }: Pair) {}
  @third
  bound =
    () => 1;
  "odd name"() {}
  [Symbol.iterator]() {}
}
"""
    javascript = "function plain(a, { b }, c = 1, ...d) {}\nmodule.exports.given =\n  function (a) {};"
    linked = link({"m.ts": typescript, "n.js": javascript})
    assert functions(linked, "line", "end_line", "parameters") == {
        "arrow": (1, 3, 3),
        "one": (4, 4, 1),
        "two": (5, 5, 1),
        "method": (7, 9, 1),
        "bound": (10, 12, 0),
        "odd name": (13, 13, 0),
        "iterator]": (14, 14, 0),
        "plain": (1, 1, 4),
        "given": (2, 3, 1),
    }
    assert "m.A.[Symbol.iterator]" in linked.model.symbols["name"]


def test_lines_parameters_and_names_in_c_and_cpp(link):
    cpp = """\
struct A {
  ~A();
  A operator + (const A& other);
  operator  bool() const { return true; }
  template <class T>
  void put(T a, int b = 1) {}
};
A::~A() {
}
template <>
void free<int>(int) {}
"""
    c = "int none(void) { return 0; }\nstatic int\nsay(const char *text, ...) { return 0; }"
    assert functions(link({"m.cpp": cpp, "n.c": c}), "line", "end_line", "parameters") == {
        "~A": (8, 9, 0),
        "operator+": (3, 3, 1),
        "operator bool": (4, 4, 0),
        "put": (5, 6, 2),
        "free": (10, 11, 1),
        "none": (1, 1, 0),
        "say": (2, 3, 2),
    }


def test_the_key_of_an_overload_has_its_types_and_no_names_defaults_or_spacing(link):
    def keys(members):
        return {key for key in symbol_keys(link({"m.cpp": f"struct A {{ {members} }};"}).model) if "(" in key}

    before = keys("void f(const T& a, int *b = 0); void f(int); void f(int) const; void f(char c[], ...);")
    after = keys("void f(char d [ ], ...); void f(int n) const; void f(int n); void f(const T &x, int* y);")
    signatures = ["const T&, int*", "int", "const this, int", "char[], ..."]
    assert before == after == {f"cpp A.f({signature}) m.cpp" for signature in signatures}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("m.py", "class A:\n  def __init__(self):\n    self.b = [\n    ]\n    self.b = 2\n"),
        ("m.js", "class A {\n  constructor() {\n    this.b = [\n    ];\n  }\n}"),
        ("m.ts", "class A {\n  a = 1;\n  b = [\n  ];\n}"),
        ("m.ts", "const a = 1;\n\nconst b = [\n];"),
        ("m.c", "struct A {\n  int a;\n  int\n    b;\n};"),
    ],
)
def test_a_field_has_the_lines_of_its_declaration(link, path, code):
    symbols = link({path: code}).model.symbols
    assert symbols.filter(symbols["name"].str.ends_with(".b")).select("line", "end_line").rows() == [(3, 4)]


@pytest.mark.parametrize("path", ["m.js", "m.ts"])
@pytest.mark.parametrize("operator", ["??", "||", "&&", "+", "|"])
@pytest.mark.parametrize("value", ["b", "b {} g()", "g(b ? 1 : 2)"])
def test_an_assignment_with_an_operator_costs_what_its_long_form_does(link, path, operator, value):
    value = value.format(operator)
    code = f"function short(a, b) {{ a {operator}= {value}; }} function long(a, b) {{ a = a {operator} {value}; }}"
    found = functions(link({path: code}), "complexity", "cognitive")
    assert found["short"] == found["long"]
