"""The data sets nearest to a table, and their lessons, as frames."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from riftmap.model.releases import project_key
from riftmap.model.table import MetricTable
from riftmap.similarity.catalogue import Catalogue
from riftmap.similarity.comparing.closeness import CLOSE, MIN_METRICS, PEER_ROWS
from riftmap.similarity.comparing.profiles import informative
from riftmap.similarity.measures import MEASURES, Match, SimilaritySettings, Targets
from riftmap.similarity.mining.lessons import Lesson, defect_rules, matching_rows
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.text import counted

MIN_ROWS = 10
MAX_MATRIX = 200
ROOT_SHARES = (0.25, 0.9)
_DIGITS = 6

_FACTS = pl.Schema(
    {"dataset": pl.String, "family": pl.String, "rows": pl.Int64, "defective": pl.Int64, "credit": pl.String}
)
_LESSONS: dict[str, pl.DataType] = {
    **dict.fromkeys(("dataset", "family", "rule"), pl.String()),
    **dict.fromkeys(("support", "confidence", "lift"), pl.Float64()),
    "matches": pl.Int64(),
    "rows": pl.List(pl.Int64),
    "names": pl.List(pl.String),
}


@dataclass(frozen=True)
class Ranking:
    """`frame` has the targets that could be compared with `query`, nearest first. `order` gives their positions."""

    query: MetricTable
    targets: Targets
    frame: pl.DataFrame
    order: tuple[int, ...]

    @property
    def passed_over(self) -> list[str]:
        """The names of the targets that share too few metrics with the query."""
        names = facts(self.targets)["dataset"]
        return [name for at, name in enumerate(names) if at not in self.order]


def rank(
    query: MetricTable, targets: Targets, method: str, settings: SimilaritySettings, by_part: bool = False
) -> Ranking:
    """With `by_part`, a large source root stands in for the whole query where it is close to a target, and closer."""
    measure = choose("method", method, MEASURES)
    if query.metrics.height < MIN_ROWS:
        rows = counted(query.metrics.height, "row")
        raise RiftmapError(f"{query.name} has {rows} to compare, too few for a pattern. Give at least {MIN_ROWS}.")
    parts = large_roots(query) if by_part else {}
    whole, *of_parts = measure([query, *parts.values()], targets, settings)
    found = {at: match for at, match in enumerate(whole) if match}
    for root, matches in zip(parts, of_parts, strict=True):
        for at, best in found.items():
            if (match := matches[at]) and match.similarity > max(CLOSE, best.similarity):
                found[at] = replace(match, part=root)
    if not found:
        raise RiftmapError(
            f"{query.name} shares too few metrics with what it is compared to. Its metrics that vary are: "
            f"{', '.join(informative(query)[:40]) or 'none'}. Give tables that have {MIN_METRICS} of them in common."
        )
    order = sorted(found, key=lambda at: -round(found[at].similarity, 12))
    known = facts(targets)[order]
    frame = pl.concat([known[:, :2], _match_frame([found[at] for at in order]), known[:, 2:]], how="horizontal")
    return Ranking(query, targets, frame, tuple(order))


def large_roots(table: MetricTable) -> dict[str, MetricTable]:
    """The Java source roots that hold a good part of a table's rows, but not nearly all.

    Public tables measure a project's main jar, and a repository also holds examples, contributions and experiments.
    """
    depth = (pl.col("package").str.count_matches(r"[^.]+") + 1).cast(pl.Int64)
    folders = pl.col("file").str.split("/")
    roots = table.rows.select(folders.list.head((folders.list.len() - depth).clip(0)).list.join("/")).to_series()
    least, most = (share * len(roots) for share in ROOT_SHARES)
    large = sorted(root for root, rows in roots.value_counts().iter_rows() if max(least, PEER_ROWS) <= rows <= most)
    return {root or ".": table.where(roots == root) for root in large}


def lessons_of(ranking: Ranking, nearest: int) -> pl.DataFrame:
    """The defect rules of the nearest release of each of the `nearest` projects that have rules on shared metrics."""
    rows = []
    projects = set[str]()
    for at, (dataset, family) in zip(ranking.order, ranking.frame[:, :2].iter_rows(), strict=True):
        if len(projects) >= nearest:
            break
        if project_key(dataset) in projects:
            continue
        for lesson in _lessons(ranking.targets, at, informative(ranking.query)):
            projects.add(project_key(dataset))
            found = matching_rows(lesson, ranking.query)
            numbers = found["row"].to_list()
            names = [name or f"row {row}" for name, row in zip(found["name"].to_list(), numbers, strict=True)]
            strength = lesson.support, lesson.confidence, lesson.lift
            rows.append((dataset, family, lesson.text, *strength, found.height, numbers, names))
    return pl.DataFrame(rows, _LESSONS, orient="row")


def matrix(tables: Sequence[MetricTable], method: str, settings: SimilaritySettings) -> pl.DataFrame:
    """A row and a column for each table. A cell is null where two tables share too few metrics."""
    measure = choose("method", method, MEASURES)
    if not 2 <= len(tables) <= MAX_MATRIX:
        raise RiftmapError(f"A matrix takes from 2 to {MAX_MATRIX} tables, not {len(tables):,}. Give that many.")
    cells = [[match and round(match.similarity, _DIGITS) for match in row] for row in measure(tables, tables, settings)]
    names = _distinct_names(tables)
    frame = pl.DataFrame(cells, dict.fromkeys(names, pl.Float64), orient="row")
    return frame.insert_column(0, pl.Series("dataset", names))


def facts(targets: Targets) -> pl.DataFrame:
    """dataset, family, rows, defective and credit, for each target."""
    if isinstance(targets, Catalogue):
        known = [(d.name, d.family, d.rows, d.defective, d.source and d.source.credit) for d in targets.datasets]
        return pl.DataFrame(known, _FACTS, orient="row")
    given = [(t.name, t.family, t.rows.height, None if t.labels is None else t.labels.sum(), None) for t in targets]
    return pl.DataFrame(given, _FACTS, orient="row")


def _lessons(targets: Targets, at: int, metrics: Sequence[str]) -> Sequence[Lesson]:
    if isinstance(targets, Catalogue):
        return targets.datasets[at].lessons_for(metrics)
    return defect_rules(targets[at], [metric for metric in informative(targets[at]) if metric in metrics])


def _match_frame(matches: list[Match]) -> pl.DataFrame:
    rows = [
        {"similarity": m.similarity, **m.details, "metrics_compared": list(m.metrics), "metric_count": len(m.metrics)}
        for m in matches
    ]
    frame = pl.DataFrame(rows, infer_schema_length=None)
    parts = pl.Series("part", [match.part for match in matches], pl.String)
    return frame.with_columns(pl.col(pl.Float64, pl.Null).cast(pl.Float64).round(_DIGITS), parts)


def _distinct_names(tables: Sequence[MetricTable]) -> list[str]:
    repeats = Counter(table.name for table in tables)
    taken = {"dataset": None}
    for table in tables:
        base = name = f"{table.name} ({table.family})" if repeats[table.name] > 1 else table.name
        number = 1
        while name in taken:
            number += 1
            name = f"{base} {number}"
        taken[name] = None
    return list(taken)[1:]
