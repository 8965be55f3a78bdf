"""What the gate learns from git: which edges are young, and what a change did."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from riftmap.api.analysis import Analysis
from riftmap.gate.change import added_dependencies, touched_entities
from riftmap.gate.compare import as_before, former_names
from riftmap.git.changes import changes_since
from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.model.code import CodeModel
from riftmap.model.findings import Change, Finding, Rename, RiskyClass
from riftmap.model.kinds import Level
from riftmap.model.levels import edges_at
from riftmap.source.discover import discover
from riftmap.structure.cycles import binding_edges
from riftmap.support.errors import RiftmapError
from riftmap.support.notes import without_notes


class Past:
    """Earlier states of the folder that `analysis` reads with the options `reading`. Each is read when first needed."""

    def __init__(self, analysis: Analysis, reading: dict[str, Any]) -> None:
        self._analysis, self._reading = analysis, reading
        self._models: dict[str, CodeModel | None] = {}

    @cached_property
    def repository(self) -> Repository:
        return Repository.around(self._analysis.path)

    @property
    def folder(self) -> str:
        """The way from the repository's root to the checked folder, if there is a repository."""
        with suppress(RiftmapError):
            return self.repository.prefix
        return ""

    def last_change(self, file: str) -> str:
        """The last commit that changed `file`, or else the newest."""
        head, path = self.repository.resolve("HEAD"), self.repository.prefix + file
        with self.repository.objects() as git:
            return git.run("--literal-pathspecs", "rev-list", "-1", head, "--", path).decode().strip() or head

    def added_since(self, commit: Callable[[], str | None], renames: Sequence[Rename]) -> Callable[[Finding], bool]:
        """A test of whether a cycle's edge was missing at `commit`. Without history, none was."""
        former = former_names(renames)

        @cache
        def old_edges(level: Level) -> set[tuple[str, ...]] | None:
            with suppress(RiftmapError):
                if (then := commit()) and (old := self._model_at(then)):
                    return set(edges_at(old, level, binding_edges(old)).select("source", "target").unique().iter_rows())
            return None

        def is_added(finding: Finding) -> bool:
            edges = old_edges(finding.level)
            spellings = {(entry.source, entry.target) for entry in (finding.entry, as_before(finding, former))}
            return edges is not None and edges.isdisjoint(spellings)

        return is_added

    def change(self, since: str, merge_base: str) -> Change:
        model, changes = self._analysis.model(), changes_since(self.repository, merge_base)
        files = tuple(sorted(changes.changed.intersection(model.files["path"])))
        old_tree = Revision(self.repository, merge_base)
        touched = touched_entities(model, self._analysis.tree, old_tree, files, changes.renamed)
        risky: tuple[RiskyClass, ...] = ()
        if touched:
            flagged = self._analysis.risk().filter("flagged").select("row", "rank", "name", "file", "line", "reasons")
            risky = tuple(
                RiskyClass(rank, name, file, line, tuple(reasons))
                for row, rank, name, file, line, reasons in flagged.iter_rows()
                if row - 1 in touched
            )
        added = tuple(added_dependencies(model, self._model_at(merge_base), changes.renamed))
        return Change(since, merge_base, files, model.entities.height, risky, added)

    def _model_at(self, commit: str) -> CodeModel | None:
        """Under today's configuration. None if there was no source then."""
        if commit not in self._models:
            then = Analysis(self._analysis.path, **{**self._reading, "tree": Revision(self.repository, commit)})
            then.config = self._analysis.config
            with without_notes():
                self._models[commit] = then.model() if discover(then.tree, then.selection).paths else None
        return self._models[commit]
