"""Similarities of feature vectors, from 0 to 1 (Tonella and Potrich, 2005).

Each is a function of the vectors' product `both`, their products with themselves, and the number of features.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from riftmap.model.graph import Floats
from riftmap.structure.matrices import present, with_values

BLOCK_ROWS = 1024
MAX_DENSE_COLUMNS = 2048


def cosine(both: Floats, own: Floats, other: Floats, features: int) -> Floats:
    """X·Y / (‖X‖ ‖Y‖), on counts."""
    return np.asarray(both / np.sqrt(own) / np.sqrt(other))


def jaccard(both: Floats, own: Floats, other: Floats, features: int) -> Floats:
    """a / (a + b + c)."""
    return both / (own + other - both)


def matching(both: Floats, own: Floats, other: Floats, features: int) -> Floats:
    """Simple matching: (a + d) / (a + b + c + d)."""
    return (features - own - other + 2 * both) / features


def dice(both: Floats, own: Floats, other: Floats, features: int) -> Floats:
    """Sørensen-Dice: 2a / (2a + b + c)."""
    return 2 * both / (own + other)


@dataclass(frozen=True)
class VectorMeasure:
    """A formula that works `on_sets` sees only whether a unit has a feature, and not how often."""

    formula: Callable[[Floats, Floats, Floats, int], Floats]
    on_sets: bool = True

    def prepared(self, vectors: csr_array) -> csr_array:
        """Single precision halves the memory of the square matrix, and holds counts of shared features exactly."""
        return (present(vectors) if self.on_sets else vectors).astype(np.float32)


MEASURES = {
    "cosine": VectorMeasure(cosine, on_sets=False),
    "jaccard": VectorMeasure(jaccard),
    "matching": VectorMeasure(matching),
    "dice": VectorMeasure(dice),
}


def squared_lengths(vectors: csr_array) -> Floats:
    """Each row's product with itself."""
    return np.asarray(with_values(vectors, vectors.data**2).sum(axis=1))


def products(vectors: csr_array) -> Floats:
    """The product of every pair of rows. Common features multiply faster as a dense matrix, rare ones as sparse."""
    size = vectors.shape[0]
    holders = np.bincount(vectors.indices, minlength=vectors.shape[1])
    order = np.argsort(-holders, kind="stable")
    common = min(int((holders > size / 20).sum()), MAX_DENSE_COLUMNS)
    dense = vectors[:, order[:common]].toarray()
    rare = vectors[:, order[common:]]
    result = np.empty((size, size), dtype=np.float32)
    rare_columns = rare.T.tocsr()
    for block in _blocks(size):
        np.matmul(dense[block], dense.T, out=result[block])
        result[block] += (rare[block] @ rare_columns).toarray()
    return result


def similarities(vectors: csr_array, measure: VectorMeasure) -> Floats:
    """The similarity of every pair of rows, none of which is empty. Cost: 4n² bytes."""
    vectors = measure.prepared(vectors)
    result = products(vectors)
    lengths = squared_lengths(vectors)
    for block in _blocks(len(result), 16):
        result[block] = measure.formula(result[block], lengths[block, None], lengths, vectors.shape[1])
    return result


def _blocks(size: int, rows: int = BLOCK_ROWS) -> Iterator[slice]:
    return (slice(start, start + rows) for start in range(0, size, rows))
