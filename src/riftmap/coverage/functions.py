"""From the measured lines of a file to its functions."""

from collections import defaultdict
from typing import NamedTuple

from riftmap.coverage.formats.records import FileHits, FunctionHit
from riftmap.model.layout import LineLayout


class FunctionCoverage(NamedTuple):
    """`tests` is None unless a report names tests."""

    measured_lines: int
    covered_lines: int
    tests: list[str] | None


class MeasuredFile:
    """A file with the hits that fit it."""

    def __init__(self, hits: FileHits, layout: LineLayout) -> None:
        self._layout = layout
        self._tests = hits.tests
        self._lines = {line: ran for line, ran in hits.lines().items() if line in layout.code}
        self._records: dict[int, list[FunctionHit]] = defaultdict(list)
        for record in hits.functions:
            self._records[record.line].append(record)
        # A test during which the module was loaded has run its first line, and every definition.
        self._loaders = self._tests_of([min(self._lines, default=0)])

    def function(self, name: str, line: int, end_line: int) -> FunctionCoverage | None:
        """None if nothing was measured of the function, or if the report cannot tell whether it ran."""
        if (line, end_line) in self._layout.bodiless:
            return None
        head_end = self._layout.heads.get((line, end_line))
        if head_end is None:
            return self._compiled(name, line, end_line)
        body = self._measured(head_end + 1, end_line)
        recorded = self._recorded(name, line, head_end)
        if not body:
            return self._within_head(line, head_end, recorded)
        # The last line may also end the statement that defines the function, as `}, 300);` does.
        inner = [each for each in body if each < end_line]
        counted = self._counted(body, ran=any(map(self._lines.get, inner)) if inner else recorded is not False)
        if not counted.covered_lines and self._recorded(name, head_end, head_end):
            # All that ran shares a line with the head, as in `a => b => {`.
            return self._result(len(body) + 1, 1, self._tests_of([head_end]) - self._loaders)
        return counted

    def _compiled(self, name: str, line: int, end_line: int) -> FunctionCoverage | None:
        """Only a call runs its lines, but a single one may be shared with another function."""
        lines = self._measured(line, end_line)
        if not lines:
            return None
        return self._counted(lines, ran=len(lines) > 1 or self._recorded(name, line, end_line) is not False)

    def _within_head(self, line: int, head_end: int, recorded: bool | None) -> FunctionCoverage | None:
        """For a function that has no measured line but those which define it. It counts as one line."""
        head = self._measured(line, head_end)
        tests = self._tests_of(head[-1:])
        if recorded is not None:
            return self._result(1, int(recorded), tests if recorded else set())
        if callers := tests - self._loaders:
            return self._result(1, 1, callers)
        return self._result(1, 0, set()) if head and not any(map(self._lines.get, head)) else None

    def _measured(self, line: int, end_line: int) -> list[int]:
        return [each for each in range(line, end_line + 1) if each in self._lines]

    def _recorded(self, name: str, line: int, end_line: int) -> bool | None:
        """Whether the function that starts on these lines ran. Of several, the name picks one, or else any counts."""
        records = [record for each in range(line, end_line + 1) for record in self._records.get(each, ())]
        named = [record for record in records if record.name == name]
        return any(record.ran for record in named or records) if records else None

    def _counted(self, lines: list[int], ran: bool) -> FunctionCoverage:
        covered = [line for line in lines if ran and self._lines[line]]
        return self._result(len(lines), len(covered), self._tests_of(covered))

    def _tests_of(self, lines: list[int]) -> set[str]:
        tests = self._tests or {}
        return {test for line in lines for test in tests.get(line, ())}

    def _result(self, measured: int, covered: int, tests: set[str]) -> FunctionCoverage:
        return FunctionCoverage(measured, covered, None if self._tests is None else sorted(tests))
