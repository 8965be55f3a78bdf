"""Communities of a weighted, undirected graph."""

import numpy as np
from graspologic_native import leiden_csr
from scipy.sparse import csr_array

from riftmap.model.graph import Floats, Ints
from riftmap.structure.matrices import (
    inverse,
    kept,
    membership,
    present,
    renumbered,
    row_numbers,
    strongest,
    with_values,
)

_NORMAL_AS_TANH = 0.85  # (1 + tanh(0.85 z)) / 2 is close to the normal distribution function


def leiden(graph: csr_array, resolution: float, seed: int, iterations: int = 1) -> Ints:
    """The partition of highest modularity that the Leiden algorithm finds (Traag et al., 2019). Cost: about O(m)."""
    size = graph.shape[0]
    if not graph.nnz:
        return np.arange(size)
    arrays = graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data.astype(float)
    _, found = leiden_csr(*arrays, size, resolution=resolution, seed=seed, iterations=iterations)
    return renumbered(np.array([found.get(node, -1 - node) for node in range(size)]))


def modularity(graph: csr_array, labels: Ints) -> float:
    """The share of the weight that lies inside groups, less that by chance (Newman and Girvan, 2004). Linear."""
    total = graph.sum()
    if not total:
        return 0.0
    inside = graph.data[labels[row_numbers(graph)] == labels[graph.indices]].sum()
    return float(inside / total - ((np.bincount(labels, graph.sum(axis=1)) / total) ** 2).sum())


def turbo_mq(uses: csr_array, labels: Ints) -> float:
    """The sum over modules of 2·inside / (2·inside + cut) (Mitchell and Mancoridis, 2002)."""
    return float(cohesion(uses, labels).sum())


def cohesion(uses: csr_array, labels: Ints) -> Floats:
    """For each group, the share of its members' dependencies, either way, whose other end is in the group too."""
    tails = labels[row_numbers(uses)]
    heads = labels[uses.indices]
    groups = int(labels.max(initial=-1)) + 1
    ends = np.bincount(tails, uses.data, groups) + np.bincount(heads, uses.data, groups)
    return np.asarray(2 * np.bincount(tails, uses.data * (tails == heads), groups) * inverse(ends))


def beyond_chance(graph: csr_array, labels: Ints) -> csr_array:
    """Nodes × groups: each tie, less what the node's degree and the group's would give by chance."""
    ties = (graph @ membership(labels)).tocsr()
    degrees = graph.sum(axis=1)
    nodes = row_numbers(ties)
    others = np.bincount(labels, degrees)[ties.indices] - (labels[nodes] == ties.indices) * degrees[nodes]
    return with_values(ties, np.maximum(ties.data - degrees[nodes] * others / (degrees.sum() or 1), 1e-9))


def stability(graph: csr_array, labels: Ints, head_start: float = 0) -> Floats:
    """The chance that a node's own group stays its strongest tie if its ties are drawn again at random.

    This is the normal approximation of a bootstrap over the ties. The own group starts with the share `head_start`
    of the node's degree. A node without ties gets one half.
    """
    groups = membership(labels)
    ties = beyond_chance(graph, labels)
    rivals = present(strongest(kept(ties, ties.indices != labels[row_numbers(ties)]), 1))
    lead = (ties * (groups - rivals)).sum(axis=1) + head_start * graph.sum(axis=1)
    spread = np.sqrt(((graph.power(2) @ groups) * (groups + rivals)).sum(axis=1))
    return np.asarray(0.5 + np.tanh(_NORMAL_AS_TANH * lead * inverse(spread)) / 2)
