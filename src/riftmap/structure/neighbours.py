"""Each row's most similar rows."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from riftmap.structure.matrices import damped, kept, off_diagonal, strongest, unit_rows, with_values

TELLING_COLUMNS = 40
MAX_HOLDERS = 150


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
    # Without a threshold, a small matrix takes a path in the library that garbles products of zero.
    return off_diagonal(csr_array(sp_matmul_topn(_narrow(vectors), _narrow(columns), count + 1, threshold=0)))


def _narrow(matrix: csr_array) -> csr_matrix:
    return csr_matrix((matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape)
