"""The native dialect: Chidamber and Kemerer's metrics with mfa and ic, the same in every language."""

import numpy as np
import polars as pl

from riftmap.metrics.cohesion import lack_of_cohesion
from riftmap.metrics.inheritance import ancestry, inheritance_coupling, inherited_methods
from riftmap.model.code import CodeModel
from riftmap.model.table import MetricTable

IDENTITY = ("name", "kind", "file", "line", "end_line", "language", "package", "component")


def identities(model: CodeModel) -> pl.DataFrame:
    return model.entities.select(*IDENTITY, row=pl.int_range(1, pl.len() + 1))


def native_table(model: CodeModel) -> MetricTable:
    """One row for each entity, in the model's order."""
    entities = model.entities

    def tally(column: pl.Series) -> pl.Series:
        return pl.Series(np.bincount(column.to_numpy().astype(np.int64), minlength=entities.height))

    members = model.members.with_columns(member=pl.int_range(pl.len(), dtype=pl.Int32))
    methods = members.filter(pl.col("role") != "field")
    uses = model.entity_edges.filter(pl.col("kind") != "signature").select("source", "target").unique()
    partners = pl.concat([uses, uses.select(source="target", target="source")]).unique()
    called = model.calls.select("entity", "callee").unique()
    foreign = called.join(members.select("entity", callee="member"), on=["entity", "callee"], how="anti")
    depths, ancestors = ancestry(model)
    inherited = tally(inherited_methods(methods, ancestors)["entity"]) + entities["outside_methods"]
    defined = tally(methods.filter(pl.col("role") == "method")["entity"])
    highest = np.zeros(entities.height, dtype=np.int64)
    np.maximum.at(highest, methods["entity"].to_numpy(), methods["complexity"].to_numpy().astype(np.int64))
    wmc = tally(methods["entity"])
    metrics = pl.DataFrame(
        {
            "wmc": wmc,
            "dit": pl.Series(depths, dtype=pl.Int64),
            "noc": tally(model.bases["base"]),
            "cbo": tally(partners["source"]),
            "rfc": wmc + tally(foreign["entity"]),
            "lcom": lack_of_cohesion(model, members, ancestors, wmc.to_list()),
            "mfa": (inherited / (inherited + defined)).fill_nan(0.0).round(4),
            "ic": tally(inheritance_coupling(model, members, ancestors)["entity"]),
            "ca": tally(uses["target"]),
            "ce": tally(uses["source"]),
            "loc": entities["loc"].cast(pl.Int64),
            "complexity": entities["complexity"].cast(pl.Int64),
            "max_complexity": highest,
            "fields": tally(members.filter(pl.col("role") == "field")["entity"]),
        }
    )
    return MetricTable(model.name, "riftmap", identities(model), metrics)
