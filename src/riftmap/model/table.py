"""Metrics of classes, files or procedures, from source or from a table file."""

from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class MetricTable:
    """Three things of equal length. Labels stand apart, so that no label-free method can see them.

    rows     name, file (either may be null) and row (counted from 1); from source also kind, line, end_line,
             language, package and component
    metrics  numeric columns under their canonical names; a missing value is null
    labels   true for defective, null for unknown; None for a table without labels
    """

    name: str
    family: str
    rows: pl.DataFrame
    metrics: pl.DataFrame
    labels: pl.Series | None = None
