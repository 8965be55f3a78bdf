"""Which commits have changed each function and class."""

import polars as pl

from riftmap.metrics.history import COUNTS, IS_COUNTED, counted_commits, faded, recent_fixes, weighed_edits
from riftmap.metrics.history_entities import outer_classes
from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION
from riftmap.model.history import DAY, History
from riftmap.model.kinds import FILE_KINDS
from riftmap.support.frames import total

LAST_FIXES = 3
CHANGE_HALF_LIFE = 365  # days
FRESH_HALF_LIFE = 90
_END = 2**30  # a line past the end of any file


def symbol_spans(model: CodeModel) -> pl.DataFrame:
    """symbol, file, line and end_line of each function and entity, or of each of its parts.

    A class has the classes inside it. A module has the lines outside its file's classes and inline tests.
    """
    columns = ("symbol", "file", "line", "end_line")
    symbols = model.symbols.with_columns(symbol=pl.int_range(pl.len(), dtype=pl.Int32))
    is_class = (pl.col("symbol") < model.entities.height) & ~pl.col("kind").is_in(FILE_KINDS)
    whole = symbols.filter(IS_FUNCTION | is_class).select(columns)
    parts = model.parts.select(columns).join(whole, "symbol", "semi")
    spans = pl.concat([whole.join(parts, "symbol", "anti"), parts], how="vertical_relaxed")
    modules = symbols.filter(pl.col("kind").is_in(FILE_KINDS)).select("symbol", "file")
    classes = spans.filter(pl.col("symbol") < model.entities.height).drop("symbol")
    others = pl.concat([classes, model.inline_tests.select(classes.columns)], how="vertical_relaxed")
    return pl.concat([spans, _between(others, modules)], how="vertical_relaxed")


def _between(others: pl.DataFrame, modules: pl.DataFrame) -> pl.DataFrame:
    ends = modules.select("file", line=pl.lit(_END, pl.Int32), end_line=pl.lit(_END, pl.Int32)).unique()
    stops = pl.concat([others, ends], how="vertical_relaxed").sort("file", "line")
    after_last = pl.col("end_line").cum_max().shift(fill_value=0).over("file") + 1
    gaps = stops.select("file", line=after_last, end_line=pl.col("line") - 1).filter(
        pl.col("line") <= pl.col("end_line")
    )
    return modules.join(gaps, "file")


def changes_of(spans: pl.DataFrame, history: History, prefix: str, *, first: bool = False) -> pl.DataFrame:
    """symbol, commit, file (its number) and lines: how many of a span's lines go back to a commit. A deletion has none.

    The commit is null for lines that are older than the history. `spans` are in the analysed commit's lines, and their
    files lie below `prefix`. With `first`, they are in those of the revision that the history starts after.
    """
    paths = history.paths.filter(first=first).select("path", number="file")
    placed = spans.join(paths, left_on=prefix + pl.col("file"), right_on="path")
    in_file = pl.col("number").cast(pl.Int64) * 2**32
    places = placed.select("symbol", "number", start=in_file + 2 * pl.col("line"), end=in_file + 2 * pl.col("end_line"))
    touches = history.touches.rename({"file": "number"}).select(
        "commit", first=in_file + pl.col("first"), last=in_file + pl.col("last")
    )
    met = places.join_where(touches, pl.col("start") <= pl.col("last"), pl.col("end") >= pl.col("first"))
    lines = pl.min_horizontal("end", "last") // 2 - (pl.max_horizontal("start", "first") + 1) // 2 + 1
    return met.group_by("symbol", "commit", file="number").agg(lines=lines.sum()).sort("symbol", "commit", "file")


