"""The gate: fail on what is new since a baseline."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from riftmap.api.analysis import Analysis
from riftmap.model.findings import Finding, Verdict
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.files import check_writable, read_bytes, replace_file

if TYPE_CHECKING:
    from riftmap.gate.baseline import Baseline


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
        from riftmap.api.check_history import Past
        from riftmap.config.load import OWN_FILE, find_config
        from riftmap.git.revision import Revision

        self.path, self.since, self.baseline_from = path, since, baseline_from
        self.analysis = Analysis(path, **reading)
        if not path.is_dir():
            raise RiftmapError(f"{path} is a file, and rules hold for a whole project. Give its folder.")
        self.past = Past(self.analysis, reading)
        self.trusted = self.analysis.tree if baseline_from is None else Revision(self.past.repository, baseline_from)
        self.merge_base = None if since is None else self.past.repository.merge_base(since)
        self.config_file, self.analysis.config = find_config(self.trusted)
        if self.config_file is None:
            self._require_absent(OWN_FILE)
        self.given_file = file
        self.baseline_name = file.name if file else self.analysis.config.baseline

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
        model = analysis.model()
        inspection = inspect(
            model,
            analysis.config,
            cycles=lambda model, level: [cycle.edges for cycle in find_cycles(model, level)],
            metrics=lambda: analysis.source_table().metrics,
        )
        baseline, fingerprints = stored or Baseline(), Fingerprints(model, analysis.tree)
        found = compare(inspection.findings, baseline, fingerprints)
        change = self.past.change(self.since, self.merge_base) if self.since and self.merge_base else None
        is_added = self.past.added_since(lambda: self._accepted_at(stored is not None), found.renames)
        new = found.new if update else with_blame(found.new, found.known, is_added)
        if update:
            accepted = updated(inspection.findings, baseline, fingerprints, analysis.selection)
            replace_file(destination, format_baseline(accepted))
        order = [rule.name for rule in inspection.rules]
        return Verdict(
            rules=inspection.rules,
            files=model.files.height,
            baseline=self.baseline_name,
            new=tuple(sorted(new, key=lambda one: (order.index(one.entry.rule), *_reading_order(one)))),
            known=found.known,
            stale=found.stale,
            renames=found.renames,
            notes=(*self._notes(stored, update), *inspection.notes),
            change=change,
            updated=update,
            folder=self.past.folder,
        )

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

    def _accepted_at(self, has_baseline: bool) -> str | None:
        """The commit whose cycles were last accepted, or from which the change under review started."""
        if self.merge_base or not has_baseline:
            return self.merge_base
        if self.baseline_from is not None:
            return self.past.repository.merge_base(self.baseline_from)
        return self.past.last_change(self.baseline_name)


def _reading_order(finding: Finding) -> tuple[int, bool, str, int]:
    return finding.cycle or 0, not finding.leading, finding.file, finding.line or 0
