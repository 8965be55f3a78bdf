"""Figures of change, for files and for the entities in them."""

import polars as pl

from riftmap.model.history import History

DAY = 24 * 3600
YEAR_DAYS = 365
HALF_LIFE_DAYS = 180
WIDE_COMMIT = 50

_AGE = pl.col("age")
FIGURES = ("changes", "changes_last_year", "fixes", "fixes_last_year", "authors", "days_since_change", "recent_churn")


def file_figures(history: History, files: pl.Series, prefix: str = "") -> pl.DataFrame:
    """`file` and the `FIGURES` of each of `files`, which lie below `prefix` in the repository."""
    edits = history.edits.join(history.commits.with_row_index("commit"), on="commit", maintain_order="left")
    edits = edits.filter(~pl.col("mechanical")).with_columns(
        age=((history.time - pl.col("time")) / DAY).clip(lower_bound=0), width=pl.len().over("commit")
    )
    lines = (pl.col("added") + pl.col("deleted")).clip(lower_bound=1)
    weight = lines.log1p() * 0.5 ** (_AGE / HALF_LIFE_DAYS) * (WIDE_COMMIT / pl.col("width")).clip(upper_bound=1)
    figures = edits.group_by("file").agg(
        changes=pl.len(),
        changes_last_year=(_AGE <= YEAR_DAYS).sum(),
        fixes=pl.col("fix").sum(),
        fixes_last_year=(pl.col("fix") & (_AGE <= YEAR_DAYS)).sum(),
        authors=pl.col("author").n_unique(),
        days_since_change=_AGE.min().cast(pl.UInt32),
        recent_churn=weight.sum(),
    )
    known = history.paths.filter(~pl.col("first")).join(figures, on="file").drop("file")
    found = files.to_frame("file").join(
        known, left_on=prefix + pl.col("file"), right_on="path", how="left", maintain_order="left"
    )
    return found.select("file", *FIGURES).with_columns(pl.exclude("file", "days_since_change").fill_null(0))


def entity_figures(rows: pl.DataFrame, lines: pl.Series, by_file: pl.DataFrame) -> pl.DataFrame:
    """The `FIGURES` of each row's file. Entities that share a file share its churn by their lines."""
    joined = rows.select("file", lines=lines).join(by_file, on="file", how="left", maintain_order="left")
    share = (pl.col("lines") + 1) / (pl.col("lines") + 1).sum().over("file")
    return joined.with_columns(pl.col("recent_churn") * share).select(*FIGURES, shares_file=share < 0.5)


def fixing_edits(history: History, files: pl.Series, prefix: str, since: int) -> pl.DataFrame:
    """commit, file: the fixes after `since` to any of `files`, by the paths that these had before the history began.

    A commit that touches very many files is a sweep or a merged feature, whatever its message says.
    """
    commits = history.commits.with_row_index("commit").filter("fix", ~pl.col("mechanical"), pl.col("time") > since)
    edits = history.edits.filter(pl.len().over("commit") <= WIDE_COMMIT).join(commits, on="commit", how="semi")
    paths = history.paths.filter("first", pl.col("path").is_in((prefix + files).implode()))
    return edits.join(paths, on="file").select("commit", file=pl.col("path").str.strip_prefix(prefix)).sort(pl.all())
