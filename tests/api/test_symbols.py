import polars as pl
import pytest

import riftmap

FILES = {
    "src/Cart.cs": """
        namespace Shop;
        public partial class Cart : Base {
            int count;
            public override void Add(int n) {
                Add("x");
                count = n;
                Add("y");
            }
        }
        public class Base { public virtual void Add(int n) {} }
    """,
    "src/Cart.More.cs": """
        namespace Shop;
        public partial class Cart {
            public void Add(string s) { if (s == null) return; }
        }
    """,
    "tests/CartTests.cs": "namespace Shop;\nclass CartTests { void Adds() { new Cart().Add(1); } }\n",
}
ADD = "csharp Shop.Cart.Add(int) src/Cart.cs"


@pytest.fixture
def code(project):
    return riftmap.Analysis(project(FILES), workers=1)


def test_a_symbol_names_its_parent_its_spans_and_what_it_overrides(code):
    by_key = {row["key"]: row for row in code.symbols().iter_rows(named=True)}
    cart = by_key[by_key[ADD]["parent"]]
    assert len(by_key) == code.symbols().height
    assert cart["name"] == "Shop.Cart"
    assert [tuple(span.values()) for span in cart["spans"]] == [("src/Cart.More.cs", 2, 4), ("src/Cart.cs", 2, 9)]
    assert by_key[ADD]["spans"] == [{"file": "src/Cart.cs", "line": 4, "end_line": 8}]
    assert by_key[by_key[ADD]["redefines"]]["name"] == "Shop.Base.Add"


def test_symbols_agree_with_the_metrics_of_functions(code):
    columns = ("name", "file", "line", "loc", "complexity")
    functions = code.symbols().filter(kind="method").select(columns)
    assert sorted(functions.rows()) == sorted(code.metrics(level="function").select(columns).rows())


def test_a_reference_has_keys_at_both_ends_and_every_line(code):
    rows = code.references().filter(source_key=ADD)
    assert rows.filter(kind="call").select("target_key", "lines", "count").rows() == [
        ("csharp Shop.Cart.Add(string) src/Cart.More.cs", [5, 7], 2)
    ]
    assert rows.filter(target="Shop.Cart.count").select("lines", "writes").rows() == [([6], True)]


def test_tests_come_on_request_and_change_no_figure(code):
    from_tests = code.references(tests=True).filter(role="test", kind="call")
    assert from_tests.select("source", "target_key").rows() == [("Shop.CartTests.Adds", ADD)]
    assert set(code.symbols()["role"]) == {"product"}
    assert code.metrics(level="function").filter(signature="int")["callers"].sum() == 0


def test_files_have_roles(code):
    assert dict(code.files().select("status", "role").iter_rows()) == {"skipped": "test", "read": "product"}
    with_tests = riftmap.Analysis(code.path, with_tests=True, workers=1).files()
    assert with_tests.filter(pl.col("role") == "test")["path"].to_list() == ["tests/CartTests.cs"]


def test_a_file_without_members_or_references_gives_frames_of_the_same_columns(project, code):
    empty = riftmap.Analysis(project({"a.py": "pass\n"}, "empty"), workers=1)
    assert empty.symbols().schema == code.symbols().schema
    assert empty.references().schema == code.references().schema
    assert empty.deps("function").schema == code.deps("function").schema


@pytest.mark.parametrize("format", ["rsf", "mdg", "dot", "graphml"])
def test_a_graph_keeps_overloads_apart(code, format):
    text = riftmap.render_graph(code.deps("function"), format)
    assert "Shop.Cart.Add(int)" in text
    assert "Shop.Cart.Add(string)" in text
