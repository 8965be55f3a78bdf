"""Valid syntax that the grammars lack, rewritten in place so that every byte keeps its offset and its line.

A pattern cannot tell code from strings and comments, so each rewrite is harmless wherever else it may match.
"""

import re
from collections.abc import Callable
from functools import partial

from tree_sitter import Language

from riftmap.source.facts.syntax import Mend, blank, parse

# A promise has no other members, so any other `import("x").name` is a type.
IMPORT_TYPE = re.compile(
    rb"""(?:(?<=typeof )|(?=import\([^()\n]*+\)\.(?!then\b|catch\b|finally\b)))"""
    rb"""import\( *+["'](?P<module>[^"'\n]*+)["'][^()\n]*+\)"""
)
_TYPE_KEYWORD = rb"\b(?:any|boolean|never|number|object|string|symbol|unknown)\b"


def _type_arguments(depth: int) -> bytes:
    inner = b"|" + _type_arguments(depth - 1) if depth else b""
    return rb"<(?:=>|[^<>`]" + inner + rb"){1,3000}+>"


_TYPE_ARGUMENTS = _type_arguments(5)
_SIGNATURE = re.compile(rb"(?=<[\w\n])" + _TYPE_ARGUMENTS + rb"\(|(?:in|instanceof)(?:\(\w+)?\??:|\*[\w\[#][\w.\]]*+\(")
_END_OF_A_MEMBER = re.compile(rb"""(?:[\w\])}'"`]|(?<!=)>)""")


def import_type_name(match: re.Match[bytes]) -> bytes:
    """The identifier that takes the place of a match of `IMPORT_TYPE`."""
    return f"${match.start():x}".encode().ljust(len(match[0]), b"_")


def _blank(match: re.Match[bytes]) -> bytes:
    return blank(match[0])


def _no_keyword(match: re.Match[bytes]) -> bytes:
    return match[0].capitalize()


def _write(text: bytes) -> Callable[[re.Match[bytes]], bytes]:
    return lambda match: text.ljust(len(match[0]))


def _end_the_member(gap: re.Match[bytes]) -> bytes:
    """Without a semicolon before it, a member such as `<T>(x: T): T` would continue the line above."""
    follows_a_member = gap.start() > 0 and _END_OF_A_MEMBER.match(gap.string, gap.start() - 1)
    is_indented = b"\n" in gap[0] and gap[0].endswith((b" ", b"\t"))
    return (
        gap[0][:-1] + b";" if follows_a_member and is_indented and _SIGNATURE.match(gap.string, gap.end()) else gap[0]
    )


def _without_tag_types(match: re.Match[bytes]) -> bytes:
    is_markup = b"${" in match[0] or re.match(rb"</|<[\w.-]+(?:>| +[\w-]+=)", match[0])
    return match[0] if is_markup else blank(match[0])


def _without_ampersands_in_markup(grammar: Language, whole: re.Match[bytes]) -> bytes:
    """`|` parses wherever `&` is valid, so a trial with it tells which of them are text."""
    trial = parse(grammar, whole[0].replace(b"&", b"|"))

    def mend(ampersand: re.Match[bytes]) -> bytes:
        node = trial.descendant_for_byte_range(*ampersand.span())
        is_attribute = node.type == "string_fragment" and node.parent.parent.type == "jsx_attribute"
        return b"|" if is_attribute or node.type == "jsx_text" else b"&"

    return re.sub(rb"&", mend, whole[0])


_PATTERNS: list[tuple[bytes, Callable[[re.Match[bytes]], bytes]]] = [
    # Modules
    (rb"(?<=\bexport )type(?=\s*\*)", _write(b"/**/")),
    (rb"""(?<=["'])\s++(?:with|assert)\s*\{[^{}]*\}""", _blank),
    (rb"(?<=\bimport )(?:defer(?= \*)|source(?= +[\w$]+ +from\b))|(?<=\bimport)\.(?:defer|source)(?=\()", _blank),
    (rb"\bexport(?= +import +[\w$]+ *= *require\b)", _blank),
    (IMPORT_TYPE.pattern, import_type_name),
    # Modifiers
    (rb"(?<=[<,])\s*+(?:in out|in|out)(?= (?!of\b|as\b|in\b)[\w$]+\s*(?:[,>=]|extends\b))", _blank),
    (rb"\baccessor(?= +(?!(?:as|from|in|of|instanceof|satisfies)\b)[#\w\[])", _blank),
    (
        rb"(?<=\babstract )(?:override|public|protected)(?= +[#\w])|\bdeclare(?= +(?:static|override|abstract) +[#\w])",
        _blank,
    ),
    (rb"\b(?:await +)?using(?= +[\w$]+(?: +of\b| *[=:]))", _write(b"const")),
    (rb"\bstatic(?= +(?:readonly +)?\[[\w$]+:)|(?<=[ \t]{2})global(?= \{)", _blank),
    # Keywords as names
    (rb"\b(?:abstract|accessor)(?=[?!]?[:(<;]| =[^=])|(?<![.\w$])using(?=[(.])", _no_keyword),
    (rb"(?<=\()" + _TYPE_KEYWORD + rb"(?=\) =>)", _no_keyword),
    (rb"\[[^\[\]{}()]*+\]", lambda match: re.sub(_TYPE_KEYWORD + rb"(?=\??:)", _no_keyword, match[0])),
    # Type arguments and parameters
    (rb"(?<=[\w)\]])" + _TYPE_ARGUMENTS + rb"(?=`)", _without_tag_types),
    (rb"(?:\s++|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))++", _end_the_member),
]
_MENDS: list[Mend] = [(re.compile(pattern, re.MULTILINE), replace) for pattern, replace in _PATTERNS]
_WITH_AN_AMPERSAND = re.compile(rb"\A[^&]*+&.*", re.DOTALL)


def mends_for(grammar: Language) -> list[Mend]:
    """They apply in this order."""
    return [*_MENDS, (_WITH_AN_AMPERSAND, partial(_without_ampersands_in_markup, grammar))]
