"""Each row's most similar rows."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from riftmap.structure.matrices import kept, off_diagonal, strongest, unit_rows

TELLING_COLUMNS = 40
MAX_HOLDERS = 400


def nearest(vectors: csr_array, count: int) -> csr_array:
    """The cosines of each row with its `count` nearest, judged by the rows' weightiest columns.

    A column counts for no more than `MAX_HOLDERS` rows, those where it weighs most, which keeps the cost linear.
    """
    size = vectors.shape[0]
    if not vectors.nnz:
        return csr_array((size, size))
    telling = unit_rows(strongest(vectors, TELLING_COLUMNS))
    columns = telling.T.tocsr()
    if np.diff(columns.indptr).max() > MAX_HOLDERS:
        columns = strongest(columns, MAX_HOLDERS)
    found = off_diagonal(csr_array(sp_matmul_topn(_narrow(telling), _narrow(columns), count + 1)))
    return kept(found, found.data > 0)


def _narrow(matrix: csr_array) -> csr_matrix:
    return csr_matrix((matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape)
