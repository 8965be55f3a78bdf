"""Valid syntax that the grammar lacks, rewritten so that the text keeps its lines."""

import re

from riftmap.source.facts.syntax import Mend, blank

_STRING = "|".join(rf"{q * 3}(?:\\.|[^\\])*?(?:{q * 3}|\Z)|{q}(?:\\.|[^\\{q}\n])*+{q}?" for q in "\"'")
_TOKEN = re.compile(
    rf"{_STRING}|\\\n|(?P<gap>(?:(?:#[^\n]*+)?\n[ \t]*+)++)|#[^\n]*+|[()\[\]{{}}]".encode(), flags=re.DOTALL
)
_INDENT = re.compile(rb"\n([ \t]*+)(?!\n)")
_BRACKET_OR_DEFAULT = re.compile(rb"[()\[\]{}=]")


def _without_outdented_breaks(whole: re.Match[bytes]) -> bytes:
    """Inside brackets, the grammar takes a line that is indented less than its statement for the end of a block.

    It does not before a closing bracket, so such a line break is moved there. A blank takes its place, which makes the
    text one byte longer where the line has no indentation to give.
    """
    source = whole[0]
    pieces: list[bytes] = []
    moved: list[list[bytes]] = []  # for each open bracket
    copied = 0
    indent = 0
    for token in _TOKEN.finditer(source):
        text = token[0]
        if token["gap"] and not moved:
            indent = len(text.rpartition(b"\n")[2])
        elif token["gap"]:
            before = source[max(token.start() - 80, 0) : token.start()].rstrip()
            is_safe = before.endswith((b",", b"(", b"[", b"{")) or source[token.end() : token.end() + 1] in b")]}"
            if not is_safe and any(len(blanks) < indent for blanks in _INDENT.findall(text)):
                pieces += [source[copied : token.start()], b" "]
                moved[-1].append(text[:-1] if text.endswith((b" ", b"\t")) else text)
                copied = token.end()
        elif text in (b"(", b"[", b"{"):
            moved.append([])
        elif text in (b")", b"]", b"}") and moved:
            pieces += [source[copied : token.start()], *moved.pop()]
            copied = token.start()
    return source if moved else b"".join([*pieces, source[copied:]])


def _defaults_as_bounds(header: re.Match[bytes]) -> bytes:
    """Python 3.13's defaults of type parameters."""
    text = bytearray(header[0])
    depth = 0
    for mark in _BRACKET_OR_DEFAULT.finditer(header[0]):
        depth += (mark[0] in b"([{") - (mark[0] in b")]}")
        if depth == 0:
            break
        if depth == 1 and mark[0] == b"=":
            text[mark.start()] = ord(":")
    return bytes(text)


MENDS: list[Mend] = [
    (re.compile(rb"\b(?:class|def|type) +\w+\[(?s:.{0,2000}?)\] *[(:=]"), _defaults_as_bounds),
    (re.compile(rb"(?m)^( *)lazy ((?:from \S+ )?import )"), lambda match: match[1] + match[2] + blank(b"lazy ")),
    # The grammar unpacks little but names outside calls and displays, and nothing in a comprehension.
    (
        re.compile(rb"""(?:(?<=[\[{])|(?<=[,=] )|(?<=return )|(?<=yield )|(?<= in ))\*(?=[(\[{"'])"""),
        lambda match: b" ",
    ),
    (re.compile(rb"(?<=[\[{(])\*(?=[\w.]+ for )"), lambda match: b" "),
    (re.compile(rb"(?<=\{)\*\*(?=[\w.]+ for )"), lambda match: b"0:"),
    # An outdented comment between a decorator and its function.
    (
        re.compile(rb"(?m)^( ++@.*\n)((?:[ \t]*+(?:#.*)?\n)++)(?= +(?:@|def |async |class ))"),
        lambda match: match[1] + blank(match[2]),
    ),
    # In bytes, these are no escapes.
    (re.compile(rb"""(?<=\b[bB]["'])(?:[^"'\n\\]|\\.)*+"""), lambda match: re.sub(rb"(?<=\\)[uUN]", b"n", match[0])),
    (re.compile(rb"(?s)\A.+"), _without_outdented_breaks),
]
