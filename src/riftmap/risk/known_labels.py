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
from riftmap.tables.labels import is_label_header, preference, to_labels
from riftmap.tables.numbers import to_numbers, without_missing
from riftmap.tables.read import read_cells
from riftmap.tables.rows import data_rows

log = logging.getLogger("riftmap")

Labels = str | os.PathLike[str] | Mapping[str, bool] | Mapping[int, bool]

_KEYS = ("row", "name", "class", "classname", "file", "path", "filename")


def match_labels(labels: Labels, rows: pl.DataFrame) -> dict[int, bool]:
    """The labels by index in `rows`. A key is a row's name, its file or its number; of two labels, defective wins."""
    given = {str(key): label for key, label in labels.items()} if isinstance(labels, Mapping) else _read(Path(labels))
    if not given:
        raise RiftmapError("No row has both a name and a label. Fill in at least one.")
    given = {unicodedata.normalize("NFC", key): label for key, label in given.items()}
    keys = pl.Series(list(given), dtype=pl.String).implode()
    found: dict[int, bool] = {}
    used: set[str] = set()
    for column in ("name", "file", "row"):
        left = pl.col(column).cast(pl.String).str.normalize("NFC")
        hits = rows.with_row_index().filter(left.is_in(keys) & ~left.is_in(list(used))).select("index", left)
        for index, key in hits.iter_rows():
            found[index] = found.get(index, False) or bool(given[key])
            used.add(key)
    if not found:
        example = rows["name"][0] or rows["row"][0]
        raise RiftmapError(f"None of the labels names a row. Write names as `riftmap risk` does, such as {example}.")
    if unknown := [key for key in given if key not in used]:
        log.warning("%s matched nothing, such as %r.", counted(len(unknown), "label"), unknown[0])
    return found


def label_rows(labels: Labels, rows: pl.DataFrame) -> pl.Series:
    """A label for each row. If only defective rows are named the rest are clean, and otherwise unknown."""
    found = match_labels(labels, rows)
    rest = False if all(found.values()) else None
    return pl.Series("defective", [found.get(index, rest) for index in range(rows.height)], dtype=pl.Boolean)


def _read(path: Path) -> dict[str, bool]:
    cells = read_cells(path)
    frame, keys = data_rows(path, cells), [header_key(header) for header in cells.headers]
    label = min(
        (at for at, key in enumerate(keys) if is_label_header(key)), key=lambda at: preference(keys[at]), default=None
    )
    # PROMISE's tables have two columns called `name`, and the class is the last.
    name = next((len(keys) - 1 - keys[::-1].index(key) for key in _KEYS if key in keys), None)
    if name is not None and len(keys) == 1:
        log.warning("%s has no column of labels, so every row that it names counts as defective.", path.name)
        return dict.fromkeys(_names(frame, name).drop_nulls(), True)
    if label is None or name is None:
        raise RiftmapError(
            f"{path} has the columns {', '.join(cells.headers)}. It needs `name` (or `file` or `row`) and `label`."
        )
    values = without_missing(frame.to_series(label))
    labels = to_labels(values, to_numbers(values, ".").values)
    if labels is None:
        raise RiftmapError(f"{path}: {cells.headers[label]!r} holds no labels. Write 0, no or false for no defect.")
    pairs = pl.DataFrame({"name": _names(frame, name), "label": labels}).drop_nulls()
    return dict(pairs.group_by("name", maintain_order=True).agg(pl.col("label").any()).iter_rows())


def _names(frame: pl.DataFrame, column: int) -> pl.Series:
    text = pl.nth(column).cast(pl.String).str.replace(r"^(\d+)\.0$", "$1")
    return frame.select(without_formula_guard(text)).to_series()
