"""Groups of modules, so that no level shows more than a reader can take in."""

import numpy as np
from scipy.sparse import csr_array

from riftmap.model.graph import Ints
from riftmap.structure.matrices import members_of, off_diagonal, renumbered
from riftmap.structure.modules.methods.communities import leiden

FEWEST = 5
MOST = 20


def nest(attraction: csr_array, sizes: Ints) -> list[Ints]:
    """One array for each depth, from the top, with every module's node there. The last has a node for each module.

    A module that stands alone in its node has reached its place, and stays alone below.
    """
    graph = off_diagonal(attraction.tocsr())
    levels: list[Ints] = []
    nodes: Ints = np.zeros(len(sizes), dtype=np.int64)
    while not levels or nodes.max(initial=-1) + 1 < len(sizes):
        children = np.zeros(len(sizes), dtype=np.int64)
        for inside in members_of(nodes):
            few = len(inside) <= MOST
            children[inside] = np.arange(len(inside)) if few else _groups(graph[inside][:, inside], sizes[inside])
        nodes = renumbered(nodes * MOST + children)
        levels.append(nodes)
    return levels


def _groups(graph: csr_array, sizes: Ints) -> Ints:
    wanted = min(max(FEWEST, len(sizes) // 8), MOST // 2)
    for resolution in (1, 1.5, 2, 3, 5, 10, 100):
        groups = leiden(graph, resolution, seed=0)
        if groups.max() + 1 >= wanted:
            break
    else:
        groups = np.arange(len(sizes))
    ranks = np.argsort(np.argsort(-np.bincount(groups, sizes), kind="stable"))[groups]
    count = int(groups.max()) + 1
    if count <= MOST:
        return ranks
    # The smallest have nothing in common, and share a few groups evenly.
    shared = min(-(-count // MOST), MOST // 2)
    alone = MOST - shared
    return np.where(ranks < alone, ranks, alone + (ranks - alone) * shared // (count - alone))
