"""One report held against a tree: what fits, what is set aside, and when the whole is refused."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

from riftmap.coverage.formats.read import read_report
from riftmap.coverage.formats.records import FileHits
from riftmap.coverage.matching import match_paths
from riftmap.coverage.places import TreePlaces
from riftmap.coverage.staleness import misfit
from riftmap.model.layout import LineLayout
from riftmap.support.errors import RiftmapError
from riftmap.support.text import counted

log = logging.getLogger("riftmap")

MOST_NAMED = 3
_PLACE_IT = "Leave the report in the folder of the project that it measures, or give that folder as PATH."


def fit_report(
    report: Path, places: TreePlaces, home: str | None, layout_of: Callable[[str], LineLayout]
) -> dict[str, FileHits]:
    """The hits of the model's files that fit. `home` is the folder of the tree in which the report lies, if any."""
    return _without_stale(report, _placed(report, places, home), layout_of)


def _placed(report: Path, places: TreePlaces, home: str | None) -> dict[str, FileHits]:
    placed: dict[str, FileHits] = {}
    ambiguous: list[list[str]] = []
    unknown: list[str] = []
    parts = read_report(report)
    for part in parts:
        # Where a report of several modules lies says nothing of any one.
        matches = match_paths(part, places, home if len(parts) == 1 else None)
        for path, hits in part.files.items():
            if path in matches.files:
                placed.setdefault(matches.files[path], FileHits()).add(hits)
            elif path not in matches.ambiguous:
                unknown.append(path)
            elif not places.read.isdisjoint(matches.ambiguous[path]):
                ambiguous.append(matches.ambiguous[path])
    if ambiguous:
        doubt = f"{counted(len(ambiguous), 'path')} could each mean several files, such as {_some(ambiguous[0])}"
        if not placed:
            raise RiftmapError(f"In {report}, {doubt}. {_PLACE_IT}")
        log.warning("In %s, %s. These count as not measured. %s", report.name, doubt, _PLACE_IT)
    if not placed:
        example = f", such as {unknown[0]}" if unknown else ""
        raise RiftmapError(f"The paths in {report} do not fit this tree{example}. Give a report of this code.")
    # Notes can end up in a page, so they hold nothing of a report's path but the file's name.
    if strangers := [name for path in unknown if (name := PurePosixPath(path).name) not in places.left_out]:
        log.info("%s names %s not in the tree: %s.", report.name, counted(len(strangers), "file"), _some(strangers))
    return {file: hits for file, hits in placed.items() if file in places.read and hits.stated_lines()}


def _without_stale(
    report: Path, placed: dict[str, FileHits], layout_of: Callable[[str], LineLayout]
) -> dict[str, FileHits]:
    stale = {file: why for file in sorted(placed) if (why := misfit(placed[file], layout_of(file)))}
    if stale:
        first = min(stale)
        share = f"{len(stale):,} of {counted(len(placed), 'file')}"
        finding = f"the lines of {share} do not fit (in {first}, {stale[first]})"
        if 2 * len(stale) > len(placed):
            raise RiftmapError(
                f"{report} is of another version of the code: {finding}. "
                "Run the tests again, or read the revision that was measured with --at."
            )
        log.warning("%s may be out of date: %s. Not counted as measured: %s.", report.name, finding, _some(stale))
    return {file: hits for file, hits in placed.items() if file not in stale}


def _some(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(names))
    more = f" and {len(listed) - MOST_NAMED:,} more" if len(listed) > MOST_NAMED else ""
    return ", ".join(listed[:MOST_NAMED]) + more
