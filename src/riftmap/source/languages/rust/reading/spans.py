"""Stretches of a file's bytes: its comments, and how they are left out."""

import re
from bisect import bisect_right
from typing import TypeAlias

from riftmap.source.facts.syntax import blank

Span: TypeAlias = tuple[int, int]

# Each branch starts with a plain character, which lets the search skip all others quickly.
_COMMENT_OR_LITERAL = re.compile(
    rb"""/(?P<lines>/[^\n]*+(?:\n[ \t]*+//[^\n]*+)*+)
       | /(?P<block>\*)
       | "(?<=r")[^"]*+"?
       | "(?:[^"\\]++|\\.)*+"?
       | \#(?<=r\#)(?P<hashes>\#*+)"(?:.*?"\#(?P=hashes)|.*)
       | '(?:\\.|[^'\\\n])'
    """,
    re.VERBOSE | re.DOTALL,
)
_BLOCK_MARK = re.compile(rb"/\*|\*/")


def comment_spans(source: bytes) -> list[Span]:
    """In their order. Line comments that follow each other are one."""
    search = _COMMENT_OR_LITERAL.search
    spans = []
    position = 0
    while match := search(source, position):
        position = match.end()
        if match.lastgroup == "lines":
            spans.append(match.span())
        elif match.lastgroup == "block":
            position = _end_of_block(source, position)
            spans.append((match.start(), position))
    return spans


def _end_of_block(source: bytes, position: int) -> int:
    """Block comments nest."""
    depth = 1
    for mark in _BLOCK_MARK.finditer(source, position):
        depth += 1 if mark[0] == b"/*" else -1
        if not depth:
            return mark.end()
    return len(source)


def with_blanks(source: bytes, spans: list[Span]) -> bytes:
    """Every other byte keeps its place and its line."""
    if not spans:
        return source
    blanks = blank(source)
    result = bytearray(source)
    for start, end in spans:
        result[start:end] = blanks[start:end]
    return bytes(result)


def outermost(spans: list[Span]) -> list[Span]:
    """Those that lie in no other, in their order."""
    found: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not found or end > found[-1][1]:
            found.append((start, end))
    return found


def lines_of(source: bytes, spans: list[Span]) -> list[tuple[int, int]]:
    """The first and the last line of each span. They are in order, and one may start with the end of the line above."""
    lines = []
    line = 1
    position = 0
    for start, end in spans:
        line += source.count(b"\n", position, start + 1)
        position = start + 1
        lines.append((line, line + source.count(b"\n", position, end - 1)))
    return lines


def outside_of(holes: list[Span], spans: list[Span]) -> list[Span]:
    """The spans that start in none of the holes, which are in order."""
    if not holes:
        return spans
    starts = [start for start, _ in holes]
    return [
        (start, end) for start, end in spans if start < starts[0] or start >= holes[bisect_right(starts, start) - 1][1]
    ]
