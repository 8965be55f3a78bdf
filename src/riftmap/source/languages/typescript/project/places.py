"""Paths and globs as `tsconfig.json` and `package.json` write them. A place is a path from the repository's root."""

import posixpath
import re
from collections.abc import Iterable

from riftmap.support.patterns import matches_glob

_RELATIVE = re.compile(r"\.\.?(?:[/\\]|$)")


def is_relative(specifier: str) -> bool:
    """Whether it starts with `.` or `..` as a whole part. `.prisma/client` is a package."""
    return _RELATIVE.match(specifier) is not None


def place_in(folder: str, path: str) -> str:
    """Where `path` leads from `folder`. The root is `.`."""
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def as_folder(place: str) -> str:
    """The place as `support.paths` writes a folder."""
    return "" if place == "." else place + "/"


def matches_any(globs: Iterable[str], place: str) -> bool:
    """`*` and `?` stay within one part of the place, and `**` spans any number of parts."""
    parts = place.split("/")
    return any(_matches(glob, parts) for glob in globs)


def _matches(glob: str, parts: list[str]) -> bool:
    return matches_glob(glob.replace("[", "[[]").split("/"), parts)
