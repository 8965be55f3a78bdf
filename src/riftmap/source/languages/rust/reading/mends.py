"""Valid Rust that the grammar lacks. Each mend keeps the length and the lines of what it rewrites.

A pattern starts with plain letters where it can, and looks back for the start of the word. That is far quicker.
"""

import re

from riftmap.source.facts.syntax import Mend, blank


def _blanking(pattern: bytes) -> Mend:
    """Drops the group `gone`."""

    def replace(match: re.Match[bytes]) -> bytes:
        start = match.start("gone") - match.start()
        end = match.end("gone") - match.start()
        return match[0][:start] + blank(match["gone"]) + match[0][end:]

    return re.compile(pattern), replace


def _as_macro_call(match: re.Match[bytes]) -> bytes:
    """`macro name(..) {..}` becomes `macro!{..}`, whose tokens are still searched for paths."""
    return b"m!" + blank(match[0][2:])


MENDS: tuple[Mend, ...] = (
    # A macro that has the name of a primitive type or of a later keyword
    (re.compile(rb"\b(?:str|try|bool|char|[iuf](?:8|16|32|64|128|size))!(?=\s*[(\[{])"), lambda name: name[0].upper()),
    # Among a macro's tokens: `~`, and a `$` that starts no variable
    (re.compile(rb"(?<!')(?:~|\$(?![\w(]))"), lambda _: b"+"),
    # In `extern` blocks
    _blanking(rb"(?P<gone>safe)(?<!\wsafe)\s+(?:fn|static)\b"),
    _blanking(rb"(?P<gone>unsafe)\s+static\b"),
    # `struct Marker where T: Send;`
    _blanking(rb"struct(?<!\wstruct)\s+\w+(?:<[^;{}()]{0,500}>)?\s+(?P<gone>where\b[^;{}]{0,1000});"),
    # An attribute on a field of a pattern or on a part of a tuple
    _blanking(
        rb"[{(,]\s*(?P<gone>#\[(?:allow|expect|cfg)\((?![^\]]*\btest\b)[^\]]{0,500}\])\s*(?:ref |mut )*\w+\s*[,})]"
    ),
    # A lifetime as the first bound
    _blanking(rb"dyn(?<!\wdyn)\s+(?P<gone>'\w+\s*\+)"),
    # A field of a pattern that has the name of a primitive type
    (re.compile(rb"char(?<!\wchar)(?=\s*@)"), lambda _: b"chr_"),
    # Nightly: an associated type with bounds and a default, constant traits, `auto trait`, `box` patterns, `macro`
    _blanking(rb"type(?<!\wtype)\s+\w+(?P<gone>\s*:[^=;<]{0,500})="),
    _blanking(rb"(?P<gone>\[const\])"),
    _blanking(rb"(?P<gone>const)(?<=[l>] const)\s+[\w:]+(?:<[^{;]{0,500}>)?\s+for\b"),
    _blanking(rb"\b(?P<gone>const|auto)\s+(?:(?:unsafe|auto)\s+)*(?:trait|impl)\b"),
    _blanking(rb"(?P<gone>box)(?<![\w.'$]box)\s+(?!as\b|in\b|if\b)[\w(\[]"),
    _blanking(rb"(?P<gone>pub(?:\([^()]*\))?)\s+macro\s"),
    (re.compile(rb"macro(?<!\wmacro)\s+\w+\s*(?:\([^{}]{0,2000}\)\s*)?(?=\{)"), _as_macro_call),
)
