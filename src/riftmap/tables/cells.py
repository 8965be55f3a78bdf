"""A table file's cells before they have a meaning, and the limits on their number."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from riftmap.support.errors import RiftmapError

MAX_BYTES = 1 << 30
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000


@dataclass(frozen=True)
class Cells:
    """`frame` has a column of text or of numbers for each header, named by its position. Headers may repeat.

    `decimal_mark` is set where the format fixes it. `class_column` is the column that the format marks as the class.
    """

    headers: tuple[str, ...]
    frame: pl.DataFrame
    decimal_mark: str | None = None
    class_column: int | None = None
    separator: str = ""


def check_size(path: Path, rows: int, columns: int) -> None:
    """Refuses a table that is past the limits."""
    if columns > MAX_COLUMNS:
        raise RiftmapError(f"{path} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. Remove some columns.")
    if rows * columns > MAX_CELLS:
        raise RiftmapError(
            f"{path} has {rows:,} rows of {columns:,} columns; the limit is {MAX_CELLS:,} cells. Split the table."
        )
