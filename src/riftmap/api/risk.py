"""Where the bugs are likely to be."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from riftmap.api.outputs import check_output
from riftmap.api.subject import Subject
from riftmap.api.tabular import TableQuestions
from riftmap.model.kinds import Level
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.text import counted

if TYPE_CHECKING:
    import polars as pl

    from riftmap.git.repository import Repository
    from riftmap.model.table import MetricTable
    from riftmap.risk.centroids import Centroids
    from riftmap.risk.known_labels import Labels
    from riftmap.risk.sample import Sample

log = logging.getLogger("riftmap")

GIT_FAILED = "The ranking rests on the code alone, because"
_LEVELS = dict.fromkeys(("class", "file", "package", "component"))


@dataclass(frozen=True)
class KMeansFit:
    """`centroids.table()` lists the centroids and `centroids.save(path)` keeps them. `correlations` holds the pairs
    of metrics that correlate at 0.7 or more. `silhouette` is None if one cluster is empty."""

    centroids: "Centroids"
    silhouette: float | None
    correlations: "pl.DataFrame"


class RiskQuestions(TableQuestions):
    def risk(
        self,
        method: str = "blend",
        *,
        level: Level = "class",
        effort: bool = False,
        budget: float | None = None,
        history: bool = True,
        metrics: str | Sequence[str] | None = None,
        scaling: str = "min-max",
        distance: str = "euclidean",
        seed: int = 0,
        seeds: "Labels | None" = None,
        centroids: "Centroids | str | os.PathLike[str] | None" = None,
        name_column: str | None = None,
        label_column: str | None = None,
    ) -> "pl.DataFrame":
        """Every row, riskiest first: rank, name, file, line (of source), row, score, flagged, reasons, action, lines
        and cumulative_lines. A score only orders the rows; it is no probability.

        `effort` ranks by risk for each line read and flags what fits `budget`: a share of all lines (0.2 unless
        given), or a number of lines. `metrics` is "ck", "ck+inheritance", "all" or a list. `seeds` gives the method
        "seeded" its labels, as a file or by name. `centroids` gives "kmeans" saved centroids to label the rows with.
        """
        from riftmap.risk.centroids import Centroids
        from riftmap.risk.methods import METHODS
        from riftmap.risk.methods.judge import judge
        from riftmap.risk.ranking import DEFAULT_BUDGET, for_effort, ranked_groups, ranked_rows
        from riftmap.risk.settings import RiskSettings

        choose("method", method, METHODS)
        choose("level", level, _LEVELS)
        for option, given, owner in (("seeds", seeds, "seeded"), ("centroids", centroids, "kmeans")):
            if given is not None and method != owner:
                raise RiftmapError(f"Only one method takes {option}. Add `--method {owner}`.")
        if centroids is not None and not isinstance(centroids, Centroids):
            centroids = Centroids.load(centroids)
        if effort and budget is None:
            budget = DEFAULT_BUDGET
        table = self.table(name_column=name_column, label_column=label_column)
        if level == "file" and method == "blend" and self.is_source and metrics is None:
            (rows, sample, figures), level = self._files(table, history), "class"  # ranked as they are, not summed up
        else:
            rows, (sample, figures) = table.rows, self._sample(table, history)
        known = {}
        if seeds is not None:
            from riftmap.risk.known_labels import match_labels

            known = match_labels(seeds, rows)
        verdict = judge(method, sample, RiskSettings(scaling, distance, seed, known, centroids), metrics)
        if level != "class":
            return ranked_groups(rows, sample, verdict, figures, level, budget)
        if budget is not None:
            verdict = for_effort(verdict, sample.costs(), budget)
        return ranked_rows(rows, sample, verdict, figures)

    def kmeans(
        self,
        metrics: str | Sequence[str] | None = None,
        *,
        scaling: str = "min-max",
        distance: str = "euclidean",
        seed: int = 0,
        history: bool = True,
        name_column: str | None = None,
        label_column: str | None = None,
    ) -> KMeansFit:
        """The clustering behind `risk("kmeans")`, by default on the fullest of the paper's sets that is there."""
        from riftmap.risk.centroids import Centroids, high_correlations
        from riftmap.risk.metric_sets import fullest_set, select_metrics

        sample, _ = self._sample(self.table(name_column=name_column, label_column=label_column), history)
        sample = select_metrics(sample, metrics or fullest_set(sample))
        centroids = Centroids.fit(sample, scaling=scaling, distance=distance, seed=seed)
        centroids = replace(centroids, check_output=partial(check_output, inputs=[self.path.absolute()]))
        return KMeansFit(centroids, centroids.silhouette(sample), high_correlations(sample))

    def file_history(self) -> "pl.DataFrame":
        """For each source file: changes, changes_last_year, fixes, fixes_last_year, authors, days_since_change and
        recent_churn. Counts cover the three years before the analysed commit. There are no rows if there is no
        history; `history_note` then says why."""
        return self._history[0]

    @property
    def history_note(self) -> str:
        """What is missing from the history and why. Empty if nothing is."""
        return self._history[1]

    def _sample(self, table: "MetricTable", history: bool) -> "tuple[Sample, pl.DataFrame | None]":
        """What the methods see, and for source with a history the figures of each row's file."""
        from riftmap.metrics.history_entities import entity_figures, outer_classes, static_signals
        from riftmap.risk.sample import Sample

        if table.rows.is_empty():
            raise RiftmapError(f"{self.path} has nothing to rank. Give code that defines classes or functions.")
        sample = Sample.of(table)
        if not self.is_source:
            return (sample if history else sample.without_history()), None
        metrics, figures = sample.metrics.hstack(static_signals(self.model())), None
        if history and not self.file_history().is_empty():
            figures = entity_figures(self.model(), self.file_history())
            metrics = metrics.with_columns(figures.select("recent_churn", "nearby_churn"))
        return replace(sample, metrics=metrics, outer=outer_classes(self.model())), figures

    def _files(self, table: "MetricTable", history: bool) -> "tuple[pl.DataFrame, Sample, pl.DataFrame | None]":
        """Like `_sample`, with a row for each source file."""
        import polars as pl

        from riftmap.metrics.history_entities import file_signals
        from riftmap.risk.sample import Sample

        files, figures = self.model().files, None
        if history and not self.file_history().is_empty():
            figures = self.file_history().with_columns(shares_file=False)
        sample = Sample(file_signals(self.model(), table.metrics["max_complexity"], figures), "file", files["language"])
        return files.select(name="path", file="path", row=pl.lit(None, pl.Int64)), sample, figures

    @cached_property
    def _history(self) -> "tuple[pl.DataFrame, str]":
        """The files' figures, and the note."""
        from riftmap.git.repository import NoRepository
        from riftmap.git.run import GitError
        from riftmap.metrics.history import file_figures
        from riftmap.model.history import History

        figures = file_figures(History.absent(""), self.model().files["path"]).clear()
        try:
            figures, note = self._read_history()
        except NoRepository:
            note = "There is no git history here, so the ranking rests on the code alone."
        except GitError as error:
            note = f"{GIT_FAILED} {error}"
        if note:
            log.info("%s", note)
        return (figures if figures["recent_churn"].sum() else figures.clear()), note

    def _read_history(self) -> "tuple[pl.DataFrame, str]":
        import polars as pl

        from riftmap.git.history import read_history
        from riftmap.git.repository import NoRepository
        from riftmap.git.revision import Revision
        from riftmap.metrics.history import file_figures

        repository, at = repository_of(self)
        paths = self.model().files["path"]
        tip = at or repository.head()
        tracked = paths.is_in(Revision(repository, tip).paths() if tip else [])
        if not tracked.any():
            raise NoRepository("No file is committed.")
        history = read_history(repository, paths.filter(tracked), self._cache, at)
        figures, note = file_figures(history, paths, repository.folder), history.note
        if unknown := (~tracked).sum():  # new, moved or in a submodule: not known to be calm
            churn = pl.col("recent_churn")
            figures = figures.with_columns(pl.when(tracked).then(churn).otherwise(churn.filter(tracked).median()))
            note += f" The commit lacks {counted(int(unknown), 'file')}, ranked as if changed as much as the median."
        return figures, note.strip()


def repository_of(subject: Subject) -> "tuple[Repository, str | None]":
    """The tree's repository, and its commit if the tree is a revision. Raises `GitError` if there is none."""
    from riftmap.git.repository import Repository
    from riftmap.git.revision import Revision

    if isinstance(subject.tree, Revision):
        return subject.tree.repository, subject.tree.commit
    return Repository.around(subject.path), None
