"""Running methods on one labelled table, and measuring them."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from riftmap.model.releases import project_of
from riftmap.model.table import MetricTable
from riftmap.model.vocabulary import METRICS
from riftmap.risk.costs import Costs
from riftmap.risk.evaluation.comparison import degeneracy
from riftmap.risk.evaluation.measures import MEASURES, curves, measure
from riftmap.risk.methods.judge import judge
from riftmap.risk.metric_sets import select_metrics
from riftmap.risk.ranking import for_effort
from riftmap.risk.sample import Floats, RiskVerdict, Sample
from riftmap.risk.settings import RiskSettings
from riftmap.support.errors import RiftmapError, did_you_mean
from riftmap.tables.cells import Cells
from riftmap.tables.mapping import mapping_note
from riftmap.tables.read import to_table

log = logging.getLogger("riftmap")

BASELINES = ("largest-first", "smallest-first")
_RESULTS = pl.Schema(
    dict.fromkeys(("dataset", "project", "method"), pl.String)
    | dict.fromkeys(("rows", "labelled", "defective"), pl.Int64)
    | dict.fromkeys((*MEASURES, "flagged_share"), pl.Float64)
    | {"note": pl.String}
)

# A method's name, with its verdict or the reason why it has none.
Outcome = tuple[str, RiskVerdict | str]
# A user's method: a frame of metrics in, and a score for each row out, as anything that NumPy takes for an array.
OwnMethod = Callable[[pl.DataFrame], Any]


@dataclass(frozen=True)
class Plan:
    """What to run on every table. `reveal` labels are shown to the methods, and are then not measured.

    `own` has those of the `methods` that the user wrote.
    """

    methods: tuple[str, ...]
    metric_sets: tuple[str, ...]
    effort: bool
    reveal: int
    history: bool
    settings: RiskSettings
    own: Mapping[str, OwnMethod] = field(default_factory=dict)


def labelled_table(
    name: str, path: Path, cells: Cells, score_columns: Sequence[str], name_column: str | None, label_column: str | None
) -> tuple[MetricTable, dict[str, Floats]]:
    """A table without its score columns, and those columns."""
    for header in score_columns:
        if header not in cells.headers:
            hint = did_you_mean(header, cells.headers) or " Check its header."
            raise RiftmapError(f"{path} has no column {header!r}.{hint}")
    # Under its own header, such as `predicted_bugs`, a score could be taken for a label.
    neutral = {header: f"outside score {number}" for number, header in enumerate(score_columns, 1)}
    cells = replace(cells, headers=tuple(neutral.get(header, header) for header in cells.headers))
    table = replace(to_table(path, cells, name_column, label_column, needs_labels=True), name=name)
    if table.labels is None or not table.labels.count():
        raise RiftmapError(f"{path} has no labels to measure against. Name their column with --label-column.")
    if table.labels.all() and not METRICS.keys() & table.metrics.columns:  # such as the results of an evaluation
        raise RiftmapError(f"{path} has neither a clean row nor a known metric. Give a table of classes or files.")
    if unread := [header for header, alias in neutral.items() if alias not in table.metrics]:
        raise RiftmapError(f"{path}: the column {unread[0]!r} holds no scores. Give a column of numbers.")
    log.info("%s", mapping_note(table))
    scores = {header: Sample(table.metrics.select(alias)).matrix()[:, 0] for header, alias in neutral.items()}
    return replace(table, metrics=table.metrics.drop(neutral.values())), scores


def run_trial(plan: Plan, table: MetricTable, scores: Mapping[str, Floats]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The results and the curves of the plan's methods, of the given `scores` and of the baselines."""
    assert table.labels is not None
    labelled = table.labels.is_not_null().arg_true().to_numpy()
    if plan.reveal >= len(labelled):
        raise RiftmapError(f"{table.name} has only {len(labelled):,} labels, so none would be left. Reveal fewer.")
    revealed = np.random.default_rng(plan.settings.seed).choice(labelled, plan.reveal, replace=False).tolist()
    settings = replace(plan.settings, known={row: table.labels[row] for row in revealed})
    sample = Sample.of(table) if plan.history else Sample.of(table).without_history()
    outcomes = _outcomes(replace(plan, settings=settings), sample, scores)
    return measure_outcomes(table.name, list(outcomes), table.labels.clone().scatter(revealed, None), sample.costs())


