"""A dependency graph that came from a file, and the array types that the structure methods share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Graph:
    """`weights[i, j]` is how much `nodes[i]` uses `nodes[j]`. Nodes are sorted, and none uses itself."""

    name: str
    nodes: tuple[str, ...]
    weights: csr_array
