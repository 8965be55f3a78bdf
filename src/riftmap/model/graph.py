"""A dependency graph that came from a file, and what every method on graphs shares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Graph:
    """`weights[i, j]` is how much `nodes[i]` uses `nodes[j]`. Nodes are sorted, and none uses itself."""

    name: str
    nodes: tuple[str, ...]
    weights: sparse.csr_array


def knots(graph: sparse.csr_array) -> Ints:
    """A number from 0 for each strongly connected component, in no set order. A stored zero is no edge."""
    _, numbers = sparse.csgraph.connected_components(graph != 0, connection="strong")  # SciPy loads it on first use
    return np.asarray(numbers)
