"""`.gitignore` files, read as git reads them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from riftmap.support.patterns import GitPattern
from riftmap.support.text import decode

_TRAILING_SPACES = re.compile(r"(?<!\\) +$")


class _Line(NamedTuple):
    pattern: GitPattern
    ignores: bool
    origin: str


class IgnoreFile:
    """`name` is for messages. The file speaks of the paths in `folder`, which is a path from the repository's root."""

    def __init__(self, name: str, folder: str, content: bytes) -> None:
        self._folder = folder
        self._lines: list[_Line] = []
        self._by_last_letter: dict[str, list[_Line]] = {}
        for number, written in enumerate((decode(content) or "").splitlines(), 1):
            text = _TRAILING_SPACES.sub("", written)
            if text.strip("!/ \t") and not text.startswith("#"):
                pattern = GitPattern(text.removeprefix("!"))
                self._lines.append(_Line(pattern, not text.startswith("!"), f"{name}:{number} has {text}"))

    def deciding_line(self, path: str) -> _Line | None:
        """The last line that matches `path` itself."""
        letter = path.rstrip("/")[-1:]
        if letter not in self._by_last_letter:  # most patterns cannot end as the path does
            possible = [line for line in self._lines if line.pattern.last_letter in ("", letter)]
            self._by_last_letter[letter] = possible[::-1]
        inside = path.removeprefix(self._folder)
        return next((line for line in self._by_last_letter[letter] if line.pattern.matches(inside)), None)


def why_ignored(path: str, files: Sequence[IgnoreFile]) -> str:
    """The line that ignores `path` itself, if any does. Of `files`, a later one overrules an earlier."""
    for file in reversed(files):
        if line := file.deciding_line(path):
            return line.origin if line.ignores else ""
    return ""
