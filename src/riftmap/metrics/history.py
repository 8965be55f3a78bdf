"""Figures of change for each file, and the counts that files share with functions and classes."""

import polars as pl

from riftmap.model.history import DAY, WINDOW_DAYS, History
from riftmap.support.frames import total

YEAR_DAYS = 365
CHURN_HALF_LIFE = 180  # days
FIX_HALF_LIFE = 730
WIDE_COMMIT = 20  # files; past this, each edit counts for less, and a commit is no fix whatever its message says

_AGE = pl.col("age")
IS_COUNTED = _AGE <= WINDOW_DAYS
# Of the rows of `counted_commits` that have changed one thing.
COUNTS = {
    "changes": IS_COUNTED.sum(),
    "changes_last_year": (_AGE <= YEAR_DAYS).sum(),
    "fixes": (pl.col("fix") & IS_COUNTED).sum(),
    "fixes_last_year": (pl.col("fix") & (_AGE <= YEAR_DAYS)).sum(),
    "authors": pl.col("author").filter(IS_COUNTED).n_unique(),
    "days_since_change": _AGE.min().cast(pl.UInt32),
}
FIGURES = (*COUNTS, "recent_churn", "recent_fixes")


def counted_commits(history: History) -> pl.DataFrame:
    """commit, original, id, time, author, fix, age (days) and width (files) of those that are not mechanical."""
    widths = history.edits.group_by("commit").agg(width=pl.len())
    commits = history.commits.with_row_index("commit").join(widths, "commit", maintain_order="left")
    return commits.filter(~pl.col("mechanical")).select(
        *("commit", "original", "id", "time", "author", "width"),
        fix=pl.col("fix") & (pl.col("width") <= WIDE_COMMIT),
        age=((history.time - pl.col("time")) / DAY).clip(lower_bound=0),
    )


def faded(half_life_days: float) -> pl.Expr:
    """What a commit still counts for, from 1 down."""
    return 0.5 ** (_AGE / half_life_days)


def weighed_edits(history: History) -> pl.DataFrame:
    """The edits of `counted_commits`, with the columns of both and their `churn`.

    That is the logarithm of an edit's lines, halved for every half year of its age. A new file counts in full even in
    a wide commit, so that a squashed feature does not vanish.
    """
    lines = (pl.col("added") + pl.col("deleted")).clip(lower_bound=1)
    focus = pl.when("created").then(1).otherwise((WIDE_COMMIT / pl.col("width")).clip(upper_bound=1).sqrt())
    edits = history.edits.join(counted_commits(history), "commit", maintain_order="left")
    return edits.unique(["file", "original"], keep="first", maintain_order=True).with_columns(
        fix=pl.col("fix") & ~pl.col("created"), churn=lines.log1p() * focus * faded(CHURN_HALF_LIFE)
    )


def recent_fixes(sharers: pl.Expr) -> pl.Expr:
    """Fixes, each split among the `sharers` that it changed and halved for every two years of its age."""
    return total(pl.col("fix") * faded(FIX_HALF_LIFE) / sharers)


def file_figures(history: History, files: pl.Series, prefix: str = "") -> pl.DataFrame:
    """`file` and the `FIGURES` of each of `files`, which lie below `prefix` in the repository."""
    figures = (
        weighed_edits(history)
        .group_by("file")
        .agg(**COUNTS, recent_churn=total(pl.col("churn")), recent_fixes=recent_fixes(pl.col("width")))
    )
    known = history.paths.filter(~pl.col("first")).join(figures, on="file").drop("file")
    wanted = pl.DataFrame({"file": files, "path": prefix + files})
    found = wanted.join(known, on="path", how="left", maintain_order="left").select("file", *FIGURES)
    return found.with_columns(pl.exclude("file", "days_since_change").fill_null(0))


def fixes_after(history: History, since: int) -> pl.DataFrame:
    """The rows of `counted_commits` for the fixes that were made after a time."""
    return counted_commits(history).filter("fix", pl.col("time") > since)


def fixing_edits(history: History, files: pl.Series, prefix: str, since: int) -> pl.DataFrame:
    """commit, file: the fixes after `since` to any of `files`, by the paths that these had before the history began."""
    edits = history.edits.join(fixes_after(history, since), on="commit", how="semi")
    paths = history.paths.filter("first", pl.col("path").is_in((prefix + files).implode()))
    return edits.join(paths, on="file").select("commit", file=pl.col("path").str.strip_prefix(prefix)).sort(pl.all())
