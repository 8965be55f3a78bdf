"""No file gets another's coverage."""

import logging
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap import Analysis
from riftmap.coverage.formats.records import Measurement
from riftmap.coverage.matching import match_paths
from riftmap.coverage.places import TreePlaces
from riftmap.support.errors import RiftmapError

CODE = "def f():\n    a = 1\n    return a\n"


@pytest.fixture
def tree(project):
    return lambda paths: project(dict.fromkeys(paths.split(), CODE))


def lcov(paths, count=1, line=2):
    return "".join(f"SF:{path}\nDA:{line},{count}\nend_of_record\n" for path in paths.split())


def ran(rows):
    """Whether each measured file ran."""
    return {file: covered > 0 for file, covered in rows.select("file", "covered_lines").rows()}


@pytest.mark.parametrize(
    "start", ["", "./", "../", "src/", "/home/ci/build/src/", "C:\\ci\\src\\", "file:///app/", "/v/lib/site-packages/"]
)
def test_a_report_may_start_anywhere(start, tree, measure):
    root = tree("src/shop/__init__.py src/shop/tax/__init__.py src/other/__init__.py")
    rows = measure(root, lcov(f"{start}shop/__init__.py", 0) + lcov(f"{start}shop/tax/__init__.py"))
    assert ran(rows) == {"src/shop/__init__.py": False, "src/shop/tax/__init__.py": True}


@pytest.mark.parametrize("stranger", ["/usr/lib/json/__init__.py", "/ci/gone/__init__.py", "/ci/v/lib/b/__init__.py"])
def test_a_stranger_is_not_taken_for_its_namesake(stranger, tree, measure, caplog):
    caplog.set_level(logging.INFO, "riftmap")
    rows = measure(tree("a/x.py a/y.py b/__init__.py"), lcov(f"/ci/a/x.py /ci/a/y.py {stranger}"))
    assert set(ran(rows)) == {"a/x.py", "a/y.py"}
    assert stranger not in caplog.text


@pytest.mark.parametrize("paths", ["/ci/other.py", "/usr/lib/json/__init__.py", "p.py q.py r.py s.py t.py x.py"])
def test_a_report_of_other_code_is_refused(paths, tree, measure):
    with pytest.raises(RiftmapError, match="do not fit this tree"):
        measure(tree("a/__init__.py a/x.py"), lcov(paths))


def test_tests_and_left_out_files_are_no_misfit(tree, measure, caplog):
    caplog.set_level(logging.INFO, "riftmap")
    root = tree("util.py tests/util.py old/util.py")
    assert measure(root, lcov("/ci/tests/util.py /ci/old/util.py"), exclude=["old/"]).is_empty()
    assert "not in the tree" not in caplog.text


SUBPROJECTS = "a/src/index.py a/src/cart.py b/src/index.py b/src/tax.py"


def test_the_other_paths_tell_which_subproject_is_meant(tree, measure):
    rows = measure(tree(SUBPROJECTS + " src/index.py"), lcov("src/index.py src/tax.py"))
    assert set(ran(rows)) == {"b/src/index.py", "b/src/tax.py"}


def test_a_path_that_nothing_decides_gets_a_message(tree, measure):
    with pytest.raises(RiftmapError, match=r"several files, such as a/src/index\.py, b/src/index\.py"):
        measure(tree(SUBPROJECTS), lcov("src/index.py"))


def test_the_place_of_the_report_decides(tree, measure):
    root = tree(SUBPROJECTS)
    assert set(ran(measure(root, lcov("src/index.py"), at=root / "b/coverage/lcov.info"))) == {"b/src/index.py"}


def test_a_copy_beside_the_report_is_not_what_was_measured(tree, measure):
    root = tree("src/x.py src/y.py out/src/x.py out/src/y.py")
    rows = measure(root, lcov("src/x.py src/y.py"), at=root / "out/lcov.info", exclude=["out/"])
    assert set(ran(rows)) == {"src/x.py", "src/y.py"}


def test_joined_reports_do_not_mix_their_namesakes(tree, measure, caplog):
    rows = measure(tree(SUBPROJECTS), lcov("src/index.py src/cart.py") + lcov("src/index.py", line=3))
    assert set(ran(rows)) == {"a/src/cart.py"}
    assert "could each mean several files" in caplog.text