def symbol_figures(model: CodeModel, history: History, prefix: str) -> pl.DataFrame:
    """A row for each symbol, with the `COUNTS` of its own lines and:

    age_days      since the oldest commit that its lines go back to; null if they are older than the history
    last_change   the id of the newest commit, or null
    last_fixes    commit and date of its newest fixes, the newest first
    recent_churn  of an entity: its share of its files' churn, by the edits that touched it
    recent_fixes  as a file's, but split among the functions, or the entities, that a fix changed
    activity      its changes, each divided by the root of how many it changed, and halved for every year of its age
    fresh_lines   the lines that changes have left, halved for every quarter of their age
    """
    changes = changes_of(symbol_spans(model), history, prefix)
    births = _births(changes, history)
    is_entity = pl.col("symbol") < model.entities.height
    rows = (
        changes.group_by("symbol", "commit", maintain_order=True)
        .agg(pl.sum("lines"))
        .join(counted_commits(history), "commit", maintain_order="left")
        .unique(["symbol", "original"], keep="first", maintain_order=True)
        .join(births, "symbol", "left", maintain_order="left")
        # A fix that brings a function into being is no fix of that function.
        .with_columns(fix=pl.col("fix") & pl.col("commit").ne_missing(pl.col("birth")))
        .with_columns(sharers=pl.len().over("commit", is_entity))
        .sort("symbol", "time", "commit", descending=[False, True, True])
    )
    fix = pl.struct(commit="id", date=pl.from_epoch("time").dt.to_string("%Y-%m-%d"))
    figures = rows.group_by("symbol").agg(
        **COUNTS,
        last_change=pl.first("id"),
        last_fixes=fix.filter(pl.col("fix") & IS_COUNTED).head(LAST_FIXES),
        recent_fixes=recent_fixes(pl.col("sharers")),
        activity=total(faded(CHANGE_HALF_LIFE) / pl.col("sharers").sqrt()),
        fresh_lines=total(faded(FRESH_HALF_LIFE) * pl.col("lines")),
    )
    every = pl.select(symbol=pl.int_range(model.symbols.height, dtype=pl.Int32))
    for part in (figures, births.drop("birth"), _churn(model, changes.filter(is_entity), history)):
        every = every.join(part, "symbol", "left", maintain_order="left")
    return every.drop("symbol").with_columns(
        pl.exclude("days_since_change", "age_days", "last_change", "last_fixes").fill_null(0),
        pl.col("last_fixes").fill_null([]),
    )


def _births(changes: pl.DataFrame, history: History) -> pl.DataFrame:
    """symbol, birth (a commit) and age_days of those whose lines all go back to a known commit."""
    oldest = changes.group_by("symbol").agg(birth=pl.min("commit"), is_older=pl.col("commit").has_nulls())
    born = oldest.filter(~pl.col("is_older"))
    age = (history.time - history.commits["time"].gather(born["birth"])).clip(lower_bound=0) // DAY
    return born.select("symbol", "birth", age_days=age)


def _churn(model: CodeModel, changes: pl.DataFrame, history: History) -> pl.DataFrame:
    """All of a file's churn is shared out, also that of its imports and of lines that are gone.

    A nested class's lines are also those of the class around it, so they count once in the whole.
    """
    edits = weighed_edits(history)
    files = edits.group_by("file").agg(file_churn=total(pl.col("churn")))
    touched = (pl.col("lines") + 1).log1p() * pl.col("churn")  # a deletion counts too
    held = (
        changes.join(edits, ["commit", "file"], maintain_order="left")
        .group_by("symbol", "file", maintain_order=True)
        .agg(touched=total(touched))
        .join(files, "file", maintain_order="left")
        .with_columns(is_outermost=pl.lit(outer_classes(model).is_null()).gather("symbol"))
    )
    whole = total(pl.col("touched") * pl.col("is_outermost")).over("file")
    share = (pl.col("touched") / whole).fill_nan(0).clip(upper_bound=1)
    shared = held.with_columns(churn=share * pl.col("file_churn"))
    return shared.group_by("symbol").agg(recent_churn=total(pl.col("churn")))
