"""Dendrograms of feature vectors, none of which is empty. Each method takes about n² steps and 4n² bytes."""

import heapq
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from riftmap.model.graph import Floats, Ints
from riftmap.structure.matrices import renumbered
from riftmap.structure.modules.methods.measures import VectorMeasure, products, similarities, squared_lengths
from riftmap.structure.modules.methods.settings import Merges

Linkage = Callable[[csr_array, VectorMeasure], Merges]


def single(vectors: csr_array, measure: VectorMeasure) -> Merges:
    """Two clusters are as similar as their most similar members (Sneath, 1957)."""
    return _by_rule(similarities(vectors, measure), lambda one, other, share: np.maximum(one, other))


def complete(vectors: csr_array, measure: VectorMeasure) -> Merges:
    """Two clusters are as similar as their least similar members (Sørensen, 1948)."""
    return _by_rule(similarities(vectors, measure), lambda one, other, share: np.minimum(one, other))


def average(vectors: csr_array, measure: VectorMeasure) -> Merges:
    """Two clusters are as similar as their members on average (Sokal and Michener, 1958)."""
    return _by_rule(similarities(vectors, measure), _mean)


def combined(vectors: csr_array, measure: VectorMeasure) -> Merges:
    """A cluster's vector is the sum of its members' (Saeed et al., 2003), and is compared like any other."""
    vectors = measure.prepared(vectors)
    both = products(vectors)
    lengths = squared_lengths(vectors)
    sets = _FeatureSets(vectors) if measure.on_sets else None

    def merge(kept: int, gone: int, share: float) -> Floats:
        lengths[kept] += lengths[gone] + both[kept, gone] * (-1 if sets else 2)
        return sets.unite(kept, gone, both) if sets else both[kept] + both[gone]

    def row(cluster: int) -> Floats:
        return measure.formula(both[cluster], lengths[cluster], lengths, vectors.shape[1])

    return _agglomerate(both, row, merge)


def divisive(vectors: csr_array, measure: VectorMeasure) -> Merges:
    """Keeps splitting the cluster of least mean similarity, by a splinter group (Macnaughton-Smith et al., 1964)."""
    similar = similarities(vectors, measure)
    np.fill_diagonal(similar, 0)
    size = len(similar)
    pairs = np.zeros((size - 1, 2), dtype=np.int64)
    heights = np.zeros(size - 1)
    waiting: list[tuple[float, int, Ints, Floats, Ints]] = []

    def enqueue(members: Ints, totals: Floats, node: Ints) -> None:
        """`node` is the cell of `pairs` that is to hold the cluster's number."""
        node[0] = members[0]
        if len(members) > 1:
            mean = totals.sum() / (len(members) * (len(members) - 1))
            heapq.heappush(waiting, (float(mean), int(members[0]), members, totals, node))

    enqueue(np.arange(size), similar.sum(axis=1, dtype=float), np.zeros(1, dtype=np.int64))
    for step in reversed(range(size - 1)):
        mean, _, members, totals, node = heapq.heappop(waiting)
        node[0] = size + step
        heights[step] = 1 - mean
        left, to_left = _splinter(similar, members, totals)
        enqueue(members[left], to_left[left], pairs[step, :1])
        enqueue(members[~left], (totals - to_left)[~left], pairs[step, 1:])
    return Merges(pairs, np.minimum.accumulate(heights[::-1])[::-1])


def average_of_groups(similar: Floats, sizes: Ints) -> Merges:
    """Average linkage that starts from groups of `sizes`, with the mean similarities `similar`."""
    return _by_rule(similar.astype(np.float32), _mean, sizes)


def cut(merges: Merges, leaves: int, made: int) -> Ints:
    """The clusters after the first `made` merges."""
    top = np.arange(leaves + made)
    top[merges.pairs[:made]] = leaves + np.arange(made)[:, None]
    for _ in range(made.bit_length()):  # each step doubles the reach
        top = top[top]
    return renumbered(top[:leaves])


def _mean(one: Floats, other: Floats, share: float) -> Floats:
    return other + share * (one - other)


