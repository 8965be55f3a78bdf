"""The partition of highest TurboMQ, by ruin and recreate."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

import numpy as np
from scipy.sparse import csr_array

from riftmap.model.graph import Ints
from riftmap.structure.matrices import between_groups, off_diagonal, renumbered
from riftmap.structure.modules.methods.communities import stability
from riftmap.structure.modules.methods.mq_search import Network, search
from riftmap.structure.modules.methods.settings import Clustering, ClusteringSettings
from riftmap.structure.units import Units

ROUNDS_A_NODE = 90
FEWEST_ROUNDS = 20_000
MOST_ROUNDS = 2_000_000


def best_turbo_mq(units: Units, settings: ClusteringSettings) -> Clustering:
    """Maximises the measure of Bunch (Mitchell and Mancoridis, 2006). Cost: rounds × the degrees of a few nodes.

    A node with one neighbour is always best off beside it (Köhler et al., 2013), so the two are searched as one.
    """
    graph = (units.uses + units.uses.T).tocsr()
    nodes = _with_leaves_joined(graph)
    reduced = between_groups(graph, nodes)
    between = off_diagonal(reduced)
    rounds = min(max(ROUNDS_A_NODE * between.shape[0], FEWEST_ROUNDS), MOST_ROUNDS) if between.nnz else 0
    network = Network(
        starts=between.indptr.astype(np.int64),
        others=between.indices.astype(np.int64),
        weights=between.data,
        loops=reduced.diagonal(),
        degrees=reduced.sum(axis=1),
    )
    found = _interruptibly(lambda: search(network, rounds, settings.seed))
    labels = renumbered(found[nodes])
    return Clustering(labels, stability(graph, labels), between_groups(graph, labels))


def _with_leaves_joined(graph: csr_array) -> Ints:
    """A number for each node, which a node with one neighbour shares with that neighbour."""
    degrees = np.diff(graph.indptr)
    leaves = np.flatnonzero(degrees == 1)
    stems = graph.indices[graph.indptr[leaves]]
    anchors = np.arange(len(degrees))
    anchors[leaves] = np.where(degrees[stems] == 1, np.minimum(leaves, stems), stems)
    return renumbered(anchors)


def _interruptibly(work: Callable[[], Ints]) -> Ints:
    """Compiled code never looks for Ctrl-C, so it runs beside the thread that does."""
    result: Future[Ints] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
    return result.result()
