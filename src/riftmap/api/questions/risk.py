"""Where the bugs are likely to be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from riftmap.api.inputs.options import AnyPath
from riftmap.api.inputs.outputs import check_output
from riftmap.api.inputs.subject import Subject
from riftmap.api.questions import tables
from riftmap.api.questions.history import entity_history, file_history
from riftmap.metrics.history_entities import file_signals, outer_classes, static_signals
from riftmap.model.kinds import Level
from riftmap.model.table import MetricTable
from riftmap.risk.centroids import Centroids, high_correlations
from riftmap.risk.known_labels import Labels, match_labels
from riftmap.risk.methods.judge import judge
from riftmap.risk.metric_sets import fullest_set, select_metrics
from riftmap.risk.ranking import DEFAULT_BUDGET, for_effort, ranked_groups, ranked_rows
from riftmap.risk.sample import Sample
from riftmap.risk.settings import RiskSettings
from riftmap.support.errors import RiftmapError


@dataclass(frozen=True)
class KMeansFit:
    """`centroids.table()` lists the centroids and `centroids.save(path)` keeps them. `correlations` holds the pairs
    of metrics that correlate at 0.7 or more. `silhouette` is None if one cluster is empty."""

    centroids: "Centroids"
    silhouette: float | None
    correlations: "pl.DataFrame"


@dataclass(frozen=True)
class RiskRequest:
    """The arguments of `Analysis.risk`, which has their meanings."""

    method: str = "blend"
    level: Level = "class"
    effort: bool = False
    budget: float | None = None
    history: bool = True
    metrics: str | Sequence[str] | None = None
    scaling: str = "min-max"
    distance: str = "euclidean"
    seed: int = 0
    seeds: Labels | None = None
    centroids: Centroids | AnyPath | None = None
    name_column: str | None = None
    label_column: str | None = None


@dataclass(frozen=True)
class _Candidates:
    """The `rows` to rank, what the methods see of them, and the history of each row's file if there is any."""

    rows: pl.DataFrame
    sample: Sample
    figures: pl.DataFrame | None = None


def ranking(subject: Subject, asked: RiskRequest) -> pl.DataFrame:
    """Every row, riskiest first."""
    centroids = asked.centroids
    if centroids is not None and not isinstance(centroids, Centroids):
        centroids = Centroids.load(centroids)
    budget = DEFAULT_BUDGET if asked.effort and asked.budget is None else asked.budget
    table = tables.table(subject, asked.name_column, asked.label_column)
    # The blend ranks files as they are. Every other method ranks classes, which are then summed up.
    by_file = asked.level == "file" and asked.method == "blend" and subject.is_source and asked.metrics is None
    found = _files(subject, table, asked.history) if by_file else class_candidates(subject, table, asked.history)
    known = {} if asked.seeds is None else match_labels(asked.seeds, found.rows)
    settings = RiskSettings(asked.scaling, asked.distance, asked.seed, known, centroids)
    verdict = judge(asked.method, found.sample, settings, asked.metrics)
    if asked.level != "class" and not by_file:
        return ranked_groups(found.rows, found.sample, verdict, found.figures, asked.level, budget)
    if budget is not None:
        verdict = for_effort(verdict, found.sample.costs(), budget)
    return ranked_rows(found.rows, found.sample, verdict, found.figures)


def kmeans(subject: Subject, asked: RiskRequest) -> KMeansFit:
    """The clustering behind the method of that name."""
    table = tables.table(subject, asked.name_column, asked.label_column)
    sample = class_candidates(subject, table, asked.history).sample
    sample = select_metrics(sample, asked.metrics or fullest_set(sample))
    centroids = Centroids.fit(sample, scaling=asked.scaling, distance=asked.distance, seed=asked.seed)
    inputs = [] if subject.is_frame else [subject.path.absolute()]
    centroids = replace(centroids, check_output=partial(check_output, inputs=inputs))
    return KMeansFit(centroids, centroids.silhouette(sample), high_correlations(sample))


def class_candidates(subject: Subject, table: MetricTable, with_history: bool) -> _Candidates:
    """What the methods see of each row, and for source with a history the figures of its file."""
    if table.rows.is_empty():
        raise RiftmapError(f"{subject.path} has nothing to rank. Give code that defines classes or functions.")
    sample = Sample.of(table)
    if not subject.is_source:
        return _Candidates(table.rows, sample if with_history else sample.without_history())
    model = subject.model()
    metrics = sample.metrics.hstack(static_signals(model))
    figures = entity_history(subject) if with_history else None
    if figures is not None:
        metrics = metrics.with_columns(figures.select("recent_churn", "nearby_churn"))
    return _Candidates(table.rows, replace(sample, metrics=metrics, outer=outer_classes(model)), figures)


def _files(subject: Subject, table: MetricTable, with_history: bool) -> _Candidates:
    model = subject.model()
    figures = None
    if with_history and not (history := file_history(subject).figures).is_empty():
        figures = history.with_columns(shares_file=False)
    sample = Sample(file_signals(model, table.metrics["max_complexity"], figures), "file", model.files["language"])
    return _Candidates(model.files.select(name="path", file="path", row=pl.lit(None, pl.Int64)), sample, figures)
