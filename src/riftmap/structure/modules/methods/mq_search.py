"""The inner loop of the TurboMQ search, which Numba compiles.

A cluster's factor is `inside / volume`: twice the weight of its own edges, over the summed degrees of its nodes.

All of it is in one file, since Numba's cache does not notice a change to a function in another. Numba cannot cache
classes, so the state is in named tuples of arrays, where a number that changes is an array of one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from riftmap.model.graph import Floats, Ints

Function = TypeVar("Function", bound=Callable[..., Any])

FIRST_HEAT = 0.01
LAST_HEAT = 0.0003
DISSOLVE_BELOW = 0.3  # a round draws a number from 0 to 1: below this it dissolves a cluster,
FOUND_BELOW = 0.7  # below this a region starts a cluster, and otherwise a region joins one
WALK_ON = 0.4  # the chance that a region grows by one more node
MAX_RUINED = 12
MAX_DISSOLVED = 4 * MAX_RUINED
MAX_STIRRED_DEGREE = 30
LEAST_GAIN = 1e-11
MAX_VISITS = 4_000_000_000  # of edges: around a hub, every round reads very many


class Network(NamedTuple):
    """An undirected graph. The edges of node `n` lie from `starts[n]` up to `starts[n + 1]` in `others` and `weights`.

    `loops` has each node's weight with itself, and `degrees` all of its weight.
    """

    starts: Ints
    others: Ints
    weights: Floats
    loops: Floats
    degrees: Floats


class _Pile(NamedTuple):
    """A set of numbers: the first `height[0]` of `items`. `holds` says of each number whether it is among them."""

    items: Ints
    holds: NDArray[np.bool_]
    height: Ints


class _Clusters(NamedTuple):
    """A partition that is being changed. There are as many clusters as nodes, so many are empty."""

    label: Ints  # for each node, its cluster
    after: Ints  # for each node, the next in the ring of its cluster's nodes
    behind: Ints  # and the one before
    head: Ints  # for each cluster, one of its nodes
    members: Ints
    inside: Floats
    volume: Floats
    empty: Ints  # a stack of the empty clusters
    empty_count: Ints
    empty_place: Ints  # for each empty cluster, where it lies in that stack


class _Work(NamedTuple):
    """What the steps of the search share."""

    stirred: _Pile  # the nodes that are to look for a better cluster
    moved: _Pile  # the nodes that have moved in this round
    origin: Ints  # for each of those, the cluster that it was in before
    unsaved: _Pile  # the nodes that have moved since the best partition was saved
    region: Ints  # room for the nodes that a round ruins
    tie: Floats  # room for one node's weight to each cluster; all zero between uses
    tied: Ints  # room for the clusters that it has any weight to
    visits: Ints  # how many edges have been read


# The compiled code makes no array, so it can do without Numba's runtime (`_nrt`). That would count the references to
# every array in every call, and the search would take up to three times as long.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def _compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # no folder can hold the compiled code
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def _step(function: Function) -> Function:
    """Compiled into the function that calls it."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def search(graph: Network, rounds: int, seed: int) -> Ints:
    """Each node's cluster in the best partition that was seen. Cost: rounds × the degrees of a few nodes."""
    size = len(graph.loops)
    best = np.arange(size, dtype=np.int64)
    linked = np.flatnonzero(np.diff(graph.starts))
    _anneal(graph, _each_alone(graph), _new_work(size), linked, best, rounds, seed)
    return best


def _each_alone(graph: Network) -> _Clusters:
    nodes = np.arange(len(graph.loops), dtype=np.int64)
    return _Clusters(
        label=nodes.copy(),
        after=nodes.copy(),
        behind=nodes.copy(),
        head=nodes.copy(),
        members=np.ones_like(nodes),
        inside=graph.loops.copy(),
        volume=graph.degrees.copy(),
        empty=np.zeros_like(nodes),
        empty_count=_integers(1),
        empty_place=np.zeros_like(nodes),
    )


