"""The order in which to run the tests that reach a change."""

from collections.abc import Sequence

import polars as pl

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


def best_first(found: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """One row for each case in the frames of `cases_reaching`. A file's cases stay together, the nearest first."""
    if not found:
        return _COLUMNS.to_frame()
    is_measured = pl.col("evidence") == "measured"
    cases = pl.concat(found).sort(~is_measured, "distance", nulls_last=True, maintain_order=True)
    cases = cases.unique(["file", "case", "line"], keep="first")
    cases = cases.with_columns(estimate=(1 / pl.col("distance")).max().over("file").fill_null(0))
    cases = cases.with_columns(score=pl.when(is_measured.any().over("file")).then(1.0).otherwise("estimate").round(4))
    order = (-pl.col("score"), -pl.col("estimate"), "file", "distance", "line", "case")
    return cases.sort(order, nulls_last=True).select(_COLUMNS.names())
