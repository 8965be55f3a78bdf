"""Users' text in Markdown, where it must stay text."""

import re
from collections.abc import Iterable, Sequence

from riftmap.support.text import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&~#$!]|^[-+=]|(?<=\d)[.)](?= )")
# Code hosts link addresses, mentions and issue numbers even after a backslash, but never in a code span.
_LINKED = re.compile(r"(\S*(?:@|://|www\.|#\d)\S*)")


def text(words: str) -> str:
    """`words` as one line of plain text, safe in a paragraph, a list, a heading or a table's cell."""
    parts = _LINKED.split(printable(words))
    return "".join(code(part) if index % 2 else _MARKUP.sub(r"\\\g<0>", part) for index, part in enumerate(parts))


def code(name: str) -> str:
    """`name` as a code span."""
    name = printable(name)
    fence = "`" * (1 + max(map(len, re.findall("`+", name)), default=0))
    pad = " " if len(fence) > 1 else ""
    return f"{fence}{pad}{name}{pad}{fence}" if name else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells come from `text` or `code`. A bar would end a cell even inside a code span."""
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)
