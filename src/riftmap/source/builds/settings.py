"""The settings of builds and tools, read as data.

A tool looks for its settings above the folder that it works on, so paths here start at the repository's root.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from riftmap.model.tree import Omission, Tree
from riftmap.support.cache import digest
from riftmap.support.paths import folder_of, folders_above, relative_to
from riftmap.support.text import decode

MAX_JSON_NESTING = 200  # JSON may be parsed under a recursion limit that is too high to protect the stack


class _MalformedFile(NamedTuple):
    path: str
    why: str
    governed: str  # the folder whose source depends on it


class SettingsFiles:
    """`sources` are the files of the tree that are read, and `is_excluded` tells what the user left out.

    prefix   the way from the repository's root to the tree: empty, or ending in a slash
    sources  the files that are read, each with `prefix` in front
    """

    def __init__(self, tree: Tree, sources: Iterable[str], is_excluded: Callable[[str], bool]) -> None:
        self.prefix = tree.prefix
        self.sources = [self.prefix + path for path in sources]
        self._tree = tree
        self._is_excluded = is_excluded
        self._source_folders = _folders_holding(self.sources)
        self._texts: dict[str, str | None] = {}
        self._faults: list[_MalformedFile] = []

    def named(self, pattern: re.Pattern[str]) -> dict[str, str]:
        """The text of each file whose name matches, in the tree or in a folder above it. Outer files come first."""
        paths = [path for name in filter(pattern.fullmatch, self._paths_by_name) for path in self._paths_by_name[name]]
        paths = [path for path in paths if self.governs_source(path) or not self._is_left_out(path)]
        paths.sort(key=lambda path: (path.count("/"), path))
        self._load(paths)
        return {path: text for path in paths if (text := self._texts[path]) is not None}

    def text(self, path: str) -> str | None:
        """Of any file in the repository, ignored or not. None if there is no such file."""
        self._load([path])
        return self._texts[path]

    def folders_in(self, folder: str) -> list[str]:
        """Those directly in a folder of the repository, ignored or not."""
        return self._tree.folders_in(folder)

    def governs_source(self, path: str) -> bool:
        """Whether a file that is read lies in the folder of `path`, or below it."""
        return folder_of(path) in self._source_folders

    def report_malformed(self, path: str, why: str, needed_by: str = "") -> None:
        """This counts if the file, or the one that it is `needed_by`, governs any source that is read."""
        self._faults.append(_MalformedFile(path, why, folder_of(needed_by or path)))

    def malformed(self, read: Iterable[str]) -> list[Omission]:
        """The faults that bear on the files of the tree that were `read` in the end."""
        folders = _folders_holding(self.prefix + path for path in read) if self._faults else set()
        reasons = {fault.path: fault.why for fault in reversed(self._faults) if fault.governed in folders}
        return [
            Omission(relative_to(self.prefix, path), "unreadable", f"a malformed settings file: {why}")
            for path, why in sorted(reasons.items())
        ]

    def digest(self) -> str:
        """Changes with every file that was asked for."""
        return digest(self.prefix, *(f"{path}\0{text}" for path, text in sorted(self._texts.items())))

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        inside = (self.prefix + path for path in self._tree.listing().sizes)
        by_name = defaultdict(list)
        for path in {*self._tree.files_above(), *inside}:
            by_name[path.rpartition("/")[2]].append(path)
        return by_name

    def _is_left_out(self, path: str) -> bool:
        return path.startswith(self.prefix) and self._is_excluded(path.removeprefix(self.prefix))

    def _load(self, paths: list[str]) -> None:
        missing = [path for path in paths if path not in self._texts]
        for path, data in zip(missing, self._tree.read_in_repository(missing), strict=True):
            text = None if data is None else decode(data) or ""
            if text and path.endswith(".json") and _nesting(text) > MAX_JSON_NESTING:
                self.report_malformed(path, "nested too deeply")
                text = "{}"
            self._texts[path] = text


def _folders_holding(paths: Iterable[str]) -> set[str]:
    return {above for folder in set(map(folder_of, paths)) for above in folders_above(folder)}


def _nesting(text: str) -> int:
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text)), default=0)
