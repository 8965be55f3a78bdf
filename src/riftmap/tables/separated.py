"""CSV, TSV and the like."""

import csv
import io
import re
from pathlib import Path

import polars as pl

from riftmap.support.delimited import TextLayout, find_layout, is_number, width
from riftmap.support.errors import RiftmapError
from riftmap.tables.cells import Cells, check_size
from riftmap.tables.rows import is_summary

_PLAIN_NUMBER = re.compile(r"(-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)?")


def read_separated(path: Path, text: str) -> Cells:
    """The cells below the header. A row that is too long or too short is reported with its line."""
    layout = find_layout(text)
    if not layout.header:
        raise RiftmapError(f"{path} has no rows. Give a table with a header and one row for each class.")
    columns = max(map(len, (layout.header, *layout.sample)))
    body = text[layout.body :].encode(errors="replace")
    line_end = "\r" if text[layout.body - 1] == "\r" else "\n"
    check_size(path, body.count(line_end.encode()), columns)

    def parse(numeric: set[int]) -> pl.DataFrame:
        schema = {str(index): pl.Float64() if index in numeric else pl.String() for index in range(columns)}
        return pl.read_csv(
            body,
            has_header=False,
            separator=layout.separator,
            eol_char=line_end,
            schema=schema,
            raise_if_empty=False,
            missing_columns="insert",
        )

    for numeric in (_plainly_numeric(layout), set()):  # numbers parse twice as fast when they never become text
        try:
            frame = parse(numeric)
        except pl.exceptions.PolarsError:
            continue
        named = width(layout.header)
        if any((column.cast(pl.String).str.strip_chars() != "").any() for column in frame[:, named:]):
            break
        # Polars fills a short row with nulls at its end, though the cell may be missing anywhere.
        if frame.to_series(named - 1).has_nulls() and (fault := _first_fault(path, text, layout)):
            raise RiftmapError(fault)
        return Cells(layout.header[:named], frame[:, :named], separator=layout.separator)
    raise RiftmapError(
        _first_fault(path, text, layout) or f"{path} has a stray quotation mark or uneven rows. Save it again as CSV."
    )


def _plainly_numeric(layout: TextLayout) -> set[int]:
    if layout.separator == ";" or any(re.search(r"\d,\d", cell) for row in layout.sample for cell in row):
        return set()  # a point may group thousands here
    columns = enumerate(zip(*layout.sample, strict=False))
    return {index for index, cells in columns if any(cells) and all(map(_PLAIN_NUMBER.fullmatch, cells))}


def _first_fault(path: Path, text: str, layout: TextLayout) -> str | None:
    above = len(text[: layout.body].splitlines())
    named = width(layout.header)
    reader = csv.reader(io.StringIO(text[layout.body :], newline=""), delimiter=layout.separator, strict=True)
    line = above + 1
    try:
        for row in reader:
            if len(row) != named and _is_uneven([cell.strip() for cell in row], named):
                return (
                    f"{path}, line {line:,}, has {len(row)} cells but the header has {named}. "
                    f"Give every row a cell for each column, and quote values that hold {layout.separator!r}."
                )
            line = above + reader.line_num + 1
    except csv.Error:
        return f"{path}, line {line:,}, has a quotation mark that is not closed properly. Close or double it."
    return None


def _is_uneven(row: list[str], columns: int) -> bool:
    """Empty rows, notes and totals may be short."""
    is_short = len(row) < columns and any(map(is_number, row)) and not is_summary(row[0])
    return is_short or width(row) > columns
