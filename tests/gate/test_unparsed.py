"""A syntax error fails the gate only if it can hide a dependency."""

import pytest
from gate_code import entries

from riftmap import Analysis, check

OTHERS = {
    "shop/__init__.py": "",
    "shop/db.py": "class Store: ...\n",
    "Tax.java": "class Tax {}",
    "pool.h": "int take(void);\n",
    "pool.c": "int take(void) { return 1; }\n",
}


def unparsed(project, name, text):
    root = project(OTHERS | {name: text})
    assert [left.path for left in Analysis(root).model().coverage.partial] == [name]
    return entries(check(root).new)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "import shop\ndef f(x):\n    return x +* 2\n"),
        ("a.ts", 'import { b } from "lib";\nexport const a = b(1 2);\n'),
        ("A.java", "class A {\n  int f() { return 1 # 2; }\n}\n"),
        ("A.java", "class A {\n  Tax tax;\n  int f() { return Tax.rate # 2; }\n}\n"),
        ("a.c", "int f(int x) {\n  return x @ 2;\n}\n"),
    ],
)
def test_a_small_error_that_names_nothing_new_is_no_finding(project, name, text):
    assert unparsed(project, name, text) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "from shop import import db\n"),
        ("a.py", "import shop\ndef f():\n    return shop() 1 .db\n"),
        ("a.ts", 'import { b from "./b";\n'),
        ("a.js", "const a = `text;\nconst b = 1;\n"),
        ("A.java", "class A {\n  void f() { # 'Tax # ; }\n}\n"),
        ("A.java", "class A {\n  void f() {\n}\nclass B {}\n"),
        ("a.c", "int f(int x) {\n" + "  @ @ @\n" * 9 + "}\n"),
    ],
)
def test_an_error_that_may_hide_a_dependency_is_one(project, name, text):
    assert unparsed(project, name, text) == [f"unparsed: {name}"]


@pytest.mark.parametrize(
    ("folder", "options", "fails"),
    [("app", {}, True), ("app", {"exclude": ["app/"]}, False), ("tests", {}, False), ("docs", {}, False)],
)
def test_a_broken_manifest_counts_only_if_code_that_is_read_depends_on_it(project, folder, options, fails):
    files = {"main.py": "", "app/a.py": "", "tests/a.py": "", f"{folder}/pyproject.toml": "not toml ["}
    assert entries(check(project(files), **options).new) == ["unparsed: app/pyproject.toml"] * fails
