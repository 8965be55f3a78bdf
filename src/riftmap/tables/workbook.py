"""Excel workbooks."""

import io
import logging
import re
import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from riftmap.model.vocabulary import canonical
from riftmap.support.delimited import SAMPLE_ROWS, find_header
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module
from riftmap.tables.cells import MAX_BYTES, Cells, check_size

if TYPE_CHECKING:
    import fastexcel
else:
    fastexcel = lazy_module("fastexcel")

log = logging.getLogger("riftmap")

ZIP_MARK = b"PK\x03\x04"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,9})([0-9]{1,12})"[^<>/]*+>')


def read_workbook(path: Path, data: bytes) -> Cells:
    """The visible sheet with the most known metrics; of equals, the one with the most cells."""
    try:
        _check_extent(path, data)
        book = fastexcel.read_excel(data)
        loaded = (book.load_sheet(name, header_row=None, dtypes="string") for name in book.sheet_names)
        sheets = {s.name: _cells(s.to_polars()) for s in loaded if s.visible == "visible" and s.height and s.width}
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise RiftmapError(f"{path} is not a readable xlsx workbook. Save it again as xlsx or CSV.") from error
    if not sheets:
        raise RiftmapError(f"{path} has no rows. Give a table with a header and one row for each class.")
    chosen = max(sheets, key=lambda name: _promise(sheets[name]))
    if len(sheets) > 1:
        others = ", ".join(repr(name) for name in sheets if name != chosen)
        log.warning("%s: read the sheet %r and not %s. Save a sheet on its own to read it.", path.name, chosen, others)
    return sheets[chosen]


def _check_extent(path: Path, data: bytes) -> None:
    """A sheet is unpacked whole and laid out as a full rectangle, however small its file."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise RiftmapError(f"{path} unpacks to over {MAX_BYTES:,} bytes, the limit. Save the sheet as CSV.")
        for member in archive.infolist():
            if "worksheets/" in member.filename:
                rows = 0
                letters = set()
                for cell in _FILLED_CELL.finditer(archive.read(member)):
                    rows = max(rows, int(cell[2]))
                    letters.add(cell[1])
                check_size(path, rows, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    """1 for A, and 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _cells(sheet: pl.DataFrame) -> Cells:
    top = [[(cell or "").strip() for cell in row] for row in sheet.head(SAMPLE_ROWS).iter_rows()]
    at = find_header(top)
    body = sheet.slice(at + 1).select(pl.nth(index).alias(str(index)) for index in range(sheet.width))
    return Cells(tuple(top[at]), body)


def _promise(cells: Cells) -> tuple[int, int]:
    return sum(canonical(header) is not None for header in cells.headers), cells.frame.height * cells.frame.width
