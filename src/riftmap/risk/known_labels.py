"""Labels that the user passes in a file of their own: seeds, or the truth for a backtest."""

import logging
import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from riftmap.model.vocabulary import header_key
from riftmap.support.errors import RiftmapError
from riftmap.support.frames import without_formula_guard
from riftmap.support.text import counted
from riftmap.tables.labels import AmbiguousLabel, holds_labels, is_label_header, preference, tells_outcome, to_labels
from riftmap.tables.numbers import to_numbers, without_missing
from riftmap.tables.read import read_cells
from riftmap.tables.rows import data_rows

log = logging.getLogger("riftmap")

Labels = str | os.PathLike[str] | Mapping[str, bool] | Mapping[int, bool]

_KEYS = ("row", "name", "class", "classname", "file", "path", "filename")


def match_labels(labels: Labels, rows: pl.DataFrame) -> dict[int, bool]:
    """The labels by index in `rows`. A key is a row's name, its file or its number; of two labels, defective wins."""
    return {index: label for index, label in _matched(labels, rows).items() if label is not None}


def _matched(labels: Labels, rows: pl.DataFrame) -> dict[int, bool | None]:
    """With the rows that are named as unknown."""
    given = _from_mapping(labels) if isinstance(labels, Mapping) else _read(Path(labels))
    if all(label is None for label in given.values()):
        raise RiftmapError("No row has both a name and a label. Fill in at least one.")
    given = {unicodedata.normalize("NFC", key): label for key, label in given.items()}
    keys = pl.Series(list(given), dtype=pl.String).implode()
    found: dict[int, bool | None] = {}
    used: set[str] = set()
    for column in ("name", "file", "row"):
        left = pl.col(column).cast(pl.String).str.normalize("NFC")
        hits = rows.with_row_index().filter(left.is_in(keys) & ~left.is_in(list(used))).select("index", left)
        for index, key in hits.iter_rows():
            if found.get(index) is None or given[key]:
                found[index] = given[key]
            used.add(key)
    if not found:
        example = rows["name"][0] or rows["row"][0]
        raise RiftmapError(f"None of the labels names a row. Write names as `riftmap risk` does, such as {example}.")
    if unknown := [key for key in given if key not in used]:
        log.warning("%s matched nothing, such as %r.", counted(len(unknown), "label"), unknown[0])
    return found


def label_rows(labels: Labels, rows: pl.DataFrame) -> pl.Series:
    """A label for each row. The rows that are not named are clean if none is named as clean, and else unknown."""
    found = _matched(labels, rows)
    rest = None if False in found.values() else False
    return pl.Series("defective", [found.get(index, rest) for index in range(rows.height)], dtype=pl.Boolean)


def _from_mapping(labels: Mapping[str, bool] | Mapping[int, bool]) -> dict[str, bool | None]:
    """Its values are read as a file's are, so that "no" is not true."""
    names = pl.Series(list(map(str, labels)), dtype=pl.String)
    return _by_name(names, "bugs", pl.Series(list(map(_cell, labels.values())), dtype=pl.String))


def _cell(value: object) -> str | None:
    return None if value is None else str(value)


def _read(path: Path) -> dict[str, bool | None]:
    cells = read_cells(path)
    frame = data_rows(path, cells)
    keys = [header_key(header) for header in cells.headers]
    candidates = [
        at
        for at, key in enumerate(keys)
        if (is_label_header(key) and tells_outcome(key)) or holds_labels(key, frame.to_series(at), is_class=False)
    ]
    label = min(candidates, key=lambda at: preference(keys[at]), default=None)
    # PROMISE's tables have two columns called `name`, and the class is the last.
    name = next((len(keys) - 1 - keys[::-1].index(key) for key in _KEYS if key in keys), None)
    if name is not None and len(keys) == 1:
        log.warning("%s has no column of labels, so every row that it names counts as defective.", path.name)
        return dict.fromkeys(_names(frame, name).drop_nulls(), True)
    if label is None or name is None or name == label:
        raise RiftmapError(
            f"{path} has the columns {', '.join(cells.headers)}. It needs `name` (or `file` or `row`) and `label`."
        )
    try:
        return _by_name(_names(frame, name), cells.headers[label], frame.to_series(label))
    except AmbiguousLabel as doubt:
        raise RiftmapError(f"{path}: {doubt}") from None


def _by_name(names: pl.Series, header: str, cells: pl.Series) -> dict[str, bool | None]:
    labels = to_labels(header, cells, to_numbers(without_missing(cells), ".").values)
    pairs = pl.DataFrame({"name": names, "label": labels}).drop_nulls("name")
    return dict(pairs.group_by("name", maintain_order=True).agg(pl.col("label").max()).iter_rows())


def _names(frame: pl.DataFrame, column: int) -> pl.Series:
    text = pl.nth(column).cast(pl.String).str.replace(r"^(\d+)\.0$", "$1")
    return frame.select(without_formula_guard(text)).to_series()
