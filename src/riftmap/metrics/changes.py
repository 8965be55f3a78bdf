"""Which commits have changed each function and class."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION
from riftmap.model.history import History
from riftmap.model.kinds import FILE_KINDS

_END = 2**30  # a line past the end of any file


def symbol_spans(model: CodeModel) -> pl.DataFrame:
    """symbol, file, line and end_line of each function and entity, or of each of its parts.

    A class has the classes inside it. A module has the lines outside its file's classes.
    """
    columns = ("symbol", "file", "line", "end_line")
    symbols = model.symbols.with_columns(symbol=pl.int_range(pl.len(), dtype=pl.Int32))
    is_class = (pl.col("symbol") < model.entities.height) & ~pl.col("kind").is_in(FILE_KINDS)
    whole = symbols.filter(IS_FUNCTION | is_class).select(columns)
    parts = model.parts.select(columns).join(whole, "symbol", "semi")
    spans = pl.concat([whole.join(parts, "symbol", "anti"), parts], how="vertical_relaxed")
    modules = symbols.filter(pl.col("kind").is_in(FILE_KINDS)).select("symbol", "file")
    classes = spans.filter(pl.col("symbol") < model.entities.height)
    return pl.concat([spans, _between(classes, modules)], how="vertical_relaxed")


def _between(classes: pl.DataFrame, modules: pl.DataFrame) -> pl.DataFrame:
    ends = modules.select("file", line=pl.lit(_END, pl.Int32), end_line=pl.lit(_END, pl.Int32)).unique()
    stops = pl.concat([classes.drop("symbol"), ends], how="vertical_relaxed").sort("file", "line")
    after_last = pl.col("end_line").cum_max().shift(fill_value=0).over("file") + 1
    gaps = stops.select("file", line=after_last, end_line=pl.col("line") - 1).filter(
        pl.col("line") <= pl.col("end_line")
    )
    return modules.join(gaps, "file")


def changes_of(spans: pl.DataFrame, history: History, prefix: str, *, first: bool = False) -> pl.DataFrame:
    """symbol, commit and lines: how many of a span's present lines go back to a commit. A deletion leaves none.

    The commit is null for lines that are older than the history. `spans` are in the analysed commit's lines, and their
    files lie below `prefix`. With `first`, they are in those of the revision that the history starts after.
    """
    paths = history.paths.filter(first=first).select("path", number="file")
    placed = spans.join(paths, left_on=prefix + pl.col("file"), right_on="path")
    in_file = pl.col("number").cast(pl.Int64) * 2**32
    places = placed.select("symbol", start=in_file + 2 * pl.col("line"), end=in_file + 2 * pl.col("end_line"))
    touches = history.touches.rename({"file": "number"}).select(
        "commit", first=in_file + pl.col("first"), last=in_file + pl.col("last")
    )
    met = places.join_where(touches, pl.col("start") <= pl.col("last"), pl.col("end") >= pl.col("first"))
    lines = pl.min_horizontal("end", "last") // 2 - (pl.max_horizontal("start", "first") + 1) // 2 + 1
    return met.group_by("symbol", "commit").agg(lines=lines.sum()).sort("symbol", "commit")
