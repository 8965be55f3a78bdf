"""Patterns in the syntax of `.gitignore`, and the globs of build tools."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from pathspec import GitIgnoreSpec

from riftmap.support.errors import RiftmapError

_WILDCARD = re.compile(r"[*?\]\\]")


def strict_patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """Patterns that a user gave. They cover what they name and all below it."""
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error) as error:
        raise RiftmapError(f"Cannot read a file pattern: {error}. Write it as in a .gitignore file.") from error


class GitPattern:
    """A pattern in one of git's own files. It matches a path itself and nothing below it, or nothing if malformed.

    `last_letter` is how every match ends, if the pattern says so.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self.last_letter = _WILDCARD.split(text.rstrip("/"))[-1][-1:]

    def matches(self, path: str) -> bool:
        """A folder's path ends in a slash."""
        marked = path + ("\0d" if path.endswith("/") else "/\0f")
        return self._regex is not None and self._regex.search(marked) is not None

    @cached_property
    def _regex(self) -> re.Pattern[str] | None:
        # pathspec also matches whatever lies below a match. A last part that no file can have stops that.
        name = self._text.rstrip("/")
        anchored = (name if "/" in name else f"**/{name}") + "/*" * name.endswith("**")
        last_part = "/\0?" if name == self._text else "/\0d"
        try:
            (pattern,) = strict_patterns([anchored + last_part]).patterns
        except RiftmapError:
            return None
        return pattern.regex


def matches_glob(parts: Iterable[str], names: Sequence[str]) -> bool:
    """Whether the parts of a glob match the names of a path. `**` stands for any number of them."""
    ends = {0}  # how many of the names the parts so far can stand for
    for part in parts:
        if part == "**":
            ends = set(range(min(ends), len(names) + 1))
        else:
            ends = {end + 1 for end in ends if end < len(names) and fnmatchcase(names[end], part)}
        if not ends:
            return False
    return len(names) in ends


def seen_from_inside(patterns: Iterable[str], folder: str) -> tuple[str, ...]:
    """Patterns for the paths in `folder` that say of them what `patterns` say of `folder + path`."""
    if not folder:
        return tuple(patterns)
    return tuple(inner for pattern in patterns for inner in _descend(pattern, folder.rstrip("/").split("/")))


def seen_from_outside(patterns: Iterable[str], folder: str) -> tuple[str, ...]:
    """Patterns for `folder + path` that say of it what `patterns` say of `path`."""
    if not folder:
        return tuple(patterns)
    literal = re.sub(r"[*?\[\\]", r"\\\g<0>", folder)
    return tuple(f"{_negation(pattern)}/{literal}{'/'.join(_parts(pattern))}" for pattern in patterns)


def _negation(pattern: str) -> str:
    return "!" if pattern.startswith("!") else ""


def _parts(pattern: str) -> list[str]:
    """The pattern as steps from the root. The last is empty if it matches only folders."""
    body = pattern.removeprefix("!")
    return body.removeprefix("/").split("/") if "/" in body.rstrip("/") else ["**", *body.split("/")]


def _descend(pattern: str, names: list[str]) -> Iterator[str]:
    parts = _parts(pattern)
    steps = len(parts) - (parts[-1] == "")
    reached = {0}
    for name in names:
        for step in range(steps - 1):
            if step in reached and parts[step] == "**":  # it may stand for no folder at all
                reached.add(step + 1)
        staying = {step for step in reached if step == steps or parts[step] == "**"}
        reached = staying | {step + 1 for step in reached if step < steps and fnmatchcase(name, parts[step])}
    for step in sorted(reached):
        yield f"{_negation(pattern)}/{'/'.join(parts[step:]) if step < steps else '**'}"
