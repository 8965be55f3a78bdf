"""A table file to a `MetricTable`."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from riftmap.model.table import Column, MetricTable, Role
from riftmap.model.vocabulary import METRICS, Family, canonical, family_of, header_key
from riftmap.support.delimited import is_number
from riftmap.support.errors import RiftmapError
from riftmap.support.files import read_bytes
from riftmap.support.frames import without_formula_guard
from riftmap.support.text import decode
from riftmap.tables.arff import is_arff, read_arff
from riftmap.tables.cells import MAX_BYTES, Cells
from riftmap.tables.labels import AmbiguousLabel, to_labels
from riftmap.tables.numbers import Numbers, decimal_marks, first_ambiguous, to_numbers, without_missing
from riftmap.tables.roles import assign_roles, detail_of, is_file_header, listed
from riftmap.tables.rows import data_rows, one_kind
from riftmap.tables.separated import read_separated
from riftmap.tables.workbook import ZIP_MARK, read_workbook

log = logging.getLogger("riftmap")

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".arff", ".xlsx", ".xlsm")


def read_table(
    path: str | os.PathLike[str], name_column: str | None = None, label_column: str | None = None
) -> MetricTable:
    """Read a CSV, TSV, ARFF or xlsx file, told apart by content. Metrics are floats; no row or duplicate is dropped.

    The name and label columns are found unless they are given. "none" says that the table has no such column.
    """
    path = Path(path)
    return to_table(path, read_cells(path), name_column, label_column)


def table_files(folder: Path) -> list[Path]:
    """The table files in a folder and below it."""
    return sorted(file for file in visible_files(folder) if file.suffix.lower() in TABLE_SUFFIXES)


def visible_files(folder: Path) -> Iterator[Path]:
    """The files in a folder and below it, without hidden ones and Excel's lock files."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))


def read_cells(path: Path) -> Cells:
    """A table file's header and cells, before any column has a meaning."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(ZIP_MARK):
        return read_workbook(path, data)
    text = decode(data) if data else ""
    if text is None:
        raise RiftmapError(f"{path} is not a table that riftmap reads. Save it as CSV, TSV, ARFF or xlsx.")
    return read_arff(path, text) if is_arff(text) else read_separated(path, text)


def to_table(
    path: Path,
    cells: Cells,
    name_column: str | None = None,
    label_column: str | None = None,
    needs_labels: bool = False,
) -> MetricTable:
    """Ambiguous labels are an error if they are needed or their column was named, and are otherwise left out."""
    headers = cells.headers
    family = family_of(cells.headers)
    if 2 * sum(map(is_number, headers)) >= len(headers):
        raise RiftmapError(f"{path} has no header: it starts with {listed(headers, 5)}. Add a row of column names.")
    frame, unit = one_kind(path, data_rows(path, cells), headers, family)
    if frame.is_empty():
        raise RiftmapError(f"{path} has no rows below its header ({listed(headers)}). Give a table with data.")
    texts = frame.get_columns()[:-1]
    values = [without_missing(column) for column in texts]
    roles = assign_roles(path, headers, values, family, cells.class_column, name_column, label_column)
    measured = {index: values[index] for index, role in enumerate(roles) if role in ("metric", "label")}
    numbers = _numbers(path, cells, measured, frame["row"])
    columns, metrics = _metrics(path, headers, family, roles, values, numbers, frame["row"])
    labels = None
    bugs = None
    if "label" in roles and values[at := roles.index("label")].count():
        try:
            labels = to_labels(headers[at], texts[at], numbers[at].values)
        except AmbiguousLabel as doubt:
            if needs_labels or label_column:
                raise RiftmapError(f"{path}: {doubt} --label-column names another column.") from None
            log.warning("%s is read without labels: %s", path.name, doubt)
            columns[at] = Column(headers[at], "other label")
        else:
            if (numbers[at].values > 1).any() and labels.count() == numbers[at].values.count():
                bugs = numbers[at].values.rename("bugs")
    rows = _rows(headers, roles, texts, frame["row"])
    return MetricTable(path.stem, family.name, rows, metrics, labels, bugs, tuple(columns), unit)


def _metrics(
    path: Path,
    headers: tuple[str, ...],
    family: Family,
    roles: list[Role],
    values: list[pl.Series],
    numbers: dict[int, Numbers],
    rows: pl.Series,
) -> tuple[list[Column], pl.DataFrame]:
    """What becomes of each column, and the metrics under their canonical names."""
    columns = []
    metrics: dict[str, pl.Series] = {}
    for index, (header, role) in enumerate(zip(headers, roles, strict=True)):
        known = canonical(header, family)
        if role != "metric":
            columns.append(Column(header, role))
        elif _is_metric(path, header, known, values[index], numbers[index], rows):
            name = _free_name(path, header, known, metrics)
            metrics[name] = numbers[index].values
            columns.append(Column(header, role, name))
        else:
            columns.append(Column(header, "unused"))
    if not metrics:
        raise RiftmapError(
            f"{path} has no usable metric. Its columns are: {listed(headers)}. "
            "Give a table with numeric columns such as loc, wmc or cbo."
        )
    return columns, pl.DataFrame(metrics)


def _numbers(path: Path, cells: Cells, columns: dict[int, pl.Series], rows: pl.Series) -> dict[int, Numbers]:
    """A column's own numbers settle its decimal mark if they can, and otherwise those of the whole table."""
    if cells.decimal_mark or all(column.dtype != pl.String for column in columns.values()):
        return {index: to_numbers(column, cells.decimal_mark or ".") for index, column in columns.items()}
    own = {index: decimal_marks(column) for index, column in columns.items()}
    overall = set().union(*own.values())
    numbers = {}
    for index, column in columns.items():
        marks = own[index] or overall
        if len(marks) != 1 and (at := first_ambiguous(column, ".," if cells.separator == ";" else ",")) is not None:
            raise RiftmapError(
                f"{path}, row {rows[at]:,}: {column[at]!r} in {cells.headers[index]!r} may have decimals or thousands. "
                "Save the table with commas between cells, decimal points and no thousands separators."
            )
        numbers[index] = to_numbers(column, "," if marks == {","} else ".")
    return numbers


