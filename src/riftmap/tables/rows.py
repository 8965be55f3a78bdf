"""Which of a file's rows are data."""

import logging
import re
from pathlib import Path

import polars as pl

from riftmap.model.vocabulary import Family, header_key
from riftmap.support.delimited import is_number
from riftmap.support.text import counted
from riftmap.tables.cells import Cells

log = logging.getLogger("riftmap")

# In lower case, the last four are likely to be functions.
_SUMMARY = r"((?i:(grand )?totals?)|(?=[A-Z])(?i:sum|average|mean|median))( ?:)?"
_UNDERSTAND_KINDS = {
    "class": r"(?i)\b(class|interface|enum|struct|record|annotation)( type| template)?$",
    "file": r"(?i)\bfile$",
    "procedure": r"(?i)\b(function|method|constructor|procedure|subroutine)( template)?$",
}


def data_rows(path: Path, cells: Cells) -> pl.DataFrame:
    """The rows without padding, empty rows, comments, units, repeats of the header and totals. Adds `row`."""
    frame = cells.frame
    texts = [name for name, dtype in frame.schema.items() if dtype == pl.String]
    frame = frame.with_columns(pl.col(name).str.strip_chars().replace("", None) for name in texts)
    keep = pl.any_horizontal(pl.all().is_not_null())
    if "0" in texts and frame.width > 1:
        is_comment = pl.col("0").str.starts_with("#") & pl.all_horizontal(pl.exclude("0").is_null())
        keep &= ~is_comment.fill_null(False)
    if len(texts) == frame.width > 1:  # a header among the rows has made every column text
        named = [(str(index), header) for index, header in enumerate(cells.headers) if header]
        keep &= pl.any_horizontal(False, *(pl.col(name).ne_missing(header) for name, header in named))
    if not frame.select(keep.all()).item():
        frame = frame.filter(keep)
    if cells.decimal_mark is None and _has_units(frame):
        log.warning("%s: left out the first row below the header, which holds units and no numbers.", path.name)
        frame = frame.slice(1)
    foot = _foot(frame, texts)
    if foot:
        first = next(cell for cell in frame.row(-foot) if cell is not None)
        log.warning("%s: left out %s of totals or notes, from %r on.", path.name, counted(foot, "last row"), first[:60])
    return frame.head(frame.height - foot).with_columns(row=pl.int_range(1, pl.len() + 1))


def is_summary(cell: str) -> bool:
    """Whether a first cell marks a row of totals or averages."""
    return re.fullmatch(_SUMMARY, cell) is not None


def _has_units(frame: pl.DataFrame) -> bool:
    """Whether the first row has only words, and only above numbers."""
    if frame.height < 2:
        return False
    return all(
        isinstance(cell, str) and not is_number(cell) and is_number(str(below))
        for cell, below in zip(frame.row(0), frame.row(1), strict=True)
        if cell is not None
    )


def _foot(frame: pl.DataFrame, texts: list[str]) -> int:
    """How many of the last rows are a total, or a note: words in the first cell, and nothing else in a wide table."""
    count = 0
    for row in reversed(frame.tail(10).rows()[1:]):
        filled = [cell for cell in row if cell is not None]
        if not (texts and isinstance(filled[0], str)):
            break
        is_note = len(filled) == 1 < len(row) and row[0] is not None and bool(re.search(r" |^[#`=*-]", filled[0]))
        if not (is_note or is_summary(filled[0])):
            break
        count += 1
    return count


def one_kind(path: Path, frame: pl.DataFrame, headers: tuple[str, ...], family: Family) -> tuple[pl.DataFrame, str]:
    """The rows of one unit, and that unit. Understand lists packages, files, classes and methods in one table."""
    keys = [header_key(header) for header in headers]
    if family.name == "ck" and "method" in keys:
        return frame, "procedure"
    if family.name == "understand" and "kind" in keys:
        kind = pl.col(str(keys.index("kind"))).cast(pl.String)
        for unit, pattern in _UNDERSTAND_KINDS.items():
            kept = frame.filter(kind.str.contains(pattern) & ~kind.str.contains("(?i)unknown|unresolved"))
            if kept.height:
                if others := frame.height - kept.height:
                    log.warning("%s: kept the %s rows and left out %s.", path.name, unit, counted(others, "other"))
                return kept, unit
    return frame, family.unit
