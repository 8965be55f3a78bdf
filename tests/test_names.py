"""What keeps the source easy to find one's way in."""

import ast
from collections import defaultdict
from pathlib import Path

import riftmap

HOME = Path(riftmap.__file__).parent


def test_no_class_name_is_used_twice():
    files = defaultdict(list)
    for path in sorted(HOME.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(path.relative_to(HOME).as_posix())
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
