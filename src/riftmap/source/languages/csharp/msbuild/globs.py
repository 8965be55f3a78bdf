"""MSBuild's wildcards. Letter case does not count, and text that is unknown may be anything."""

import re
from fnmatch import fnmatchcase

from riftmap.source.languages.csharp.msbuild.properties import UNKNOWN_TEXT
from riftmap.support.paths import folder_of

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
        names = path.lower().split("/")
        ends = {0}  # how many of the names the parts so far can stand for
        for part in self._parts:
            if part == "**":
                ends = set(range(min(ends), len(names) + 1))
            else:
                ends = {end + 1 for end in ends if end < len(names) and fnmatchcase(names[end], part)}
            if not ends:
                return False
        return len(names) in ends
