"""Scripts inside packages. Python puts a script's folder first on the path, so a bare name finds a file beside it."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from riftmap.source.facts.outline import Outline
from riftmap.support.paths import folder_of

RUNS_AS_SCRIPT: Final = 1 << 26  # a flag of a module's `Declaration`

_MAIN_GUARD = re.compile(rb"""^if\W+(?:__name__\W+(?:in\W+)?__main__|__main__\W+__name__)""", re.MULTILINE)


def is_script(source: bytes) -> bool:
    """Whether it says that it can be run."""
    return source.startswith(b"#!") or (b"__main__" in source and _MAIN_GUARD.search(source) is not None)


def sibling_imports(paths: Sequence[str], outlines: Sequence[Outline], top_names: Sequence[str]) -> dict[int, set[str]]:
    """For each script in a package, and each file that one loads so, the bare names that mean a neighbour.

    `top_names` has the first part of each file's module name.
    """
    file_at = {
        path.rpartition(".")[0].removesuffix("/__init__"): file for file, path in reversed(list(enumerate(paths)))
    }
    packages = {folder_of(path) for path in paths if path.rpartition("/")[2] == "__init__.py"}
    scripts = [
        file
        for file, outline in enumerate(outlines)
        if outline.declarations[0].flags & RUNS_AS_SCRIPT and folder_of(paths[file]) in packages
    ]
    if not scripts:
        return {}
    imported = [{line.module.partition(".")[0] for line in outline.imports} for outline in outlines]
    own_names = set(top_names)
    libraries = set(sys.stdlib_module_names)
    for file, names in enumerate(imported):
        # One that no neighbour can answer, or only the file itself, is the name of a library.
        libraries |= {name for name in names - own_names if file_at.get(folder_of(paths[file]) + name, file) == file}
    siblings: dict[int, set[str]] = defaultdict(set)
    waiting = list(scripts)
    seen = set(scripts)
    while waiting:
        file = waiting.pop()
        if "" in imported[file]:
            continue  # a relative import works only in a module of a package
        taken = own_names if top_names[file] in imported[file] else set()  # it may be run with `-m`
        for name in imported[file] - libraries - taken:
            neighbour = file_at.get(folder_of(paths[file]) + name, file)
            if neighbour != file:
                siblings[file].add(name)
                if neighbour not in seen:
                    seen.add(neighbour)
                    waiting.append(neighbour)
    return siblings
