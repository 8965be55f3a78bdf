"""From a Kotlin file's text to its facts."""

from pathlib import PurePosixPath

from riftmap.source.facts.outline import Needs
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.kotlin.reading.classes import read_file


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """One Kotlin file as an outline and a table of steps."""
    return read_file(PurePosixPath(path).stem, source)
