"""The regular expressions and globs that JavaScript's tools take, matched in bounded time."""

import re
import warnings
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from riftmap.support.patterns import matches_glob

MAX_REPETITIONS = 3  # `*`, `+` and `{n,m}` in one regular expression
MAX_CHOICES = 4096  # ways through its alternatives and optional parts
MAX_EXPANSIONS = 256  # of a glob's braces

_ONE_CHARACTER = re.compile(r"\\.|\[(?:\\.|[^\]\\])*+\]|(?<=\()\?|(?<=[*+?}])\?")
_GROUP = re.compile(r"\(([^()]*)\)([*+{]?)")
_BRACES = re.compile(r"\{([^{}]*)\}")
_RANGE = re.compile(r"(\d{1,9})\.\.(\d{1,9})")
_EXTENDED = re.compile(r"([@?+]?)\(((?:[^()|]*\|)+[^()|]*|(?<=[@?+]\()[^()]*)\)")
_ALL_BUT = re.compile(r"(?<=.)!\(([^()]*)\)")
_WILDCARD = re.compile(r"[*?\[]")


@lru_cache(maxsize=1000)
def compiled(source: str, flags: str = "") -> re.Pattern[str] | None:
    """None for one that Python cannot read, or that could backtrack without end."""
    if not _is_tame(_ONE_CHARACTER.sub("x", source)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", source), re.IGNORECASE * ("i" in flags))
    except (re.error, OverflowError, RecursionError):
        return None


def _is_tame(shape: str) -> bool:
    if sum(map(shape.count, "*+{")) > MAX_REPETITIONS or len(shape) > MAX_CHOICES:
        return False
    choices: int = 2 ** shape.count("?")
    while group := _GROUP.search(shape):
        inner = group[1]
        is_ambiguous = any(sign in inner for sign in "*+{?|") and not inner.startswith(("x!", "x="))
        if is_ambiguous and group[2]:
            return False
        choices *= inner.count("|") + 1
        shape = shape[: group.start()] + "x" + "?" * is_ambiguous + shape[group.end() :]
    return choices <= MAX_CHOICES


def matching(globs: Iterable[str], places: list[str]) -> list[str]:
    """Those of the sorted `places` that a glob matches, and none that starts with `!` does."""
    wanted: set[str] = set()
    unwanted: set[str] = set()
    for glob in globs:
        if glob.startswith("!"):
            unwanted.update(_matches(glob[1:], places))
        elif _ALL_BUT.search(glob):
            wanted |= set(_matches(_ALL_BUT.sub("*", glob), places)) - set(
                _matches(_ALL_BUT.sub(r"@(\1)", glob), places)
            )
        else:
            wanted.update(_matches(glob, places))
    return sorted(wanted - unwanted)


def below(start: str, places: list[str]) -> list[str]:
    """Those of the sorted `places` that start so."""
    return places[bisect_left(places, start) : bisect_left(places, start + "\U0010ffff")]


def _matches(glob: str, places: list[str]) -> Iterator[str]:
    braced = _EXTENDED.sub(lambda group: "{" + group[2].replace("|", ",") + "," * (group[1] == "?") + "}", glob)
    for plain in _expansions(braced):
        parts = re.sub(r"\\(.)", r"[\1]", plain).replace("[^", "[!").split("/")
        for place in below(_WILDCARD.split("/".join(parts))[0], places):
            if matches_glob(parts, place.split("/")):
                yield place


def _expansions(glob: str) -> list[str]:
    done: list[str] = []
    waiting = [glob]
    while waiting and len(done) < MAX_EXPANSIONS:
        glob = waiting.pop()
        braces = _BRACES.search(glob)
        if braces is None:
            done.append(glob)
            continue
        span = _RANGE.fullmatch(braces[1])
        choices = map(str, range(int(span[1]), int(span[2]) + 1)) if span else braces[1].split(",")
        waiting += [glob[: braces.start()] + each + glob[braces.end() :] for each in islice(choices, MAX_EXPANSIONS)]
    return done


def escaped(path: str) -> str:
    """The glob that matches only this path."""
    return _WILDCARD.sub(r"\\\g<0>", path)
