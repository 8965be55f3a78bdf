"""The gate: fail on what is new since a baseline."""

import os
from pathlib import Path
from typing import Any

from riftmap.model.findings import Verdict
from riftmap.support.errors import RiftmapError, choose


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

    from riftmap.api.check_run import Run
    from riftmap.api.check_setup import Setup

    setup = Setup(Path(path), Path(baseline) if baseline else None, baseline_from, reading)
    return Run(setup, since, update_baseline).verdict()


def render_verdict(verdict: Verdict, format: str = "text") -> str:
    """A verdict as text, md, sarif, json or csv."""
    from riftmap.report.formats.findings import FORMATS

    return choose("format", format, FORMATS)(verdict)
