"""Metrics of classes, files or procedures, from source or from a table file."""

from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

Role = Literal["metric", "name", "file", "label", "other label", "detail", "unused"]


@dataclass(frozen=True)
class Column:
    """What became of one column of a table file. `metric` is its name among the metrics, if it is one."""

    header: str
    role: Role
    metric: str | None = None


@dataclass(frozen=True)
class MetricTable:
    """Three things of equal length. Labels stand apart, so that no label-free method can see them.

    rows     name, file (either may be null) and row (counted from 1); from source also kind, line, end_line,
             language, package and component
    metrics  numeric columns under their canonical names; a missing value is null
    labels   true for defective, null for unknown; None for a table without labels
    bugs     the number of bugs in each row, where the label is a count
    columns  the mapping of a table file's columns; empty for source
    unit     what a row stands for: a class, a file or a procedure
    """

    name: str
    family: str
    rows: pl.DataFrame
    metrics: pl.DataFrame
    labels: pl.Series | None = None
    bugs: pl.Series | None = None
    columns: tuple[Column, ...] = ()
    unit: str = "class"

    def where(self, keep: pl.Series) -> "MetricTable":
        """The table with only the rows for which `keep` is true."""
        labels, bugs = (None if held is None else held.filter(keep) for held in (self.labels, self.bugs))
        return replace(self, rows=self.rows.filter(keep), metrics=self.metrics.filter(keep), labels=labels, bugs=bugs)
