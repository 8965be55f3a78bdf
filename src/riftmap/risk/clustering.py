"""Steps that the clustering methods share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from riftmap.risk.sample import Floats, Indices
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import threadpoolctl
    from sklearn import cluster, exceptions
else:
    threadpoolctl = lazy_module("threadpoolctl")
    cluster = lazy_module("sklearn.cluster")
    exceptions = lazy_module("sklearn.exceptions")


class Partition(NamedTuple):
    """A centre for each cluster, and a cluster for each point."""

    centres: Floats
    clusters: Indices


@contextmanager
def steady() -> Iterator[None]:
    """One thread, so that sums do not depend on the machine; and no warning that duplicates leave clusters empty."""
    # This loads scikit-learn, which must come first: only libraries that are loaded can be limited.
    convergence = exceptions.ConvergenceWarning
    with threadpoolctl.threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", convergence)
        yield


def k_means(points: Floats, k: int, seed: int, **options: Any) -> Partition:
    """At most `k` clusters. `options` are those of scikit-learn's `KMeans`. Call it under `steady`."""
    fit = cluster.KMeans(min(k, len(points)), random_state=seed, **{"n_init": 1, **options}).fit(points)
    return Partition(fit.cluster_centers_, fit.labels_.astype(np.intp))


def nearest(points: Floats, centres: Floats) -> Indices:
    """For each point, its nearest centre."""
    return np.asarray(((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1))
