"""Which file of the tree each path of a report means.

No path is matched by its ending alone. A report was made in some folder, so one *shift* of the paths' start, such as
from `/home/ci/build/` to `backend/`, must lead many of them to files. A path that two such shifts lead to different
files is ambiguous.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import NamedTuple

from riftmap.coverage.formats.records import Measurement, Naming
from riftmap.coverage.places import TreePlaces
from riftmap.support.paths import folders_above

# So many paths bear a shift out, if they are this share of those that it applies to.
FEW_PATHS = 3
LEAST_SHARE = 0.25
MANY_PATHS = 10  # whatever their share
MOST_NAMESAKES = 50


class Shift(NamedTuple):
    """Takes the folder `strip` from the start of a report's path, and puts the tree's folder `add` there."""

    strip: str
    add: str


class _Merit(NamedTuple):
    """The greater is the likelier shift."""

    folders_named: int
    nearness: int
    paths: int
    is_from_root: bool


@dataclass(frozen=True)
class Matches:
    """By the report's path: its file, or the files between which nothing decides."""

    files: dict[str, str]
    ambiguous: dict[str, list[str]]


def match_paths(measurement: Measurement, places: TreePlaces, home: str | None = None) -> Matches:
    """`home` is the folder of the tree in which the report lies, if any."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for landings in _Election(measurement, places, home).trusted():
        for path, file in landings:
            meanings[path].add(file)
    for path in measurement.mixed & meanings.keys():
        meanings[path].update(places.ending_in(path))
    return Matches(
        files={path: min(files) for path, files in meanings.items() if len(files) == 1},
        ambiguous={path: sorted(files) for path, files in meanings.items() if len(files) > 1},
    )


class _Landing(NamedTuple):
    path: str
    file: str


class _Election:
    """Weighs the shifts, the likeliest first. Each is judged by the paths that no likelier one has placed."""

    def __init__(self, measurement: Measurement, places: TreePlaces, home: str | None) -> None:
        self._places = places
        self._home = home
        self._total = len(measurement.files)
        self._lines_of = cache(lambda path: hash(measurement.files[path].stated_lines()))
        self._below: dict[str, set[str]] = defaultdict(set)
        declared = _by_declaration(measurement, places)
        self._is_declared = bool(declared)
        self._landings = declared or self._by_ending(measurement)
        self._placed: set[str] = set()
        self._owners: dict[str, str] = {}

    def trusted(self) -> list[list[_Landing]]:
        trusted = []
        merits = {shift: self._merit(shift) for shift in sorted(self._landings)}
        for _, equals in groupby(sorted(merits, key=merits.__getitem__, reverse=True), key=merits.__getitem__):
            chosen = [self._landings[shift] for shift in equals if self._is_borne_out(shift)]
            for landings in self._without_rivals(chosen):
                trusted.append(landings)
                self._placed.update(landing.path for landing in landings)
                self._owners.update((landing.file, landing.path) for landing in landings)
        return trusted

    def _by_ending(self, measurement: Measurement) -> dict[Shift, list[_Landing]]:
        """Each path proposes the shifts to the files that share its longest ending. Then all paths try them."""
        starts = [
            (path, strip, spelling.removeprefix(strip))
            for path in measurement.files
            for spelling in measurement.spellings(path)
            for strip in folders_above(spelling)
        ]
        proposed: dict[str, set[str]] = defaultdict(set)
        for path in measurement.files:
            for spelling in measurement.spellings(path):
                for shift in self._proposals(spelling):
                    proposed[shift.strip].add(shift.add)
        landings = defaultdict(list)
        for path, strip, ending in starts:
            if strip in proposed and not f"/{strip}".endswith(self._places.beside):
                self._below[strip].add(path)
                for file in self._places.ending_in(ending):
                    if (add := file.removesuffix(ending)) in proposed[strip]:
                        landings[Shift(strip, add)].append(_Landing(path, file))
        return landings

    def _proposals(self, spelling: str) -> list[Shift]:
        for strip in reversed(folders_above(spelling)):
            ending = spelling.removeprefix(strip)
            if files := self._places.ending_in(ending):
                # Each of a host of `index.ts` would propose the folder of every other.
                is_telling = not strip or len(files) <= MOST_NAMESAKES
                return [Shift(strip, file.removesuffix(ending)) for file in files] if is_telling else []
        return []

    def _merit(self, shift: Shift) -> _Merit:
        return _Merit(self._folders_named(shift), self._nearness(shift), len(self._landings[shift]), not shift.add)

    def _folders_named(self, shift: Shift) -> int:
        """How many of the folders that lead to the tree the report's paths spell out."""
        if shift.add:
            return 0
        location = self._places.location
        endings = (location.removeprefix(folder) for folder in folders_above(location)[1:])
        return sum(f"/{shift.strip}".endswith(f"/{ending}") for ending in endings)

    def _nearness(self, shift: Shift) -> int:
        """How many folders the report shares with the files. Only relative paths leave that open."""
        if self._home is None or (shift.strip and not self._is_declared):
            return 0
        if self._places.read.isdisjoint(landing.file for landing in self._landings[shift]):
            return 0  # a report often lies beside a build's copy of the source
        return len(set(folders_above(self._home)) & set(folders_above(shift.add))) - 1

    def _is_borne_out(self, shift: Shift) -> bool:
        landings = self._landings[shift]
        fresh = {landing.path for landing in landings} - self._placed
        if not fresh or self._is_declared:
            return bool(fresh)
        if any(self._are_rivals(landing.path, self._owners.get(landing.file)) for landing in landings):
            return False
        is_most = 2 * len(fresh) >= self._total
        if shift.strip and shift.add and not any("/" in landing.file.removeprefix(shift.add) for landing in landings):
            return is_most and len(fresh) > 1  # nothing agrees but bare names, such as `__init__.py`
        if is_most or len(fresh) >= MANY_PATHS:
            return True
        is_evident = shift == Shift("", "") or self._folders_named(shift)
        if len(fresh) < FEW_PATHS and not is_evident:
            return False
        possible = min(len(self._below[shift.strip] - self._placed), len(self._places.read))
        return len(fresh) >= LEAST_SHARE * possible

    def _without_rivals(self, equals: list[list[_Landing]]) -> list[list[_Landing]]:
        """Of equally likely shifts, those that give no file the lines of two different ones."""
        claims: dict[str, set[int]] = defaultdict(set)
        for landings in equals if len(equals) > 1 else []:
            for landing in landings:
                claims[landing.file].add(self._lines_of(landing.path))
        return [landings for landings in equals if all(len(claims[landing.file]) < 2 for landing in landings)]

    def _are_rivals(self, path: str, other: str | None) -> bool:
        """Two paths are one file, as measured on two machines, only if they have the same lines."""
        return other is not None and self._lines_of(path) != self._lines_of(other)


def _by_declaration(measurement: Measurement, places: TreePlaces) -> dict[Shift, list[_Landing]]:
    """Where a package or an import path names the files, a shift only tells which source root is meant."""
    landings = defaultdict(list)
    if measurement.naming is not Naming.PATH:
        for path in measurement.files:
            for file in places.declaring(path, measurement.naming):
                landings[_shift_between(path, file)].append(_Landing(path, file))
    return landings


def _shift_between(path: str, file: str) -> Shift:
    """The two have at least the file's name in common."""
    endings = (path.removeprefix(folder) for folder in reversed(folders_above(path)))
    ending = next(ending for ending in endings if f"/{file}".endswith(f"/{ending}"))
    return Shift(path.removesuffix(ending), file.removesuffix(ending))
