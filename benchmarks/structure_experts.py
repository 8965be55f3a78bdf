"""The default method against expert decompositions, with the shipped granularity and with one chosen on the others.

    python benchmarks/structure_experts.py EXPERTS TREES

EXPERTS holds a table NAME.csv with the columns file and module for each system, and TREES a folder NAME with its
listed files. One that is in no supported language counts as a module of its own.
"""

import argparse
import itertools
from pathlib import Path

import numpy as np
import polars as pl

from riftmap import Analysis
from riftmap.structure.matrices import codes, renumbered
from riftmap.structure.modules.agreement import adjusted_rand, mojofm, overlap
from riftmap.structure.modules.methods.default import Granularity, default_modules
from riftmap.structure.modules.methods.settings import ClusteringSettings
from riftmap.structure.units import file_units

SEEDS = 3
GRIDS = {
    "default": {
        "area_share": (0.15, 0.25, 0.33, 0.4, 0.5),
        "block_files": (50, 200, 800),
        "in_area": (0.03, 0.1, 0.3),
        "in_heap": (0.3, 0.5, 0.7),
    },
    "folderless": {"folderless": (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5), "fewest": (1, 6, 8, 10, 12, 16)},
}


def scores(files, expert, mode, granularity):
    """MoJoFM and ARI in percent, as means over the seeds."""
    rows = expert["file"].replace_strict(files.rows["file"], range(len(files)), default=-1).to_numpy()
    results = []
    for seed in range(SEEDS):
        labels = default_modules(files, ClusteringSettings(mode == "folderless", seed), granularity).labels
        found = renumbered(np.where(rows >= 0, labels[rows], -1 - np.arange(len(rows))))
        shared = overlap(found, codes(expert["module"]))
        results.append((mojofm(shared), 100 * adjusted_rand(shared)))
    return np.mean(results, axis=0)


def report(systems):
    for mode, grid in GRIDS.items():
        settings = [Granularity(**dict(zip(grid, values, strict=True))) for values in itertools.product(*grid.values())]
        table = np.array([[scores(*system, mode, setting) for setting in settings] for system in systems.values()])
        print(f"{mode:12} shipped: MoJoFM, ARI   left out: MoJoFM, ARI")
        rows = []
        for row, (name, system) in enumerate(systems.items()):
            chosen = np.delete(table, row, axis=0).sum(axis=(0, 2)).argmax()
            rows.append([*scores(*system, mode, Granularity()), *table[row, chosen]])
            print(f"{name:12}", *(f"{figure:10.1f}" for figure in rows[-1]))
        print(f"{'mean':12}", *(f"{figure:10.1f}" for figure in np.mean(rows, axis=0)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experts", type=Path)
    parser.add_argument("trees", type=Path)
    arguments = parser.parse_args()
    systems = {}
    for tree in sorted(arguments.trees.iterdir()):
        if (table := arguments.experts / f"{tree.name}.csv").exists():
            systems[tree.name] = file_units(Analysis(tree, all_files=True).model(words=True)), pl.read_csv(table)
    if len(systems) < 2:
        parser.error("at least two systems are needed, so that one can be left out")
    report(systems)


if __name__ == "__main__":
    main()
