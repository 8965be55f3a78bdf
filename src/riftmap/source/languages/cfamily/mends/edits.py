"""Rewritings of code, and the patterns that they are built from."""

import re
from collections.abc import Iterator
from typing import NamedTuple


def _nested(opening: bytes, closing: bytes, depth: int) -> bytes:
    inner = b"|" + _nested(opening, closing, depth - 1) if depth else b""
    return rb"\%s(?:[^%s%s]++%s)*+\%s" % (opening, opening, closing, inner, closing)


BRACKETS = _nested(b"(", b")", 6)
BRACES = _nested(b"{", b"}", 3)
CAPITALS = rb"\b_*+(?:[A-Z][A-Za-z0-9]*+_)?[A-Z][A-Z0-9_]{2,}+\b"  # perhaps after a library's name: `Py_API`
BUILT_IN = rb"(?:void|char|short|int|long|float|double|signed|unsigned|bool)\b"
KEYWORDS = frozenset(
    b"alignas alignof and asm auto bool case catch char class co_await co_return co_yield const consteval constexpr "
    b"constinit decltype default delete do double else enum explicit extern final float for friend goto if inline int "
    b"long mutable namespace new noexcept not operator or override register requires restrict return short signed "
    b"sizeof static static_assert struct switch template thread_local throw try typedef typeid typename union "
    b"unsigned using virtual void volatile while _Alignas _Generic".split()
)


class Edit(NamedTuple):
    """Puts `text` in the place of the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes = b""


class Rewrite:
    """Where `pattern` matches, each of its groups gives way to the text in the same position."""

    def __init__(self, pattern: bytes, *texts: bytes) -> None:
        self._pattern = re.compile(pattern)
        self._texts = texts

    def matches(self, code: bytes, start: int, end: int) -> Iterator[list[Edit]]:
        """The edits for each match between `start` and `end`. They make sense only together."""
        for match in self._pattern.finditer(code, start, end):
            groups = enumerate(self._texts, start=1)
            yield [Edit(*match.span(group), text) for group, text in groups if match[group] is not None]
