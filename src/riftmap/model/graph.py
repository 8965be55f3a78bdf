"""A dependency graph that came from a file, and what every method on graphs shares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]

SMALL_GRAPH = 64


@dataclass(frozen=True)
class Graph:
    """`weights[i, j]` is how much `nodes[i]` uses `nodes[j]`. Nodes are sorted, and none uses itself."""

    name: str
    nodes: tuple[str, ...]
    weights: csr_array


def knots(graph: csr_array) -> Ints:
    """A number from 0 for each strongly connected component, in no set order. A stored zero is no edge."""
    size = graph.shape[0]
    if size > SMALL_GRAPH:
        from scipy.sparse.csgraph import connected_components  # takes longer to import than a small report to make

        return np.asarray(connected_components(graph != 0, connection="strong")[1])
    reach = np.linalg.matrix_power((graph.toarray() != 0) | np.eye(size, dtype=bool), size)
    return np.unique(reach & reach.T, axis=0, return_inverse=True)[1].ravel()
