"""From a Kotlin file's text to its tree."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import tree_sitter_kotlin
from tree_sitter import Language

from riftmap.source.facts.syntax import Mend, Node, blank, parse
from riftmap.source.languages.kotlin.reading.header import Header, read_header
from riftmap.source.languages.kotlin.reading.mends import ALWAYS, ON_ERROR, with_room

# At the top of a file the grammar allows statements, and takes `@Tag(1) class Coin` for one. In a class it cannot.
_WRAPPER = b"class _{"


class KotlinTree(NamedTuple):
    """`source` is the file's text, with spaces added where a disguise needed room."""

    source: bytes
    root: Node
    header: Header
    wrapper: int  # where the class starts that wraps the declarations


@cache
def grammar() -> Language:
    """The tree-sitter grammar."""
    return Language(tree_sitter_kotlin.language())


def _parse_disguised(source: bytes, mends: Sequence[Mend]) -> KotlinTree:
    header = read_header(source)
    if header.spans and header.spans[-1][1] - header.spans[-1][0] >= len(_WRAPPER):
        place = header.spans[-1][0]
    else:
        place = header.end
        if place == len(source):  # or it may be in a comment
            source += b"\n"
            place += 1
        source = source[:place] + blank(_WRAPPER) + source[place:]
    end = place + len(_WRAPPER)
    opening = bytearray(source[: max(end, header.end)])
    for start, stop in header.spans:
        opening[start:stop] = blank(source[start:stop])
    opening[place:end] = _WRAPPER
    code = source[len(opening) :]
    for pattern, disguise in mends:
        code = pattern.sub(disguise, code)
    # The last line break is needed too: at a final `@`, the grammar's scanner would search for one for ever.
    return KotlinTree(source, parse(grammar(), b"".join([opening, code, b"\n}\n"])), header, place)


def parse_kotlin(source: bytes) -> KotlinTree:
    """Only a file with an error gets all mends, and is parsed twice."""
    tree = _parse_disguised(source, ALWAYS)
    return _parse_disguised(with_room(source), ALWAYS + ON_ERROR) if tree.root.has_error else tree
