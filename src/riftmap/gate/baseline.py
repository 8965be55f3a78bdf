"""The file of accepted findings: JSON, sorted, with one entry on a line."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Annotated

import msgspec

from riftmap.model.findings import Entry, LevelName
from riftmap.model.kinds import Level
from riftmap.model.tree import Selection
from riftmap.support.errors import RiftmapError
from riftmap.support.text import decode

FORMAT = "riftmap-baseline"
VERSION = 1
MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class Baseline:
    """`entries` has the accepted value of each metric over its limit. `fingerprints` let renames be recognised."""

    entries: dict[Entry, float | None] = field(default_factory=dict)
    fingerprints: dict[LevelName, str] = field(default_factory=dict)
    selection: Selection | None = None


class _Stamp(msgspec.Struct):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Finding(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    rule: str
    source: str
    target: str = ""
    indirect: bool = False
    value: int | float | None = None


class _File(_Stamp, forbid_unknown_fields=True):
    findings: list[_Finding]
    reading: Selection | None = None
    fingerprints: list[tuple[Level, str, Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{48}\Z")]]] = []


def parse_baseline(data: bytes, origin: str) -> Baseline:
    """`origin` names the file in messages."""
    if len(data) > MAX_BYTES:
        raise RiftmapError(f"{origin} has {len(data):,} bytes; the limit is {MAX_BYTES:,}. Check fewer files.")
    text = decode(data) or ""
    try:
        document = msgspec.json.decode(text)
        stamp = msgspec.convert(document, _Stamp)
        if stamp.format != FORMAT:
            raise RiftmapError(f"{origin} is not a riftmap baseline. Name another file.")
        if stamp.version > VERSION:
            raise RiftmapError(f"{origin} has format version {stamp.version}, from a newer riftmap. Upgrade riftmap.")
        stored = msgspec.convert(document, _File)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        cause = "it holds a merge conflict" if "\n<<<<<<< " in f"\n{text}" else error
        remedy = "Restore it from version control, or delete it and run `riftmap check --update-baseline`."
        raise RiftmapError(f"{origin} is damaged or is no baseline: {cause}. {remedy}") from error
    entries = {Entry(row.rule, row.source, row.target, row.indirect): row.value for row in stored.findings}
    fingerprints = {LevelName(level, name): mark for level, name, mark in stored.fingerprints}
    return Baseline(entries, fingerprints, stored.reading)


def format_baseline(baseline: Baseline) -> str:
    """The file's text. A change to one entry changes one line."""
    findings = [
        msgspec.to_builtins(_Finding(entry.rule, entry.source, entry.target, entry.indirect, baseline.entries[entry]))
        for entry in sorted(baseline.entries)
    ]
    members = {
        "format": _line(FORMAT),
        "version": _line(VERSION),
        "reading": _line(asdict(baseline.selection) if baseline.selection else None),
        "findings": _lines(findings),
        "fingerprints": _lines([*name, mark] for name, mark in sorted(baseline.fingerprints.items())),
    }
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in members.items()) + "\n}\n"


def _line(value: object) -> str:
    return json.dumps(value)  # ASCII, so that no editor's encoding can change a name


def _lines(values: Iterable[object]) -> str:
    body = ",\n".join(f"    {_line(value)}" for value in values)
    return f"[\n{body}\n  ]" if body else "[]"
