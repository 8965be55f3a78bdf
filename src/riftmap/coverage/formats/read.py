"""A coverage report in any format, which its content tells."""

import re
from collections.abc import Callable
from pathlib import Path

from riftmap.coverage.formats.coverage_py import read_coverage_py
from riftmap.coverage.formats.go import read_go
from riftmap.coverage.formats.lcov import read_lcov
from riftmap.coverage.formats.records import Measurement
from riftmap.coverage.formats.xml import read_xml_report
from riftmap.support.errors import RiftmapError
from riftmap.support.files import read_bytes
from riftmap.support.text import decode

MAX_BYTES = 512 << 20

# By how the text starts.
_READERS: dict[str, Callable[[Path, str], list[Measurement]]] = {
    r"(?:#[^\r\n]*\s+)*+(?:TN|SF|KF):": read_lcov,
    r"<": read_xml_report,
    r"\{": read_coverage_py,
    r"mode:": read_go,
}
_RAW_DATA = {
    b"SQLite format 3": "coverage.py's database. Run `coverage json`",
    b"\x01\xc0\xc0": "JaCoCo's execution data. Have the build write the XML report",
}


def read_report(path: Path) -> list[Measurement]:
    """The parts of a report that name any file."""
    return parse_report(path, _text_of(path))


def parse_report(path: Path, text: str) -> list[Measurement]:
    """`path` is only for messages."""
    if not text or text.isspace():
        raise RiftmapError(f"{path} is empty. Run the tests with coverage, and give the report that they write.")
    reader = next((reader for start, reader in _READERS.items() if re.match(rf"\s*(?:{start})", text)), None)
    if reader is None:
        raise RiftmapError(
            f"{path} is not a coverage report that riftmap reads. "
            "Give LCOV, Cobertura, JaCoCo XML, coverage.py's JSON or a Go profile."
        )
    parts = [part for part in reader(path, text) if part.files]
    if not any(hits.ran or hits.missed or hits.blocks for part in parts for hits in part.files.values()):
        raise RiftmapError(f"{path} has no measured line. Check which code the coverage tool was told to measure.")
    return parts


def _text_of(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    for start, what in _RAW_DATA.items():
        if data.startswith(start):
            raise RiftmapError(f"{path} is {what}, and give that file.")
    text = decode(data) if data else ""
    if text is None:
        raise RiftmapError(f"{path} is a binary file. Give a coverage report in text.")
    return text.removeprefix("\ufeff")
