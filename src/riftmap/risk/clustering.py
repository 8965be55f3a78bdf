"""Steps that the clustering methods share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from riftmap.risk.sample import Floats, Indices


@contextmanager
def steady() -> Iterator[None]:
    """One thread, so that sums do not depend on the machine; and no warning that duplicates leave clusters empty."""
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield


def k_means(points: Floats, k: int, seed: int, **options: Any) -> tuple[Floats, Indices]:
    """Centres, and each point's cluster. Call it under `steady`."""
    from sklearn.cluster import KMeans

    fit = KMeans(min(k, len(points)), random_state=seed, **{"n_init": 1, **options}).fit(points)
    return fit.cluster_centers_, fit.labels_.astype(np.intp)


def nearest(points: Floats, centres: Floats) -> Indices:
    return np.asarray(((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1))
