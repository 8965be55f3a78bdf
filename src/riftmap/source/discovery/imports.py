"""Which files an import seems to name, judged by the ends of their paths.

The linkers know better, but only about files that have been parsed. This decides which are worth parsing.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from riftmap.source.facts.outline import Import
from riftmap.source.languages import ImportStyle, language_of
from riftmap.support.paths import folder_of

_EXTENSION = re.compile(r"(?:\.d)?\.(?:[cm]?[jt]sx?|py[iw]?|[chi][chnplx+]*|t[cpx]+)$", re.IGNORECASE)
_FRONT_FILE = re.compile(r"/(?:__init__|index)$")
_TEST_LIBRARY = re.compile(r"@[^/]+/test(?:ing)?")
_ALIAS = re.compile(r"^[@~#$][^/]*/")


class Named(NamedTuple):
    """The import spells the path out from the end of `root` on. A relative one is `exact`."""

    path: str
    root: str
    exact: bool


class _Spelling(NamedTuple):
    text: str
    exact: bool = False


class ImportTargets:
    """The files of one language."""

    def __init__(self, paths: Iterable[str], style: ImportStyle) -> None:
        self._style = style
        self._paths = set(paths)
        self._by_last_name: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in sorted(self._paths):
            stem = self._stem(path)
            self._by_last_name[stem.rpartition("/")[2]][stem].append(path)

    def named_by(self, line: Import, user: str) -> list[Named]:
        """The files that fit the most exact reading of an import in the file `user`."""
        for spelling in self._spellings(line, folder_of(user)):
            if found := list(self._fitting(spelling)):
                return found
        return []

    def _stem(self, path: str) -> str:
        """The part of a path that an import would spell."""
        if self._style is ImportStyle.NAMESPACE:
            return folder_of(path).replace(".", "/").rstrip("/")
        return _file_stem(path)

    def _fitting(self, spelling: _Spelling) -> Iterator[Named]:
        for stem, paths in self._by_last_name.get(spelling.text.rpartition("/")[2], {}).items():
            root = stem.removesuffix(spelling.text)
            if stem == spelling.text or (not spelling.exact and root.endswith("/") and self._may_be_root(root)):
                yield from (Named(path, path[: len(root)], spelling.exact) for path in paths)

    def _may_be_root(self, folder: str) -> bool:
        return f"{folder}__init__.py" not in self._paths

    def _spellings(self, line: Import, folder: str) -> list[_Spelling]:
        match self._style:
            case ImportStyle.MODULE:
                return _module_spellings(line, folder)
            case ImportStyle.NAMESPACE:
                # Folders seldom repeat all of a C# namespace, and a static import ends in a class.
                names = line.module.split(".")
                shorter = [part for part in (names[-2:], names[:-1]) if len(part) > 1]
                return [_Spelling("/".join(part)) for part in (names, *shorter)]
            case ImportStyle.INCLUDE:
                return [_beside(folder, line.module), _Spelling(self._stem(line.module))]
            case _ if line.module.startswith("."):
                return [_beside(folder, line.module)]
            case _:
                bare = self._stem(_ALIAS.sub("", line.module))
                return [] if _TEST_LIBRARY.fullmatch(line.module) else [_Spelling(bare)]


def _file_stem(path: str) -> str:
    return _FRONT_FILE.sub("", _EXTENSION.sub("", path))


def _beside(folder: str, specifier: str) -> _Spelling:
    return _Spelling(_file_stem(posixpath.normpath(folder + specifier)), exact=True)


def _module_spellings(line: Import, folder: str) -> list[_Spelling]:
    """`from a import b` names the module `a.b` if there is one, and else `a`."""
    dotted = line.module.lstrip(".")
    level = len(line.module) - len(dotted)
    module = dotted.replace(".", "/")
    if level:
        module = posixpath.normpath(folder + "../" * (level - 1) + module)
    inner = [posixpath.normpath(f"{module}/{line.name}")] if line.name.isidentifier() else []
    return [_Spelling(text, exact=level > 0) for text in (*inner, module)]


def targets_by_language(paths: Iterable[str]) -> dict[str, ImportTargets]:
    """By the package of the languages that are linked together."""
    grouped = defaultdict(list)
    for path in paths:
        if language := language_of(path):
            grouped[language.package, language.imports].append(path)
    return {package: ImportTargets(own, style) for (package, style), own in grouped.items()}
