import pytest

from riftmap import Analysis, RiftmapError


@pytest.fixture
def measure(project):
    def rows(code):
        table = Analysis(project({"A.java": code})).metrics("promise")
        return {row["name"]: row for row in table.iter_rows(named=True)}

    return rows


def pick(row, *columns):
    return tuple(row[column] for column in columns)


def test_the_columns_are_those_of_the_public_tables_and_nested_classes_have_no_row(project):
    table = Analysis(project({"A.java": "class A { class B {} }"})).metrics("promise")
    assert table["name"].to_list() == ["A"]
    assert (
        " ".join(table.columns[-20:])
        == "wmc dit noc cbo rfc lcom ca ce npm lcom3 loc dam moa mfa cam ic cbm amc max_cc avg_cc"
    )


def test_an_interface_is_exact(measure):
    row = measure("public interface A { int ONE = 1; void a(); void b(int n); void c(); }")["A"]
    assert pick(row, "wmc", "npm", "dit", "rfc", "lcom", "loc", "max_cc", "dam") == (3, 3, 1, 3, 3, 4, 1, 0)


def test_the_compiler_adds_a_constructor_a_static_initialiser_and_accessors(measure):
    code = """
        public class A {
            static final int LIMIT = 2 * 3;
            static Object shared = new Object();
            private int count;
            class Inner { int read() { count = 1; return count; } }
        }
    """
    assert pick(measure(code)["A"], "wmc", "npm", "ca", "ce") == (4, 1, 1, 0)


def test_a_constant_is_no_coupling_but_a_called_methods_signature_is(measure):
    code = """
        class Limits { static final int MAX = 9; }
        class Part {}
        class Maker { Part make() { return null; } }
        class A { int run(Maker maker) { maker.make(); Limits unused; return Limits.MAX; } }
    """
    rows = measure(code)
    assert pick(rows["A"], "ce", "cbo") == (2, 2)
    assert [rows[name]["ca"] for name in ("Limits", "Part", "Maker")] == [0, 2, 1]


def test_concatenation_calls_a_string_buffer(measure):
    row = measure('class A { String show(int n) { return "n = " + n + "!"; } }')["A"]
    # Two own methods, Object(), StringBuffer(String), append(int), append(String) and toString().
    assert row["rfc"] == 7


def test_inheritance_counts_the_jdk_and_anonymous_subclasses(measure):
    code = """
        class Base extends Exception { void run() { hook(); } void hook() {} }
        class A extends Base { void hook() {} Object more = new Base() {}; }
    """
    rows = measure(code)
    assert pick(rows["Base"], "dit", "noc") == (3, 2)
    assert pick(rows["A"], "dit", "ic", "cbm") == (4, 1, 1)


def test_complexity_counts_jumps_with_the_quirks_of_the_tables(measure):
    code = """
        class A {
            A(int n) { if (n > 0) n++; }
            boolean test(int n) { if (n > 0 && n < 9) return true; return n == 4; }
            void risky(int n) throws Exception { while (n > 0) n--; }
        }
    """
    assert pick(measure(code)["A"], "max_cc", "avg_cc") == (4, 1.6667)


def test_the_columns_that_come_with_a_report_agree_with_the_whole_dialect(project):
    analysis = Analysis(
        project({"A.java": "class B { void f() {} } public class A extends B { private B b; void g() { b.f(); } }"})
    )
    cheap, whole = (analysis.source_table(dialect).metrics for dialect in ("comparable", "promise"))
    assert cheap.width == 13
    assert cheap.equals(whole.select(cheap.columns))


def test_a_project_without_java_is_refused(project):
    with pytest.raises(RiftmapError, match="needs Java"):
        Analysis(project({"a.py": "x = 1"})).metrics("promise")
