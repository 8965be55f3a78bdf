"""The dotted name of each Python file: which folder above it is on the import path."""

import sys
from collections import Counter
from collections.abc import Iterable

from riftmap.source.facts.outline import Outline
from riftmap.source.languages.python.vocabulary.literals import NAMES_RELATION
from riftmap.source.languages.python.vocabulary.roots import ImportRoot, PythonSettings
from riftmap.source.linking.job import Job
from riftmap.support.paths import folders_above

Folder = tuple[str, ...]


def module_names(job: Job, outlines: list[Outline]) -> list[str]:
    """The packaging settings name a file, unless the project's own imports fit another name better."""
    settings = job.settings(PythonSettings)
    imported = _absolute_imports(outlines)
    own_name = (*settings.packages_above, job.root_name)
    # Names reach above the analysed folder only if the imports do.
    guesses = [_guess_names(job, prefix, imported, own_name) for prefix in dict.fromkeys(["", job.prefix])]
    names = max(guesses, key=lambda guess: _count_imported(guess, imported))
    for declared in _declared_names(job, settings.roots):
        guessed = [names[file] for file in declared]
        if _count_imported(declared.values(), imported) >= _count_imported(guessed, imported):
            for file, name in declared.items():
                names[file] = name
    return [".".join(part.removesuffix("-stubs") for part in name) or job.root_name for name in names]


def _count_imported(names: Iterable[Folder], imported: set[Folder]) -> int:
    return sum(name in imported for name in names)


def _parts(path: str) -> Folder:
    return tuple(path.rpartition(".")[0].split("/"))


def _declared_names(job: Job, roots: list[ImportRoot]) -> Iterable[dict[int, Folder]]:
    """For each root, the names of the files to which it is the nearest. It does not reach into another project."""
    packages = {root.folder: root.package for root in reversed(roots)}
    by_root: dict[str, dict[int, Folder]] = {}
    for file, path in enumerate(job.paths if roots else ()):
        place = job.prefix + path
        folder = next((above for above in folders_above(place) if above in packages), None)
        component = job.components[file]
        is_project = component.language == "python" and bool(component.folder)
        if folder is not None and not (is_project and len(job.prefix + component.folder) > len(folder)):
            package = tuple(filter(None, packages[folder].split(".")))
            by_root.setdefault(folder, {})[file] = package + _without_init(_parts(place.removeprefix(folder)))
    return by_root.values()


def _guess_names(job: Job, prefix: str, imported: set[Folder], own_name: Folder) -> list[Folder]:
    """A folder without `__init__.py` may be a source root or a namespace package. The project's own imports decide."""
    paths = [_parts(prefix + path) for path in job.paths]
    every_path = (_parts(prefix + path) for path in (*job.paths, *job.left_out))
    packages = {path[:-1] for path in every_path if path[-1] == "__init__"}
    groups: dict[Folder, list[int]] = {}
    limits: dict[Folder, int] = {}
    for file, path in enumerate(paths):
        component = job.components[file].folder
        limit = _root_limit(path, (prefix + component).count("/") if component else 0, packages)
        top = next((path[:end] for end in range(limit, len(path)) if path[:end] in packages), path[:-1])
        groups.setdefault(top, []).append(file)
        limits[top] = limit
    names: list[Folder] = [()] * len(paths)
    for top, files in groups.items():
        members = [_without_init(paths[file]) for file in files]
        front, start = _choose_root(top, limits[top], top in packages, members, imported, own_name)
        for file, member in zip(files, members, strict=True):
            names[file] = front + member[start:]
    return names


def _without_init(path: Folder) -> Folder:
    return path[:-1] if path[-1] == "__init__" else path


def _absolute_imports(outlines: list[Outline]) -> set[Folder]:
    imports = (line for outline in outlines for line in outline.imports if not line.flags & NAMES_RELATION)
    lines = {(line.module, line.name) for line in imports if not line.module.startswith(".")}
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
    top: Folder, limit: int, is_package: bool, members: list[Folder], imported: set[Folder], own_name: Folder
) -> tuple[Folder, int]:
    """The names to put in front, and how many folders to drop."""
    if is_package and not top:  # the tree is itself a package, perhaps deep inside another
        own = set(members)
        cuts = ((name, at + 1) for name in imported for at, part in enumerate(name) if part == own_name[-1])
        prefixes = Counter(name[:cut] for name, cut in cuts if name[cut:] in own)
        return min(prefixes, key=lambda prefix: (-prefixes[prefix], prefix), default=own_name), 0
    deepest = len(top) - 1 if is_package or len(top) > limit else len(top)
    in_src = limit > 0 and top[limit - 1] == "src"
    usual = max(deepest, limit) if is_package and not in_src else limit
    starts = sorted(range(limit, max(deepest, limit) + 1), key=lambda start: start != usual)
    if limit and top[limit - 1] == "src":
        starts.append(limit - 1)  # a project may import through its `src` folder
    best = max(starts, key=lambda start: sum(member[start:] in imported for member in members))
    return (), best
