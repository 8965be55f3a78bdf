"""What git's history says about a subject's files."""

import logging
from dataclasses import dataclass, replace

import polars as pl

from riftmap.api.inputs.subject import Subject, remembered
from riftmap.git.history import read_history
from riftmap.git.repository import NoRepository
from riftmap.git.revision import Revision
from riftmap.git.run import GitError
from riftmap.metrics.history import figures_of, file_edits
from riftmap.metrics.history_entities import entity_figures
from riftmap.model.history import History
from riftmap.support.text import counted

log = logging.getLogger("riftmap")

GIT_FAILED = "The ranking rests on the code alone, because"


@dataclass(frozen=True)
class FileHistory:
    """`figures` has a row for each file, or none at all. It sums up `edits`. `note` says what is missing and why."""

    figures: pl.DataFrame
    edits: pl.DataFrame
    note: str


@remembered
def file_history(subject: Subject) -> FileHistory:
    """The history up to the subject's commit. Its note is logged once."""
    history = quiet_history(subject)
    if history.note:
        log.info("%s", history.note)
    return history


@remembered
def entity_history(subject: Subject) -> pl.DataFrame | None:
    """A row for each entity, if there is a history."""
    history = file_history(subject)
    return None if history.figures.is_empty() else entity_figures(subject.model(), history.figures, history.edits)


@remembered
def quiet_history(subject: Subject) -> FileHistory:
    """For a thread in the background, whose notes would come in no fixed order."""
    paths = subject.model().files["path"]
    try:
        found = _read(subject, paths)
        return found if found.figures["recent_churn"].sum() else replace(found, figures=found.figures.clear())
    except NoRepository:
        note = "There is no git history here, so the ranking rests on the code alone."
    except GitError as error:
        note = f"{GIT_FAILED} {error}"
    edits = file_edits(History.absent(""), paths)
    return FileHistory(figures_of(edits, paths.alias("file")).clear(), edits, note)


def _read(subject: Subject, paths: pl.Series) -> FileHistory:
    repository = subject.pinned.repository
    at = subject.pinned.revision
    tip = at or repository.head()
    tracked = paths.is_in(Revision(repository, tip).paths() if tip else [])
    if not tracked.any():
        raise NoRepository("No file is committed.")
    history = read_history(repository, paths.filter(tracked), subject.cache, at)
    edits = file_edits(history, paths, repository.folder)
    figures = figures_of(edits, paths.alias("file"))
    note = history.note
    if unknown := (~tracked).sum():  # new, moved or in a submodule: not known to be calm
        churn = pl.col("recent_churn")
        figures = figures.with_columns(pl.when(tracked).then(churn).otherwise(churn.filter(tracked).median()))
        note += f" The commit lacks {counted(int(unknown), 'file')}, ranked as if changed as much as the median."
    return FileHistory(figures, edits, note.strip())
