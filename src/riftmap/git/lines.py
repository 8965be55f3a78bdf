"""Follows a file's lines through its versions, as `git log -L` does for one range, but for all lines at once.

One version is the *anchor*. A *place* in it is twice a line's number, or an odd number for the gap between two lines,
where something may have been deleted. Each line of another version stands for a range of places.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from riftmap.git.diffs import Difference, Hunk

BEYOND = -1  # in place of a step: these lines were there before the oldest version that is known
LAST_PLACE = 2**31 - 1
# A hunk that takes away this many lines, and leaves under a third, has moved code elsewhere or ended it. What is left
# in its place, often a few lines of another function, does not inherit that code's past.
LARGE_REMOVAL = 50


class VersionStep(NamedTuple):
    """From a version `near` the anchor to one `far` from it. An empty one is no file."""

    near: str
    far: str
    difference: Difference
    is_change: bool  # and not a merge, which only brings changes together


class LineMap:
    """For each line of a version, the first and the last place in the anchor that it has become.

    Line 0 stands before the first. The lines after those that are listed go on in step with the anchor's.
    A line that has become nothing has its first place after its last.
    """

    __slots__ = ("first", "last")

    def __init__(self, first: Iterable[int] = (0,), last: Iterable[int] = (0,)) -> None:
        self.first = array("i", first)
        self.last = array("i", last)

    def reach(self, line: int) -> None:
        """Lists all lines up to this one."""
        if (missing := line + 1 - len(self.first)) > 0:
            end = self.last[-1]
            places = array("i", range(end + 2, end + 2 * missing + 1, 2))
            self.first += places
            self.last += places

    def ranges(self, start: int, count: int) -> Iterator[tuple[int, int]]:
        """The places of some lines, without the lines that have come between them since."""
        return (each for each in self._runs(start, count) if each[0] <= each[1])

    def _runs(self, start: int, count: int) -> Iterator[tuple[int, int]]:
        first = self.first
        last = self.last
        if not count:
            yield self._gap(start)
            return
        opening = start
        for line in range(start + 1, start + count):
            if first[line] > (last[line - 1] | 1) + 1:
                yield first[opening], last[line - 1]
                opening = line
        yield first[opening], last[start + count - 1]

    def before(self, hunks: Sequence[Hunk]) -> "LineMap":
        """The map of the version that `hunks` turned into this one. They must be within `reach`."""
        older = LineMap(self.first, self.last)
        for _, old_count, start, count, _ in reversed(hunks):
            first, last = (self.first[start], self.last[start + count - 1]) if count else self._gap(start)
            if old_count >= LARGE_REMOVAL and old_count > 3 * count and first <= last:
                first, last = last + 1, first - 1
            older.first[start : start + count] = array("i", (first,)) * old_count
            older.last[start : start + count] = array("i", (last,)) * old_count
        return older

    def _gap(self, line: int) -> tuple[int, int]:
        """The first and the last place of the gap before a line."""
        if self.first[line] > self.last[line]:
            return self.first[line], self.last[line]
        place = min(self.last[line - 1] | 1, self.first[line])
        return place, place


def touched_places(anchor: str, steps: Sequence[VersionStep], goes_forward: bool = False) -> list[int]:
    """For each range of places that a step has changed: the step's number, the first place and the last.

    Steps lead away from the anchor, and as a rule back in time. One that the anchor never took in touches nothing.
    """
    maps = {anchor: LineMap()}
    waiting = Counter(step.near for step in steps)
    touches: list[int] = []
    for number, step in enumerate(steps):
        lines = maps.get(step.near)
        waiting[step.near] -= 1
        if lines is None:
            continue
        hunks = list(map(_reversed, step.difference.unpacked()) if goes_forward else step.difference.unpacked())
        if hunks:
            lines.reach(hunks[-1].new_start + hunks[-1].new_count)
        for hunk in hunks if step.is_change else ():
            for first, last in () if hunk.is_blank else lines.ranges(hunk.new_start, hunk.new_count):
                touches += number, first, last
        if step.far and step.far not in maps:
            maps[step.far] = lines.before(hunks)
        if not waiting[step.near]:
            del maps[step.near]
    for lines in maps.values():  # no step has made these versions
        touches += _all_places(lines)
    return touches


def _all_places(lines: LineMap) -> list[int]:
    lines.reach(len(lines.first))
    ranges = list(lines.ranges(1, len(lines.first) - 1))
    ranges[-1] = ranges[-1][0], LAST_PLACE
    return [number for first, last in ranges for number in (BEYOND, first, last)]


def _reversed(hunk: Hunk) -> Hunk:
    return Hunk(hunk.new_start, hunk.new_count, hunk.old_start, hunk.old_count, hunk.is_blank)
