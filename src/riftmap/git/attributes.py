"""Attributes of files, by the rules of gitattributes(5)."""

import codecs
import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from riftmap.support.paths import folder_of, folders_above
from riftmap.support.patterns import GitPattern
from riftmap.support.text import decode

_MACRO = "[attr]"
_LINE = re.compile(r'\s*(?:"(?P<quoted>(?:[^"\\]|\\.)*)"|(?P<plain>[^\s#]\S*))(?P<settings>.*)')


class Attribute(NamedTuple):
    """`value` is True if it is set, False if unset (`-name`) and None if unspecified (`!name`)."""

    name: str
    value: str | bool | None
    origin: str


class _Rule(NamedTuple):
    folder: str
    pattern: GitPattern
    attributes: list[Attribute]


class AttributesFile(NamedTuple):
    """`name` is for messages."""

    name: str
    content: bytes


class Attributes:
    """The `wanted` attributes of paths from the repository's root.

    `by_folder` has each folder's `.gitattributes`, and `local` is `.git/info/attributes`, which overrules them all.
    """

    def __init__(self, by_folder: Mapping[str, AttributesFile], local: AttributesFile, wanted: Collection[str]) -> None:
        self._wanted = wanted
        at_top = [by_folder[""], local] if "" in by_folder else [local]
        self._macros = {
            pattern.removeprefix(_MACRO): attributes
            for file in at_top
            for pattern, attributes in _lines(file)
            if pattern.startswith(_MACRO)
        }
        self._local = self._rules_in("", local)
        self._own = {folder: self._rules_in(folder, file) for folder, file in by_folder.items()}
        self._in_force: dict[str, list[_Rule]] = {}

    def of(self, path: str) -> dict[str, Attribute]:
        """The wanted attributes that the path has, set or unset."""
        folder = folder_of(path)
        if folder not in self._in_force:
            inherited = [rule for above in folders_above(folder) for rule in self._own.get(above, ())]
            self._in_force[folder] = self._local + inherited
        decided: dict[str, Attribute] = {}
        for rule in self._in_force[folder]:
            if rule.pattern.matches(path.removeprefix(rule.folder)):
                self._decide(rule.attributes, decided)
        return {name: found for name, found in decided.items() if name in self._wanted and found.value is not None}

    def _decide(self, attributes: list[Attribute], decided: dict[str, Attribute]) -> None:
        """The strongest statement comes first, so only the first on each name counts."""
        pending = list(attributes)
        while pending:
            attribute = pending.pop()
            if attribute.name not in decided:
                decided[attribute.name] = attribute
                if attribute.value is True:
                    meant = self._macros.get(attribute.name, ())
                    pending += [each._replace(origin=attribute.origin) for each in meant]

    def _rules_in(self, folder: str, file: AttributesFile) -> list[_Rule]:
        """The last line first. Git allows no negated pattern here."""
        rules = [
            _Rule(folder, GitPattern(pattern), attributes)
            for pattern, attributes in _lines(file)
            if pattern.strip("/") and not pattern.startswith((_MACRO, "!"))
            if any(each.name in self._wanted or each.name in self._macros for each in attributes)
        ]
        return rules[::-1]


def _lines(file: AttributesFile) -> Iterator[tuple[str, list[Attribute]]]:
    for number, text in enumerate((decode(file.content) or "").splitlines(), 1):
        if line := _LINE.match(text):
            origin = f"{file.name}:{number}"
            yield (
                line["plain"] or _unquoted(line["quoted"]),
                [_setting(word, origin) for word in line["settings"].split()],
            )


def _unquoted(text: str) -> str:
    """Git quotes the bytes of a name as C does."""
    return (
        codecs.decode(text.encode(), "unicode_escape", "replace").encode("latin-1", "replace").decode(errors="replace")
    )


def _setting(word: str, origin: str) -> Attribute:
    name, equals, value = word.partition("=")
    if name.startswith(("-", "!")):
        return Attribute(name[1:], False if name[0] == "-" else None, origin)
    return Attribute(name, value if equals else True, origin)
