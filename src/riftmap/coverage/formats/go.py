"""The profile of `go test -coverprofile`, as `golang.org/x/tools/cover` reads it."""

import re
from functools import cache
from pathlib import Path

from riftmap.coverage.formats.lines import numbered_lines
from riftmap.coverage.formats.records import BlockHit, Measurement, Naming, has_run, malformed

MODULE_FILE = "go.mod"  # a profile names a file by its path from there
_MODE = re.compile(r"mode: *(set|count|atomic)")
_BLOCK = re.compile(r"(?P<file>.+):(?P<line>\d{1,9})\.\d+,(?P<end_line>\d{1,9})\.\d+\s+\d+\s+(?P<count>\d+)")


def read_go(path: Path, text: str) -> list[Measurement]:
    """Profiles that were joined repeat the mode, and one made with `-coverpkg` repeats blocks."""
    measurement = Measurement(Naming.IMPORT)
    hits_of = cache(measurement.file)
    for number, line in numbered_lines(text):
        if match := _BLOCK.fullmatch(line):
            block = BlockHit(int(match["line"]), int(match["end_line"]), has_run(match["count"]))
            if 0 < block.line <= block.end_line:  # a `//line` directive can put the two ends anywhere
                hits_of(match["file"]).blocks.add(block)
        elif not _MODE.fullmatch(line):
            raise malformed(path, f"{line[:60]!r} is neither the mode nor a block of a Go profile", number)
    return [measurement]
