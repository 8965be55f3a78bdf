"""The gate: fail on what is new since a baseline."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from riftmap.api.analysis import Analysis
from riftmap.model.findings import Change, Finding, Rename, RiskyClass, Verdict
from riftmap.model.kinds import Level
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.files import check_writable, read_bytes, replace_file
from riftmap.support.notes import without_notes

if TYPE_CHECKING:
    from riftmap.gate.baseline import Baseline
    from riftmap.git.repository import Repository
    from riftmap.model.code import CodeModel


def check(
    path: str | os.PathLike[str],
    *,
    update_baseline: bool = False,
    baseline: str | os.PathLike[str] | None = None,
    baseline_from: str | None = None,
    since: str | None = None,
    **reading: Any,
) -> Verdict:
    """Hold the folder at `path` against its rules, and tell new findings from those in its baseline.

    update_baseline  accept today's findings, by writing them to the baseline
    baseline         the baseline's file, in place of the configured one
    baseline_from    a revision whose baseline and configuration count, in place of the working tree's
    since            a revision; the verdict's `change` then sums up the work since the merge base with it
    reading          the options of `Analysis`
    """
    if baseline_from is not None and (update_baseline or baseline is not None):
        raise RiftmapError("--baseline-from takes the baseline of a revision. Drop it, or the other baseline option.")
    return _Check(Path(path), Path(baseline) if baseline else None, baseline_from, since, reading).run(update_baseline)


def render_verdict(verdict: Verdict, format: str = "text") -> str:
    """A verdict as text, md, sarif, json or csv."""
    from riftmap.report.findings import FORMATS

    return choose("format", format, FORMATS)(verdict)


class _Check:
    def __init__(
        self, path: Path, file: Path | None, baseline_from: str | None, since: str | None, reading: dict[str, Any]
    ) -> None:
        from riftmap.config.load import OWN_FILE, find_config
        from riftmap.git.revision import Revision

        self.path, self.reading, self.since, self.baseline_from = path, reading, since, baseline_from
        self.analysis = Analysis(path, **reading)
        if not path.is_dir():
            raise RiftmapError(f"{path} is a file, and rules hold for a whole project. Give its folder.")
        self.trusted = self.analysis.tree if baseline_from is None else Revision(self.repository, baseline_from)
        self.merge_base = None if since is None else self.repository.merge_base(since)
        self.config_file, self.analysis.config = find_config(self.trusted)
        if self.config_file is None:
            self._require_absent(OWN_FILE)
        self.given_file = file
        self.baseline_name = file.name if file else self.analysis.config.baseline
        self._models: dict[str, CodeModel | None] = {}

    @cached_property
    def repository(self) -> "Repository":
        from riftmap.git.repository import Repository

        return Repository.around(self.path)

    def run(self, update: bool) -> Verdict:
        from riftmap.gate.baseline import Baseline, format_baseline
        from riftmap.gate.compare import compare, updated
        from riftmap.gate.cycles import with_blame
        from riftmap.gate.fingerprints import Fingerprints
        from riftmap.gate.rules import inspect
        from riftmap.structure.cycles import find_cycles

        analysis, stored = self.analysis, self._stored_baseline()
        destination = self.given_file or self.path / self.baseline_name
        if update:
            check_writable(destination)
        model = analysis.model(words=False)
        inspection = inspect(
            model,
            analysis.config,
            cycles=lambda model, level: [cycle.edges for cycle in find_cycles(model, level)],
            metrics=lambda: analysis.source_table().metrics,
        )
        baseline, fingerprints = stored or Baseline(), Fingerprints(model, analysis.tree)
        found = compare(inspection.findings, baseline, fingerprints)
        change = self._change()
        if update:
            accepted = updated(inspection.findings, baseline, fingerprints, analysis.selection)
            replace_file(destination, format_baseline(accepted))
        order = [rule.name for rule in inspection.rules]
        new = with_blame(found.new, found.known, self._added_test(found.renames, stored is not None and not update))
        new.sort(
            key=lambda one: (order.index(one.entry.rule), one.cycle or 0, not one.leading, one.file, one.line or 0)
        )
        notes = (*self._notes(stored, update), *inspection.notes)
        verdict = Verdict(
            inspection.rules,
            model.files.height,
            self.baseline_name,
            tuple(new),
            found.known,
            found.stale,
            found.renames,
        )
        return replace(verdict, notes=notes, change=change, updated=update, folder=self._folder())

    def _stored_baseline(self) -> "Baseline | None":
        from riftmap.gate.baseline import MAX_BYTES, parse_baseline

        if file := self.given_file:
            return parse_baseline(read_bytes(file, MAX_BYTES), str(file)) if os.path.lexists(file) else None
        name = PurePosixPath(self.baseline_name)
        if "\0" in str(name) or name.is_absolute() or ".." in name.parts or self._leads_out(self.path / name.parent):
            raise RiftmapError(f"The configured baseline {str(name)!r} lies outside {self.path}. Use --baseline FILE.")
        (data,) = self.trusted.read([str(name)])
        if data is None:
            self._require_absent(str(name))
            return None
        return parse_baseline(data, f"{name} at {self.baseline_from}" if self.baseline_from else str(self.path / name))

    def _leads_out(self, folder: Path) -> bool:
        return not Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(self.path))

    def _require_absent(self, name: str) -> None:
        """A file that is there but cannot be read must not pass for one that is missing."""
        if self.baseline_from is None:
            there = os.path.lexists(self.path / name)
        else:
            listing = self.trusted.listing()
            there = name in listing.sizes or any(left.path == name for left in listing.omissions)
        if there:
            raise RiftmapError(f"Cannot read {name}. Make it a regular, readable file; links are not followed.")

    def _notes(self, stored: "Baseline | None", update: bool) -> list[str]:
        from riftmap.config.load import load_config

        notes = []
        where = f" at {self.baseline_from}" if self.baseline_from else ""
        if self.config_file is None:
            notes.append(f"The folder has no riftmap.toml or [tool.riftmap]{where}, so the default rules apply.")
        if self.baseline_from is not None:
            with suppress(RiftmapError):
                if load_config(self.analysis.tree) != self.analysis.config:
                    notes.append(f"The working tree changes the configuration; the one{where} was used.")
        if stored is None and not update:
            notes.append(f"There is no {self.baseline_name}{where}, so every finding is new.")
        if stored and stored.selection not in (None, self.analysis.selection):
            notes.append("The baseline was made with other include, exclude, with-tests or all-files settings.")
        return notes

    def _folder(self) -> str:
        with suppress(RiftmapError):
            return self.repository.prefix
        return ""

    def _model_at(self, commit: str) -> "CodeModel | None":
        """Under today's configuration. None if there was no source then."""
        from riftmap.git.revision import Revision
        from riftmap.source.discover import discover

        if commit not in self._models:
            then = Analysis(self.path, **{**self.reading, "tree": Revision(self.repository, commit)})
            then.config = self.analysis.config
            with without_notes():
                self._models[commit] = then.model() if discover(then.tree, then.selection).paths else None
        return self._models[commit]

    def _added_test(self, renames: tuple[Rename, ...], has_baseline: bool) -> Callable[[Finding], bool]:
        """Whether a cycle's edge is younger than the merge base or the baseline. History is read only when asked."""
        from riftmap.gate.compare import as_before, former_names
        from riftmap.model.levels import edges_at
        from riftmap.structure.cycles import binding_edges

        former = former_names(renames)

        @cache
        def old_edges(level: Level) -> set[tuple[str, ...]] | None:
            with suppress(RiftmapError):  # without history, the cheapest cuts lead
                commit = self.merge_base or (self._baseline_commit() if has_baseline else None)
                if old := commit and self._model_at(commit):
                    return set(edges_at(old, level, binding_edges(old)).select("source", "target").unique().iter_rows())
            return None

        def is_added(finding: Finding) -> bool:
            edges, entry = old_edges(finding.level), as_before(finding, former)
            spellings = {(entry.source, entry.target), (finding.entry.source, finding.entry.target)}
            return edges is not None and edges.isdisjoint(spellings)

        return is_added

    def _baseline_commit(self) -> str:
        """The last commit that changed the baseline, or else the newest."""
        if self.baseline_from is not None:
            return self.repository.merge_base(self.baseline_from)
        head, file = self.repository.resolve("HEAD"), self.repository.prefix + self.baseline_name
        with self.repository.objects() as git:
            return git.run("--literal-pathspecs", "rev-list", "-1", head, "--", file).decode().strip() or head

    def _change(self) -> Change | None:
        if self.since is None or self.merge_base is None:
            return None
        from riftmap.gate.change import added_dependencies, touched_entities
        from riftmap.git.changes import changes_since
        from riftmap.git.revision import Revision

        model, changes = self.analysis.model(), changes_since(self.repository, self.merge_base)
        files = tuple(sorted(changes.changed.intersection(model.files["path"])))
        old_tree = Revision(self.repository, self.merge_base)
        touched = touched_entities(model, self.analysis.tree, old_tree, files, changes.renamed)
        ranking = self.analysis.risk()
        flagged = ranking.filter("flagged").select("row", "rank", "name", "file", "line", "reasons")
        risky = tuple(
            RiskyClass(rank, name, file, line, tuple(reasons))
            for row, rank, name, file, line, reasons in flagged.iter_rows()
            if row - 1 in touched
        )
        added = tuple(added_dependencies(model, self._model_at(self.merge_base), changes.renamed))
        return Change(self.since, self.merge_base, files, ranking.height, risky, added)
