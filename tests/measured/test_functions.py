"""From measured lines to functions. The numbers are those that the tools give for such code."""

import json
import logging

import pytest

from riftmap.support.errors import RiftmapError


def section(path, ran="", missed="", functions=()):
    records = [f"FN:{line},{name}\nFNDA:{count},{name}" for line, name, count in functions]
    records += [f"DA:{line},1" for line in ran.split()] + [f"DA:{line},0" for line in missed.split()]
    return "\n".join([f"SF:{path}", *records, "end_of_record\n"])


def shares(rows):
    listed = rows.select("name", "covered_lines", "measured_lines").rows()
    return {name.rpartition(".")[2]: f"{covered}/{measured}" for name, covered, measured in listed}


PYTHON = '''
import functools

@functools.cache
def never(a,
          b=len(":"),
):
    """Doc."""
    return a

def ran(a):
    if a:
        return 1
    return 2

def short_never(): return 1
def short_ran(): return 1
'''


def test_a_python_definition_is_no_call(project, measure):
    report = section("a.py", "1 3 4 10 11 12 15 16", "8 13", [(15, "short_never", 1), (16, "short_ran", 1)])
    rows = measure(project({"a.py": PYTHON}), report)
    assert shares(rows) == {"never": "0/1", "ran": "2/3"}
    assert rows["tests"].to_list() == [None, None]


def test_nothing_ran_in_a_module_that_was_never_loaded(project, measure):
    rows = measure(project({"a.py": PYTHON}), section("a.py", missed="1 3 4 8 10 11 12 13 15 16"))
    assert shares(rows) == {"never": "0/1", "ran": "0/3", "short_never": "0/1", "short_ran": "0/1"}


def test_the_test_that_loads_a_module_does_not_run_its_functions(project, measure):
    contexts = {line: ["t.py::loads|run"] for line in (1, 3, 4, 10, 15)}
    contexts |= {11: ["t.py::b[1]|run", "t.py::a|run"], 12: ["t.py::a|run"], 16: ["t.py::loads|run", "t.py::c|run"]}
    file = {"executed_lines": list(contexts), "missing_lines": [8, 13], "contexts": contexts}
    rows = measure(project({"a.py": PYTHON}), json.dumps({"files": {"a.py": file}}))
    assert dict(rows.select("name", "tests").rows()) == {
        "a.never": [],
        "a.ran": ["t.py::a", "t.py::b"],
        "a.short_ran": ["t.py::c"],
    }


TYPESCRIPT = """
// A comment
export const never = (a: number) => {
  // why

  return a;
};
export const shortNever = () => 1;
export const shortRan = () => [].map((x) => x);
export const broken = (a: number) =>
  a + 1;
export const curried = (a: number) => (b: number) => {
  return a + b;
};
export interface Shape { area(): number }
"""


def test_istanbuls_records_tell_of_functions_on_one_line(project, measure):
    starts = [(2, 0), (7, 0), (8, 1), (8, 0), (9, 0), (11, 1), (11, 0)]
    functions = [(line, f"(anonymous_{number})", count) for number, (line, count) in enumerate(starts)]
    rows = measure(project({"a.ts": TYPESCRIPT}), section("a.ts", "2 7 8 9 11", "5 10 12", functions))
    assert shares(rows) == {"never": "0/1", "shortNever": "0/1", "shortRan": "1/1", "broken": "0/1", "curried": "1/2"}


def test_v8_counts_comments_and_the_ends_of_definitions(project, measure):
    functions = [(2, "never", 0), (7, "shortNever", 0), (8, "shortRan", 1), (9, "broken", 0), (11, "curried", 0)]
    rows = measure(project({"a.ts": TYPESCRIPT}), section("a.ts", "1 2 6 7 8 9 10 11 13 14", "3 4 5 12", functions))
    assert shares(rows) == {"never": "0/2", "shortNever": "0/1", "shortRan": "1/1", "broken": "0/1", "curried": "0/2"}


def test_functions_that_share_a_line_are_told_apart_by_name(project, measure):
    root = project({"a.c": "int f(void) { return 1; } int g(void) { return 2; }\nint h(void);\n"})
    assert shares(measure(root, section("a.c", "1", functions=[(1, "f", 1), (1, "g", 0)]))) == {"f": "1/1", "g": "0/1"}


def test_a_go_block_counts_its_lines_of_code(project, measure):
    code = "package a\n\nfunc F(a bool) {\n\t// why\n\n\tif a {\n\t\tprint()\n\t}\n}\n\nfunc Empty() {}\n"
    profile = "mode: set\nx.org/m/a.go:3.16,6.7 1 1\nx.org/m/a.go:6.7,8.3 1 0\nx.org/m/a.go:11.15,11.16 0 1\n"
    rows = measure(project({"go.mod": "module x.org/m\n", "a.go": code}), profile)
    assert shares(rows) == {"F": "2/4", "Empty": "1/1"}


def test_kotlins_inlined_lines_past_the_end_are_no_misfit(project, measure):
    root = project({"src/A.kt": "package com.acme\n\nfun f(xs: List<Int>) =\n    xs.map { it }\n"})
    lines = "".join(f'<line nr="{line}" mi="0" ci="1"/>' for line in (4, 7, 8))
    report = f'<report><package name="com/acme"><sourcefile name="A.kt">{lines}</sourcefile></package></report>'
    assert shares(measure(root, report)) == {"f": "1/1"}


def test_reports_merge_and_a_file_that_none_names_is_not_measured(project, measure, caplog):
    caplog.set_level(logging.INFO, "riftmap")
    root = project({"a.py": PYTHON, "b.py": PYTHON})
    second = json.dumps({"files": {"a.py": {"executed_lines": [11, 13], "missing_lines": [8, 12]}}})
    rows = measure(root, section("a.py", "11 12", "8 13"), second)
    assert set(rows["file"]) == {"a.py"}
    assert shares(rows) == {"never": "0/1", "ran": "3/3"}
    assert "Not measured: 1 of 2 files with functions." in caplog.messages


def test_without_reports_there_are_no_rows(project, measure):
    assert measure(project({"a.py": PYTHON})).is_empty()


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (section("a.py", "1 40"), "line 40 was measured, but it has 16"),
        (section("a.py", "2 4 5 7 11 12"), "line 2 was measured, but holds no code"),
        (section("a.py", "1 2 3 4 5 6 7 8 9 10"), "10 lines were measured, but it has 16"),
        ("mode: set\na.py:1.1,999999999.1 1 1\n", "line 999,999,999 was measured"),
    ],
)
def test_a_stale_report_is_refused(report, why, project, measure):
    with pytest.raises(RiftmapError, match=f"another version of the code.*in a.py, {why}"):
        measure(project({"a.py": PYTHON}), report)


def test_one_edited_file_is_set_aside(project, measure, caplog):
    root = project({"a.py": PYTHON, "b.py": PYTHON, "c.py": "# new\n" + PYTHON})
    rows = measure(root, "".join(section(f"{name}.py", "1 3 4 10 11 12 15 16", "8 13") for name in "abc"))
    assert set(rows["file"]) == {"a.py", "b.py"}
    assert "Not counted as measured: c.py." in caplog.text
