"""Which files an import seems to name, judged by the ends of their paths.

The linkers know better, but only about files that have been parsed. This decides which are worth parsing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from posixpath import basename
from typing import NamedTuple

from riftmap.source.facts.outline import Import
from riftmap.source.languages import language_of, of_all
from riftmap.source.spec.imports import Spelling
from riftmap.source.spec.language import Language
from riftmap.support.paths import folder_of

_ENDINGS = "|".join(of_all(lambda language: language.imports.endings))
_ENDING = re.compile(rf"(?:{_ENDINGS})$", re.IGNORECASE)
_FOLDER_FILES = of_all(lambda language: language.conventions.folder_files)


class NamedFile(NamedTuple):
    """The import spells the path out from the end of `root` on. A relative one is `exact`."""

    path: str
    root: str
    exact: bool


class ImportTargets:
    """Files to look imports up in. An import names only files that are linked with the one it is written in."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = set(paths)
        # The paths with each stem, by their language's package and the stem's last name.
        self._stems: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in sorted(self._paths):
            if language := language_of(path):
                stem = _folder_stem(path) if language.imports.names_folders else _file_stem(path)
                self._stems[language.package, basename(stem)][stem].append(path)

    def named_by(self, line: Import, user: str) -> list[NamedFile]:
        """The files that fit the most exact reading of an import in the file `user`."""
        language = language_of(user)
        if language is None:
            return []
        for spelling in language.imports.spellings(line, folder_of(user)):
            if found := list(self._fitting(spelling, language)):
                return found
        return []

    def _fitting(self, spelling: Spelling, language: Language) -> Iterator[NamedFile]:
        spelt = _file_stem(spelling.text) if spelling.is_file_name else spelling.text
        for stem, paths in self._stems.get((language.package, basename(spelt)), {}).items():
            root = stem.removesuffix(spelt)
            if stem == spelt or (not spelling.exact and self._may_be_root(root, language)):
                yield from (NamedFile(path, path[: len(root)], spelling.exact) for path in paths)

    def _may_be_root(self, start: str, language: Language) -> bool:
        markers = language.project.package_markers
        return start.endswith("/") and not any(start + marker in self._paths for marker in markers)


def _folder_stem(path: str) -> str:
    """The part of a path that the import of a namespace would spell."""
    return folder_of(path).replace(".", "/").rstrip("/")


def _file_stem(path: str) -> str:
    """The part of a path that the import of a file would spell."""
    stem = _ENDING.sub("", path)
    folder, slash, name = stem.rpartition("/")
    return folder if slash and name in _FOLDER_FILES else stem
