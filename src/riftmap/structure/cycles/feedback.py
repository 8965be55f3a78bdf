"""A cheap set of edges whose removal leaves a directed graph without cycles."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from riftmap.model.graph import Floats, Ints, knots
from riftmap.structure.matrices import members_of

MAX_PASSES = 8
EXACT_UP_TO = 12


def feedback_edges(size: int, sources: Ints, targets: Ints, costs: Floats) -> NDArray[np.bool_]:
    """Which of the distinct edges to cut. Each cut is needed: putting it back alone closes a cycle.

    The cheapest set is NP-hard to find. Nodes are put in a line, users before what they use, by the insertion search
    for the linear ordering problem, and the edges that point backwards are cut. Small cycles get the best line
    there is. Cost: O(m log m) a pass, and n² bits.
    """
    weights = csr_array((costs, (sources, targets)), shape=(size, size))
    rank = _line_up(weights)
    for knot in members_of(knots(weights)):
        if 2 < len(knot) <= EXACT_UP_TO:
            rank[knot[_best_order(weights[knot][:, knot].toarray())]] = np.sort(rank[knot])
    tails = rank[sources]
    heads = rank[targets]
    cut = tails > heads
    reach = _Reach(size, tails[~cut], heads[~cut])
    # A cut whose edge closes no cycle is taken back, the dearest first.
    spare = np.flatnonzero(cut & ~reach.leads(heads, tails))
    for edge in spare[np.argsort(-costs[spare], kind="stable")]:
        if not reach.leads(heads[edge], tails[edge]):
            cut[edge] = False
            reach.add_edge(tails[edge], heads[edge])
    return np.asarray(cut)


class _Reach:
    """One row of bits for each node: itself and all that it leads to. The first edges lead to higher numbers."""

    def __init__(self, size: int, tails: Ints, heads: Ints) -> None:
        reach = [1 << node for node in range(size)]
        order = np.argsort(-tails, kind="stable")
        for tail, head in zip(tails[order].tolist(), heads[order].tolist(), strict=True):
            reach[tail] |= reach[head]
        width = (size + 7) // 8
        rows = bytearray().join(row.to_bytes(width, "little") for row in reach)
        self._bits = np.frombuffer(rows, dtype=np.uint8).reshape(size, width)

    def leads(self, starts: Ints | slice, ends: Ints) -> NDArray[np.bool_]:
        """For single nodes too."""
        return (self._bits[starts, ends >> 3] >> (ends & 7) & 1).astype(bool)

    def add_edge(self, tail: Ints, head: Ints) -> None:
        if not self.leads(tail, head):
            self._bits[self.leads(slice(None), tail)] |= self._bits[head]


def _line_up(weights: csr_array) -> Ints:
    """Each node's place. A node moves to its best place among its neighbours until none can gain."""
    outgoing = weights.sum(axis=1)
    incoming = weights.sum(axis=0)
    place: list[float] = _ranks((incoming + 1) / (incoming + outgoing + 2)).tolist()
    net = (weights - weights.T).tocsr()
    bounds = net.indptr.tolist()
    others = net.indices.tolist()
    pulls = net.data.tolist()
    waiting = set(range(len(place)))
    for _ in range(MAX_PASSES):
        stirred: set[int] = set()
        for node in sorted(waiting):
            own = slice(bounds[node], bounds[node + 1])
            neighbours = sorted(zip(map(place.__getitem__, others[own]), pulls[own], strict=True))
            better = _better_place(place[node], neighbours)
            if better is not None:
                place[node] = better
                stirred.update(others[own])
        place = _ranks(np.array(place)).tolist()
        waiting = stirred
        if not waiting:
            break
    return np.array(place, dtype=np.int64)


def _better_place(here: float, neighbours: list[tuple[float, float]]) -> float | None:
    """`neighbours` has the place of each, in order, and what it costs to stand behind it rather than before it."""
    cost = 0.0
    cost_here = 0.0
    least = 0.0
    best_passed = 0
    for passed, (place, pull) in enumerate(neighbours, 1):
        cost += pull
        if place < here:
            cost_here = cost
        if cost < least:
            least = cost
            best_passed = passed
    if least >= cost_here:
        return None
    places = [place for place, _ in neighbours]
    before = places[best_passed - 1] if best_passed else places[0] - 2
    after = places[best_passed] if best_passed < len(places) else before + 2
    return (before + after) / 2


def _best_order(weights: Floats) -> list[int]:
    """The order with the least weight pointing backwards, by dynamic programming over the sets of leading nodes."""
    bits = 1 << np.arange(len(weights))
    holds = np.arange(2 * bits[-1])[:, None] & bits > 0
    backwards = holds @ weights.T
    sizes = holds.sum(axis=1)
    least = np.zeros(len(holds))
    last = np.zeros(len(holds), dtype=np.int64)
    for size in range(1, len(bits) + 1):
        sets = np.flatnonzero(sizes == size)
        costs = np.where(holds[sets], least[sets[:, None] ^ bits] + backwards[sets], np.inf)
        least[sets] = costs.min(axis=1)
        last[sets] = costs.argmin(axis=1)
    order = []
    rest = len(holds) - 1
    while rest:
        order.append(int(last[rest]))
        rest ^= 1 << order[-1]
    return order[::-1]


def _ranks(values: Floats) -> Ints:
    return np.argsort(np.argsort(values, kind="stable"))
