"""Valid Java that the grammar does not know, and what to parse in its place."""

import re

from riftmap.source.facts.syntax import Mend, blank

# The grammar takes only an identifier in these places, so the walker finds the keyword under one that no code uses.
MENDED_THIS = "$this"
MENDED_SUPER = "$super"
MENDED_MODULE = "$module."


def _unescaped_letter(escape: re.Match[bytes]) -> bytes:
    letter = chr(int(escape[1], 16))
    return letter.encode() if letter.isalnum() or letter in "_$" else escape[0]


# Syntax of Java 21 to 25 that the grammar lacks, rewritten to something that names the same types.
MENDS: list[Mend] = [
    (re.compile(rb"\bimport\s+module\s+([\w.]+)"), lambda match: f"import {MENDED_MODULE}".encode() + match[1]),
    (re.compile(rb"\bthis(?=\s*\()"), lambda _: MENDED_THIS.encode()),
    (re.compile(rb"\bsuper(?=\s*\()"), lambda _: MENDED_SUPER.encode()),
    (re.compile(rb"(?<=\bcase )\s*final\b"), lambda match: blank(match[0])),
    (
        re.compile(rb"(?<=\s_)\s*,(?=\s*[\w.<>?]+\s+_\s*(?:,\s*[\w.<>?]+\s+_\s*)*(?:->|when\b))"),
        lambda _: b" -> {} case ",
    ),
    (re.compile(rb"(?<=\s_)\s*,(?=\s*[\w.<>?]+\s+_\s*(?:,\s*[\w.<>?]+\s+_\s*)*:)"), lambda _: b": case "),
    (
        re.compile(rb"\b(?:case|instanceof)\s+[\w.]+\((?:[^()\"';]|\((?:[^()\"';]|\([^()]*\))*\))*\)"),
        lambda m: _qualified_records(m[0]),
    ),
    (re.compile(rb"@[\w.]+\s*(?=\.\.\.)"), lambda match: blank(match[0])),
    # Older syntax: `0_7`, and a letter of a name as a Unicode escape.
    (re.compile(rb"(?<![\w.])0_++(?=\d)"), lambda _: b"0"),
    (re.compile(rb"(?<!\\)\\u++([0-9A-Fa-f]{4})"), _unescaped_letter),
]


def _qualified_records(pattern: bytes) -> bytes:
    """A record pattern takes a qualified name only if it is generic."""
    return re.sub(rb"\w\.\w+(?=\()", rb"\g<0><>", pattern)
