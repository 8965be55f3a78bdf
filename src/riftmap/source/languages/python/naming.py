"""The dotted name of each Python file: which folder above it is on the import path."""

import sys
from collections import Counter

from riftmap.source.facts import Outline
from riftmap.source.links import Job

Folder = tuple[str, ...]


def module_names(job: Job, outlines: list[Outline]) -> list[str]:
    """A folder without `__init__.py` may be a source root or a namespace package. The project's own imports decide."""
    paths = [tuple(path.rpartition(".")[0].split("/")) for path in job.paths]
    every_path = (tuple(path.rpartition(".")[0].split("/")) for path in (*job.paths, *job.left_out))
    packages = {path[:-1] for path in every_path if path[-1] == "__init__"}
    imported = _absolute_imports(outlines)
    groups: dict[Folder, list[int]] = {}
    limits: dict[Folder, int] = {}
    for file, path in enumerate(paths):
        limit = _root_limit(path, job.components[file].folder.count("/"), packages)
        top = next((path[:end] for end in range(limit, len(path)) if path[:end] in packages), path[:-1])
        groups.setdefault(top, []).append(file)
        limits[top] = limit
    names = [""] * len(paths)
    for top, files in groups.items():
        members = [_without_init(paths[file]) for file in files]
        prefix, start = _choose_root(top, limits[top], top in packages, members, imported, job.root_name)
        for file, member in zip(files, members, strict=True):
            names[file] = ".".join(part.removesuffix("-stubs") for part in prefix + member[start:]) or job.root_name
    return names


def _without_init(path: Folder) -> Folder:
    return path[:-1] if path[-1] == "__init__" else path


def _absolute_imports(outlines: list[Outline]) -> set[Folder]:
    lines = {
        (line.module, line.name) for outline in outlines for line in outline.imports if not line.module.startswith(".")
    }
    dotted = {tuple(name.split(".")) for module, last in lines for name in (module, f"{module}.{last}")}
    return {name for name in dotted if name[0] not in sys.stdlib_module_names}


def _root_limit(path: Folder, component_depth: int, packages: set[Folder]) -> int:
    """No name reaches above its component, or above a `src` folder."""
    limit = component_depth if path[:component_depth] not in packages else 0
    for end in range(limit + 1, len(path)):
        if path[end - 1] == "src" and path[:end] not in packages and path[: end - 1] not in packages:
            limit = end
    return limit


def _choose_root(
    top: Folder, limit: int, is_package: bool, members: list[Folder], imported: set[Folder], root_name: str
) -> tuple[Folder, int]:
    """The names to put in front, and how many folders to drop."""
    if is_package and not top:  # the tree is itself a package, perhaps deep inside another
        own = set(members)
        cuts = ((name, at + 1) for name in imported for at, part in enumerate(name) if part == root_name)
        prefixes = Counter(name[:cut] for name, cut in cuts if name[cut:] in own)
        return min(prefixes, key=lambda prefix: (-prefixes[prefix], prefix), default=(root_name,)), 0
    deepest = len(top) - 1 if is_package or len(top) > limit else len(top)
    in_src = limit > 0 and top[limit - 1] == "src"
    usual = max(deepest, limit) if is_package and not in_src else limit
    starts = sorted(range(limit, max(deepest, limit) + 1), key=lambda start: start != usual)
    if limit and top[limit - 1] == "src":
        starts.append(limit - 1)  # a project may import through its `src` folder
    best = max(starts, key=lambda start: sum(member[start:] in imported for member in members))
    return (), best
