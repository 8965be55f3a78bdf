"""Delimited text as people save it: any common separator, with titles and empty rows above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

SEPARATORS = ",;\t|"
SAMPLE_ROWS = 100
SAMPLE_CHARACTERS = 1 << 20

_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?")


@dataclass(frozen=True)
class TextLayout:
    """`header` is the first row of the table proper. It begins at character `start`, and the rows below it, of which
    `sample` holds the first few, at character `body`. Cells have no padding."""

    separator: str
    header: tuple[str, ...]
    start: int
    body: int
    sample: tuple[tuple[str, ...], ...]


def find_layout(text: str, separators: str = SEPARATORS) -> TextLayout:
    """The separator under which most rows are as wide as the header. Text without rows gives an empty header."""
    return max((_layout(text, separator) for separator in separators), key=_fit)


def find_header(rows: Sequence[Sequence[str]]) -> int:
    """Which of a table's first rows is its header: the first with the most words, and no wider than the data."""
    filled = [row for row in rows if any(row)]
    if not filled:
        return 0
    usual = max(Counter(map(len, filled)).items(), key=lambda entry: (entry[1], entry[0]))[0]

    def words(index: int) -> int:
        row = rows[index]
        if not any(row):
            return -1
        count = sum(bool(cell) and not is_number(cell) for cell in row)
        is_prose = width(row) > usual and (row[0].startswith("#") or any(" " in cell for cell in row))
        return 0 if is_prose else count

    best = max(range(len(rows)), key=words)
    # Where no row is all words there is no header, and the table starts with its first full row.
    if any(map(is_number, rows[best])):
        return next(index for index, row in enumerate(rows) if any(row) and width(row) >= min(usual, width(rows[best])))
    return best


def is_number(cell: str) -> bool:
    """Whether a cell looks like a number, with either decimal mark."""
    return _NUMBER.fullmatch(cell) is not None


def width(row: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((index for index in range(len(row), 0, -1) if row[index - 1]), 0)


def _layout(text: str, separator: str) -> TextLayout:
    stream = io.StringIO(text[:SAMPLE_CHARACTERS], newline="")
    rows = []
    ends = [0]
    reader = csv.reader(iter(stream.readline, ""), delimiter=separator, skipinitialspace=True)
    try:
        for row in islice(filter(lambda row: any(map(str.strip, row)), reader), SAMPLE_ROWS):
            rows.append(tuple(cell.strip() for cell in row))
            ends.append(stream.tell())
    except csv.Error:  # a cell past the csv module's limit; the rows before it still show the layout
        pass
    if not rows:
        return TextLayout(separator, (), 0, 0, ())
    at = find_header(rows)
    return TextLayout(separator, rows[at], ends[at], ends[at + 1], tuple(rows[at + 1 :]))


def _fit(layout: TextLayout) -> tuple[bool, int, int]:
    columns = width(layout.header)
    is_header = columns > 1 and not any(map(is_number, layout.header))
    fitting = sum(width(row) <= columns <= len(row) for row in layout.sample) if columns > 1 else 0
    return is_header and fitting > 0, fitting, columns
