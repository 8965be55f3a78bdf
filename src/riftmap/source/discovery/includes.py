"""An `--include` that names a left-out path brings it back. One that only narrows, such as `src/**`, does not."""

import posixpath
import re
from collections.abc import Iterable

from riftmap.support.paths import folder_of
from riftmap.support.patterns import strict_patterns

_ANY_NAME = re.compile(r"\**(?:\.[^.]+)?")


class Include:
    """One pattern of `--include`."""

    def __init__(self, pattern: str) -> None:
        self.matches = strict_patterns([pattern]).match_file
        self._steps = [step for step in pattern.split("/") if step and not _says_only_a_type(step)]

    @property
    def is_specific(self) -> bool:
        """Whether the pattern says more than a type of file."""
        return bool(self._steps)

    def spells(self, path: str) -> bool:
        """Whether the pattern has the last name of `path` written out."""
        return path.rstrip("/").rpartition("/")[2] in self._steps

    def reaches_into(self, path: str) -> bool:
        """Whether the pattern asks for this file, or for something in this folder."""
        return self.spells(path) or (self.is_specific and self.matches(path) and not self.matches(_any_beside(path)))


def specific_includes(patterns: Iterable[str]) -> list[Include]:
    """Those of the patterns that can bring something back."""
    includes = (Include(pattern) for pattern in patterns if not pattern.startswith("!"))
    return [include for include in includes if include.is_specific]


def _says_only_a_type(step: str) -> bool:
    return step.startswith("*") and _ANY_NAME.fullmatch(step) is not None


def _any_beside(path: str) -> str:
    """A path of the same type in the same folder, with a name that no pattern has."""
    ending = "/" if path.endswith("/") else posixpath.splitext(path)[1]
    return f"{folder_of(path.rstrip('/'))}\0{ending}"
