"""The tags of a template, as HTML's grammar finds them once all that is no HTML is hidden from it.

Only the tags are taken from the grammar, and not their nesting: to HTML, `<Input>` is empty and `<div>` ends a `<p>`.
"""

import re
from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import tree_sitter_html
from msgspec import Struct
from tree_sitter import Language, Query, QueryCursor

from riftmap.source.facts.syntax import Node, parse
from riftmap.source.languages.typescript.markup.blocks import ByteRange

_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# The grammar would apply the rules of HTML to `<Link>` and `<Command.Item>`, so it is shown other names.
_AS_LETTERS = bytes.maketrans(b"&._$", b"xxxx")
_START_OF_A_NAME = re.compile(rb"<(?!(?:%b)[\s/>])[a-zA-Z]" % "|".join(sorted(_VOID)).encode())
_START_OF_AN_END_TAG = re.compile(rb"</[a-zA-Z]")
_NO_TAG = re.compile(rb"<(?![a-z/])")
_NAME = re.compile(rb"</?([^\s/>{]*)")


class TagAttribute(NamedTuple):
    """`value` is without its quotes. It is empty, and lies at the end of the name, if there is none."""

    name: str
    value: ByteRange


class MarkupTag(Struct, gc=False):
    """A start tag or an end tag. One that `is_whole` has no content."""

    name: str
    start: int
    end: int
    attributes: list[TagAttribute]
    is_end: bool
    is_whole: bool


class FoundTags(NamedTuple):
    """`errors` are the ranges in which a tag may have been lost."""

    tags: list[MarkupTag]
    errors: list[ByteRange]


@cache
def _grammar() -> Language:
    return Language(tree_sitter_html.language())


@cache
def _tag_query() -> Query:
    return Query(_grammar(), "[(start_tag) (self_closing_tag) (end_tag) (erroneous_end_tag)] @tag")


def find_tags(source: bytes, hidden: Iterable[ByteRange]) -> FoundTags:
    """Those outside the `hidden` ranges, in the order of the text."""
    html = (
        _blank_out(source, hidden).translate(_AS_LETTERS).replace(b"?/>", b" />")
    )  # or the slash would be part of a value
    html = _NO_TAG.sub(b"x", _START_OF_AN_END_TAG.sub(b"</x", _START_OF_A_NAME.sub(b"<x", html)))
    root = parse(_grammar(), html)
    nodes = sorted(QueryCursor(_tag_query()).captures(root).get("tag", ()), key=attrgetter("start_byte"))
    errors = [ByteRange(*node.byte_range) for node in nodes if node.has_error]
    if html.count(b"<") > len(nodes):  # some stand in the value of an attribute, and others have been lost
        between_tags = _blank_out(html, (ByteRange(*node.byte_range) for node in nodes))
        errors += [ByteRange(*lost.span()) for lost in re.finditer(b"<", between_tags)]
    return FoundTags([_tag(node, source) for node in nodes], errors)


def _blank_out(text: bytes, ranges: Iterable[ByteRange]) -> bytes:
    masked = bytearray(text)
    for start, end in ranges:
        masked[start:end] = b"?" * (end - start)
    return bytes(masked)


def _tag(node: Node, source: bytes) -> MarkupTag:
    start, end = node.byte_range
    written = _NAME.match(source, start)
    name = written[1].decode(errors="replace") if written else ""
    is_end = source.startswith(b"</", start)
    attributes = [] if is_end else [_attribute(each, source) for each in node.named_children[1:] if not each.is_error]
    return MarkupTag(name, start, end, attributes, is_end, is_whole=name in _VOID or source.endswith(b"/>", start, end))


def _attribute(node: Node, source: bytes) -> TagAttribute:
    start, end = node.byte_range
    name, _, value = source[start:end].partition(b"=")
    value = value.lstrip()
    quotes = value.startswith((b'"', b"'"))
    return TagAttribute(name.rstrip().decode(errors="replace"), ByteRange(end - len(value) + quotes, end - quotes))
