"""A model's edges, summed up to classes, files, packages or components."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.kinds import Level

_COLUMN = {"class": "name", "file": "path", "package": "package", "component": "component"}


def edges_at(model: CodeModel, level: Level, edges: pl.DataFrame | None = None) -> pl.DataFrame:
    """`edges` (by default all) with `source` and `target` as names at `level`, without self-edges. Rows are not merged.

    Above the class level an edge starts in the file that holds the use: C++ defines methods outside their class's file.
    """
    edges = model.edges if edges is None else edges
    if level == "class":
        source, target = (model.entities["name"].gather(edges[end]) for end in ("source", "target"))
    else:
        paths, names = model.files["path"], model.files[_COLUMN[level]]
        source = edges["file"].replace_strict(paths, names, return_dtype=pl.String)
        target = model.entities["file"].replace_strict(paths, names, return_dtype=pl.String).gather(edges["target"])
    return edges.with_columns(source=source, target=target).filter(pl.col("source") != pl.col("target"))


def merge_edges(edges: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """One row for each value of `keys`, with the summed count and the first `file` and `line`."""
    merged = edges.sort("file", "line").group_by(keys).agg(pl.col("count").sum(), pl.col("file", "line").first())
    return merged.sort(keys)
