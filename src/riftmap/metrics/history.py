"""Figures of change for each file."""

import polars as pl

from riftmap.model.history import DAY, WINDOW_DAYS, History

YEAR_DAYS = 365
HALF_LIFE_DAYS = 180
WIDE_COMMIT = 20  # files; past this, each edit counts for less
SWEEP = 50  # files; past this, a commit is no fix, whatever its message says

FIGURES = ("changes", "changes_last_year", "fixes", "fixes_last_year", "authors", "days_since_change", "recent_churn")


def file_edits(history: History, files: pl.Series, prefix: str = "") -> pl.DataFrame:
    """file, commit, author, age, fix, weight: each change to one of `files`, which lie below `prefix`.

    `weight` is the logarithm of the edit's lines, halved for every half year of its age. A new file counts in full even
    in a wide commit, so that a squashed feature does not vanish.
    """
    age, width = pl.col("age"), pl.len().over("commit")
    lines = (pl.col("added") + pl.col("deleted")).clip(lower_bound=1)
    focus = pl.when("created").then(1).otherwise((WIDE_COMMIT / width).clip(upper_bound=1).sqrt())
    wanted = pl.DataFrame({"name": files, "path": prefix + files})
    known = history.paths.filter(~pl.col("first")).join(wanted, on="path")
    return (
        history.edits.join(history.commits.with_row_index("commit"), on="commit", maintain_order="left")
        .filter(~pl.col("mechanical"))
        .with_columns(age=((history.time - pl.col("time")) / DAY).clip(lower_bound=0))
        .with_columns(
            weight=lines.log1p() * focus * 0.5 ** (age / HALF_LIFE_DAYS), fix=pl.col("fix") & (width <= SWEEP)
        )
        .join(known, on="file", maintain_order="left")
        .select(pl.col("name").alias("file"), "commit", "author", "age", "fix", "weight")
    )


def figures_of(edits: pl.DataFrame, keys: pl.Series) -> pl.DataFrame:
    """`keys` and the `FIGURES` of each, from the `edits` that have it in the column of that name.

    Counts cover the last three years. `recent_churn` sums the weights.
    """
    age = pl.col("age")
    counted, last_year = age <= WINDOW_DAYS, age <= YEAR_DAYS
    figures = edits.group_by(keys.name).agg(
        changes=counted.sum(),
        changes_last_year=last_year.sum(),
        fixes=(pl.col("fix") & counted).sum(),
        fixes_last_year=(pl.col("fix") & last_year).sum(),
        authors=pl.col("author").filter(counted).n_unique(),
        days_since_change=age.min().cast(pl.UInt32),
        recent_churn=pl.col("weight").cum_sum().last(),  # in one fixed order, which `sum` does not promise
    )
    found = keys.to_frame().join(figures, on=keys.name, how="left", maintain_order="left")
    return found.with_columns(pl.exclude(keys.name, "days_since_change").fill_null(0))


def fixing_edits(history: History, files: pl.Series, prefix: str, since: int) -> pl.DataFrame:
    """commit, file: the fixes after `since` to any of `files`, by the paths that these had before the history began."""
    commits = history.commits.with_row_index("commit").filter("fix", ~pl.col("mechanical"), pl.col("time") > since)
    edits = history.edits.filter(pl.len().over("commit") <= SWEEP).join(commits, on="commit", how="semi")
    paths = history.paths.filter("first", pl.col("path").is_in((prefix + files).implode()))
    return edits.join(paths, on="file").select("commit", file=pl.col("path").str.strip_prefix(prefix)).sort(pl.all())
