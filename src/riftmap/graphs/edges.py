"""Dependency graphs from MDG, RSF and CSV files."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from riftmap.graphs.records import MAX_BYTES, fault, named_columns, spaced_records
from riftmap.model.graph import Graph
from riftmap.support.errors import RiftmapError, choose
from riftmap.support.files import read_text

MAX_WEIGHT = 1e12

Edge = tuple[str, str, float]

_COLUMNS = (
    ("source", "from", "src", "caller", "importer"),
    ("target", "to", "dst", "dest", "destination", "callee", "imported"),
    ("count", "weight"),
)
_NUMBER = re.compile(r"\+?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def read_graph(path: Path, format: str | None = None) -> Graph:
    """Repeated edges add up. A node that only uses itself stays, without the edge."""
    if format is None:
        format = _EXTENSIONS.get(path.suffix.lower())
        if format is None:
            raise RiftmapError(
                f"{path} is neither source code nor named .mdg, .rsf, .csv or .tsv. "
                "If it is a graph, name its format with --input-format."
            )
    return parse_graph(path, read_text(path, MAX_BYTES), format)


def parse_graph(path: Path, text: str, format: str) -> Graph:
    """A graph in one of the formats of `READERS`. Repeated edges add up, and loops are dropped."""
    edges = list(choose("graph format", format, READERS)(path, text))
    nodes = tuple(sorted({name for edge in edges for name in edge[:2]}))
    number = {name: index for index, name in enumerate(nodes)}
    links = sorted((number[tail], number[head], weight) for tail, head, weight in edges if tail != head and weight)
    table = np.array(links, dtype=float).reshape(-1, 3)
    ends = table[:, 0].astype(np.int32), table[:, 1].astype(np.int32)
    return Graph(path.stem, nodes, csr_array((table[:, 2], ends), shape=(len(nodes), len(nodes))))


def _mdg(path: Path, text: str) -> Iterator[Edge]:
    for line, fields in spaced_records(path, text):
        if len(fields) > 3:
            raise fault(path, line, f"it has {len(fields)} fields. Write `source target` or `source target weight`.")
        yield fields[0], fields[:2][-1], _weight(path, line, fields[2] if len(fields) > 2 else "")


def _rsf(path: Path, text: str) -> Iterator[Edge]:
    contained = 0
    others = 0
    for line, fields in spaced_records(path, text):
        if len(fields) != 3:
            raise fault(path, line, f"it has {len(fields)} fields, not 3. Write `relation source target`.")
        if fields[0].lower() == "contain":
            contained = contained or line
            yield fields[2], fields[2], 0
        else:
            others += 1
            yield fields[1], fields[2], 1
    if contained and not others:
        raise fault(path, contained, "`contain` lines assign modules and are no dependencies. Use `riftmap compare`.")


def _csv(path: Path, text: str) -> Iterator[Edge]:
    semicolons = ";" in text  # they go with decimal commas
    for line, (source, target, weight) in named_columns(path, text, _COLUMNS, required=2):
        if not (source and target):
            raise fault(path, line, f"the {'target' if source else 'source'} is empty. Fill it in, or remove the row.")
        if semicolons and _GROUPED.fullmatch(weight.replace(".", ",")):
            raise fault(path, line, f"{weight!r} may hold decimals or thousands. Write it without a thousands mark.")
        yield source, target, _weight(path, line, weight)


def _weight(path: Path, line: int, text: str) -> float:
    if not text:
        return 1
    if _GROUPED.fullmatch(text):
        raise fault(path, line, f"the comma in {text!r} may mark decimals or thousands. Write a point, or nothing.")
    if not _NUMBER.fullmatch(text) or (weight := float(text.replace(",", "."))) > MAX_WEIGHT:
        raise fault(path, line, f"{text[:40]!r} is no weight. Write a number from 0 to {MAX_WEIGHT:g}.")
    return weight if weight >= 1 / MAX_WEIGHT else 0


READERS: dict[str, Callable[[Path, str], Iterator[Edge]]] = {"mdg": _mdg, "rsf": _rsf, "csv": _csv}
_EXTENSIONS = {".mdg": "mdg", ".rsf": "rsf", ".csv": "csv", ".tsv": "csv"}
