"""Parses, mends the code where the grammar stumbles, and parses again."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, errors_in, parse
from riftmap.source.languages.cfamily.mends import gaps, macro_uses
from riftmap.source.languages.cfamily.mends.decorations import reserved_macros
from riftmap.source.languages.cfamily.mends.edits import Edit

MAX_ROUNDS = 4  # one error can hide the next
_NEAR = 120  # bytes; the parser may notice an error a little after its cause
_CONTEXT = 1_000  # bytes on either side of an error in which a pattern may start or end

# In what is taken out: macros, types and functions, but not the variables, which may be local ones.
_USED_NAME = re.compile(rb"(?<![\w.])(?<!->)(?=\w*[A-Z]|\w++\s*+(?:\(|::)|__)[A-Za-z_]\w*+")
_MACRO_STATEMENTS = ("call_expression", "identifier")


@dataclass(frozen=True)
class MendedCode:
    """`hidden` has each name that the mends took out, with its line."""

    code: bytes
    root: Node
    hidden: list[tuple[str, int]]


class _Span(NamedTuple):
    start: int
    end: int


def parse_and_mend(grammar: Language, code: bytes, is_cpp: bool) -> MendedCode:
    """Of all rounds, the one that leaves the least unparsed."""
    best = latest = MendedCode(code, parse(grammar, code), [])
    errors = errors_in(latest.root)
    least = _extent(errors)
    rounds = 0
    while errors and rounds < MAX_ROUNDS:
        edits = _edits(latest, errors, is_cpp, is_last_resort=rounds >= MAX_ROUNDS // 2)
        if not edits and rounds >= MAX_ROUNDS // 2:
            break
        rounds += 1
        if edits:
            code, hidden = _apply(latest.code, edits)
            latest = MendedCode(code, parse(grammar, code), latest.hidden + hidden)
            errors = errors_in(latest.root)
            if _extent(errors) < least:
                best = latest
                least = _extent(errors)
    return best


def _extent(errors: list[Node]) -> int:
    return sum(error.end_byte - error.start_byte + _NEAR for error in errors)


def _around(errors: list[Node], code: bytes, margin: int) -> list[_Span]:
    """From the start of the statement that lies `margin` bytes before each, if that is not very long."""
    spans: list[_Span] = []
    for error in errors:
        start = max(0, error.start_byte - margin)
        earliest = max(0, start - _CONTEXT)
        span = _Span(max(earliest, code.rfind(b";", earliest, start)), error.end_byte + margin)
        if spans and span.start <= spans[-1].end:
            span = _Span(spans.pop().start, span.end)
        spans.append(span)
    return spans


def _edits(parsed: MendedCode, errors: list[Node], is_cpp: bool, is_last_resort: bool) -> list[Edit]:
    """Those near an error, in the order of the text. Of two mends of one place, the one that is found first holds."""
    near = _around(errors, parsed.code, _NEAR)
    taken = bytearray(len(parsed.code) + 1)
    chosen: list[Edit] = []
    for mend in _mends(parsed, errors, is_cpp, is_last_resort):
        following = bisect_left(near, mend[0].start, key=lambda span: span.end)
        is_near = following < len(near) and near[following].start <= mend[-1].end
        places = [_Span(edit.start, max(edit.end, edit.start + 1)) for edit in mend]
        if is_near and all(taken.find(1, *place) < 0 for place in places):
            chosen += mend
            for place in places:
                taken[place.start : place.end] = b"\1" * (place.end - place.start)
    return sorted(chosen)


def _mends(parsed: MendedCode, errors: list[Node], is_cpp: bool, is_last_resort: bool) -> Iterator[list[Edit]]:
    code = parsed.code
    rewrites = gaps.IN_CPP + macro_uses.IN_CPP if is_cpp else gaps.IN_C + macro_uses.IN_C
    for start, end in _around(errors, code, _CONTEXT):
        for rewrite in rewrites:
            yield from rewrite.matches(code, start, end)
        yield from ([Edit(*span)] for span in reserved_macros(code, start, end))
        yield from macro_uses.mend_enums(code, code.rfind(b";", 0, start) + 1, code.find(b";", end) + 1 or len(code))
        if is_last_resort:
            yield from macro_uses.drop_arguments(code, start, end, parsed.root)
        yield from macro_uses.mend_arguments(code, start, end, parsed.root)
    # A macro may be a whole statement, or the head of a loop.
    for error in errors:
        if error.is_missing and error.type == ";":
            statement = error.parent
            if statement.type == "expression_statement" and statement.child(0).type in _MACRO_STATEMENTS:
                yield [Edit(error.start_byte, error.start_byte, b";")]


def _apply(code: bytes, edits: list[Edit]) -> tuple[bytes, list[tuple[str, int]]]:
    pieces = []
    hidden = []
    position = 0
    line = 1
    for edit in edits:
        line += code.count(b"\n", position, edit.start)
        rows = code[edit.start : edit.end].split(b"\n")
        hidden += [(name.decode(), line + row) for row, text in enumerate(rows) for name in _USED_NAME.findall(text)]
        pieces += [code[position : edit.start], edit.text or b" ", b"\n" * (len(rows) - 1)]
        line += len(rows) - 1
        position = edit.end
    return b"".join([*pieces, code[position:]]), hidden
