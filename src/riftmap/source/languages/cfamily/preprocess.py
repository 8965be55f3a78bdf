"""Takes comments, strings and directives out of the grammar's way. Every byte keeps its place."""

import re
from dataclasses import dataclass, field

from riftmap.source.facts.syntax import blank

MAX_CONDITIONALS = 1_000  # nested in each other

_COMMENT = rb"/\*(?:[^*]*+\*++(?:[^/*][^*]*+\*++)*+/|.*)|//(?:[^\n\\]++|\\.)*+"
_STRING = rb'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    _COMMENT
    + rb'|"(?<=R")([^(\s"]{0,16})\((?:.*?\)\1"|.*)|'
    + _STRING
    + rb"|'(?:[^'\\\n]|\\.){1,8}'"
    + rb'|\#(?:[^\n\\/"]++|\\.|'
    + _STRING
    + rb'|"|/\*(?:.*?\*/|.*)|/(?![/*]))*+',
    re.DOTALL,
)
_IN_DIRECTIVE = re.compile(_STRING + b"|" + _COMMENT, re.DOTALL)
_DIRECTIVE = re.compile(rb"#\s*(\w*)\s*(.*)", re.DOTALL)
_ENDS_BODY = re.compile(rb"\s*+(else|while)\b")
_SLASH, _QUOTE, _HASH = b'/"#'


@dataclass
class Directive:
    name: str
    text: str
    line: int


@dataclass
class Preprocessed:
    code: bytearray
    comments: list[tuple[int, int]] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)


@dataclass
class _Conditional:
    opening: int
    branches: list[tuple[int, int]]
    start: int
    is_dead: bool
    is_in_dead: bool

    @property
    def hides_directives(self) -> bool:
        return self.is_dead or self.is_in_dead


def preprocess(source: bytes) -> Preprocessed:
    """Keeps every branch of a conditional, unless that would break the syntax; then it keeps the first."""
    result = Preprocessed(bytearray(source))
    code = result.code
    comments = result.comments
    conditionals: list[_Conditional] = []
    line = 1
    counted_to = 0
    for match in _TOKEN.finditer(source):
        start, end = match.span()
        first = source[start]
        if first == _SLASH:
            comments.append((start, end))
            code[start:end] = blank(match[0])
            if end == len(source) and match[0].startswith(b"/*") and not match[0].endswith(b"*/"):
                code[start] = first  # it never ends, and the parser is to report that
        elif first == _QUOTE:
            code[start + 1 : end - 1] = blank(match[0][1:-1])
            if match[1] is not None:  # a raw string becomes an empty plain one
                code[start - 1 : start + 1], code[end - 1] = b'""', 32
        elif first == _HASH:
            code[start:end] = blank(match[0])
            line += source.count(b"\n", counted_to, start)
            counted_to = start
            directive = _read_directive(match[0], start, line, comments)
            if directive.name in ("if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"):
                _branch(directive, start, end, conditionals, code)
            if not (conditionals and conditionals[-1].hides_directives):
                result.directives.append(directive)
    return result


def _read_directive(text: bytes, offset: int, line: int, comments: list[tuple[int, int]]) -> Directive:
    if b"/*" in text:
        for inner in _IN_DIRECTIVE.finditer(text):
            if inner[0].startswith(b"/*"):
                comments.append((offset + inner.start(), offset + inner.end()))
                text = text[: inner.start()] + blank(inner[0]) + text[inner.end() :]
    name, rest = match.groups() if (match := _DIRECTIVE.match(text)) else (b"", b"")
    return Directive(name.decode(), rest.decode(errors="replace").rstrip(), line)


def _branch(directive: Directive, start: int, end: int, conditionals: list[_Conditional], code: bytearray) -> None:
    is_dead = directive.name in ("if", "elif") and directive.text == "0"
    if directive.name.startswith("if"):
        if len(conditionals) >= MAX_CONDITIONALS:
            raise RecursionError
        is_in_dead = bool(conditionals) and conditionals[-1].hides_directives
        conditionals.append(_Conditional(opening=start, branches=[], start=end, is_dead=is_dead, is_in_dead=is_in_dead))
        return
    if not conditionals:
        return
    conditional = conditionals[-1]
    if conditional.is_dead:
        code[conditional.start : start] = blank(bytes(code[conditional.start : start]))
    else:
        conditional.branches.append((conditional.start, start))
    conditional.start = end
    conditional.is_dead = is_dead
    if directive.name == "endif":
        branches = conditionals.pop().branches
        if len(branches) > 1 and not all(_stands_alone(code[first:last]) for first, last in branches):
            for first, last in branches[1:]:
                code[first:last] = blank(bytes(code[first:last]))
        elif len(branches) > 1 and _is_one_statement(code, conditional.opening, end):
            code[conditional.opening] = ord("{")
            code[start] = ord("}")


def _is_one_statement(code: bytearray, start: int, end: int) -> bool:
    """Whether a conditional is all that stands between `do` and `while`, or between `if (...)` and `else`."""
    following = _ENDS_BODY.match(code, end)
    if following is None:
        return False
    before = code[max(0, start - 400) : start].split()[-1:]
    return before == [b"do"] if following[1] == b"while" else any(word.endswith(b")") for word in before)


def _stands_alone(branch: bytearray) -> bool:
    text = bytes(branch.strip())
    balanced = text.count(b"{") == text.count(b"}") and text.count(b"(") == text.count(b")")
    return balanced and text[-1:] in (b"", b";", b"}", b",") and not text.startswith(b"else")
