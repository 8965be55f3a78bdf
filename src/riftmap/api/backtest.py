"""How well the ranking would have done on the user's own project."""

import logging
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from riftmap.api.analysis import Analysis, subject_of
from riftmap.api.evaluate import Evaluation
from riftmap.api.inputs.options import AnyPath
from riftmap.git.history import read_history
from riftmap.git.repository import Repository
from riftmap.metrics.history import fixing_edits
from riftmap.metrics.history_entities import outer_classes
from riftmap.risk.costs import Costs
from riftmap.risk.evaluation.trial import measure_outcomes
from riftmap.risk.known_labels import Labels, label_rows
from riftmap.risk.sample import RiskVerdict
from riftmap.support.cache import Cache
from riftmap.support.errors import RiftmapError
from riftmap.support.text import counted

log = logging.getLogger("riftmap")

MIN_FIXES = 10
MIN_OF_A_KIND = 5


@dataclass(frozen=True)
class Backtest(Evaluation):
    """`ranking` is the ranking at the commit `at`, with the column `defective`. `fixes` counts the later commits that
    the labels come from; it is None for labels that were given."""

    ranking: pl.DataFrame
    at: str
    fixes: int | None


def backtest(
    path: AnyPath,
    at: str,
    *,
    until: str | None = None,
    fix_pattern: str | None = None,
    labels: Labels | None = None,
    method: str = "blend",
    seed: int = 0,
    **reading: Any,
) -> Backtest:
    """Rank the code at `at` with only what was known then, and measure it beside size alone and churn alone.

    `at` and `until` (HEAD unless given) are revisions or dates. A file is defective if a commit between them fixed
    it: one whose message matches the regular expression `fix_pattern`, or else speaks of a fix. `labels`, by class or
    by file, stand in for those commits. `reading` holds the options of `Analysis`.
    """
    if labels is not None and (until or fix_pattern):
        raise RiftmapError("Labels take the place of fix commits. Leave out --until and --fix-pattern, or --labels.")
    if os.path.isfile(path):
        raise RiftmapError(f"{path} is not a folder. Give a folder of a git clone.")
    pattern = _compiled(fix_pattern)
    past = Analysis(path, at=at, **reading)
    subject = subject_of(past)
    repository = subject.pinned.repository
    start = subject.pinned.tip
    end = repository.resolve_moment(until or "HEAD")
    # Commits name files, so files are what fix commits can label.
    options: dict[str, Any] = {"level": "file" if labels is None else "class", "seed": seed}
    ranking = past.risk(method, **options)
    fixes = None
    if labels is None:
        later = _later_fixes(repository, start, end, ranking["file"], pattern, subject.cache)
        fixes = later["commit"].n_unique()
        truth = ranking["file"].is_in(later["file"].implode())
        if fixes < MIN_FIXES:
            raise RiftmapError(
                f"Only {counted(fixes, 'commit')} between {at} and {until or 'HEAD'} fixed these files, and a backtest "
                f"needs {MIN_FIXES}. Give an earlier --at, a --fix-pattern that fits your messages, or --labels."
            )
    else:
        truth = label_rows(labels, ranking)
    if min(truth.sum(), (~truth).sum()) < MIN_OF_A_KIND:
        raise RiftmapError(
            f"{truth.sum():,} of {truth.count():,} rows are defective, and a backtest needs {MIN_OF_A_KIND} defective "
            f"and {MIN_OF_A_KIND} clean ones. Change the span with --at and --until, or give more labels."
        )

    def verdict(rows: pl.DataFrame) -> RiskVerdict:
        key = "file" if labels is None else "row"
        aligned = ranking.select(key).join(rows, on=key, maintain_order="left")
        return RiskVerdict(aligned["score"].to_numpy(), aligned["flagged"].to_numpy())

    lines = ranking["lines"].cast(pl.Float64).to_numpy()
    churn = ranking.select("file").join(past.file_history(), on="file", how="left", maintain_order="left")
    outcomes = [
        (method, verdict(ranking)),
        (f"{method} by effort", verdict(past.risk(method, effort=True, **options))),
        ("size alone", RiskVerdict.of_ranking(lines)),
        ("churn alone", RiskVerdict.of_ranking(churn["recent_churn"].fill_null(0).to_numpy())),
    ]
    if labels is None:
        costs = Costs.of(lines)
    else:
        own = past.table().metrics["loc"].cast(pl.Float64).to_numpy()
        costs = Costs.of(own, outer_classes(past.model())).take(ranking["row"].to_numpy() - 1)
    results, curves = measure_outcomes(past.tree.name, outcomes, truth, costs)
    inputs = (Path(labels).absolute(),) if isinstance(labels, str | os.PathLike) else ()
    return Backtest(results, curves.drop("project"), ranking.with_columns(defective=truth), start, fixes, inputs=inputs)


def _compiled(fix_pattern: str | None) -> re.Pattern[str] | None:
    try:
        return re.compile(fix_pattern, re.IGNORECASE | re.MULTILINE) if fix_pattern else None
    except re.error as error:
        raise RiftmapError(f"{fix_pattern!r} is no regular expression: {error}. Try 'fix|BUG-[0-9]+'.") from error


def _later_fixes(
    repository: Repository, start: str, end: str, files: pl.Series, pattern: re.Pattern[str] | None, cache: Cache
) -> pl.DataFrame:

    # A release branch holds copies of the main line's fixes, which the ranking has already seen.
    since = 0 if repository.merge_base(start, end) == start else repository.time_of(start)
    history = read_history(repository, files, cache, at=end, after=start, fix_pattern=pattern)
    return fixing_edits(history, files, repository.folder, since)