def _is_metric(path: Path, header: str, known: str | None, cells: pl.Series, numbers: Numbers, rows: pl.Series) -> bool:
    read = numbers.values.count()
    if read and len(numbers.strays):
        at = numbers.strays[0]
        fault = f"{path}, row {rows[at]:,}: {cells[at][:60]!r} in {header!r} is not a number."
        if known or read >= 9 * len(numbers.strays):
            raise RiftmapError(f"{fault} Correct it, or leave the cell empty.")
        log.warning("%s The column is left out.", fault)
        return False
    if known and not read:
        log.warning("%s: %r holds no numbers and is left out.", path.name, header)
    return read > 0


def _free_name(path: Path, header: str, known: str | None, taken: dict[str, pl.Series]) -> str:
    if header == "*" or (header.startswith("^") and header.endswith("$")):
        header = f"[{header}]"  # Polars would take it for a pattern of names
    name = known or header
    if name not in taken:
        return name
    spare = header if header not in METRICS and header not in taken else f"{header}_{len(taken) + 1}"
    while spare in taken:
        spare += "_"
    log.warning(
        "%s: two columns mean %s. The first is used for it, and the second is kept as %r.", path.name, name, spare
    )
    return spare


def _rows(headers: tuple[str, ...], roles: list[Role], columns: list[pl.Series], row: pl.Series) -> pl.DataFrame:
    found: dict[str, pl.Series] = {}
    for header, role, cells in zip(headers, roles, columns, strict=True):
        if role in ("name", "file"):
            found[role] = _text(cells)
            if is_file_header(header):
                found.setdefault("file", found[role])
        elif role == "detail" and (detail := detail_of(header)):
            found.setdefault(detail, cells.cast(pl.Int64, strict=False) if "line" in detail else _text(cells))
    keys = [header_key(header) for header in headers]
    if "name" in roles and "class" in keys and "method" in keys and keys[roles.index("name")] in ("class", "method"):
        found["name"] = _text(columns[keys.index("class")]) + "." + _text(columns[keys.index("method")])
    nothing = pl.repeat(None, len(row), dtype=pl.String, eager=True)
    file = found.pop("file", nothing)
    return pl.DataFrame({"name": found.pop("name", file), "file": file, "row": row, **found})


def _text(cells: pl.Series) -> pl.Series:
    if cells.dtype != pl.String:
        return cells.cast(pl.String).str.strip_suffix(".0")
    return pl.select(without_formula_guard(pl.lit(cells))).to_series() if cells.str.starts_with("'").any() else cells