def measure_outcomes(
    dataset: str, outcomes: Sequence[Outcome], labels: pl.Series, costs: Costs | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The results and the curves, on the rows whose label is known."""
    known = labels.is_not_null().to_numpy()
    defective = labels.drop_nulls().to_numpy()
    costs = costs and costs.take(known)
    project = project_of(dataset)
    doubt = degeneracy(defective)
    about = {
        "dataset": dataset,
        "project": project,
        "rows": len(known),
        "labelled": known.sum(),
        "defective": defective.sum(),
    }
    rows = []
    drawn = []
    for method, verdict in outcomes:
        if isinstance(verdict, str):
            rows.append(about | {"method": method, "note": verdict})
            points = curves(np.zeros(0), defective[:0], None)
        else:
            verdict = RiskVerdict(verdict.score[known], verdict.flagged[known])
            note = doubt or ("" if np.ptp(verdict.score) else "every row has the same score")
            rows.append(about | {"method": method, "note": note} | measure(verdict, defective, costs))
            points = curves(verdict.score, defective, costs)
        drawn.append(points.with_columns(project=pl.lit(project), method=pl.lit(method)))
    return pl.DataFrame(rows, _RESULTS), pl.concat(drawn)


def _outcomes(plan: Plan, sample: Sample, scores: Mapping[str, Floats]) -> Iterator[Outcome]:
    asked = [method for method in plan.methods if method not in BASELINES]
    for method in asked:
        for metrics in plan.metric_sets or [None]:
            name = f"{method}/{metrics}" if metrics else method
            verdict = _try(method, sample, plan, metrics)
            yield name, verdict
            if plan.effort:
                yield f"{name} by effort", _by_effort(verdict, sample)
    for header, score in scores.items():
        yield f"column {header}", _of_scores(score)
    for method in BASELINES:
        yield method, _try(method, sample, plan, None)


def _try(method: str, sample: Sample, plan: Plan, metrics: str | None) -> RiskVerdict | str:
    """One table that a method cannot take does not stop the rest."""
    if not sample.metrics.width:
        return "The table has no metrics."
    try:
        if method in plan.own:
            return _run_own(plan.own[method], select_metrics(sample, metrics).metrics)
        return judge(method, sample, plan.settings, metrics)
    except RiftmapError as error:
        return str(error)


def _run_own(method: OwnMethod, metrics: pl.DataFrame) -> RiskVerdict:
    try:
        answer = method(metrics.clone())
        if isinstance(answer, pl.Expr):
            answer = metrics.select(answer)
    except pl.exceptions.ColumnNotFoundError as error:
        missing = str(error).partition("\n")[0]
        raise RiftmapError(f"It needs a metric that the table lacks: {missing}.") from error
    remedy = f"Return one number for each of the {metrics.height:,} rows."
    try:
        scores = np.asarray(answer, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise RiftmapError(f"Its scores are not numbers. {remedy}") from error
    if scores.shape not in ((metrics.height,), (metrics.height, 1)) or np.isnan(scores).all():
        raise RiftmapError(f"It gave {np.count_nonzero(~np.isnan(scores)):,} scores. {remedy}")
    # Like a missing value in a column of scores, NaN counts as the median. Infinity becomes the largest number.
    return _of_scores(np.nan_to_num(Sample(pl.DataFrame({"score": scores.ravel()})).matrix()[:, 0]))


def _of_scores(scores: Floats) -> RiskVerdict:
    """The top fifth is flagged, or the ones if there are only ones and zeros."""
    return RiskVerdict(scores, scores > 0) if set(scores) <= {0, 1} else RiskVerdict.of_ranking(scores)


def _by_effort(verdict: RiskVerdict | str, sample: Sample) -> RiskVerdict | str:
    if isinstance(verdict, str):
        return verdict
    costs = sample.costs()
    return "The table has no sizes." if costs is None else for_effort(verdict, costs)
