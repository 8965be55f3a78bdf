"""Which of a suite's files can reach each function."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from riftmap.change.reach.calls import link_calls
from riftmap.change.reach.cases import link_cases
from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.implicit import link_implicit
from riftmap.change.reach.spread import Bits, Nodes, Steps, arrivals, closure, one_bit_each, set_bits
from riftmap.model.code import CodeModel

# Test files are searched from in batches, which bounds the memory.
BATCH = 512


class FileBatch(NamedTuple):
    """Some test files from the `first` on, their cases' `nodes` with the `bits` of their files, and all they reach."""

    first: int
    nodes: Nodes
    starts: Nodes
    bits: Bits
    reached: Bits


class Suite:
    """`model` has the tests. `cases` has file, case, line, node and start, which is the file's place in `files`."""

    def __init__(self, model: CodeModel, marks: pl.DataFrame) -> None:
        self.code = MarkedCode(model, marks)
        link_calls(self.code)
        link_implicit(self.code)
        cases = link_cases(self.code)
        self.files = cases["file"].unique().sort()
        self.cases = cases.with_columns(start=pl.col("file").rank("dense").cast(pl.Int32) - 1)

    @cached_property
    def firm_steps(self) -> Steps:
        return self.code.network.steps(loose=False)

    @cached_property
    def all_steps(self) -> Steps:
        return self.code.network.steps(loose=True)

    def batches(self, steps: Steps) -> Iterator[FileBatch]:
        both_ways = steps.for_closure()
        for first in range(0, len(self.files), BATCH):
            cases = self.cases.filter(pl.col("start").is_between(first, first + BATCH, "left"))
            starts = cases["start"].to_numpy() - first
            bits = one_bit_each(starts, min(BATCH, len(self.files) - first))
            nodes = cases["node"].to_numpy()
            yield FileBatch(first, nodes, starts, bits, closure(both_ways, nodes, bits))


def reach_of_symbols(suite: Suite) -> pl.DataFrame:
    """test_files, distance, nearest_test and loose, for each symbol."""
    firm = _reach(suite, suite.firm_steps)
    is_reached = pl.lit(firm["test_files"] > 0)
    loose = _reach(suite, suite.all_steps)
    return firm.select(
        *(pl.when(is_reached).then(column).otherwise(loose[column]).alias(column) for column in firm.columns),
        loose=~is_reached & (loose["test_files"] > 0),
    )


def _reach(suite: Suite, steps: Steps) -> pl.DataFrame:
    far = np.iinfo(np.int32).max
    counts = np.zeros(steps.size, np.int32)
    distances = np.full(steps.size, far, np.int32)
    nearest = np.zeros(steps.size, np.int32)
    for batch in suite.batches(steps):
        counts += np.bitwise_count(batch.reached).sum(axis=1, dtype=np.int32)
        for arrival in arrivals(steps, batch.nodes, batch.bits, batch.reached):
            is_nearer = arrival.distance < distances[arrival.nodes]
            places, starts = set_bits(arrival.bits[is_nearer])
            nodes = arrival.nodes[is_nearer]
            distances[nodes] = arrival.distance
            nearest[nodes[places[::-1]]] = starts[::-1] + batch.first
    rows = pl.DataFrame({"test_files": counts, "distance": distances, "nearest": nearest})
    rows = rows.head(suite.code.symbols.height)
    is_reached = pl.col("test_files") > 0
    return rows.select(
        "test_files",
        pl.when(is_reached).then("distance"),
        nearest_test=pl.lit(suite.files).gather(pl.when(is_reached).then("nearest")),
    )
