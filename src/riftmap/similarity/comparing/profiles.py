"""A table summed up as the supports of all pairs of its items, on cuts that it shares with other tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from riftmap.model.table import MetricTable
from riftmap.similarity.mining.items import QUARTILES, Cuts, Floats, known_sorted, quantile_cuts, values_of

BINS = len(QUARTILES) + 1
MAX_METRICS = 200
_POINTS = 1_000
_BLOCK_ROWS = 1 << 14


@dataclass(frozen=True)
class Profile:
    """`counts[pair, i, j]` rows are in bin i of the pair's first metric and bin j of its second.

    `metrics` are sorted, and their pairs are in the order of `pairs_of`.
    """

    metrics: tuple[str, ...]
    counts: NDArray[np.uint32]

    def supports(self, metrics: Sequence[str]) -> NDArray[np.float32]:
        """A row for each pair of the sorted `metrics`: its bins' shares of the rows that have both values.

        The row is NaN where this table lacks one of the pair.
        """
        own = {metric: at for at, metric in enumerate(self.metrics)}
        at = np.array([own.get(metric, -1) for metric in metrics], dtype=np.int64)
        first, second = (at[side] for side in pairs_of(len(at)))
        known = (first >= 0) & (second >= 0)
        counts = self.counts[(first * (2 * len(own) - first - 1) // 2 + second - first - 1)[known]].reshape(-1, BINS**2)
        shares = np.full((len(known), BINS**2), np.nan, dtype=np.float32)
        shares[known] = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        return shares


@cache
def pairs_of(count: int) -> tuple[NDArray[np.intp], ...]:
    """The first and the second member of every pair."""
    return np.triu_indices(count, 1)


def informative(table: MetricTable) -> tuple[str, ...]:
    """The metrics that vary and that most rows have, sorted. A constant column is often one that was not measured."""
    most = table.metrics.height / 2
    return tuple(sorted(c.name for c in table.metrics if c.count() > most and c.min() != c.max()))


def common_cuts(tables: Sequence[MetricTable]) -> dict[str, tuple[float, ...]]:
    """The quartiles of each metric over all tables, in which each table weighs the same, whatever its size."""
    points: dict[str, list[Floats]] = {}
    for table in tables:
        for metric in informative(table):
            values = known_sorted(values_of(table.metrics[metric]))
            points.setdefault(metric, []).append(values[np.linspace(0, len(values) - 1, _POINTS).round().astype(int)])
    return {metric: quantile_cuts(np.concatenate(points[metric])) for metric in sorted(points)}


def profile(table: MetricTable, cuts: Cuts) -> Profile:
    """The cost is rows × metrics², as one matrix product."""
    metrics = tuple(metric for metric in informative(table) if metric in cuts)
    edges = np.full((len(metrics), BINS, 1), np.inf)
    for at, metric in enumerate(metrics):
        edges[at, : len(cuts[metric]), 0] = cuts[metric]
    together = np.zeros((len(metrics) * BINS,) * 2, dtype=np.uint32)
    for block in table.metrics[list(metrics)].iter_slices(_BLOCK_ROWS) if metrics else ():
        held = np.stack([values_of(column) for column in block])[:, None, :] <= edges
        held[:, 1:] &= ~held[:, :-1]
        items = held.reshape(-1, block.height).astype(np.float32)  # exact: a block's counts are far below 2²⁴
        together += (items @ items.T).astype(np.uint32)
    first, second = pairs_of(len(metrics))
    return Profile(metrics, together.reshape(len(metrics), BINS, len(metrics), BINS)[first, :, second, :])
