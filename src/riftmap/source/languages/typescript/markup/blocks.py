"""The elements whose content is no markup, such as `<script>`."""

import re
from typing import NamedTuple

_OPENING = re.compile(rb"""<([^\s/<>]++)((?:[^<>"']++|"[^"]*+"|'[^']*+'|["'])*+)>?""")
_ATTRIBUTE = re.compile(rb"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")


class ByteRange(NamedTuple):
    """From `start` up to `end`."""

    start: int
    end: int


class Block(NamedTuple):
    """`whole` has the tags, and `body` has not."""

    name: str
    attributes: dict[str, str]
    whole: ByteRange
    body: ByteRange


def block_at(source: bytes, start: int) -> Block:
    """The element that opens at `start`. It ends with the first end tag of its name, or with the file."""
    opening = _OPENING.match(source, start)
    assert opening
    attributes = {
        name.decode(errors="replace"): b"".join(value).decode(errors="replace")
        for name, *value in _ATTRIBUTE.findall(opening[2])
    }
    end = opening.end()
    block = Block(opening[1].decode(errors="replace"), attributes, ByteRange(start, end), ByteRange(end, end))
    return (
        block
        if has_no_content(source, start)
        else closed_at(block, source, end_of(source, b"</" + opening[1], end).start)
    )


def has_no_content(source: bytes, start: int) -> bool:
    """Whether the tag that opens there closes itself."""
    opening = _OPENING.match(source, start)
    return opening is not None and opening[2].endswith(b"/")


def closed_at(block: Block, source: bytes, end_tag: int) -> Block:
    """The block, if its end tag starts there."""
    whole = ByteRange(block.whole.start, end_of(source, b">", end_tag).end)
    return block._replace(whole=whole, body=ByteRange(block.body.start, end_tag))


def comment_at(source: bytes, start: int) -> ByteRange:
    """The HTML comment that opens there."""
    return ByteRange(start, end_of(source, b"-->", start).end)


def end_of(source: bytes, closing: bytes, start: int) -> ByteRange:
    """Where `closing` next stands, or else the end of the file."""
    found = source.find(closing, start)
    return ByteRange(len(source), len(source)) if found < 0 else ByteRange(found, found + len(closing))
