"""Each row's most similar rows."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from riftmap.structure.matrices import kept, off_diagonal, strongest, tf_idf, unit_rows

TELLING_COLUMNS = 40
MAX_HOLDERS = 400


def telling(counts: csr_array) -> csr_array:
    """Each row's weightiest columns by TF-IDF, as a vector of length 1."""
    return unit_rows(strongest(tf_idf(counts), TELLING_COLUMNS))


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
    found = off_diagonal(csr_array(sp_matmul_topn(_narrow(vectors), _narrow(columns), count + 1)))
    return kept(found, found.data > 0)


def _narrow(matrix: csr_array) -> csr_matrix:
    return csr_matrix((matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape)
