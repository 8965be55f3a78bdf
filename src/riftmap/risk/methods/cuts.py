"""Methods that cut the graph of similar rows in two."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from riftmap.risk.clustering import steady
from riftmap.risk.sample import Floats, RiskVerdict, Sample
from riftmap.risk.scaling import scaled
from riftmap.risk.settings import RiskSettings
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from scipy.sparse import linalg
else:
    linalg = lazy_module("scipy.sparse.linalg")

MAX_DISTINCT_ROWS = 20_000
_DENSE_ROWS = 50
_BLOCK = 500


def spectral(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Zhang, Zheng, Zou and Hassan (2016): the normalised cut of the positive dot products of z-scores.

    Quadratic in the distinct rows, in time and memory.
    """
    return _cut(sample, lambda products: np.maximum(products, 0), eigenvector=2)


def signed_spectral(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Marjuni, Adji and Ferdiana (2019): the same with negative weights kept, and degrees from absolute values.

    A signed Laplacian has no constant eigenvector to pass over, so the cut is on its first.
    """
    return _cut(sample, lambda products: products, eigenvector=1)


def _cut(sample: Sample, weigh: Callable[[Floats], Floats], eigenvector: int) -> RiskVerdict:
    standard = scaled(sample.matrix(), "z-score")
    points, place, copies = np.unique(standard, axis=0, return_inverse=True, return_counts=True)
    if len(points) > MAX_DISTINCT_ROWS:
        raise RiftmapError(
            f"Spectral methods take at most {MAX_DISTINCT_ROWS:,} distinct rows, and there are {len(points):,}. "
            "Use the default method, or cla."
        )
    if len(points) < 3:  # too few for a graph: the row sums decide alone
        score = standard.sum(axis=1).round(9)
    else:
        with steady():
            score = _eigenvector(*_adjacency(points, copies, weigh), eigenvector)[place.ravel()]
        score = (score / (np.abs(score).max() or 1)).round(5)
        sums = standard.sum(axis=1)
        upper = score > 0
        if upper.all() or not upper.any() or sums[upper].mean() < sums[~upper].mean():
            score = -score
    return RiskVerdict(score + 0.0, score > 0, "on the side of the cut with the higher metrics")


def _adjacency(points: Floats, copies: np.ndarray, weigh: Callable[[Floats], Floats]) -> tuple[np.ndarray, Floats]:
    """The normalised adjacency matrix with equal rows merged, and what turns an eigenvector into rows' scores."""
    weights = np.empty((len(points), len(points)), dtype=np.float32)
    degrees = np.empty(len(points))
    for start in range(0, len(points), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(points)))
        block = weigh(points[rows] @ points.T)
        block[rows - start, rows] *= 1 - 1 / copies[rows]  # a row is tied to its copies, but not to itself
        weights[rows] = block
        degrees[rows] = np.abs(block) @ copies
    scale = np.sqrt(np.divide(copies, degrees, out=np.zeros_like(degrees), where=degrees > 0)).astype(np.float32)
    weights *= scale
    weights *= scale[:, None]
    return weights, scale / copies


def _eigenvector(adjacency: np.ndarray, unmerge: Floats, number: int) -> Floats:
    """The adjacency matrix's largest eigenvalues are the Laplacian's smallest."""
    if len(adjacency) <= _DENSE_ROWS:
        _, vectors = np.linalg.eigh(adjacency)
    else:
        start = np.random.default_rng(0).random(len(adjacency), dtype=np.float32)
        _, vectors = linalg.eigsh(adjacency, k=number, which="LA", v0=start, tol=1e-6)
    return np.asarray(vectors[:, -number] * unmerge)
