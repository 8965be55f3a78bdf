"""The lines of a report that may be too large to split at once."""

import re
from collections.abc import Iterator

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, stripped, after its number."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        # Files that were joined may each have brought a byte order mark.
        if line := match[1].strip("\ufeff \t"):
            yield number, line
