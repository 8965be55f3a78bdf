import pytest

from riftmap import Analysis

HEAVY = "from low.base import Base\n\n\nclass Top(Base):\n    a = Base()\n    b = Base()\n"


def layers(project, base):
    return Analysis(project({"high/__init__.py": "", "high/top.py": HEAVY, "low/__init__.py": "", "low/base.py": base}))


def test_a_cycle_is_cut_at_its_lighter_edge_with_file_and_line(project):
    packages, files = layers(project, "from high.top import Top\n\n\nclass Base:\n    top = Top()\n").cycles()
    assert (packages.members, files.members) == (("high", "low"), ("high/top.py", "low/base.py"))
    assert packages.cuts.select("source", "target", "places").rows() == [("low", "high", ["low/base.py:5"])]
    assert files.cuts.select("source", "file", "line").rows() == [("low/base.py", "low/base.py", 5)]
    assert packages.edges["cut"].to_list() == [True, False]


@pytest.mark.parametrize(
    ("flag", "base"),
    [
        (
            "type_only",
            "import typing\nif typing.TYPE_CHECKING:\n    from high.top import Top\nclass Base:\n    t: 'Top'\n",
        ),
        ("deferred", "class Base:\n    def top(self):\n        from high.top import Top\n        return Top()\n"),
    ],
)
def test_imports_for_type_checking_or_inside_a_function_count_only_on_request(project, flag, base):
    code = layers(project, base)
    assert code.cycles() == ()
    assert [cycle.level for cycle in code.cycles(**{flag: True})] == ["package", "file"]


@pytest.mark.parametrize(("front", "cycles"), [("", 0), ("instance = Child()\n", 1)])
def test_a_package_that_only_reexports_its_child_is_in_no_cycle_with_it(project, front, cycles):
    files = {
        "app/__init__.py": "from app.sub.child import Child\n" + front,
        "app/base.py": "class Base: pass\n",
        "app/sub/__init__.py": "",
        "app/sub/child.py": "from app.base import Base\n\n\nclass Child(Base): pass\n",
    }
    assert len(Analysis(project(files)).cycles("package")) == cycles


def test_an_entry_point_is_in_no_cycle_with_what_it_starts(project):
    files = {
        "app/__init__.py": "VERSION = 1\n",
        "app/__main__.py": "from app.cli.run import main\nmain()\n",
        "app/cli/__init__.py": "",
        "app/cli/run.py": "from app import VERSION\ndef main(): print(VERSION)\n",
    }
    assert Analysis(project(files)).cycles() == ()


def test_a_header_is_in_no_cycle_with_its_own_source_file(project):
    files = {
        "api/code.h": "int slow(void);\nstatic inline int fast(void) { return slow(); }\n",
        "lib/code.c": '#include "../api/code.h"\nint slow(void) { return 1; }\n',
    }
    assert Analysis(project(files)).cycles() == ()


def test_a_type_that_is_only_in_a_called_signature_makes_no_edge_of_a_cycle(project):
    files = {
        "a/A.java": "package a; public class A { void go(b.B b) { b.make(); } }",
        "b/B.java": "package b; public class B { public c.C make() { return null; } }",
        "c/C.java": "package c; public class C { a.A owner; public void run() {} }",
    }
    (cycle,) = Analysis(project(files)).cycles("package")
    assert sorted(cycle.edges.select("source", "target").rows()) == [("a", "b"), ("b", "c"), ("c", "a")]


def test_the_command_lists_every_edge_or_says_that_there_is_no_cycle(shop, project, cli, cli_rows):
    root = shop(uses={"Invoice": ["Canvas", "Pixel"], "Brush": ["Debit"]})
    rows = cli_rows("cycles", root, "--level", "package")
    assert rows.select("source", "target", "cut").rows() == [("render", "billing", True), ("billing", "render", False)]
    assert "render/Brush.java:" in cli("cycles", root).stdout
    assert cli("cycles", project({"a.py": ""})).stdout == "No cycles.\n"
