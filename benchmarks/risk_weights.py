"""Chooses the default ranking's weights, leaving one project out at a time, and prints the accuracy.

    python benchmarks/risk_weights.py DEFECTS RELEASES REPOS [--keep FOLDER]

DEFECTS holds the folders `jureczko` and `jira` of public defect tables. RELEASES is a CSV file with the columns
dataset, repo and commit, such as benchmarks/risk_releases.csv. REPOS holds a clone of each repo as `owner+name`.
"""

import argparse
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from clones import borrowed_clone

from riftmap import Analysis
from riftmap.api.analysis import subject_of
from riftmap.api.questions.function_risk import Knowledge
from riftmap.api.questions.risk import class_candidates
from riftmap.model.releases import project_of
from riftmap.risk.evaluation.measures import auc
from riftmap.risk.methods.blend import blended
from riftmap.risk.sample import Sample
from riftmap.risk.signals import WEIGHTS
from riftmap.tables.read import read_table, table_files

# Small whole numbers only: a finer grid would fit these projects and no others.
CHOICES = {"size": (1, 2, 3), "coupling": (0, 1, 2), "change": range(1, 8), "nearby": range(4)}
# Published labels are too few to choose these too. They come from the backtests of function_weights.py.
KEPT = {signal: weight for signal, weight in WEIGHTS.items() if signal not in CHOICES}
GRID = [dict(zip(CHOICES, weights, strict=True)) | KEPT for weights in product(*CHOICES.values())]


@dataclass(frozen=True)
class Case:
    """All rows are ranked, and those in `labelled` are measured."""

    setting: str
    project: str
    sample: Sample
    labelled: np.ndarray
    defective: np.ndarray

    def auc(self, weights: dict[str, int]) -> float:
        score = blended(self.sample, weights)
        return auc(score[self.labelled], self.defective)


def table_cases(defects: Path):
    for family, setting in (("jira", "tables with history"), ("jureczko", "tables without history")):
        for table in map(read_table, table_files(defects / family)):
            rows = np.arange(table.rows.height)
            yield Case(setting, project_of(table.name), Sample.of(table), rows, table.labels.to_numpy())


def release_cases(defects: Path, releases: Path, repos: Path, keep: Path):
    tables = {path.stem: path for family in ("jureczko", "jira") for path in table_files(defects / family)}
    for dataset, repo, commit in pl.read_csv(releases).iter_rows():
        kept = keep / f"{dataset}.arrow"
        if not kept.exists():
            features(repos / repo.replace("/", "+"), commit).write_ipc(kept)
        rows, table = pl.read_ipc(kept).with_row_index(), read_table(tables[dataset])
        key = "file" if table.unit == "file" else "name"
        # Of a file's classes, or of the copies of a class, the largest stands for it.
        largest = rows.sort("nested_loc", "index").unique(key, keep="last")
        found = largest.join(table.rows.select(key, defective=table.labels), on=key).sort("index")
        sample = Sample(rows.drop("index", "name", "file", "kind"), kinds=rows["kind"])
        yield Case("checkouts", project_of(dataset), sample, found["index"].to_numpy(), found["defective"].to_numpy())


def features(clone: Path, commit: str) -> pl.DataFrame:
    with borrowed_clone(clone) as folder:
        analysis = Analysis(folder, at=commit, include="*.java", cache=False)
        table = analysis.table()
        sample = class_candidates(subject_of(analysis), table, Knowledge()).sample
        return table.rows.select("name", "file", "kind").hstack(sample.metrics)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("defects", "releases", "repos"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep each release's metrics for the next run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        keep = given.keep or Path(scratch)
        keep.mkdir(exist_ok=True)
        cases = [*table_cases(given.defects), *release_cases(given.defects, given.releases, given.repos, keep)]

    candidates = [*GRID, WEIGHTS, {"size": 1}, {"size": 1e-9, "change": 1}]
    scores = np.array([[case.auc(weights) for weights in candidates] for case in cases])
    groups = sorted({(case.setting, case.project) for case in cases})
    means = np.array([scores[[(c.setting, c.project) == group for c in cases]].mean(axis=0) for group in groups])
    settings, projects = np.array(groups).T

    def best(without: str = "") -> int:
        """Each setting counts once. A project that is left out is left out of all of them."""
        kept = [means[(settings == setting) & (projects != without), : len(GRID)] for setting in np.unique(settings)]
        return int(np.mean([rows.mean(axis=0) for rows in kept], axis=0).argmax())

    held_out = [row[best(project)] for row, project in zip(means, projects, strict=True)]
    columns = {"size": means[:, -2], "change": means[:, -1], "shipped": means[:, -3], "left out": held_out}
    report = pl.DataFrame({"setting": settings, "project": projects, **columns})
    with pl.Config(tbl_rows=-1, float_precision=3):
        print(report.filter(setting="checkouts"))
        print(report.group_by("setting", maintain_order=True).agg(pl.len(), pl.col(*columns).mean()))
    print("Best on all projects:", GRID[best()], "Shipped:", WEIGHTS)


if __name__ == "__main__":
    main()
