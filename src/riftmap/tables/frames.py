"""Data frames that a program passes in place of a table file."""

from pathlib import Path
from typing import Any

import polars as pl

from riftmap.support.errors import RiftmapError
from riftmap.tables.cells import Cells, check_size


def frame_cells(path: Path, frame: Any) -> Cells:
    """A copy of a Polars or pandas frame, as if it had been saved and read again. `path` names it in messages."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    check_size(path, *frame.shape)
    columns = polars_columns(frame)
    if not columns:
        raise RiftmapError(f"{path} has no columns. Give a frame with one row for each class.")
    cells = pl.DataFrame({str(at): _as_cells(column) for at, column in enumerate(columns)})
    return Cells(tuple(column.name.strip() for column in columns), cells)


def polars_columns(frame: Any) -> list[pl.Series]:
    """The columns of a Polars or pandas frame, whose names may repeat. An index that names the rows comes first."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect().get_columns()
    # Polars' own conversion needs pyarrow for anything but plain numbers.
    columns = [_from_pandas(str(header), column) for header, column in frame.items()]
    headers = {column.name for column in columns}
    levels = []
    for at, name in enumerate(frame.index.names):
        level = frame.index.get_level_values(at)
        header = "name" if name is None else str(name)
        if header not in headers and (name is not None or level.inferred_type == "string"):
            levels.append(_from_pandas(header, level.to_series()))
    return levels + columns


def _from_pandas(header: str, column: Any) -> pl.Series:
    if column.dtype.kind in "iu" and not column.hasnans:
        return pl.Series(header, column.tolist(), dtype=pl.Int128)
    if column.dtype.kind in "iuf":
        values = column.to_numpy(dtype="float64", na_value=float("nan"))
        return pl.Series(header, values.copy(), nan_to_null=True)
    texts = [None if is_missing else _text(cell) for cell, is_missing in zip(column, column.isna(), strict=True)]
    return pl.Series(header, texts, dtype=pl.String)


def _text(cell: object) -> str:
    """SciPy's reader of ARFF gives nominal values as bytes."""
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _as_cells(column: pl.Series) -> pl.Series:
    if column.dtype.is_numeric():
        return column.cast(pl.Float64)
    if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Binary, pl.Duration):
        return pl.Series([None if cell is None else _text(cell) for cell in column.to_list()], dtype=pl.String)
    return column.cast(pl.String)
