"""`#include MACRO`, where the macro's value is the name of a header."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple

from riftmap.source.facts.outline import IN_BRACKETS, LOADED, MACRO, Import, Outline

NAMES_MACRO: Final = 1 << 27  # a flag of an `Import`

_HEADER_OR_MACRO = re.compile(r'"[^"\s]+\.\w+"|<[^>\s]+>|[A-Z_][A-Z\d_]*')


class _Definition(NamedTuple):
    file: int
    value: str


def as_header(value: str) -> tuple[str, ...]:
    """A macro's value, if `#include` could take that, for `Member.depends`."""
    return (value,) if _HEADER_OR_MACRO.fullmatch(value) else ()


def is_computed(line: Import) -> bool:
    """Whether it still names a macro, and not yet a header."""
    return bool(line.flags & NAMES_MACRO)


class ComputedIncludes:
    """Puts the headers in place of their macros. A macro that each branch of an `#if` defines stands for them all."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        self._waiting = {file: each for file, each in enumerate(outlines) if any(map(is_computed, each.imports))}
        self._definitions: dict[str, list[_Definition]] = defaultdict(list)
        for file, outline in enumerate(outlines if self._waiting else ()):
            for member in outline.declarations[0].members:
                if member.flags & MACRO and member.depends:
                    self._definitions[member.name].append(_Definition(file, member.depends[0]))

    def expand(self, sees: Callable[[int, int], bool]) -> bool:
        """With the definitions that a file `sees`. Tells whether any import changed, which may bring more in sight."""
        has_changed = False
        for file, outline in self._waiting.items():
            imports = [each for line in outline.imports for each in self._expanded(line, file, sees)]
            has_changed |= imports != outline.imports
            outline.imports = imports
        return has_changed

    def _expanded(self, line: Import, file: int, sees: Callable[[int, int], bool]) -> list[Import]:
        if not is_computed(line):
            return [line]
        headers = dict.fromkeys(self._headers(line.module, file, sees))
        expanded = [
            Import(header[1:-1].replace("\\", "/"), "", "", line.line, LOADED | IN_BRACKETS * (header[0] == "<"))
            for header in headers
        ]
        return expanded or [line]

    def _headers(self, macro: str, file: int, sees: Callable[[int, int], bool]) -> Iterator[str]:
        macros = [macro]
        for name in macros:
            definitions = self._definitions.get(name, [])
            own = [each for each in definitions if each.file == file]
            for definition in own or [each for each in definitions if sees(file, each.file)]:
                if definition.value[0] in '"<':
                    yield definition.value
                elif definition.value not in macros:
                    macros.append(definition.value)
