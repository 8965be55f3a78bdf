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
    tails, heads = rank[sources], rank[targets]
    cut = tails > heads
    reach = _reachable(size, tails[~cut], heads[~cut])
    spare = np.flatnonzero(cut & (reach[heads, tails >> 3] >> (tails & 7) & 1 == 0))
    for edge in spare[np.argsort(-costs[spare], kind="stable")]:
        tail, head = int(tails[edge]), int(heads[edge])
        if not reach[head, tail >> 3] >> (tail & 7) & 1:
            cut[edge] = False
            if not reach[tail, head >> 3] >> (head & 7) & 1:
                reach[np.flatnonzero(reach[:, tail >> 3] & (1 << (tail & 7)))] |= reach[head]
    return np.asarray(cut)


def _line_up(weights: csr_array) -> Ints:
    """Each node's place. A node moves to its best place among its neighbours until none can gain."""
    outgoing, incoming = weights.sum(axis=1), weights.sum(axis=0)
    place: list[float] = _ranks((incoming + 1) / (incoming + outgoing + 2)).tolist()
    net = (weights - weights.T).tocsr()
    bounds, others, pulls = net.indptr.tolist(), net.indices.tolist(), net.data.tolist()
    waiting = set(range(len(place)))
    for _ in range(MAX_PASSES):
        stirred: set[int] = set()
        for node in sorted(waiting):
            start, end = bounds[node], bounds[node + 1]
            near = sorted(zip(map(place.__getitem__, others[start:end]), pulls[start:end], strict=True))
            here, cost, current, least, gap = place[node], 0.0, 0.0, 0.0, 0
            for passed, (position, pull) in enumerate(near, 1):
                cost += pull
                if position < here:
                    current = cost
                if cost < least:
                    least, gap = cost, passed
            if least < current:
                before = near[gap - 1][0] if gap else near[0][0] - 2
                after = near[gap][0] if gap < len(near) else before + 2
                place[node] = (before + after) / 2
                stirred.update(others[start:end])
        place, waiting = _ranks(np.array(place)).tolist(), stirred
        if not waiting:
            break
    return np.array(place, dtype=np.int64)


def _best_order(weights: Floats) -> list[int]:
    """The order with the least weight pointing backwards, by dynamic programming over the sets of leading nodes."""
    bits = 1 << np.arange(len(weights))
    holds = np.arange(2 * bits[-1])[:, None] & bits > 0
    backwards, sizes = holds @ weights.T, holds.sum(axis=1)
    least, last = np.zeros(len(holds)), np.zeros(len(holds), dtype=np.int64)
    for size in range(1, len(bits) + 1):
        sets = np.flatnonzero(sizes == size)
        costs = np.where(holds[sets], least[sets[:, None] ^ bits] + backwards[sets], np.inf)
        least[sets], last[sets] = costs.min(axis=1), costs.argmin(axis=1)
    order, rest = [], len(holds) - 1
    while rest:
        order.append(int(last[rest]))
        rest ^= 1 << order[-1]
    return order[::-1]


def _ranks(values: Floats) -> Ints:
    return np.argsort(np.argsort(values, kind="stable"))


def _reachable(size: int, tails: Ints, heads: Ints) -> NDArray[np.uint8]:
    """One row of bits for each node: itself and all that it leads to. Every edge leads to a higher number."""
    reach = [1 << node for node in range(size)]
    order = np.argsort(-tails, kind="stable")
    for tail, head in zip(tails[order].tolist(), heads[order].tolist(), strict=True):
        reach[tail] |= reach[head]
    width = (size + 7) // 8
    rows = bytearray().join(row.to_bytes(width, "little") for row in reach)
    return np.frombuffer(rows, dtype=np.uint8).reshape(size, width)
