"""Hierarchical clustering from end to end: vectors, a dendrogram, and its cut."""

import logging

import numpy as np
from scipy.sparse import csr_array

from riftmap.structure.matrices import between_groups
from riftmap.structure.modules.methods.communities import modularity, stability
from riftmap.structure.modules.methods.features import feature_vectors
from riftmap.structure.modules.methods.linkage import Linkage, cut
from riftmap.structure.modules.methods.measures import MEASURES
from riftmap.structure.modules.methods.settings import Clustering, ClusteringSettings, Merges
from riftmap.structure.neighbours import nearest, telling
from riftmap.structure.units import NEIGHBOURS, Units
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.text import counted

log = logging.getLogger("riftmap")

MAX_UNITS = 25_000
CUTS_TRIED = 100
ROUNDING = 1e-6


def hierarchical(linkage: Linkage, units: Units, settings: ClusteringSettings) -> Clustering:
    """Clusters the units' feature vectors (Tonella and Potrich, 2005). Cost: quadratic, in time and memory.

    A unit with an empty vector resembles nothing: it stays out of the dendrogram, as a module of its own.
    """
    measure = choose("similarity", settings.similarity or "jaccard", MEASURES)
    vectors = feature_vectors(units, settings.features)
    described = np.flatnonzero(np.diff(vectors.indptr))
    if len(described) > MAX_UNITS:
        raise RiftmapError(
            f"Hierarchical methods take at most {MAX_UNITS:,} entities, and here are {len(described):,}. "
            "Use --level file, --include or the default method."
        )
    if empty := len(units) - len(described):
        log.info("%s without any of the features: each is a module of its own.", counted(empty, "entity", "entities"))
    merges = Merges(np.zeros((0, 2), dtype=np.int64), np.zeros(0))
    if len(described) > 1:
        found = linkage(vectors[described], measure)
        nodes = np.concatenate([described, len(units) + np.arange(len(found.pairs))])
        merges = Merges(nodes[found.pairs], found.heights.clip(0, 1))
    near = nearest(telling(vectors), NEIGHBOURS)
    graph = (near + near.T).tocsr()
    labels = cut(merges, len(units), _merges_to_make(merges, graph, settings))
    return Clustering(labels, stability(graph, labels), between_groups(graph, labels), merges)


def _merges_to_make(merges: Merges, graph: csr_array, settings: ClusteringSettings) -> int:
    """By default, the cut of highest modularity on the graph of nearest neighbours that joins nothing unrelated."""
    if settings.count is not None:
        return max(len(merges.pairs) + 1 - settings.count, 0)
    ceiling = 1 - ROUNDING if settings.height is None else settings.height + ROUNDING
    most = int(np.searchsorted(np.maximum.accumulate(merges.heights), ceiling, side="right"))
    if settings.height is not None:
        return most
    tried = most + 1 - np.unique(np.geomspace(1, most + 1, CUTS_TRIED).round().astype(int))
    return int(max(tried.tolist(), key=lambda made: modularity(graph, cut(merges, graph.shape[0], made))))
