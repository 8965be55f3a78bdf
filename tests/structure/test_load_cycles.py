"""Which imports of Python and TypeScript close a cycle when the code is loaded."""

import pytest

from riftmap import Analysis


@pytest.fixture
def cycles(project):
    return lambda files, level="file", **flags: [
        cycle.members for cycle in Analysis(project(files), workers=1).cycles(level, **flags)
    ]


@pytest.mark.parametrize(
    ("child", "is_cycle"),
    [
        ("from .. import LIMIT", True),
        ("from app import Base\nclass Child(Base): ...", True),
        ("import app\nsize = app.LIMIT", True),
        ("from app import *\nsize = LIMIT", True),
        ("from app import Tool\nTool()", False),
        ("import app\napp.Tool()", False),
        ("from app import *\nTool()", False),
        ("import app\nfrom app import _compiled", False),
        ("def size():\n    from app import LIMIT\n    return LIMIT", False),
    ],
)
def test_a_front_file_is_in_a_cycle_with_a_child_that_needs_its_own_names(cycles, child, is_cycle):
    files = {
        "app/__init__.py": "from .tool import Tool\nfrom .sub import *\nLIMIT = 1\nclass Base: ...",
        "app/tool.py": "class Tool: ...",
        "app/sub/__init__.py": "from . import child",
        "app/sub/child.py": child,
    }
    assert cycles(files) == [("app/__init__.py", "app/sub/__init__.py", "app/sub/child.py")] * is_cycle
    assert cycles(files, "package") == [("app", "app.sub")] * is_cycle


@pytest.mark.parametrize(
    ("child", "is_cycle"),
    [
        ("import { LIMIT } from '.'; export const size = LIMIT;", True),
        ("import * as all from './index'; export const size = all.LIMIT;", True),
        ("import { Tool } from '.'; new Tool();", False),
        ("import { Shape } from '.'; export class Child implements Shape {}", False),
        ("import '.';", False),
    ],
)
def test_an_index_is_in_a_cycle_with_a_child_that_needs_its_own_values(cycles, child, is_cycle):
    index = "export * from './tool'; export * from './child'; export const LIMIT = 1; export interface Shape {}"
    files = {"index.ts": index, "tool.ts": "export class Tool {}", "child.ts": child}
    assert cycles(files) == [("child.ts", "index.ts")] * is_cycle


TOP = "from p.top import Top"


@pytest.mark.parametrize(
    ("head", "is_cycle"),
    [
        (f"import typing as t\nif t.TYPE_CHECKING: {TOP}", False),
        (f"from typing import TYPE_CHECKING as TC\nif (TC and new): {TOP}", False),
        (f"import typing\nTC = typing.TYPE_CHECKING\nif new and TC: {TOP}", False),
        (f"if not TYPE_CHECKING: pass\nelif new: {TOP}\nelse: {TOP}", False),
        (f"if old: pass\nelif TYPE_CHECKING: {TOP}", False),
        (f"if old or not TYPE_CHECKING: Top = object\nelse: {TOP}", False),
        (f"if TYPE_CHECKING is True: {TOP}\nelse: from p.other import Top", False),
        (f"if False: {TOP}", False),
        ("if TYPE_CHECKING: from p.top import *", False),
        ("import p.other\nif TYPE_CHECKING: import p.top\nTop: TypeAlias = 'p.top.Top'", False),
        ("import p\nif TYPE_CHECKING: Top = p.top.Top\nelse: Top = None", False),
        ("import p\nbest: list['p.top.Top']", False),
        ("from __future__ import annotations\nimport p\nbest: p.top.Top", False),
        ("import p\nbest: p.top.Top", True),
        ("import p.top\nbest: 'p.top.Top'", True),
        ("from p.hints import Top", False),
        (f"if TYPE_CHECKING: {TOP}\ndef make():\n    {TOP}\n    return Top()", False),
        ("from p.lazy import Top", True),
        (f"if TYPE_CHECKING or new: {TOP}", True),
        (f"if TYPE_CHECKING and new: pass\nelse: {TOP}", True),
        (f"if not TYPE_CHECKING: {TOP}", True),
        (f"from typing import TYPE_CHECKING as TC\nTC = True\nif TC: {TOP}", True),
        (f"if TYPE_CHECKING: {TOP}\nelse: {TOP}", True),
        (f"{TOP} as Real\nif TYPE_CHECKING: Top = Real", True),
    ],
)
def test_what_only_a_type_checker_imports_closes_no_cycle(cycles, head, is_cycle):
    files = {
        "p/__init__.py": "",
        "p/top.py": "from p.low import Low\nclass Top(Low):\n    def run(self): ...",
        "p/other.py": "class Top: ...",
        "p/hints.py": f"if TYPE_CHECKING: {TOP}\nelse: Top = object",
        "p/lazy.py": f"if TYPE_CHECKING: {TOP}\ndef __getattr__(name): ...",
        "p/low.py": head + "\nclass Low:\n    def use(self, top: Top): top.run()",
    }
    assert bool(cycles(files)) == is_cycle
    assert cycles(files, type_only=True)


@pytest.mark.parametrize(
    ("low", "is_cycle"),
    [
        ("import type { Top } from './top'; function f(top: Top, kind: typeof Top) { top.run(); kind.make(); }", False),
        ("import { type Top } from './top'; class A { top: Top; f() { this.top.run(); } }", False),
        ("import type * as all from './top'; let top: all.Top; top.run();", False),
        ("import { Top } from './top'; export type { Top };", False),
        ("import { Top } from './top'; export { type Top as Peak };", False),
        ("export type * from '../high/top'; export { Shape, Id } from '../high/top';", False),
        ("import { Shape } from './top'; tag<Shape>`text`;", False),
        ("export { Both } from '../high/top';", True),
        ("import { Top } from './top'; export type { Top }; new Top();", True),
    ],
)
def test_what_the_typescript_compiler_erases_closes_no_cycle(cycles, low, is_cycle):
    top = """
        import { Low } from '../low/low';
        export class Top extends Low { run() {} static make() {} }
        export interface Shape {}
        export type Id = string;
        export type Both = 1; export const Both = 1;
    """
    files = {"high/top.ts": top, "low/low.ts": low.replace("'./top'", "'../high/top'") + "export class Low {}"}
    assert bool(cycles(files)) == is_cycle
    assert cycles(files, type_only=True)


def test_declaration_files_are_never_loaded(cycles):
    files = {
        "a.d.ts": "import { B } from './b'; export class A extends B {}",
        "b.d.ts": "import { A } from './a'; export class B {} export class C extends A {}",
    }
    assert (cycles(files), cycles(files, type_only=True)) == ([], [("a.d.ts", "b.d.ts")])
