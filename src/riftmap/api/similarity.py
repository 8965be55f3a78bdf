"""A subject's association rules, the data sets that it resembles, and their lessons."""

import logging
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riftmap.api.gather import Paths, as_paths, gather_tables
from riftmap.api.tabular import TableQuestions
from riftmap.model.kinds import FILE_KINDS
from riftmap.support.errors import RiftmapError, choose

if TYPE_CHECKING:
    import polars as pl

    from riftmap.model.code import CodeModel
    from riftmap.model.table import MetricTable
    from riftmap.similarity.measures import SimilaritySettings, Targets
    from riftmap.similarity.search import Ranking

log = logging.getLogger("riftmap")

_NOT_JAVA = (
    "The data sets were measured on Java, C and C++, mostly with other tools. For this code a match means only that "
    "its sizes, coupling and inheritance are spread alike, and nobody has tested whether their lessons hold for it."
)
_LESSONS = (
    "Defect rules carry over between Java projects, but those of the nearest data set do no better than rules from all "
    "of them pooled: read them as general warnings, not as findings about this code."
)


class SimilarityQuestions(TableQuestions):
    """`to` is a table, a folder of tables, a source tree, several of those, or a catalogue file. Without it, the
    built-in catalogue is searched. `name_column` and `label_column` apply to the subject's own table."""

    def rules(
        self,
        top: int = 100,
        *,
        bins: str = "quantile",
        min_support: float | None = None,
        min_confidence: float | None = None,
        distinct: bool = False,
        defects: bool = False,
        name_column: str | None = None,
        label_column: str | None = None,
    ) -> "pl.DataFrame":
        """The strongest association rules, as Apriori gives them: antecedent, consequent, support, confidence, lift.

        The bounds default to a support of 0.1 and a confidence of 0.9. `distinct` gives short rules that beat chance
        and do not repeat each other (confidence 0.7). `defects` gives such rules for the label (0.01 and 0).
        """
        import polars as pl

        from riftmap.similarity.lessons import MIN_SUPPORT, defect_rules
        from riftmap.similarity.rules import (
            DISTINCT_CONFIDENCE,
            MIN_CONFIDENCE,
            RULE_SUPPORT,
            check_bounds,
            mine,
            side_text,
        )

        table = self.table(name_column=name_column, label_column=label_column)
        usual = (MIN_SUPPORT, 0.0) if defects else (RULE_SUPPORT, DISTINCT_CONFIDENCE if distinct else MIN_CONFIDENCE)
        support = usual[0] if min_support is None else min_support
        confidence = usual[1] if min_confidence is None else min_confidence
        if defects:
            check_bounds(top, support, confidence)
            if table.labels is None:
                raise RiftmapError(
                    f"{table.name} has no labels to find defect rules in. Name the column with --label-column, "
                    "or see other projects' rules with `riftmap similar --lessons`."
                )
            if bins != "quantile":
                raise RiftmapError("Defect rules take their limits from quantiles. Leave out --bins.")
            lessons = defect_rules(table, table.metrics.columns, top, support, confidence)
            rows = [(rule.text, "defective", rule.support, rule.confidence, rule.lift) for rule in lessons]
        else:
            mined = mine(table, top, bins, support, confidence, distinct)
            if mined.complete_above is not None:
                log.warning(
                    "The search hit its bound: rules with a support of %.3f or less may be missing. "
                    "Remove columns that repeat each other, or ask for fewer rules.",
                    mined.complete_above,
                )
            rows = [
                (side_text(rule.antecedent), side_text(rule.consequent), rule.support, rule.confidence, rule.lift)
                for rule in mined.rules
            ]
        sides, shares = ("antecedent", "consequent"), ("support", "confidence", "lift")
        schema = pl.Schema({**dict.fromkeys(sides, pl.String), **dict.fromkeys(shares, pl.Float64)})
        return pl.DataFrame(rows, schema, orient="row")

    def similar(self, to: Paths = (), method: str = "pairs", **options: Any) -> "pl.DataFrame":
        """The data sets that can be compared, nearest first.

        Columns: dataset, family, similarity, metrics_compared, metric_count, part (the source root that matched, or
        null for the whole), rows, defective and credit. `pairs` adds verdict and distance, `overlap` support and
        confidence, and `parthasarathy` and `li` the min_support used.
        `options` are `min_support`, `alpha`, `name_column` and `label_column`.
        """
        return self._ranking(to, method, **options).frame

    def lessons(self, to: Paths = (), method: str = "pairs", *, nearest: int = 3, **options: Any) -> "pl.DataFrame":
        """The defect rules of the `nearest` projects, each with the subject's rows that match it, largest first.

        Columns: dataset, family, rule, support, confidence, lift, matches, rows and names.
        `options` are those of `similar`.
        """
        from riftmap.similarity.search import lessons_of

        return lessons_of(self._ranking(to, method, **options), nearest)

    def similarity_notes(
        self, to: Paths = (), method: str = "pairs", *, lessons: bool = True, **options: Any
    ) -> tuple[str, ...]:
        """What a reader of `similar` and `lessons` must know: whether anything is close, and what a match means."""
        from riftmap.similarity.closeness import PEER_ROWS

        ranking = self._ranking(to, method, **options)
        nearest, notes = ranking.frame.row(0, named=True), []
        if nearest.get("verdict") == "near":
            notes.append(f"Nothing is close: {nearest['dataset']} is only as near as unrelated projects often come.")
        elif nearest.get("verdict") == "distant":
            notes.append(f"Nothing is close: even the nearest, {nearest['dataset']}, is distant.")
        if nearest["part"]:
            notes.append(f"The match with {nearest['dataset']} is for the classes under {nearest['part']}.")
        if (rows := ranking.query.rows.height) < PEER_ROWS:
            notes.append(f"With only {rows} rows to compare, chance has a large part in the order.")
        if to and (passed := ranking.passed_over):
            notes.append(f"Not compared, for too few shared metrics: {', '.join(passed)}.")
        if not to and self.is_source and not _is_java(self.model()):
            notes.append(_NOT_JAVA)
        if not to and lessons:
            notes.append(_LESSONS)
        return tuple(notes)

    def _ranking(
        self,
        to: Paths,
        method: str,
        *,
        min_support: float = 0.1,
        alpha: float = 1.0,
        name_column: str | None = None,
        label_column: str | None = None,
    ) -> "Ranking":
        from riftmap.similarity.catalogue import Catalogue
        from riftmap.similarity.measures import MEASURES
        from riftmap.similarity.search import rank

        choose("method", method, MEASURES)
        paths, settings = as_paths(to), checked_settings(min_support, alpha)
        key = (paths, method, settings, name_column, label_column)
        if key not in self._rankings:
            targets = self._targets(paths)
            if self.is_source and not (name_column or label_column):
                query = self._table_like(targets)
            else:
                query = self.table(name_column=name_column, label_column=label_column)
            by_part = method == "pairs" and isinstance(targets, Catalogue) and query.family == "riftmap-promise"
            self._rankings[key] = rank(query, targets, method, settings, by_part)
        return self._rankings[key]

    @cached_property
    def _rankings(self) -> "dict[object, Ranking]":
        return {}

    def _targets(self, paths: tuple[Path, ...]) -> "Targets":
        from riftmap.similarity import catalogue

        if not paths:
            return catalogue.built_in()
        if any(map(catalogue.is_catalogue, paths)):
            if len(paths) > 1:
                raise RiftmapError("A catalogue is searched on its own. Give it as the only --to.")
            return catalogue.load(paths[0])
        asked = self.options
        return gather_tables(
            paths,
            without=self.path,
            include=asked.include,
            exclude=asked.exclude,
            with_tests=asked.with_tests,
            all_files=asked.all_files,
            cache=self._cache.enabled,
            workers=self._workers,
            executor=self._executor,
            progress=self._progress,
        )

    def _table_like(self, targets: "Targets") -> "MetricTable":
        """The source's metrics in the dialect and for the rows that `targets` have."""
        from riftmap.similarity.catalogue import JAVA_METRICS, Catalogue
        from riftmap.similarity.search import MIN_ROWS

        entries = targets.datasets if isinstance(targets, Catalogue) else targets
        promise_like = sum(entry.family == "jureczko" for entry in entries)
        if 2 * promise_like >= len(entries) and _is_java(self.model(words=True)):  # that dialect comes with the words
            table = self.source_table("comparable")
            return replace(table, metrics=table.metrics[[m for m in JAVA_METRICS if m in table.metrics]])
        table = self.source_table()
        is_class = ~table.rows["kind"].is_in(FILE_KINDS)
        if any(e.family == table.family for e in entries) or is_class.sum() < max(MIN_ROWS, len(is_class) / 4):
            return table
        return table.where(is_class)


def _is_java(model: "CodeModel") -> bool:
    return 2 * (model.entities["language"] == "java").sum() > model.entities.height


def similarity_matrix(
    paths: Paths, method: str = "pairs", *, min_support: float = 0.1, alpha: float = 1.0, **reading: Any
) -> "pl.DataFrame":
    """The similarity of every two of some tables or code bases: the column `dataset`, and one column for each.

    `reading` takes the options of `Analysis`.
    """
    from riftmap.similarity.search import matrix

    return matrix(gather_tables(as_paths(paths), **reading), method, checked_settings(min_support, alpha))


def heat_map(matrix: "pl.DataFrame") -> str:
    """A result of `similarity_matrix` as an SVG picture."""
    from riftmap.report.pictures.heat_map import to_svg

    return to_svg(matrix["dataset"].to_list(), matrix[:, 1:].rows())


def checked_settings(min_support: float, alpha: float) -> "SimilaritySettings":
    from riftmap.similarity.measures import SimilaritySettings

    if not (0 < min_support <= 1 and 0 <= alpha < float("inf")):
        raise RiftmapError("The support or alpha is out of range. Give a support above 0 up to 1, and an alpha from 0.")
    return SimilaritySettings(min_support, alpha)
