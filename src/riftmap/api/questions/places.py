"""The code that a user means by a name, a file or FILE:LINE."""

import os
from contextlib import suppress
from pathlib import Path

from riftmap.api.inputs.subject import Subject, remembered
from riftmap.report.build.function_names import Chosen, SymbolNames


def chosen_by(subject: Subject, place: str) -> Chosen:
    """In `subject.model()`. Raises an error if nothing fits, or several things do."""
    return _names(subject).choose(inside(subject, place))


def inside(subject: Subject, place: str) -> str:
    """A shell completes a path from the current folder, but the model counts from the analysed one."""
    file = file_of(place)
    folder = subject.path if subject.is_folder else subject.path.parent
    with suppress(ValueError):
        if file not in subject.model().files["path"] and os.path.isfile(file):
            return Path(file).resolve().relative_to(folder.resolve()).as_posix() + place.removeprefix(file)
    return place


def file_of(place: str) -> str:
    """Without a line, if it has one."""
    file, _, line = place.rpartition(":")
    return file if line.isdigit() else place


@remembered
def _names(subject: Subject) -> SymbolNames:
    return SymbolNames(subject.model())
