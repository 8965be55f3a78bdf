"""The speed of structure recovery, as ratios from one run.

python benchmarks/structure.py [--tree TREE] [--graphs FOLDER] [--classes 20000]

TREE is a large source tree, such as ITK. FOLDER holds `best.csv` (graph, best_mq, bunch_mq, bunch_cpu_s) and the
graphs under `mdg/`.
"""

import argparse
import multiprocessing
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
import polars as pl
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from riftmap import Analysis
from riftmap.graphs.edges import read_graph
from riftmap.structure.modules.methods.communities import turbo_mq
from riftmap.structure.modules.methods.linkage import LINKAGES
from riftmap.structure.modules.methods.measures import MEASURES, similarities
from riftmap.structure.modules.methods.settings import ClusteringSettings
from riftmap.structure.units import graph_units


def seconds(work, clock=perf_counter):
    start = clock()
    work()
    return clock() - start


def default_method(tree):
    code = Analysis(tree, all_files=True, cache=False)
    reading = seconds(lambda: code.model(words=True))
    print(f"{code.model().files.height:,} files, against reading them:")
    for name, work in {"modules": lambda: code.modules("file"), "moves": code.moves, "cycles": code.cycles}.items():
        print(f"  {name:10} {seconds(work) / reading:.3f}")


def made_up_vectors(classes, features=30_000, each=60):
    """Half of a class's features follow Zipf's law, and half come from one of 200 topics."""
    random = np.random.default_rng(0)
    ranks = (features ** random.random((classes, each))).astype(int)
    ranks[:, ::2] = (ranks[:, ::2] ** 0.6 + 150 * random.integers(200, size=(classes, 1))) % features
    return csr_array((np.ones(ranks.size), (np.repeat(np.arange(classes), each), ranks.ravel())))


def scipy_complete(vectors, measure):
    """SciPy takes distances, and gets them from riftmap, which is far quicker at that than `pdist`."""
    distances = squareform(similarities(vectors, measure), checks=False)
    return linkage(np.subtract(1, distances, out=distances), "complete")


def one_dendrogram(method, measure, classes):
    vectors = made_up_vectors(classes)
    taken = seconds(lambda: LINKAGES.get(method, scipy_complete)(vectors, MEASURES[measure]))
    return taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def hierarchical_methods(classes):
    print(f"{classes:,} classes, against SciPy's complete linkage:")
    runs = [("scipy", "jaccard"), *((method, "jaccard") for method in LINKAGES), ("combined", "cosine")]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        results = [fresh.submit(one_dendrogram, *run, classes).result() for run in runs]
    for (method, measure), (taken, peak) in zip(runs, results, strict=True):
        print(f"  {method:10} {measure:8} {taken / results[0][0]:.2f}  {peak:.1f} GB")


def turbo_mq_search(folder):
    from riftmap.structure.modules.methods.mq import best_turbo_mq

    known = pl.read_csv(folder / "best.csv")
    graphs = [graph_units(read_graph(folder / "mdg" / name, "mdg")) for name in known["graph"]]
    best_turbo_mq(graphs[0], ClusteringSettings())  # compiles
    found = []
    taken = seconds(
        lambda: found.extend(best_turbo_mq(graph, ClusteringSettings()).labels for graph in graphs), process_time
    )
    reached = pl.Series([turbo_mq(graph.uses, labels) for graph, labels in zip(graphs, found, strict=True)])
    print(f"mq on {len(graphs)} graphs:")
    print(f"  CPU time against Bunch's recorded total  {taken / known['bunch_cpu_s'].sum():.2f}")
    print(f"  graphs with at least Bunch's value       {(reached >= known['bunch_mq'] - 1e-6).sum()}")
    print(f"  mean distance below the best known       {(1 - reached / known['best_mq']).mean():.4%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tree", type=Path)
    parser.add_argument("--graphs", type=Path)
    parser.add_argument("--classes", type=int, default=20_000, help="0 skips the hierarchical methods")
    arguments = parser.parse_args()
    if arguments.classes:
        hierarchical_methods(arguments.classes)
    if arguments.tree:
        default_method(arguments.tree)
    if arguments.graphs:
        turbo_mq_search(arguments.graphs)


if __name__ == "__main__":
    main()
