"""Each row's most similar rows."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from riftmap.model.graph import Floats, Ints
from riftmap.structure.matrices import damped, kept, off_diagonal, strongest, unit_rows, with_values

TELLING_COLUMNS = 40
MAX_HOLDERS = 150
BLOCK_ROWS = 128  # whose products with all other rows are held at a time


def telling(counts: csr_array, favour_shared: bool = False) -> csr_array:
    """Each row's weightiest columns by TF-IDF, as a vector of length 1. A column that only one row has links nothing.

    `favour_shared` prefers the columns that a module's worth of rows have to those that only two or three have.
    """
    holders = np.maximum(np.bincount(counts.indices, minlength=counts.shape[1]), 1)
    rarity = np.log((counts.shape[0] + 1) / holders) * (np.log(holders) if favour_shared else 1)
    shared = kept(counts, holders[counts.indices] > 1)
    return unit_rows(strongest(with_values(shared, damped(shared.data) * rarity[shared.indices]), TELLING_COLUMNS))


def nearest(vectors: csr_array, count: int) -> csr_array:
    """The cosines of each of the `telling` vectors with its `count` nearest.

    A column counts for no more than `MAX_HOLDERS` rows, those where it weighs most, which keeps the cost linear.
    """
    size = vectors.shape[0]
    if not vectors.nnz:
        return csr_array((size, size))
    columns = vectors.T.tocsr()
    if np.diff(columns.indptr).max() > MAX_HOLDERS:
        columns = strongest(columns, MAX_HOLDERS)
    blocks = (vectors[start : start + BLOCK_ROWS] @ columns for start in range(0, size, BLOCK_ROWS))
    # One more, since a row is among its own nearest.
    return off_diagonal(vstack([_largest_of_rows(block, count + 1) for block in blocks], format="csr"))


def _largest_of_rows(products: csr_array, count: int) -> csr_array:
    """Each row's `count` largest values, in their stored order. Unlike `strongest`, this sorts no whole row."""
    chosen = [start + _largest(products.data[start:end], count) for start, end in pairwise(products.indptr.tolist())]
    places = np.concatenate(chosen)
    bounds = np.searchsorted(places, products.indptr).astype(products.indptr.dtype)
    return csr_array((products.data[places], products.indices[places], bounds), shape=products.shape)


def _largest(values: Floats, count: int) -> Ints:
    """The places of the `count` largest values, in ascending order. Of equal values, the first are taken."""
    if len(values) <= count:
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    (places,) = (values >= least).nonzero()
    if surplus := len(places) - count:
        (tied,) = (values[places] == least).nonzero()
        places = np.delete(places, tied[-surplus:])
    return np.asarray(places)
