"""The cycles of a result: each cut with the classes behind it and what it gains."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, Protocol, TypeAlias, get_args

import numpy as np
import polars as pl
from msgspec.structs import replace
from scipy.sparse import csr_array

from riftmap.model.code import CodeModel
from riftmap.model.graph import knots
from riftmap.model.kinds import Level
from riftmap.model.levels import edges_at, merge_edges, uncounted_cycles
from riftmap.report.build.code_parts import labels
from riftmap.report.build.scope import IS_USE, Scope
from riftmap.report.result import Cut, Evidence, ReportedCycle

ReportedLevel: TypeAlias = Literal["package", "file", "component"]

LEVELS: tuple[ReportedLevel, ...] = get_args(ReportedLevel)
PAIRS_FOR_A_CUT = 4
TRIED_CUTS = 40  # of each cycle: the cheapest


class FoundCycle(Protocol):
    """A cycle as `structure/` finds it. That package is on the same floor, and so is not imported."""

    @property
    def level(self) -> str: ...
    @property
    def members(self) -> tuple[str, ...]: ...
    @property
    def edges(self) -> pl.DataFrame: ...


def cycles_part(
    cycles: Sequence[FoundCycle], model: CodeModel, scope: Scope, binding: pl.DataFrame
) -> list[ReportedCycle]:
    """The cycles that touch the focus, each with all of its cuts. `binding` holds the edges that can form a cycle."""
    focused = model.entities.filter(scope.in_focus)
    parts = []
    for level in LEVELS:
        touched = set(focused[level].unique())
        found = [c for c in cycles if c.level == level and not (scope.focus and touched.isdisjoint(c.members))]
        if found:
            cuts = _cuts(pl.concat(cycle.edges for cycle in found).filter("cut"), model, scope, level, binding)
            parts += [_cycle(cycle, level, cuts) for cycle in found]
    return parts


def uncounted_part(model: CodeModel) -> dict[str, str]:
    """For each level that most languages count, a note on those that do not."""
    levels: tuple[Level, ...] = ("package", "file")
    return {level: note for level in levels if (note := uncounted_cycles(model.files, level))}


def _cuts(
    cuts: pl.DataFrame, model: CodeModel, scope: Scope, level: Level, binding: pl.DataFrame
) -> dict[tuple[str, str], Cut]:
    """Each cut, with the pairs of entities behind it."""
    ends = ["source", "target"]
    uses = edges_at(model, level, binding.with_columns(user="source", used="target")).join(cuts, ends, "semi")
    # A type in a called method's signature is no line that anyone could change.
    uses = uses.filter(IS_USE | ~IS_USE.any().over(ends))
    pairs = merge_edges(uses, *ends, "user", "used").sort(-pl.col("count"), "file", "line", "user", "used")
    shown = pl.col("user", "used", "file", "line").head(PAIRS_FOR_A_CUT)
    names = labels(model).to_list()
    position = scope.position.tolist()

    def evidence(user: int, used: int, file: str, line: int) -> Evidence:
        pair = position[user], position[used]
        return Evidence(f"{names[user]} → {names[used]}", file, line, pair if min(pair) >= 0 else None)

    found = {}
    for source, target, count, total, *columns in pairs.group_by(ends).agg(pl.sum("count"), pl.len(), shown).rows():
        more = [Evidence(f"and {total - PAIRS_FOR_A_CUT:,} more")] if total > PAIRS_FOR_A_CUT else []
        found[source, target] = Cut(source, target, count, [*map(evidence, *columns), *more])
    return found


def _cycle(cycle: FoundCycle, level: ReportedLevel, known: dict[tuple[str, str], Cut]) -> ReportedCycle:
    sources, targets, counts, is_cut = (cycle.edges[name].to_list() for name in ("source", "target", "count", "cut"))
    uses = dict(zip(zip(sources, targets, strict=True), counts, strict=True))
    ends = list(compress(uses, is_cut))
    if len(ends) == 1:
        frees = {0: len(cycle.members)}
    elif level == "package":
        frees = _freed_members(cycle)
    else:
        frees = {}
    cuts = [
        replace(known[pair], against=uses.get(pair[::-1], 0), frees=frees.get(row)) for row, pair in enumerate(ends)
    ]
    cuts.sort(key=lambda cut: (-(cut.frees or 0) / cut.count, cut.count))
    return ReportedCycle(level, list(cycle.members), cuts)


def _freed_members(cycle: FoundCycle) -> dict[int, int]:
    """For each of the cheapest cuts, how many members are outside the largest cycle that is left without it."""
    size = len(cycle.members)
    names = pl.Enum(cycle.members)
    tails, heads = (cycle.edges[end].cast(names).to_physical().to_numpy() for end in ("source", "target"))
    freed = {}
    for row, edge in enumerate(np.flatnonzero(cycle.edges["cut"])[:TRIED_CUTS]):
        rest = csr_array((np.ones(len(tails) - 1), (np.delete(tails, edge), np.delete(heads, edge))), (size, size))
        freed[row] = size - int(np.bincount(knots(rest)).max())
    return freed