def _new_work(size: int) -> _Work:
    return _Work(
        stirred=_new_pile(size),
        moved=_new_pile(size),
        unsaved=_new_pile(size),
        origin=_integers(size),
        region=_integers(size),
        tie=np.zeros(size),
        tied=_integers(size),
        visits=_integers(1),
    )


def _new_pile(size: int) -> _Pile:
    return _Pile(items=_integers(size), holds=np.zeros(size, dtype=np.bool_), height=_integers(1))


def _integers(size: int) -> Ints:
    return np.zeros(size, dtype=np.int64)


@_compiled
def _anneal(graph: Network, clusters: _Clusters, work: _Work, linked: Ints, best: Ints, rounds: int, seed: int) -> None:
    """Each round ruins a small region, lets its nodes find their best clusters, and is kept or undone by annealing.

    The first round ruins nothing, and lets all `linked` nodes look. `best` is left with the best labels seen.
    """
    np.random.seed(seed)
    for node in linked:
        _put(work.stirred, node)
    quality = 0.0
    record = 0.0
    for number in range(rounds):
        progress = max(number / rounds, work.visits[0] / MAX_VISITS)
        if progress > 1:
            break
        gain = _ruin(graph, clusters, work, linked[_below(len(linked))], number == 0)
        gain = _recreate(graph, clusters, work, gain)
        heat = FIRST_HEAT * (LAST_HEAT / FIRST_HEAT) ** progress
        if gain < heat * np.log(1 - np.random.random()):
            _undo_round(graph, clusters, work)
        else:
            quality += gain
            _put_all(work.unsaved, work.moved)
            if quality > record + LEAST_GAIN:
                record = quality
                _save(clusters.label, work.unsaved, best)
        _clear(work.moved)


# The parts of a round


@_step
def _ruin(graph: Network, clusters: _Clusters, work: _Work, start: int, is_first: bool) -> float:
    """Forces the nodes of a region around `start` out of their clusters. Returns the gain, which is mostly a loss."""
    partner = _any_neighbour(graph, start)
    draw = np.random.random()
    dissolves = draw < DISSOLVE_BELOW
    if is_first:
        count = 0
    elif dissolves:
        count = _region_of_cluster(clusters, start, work.region)
    else:
        count = _region_of_walk(graph, start, partner, work.region)
    if draw < FOUND_BELOW and clusters.empty_count[0]:
        target = _an_empty_cluster(clusters)
    else:
        target = clusters.label[_any_neighbour(graph, partner)]
    gain = 0.0
    for place in range(count):
        node = work.region[place]
        old = clusters.label[node]
        _put(work.stirred, node)
        new = _best_cluster(graph, clusters, work, node, True) if dissolves else target
        gain += _move(graph, clusters, work, node, new)
        _stir_cluster(clusters, work.stirred, old)
    if count:
        _stir_neighbours(graph, work.stirred, partner)
    return gain


@_step
def _region_of_cluster(clusters: _Clusters, node: int, region: Ints) -> int:
    """Fills `region` with the nodes of the cluster of `node`, and returns their number."""
    count = min(int(clusters.members[clusters.label[node]]), MAX_DISSOLVED)
    for place in range(count):
        region[place] = node
        node = clusters.after[node]
    return count


@_step
def _region_of_walk(graph: Network, start: int, partner: int, region: Ints) -> int:
    """Fills `region` with a linked pair and a few nodes near it, and returns their number."""
    region[0] = start
    region[1] = partner
    count = 2
    while count < min(len(region), MAX_RUINED) and np.random.random() < WALK_ON:
        region[count] = _any_neighbour(graph, region[_below(count)])
        count += 1
    return count


