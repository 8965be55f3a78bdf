"""Which file an `#include` means, without a build."""

import posixpath
from collections.abc import Iterator

from riftmap.source.facts.outline import IN_BRACKETS, INCLUDE_NEXT, Import, Outline
from riftmap.source.languages.cfamily.computed import ComputedIncludes, is_computed
from riftmap.source.languages.cfamily.platform import is_platform_header
from riftmap.source.languages.cfamily.settings import CompileCommands, SearchPath
from riftmap.source.languages.cfamily.units import NAMES_MODULE
from riftmap.source.linking.job import Job

_NO_COMMAND = -1
_LEFT_OUT = -1  # in place of the number of a file that is there but is not read


class Includes:
    """`visible[f]` has a bit for each file whose declarations `f` can see."""

    def __init__(self, job: Job, outlines: list[Outline]) -> None:
        self.job = job
        self.by_path = {job.prefix + path: _LEFT_OUT for path in job.left_out}
        self.by_path |= {job.prefix + path: file for file, path in enumerate(job.paths)}
        self.by_lower_path = {path.lower(): file for path, file in self.by_path.items()}
        self.by_name: dict[str, list[int]] = {}
        for file, path in enumerate(job.paths):
            self.by_name.setdefault(path.rpartition("/")[2].lower(), []).append(file)
        commands = job.settings(CompileCommands)
        self.search_paths = commands.search_paths
        self.every_search_path = _joined(commands.search_paths)
        # The number of each file's search path, where it has one.
        numbers = (commands.by_file.get(job.prefix + path) for path in job.paths)
        self.compiled = {file: number for file, number in enumerate(numbers) if number is not None}
        self.command_of = dict(self.compiled)
        self._found: dict[tuple[str, int, str, int, bool], int | None] = {}
        self.modules: dict[str, list[int]] = {}
        for file, outline in enumerate(outlines):
            for name in outline.exports or ():
                self.modules.setdefault(name, []).append(file)
        self._follow(outlines)
        computed = ComputedIncludes(outlines)
        for sight in (self.sees, self._sees_through_includer):
            while computed.expand(sight):
                self._follow(outlines)

    def _follow(self, outlines: list[Outline]) -> None:
        self._hand_down_commands(outlines)
        direct = [list(self._included(file, outline)) for file, outline in enumerate(outlines)]
        self.direct = [[other for other in included if other is not None] for included in direct]
        self.visible = _closure(self.direct)
        self.leaves_project = sum(1 << file for file, included in enumerate(direct) if None in included)
        self._includers: dict[int, int] = {}
        for file, included in enumerate(self.direct):
            for other in included:
                self._includers[other] = self._includers.get(other, 0) | self.visible[file]

    def sees(self, file: int, other: int) -> bool:
        """Whether `file` is `other` or includes it, however indirectly."""
        return bool(self.visible[file] >> other & 1)

    def _sees_through_includer(self, file: int, other: int) -> bool:
        return any(visible >> file & 1 and visible >> other & 1 for visible in self.visible)

    def seen_by_includers(self, file: int) -> int:
        """A header may rely on what the files that include it have included."""
        return self._includers.get(file, 0)

    def _hand_down_commands(self, outlines: list[Outline]) -> None:
        """A header has no command of its own. It gets that of the first file to include it."""
        pending = sorted(self.command_of)
        for file in pending:
            for other in self._included(file, outlines[file]):
                if other is not None and other not in self.command_of:
                    self.command_of[other] = self.command_of[file]
                    pending.append(other)

    def _included(self, file: int, outline: Outline) -> Iterator[int | None]:
        for name in self.search_paths[self.compiled[file]].forced if file in self.compiled else ():
            yield self.find(Import(name, "", "", line=0), file)
        for line in outline.imports:
            yield self.find(line, file)

    def find(self, line: Import, file: int) -> int | None:
        """The file that an `#include` or an `import` means, if that is read."""
        if line.flags & NAMES_MODULE:
            units = self.modules.get(line.module)
            return self.job.nearest(file, units, lambda unit: unit) if units else None
        if is_computed(line):
            return None
        path = self.job.paths[file]
        place = path if line.flags & INCLUDE_NEXT else path.rpartition("/")[0]
        key = line.module, line.flags, place, self.command_of.get(file, _NO_COMMAND), file in self.compiled
        if key not in self._found:
            self._found[key] = self._search(line, file)
        return self._found[key]

    def _search(self, line: Import, file: int) -> int | None:
        name = line.module
        in_brackets = bool(line.flags & IN_BRACKETS)
        is_platform = is_platform_header(name)
        own = self.search_paths[self.command_of[file]] if file in self.command_of else self.every_search_path
        # Another file may include a header with another command.
        for search_path in (own,) if file in self.compiled else (own, self.every_search_path):
            found = list(self._on_path(line, file, search_path, is_platform))
            if line.flags & INCLUDE_NEXT and file in found:
                found = [other for other in found[found.index(file) :] if other != file]
            if found:
                return None if found[0] == _LEFT_OUT else found[0]
        if in_brackets and (is_platform or (file in self.compiled and own.is_complete)):
            return None
        return self._by_ending(name, in_brackets, file)

    def _on_path(self, line: Import, file: int, search_path: SearchPath, is_platform: bool) -> Iterator[int]:
        """The files of this name, in the order in which the compiler comes upon them."""
        folders = search_path.bracketed if is_platform else search_path.bracketed + search_path.after
        if not line.flags & IN_BRACKETS:
            folders = (posixpath.dirname(self.job.prefix + self.job.paths[file]), *search_path.quoted, *folders)
        for folder in folders:
            path = posixpath.normpath(posixpath.join(folder, line.module)).lstrip("/")
            if path in self.by_path:
                yield self.by_path[path]
            elif search_path.ignores_case and path.lower() in self.by_lower_path:
                yield self.by_lower_path[path.lower()]

    def _by_ending(self, name: str, in_brackets: bool, file: int) -> int | None:
        folder = self.job.paths[file].rpartition("/")[0]
        tail = "/" + posixpath.normpath(name).replace("../", "")
        named = self.by_name.get(tail.rpartition("/")[2].lower(), ())
        paths = self.job.paths
        # Code that is built on Windows may spell a name in another letter case.
        candidates = [other for other in named if f"/{paths[other]}".endswith(tail)] or [
            other for other in named if f"/{paths[other]}".lower().endswith(tail.lower()) and not in_brackets
        ]
        # A build most often searches the folders above a file, and their `include` folders.
        bases = {other: f"/{paths[other]}"[: -len(tail)].removesuffix("/include") + "/" for other in candidates}
        candidates = [other for other in candidates if f"/{folder}/".startswith(bases[other])] or candidates
        return self.job.nearest(file, candidates, lambda other: other) if candidates else None


def _closure(direct: list[list[int]]) -> list[int]:
    """Takes files after those that they include, and repeats only as long as a cycle adds something."""
    order = []
    seen = set()
    for start in range(len(direct)):
        stack = [(start, False)]
        while stack:
            file, is_done = stack.pop()
            if is_done:
                order.append(file)
            elif file not in seen:
                seen.add(file)
                stack += [(file, True), *((other, False) for other in direct[file])]
    visible = [1 << file for file in range(len(direct))]
    changed = True
    while changed:
        changed = False
        for file in order:
            before = visible[file]
            for other in direct[file]:
                visible[file] |= visible[other]
            changed |= visible[file] != before
    return visible


def _joined(search_paths: list[SearchPath]) -> SearchPath:
    return SearchPath(
        quoted=tuple(dict.fromkeys(folder for each in search_paths for folder in each.quoted)),
        bracketed=tuple(dict.fromkeys(folder for each in search_paths for folder in each.bracketed)),
        after=tuple(dict.fromkeys(folder for each in search_paths for folder in each.after)),
        ignores_case=any(each.ignores_case for each in search_paths),
    )
