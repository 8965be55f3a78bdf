"""How far apart two assignments of entities to modules are."""

import numpy as np
import polars as pl
from scipy.sparse import coo_array, csr_array, eye_array, hstack
from scipy.sparse.csgraph import maximum_bipartite_matching, min_weight_full_bipartite_matching

from riftmap.model.graph import Ints
from riftmap.structure.matrices import codes
from riftmap.structure.modules.results import Agreement


def overlap(a: Ints, b: Ints) -> csr_array:
    """How many entities each module of `a` shares with each of `b`. Modules are numbered from 0 without gaps."""
    return csr_array((np.ones(len(a), dtype=np.int64), (a, b)))


def moves_and_joins(shared: csr_array) -> int:
    """The one-way MoJo distance from the rows to the columns (Wen and Tzerpos, 2003). Cost: one bipartite matching."""
    cells = shared.tocoo()
    largest = shared.max(axis=1).toarray()
    best = cells.data == largest[cells.row]
    candidates = coo_array((cells.data[best], (cells.row[best], cells.col[best])), shape=shared.shape).tocsr()
    groups = (maximum_bipartite_matching(candidates, perm_type="column") >= 0).sum()
    return int(shared.sum() - largest.sum() + len(largest) - groups)


def mojofm(shared: csr_array) -> float:
    """MoJo as a percentage of the farthest that any assignment is from the columns (Wen and Tzerpos, 2004)."""
    groups = 0
    for size in np.sort(shared.sum(axis=0)).tolist():
        groups += groups < size
    farthest = int(shared.sum()) - groups
    return 100 * (1 - moves_and_joins(shared) / farthest) if farthest else 100.0


def adjusted_rand(shared: csr_array) -> float:
    """Agreement on pairs of entities, corrected for chance (Hubert and Arabie, 1985)."""
    sizes = (shared.data, shared.sum(axis=1), shared.sum(axis=0), np.array([shared.sum()]))
    both, rows, columns, pairs = (int((size * (size - 1) // 2).sum()) for size in sizes)
    room = pairs * (rows + columns) - 2 * rows * columns
    return 2 * (pairs * both - rows * columns) / room if room else 1.0


def _partners(shared: csr_array) -> Ints:
    """For each row, its column in the one-to-one matching that keeps most entities; past the last column if none."""
    unmatched = eye_array(shared.shape[0]) / (2 * shared.shape[0])
    return np.asarray(min_weight_full_bipartite_matching(hstack([shared, unmatched], format="csr"), maximize=True)[1])


def compare_assignments(a: pl.DataFrame, b: pl.DataFrame) -> Agreement:
    """Two frames of name and module, with unique names and at least one in common.

    a2a follows Le et al., 2015: adding or removing an entity costs two steps (it is also moved in or out), moving
    one costs one, and so does adding or removing a module.
    """
    sides = a.select("name", a="module").join(b.select("name", b="module"), on="name", how="full", coalesce=True)
    both = sides.drop_nulls().sort("name")
    left = codes(both["a"])
    right = codes(both["b"])
    shared = overlap(left, right)
    differing = both.filter(_partners(shared)[left] != right)
    alone = sides.filter(pl.any_horizontal(pl.col("a", "b").is_null()))
    status = pl.when(pl.col("b").is_null()).then(pl.lit("only in A")).when(pl.col("a").is_null())
    differences = pl.concat([differing, alone]).select(
        "name", status.then(pl.lit("only in B")).otherwise(pl.lit("differs")).alias("status"), "a", "b"
    )
    modules_a = a["module"].n_unique()
    modules_b = b["module"].n_unique()
    steps = abs(modules_a - modules_b) + 2 * alone.height + differing.height
    return Agreement(
        mojo=min(moves_and_joins(shared), moves_and_joins(shared.T.tocsr())),
        mojofm=mojofm(shared),
        ari=adjusted_rand(shared),
        a2a=100 * (1 - steps / (2 * (a.height + b.height) + modules_a + modules_b)),
        shared=both.height,
        modules_a=modules_a,
        modules_b=modules_b,
        differences=differences.sort("status", "name"),
    )
