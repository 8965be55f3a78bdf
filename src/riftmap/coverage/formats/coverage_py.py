"""The output of `coverage json`, with or without `--show-contexts`."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec

from riftmap.coverage.formats.records import MAX_LINE, Measurement, malformed, without_machine
from riftmap.support.errors import RiftmapError

_Line = Annotated[int, msgspec.Meta(ge=-MAX_LINE, le=MAX_LINE)]
# pytest-cov writes `test[parameters]|phase`.
_CASE_AND_PHASE = re.compile(r"(\[.*\])?\|(setup|run|teardown)$", re.DOTALL)


class _JsonReport(msgspec.Struct):
    """The files stay encoded, since their contexts take many times the room as objects."""

    files: dict[str, msgspec.Raw]


class _JsonFile(msgspec.Struct):
    executed_lines: list[_Line]
    missing_lines: list[_Line]
    contexts: dict[_Line, list[str]] = {}


def read_coverage_py(path: Path, text: str) -> list[Measurement]:
    """The report's functions are passed over, since they say no more than its lines."""
    measurement = Measurement()
    test_of = cache(_test_of)
    try:
        for name, encoded in msgspec.json.decode(text, type=_JsonReport).files.items():
            file = msgspec.json.decode(encoded, type=_JsonFile)
            hits = measurement.file(name)
            for line in file.executed_lines:
                hits.add_line(line, ran=True)
            for line in file.missing_lines:
                hits.add_line(line, ran=False)
            hits.tests = {line: list(set(map(test_of, names)) - {""}) for line, names in file.contexts.items()}
    except msgspec.ValidationError as error:
        raise RiftmapError(
            f"{path} is JSON, but not coverage.py's: {error}. Have any other tool write LCOV or Cobertura."
        ) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise malformed(path, str(error)) from None
    if not any(names for hits in measurement.files.values() for names in (hits.tests or {}).values()):
        for hits in measurement.files.values():
            hits.tests = None
    return [measurement]


def _test_of(context: str) -> str:
    """Without the label of the whole run, which stands before a `|`."""
    return without_machine(_CASE_AND_PHASE.sub("", context).rpartition("|")[2])
