"""One class's or file's story."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riftmap.api.analysis import Analysis
from riftmap.api.inputs.options import is_stored
from riftmap.api.stored import load_report

if TYPE_CHECKING:
    from riftmap.report.build.story import Explanation
    from riftmap.report.result import Report


def explain(subject: "str | os.PathLike[str] | Report", name: str, **reading: Any) -> "Explanation":
    """The metrics, users, module, history, risk and rules of a class or a file.

    `subject` is a source tree, read with the options of `Analysis`, or a report, or a report's JSON file. `name` is
    a full name, a path or the end of either. One that fits nothing, or several, raises an error with the nearest.
    """
    if not isinstance(subject, str | os.PathLike):
        report = subject
    elif is_stored(subject):
        report = load_report(subject)
    else:
        report = Analysis(subject, **reading).report()
        name = _inside(Path(subject), name, report.files.path)

    from riftmap.report.build.story import tell

    return tell(report, name)


def _inside(folder: Path, name: str, paths: list[str]) -> str:
    """A shell completes a path from the current folder, but the report counts from the analysed one."""
    with suppress(ValueError):
        if name not in paths and os.path.isfile(name):
            return Path(name).resolve().relative_to(folder.resolve()).as_posix()
    return name