def _splinter(similar: Floats, members: Ints, totals: Floats) -> tuple[np.ndarray, Floats]:
    """The odd one out leaves, then one by one all who are on average nearer to those who left than to the rest."""
    size = len(members)
    to_left = np.zeros(size)
    staying = totals.copy()
    mover = int(totals.argmin())
    for gone in range(1, size):
        to_left += similar[members[mover]].take(members)
        staying[mover] = np.inf
        # The mean similarity to those who left minus that to the rest, times the number of the rest.
        pull = to_left * ((size - 1) / gone) - staying
        mover = int(pull.argmax())
        if pull[mover] <= 1e-6:
            break
    return np.isinf(staying), to_left


def _by_rule(similar: Floats, rule: Callable[[Floats, Floats, float], Floats], sizes: Ints | None = None) -> Merges:
    return _agglomerate(
        similar, similar.__getitem__, lambda kept, gone, share: rule(similar[kept], similar[gone], share), sizes
    )


def _agglomerate(
    matrix: Floats,
    row: Callable[[int], Floats],
    merge: Callable[[int, int, float], Floats],
    weights: Ints | None = None,
) -> Merges:
    """Keeps merging the two most similar clusters (the generic algorithm of Müllner, 2011).

    `row` gives a cluster's similarities, and `merge` the row of `matrix` for the union of two. `bounds` never
    falls below a cluster's best similarity to a later cluster, and is made exact only when it leads.
    """
    size = len(matrix)
    pairs = np.zeros((size - 1, 2), dtype=np.int64)
    heights = np.zeros(size - 1)
    nodes = list(range(size))
    sizes = [1] * size if weights is None else weights.tolist()
    absent = np.zeros(size, dtype=np.float32)
    bounds = np.full(size - 1, np.inf, dtype=np.float32)
    for step in range(size - 1):
        while True:
            gone = int(bounds.argmax())
            later = row(gone)[gone + 1 :] + absent[gone + 1 :]
            kept = gone + 1 + int(later.argmax())
            bound = bounds[gone]
            bounds[gone] = later[kept - gone - 1]
            if bounds[gone] >= bound:
                break
        pairs[step] = [nodes[gone], nodes[kept]]
        heights[step] = 1 - bounds[gone]
        matrix[kept] = matrix[:, kept] = merge(kept, gone, sizes[kept] / (sizes[kept] + sizes[gone]))
        nodes[kept] = size + step
        sizes[kept] += sizes[gone]
        absent[gone] = bounds[gone] = -np.inf
        np.maximum(bounds[:kept], (row(kept) + absent)[:kept], out=bounds[:kept])
        bounds[kept : kept + 1] = np.inf
    return Merges(pairs, heights)


class _FeatureSets:
    """Each cluster's features, and for each feature one bit for each cluster that has it."""

    def __init__(self, vectors: csr_array) -> None:
        shared = vectors[:, np.bincount(vectors.indices, minlength=vectors.shape[1]) > 1]
        self._size = shared.shape[0]
        self._sets = [set(row.tolist()) for row in np.split(shared.indices, shared.indptr[1:-1])]
        self._holders = np.zeros((shared.shape[1], (self._size + 7) // 8), dtype=np.uint8)
        for cluster, features in enumerate(self._sets):
            self._add(cluster, features)

    def unite(self, kept: int, gone: int, both: Floats) -> Floats:
        """How many features the union shares with each cluster, by whichever way reads fewer features."""
        small, large = sorted((kept, gone), key=lambda cluster: len(self._sets[cluster]))
        new = self._sets[small] - self._sets[large]
        common = self._sets[small] & self._sets[large]
        shares = both[large] + (self._count(new) if len(new) < len(common) else both[small] - self._count(common))
        self._add(kept, new if kept == large else self._sets[gone] - common)
        self._sets[large] |= new
        self._sets[kept] = self._sets[large]
        self._sets[gone] = set()
        return np.asarray(shares)

    def _add(self, cluster: int, features: set[int]) -> None:
        self._holders[list(features), cluster >> 3] |= 128 >> (cluster & 7)

    def _count(self, features: set[int]) -> Floats:
        rows = list(features)
        counts = np.zeros(self._size, dtype=np.float32)
        for start in range(0, len(rows), 255):  # as many as a byte can count
            bits = np.unpackbits(self._holders[rows[start : start + 255]], axis=1, count=self._size)
            counts += bits.sum(axis=0, dtype=np.uint8)
        return counts


LINKAGES: dict[str, Linkage] = {
    "single": single,
    "complete": complete,
    "average": average,
    "combined": combined,
    "divisive": divisive,
}
