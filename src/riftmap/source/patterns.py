"""Patterns in the syntax of `.gitignore`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pathspec import GitIgnoreSpec

from riftmap.support.errors import RiftmapError

_LITERAL_END = re.compile(r"[*?\]\\]")


def lenient_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a malformed line matches nothing."""
    patterns: list[Any] = []
    for line in lines:
        with suppress(RiftmapError):
            patterns += strict_patterns([line]).patterns
    return GitIgnoreSpec(patterns)


def strict_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise RiftmapError(f"Cannot read a file pattern: {error}. Write it as in a .gitignore file.") from error


class IgnoreFile:
    """As in git, the last pattern that matches a path itself decides. The walk sees to the folders above it."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = [line.rstrip() for line in lines if line.strip("!/ \t") and not line.startswith("#")]
        self._lines = [(_on_path_itself(line), _LITERAL_END.split(line.rstrip("/"))[-1][-1:]) for line in lines]
        self._by_ending: dict[str, GitIgnoreSpec] = {}

    def verdict(self, path: str) -> bool | None:
        """None if no pattern speaks of `path`. A folder's path ends in a slash."""
        ending = path.rstrip("/")[-1:]
        if ending not in self._by_ending:  # most patterns cannot end as the path does
            self._by_ending[ending] = lenient_patterns(line for line, end in self._lines if end in ("", ending))
        return self._by_ending[ending].check_file(path + ("\0d" if path.endswith("/") else "/\0f")).include


def _on_path_itself(line: str) -> str:
    """pathspec also matches whatever lies below a match. A last part that no file can have stops that."""
    negation, body = ("!", line[1:]) if line.startswith("!") else ("", line)
    name = body.rstrip("/")
    anchored = (name if "/" in name else f"**/{name}") + "/*" * name.endswith("**")
    return negation + anchored + ("/\0?" if name == body else "/\0d")
