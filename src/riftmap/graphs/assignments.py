"""Assignments of entities to modules, from CSV, RSF and JSON files."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
import polars as pl

from riftmap.graphs.records import MAX_BYTES, Record, fault, named_columns, spaced_records
from riftmap.support.errors import RiftmapError
from riftmap.support.files import read_text

_COLUMNS = (
    ("name", "entity", "class", "node", "file", "filename"),
    ("module", "cluster", "group", "subsystem", "component", "package"),
    ("file",),
)


class _Row(msgspec.Struct):
    name: str
    module: str | int
    file: str | None = None


def read_assignment(path: Path) -> pl.DataFrame:
    """name, module and file (or null). Only different files can give one name two modules."""
    return parse_assignment(path, read_text(path, MAX_BYTES))


def parse_assignment(path: Path, text: str) -> pl.DataFrame:
    """name, module and file (null if not given), from RSF, JSON or delimited text, by the suffix of `path`."""
    reader = {".rsf": _rsf, ".json": _json}.get(path.suffix.lower(), _csv)
    seen: dict[tuple[str, str], tuple[str, int]] = {}
    for line, (name, module, file) in reader(path, text):
        if not (name and module):
            raise fault(path, line, f"the {'module' if name else 'name'} is empty. Fill it in, or remove the row.")
        earlier, first_line = seen.setdefault((name, file), (module, line))
        if earlier != module:
            raise fault(path, line, f"{name!r} is in {module!r}, but in {earlier!r} on line {first_line:,}. Keep one.")
    if not seen:
        raise RiftmapError(f"{path} assigns nothing. Give a file with a row for each entity and its module.")
    rows = [(name, module, file or None) for (name, file), (module, _) in seen.items()]
    return pl.DataFrame(rows, schema=dict.fromkeys(("name", "module", "file"), pl.String), orient="row")


def _csv(path: Path, text: str) -> Iterator[Record]:
    return named_columns(path, text, _COLUMNS, required=2)


def _rsf(path: Path, text: str) -> Iterator[Record]:
    """Where modules contain modules, only the innermost count."""
    records = list(spaced_records(path, text))
    for line, fields in records:
        if len(fields) != 3:
            raise fault(path, line, f"it has {len(fields)} fields, not 3. Write `contain module name`.")
    contained = [(line, module, name) for line, (verb, module, name) in records if verb.lower() == "contain"]
    outer = {module for _, module, name in contained if module != name}
    itself = {name for _, module, name in contained if module == name}
    return ((line, [name, module, ""]) for line, module, name in contained if name not in outer or name in itself)


def _json(path: Path, text: str) -> Iterator[Record]:
    try:
        rows = msgspec.json.decode(text, type=list[_Row])
    except (msgspec.DecodeError, RecursionError) as error:
        raise RiftmapError(f"{path}: {error}. Give a list of objects, each with a name and a module.") from error
    return ((number, [row.name, str(row.module), row.file or ""]) for number, row in enumerate(rows, 1))
