"""LCOV's tracefile, as `man geninfo` describes it."""

import re
from pathlib import Path

from riftmap.coverage.formats.lines import numbered_lines
from riftmap.coverage.formats.records import (
    FileHits,
    FunctionHit,
    Measurement,
    has_run,
    line_number,
    malformed,
    without_machine,
)

_END = "end_of_record"
_TAG = re.compile(r"[A-Z]+")
_FUNCTION = re.compile(r"(?P<line>-?\d+),(?:\d+,)?(?P<name>.*)")


def read_lcov(path: Path, text: str) -> list[Measurement]:
    """Sections of one source file are merged. Branches and totals are passed over."""
    reader = _Tracefile()
    for number, line in numbered_lines(text):
        try:
            reader.read(line)
        except ValueError:
            raise malformed(path, f"{line[:60]!r} is no LCOV record that can stand here", number) from None
    if reader.section is not None:
        raise malformed(path, f"it is cut off, since the last section has no {_END}")
    return [reader.finish()]


class _Section:
    """The records from `SF` to the end. A function's line and count come apart, and its name may repeat."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.hits = FileHits()
        self._lines: dict[str, list[int]] = {}
        self._counts: dict[str, list[bool]] = {}
        self._leaders: dict[str, int] = {}

    def read(self, tag: str, value: str) -> None:
        if tag == "DA":
            line, count, *_checksum = value.split(",")
            self.hits.add_line(line_number(line), has_run(count))
        elif tag == "FN":
            if (match := _FUNCTION.fullmatch(value)) is None:
                raise ValueError(value)
            self._lines.setdefault(match["name"], []).append(line_number(match["line"]))
        elif tag == "FNDA":
            count, name = value.split(",", 1)
            self._counts.setdefault(name, []).append(has_run(count))
        elif tag == "FNL":  # since LCOV 2.2
            index, line, *_end = value.split(",")
            self._leaders[index] = line_number(line)
        elif tag == "FNA":
            index, count, name = value.split(",", 2)
            if index not in self._leaders:
                raise ValueError(value)
            self.hits.functions.add(FunctionHit(name, self._leaders[index], has_run(count)))

    def finish(self) -> FileHits:
        # coverage.py works its functions out from the lines, so it takes one on a single line for run when defined.
        if not self.source.endswith((".py", ".pyw")):
            for name, lines in self._lines.items():
                counts = self._counts.get(name, [])
                if len(counts) == len(lines):
                    self.hits.functions.update(map(FunctionHit, [name] * len(lines), lines, counts))
        return self.hits


class _Tracefile:
    def __init__(self) -> None:
        self.section: _Section | None = None
        self._measurement = Measurement()
        self._test = ""
        self._tests: set[str] = set()

    def read(self, line: str) -> None:
        """Raises `ValueError` for a line that is no record, or is out of place."""
        tag, colon, value = line.partition(":")
        if line.startswith("#"):
            return
        if line == _END:
            self._end_section()
        elif not colon or not _TAG.fullmatch(tag):
            raise ValueError(line)
        elif tag == "TN":
            self._test = without_machine(value.strip())
        elif tag in ("SF", "KF"):
            if self.section is not None or not value:
                raise ValueError(line)
            self.section = _Section(value)
        elif self.section is not None:
            self.section.read(tag, value)
        else:
            raise ValueError(line)

    def finish(self) -> Measurement:
        if len(self._tests) < 2:  # one name, such as gcovr's `GCOVR_report`, is that of the whole run
            for hits in self._measurement.files.values():
                hits.tests = None
        return self._measurement

    def _end_section(self) -> None:
        if self.section is None:
            return
        hits = self.section.finish()
        if self._test:
            self._tests.add(self._test)
            starts = (function.line for function in hits.functions if function.ran)
            hits.tests = {line: [self._test] for line in (*hits.ran, *starts)}
        self._measurement.add_whole(self.section.source, hits)
        self.section = None
