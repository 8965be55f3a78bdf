"""What the gate learns from git: which edges are young, and what a change did."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from riftmap.api.inputs.subject import Subject
from riftmap.api.questions.function_risk import Knowledge
from riftmap.api.questions.risk import RiskRequest, ranking
from riftmap.gate.change import Earlier, added_dependencies, changed_files, touched_entities
from riftmap.gate.compare import as_before, former_names
from riftmap.git.overlay import RevisionInPlace
from riftmap.git.renames import renames_between, renames_since
from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.model.code import CodeModel
from riftmap.model.findings import Change, Finding, Rename, RiskyClass
from riftmap.model.kinds import Level
from riftmap.model.levels import edges_at
from riftmap.model.tree import Omission, Selection
from riftmap.source.discovery.lost import hidden_on_arrival, no_longer_read
from riftmap.source.languages import language_of
from riftmap.source.pipeline.sources import NoSource
from riftmap.structure.cycles.find import binding_edges
from riftmap.support.errors import RiftmapError
from riftmap.support.notes import without_notes


class Past:
    """Earlier states of a subject's folder. Each is read when first needed."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._pinned = subject.pinned
        self._tree = subject.snapshot.tree
        self._subjects: dict[str, Subject | None] = {}
        self._tree_at = cache(lambda commit: RevisionInPlace(self.repository, commit, self._tree))
        self._renames_since = cache(self._find_renames)

    @property
    def repository(self) -> Repository:
        """Raises `GitError` if there is none."""
        return self._pinned.repository

    @property
    def folder(self) -> str:
        """The way from the repository's root to the checked folder, if there is a repository."""
        with suppress(RiftmapError):
            return self.repository.prefix
        return ""

    def last_change(self, file: str) -> str | None:
        """The last commit that changed `file`, or else the newest. None without a history."""
        with suppress(RiftmapError), self.repository.objects() as git:
            head = self.repository.resolve(self._pinned.tip)
            path = self.repository.prefix + file
            return git.run("--literal-pathspecs", "rev-list", "-1", head, "--", path).decode().strip() or head
        return None

    def start_of_change(self, revision: str) -> str:
        """The merge base with `revision`, or that itself if the clone is too shallow to tell."""
        with suppress(RiftmapError):
            return self.repository.merge_base(revision, self._pinned.tip)
        return self.repository.resolve(revision)

    def lost_since(self, commit: str | None, selection: Selection, is_trusted: bool = False) -> list[Omission]:
        """The files that `selection` read at `commit`, and that are still there but left out.

        Without a commit that the clone has in full, only the options can differ. A trusted one is used as it is.
        """
        tree = self._tree
        omissions = self._subject.model().coverage.skipped
        then = Revision(self.repository, commit) if commit else None
        if then is None or not (is_trusted or then.is_complete):
            return [] if selection == self._subject.selection else no_longer_read(tree, selection, omissions, {})

        def read_then() -> set[str]:
            old = self._model_at(then.commit)
            return set(old.files["path"]) if old else set()

        renamed = self._renames_since(then.commit) if then.is_complete else {}
        lost = no_longer_read(then, selection, omissions, renamed, read_then if is_trusted else None)
        if selection != self._subject.selection:  # files that are younger than the commit
            lost = sorted({*lost, *no_longer_read(tree, selection, omissions, {})})
        lost = [left for left in lost if self._pinned.has(left.path)]
        return sorted({*lost, *self._new_links(then)}) if is_trusted else lost

    def _new_links(self, then: Revision) -> list[Omission]:
        """Those that are named like source, and lead to something that is not read."""
        model = self._subject.model()
        root = self._subject.path
        old_links = {left.path for left in then.listing().omissions}
        links = [left for left in model.coverage.skipped if left.reason == "link" and left.path not in old_links]
        links = [left for left in links if language_of(left.path)]
        if self._pinned.revision:  # the disk cannot tell where they led
            return links
        read = {os.path.realpath(root / path) for path in model.files["path"]} if links else set()
        return [left for left in links if os.path.realpath(root / left.path) not in read]

    def hidden_on_arrival(self, commit: str) -> frozenset[str]:
        """The files since `commit` that only a new attribute or their own comment leaves out."""
        return hidden_on_arrival(self._tree, self._tree_at(commit), self._subject.model().coverage.skipped)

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

    def change(self, since: str, merge_base: str, scope: str) -> Change:
        """Only what happened in the folder `scope` is told."""
        model = self._subject.model()
        tree = self._tree
        renamed = self._renames_since(merge_base)
        old = Earlier(self._tree_at(merge_base), self._model_at(merge_base))
        paths = [path for path in model.files["path"] if path.startswith(scope)]
        files = tuple(changed_files(paths, tree, old.tree, renamed))
        touched = touched_entities(model, tree, old, files, renamed)
        risky: tuple[RiskyClass, ...] = ()
        if touched:
            ranked = ranking(self._subject, RiskRequest(known=Knowledge(tests=False)))
            flagged = ranked.filter("flagged").select("row", "rank", "name", "file", "line", "reasons")
            risky = tuple(
                RiskyClass(rank, name, file, line, tuple(reasons))
                for row, rank, name, file, line, reasons in flagged.iter_rows()
                if row - 1 in touched
            )
        added = tuple(link for link in added_dependencies(model, old.model, renamed) if link.file.startswith(scope))
        return Change(since, merge_base, files, model.entities.height, risky, added)

    def subject_at(self, commit: str | None) -> Subject | None:
        """Under today's configuration. None if there was no source then."""
        if commit is not None and commit not in self._subjects:
            now = self._subject
            options = replace(now.options, at=None)
            then = Subject(now.path, options, tree=self._tree_at(commit), config=now.config, earlier=now.snapshot)
            self._subjects[commit] = None
            with suppress(NoSource), without_notes():
                then.model()
                self._subjects[commit] = then
        return self._subjects.get(commit or "")

    def _model_at(self, commit: str) -> CodeModel | None:
        then = self.subject_at(commit)
        return then.model() if then else None

    def _find_renames(self, commit: str) -> dict[str, str]:
        if self._pinned.revision:
            return renames_between(self.repository, commit, self._pinned.revision)
        return renames_since(self.repository, commit)
