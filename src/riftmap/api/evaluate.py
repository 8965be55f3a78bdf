"""Ranking methods, measured on labelled tables."""

import logging
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from riftmap.api.gather import read_each, with_their_tables
from riftmap.api.outputs import check_output
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.files import replace_file

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger("riftmap")

AnyPath = str | os.PathLike[str]
Trial: TypeAlias = "tuple[pl.DataFrame, pl.DataFrame]"  # one table's results and curves

# Table 9 of Aziz, Khan and Nadeem (2021): percent classified correctly, with ck+inheritance and with ck.
PAPER = {
    "ant-1.7": (56, 54),
    "e-learning": (59.38, 50),
    "ivy-1.1": (52.25, 51.35),
    "nieruchomosci": (74.07, 62.96),
    "poi-1.5": (67.09, 52.32),
    "serapion": (75.56, 73.33),
    "synapse-1.0": (63.06, 60.51),
    "szybkafucha": (76, 72),
    "tomcat": (60.13, 58.25),
    "xalan-2.7": (60.13, 51.63),
}
PAPER_SETS = ("ck+inheritance", "ck")


@dataclass(frozen=True)
class Evaluation:
    """`results` has a row for each table and method: dataset, project, method, rows, labelled, defective, the
    measures, flagged_share and note. `curves` has the ROC and effort curves, averaged by project. `inputs` are the
    files that they come from."""

    results: "pl.DataFrame"
    curves: "pl.DataFrame"
    inputs: tuple[Path, ...] = field(default=(), kw_only=True)

    @cached_property
    def projects(self) -> "pl.DataFrame":
        """The measures of each method, averaged over each project's releases."""
        from riftmap.risk.evaluation.comparison import by_project

        return by_project(self.results)

    @cached_property
    def summary(self) -> "pl.DataFrame":
        """The measures of each method, averaged over the projects."""
        from riftmap.risk.evaluation.comparison import summarise

        return summarise(self.projects)

    @cached_property
    def comparisons(self) -> "pl.DataFrame":
        """Wins, losses, Wilcoxon tests and effect sizes over the projects, for each measure and pair of methods."""
        from riftmap.risk.evaluation.comparison import compare_methods

        return compare_methods(self.projects)

    def save_plots(self, path: AnyPath) -> None:
        """Write one SVG file with the curves and each measure's spread over the projects."""
        from riftmap.report.pictures.risk_plots import plots

        check_output(Path(path), self.inputs)
        replace_file(Path(path), plots(self.curves, self.projects))


def evaluate(
    tables: AnyPath | Iterable[AnyPath],
    methods: str | Sequence[str] = "blend",
    *,
    metrics: str | Sequence[str] = (),
    score_columns: str | Sequence[str] = (),
    effort: bool = False,
    reveal: int = 0,
    history: bool = True,
    scaling: str = "min-max",
    distance: str = "euclidean",
    seed: int = 0,
    name_column: str | None = None,
    label_column: str | None = None,
) -> Evaluation:
    """Measure methods on table files or folders of them, always beside largest-first and smallest-first.

    The method "all" stands for every one that the tables allow. Each method runs on each set in `metrics`, and with
    `effort` also ranked by effort. `score_columns` hold other tools' scores, higher for more risk, and no method sees
    them. `reveal` labels, drawn at random, go to the method "seeded", and their rows are measured for no method.
    Without `history`, methods see only metrics of the code. A file in a folder that is no labelled table is left out.
    """
    import polars as pl

    from riftmap.risk.evaluation.comparison import mean_curves
    from riftmap.risk.evaluation.trial import Plan, read_labelled, run_trial
    from riftmap.risk.methods import METHODS
    from riftmap.risk.settings import RiskSettings

    methods, sets, score_columns = _several(methods), _several(metrics), _several(score_columns)
    named = [method for method in methods if method != "all"]
    for method in named:
        choose("method", method, METHODS)
    if "all" in methods:
        methods = tuple(method for method in METHODS if reveal or method != "seeded")
    if "seeded" in named and reveal < 1:
        raise RiftmapError(
            "The seeded method needs a few labels. Add `--reveal 20` to show it that many of each table."
        )
    plan = Plan(methods, sets, effort, reveal, history, RiskSettings(scaling, distance, seed))

    def measure_table(path: Path) -> Trial:
        return run_trial(plan, *read_labelled(path, score_columns, name_column, label_column))

    given = [Path(tables)] if isinstance(tables, str | os.PathLike) else [Path(table) for table in tables]
    results, curves = (pl.concat(frames) for frames in zip(*_trials(given, measure_table), strict=True))
    inputs = tuple(path.absolute() for path in with_their_tables(given))
    return Evaluation(_without_idle_methods(results, named), mean_curves(curves), inputs=inputs)


def rerun_paper(folder: AnyPath, **options: Any) -> Evaluation:
    """The experiment of Aziz et al. on their ten PROMISE tables, found by name in `folder`.

    `results` gains the columns `published_accuracy` and `majority_accuracy`. `options` are those of `evaluate`.
    """
    import polars as pl

    from riftmap.tables.read import table_files

    found = {path.stem.lower(): path for path in reversed(table_files(Path(folder)))}
    if missing := [name for name in PAPER if name not in found]:
        raise RiftmapError(f"{folder} lacks {', '.join(missing)}. Give a folder with the paper's ten PROMISE tables.")
    evaluation = evaluate([found[name] for name in PAPER], "kmeans", metrics=PAPER_SETS, **options)
    published = {
        f"{name} kmeans/{metrics}": round(percent / 100, 4)
        for name, figures in PAPER.items()
        for metrics, percent in zip(PAPER_SETS, figures, strict=True)
    }
    key, share = pl.col("dataset").str.to_lowercase() + " " + pl.col("method"), pl.col("defective") / pl.col("labelled")
    results = evaluation.results.with_columns(
        published_accuracy=key.replace_strict(published, default=None, return_dtype=pl.Float64),
        majority_accuracy=pl.max_horizontal(share, 1 - share),
    )
    return replace(evaluation, results=results)


def _several(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names))


def _trials(given: Sequence[Path], measure_table: Callable[[Path], Trial]) -> list[Trial]:
    """Each file once. One that was named must be a labelled table; one that was found in a folder need not."""
    from riftmap.tables.read import table_files

    trials = []
    seen = set(given)
    for path in dict.fromkeys(given):
        if path.is_dir():
            files = [file for file in table_files(path) if file not in seen]
            seen.update(files)
            trials += read_each(files, measure_table)
        else:
            trials.append(measure_table(path))
    if not trials:
        raise RiftmapError(
            "There is no labelled table to evaluate. Give CSV, TSV, ARFF or xlsx files, or a folder of them."
        )
    return trials


def _without_idle_methods(results: "pl.DataFrame", named: Sequence[str]) -> "pl.DataFrame":
    """A method that ran on no table is an error if it was named, and is left out if it came with "all"."""
    from riftmap.risk.evaluation.trial import BASELINES

    ran = set(results.drop_nulls("accuracy")["method"])
    left_out = []
    for name, why in results.unique("method", maintain_order=True).select("method", "note").iter_rows():
        if name in ran or (name in BASELINES and name not in named):
            continue
        method = name.removesuffix(" by effort").partition("/")[0]
        if method in named or ran.issubset(BASELINES):
            raise RiftmapError(f"{name} ran on no table. {why}")
        log.info("Left out %s, which can run on no table. %s", name, why)
        left_out.append(name)
    return results.filter(~results["method"].is_in(left_out))
