"""The measures of similarity. Each gives a row of matches for each query, with None where too little is shared."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np

from riftmap.model.table import MetricTable
from riftmap.similarity.catalogue import Catalogue, built_in, check_extent
from riftmap.similarity.comparing import associations, closeness
from riftmap.similarity.comparing.closeness import MIN_METRICS
from riftmap.similarity.comparing.overlap import overlap, rule_strengths
from riftmap.similarity.comparing.profiles import common_cuts, informative, profile
from riftmap.similarity.mining.items import metric_items, values_of
from riftmap.support.errors import RiftmapError

Targets = Sequence[MetricTable] | Catalogue


@dataclass(frozen=True)
class SimilaritySettings:
    """For the measures on frequent itemsets."""

    min_support: float = 0.1
    alpha: float = 1.0


@dataclass(frozen=True)
class Match:
    """`details` are the method's own further columns. `part` is the source root that stood in for the query."""

    similarity: float
    metrics: tuple[str, ...]
    details: dict[str, float | str | None] = field(default_factory=dict)
    part: str | None = None


Matches = list[list[Match | None]]


def by_pairs(queries: Sequence[MetricTable], targets: Targets, settings: SimilaritySettings) -> Matches:
    """The supports of all item pairs on common quartile cuts, calibrated against unrelated projects.

    The cost is rows × metrics² for each table, and metrics² for each comparison.
    """
    if isinstance(targets, Catalogue):
        check_extent(queries)
        cuts = targets.cuts
        theirs = _entries(targets)
    else:
        cuts = common_cuts(_together(queries, targets))
        theirs = [
            closeness.ProfiledTable(t.name, t.family, t.metrics.height, informative(t), partial(profile, t, cuts))
            for t in targets
        ]
    calibration = closeness.Calibration(theirs if targets is built_in() else _entries(built_in()), theirs)
    matches: Matches = []
    for query in queries:
        ours = profile(query, cuts)
        supports = ours.supports(ours.metrics)
        row: list[Match | None] = []
        for entry in theirs:
            shared = _shared(ours.metrics, entry.metrics)
            if len(shared) < MIN_METRICS:
                row.append(None)
                continue
            distance = float(np.nanmean(closeness.pair_distances(supports, entry.profile.supports(ours.metrics))))
            figure = closeness.similarity(distance, calibration.scale(shared, ours.metrics), len(shared))
            row.append(Match(figure, shared, {"verdict": closeness.verdict(figure), "distance": distance}))
        matches.append(row)
    return matches


def by_overlap(queries: Sequence[MetricTable], targets: Targets, settings: SimilaritySettings) -> Matches:
    """Anwar, Rana, Shamail and Awais (2012): the share of the 100 strongest rules that both sides have.

    Each table has its own ten equal-width bins and all of its own columns. The cost is that of mining each table once.
    """
    if isinstance(targets, Catalogue):
        theirs = [(dataset.metrics, dataset.strongest_rules()) for dataset in targets.datasets]
    else:
        theirs = [(tuple(table.metrics.columns), list(rule_strengths(table))) for table in targets]
    matches: Matches = []
    for query in queries:
        ours = rule_strengths(query)
        row: list[Match | None] = []
        for metrics, rules in theirs:
            shared = _shared(query.metrics.columns, metrics)
            share, support, confidence = overlap(ours, rules)
            details: dict[str, float | str | None] = {"support": support, "confidence": confidence}
            row.append(Match(share, shared, details) if len(shared) > 1 else None)  # a rule needs two
        matches.append(row)
    return matches


def by_itemsets(queries: Sequence[MetricTable], targets: Targets, settings: SimilaritySettings) -> Matches:
    """Parthasarathy and Ogihara: how well the supports of the frequent itemsets agree. Linear in the itemsets."""
    return _on_itemsets(queries, targets, settings, lambda a, b: associations.agreement(a, b, settings.alpha))


def by_maximal_itemsets(queries: Sequence[MetricTable], targets: Targets, settings: SimilaritySettings) -> Matches:
    """Li, Ogihara and Zhu: the information that the maximal frequent itemsets share. Quadratic in those itemsets."""

    def measure(ours: associations.Supports, theirs: associations.Supports) -> float:
        first = associations.maximal(ours)
        second = associations.maximal(theirs)
        own = associations.information(first, first) + associations.information(second, second)
        return 2 * associations.information(first, second) / own if own else 0.0

    return _on_itemsets(queries, targets, settings, measure)


MEASURES: dict[str, Callable[[Sequence[MetricTable], Targets, SimilaritySettings], Matches]] = {
    "pairs": by_pairs,
    "overlap": by_overlap,
    "parthasarathy": by_itemsets,
    "li": by_maximal_itemsets,
}


def _on_itemsets(
    queries: Sequence[MetricTable],
    targets: Targets,
    settings: SimilaritySettings,
    measure: Callable[[associations.Supports, associations.Supports], float],
) -> Matches:
    if isinstance(targets, Catalogue):
        raise RiftmapError(
            "This method needs the tables themselves, and a catalogue holds only their statistics. "
            "Give tables with --to; `riftmap datasets --download FOLDER` fetches the public ones."
        )
    tables = _together(queries, targets)
    cuts = common_cuts(tables)
    metrics = [informative(table) for table in tables]
    place = {id(table): at for at, table in enumerate(tables)}

    @lru_cache(maxsize=256)
    def mined(at: int, shared: tuple[str, ...]) -> associations.Frequent:
        frame = tables[at].metrics
        items = [item for metric in shared for item in metric_items(metric, values_of(frame[metric]), cuts[metric])]
        return associations.frequent(items, frame.height, settings.min_support)

    def match(first: int, second: int) -> Match | None:
        shared = _shared(metrics[first], metrics[second])
        if len(shared) < MIN_METRICS:
            return None
        ours, theirs, floor = associations.above_one_floor(mined(first, shared), mined(second, shared))
        return Match(measure(ours, theirs), shared, {"min_support": max(floor, settings.min_support)})

    return [[match(place[id(query)], place[id(target)]) for target in targets] for query in queries]


def _entries(catalogue: Catalogue) -> list[closeness.ProfiledTable]:
    return [closeness.ProfiledTable(d.name, d.family, d.rows, d.metrics, d.profile) for d in catalogue.datasets]


def _together(queries: Sequence[MetricTable], targets: Sequence[MetricTable]) -> list[MetricTable]:
    tables = list({id(table): table for table in (*queries, *targets)}.values())
    check_extent(tables)
    return tables


def _shared(ours: Iterable[str], theirs: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(ours).intersection(theirs)))
