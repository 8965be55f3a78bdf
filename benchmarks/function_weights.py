"""Fits the function model on public histories, and prints its accuracy with each project left out and its weights.

    python benchmarks/function_weights.py benchmarks/function_projects.csv REPOS [--keep FOLDER]

REPOS holds a clone of each repo as `owner+name`. A project is read at each of its dates, and its functions are labelled
by the fixes up to the next. The printed weights are the content of src/riftmap/risk/functions/weights.py.
"""

import argparse
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from clones import borrowed_clone

from riftmap import Analysis
from riftmap.api.analysis import subject_of
from riftmap.api.questions.function_risk import Knowledge, function_signals
from riftmap.api.questions.history import later_fixes
from riftmap.api.questions.risk import RiskRequest, ranking
from riftmap.risk.evaluation.measures import auc
from riftmap.risk.functions.model import CODE_TERMS, HISTORY_TERMS, stakes, terms
from riftmap.risk.functions.ranking import OVERHEAD, SPAN

FEWEST_FIXES = 40
RIDGE = 0.02
TOP = 20


@dataclass(frozen=True)
class Cut:
    """A project at one date. `shares` has each function's share of the later fixes, each split among its functions."""

    project: str
    language: str
    signals: pl.DataFrame
    values: pl.DataFrame
    shares: np.ndarray
    files: pl.DataFrame


def read_cut(clone: Path, patterns: list[str], at: str, until: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The functions with their signals and `fixed` shares, and the ranked files with `is_fixed`."""
    with borrowed_clone(clone) as folder:
        subject = subject_of(Analysis(folder, at=at, include=patterns, cache=False))
        end = subject.pinned.repository.resolve_moment(until)
        fixes = later_fixes(subject, end, None, "function").with_columns(fixed=1 / pl.len().over("commit"))
        fixed = fixes.group_by(symbol="function").agg(pl.sum("fixed"))
        signals = function_signals(subject, with_history=True).join(fixed, "symbol", "left", maintain_order="left")
        files = ranking(subject, RiskRequest(level="file", known=Knowledge(tests=False)))
        is_fixed = pl.col("file").is_in(later_fixes(subject, end, None, "file")["file"].implode())
        return signals.with_columns(pl.col("fixed").fill_null(0)), files.select("score", "lines", is_fixed=is_fixed)


def read_cuts(projects: Path, repos: Path, keep: Path) -> list[Cut]:
    cuts = []
    for repo, language, patterns, dates in pl.read_csv(projects).iter_rows():
        name = repo.replace("/", "+")
        for at, until in pairwise(dates.split()):
            kept = [keep / f"{name} {at} {level}.arrow" for level in ("functions", "files")]
            if not all(map(Path.exists, kept)):
                for frame, path in zip(read_cut(repos / name, patterns.split(), at, until), kept, strict=True):
                    frame.write_ipc(path)
            signals, files = map(pl.read_ipc, kept)
            fixed = signals["fixed"].to_numpy()
            if fixed.sum() >= FEWEST_FIXES:
                cuts.append(Cut(repo, language, signals, terms(signals), fixed / fixed.sum(), files))
    return cuts


def fit(cuts: list[Cut], names: list[str], start: dict[str, float] | None = None) -> dict[str, float]:
    """A Poisson model with an intercept for each cut, which therefore counts once. By Newton's method."""
    weights = np.array([start[name] if start else float(name == "lines") for name in names])
    tables = [cut.values.select(names).to_numpy() for cut in cuts]
    step = np.ones(1)
    while abs(step).max() > 1e-3:
        gradient = -RIDGE * weights
        curvature = RIDGE * np.eye(len(names))
        for cut, values in zip(cuts, tables, strict=True):
            expected = np.exp(values @ weights)
            expected /= expected.sum()
            mean = expected @ values
            gradient += cut.shares @ values - mean
            curvature += (values.T * expected) @ values - np.outer(mean, mean)
        step = np.linalg.solve(curvature, gradient)
        weights += step
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def measure(cut: Cut, stake: np.ndarray, per_line: bool = True) -> dict[str, float | None]:
    """The share of fixes in a tenth of the functions' lines, and of the top functions that got one."""
    lines = cut.signals.select(SPAN).to_series().to_numpy()
    by_effort = np.argsort(-stake / (lines + OVERHEAD if per_line else 1), kind="stable")
    read = by_effort[lines[by_effort].cumsum() <= lines.sum() / 10]
    top = np.argsort(-stake, kind="stable")[:TOP]
    return {
        "found": cut.shares[read].sum(),
        "top fixed": (cut.shares[top] > 0).mean(),
        "auc": auc(stake, cut.shares > 0),
    }


def by_project(rows: list[dict], *keys: str) -> pl.DataFrame:
    """Means in which each project counts once."""
    means = pl.DataFrame(rows).group_by("project", *keys, maintain_order=True).mean()
    return means.group_by(keys, maintain_order=True).agg(pl.len(), pl.col(pl.Float64).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep each project's signals for the next run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        keep = given.keep or Path(scratch)
        keep.mkdir(exist_ok=True)
        cuts = read_cuts(given.projects, given.repos, keep)
    models = {"CODE_WEIGHTS": fit(cuts, [*CODE_TERMS]), "HISTORY_WEIGHTS": fit(cuts, [*CODE_TERMS, *HISTORY_TERMS])}
    functions = []
    files = []
    for project in dict.fromkeys(cut.project for cut in cuts):
        others = [cut for cut in cuts if cut.project != project]
        left_out = {model: fit(others, list(weights), weights) for model, weights in models.items()}
        for cut in (cut for cut in cuts if cut.project == project):
            about = {"project": project, "language": cut.language}
            results = {
                "size": measure(cut, cut.signals["loc"].cast(float).to_numpy(), per_line=False),
                "commits": measure(cut, cut.signals["changes"].cast(float).to_numpy()),
                **{model: measure(cut, stakes(cut.values, weights)) for model, weights in left_out.items()},
            }
            functions += [about | {"order": order} | figures for order, figures in results.items()]
            is_fixed = cut.files["is_fixed"].to_numpy()
            aucs = {column: auc(cut.files[column].cast(float).to_numpy(), is_fixed) for column in ("lines", "score")}
            files.append(about | {"level": "file"} | aucs)
    with pl.Config(tbl_rows=-1, float_precision=3):
        print(f"{len(cuts)} cuts", by_project([{**row, "language": None} for row in functions], "order"))
        print(by_project([row for row in functions if row["order"] == "HISTORY_WEIGHTS"], "language", "order"))
        print("AUC of files by size and by the default", by_project(files, "language", "level"))
        print(by_project([{**row, "language": None} for row in files], "level"))
    for model, weights in models.items():
        print(f"{model} = {weights}")


if __name__ == "__main__":
    main()
