"""The order in which to run the tests that reach a change."""

from collections.abc import Sequence

import polars as pl

from riftmap.change.likeness import case_likeness, file_likeness

_COLUMNS = pl.Schema(
    {
        "file": pl.String(),
        "score": pl.Float64(),
        "case": pl.String(),
        "line": pl.Int32(),
        "distance": pl.Int32(),
        "evidence": pl.String(),
        "path": pl.List(pl.String()),
    }
)
# Chosen on the traced suites in docs/tests.md, where values a good way to either side do as well.
_FADING = 0.7  # what a case counts for each step by which it is farther than its file's nearest
_CROWD = 0.25  # the power of the number of cases
_NAMESAKE = 0.75  # what a fitting name adds


def best_first(found: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """One row for each case in the frames of `cases_reaching`. A file's cases stay together, the nearest first.

    The score is the file's, from 0 to 1. It is 1 only if the file was measured to run the code.
    """
    if not found:
        return _COLUMNS.to_frame()
    is_measured = pl.col("evidence") == "measured"
    cases = _with_likeness(pl.concat(found)).sort(~is_measured, "distance", nulls_last=True, maintain_order=True)
    distance = pl.col("distance")
    is_first = pl.struct("file", "case", "line").is_first_distinct()
    crowd = (_FADING ** (distance - distance.min())).filter(is_first).sum() ** _CROWD
    names = (1 + _NAMESAKE * pl.max("file_likeness")) * (1 + _NAMESAKE * pl.max("case_likeness"))
    weight = crowd * names / distance.min()
    estimate = (1 - 1 / (1 + weight)).over("file").fill_null(0).clip(0, 0.9999).round(4)
    cases = cases.with_columns(estimate=estimate).filter(is_first)
    cases = cases.with_columns(score=pl.when(is_measured.any().over("file")).then(1.0).otherwise("estimate"))
    order = (-pl.col("score"), -pl.col("estimate"), "file", "distance", -pl.col("case_likeness"), "line", "case")
    return cases.sort(order, nulls_last=True).select(_COLUMNS.names())


def _with_likeness(cases: pl.DataFrame) -> pl.DataFrame:
    rows = cases.select(pl.col("file", "goal_file", "case", "goal").fill_null("")).rows()
    return cases.with_columns(
        file_likeness=pl.Series([file_likeness(file, goal_file) for file, goal_file, _, _ in rows], dtype=pl.Float64),
        case_likeness=pl.Series([case_likeness(case, goal) for _, _, case, goal in rows], dtype=pl.Float64),
    )
