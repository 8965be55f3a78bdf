"""The inner loop of the TurboMQ search, which Numba compiles.

A cluster's factor is `inside / volume`: twice the weight of its own edges, over the summed degrees of its nodes.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from riftmap.model.graph import Floats, Ints

Function = TypeVar("Function", bound=Callable[..., Any])

HOT, COLD = 0.01, 0.0003
MAX_RUINED = 12
MAX_STIRRED_DEGREE = 30
GAIN = 1e-11
MAX_VISITS = 4_000_000_000  # of edges: around a hub, every round reads very many


def _compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # no folder can hold the compiled code
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


@_compiled
def search(starts: Ints, others: Ints, weights: Floats, loops: Floats, degrees: Floats, rounds: int, seed: int) -> Ints:
    """Each round ruins a small region, lets its nodes find their best clusters, and is kept or undone by annealing."""
    np.random.seed(seed)
    size = len(loops)
    label, best, before = np.arange(size), np.arange(size), np.full(size, -1)
    inside, volume, members = loops.copy(), degrees.copy(), np.ones(size, np.int64)
    # Each cluster's nodes form a ring, and empty clusters a stack.
    after, behind, head = np.arange(size), np.arange(size), np.arange(size)
    empty, slot = np.zeros(size, np.int64), np.zeros(size, np.int64)
    queue, queued, changed = np.zeros(size, np.int64), np.zeros(size, np.bool_), np.zeros(size, np.int64)
    tie, touched, region = np.zeros(size), np.zeros(size, np.int64), np.zeros(size, np.int64)
    unsaved, listed = np.zeros(size, np.int64), np.zeros(size, np.bool_)  # the nodes where `best` may lag behind
    top = np.zeros(4, np.int64)  # the heights of `empty`, `queue`, `changed` and `unsaved`

    visits = np.zeros(1, np.int64)

    def factor(within: float, total: float) -> float:
        return within / total if total > 0 and within > 0 else 0.0

    def stir(node: Any) -> None:
        if not queued[node]:
            queued[node], queue[top[1]] = True, node
            top[1] += 1

    def move(node: int, new: int) -> float:
        old = label[node]
        if old == new:
            return 0.0
        lost = won = loops[node]
        visits[0] += starts[node + 1] - starts[node]
        for edge in range(starts[node], starts[node + 1]):
            lost += 2 * weights[edge] * (label[others[edge]] == old)
            won += 2 * weights[edge] * (label[others[edge]] == new)
        was = factor(inside[old], volume[old]) + factor(inside[new], volume[new])
        after[behind[node]], behind[after[node]], head[old] = after[node], behind[node], after[node]
        if members[new] == 0:
            top[0] -= 1
            empty[slot[new]], slot[empty[top[0]]] = empty[top[0]], slot[new]
            head[new] = after[node] = behind[node] = node
        else:
            after[node], behind[node] = after[head[new]], head[new]
            behind[after[node]] = after[head[new]] = node
        inside[old], volume[old], members[old] = inside[old] - lost, volume[old] - degrees[node], members[old] - 1
        inside[new], volume[new], members[new] = inside[new] + won, volume[new] + degrees[node], members[new] + 1
        if members[old] == 0:
            inside[old] = volume[old] = 0.0
            empty[top[0]], slot[old] = old, top[0]
            top[0] += 1
        if before[node] < 0:
            before[node], changed[top[2]] = old, node
            top[2] += 1
        label[node] = new
        return factor(inside[old], volume[old]) + factor(inside[new], volume[new]) - was

    def best_cluster(node: int, must_leave: bool) -> int:
        old, count = label[node], 0
        visits[0] += starts[node + 1] - starts[node]
        for edge in range(starts[node], starts[node + 1]):
            cluster = label[others[edge]]
            touched[count] = cluster
            count += tie[cluster] == 0
            tie[cluster] += weights[edge]
        rest = factor(inside[old] - loops[node] - 2 * tie[old], volume[old] - degrees[node]) if members[old] > 1 else 0
        choice, most = old, -np.inf if must_leave else factor(inside[old], volume[old]) - rest + GAIN
        if members[old] > 1 and factor(loops[node], degrees[node]) > most:
            choice, most = empty[top[0] - 1], factor(loops[node], degrees[node])
        for cluster in touched[:count]:
            joined = (inside[cluster] + loops[node] + 2 * tie[cluster]) / (volume[cluster] + degrees[node])
            gain = joined - inside[cluster] / volume[cluster]
            if gain > most and cluster != old:
                choice, most = cluster, gain
            tie[cluster] = 0
        return int(choice)

    def neighbour(node: int) -> int:
        return int(others[starts[node] + int(np.random.random() * (starts[node + 1] - starts[node]))])

    def stir_cluster(cluster: int) -> None:
        for _ in range(min(members[cluster], MAX_RUINED)):
            head[cluster] = after[head[cluster]]
            stir(head[cluster])

    linked = np.flatnonzero(np.diff(starts))
    for node in linked:
        stir(node)
    quality = record = 0.0
    for round in range(rounds):
        gain, progress = 0.0, max(round / rounds, visits[0] / MAX_VISITS)
        if progress > 1:
            break
        node = linked[int(np.random.random() * len(linked))]
        other, kind, count = neighbour(node), np.random.random(), 0
        if round == 0:
            pass
        elif kind < 0.3:  # dissolve a cluster
            while count < min(members[label[node]], 4 * MAX_RUINED):
                region[count], node, count = node, after[node], count + 1
        else:  # a pair, or a short walk, starts a cluster or joins one
            region[0], region[1], count = node, other, 2
            while count < min(size, MAX_RUINED) and np.random.random() < 0.4:
                region[count], count = neighbour(region[int(np.random.random() * count)]), count + 1
        target = empty[top[0] - 1] if kind < 0.7 and top[0] else label[neighbour(other)]
        for node in region[:count]:
            old = label[node]
            stir(node)
            gain += move(node, best_cluster(node, True) if kind < 0.3 else target)
            stir_cluster(old)
        if count:
            for edge in range(starts[other], min(starts[other + 1], starts[other] + MAX_STIRRED_DEGREE)):
                stir(others[edge])
        while top[1]:
            at = int(np.random.random() * top[1])
            top[1] -= 1
            node, queue[at] = queue[at], queue[top[1]]
            queued[node] = False
            old, new = label[node], best_cluster(node, False)
            if new != old:
                gain += move(node, new)
                stir_cluster(old)
                if starts[node + 1] - starts[node] <= MAX_STIRRED_DEGREE:
                    for edge in range(starts[node], starts[node + 1]):
                        stir(others[edge])
        heat = HOT * (COLD / HOT) ** progress
        if gain < heat * np.log(1 - np.random.random()):
            for node in changed[: top[2]]:
                move(node, before[node])
        else:
            quality += gain
            for node in changed[: top[2]]:
                if not listed[node]:
                    listed[node], unsaved[top[3]] = True, node
                    top[3] += 1
            if quality > record + GAIN:
                for node in unsaved[: top[3]]:
                    best[node], listed[node] = label[node], False
                record, top[3] = quality, 0
        before[changed[: top[2]]] = -1
        top[2] = 0
    return best
