"""Questions about the code as it is written: its files, dependencies and metrics."""

from typing import get_args

import polars as pl

from riftmap.api.inputs.options import Dialect
from riftmap.api.inputs.subject import Subject, remembered
from riftmap.metrics.functions import function_metrics
from riftmap.metrics.native import native_table
from riftmap.metrics.promise import promise_table
from riftmap.model.code import CodeModel
from riftmap.model.kinds import FileRole, Level
from riftmap.model.levels import edges_at, merge_edges, sources_at
from riftmap.model.table import MetricTable

_FILES = pl.Schema(dict.fromkeys(("path", "status", "reason", "detail", "role"), pl.String))


@remembered
def source_table(subject: Subject, dialect: Dialect) -> MetricTable:
    """The metrics of the entities, in the model's order."""
    model = subject.model_for(dialect)
    return native_table(model) if dialect == "native" else promise_table(model)


def class_rows(subject: Subject, dialect: Dialect) -> pl.DataFrame:
    """The metrics of the entities, largest first."""
    table = source_table(subject, dialect)
    rows = table.rows.select("name", "kind", "file", "line", "language", "package", "component")
    return _largest_first(rows.hstack(table.metrics.rename({"bytecode_loc": "loc"}, strict=False)))


def function_rows(model: CodeModel) -> pl.DataFrame:
    """The metrics of the functions, largest first."""
    return _largest_first(function_metrics(model).drop("symbol"))


def deps(model: CodeModel, level: Level) -> pl.DataFrame:
    """The dependencies at a level, the most used first."""
    edges = merge_edges(edges_at(model, level), "source", "target", "kind", flags=True)
    return edges.sort("count", descending=True, maintain_order=True)


def external_deps(model: CodeModel, level: Level) -> pl.DataFrame:
    """The uses of outside libraries at a level, the most used first."""
    uses = model.externals.with_columns(source=sources_at(model, level, model.externals), kind=pl.lit("import"))
    edges = merge_edges(uses.rename({"library": "target"}), "source", "target", "kind")
    return edges.sort("count", descending=True, maintain_order=True)


def libraries(model: CodeModel) -> pl.DataFrame:
    """The outside libraries, the most widely used first."""
    uses = model.externals.sort("file", "line").group_by("library")
    found = uses.agg(pl.n_unique("file").alias("files"), pl.sum("count"), pl.first("file", "line"))
    return found.sort("files", "library", descending=[True, False])


def files(model: CodeModel) -> pl.DataFrame:
    """The files that were parsed in part, then those left out, and then the rest."""
    roles = dict(model.files.select("path", "role").iter_rows())
    partial = {left.path for left in model.coverage.partial}
    rows = [(left.path, "partial", left.reason, left.detail, roles.get(left.path)) for left in model.coverage.partial]
    for left in model.coverage.skipped:
        role = left.reason if left.reason in get_args(FileRole) else None
        rows.append((left.path, "skipped", left.reason, left.detail, role))
    rows += [(path, "read", "", "", role) for path, role in roles.items() if path not in partial]
    return pl.DataFrame(rows, _FILES, orient="row")


def _largest_first(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.sort("loc", "name", "file", "line", descending=[True, False, False, False], maintain_order=True)
