"""Valid Go that the grammar does not know, and what to parse in its place."""

import re

import tree_sitter_go
from tree_sitter import Language

from riftmap.source.facts.syntax import Mend, Node, errors_in, parse, parse_mended

GRAMMAR = Language(tree_sitter_go.language())

# The grammar has no generic methods. One is parsed as a method of this name, and then a generic function.
MENDED_RECEIVER = "_0_"

_GROUPS = ("const_declaration", "var_declaration", "type_declaration", "import_spec_list", "var_spec_list")
_TEXT = rb"""[^()"'`]|"(?:[^"\\\n]|\\.){0,300}+"|'(?:[^'\\\n]|\\.){0,10}+'|`[^`]{0,300}+`"""
_ARGUMENTS = rb"\((?:%b|\((?:%b|\((?:%b){0,300}+\)){0,300}+\)){0,300}+\)" % (_TEXT, _TEXT, _TEXT)


def _as_plain_call(call: re.Match[bytes]) -> bytes:
    """The grammar wants a type after `new(` and `make(`, but not after `(new)(`."""
    name = call[0]
    arguments = call["arguments"]
    if arguments is not None and (_is_expression(name + arguments) or not _is_expression(b"f" + arguments)):
        return name
    return b"(%b)" % name


def _is_expression(text: bytes) -> bool:
    return not parse(GRAMMAR, b"var _ = %b\n" % text).has_error


_MENDS: list[Mend] = [
    (re.compile(rb"(?<![\w.])(?<!func )(?<!\) )(?:new|make)(?=(?P<arguments>%b)|\()" % _ARGUMENTS), _as_plain_call),
    (
        re.compile(rb"^(func *\([^()]{0,300}+\)) *(?=\w+\[)", re.MULTILINE),
        lambda method: b"%b %b(); func " % (method[1], MENDED_RECEIVER.encode()),
    ),
    (re.compile(rb"(?<!\n)\Z"), lambda _: b"\n"),
]


def parse_go(source: bytes) -> tuple[bytes, Node]:
    """The text that was parsed, which has the same lines, and its tree."""
    source, root = parse_mended(GRAMMAR, source, _MENDS)
    # The grammar wants a semicolon before the bracket in `const (a = 1; b = 2)`.
    ends = [error.end_byte - 1 for error in errors_in(root) if error.type in _GROUPS]
    if not ends:
        return source, root
    source = b";".join(source[start:end] for start, end in zip([0, *ends], [*ends, len(source)], strict=True))
    return source, parse(GRAMMAR, source)