@_step
def _recreate(graph: Network, clusters: _Clusters, work: _Work, gain: float) -> float:
    """Moves stirred nodes to their best clusters until none is left. Returns `gain` with what that adds."""
    while work.stirred.height[0]:
        node = _take_any(work.stirred)
        old = clusters.label[node]
        new = _best_cluster(graph, clusters, work, node, False)
        if new != old:
            gain += _move(graph, clusters, work, node, new)
            _stir_cluster(clusters, work.stirred, old)
            if _edge_count(graph, node) <= MAX_STIRRED_DEGREE:
                _stir_neighbours(graph, work.stirred, node)
    return gain


@_step
def _undo_round(graph: Network, clusters: _Clusters, work: _Work) -> None:
    for place in range(work.moved.height[0]):
        node = work.moved.items[place]
        _move(graph, clusters, work, node, work.origin[node])


@_step
def _save(label: Ints, unsaved: _Pile, best: Ints) -> None:
    for place in range(unsaved.height[0]):
        node = unsaved.items[place]
        best[node] = label[node]
    _clear(unsaved)


@_step
def _stir_cluster(clusters: _Clusters, stirred: _Pile, cluster: int) -> None:
    """A large cluster's nodes take turns."""
    for _ in range(min(clusters.members[cluster], MAX_RUINED)):
        clusters.head[cluster] = clusters.after[clusters.head[cluster]]
        _put(stirred, clusters.head[cluster])


@_step
def _stir_neighbours(graph: Network, stirred: _Pile, node: int) -> None:
    first = graph.starts[node]
    for edge in range(first, first + min(_edge_count(graph, node), MAX_STIRRED_DEGREE)):
        _put(stirred, graph.others[edge])


# One node's choice, and its move


@_step
def _best_cluster(graph: Network, clusters: _Clusters, work: _Work, node: int, must_leave: bool) -> int:
    """The cluster to which `node` adds most: its own, a neighbour's or an empty one."""
    count = _weigh_ties(graph, clusters.label, work, node)
    old = clusters.label[node]
    loop = graph.loops[node]
    degree = graph.degrees[node]
    has_company = clusters.members[old] > 1
    without = 0.0
    if has_company:
        without = _factor(clusters.inside[old] - loop - 2 * work.tie[old], clusters.volume[old] - degree)
    choice = old
    most = -np.inf if must_leave else _factor_of(clusters, old) - without + LEAST_GAIN
    if has_company and _factor(loop, degree) > most:
        choice = _an_empty_cluster(clusters)
        most = _factor(loop, degree)
    for place in range(count):
        cluster = work.tied[place]
        joined = (clusters.inside[cluster] + loop + 2 * work.tie[cluster]) / (clusters.volume[cluster] + degree)
        gain = joined - clusters.inside[cluster] / clusters.volume[cluster]
        if gain > most and cluster != old:
            choice = cluster
            most = gain
        work.tie[cluster] = 0
    return int(choice)


@_step
def _weigh_ties(graph: Network, label: Ints, work: _Work, node: int) -> int:
    """Fills `work.tie` and `work.tied` for `node`, and returns the number of clusters in the latter."""
    work.visits[0] += _edge_count(graph, node)
    count = 0
    for edge in range(graph.starts[node], graph.starts[node + 1]):
        cluster = label[graph.others[edge]]
        work.tied[count] = cluster
        count += work.tie[cluster] == 0  # no `if`: the processor could not foresee it
        work.tie[cluster] += graph.weights[edge]
    return count


@_step
def _move(graph: Network, clusters: _Clusters, work: _Work, node: int, new: int) -> float:
    """Puts `node` into the cluster `new`, and returns what that adds to TurboMQ."""
    old = clusters.label[node]
    if old == new:
        return 0.0
    work.visits[0] += _edge_count(graph, node)
    lost = graph.loops[node]
    won = graph.loops[node]
    for edge in range(graph.starts[node], graph.starts[node + 1]):
        cluster = clusters.label[graph.others[edge]]
        lost += 2 * graph.weights[edge] * (cluster == old)
        won += 2 * graph.weights[edge] * (cluster == new)
    before = _factor_of(clusters, old) + _factor_of(clusters, new)
    _unlink(clusters, node)
    _link(clusters, node, new)
    _count_in(clusters, new, won, graph.degrees[node])
    _count_out(clusters, old, lost, graph.degrees[node])
    if not work.moved.holds[node]:
        work.origin[node] = old
        _put(work.moved, node)
    return _factor_of(clusters, old) + _factor_of(clusters, new) - before


