"""Each row's most similar rows."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from riftmap.structure import neighbours
from riftmap.structure.neighbours import nearest, telling


def vectors_with_many_ties(seed):
    return telling(csr_array((np.random.default_rng(seed).random((140, 8)) < 0.3) * 1.0))


@pytest.mark.parametrize("seed", range(5))
def test_no_row_that_is_left_out_is_nearer_than_one_that_is_kept(seed):
    vectors = vectors_with_many_ties(seed)
    cosines = (vectors @ vectors.T).toarray()
    np.fill_diagonal(cosines, 0)
    for every, found in zip(cosines, nearest(vectors, 6).toarray(), strict=True):
        kept = found > 0
        assert np.allclose(found[kept], every[kept])
        assert min(6, np.count_nonzero(every)) <= kept.sum() <= 7  # 7 if the row's copies have pushed it out
        assert every[~kept].max() <= found[kept].min(initial=1) + 1e-12


def test_the_size_of_the_blocks_changes_nothing(monkeypatch):
    vectors = vectors_with_many_ties(0)
    before = nearest(vectors, 6).toarray()
    monkeypatch.setattr(neighbours, "BLOCK_ROWS", 3)
    assert np.array_equal(nearest(vectors, 6).toarray(), before)


def test_rows_that_share_nothing_have_no_neighbours():
    assert nearest(telling(csr_array(np.eye(3))), 2).nnz == 0
