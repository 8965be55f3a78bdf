"""The one guard that keeps an output from replacing something that riftmap reads."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from riftmap.source.languages import language_of, of_all
from riftmap.source.languages.others import other_language
from riftmap.source.spec.patterns import any_of
from riftmap.support.errors import RiftmapError
from riftmap.support.files import check_writable

# Settings are read from folders above the analysed one too, so they are known by name and content, wherever they lie.
_OWN_NAMES = {"riftmap.toml": "the configuration", "riftmap-baseline.json": "the baseline"}
_SETTINGS_NAME = any_of([r"\.git.*|\.mailmap", *of_all(lambda language: language.project.settings)])
_CONTENTS = {
    "a baseline": re.compile(rb'"format"\s*:\s*"riftmap-baseline"'),
    "a settings file": re.compile(b"|".join(of_all(lambda language: language.project.settings_marks))),
    "a script": re.compile(rb"\A#!"),
}
_SEARCHED_BYTES = 1 << 20
_PAGE_START = b"<!doctype html"


def check_output(output: Path, inputs: Iterable[str | os.PathLike[str] | None] = ()) -> None:
    """Refuse an output that cannot be written, or must not be. Call it before the work that would fill it."""
    check_writable(output)
    protect_inputs([output], inputs)


def protect_inputs(outputs: Sequence[Path], inputs: Iterable[str | os.PathLike[str] | None]) -> None:
    """Refuse outputs that would replace one of `inputs`, source code, settings or a baseline.

    An input need not exist yet, so it may be another output of the same run.
    """
    taken = {_identity(Path(path)): path for path in inputs if path is not None}
    for output in outputs:
        other = taken.get(_identity(output))
        if other is not None:
            alias = "" if Path(other) == output else f" {other}"
            raise RiftmapError(f"Writing {output} would replace the input{alias}. Name another output.")
        if kind := _protected_kind(output):
            raise RiftmapError(f"Writing {output} would replace {kind}. Name another output.")


def _identity(path: Path) -> tuple[int, int] | str:
    """The same for every way to one file. Of a file that is yet to be made, letter case may turn out not to count."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # some network drives number no files
            return status.st_dev, status.st_ino
    return os.path.realpath(path).casefold()


def _protected_kind(output: Path) -> str | None:
    name = output.name.casefold()
    if name in _OWN_NAMES:
        return _OWN_NAMES[name]
    if not os.path.isfile(output):
        return None
    if language_of(name) or other_language(name):
        return "a source file"
    if _SETTINGS_NAME.fullmatch(name):
        return "a settings file"
    if _is_git_data(output):
        return "a file of the git repository"
    start = b""
    with suppress(OSError), output.open("rb") as file:
        start = file.read(_SEARCHED_BYTES).replace(b"\0", b"")  # UTF-16 has a zero beside each letter
    if start.lower().startswith(_PAGE_START):  # the names in a page could be anything
        return None
    return next((kind for kind, mark in _CONTENTS.items() if mark.search(start)), None)


def _is_git_data(file: Path) -> bool:
    """Git's own files have no extension, but for its packs. Hooks like to keep a report beside them."""
    return ".git" in file.resolve().parent.parts and file.suffix in ("", ".pack", ".idx")
