"""Packages and files that depend on each other in a circle, and the edges to cut."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from riftmap.model.code import CodeModel
from riftmap.model.graph import knots
from riftmap.model.kinds import Level
from riftmap.model.levels import edges_at
from riftmap.structure.feedback import feedback_edges
from riftmap.structure.units import HEADER, stem

_EDGE_COLUMNS = {
    "source": pl.String(),
    "target": pl.String(),
    "cut": pl.Boolean(),
    "count": pl.Int64(),
    "file": pl.String(),
    "line": pl.Int64(),
    "places": pl.List(pl.String),
}


@dataclass(frozen=True)
class Cycle:
    """Members that all reach each other: a strongly connected component.

    edges   one row for each pair of members, cuts first and cheapest first: source, target, cut, count (of uses),
            file and line (the first use), places (the first `file:line` in each file that has a use)
    """

    level: Level
    members: tuple[str, ...]
    edges: pl.DataFrame

    @property
    def cuts(self) -> pl.DataFrame:
        """The edges without which the members form no cycle."""
        return self.edges.filter("cut")


def binding_edges(model: CodeModel, *, type_only: bool = False, deferred: bool = False) -> pl.DataFrame:
    """The rows of `model.edges` that can form a cycle.

    A package does not depend on the children that it only re-exports or starts, nor a header on its own source file.
    """
    edges = model.edges.filter(
        pl.col("written"), ~pl.col("type_only") | pl.lit(type_only), ~pl.col("deferred") | pl.lit(deferred)
    )
    paths = model.files["path"]
    homes = pl.lit(model.entities["file"].gather(edges["target"]))
    harmless = pl.lit(False)
    entry_points = paths.filter(paths.str.contains(r"(^|/)__main__\.py$"))
    if len(entry_points) or (edges["kind"] == "reexport").any():
        fronts = (pl.col("kind") == "reexport") | pl.col("file").is_in(entry_points.implode())
        harmless |= fronts & homes.str.starts_with(pl.col("file").str.replace(r"[^/]*$", ""))
    if paths.str.contains(HEADER).any():
        own_source = (stem(pl.col("file")) == stem(homes)) & ~homes.str.contains(HEADER)
        harmless |= pl.col("file").str.contains(HEADER) & own_source
    return edges.filter(~harmless)


def find_cycles(
    model: CodeModel, level: Level = "package", *, type_only: bool = False, deferred: bool = False
) -> tuple[Cycle, ...]:
    """The cycles at `level`, largest first. The flags count imports made for type checking or inside a function."""
    uses = edges_at(model, level, binding_edges(model, type_only=type_only, deferred=deferred))
    names = pl.concat([uses["source"], uses["target"]]).unique().sort()
    if names.is_empty():
        return ()
    ends = [uses[end].cast(pl.Enum(names)).to_physical().cast(pl.Int64).to_numpy() for end in ("source", "target")]
    graph = csr_array((np.ones(uses.height), ends), shape=(len(names), len(names)))
    knot = knots(graph)
    inside = uses.with_columns(tail=ends[0], head=ends[1]).filter(knot[ends[0]] == knot[ends[1]])
    if inside.is_empty():
        return ()
    pairs = _pairs(inside)
    nodes, compact = np.unique(pairs.select("tail", "head").to_numpy().T, return_inverse=True)
    cut = feedback_edges(len(nodes), compact[0], compact[1], pairs["count"].to_numpy().astype(float))
    pairs = pairs.with_columns(cut=cut, knot=knot[pairs["tail"].to_numpy()]).sort(
        ~pl.col("cut"), "count", "tail", "head"
    )
    parts = pairs.select(*(pl.col(name).cast(kind) for name, kind in _EDGE_COLUMNS.items()), "knot")
    cycles = [
        Cycle(level, tuple(edges["source"].unique().sort()), edges)
        for edges in parts.partition_by("knot", include_key=False)
    ]
    return tuple(sorted(cycles, key=lambda cycle: (-len(cycle.members), cycle.members)))


def _pairs(uses: pl.DataFrame) -> pl.DataFrame:
    count = pl.col("count").cast(pl.Int64).sum()
    in_file = uses.group_by("tail", "head", "file").agg(pl.col("source", "target").first(), count, pl.col("line").min())
    return (
        in_file.with_columns(places=pl.format("{}:{}", "file", "line"))
        .sort("tail", "head", "file")
        .group_by("tail", "head", maintain_order=True)
        .agg(pl.col("source", "target", "file", "line").first(), count, "places")
    )


def cycle_edges(cycles: Iterable[Cycle]) -> pl.DataFrame:
    """The edges of all `cycles` in one frame, after the columns level, cycle (counted from 1) and size."""
    schema = {"level": pl.String(), "cycle": pl.Int64(), "size": pl.Int64(), **_EDGE_COLUMNS}
    frames = [
        cycle.edges.select(
            pl.lit(cycle.level).alias("level"),
            pl.lit(number, pl.Int64).alias("cycle"),
            pl.lit(len(cycle.members), pl.Int64).alias("size"),
            pl.all(),
        )
        for number, cycle in enumerate(cycles, 1)
    ]
    return pl.concat([pl.DataFrame(schema=schema), *frames])
