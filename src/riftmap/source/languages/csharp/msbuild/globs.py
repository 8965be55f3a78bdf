"""MSBuild's wildcards. Letter case does not count, and text that is unknown may be anything."""

import re

from riftmap.source.languages.csharp.msbuild.properties import UNKNOWN_TEXT
from riftmap.support.paths import folder_of
from riftmap.support.patterns import matches_glob

_WILDCARD = re.compile(f"[*?{UNKNOWN_TEXT}]")


def is_glob(path: str) -> bool:
    """Whether it may stand for more than one file."""
    return _WILDCARD.search(path) is not None


class Glob:
    """`folder` holds all that it matches. It is in lower case, and empty if the path starts with something unknown."""

    def __init__(self, path: str) -> None:
        self.folder = folder_of(_WILDCARD.split(path.lower())[0])
        # Unknown text may hold folders, and may lead out of them again.
        path = re.sub(f"[^/]*{UNKNOWN_TEXT}(?:/?\\.\\.)*", "**/*", path.lower())
        path = path.replace("**/*/", "**/").replace("[", "[[]")
        self._parts = re.sub(r"\*\*(?=[^/])", "**/*", path).split("/")

    def matches(self, path: str) -> bool:
        """In any letter case."""
        return matches_glob(self._parts, path.lower().split("/"))
