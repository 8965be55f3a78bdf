"""Functions in Java and C#: their places, names, measures and references."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap import Analysis
from riftmap.metrics.functions import function_metrics
from riftmap.source.linking.nominal.notation import read_type, tidy

LOOP_OVER = {"java": "for (int x : xs)", "cs": "foreach (int x in xs)"}
ARROW = {"java": "->", "cs": "=>"}


@pytest.fixture
def model_of(project):
    def read(files):
        model = Analysis(project(files), workers=1, cache=False).model()
        assert not model.coverage.partial
        return model

    return read


def functions(model, *columns):
    return function_metrics(model).select("name", *columns).rows()


def references(model):
    rows = model.references.between_symbols()
    names = model.symbols["name"]
    return rows.with_columns(source=names.gather(rows["source"]), target=names.gather(rows["target"]))


def measure(model_of, language, code):
    code = code.replace("EACH", LOOP_OVER[language]).replace("ARROW", ARROW[language])
    [(_, cognitive, nesting)] = functions(
        model_of({f"A.{language}": f"class A {{ void f() {{ {code} }} }}"}), "cognitive", "nesting"
    )
    return cognitive, nesting


@pytest.mark.parametrize("language", ["java", "cs"])
@pytest.mark.parametrize(
    ("code", "cognitive", "nesting"),
    [
        ("go(); f(); return;", 0, 0),
        ("if (a) go(); else if (b) go(); /* or */ else if (c) go(); else go();", 4, 1),
        ("if (a) go(); else { if (b) go(); }", 4, 2),
        ("if (a) go(); else if (b) { if (c) go(); }", 4, 2),
        ("if (a) go(); else while (b) go();", 4, 2),
        ("x = a ? 1 : b ? 2 : 3;", 3, 2),
        ('switch (n) { case 1: s = "one"; break; case 2: s = "two"; break; default: s = "many"; break; }', 1, 1),
        ("switch (n) { case 1: if (a) go(); break; }", 3, 2),
        ("EACH { do { if (a) continue; else break; } while (b); }", 7, 3),
        ("if (a && b && c || d || e && f) go();", 4, 1),
        ("if (a && !(b && c)) go();", 3, 1),
        ("x = a && (b && c);", 1, 0),
        (
            "try { if (a) { for (;;) { while (b) go(); } } } catch (Exception e) { if (c) go(); } finally { go(); }",
            9,
            3,
        ),
        ("run(() ARROW { if (a) go(); });", 2, 1),
        ("task = () ARROW go();", 0, 0),
    ],
)
def test_cognitive_complexity_follows_the_white_paper(model_of, language, code, cognitive, nesting):
    assert measure(model_of, language, code) == (cognitive, nesting)


@pytest.mark.parametrize(
    ("language", "code", "cognitive"),
    [
        ("java", "next: for (;;) { for (;;) { if (a) continue next; } }", 7),
        ("java", "done: { break /* early */ done; } while (a) { break /* plain */; }", 2),
        ("java", "x = switch (n) { case 1 -> 2; default -> a ? 3 : 4; };", 3),
        ("java", "new Thread() { public void run() { if (a) go(); } };", 2),
        ("cs", "again: if (a) goto again;", 2),
        ("cs", "void Local() { if (a) Go(); }", 2),
        ("cs", "Run(delegate { if (a) Go(); });", 2),
        ("cs", "x = n switch { 1 => 2, _ => a ? 3 : 4 };", 3),
        ("cs", "x = n is 1 or 2 or > 5 and < 9;", 2),
        ("cs", "x = a?.b ?? c;", 0),
    ],
)
def test_cognitive_complexity_of_each_language_s_own_syntax(model_of, language, code, cognitive):
    assert measure(model_of, language, code)[0] == cognitive


def test_places_and_signatures_in_java(model_of):
    source = """
        abstract class Till<T> {
            /** Not part of it. */
            @Deprecated
            Till(int float_) {
            }
            abstract void count(Till<T> this, final @Deprecated java.util.Map< @Key(1) String ,
                    /* rolls */ ? extends T [ ] > coins, int notes[]);
            @Deprecated
            int first = 1,
                second;
            record Roll(int size,
                        String... marks) {
                Roll { }
            }
            enum Side { HEADS,
                        TAILS }
        }
    """
    model = model_of({"Till.java": source})
    assert functions(model, "signature", "line", "end_line", "parameters") == [
        ("Till.Till", "int", 3, 5, 1),
        ("Till.count", "java.util.Map<String, ? extends T[]>, int[]", 6, 7, 2),
        ("Till.Roll.Roll", "int, String[]", 13, 13, 2),
    ]
    assert dict(model.symbols.filter(kind="field").select("name", "line").rows()) == {
        "Till.first": 8,
        "Till.second": 10,
        "Till.Roll.size": 11,
        "Till.Roll.marks": 12,
        "Till.Side.HEADS": 15,
        "Till.Side.TAILS": 16,
    }


def test_places_and_names_in_csharp(model_of):
    source = """
        if (args.Length > 0)
            Greet();
        void Greet() { }
        class Purse(int size,
                    bool open) : Bag(open ? size : 0), IList<int>
        {
            [Obsolete]
            public int Total
            {
                get { return 1; }
                set { if (value > 0) size = value; }
            }
            public int Plain { get; set; }
            public int this[int row, int column] => 0;
            public event Action Changed { add { } remove { } }
            public event Action Opened;
            public static Purse operator +(Purse a, Purse b) => a;
            public static bool operator >=(Purse a, Purse b) => true;
            public static implicit operator int(Purse a) => 0;
            void IList<int>.Clear() { }
            void Take(ref int a, out int b, [Mark] params string[] rest) { }
            ~Purse() { }
        }
    """
    model = model_of({"Purse.cs": source})
    assert functions(model, "signature", "line", "end_line", "parameters", "complexity", "cognitive") == [
        ("Program.Main", "", 1, 3, 0, 2, 1),
        ("Purse.Purse", "int, bool", 4, 5, 2, 2, 1),
        ("Purse.Total", "", 7, 12, 0, 2, 1),
        ("Purse.this[]", "int, int", 14, 14, 2, 1, 0),
        ("Purse.Changed", "", 15, 15, 0, 1, 0),
        ("Purse.operator +", "Purse, Purse", 17, 17, 2, 1, 0),
        ("Purse.operator >=", "Purse, Purse", 18, 18, 2, 1, 0),
        ("Purse.implicit operator int", "Purse", 19, 19, 1, 1, 0),
        ("Purse.IList<int>.Clear", "", 20, 20, 0, 1, 0),
        ("Purse.Take", "ref int, out int, params string[]", 21, 21, 3, 1, 0),
        ("Purse.~Purse", "", 22, 22, 0, 1, 0),
    ]
    fields = dict(model.symbols.filter(kind="field").select("name", "line").rows())
    assert fields == {"Purse.size": 4, "Purse.open": 5, "Purse.Plain": 13, "Purse.Opened": 16}


def test_a_primary_constructor_calls_its_base_and_the_class_extends_it(model_of):
    model = model_of({"A.cs": "class Bag { public Bag(int size) { } }\nclass Purse(int size) : Bag(size);"})
    assert set(references(model).select("source", "target", "kind").rows()) == {
        ("Purse", "Bag", "extends"),
        ("Purse.Purse", "Bag.Bag", "call"),
    }


def test_code_in_lambdas_and_local_classes_belongs_to_the_function_around_it(model_of):
    source = """
        class Shop {
            void open(boolean early) {
                Runnable first = () -> light();
                Runnable second = new Runnable() {
                    public void run() { if (early) heat(); }
                };
                class Helper { void help() { sweep(); } }
            }
            void light() { }
            void heat() { }
            void sweep() { }
        }
    """
    model = model_of({"Shop.java": source})
    assert functions(model, "complexity", "callers", "callees") == [
        ("Shop.open", 2, 0, 3),
        ("Shop.light", 1, 1, 0),
        ("Shop.heat", 1, 1, 0),
        ("Shop.sweep", 1, 1, 0),
    ]


@pytest.mark.parametrize("language", ["java", "cs"])
def test_a_reference_keeps_every_line(model_of, language):
    source = f"""
        class Bell {{
            void ring() {{ }}
            void alarm() {{
                ring(); ring();
                later(() {ARROW[language]} ring());
                this
                    .ring();
            }}
            void other() {{ ring(); }}
        }}
    """
    rows = references(model_of({f"Bell.{language}": source})).filter(target="Bell.ring")
    assert rows.select("source", "count", "lines").rows() == [("Bell.alarm", 4, [4, 5, 7]), ("Bell.other", 1, [9])]


def test_a_partial_class_knows_its_parts(model_of):
    model = model_of(
        {
            "Cart.cs": "partial class Cart {\n void Add() => Sum();\n}",
            "Cart.Sums.cs": "// Sums\n\npartial class Cart {\n int Sum() => 0;\n}",
            "Whole.cs": "class Whole { }",
        }
    )
    parts = model.parts.select(pl.lit(model.symbols["name"]).gather("symbol"), "file", "line", "end_line")
    assert parts.rows() == [("Cart", "Cart.Sums.cs", 3, 5), ("Cart", "Cart.cs", 1, 3)]
    assert set(functions(model, "file", "line", "callers")) == {
        ("Cart.Add", "Cart.cs", 2, 0),
        ("Cart.Sum", "Cart.Sums.cs", 4, 1),
    }


def _generic(inner):
    return st.tuples(inner, inner).map(lambda pair: ["Map", "<", *pair[0], ",", *pair[1], ">"])


@given(
    st.recursive(st.sampled_from([["int"], ["a", ".", "B"], ["T", "[", "]"], ["?"]]), _generic, max_leaves=6),
    st.randoms(),
)
def test_a_signature_does_not_depend_on_layout(tokens, random):
    loose = "".join(token + random.choice(["", " ", "\n\t", " /* c */ "]) for token in tokens)
    assert tidy(loose) == "".join(tokens).replace(",", ", ")
    assert read_type(tidy(loose)) == read_type(loose)


def test_a_delegate_has_no_code_to_be_complex(link):
    assert link({"A.cs": "delegate int Rate(int price);"}).values("Rate", "complexity") == (0,)


def test_an_edge_starts_at_the_lowest_line_although_arguments_are_read_first(link):
    code = "class A {\n int f() {\n  return B.one(\n   B.two());\n }\n}\nclass B { static int one(int n) { return n; } "
    linked = link({"A.java": code + "static int two() { return 2; } }"})
    assert linked.deps.filter(kind="call").select("count", "line").rows() == [(2, 3)]


@pytest.mark.parametrize("operator", ["??", "+", "|"])
def test_an_assignment_with_an_operator_costs_what_its_long_form_does(model_of, operator):
    code = f"class A {{ void Short(int? a) {{ a {operator}= 1; }} void Long(int? a) {{ a = a {operator} 1; }} }}"
    short, long = (row[1:] for row in functions(model_of({"A.cs": code}), "complexity", "cognitive"))
    assert short == long == (2 if operator == "??" else 1, 0)
