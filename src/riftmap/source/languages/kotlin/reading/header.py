"""The `package` and `import` lines that open a Kotlin file. They are many and plain, so a pattern reads them."""

import re
from typing import NamedTuple

from riftmap.source.facts.outline import Import

_NAME = rb"(?:[\w\x80-\xff]++|`[^`\n]++`)"
_COMMENT_TEXT = rb"[^*/]++|\*(?!/)|/(?!\*)"
_COMMENT = rb"//[^\n]*+|/\*(?:%b|/\*(?:%b)*+\*/)*+\*/" % (_COMMENT_TEXT, _COMMENT_TEXT)  # comments nest
_STRING = rb'"(?:[^"\\\n]|\\.)*+"'
_ARGUMENTS = rb'\((?:[^()"]++|%b|\((?:[^()"]++|%b)*+\))*+\)' % (_STRING, _STRING)
_FILE_ANNOTATION = rb"@file\s*+:\s*+(?:\[[^\]]*+\]|[\w.]++(?:%b)?)" % _ARGUMENTS
_BETWEEN = rb"(?:[\s;]++|%b|#![^\n]*+|%b)*+" % (_COMMENT, _FILE_ANNOTATION)
_LINE = re.compile(
    rb"%b(?P<line>(?P<keyword>package|import)[ \t]++(?P<path>%b(?:\s*+\.\s*+(?:%b|\*))*+)"
    rb"(?:[ \t]++as[ \t]++(?P<alias>%b))?[ \t]*+;?)" % (_BETWEEN, _NAME, _NAME, _NAME)
)
_REST = re.compile(_BETWEEN)


class Header(NamedTuple):
    """`spans` are the byte ranges of its `package` and `import` statements, and `end` is where declarations begin."""

    package: str
    imports: list[Import]
    lines: list[tuple[int, int]]
    spans: list[tuple[int, int]]
    end: int


def read_header(source: bytes) -> Header:
    """File annotations and comments between the lines are left to the grammar."""
    package = ""
    imports = []
    lines = []
    spans = []
    position = 0
    line = 1
    while match := _LINE.match(source, position):
        span = match.span("line")
        line += source.count(b"\n", position, span[1])
        position = span[1]
        spans.append(span)
        lines.append((line, line))
        path = match["path"].translate(None, b"` \t\n").decode(errors="replace")
        if match["keyword"] == b"package":
            package = path
        else:
            module, _, name = path.rpartition(".")
            alias = match["alias"].strip(b"`").decode(errors="replace") if match["alias"] else ""
            imports.append(Import(module, name, alias, line))
    rest = _REST.match(source, position)
    return Header(package, imports, lines, spans, rest.end() if rest else position)
