"""A dependency graph that came from a file, and what every method on graphs shares."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from scipy.sparse import csgraph
else:
    csgraph = lazy_module("scipy.sparse.csgraph")

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Graph:
    """`weights[i, j]` is how much `nodes[i]` uses `nodes[j]`. Nodes are sorted, and none uses itself."""

    name: str
    nodes: tuple[str, ...]
    weights: csr_array


def knots(graph: csr_array) -> Ints:
    """A number from 0 for each strongly connected component, in no set order. A stored zero is no edge."""
    return np.asarray(csgraph.connected_components(graph != 0, connection="strong")[1])