def test_one_file_may_be_measured_on_two_machines(tree, measure):
    report = lcov("/linux/a/x.py /linux/a/y.py", 0) + lcov("D:\\w\\a\\x.py") + lcov("D:\\w\\a\\y.py", 0)
    assert ran(measure(tree("a/x.py a/y.py"), report)) == {"a/x.py": True, "a/y.py": False}


@pytest.mark.parametrize("part", ["a", "a/src", "a/src/index.py"])
def test_a_part_of_the_repository_takes_only_its_own(part, tree, measure):
    root = tree(SUBPROJECTS)
    subprocess.run(["git", "init"], cwd=root, check=True, capture_output=True)
    others = lcov("/ci/b/src/index.py /ci/b/src/cart.py /ci/b/src/tax.py")
    rows = measure(root / part, lcov("/ci/a/src/index.py", 0) + others)
    assert list(ran(rows).values()) == [False]
    with pytest.raises(RiftmapError, match="do not fit this tree"):
        measure(root / part, others)


def test_one_file_is_found_in_a_long_report(tree, measure):
    root = tree("p.py q.py r.py s.py t.py")
    assert ran(measure(root / "q.py", lcov("p.py q.py r.py s.py t.py"))) == {"q.py": True}


def test_cobertura_does_not_say_which_of_its_sources_is_meant(tree, measure):
    classes = "".join(
        f'<class filename="{name}.py"><line number="2" hits="1"/></class>' for name in ("index", "cart", "tax")
    )
    report = f"<coverage><source>/ci/a/src</source><source>/ci/b/src</source>{classes}</coverage>"
    assert set(ran(measure(tree(SUBPROJECTS), report))) == {"a/src/cart.py", "b/src/tax.py"}


def java_modules(project):
    classes = {"a": ("Util", "Cart"), "b": ("Util", "Tax")}
    return project(
        {
            f"{module}/src/main/java/shop/{name}.java": f"package shop;\nclass {name} {{ void f() {{}} }}\n"
            for module, names in classes.items()
            for name in names
        }
    )


def package(names, count=1):
    files = (
        f'<sourcefile name="{name}.java"><line nr="2" mi="1" ci="{count}"/></sourcefile>' for name in names.split()
    )
    return f'<package name="shop">{"".join(files)}</package>'


@pytest.mark.parametrize(
    ("content", "place", "expected"),
    [
        (package("Util Tax"), "", {"b Util": True, "b Tax": True}),
        (package("Util"), "a/target/", {"a Util": True}),
        (package("Util Cart Tax"), "a/target/", {"a Cart": True, "b Tax": True}),
        (
            f"<group>{package('Util Cart')}</group><group>{package('Util Tax', 0)}</group>",
            "a/target/",
            {"a Util": True, "a Cart": True, "b Util": False, "b Tax": False},
        ),
        (f"<group>{package('Cart')}</group><group>{package('Util')}</group>", "a/target/", {"a Cart": True}),
    ],
)
def test_classes_of_one_name_in_two_modules(content, place, expected, project, measure):
    root = java_modules(project)
    rows = measure(root, f"<report>{content}</report>", at=root / place / "jacoco.xml")
    assert ran(rows) == {name.replace(" ", "/src/main/java/shop/") + ".java": did for name, did in expected.items()}


def test_an_import_path_starts_at_its_module(project, measure):
    code = "package p\n\nfunc F() { print() }\n"
    modules = {"go.mod": "module x.org/m\n", "tools/go.mod": "module y.org/t/v2\n"}
    root = project({**modules, "a.go": code, "tools/a.go": code, "sub/a.go": code})
    profile = "mode: set\ny.org/t/v2/a.go:3.10,3.21 1 1\nx.org/m/a.go:3.10,3.21 1 0\nz.org/sub/a.go:3.10,3.21 1 1\n"
    assert ran(measure(root, profile)) == {"tools/a.go": True, "a.go": False}


NAMESAKES = [f"{top}{inner}{name}.py" for top in ("", "a/", "b/") for inner in ("", "a/", "src/") for name in "xyz"]


def test_full_paths_always_find_their_own_files(tree):
    subject = Analysis(tree(" ".join(NAMESAKES)), workers=1)._subject
    places = TreePlaces(subject.model(), subject.snapshot.tree)

    @given(st.sets(st.sampled_from(NAMESAKES), min_size=1), st.sampled_from(["", "/ci/", "/ci/project/", "C:/w/"]))
    def check(files, start):
        measurement = Measurement()
        for file in files:
            measurement.file(start + file).add_line(2, ran=True)
        assert match_paths(measurement, places).files == {start + file: file for file in files}

    check()