# Clusters


@_step
def _factor(inside: float, volume: float) -> float:
    return inside / volume if volume > 0 and inside > 0 else 0.0


@_step
def _factor_of(clusters: _Clusters, cluster: int) -> float:
    return _factor(clusters.inside[cluster], clusters.volume[cluster])


@_step
def _an_empty_cluster(clusters: _Clusters) -> int:
    return int(clusters.empty[clusters.empty_count[0] - 1])


@_step
def _unlink(clusters: _Clusters, node: int) -> None:
    following = clusters.after[node]
    preceding = clusters.behind[node]
    clusters.after[preceding] = following
    clusters.behind[following] = preceding
    clusters.head[clusters.label[node]] = following


@_step
def _link(clusters: _Clusters, node: int, cluster: int) -> None:
    if clusters.members[cluster] == 0:
        clusters.head[cluster] = node
        clusters.after[node] = node
    preceding = clusters.head[cluster]
    following = clusters.after[preceding]
    clusters.after[node] = following
    clusters.behind[node] = preceding
    clusters.behind[following] = node
    clusters.after[preceding] = node
    clusters.label[node] = cluster


@_step
def _count_in(clusters: _Clusters, cluster: int, inside: float, degree: float) -> None:
    if clusters.members[cluster] == 0:  # the top of the stack takes its place there
        top = _an_empty_cluster(clusters)
        clusters.empty[clusters.empty_place[cluster]] = top
        clusters.empty_place[top] = clusters.empty_place[cluster]
        clusters.empty_count[0] -= 1
    clusters.members[cluster] += 1
    clusters.inside[cluster] += inside
    clusters.volume[cluster] += degree


@_step
def _count_out(clusters: _Clusters, cluster: int, inside: float, degree: float) -> None:
    clusters.members[cluster] -= 1
    clusters.inside[cluster] -= inside
    clusters.volume[cluster] -= degree
    if clusters.members[cluster] == 0:
        clusters.inside[cluster] = 0.0  # without what rounding has left
        clusters.volume[cluster] = 0.0
        clusters.empty[clusters.empty_count[0]] = cluster
        clusters.empty_place[cluster] = clusters.empty_count[0]
        clusters.empty_count[0] += 1


# The graph, chance and piles


@_step
def _edge_count(graph: Network, node: int) -> int:
    return int(graph.starts[node + 1] - graph.starts[node])


@_step
def _any_neighbour(graph: Network, node: int) -> int:
    return int(graph.others[graph.starts[node] + _below(_edge_count(graph, node))])


@_step
def _below(limit: int) -> int:
    """A random number from 0 up to `limit`."""
    return int(np.random.random() * limit)


@_step
def _put(pile: _Pile, number: int) -> None:
    if not pile.holds[number]:
        pile.holds[number] = True
        pile.items[pile.height[0]] = number
        pile.height[0] += 1


@_step
def _put_all(pile: _Pile, others: _Pile) -> None:
    for place in range(others.height[0]):
        _put(pile, others.items[place])


@_step
def _take_any(pile: _Pile) -> int:
    place = _below(pile.height[0])
    number = pile.items[place]
    pile.height[0] -= 1
    pile.items[place] = pile.items[pile.height[0]]
    pile.holds[number] = False
    return int(number)


@_step
def _clear(pile: _Pile) -> None:
    for place in range(pile.height[0]):
        pile.holds[pile.items[place]] = False
    pile.height[0] = 0
