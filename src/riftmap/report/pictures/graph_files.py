"""Edges and assignments as the text formats that other architecture tools read."""

import html
import re
from collections.abc import Callable

import polars as pl

from riftmap.support.errors import choose
from riftmap.support.text import printable


def write_graph(edges: pl.DataFrame, format: str) -> str:
    """`edges` (source, target, kind, count) as `rsf`, `mdg`, `dot` or `graphml`."""
    return "".join(line + "\n" for line in choose("graph format", format, GRAPH_FORMATS)(edges))


def write_assignment(members: pl.DataFrame) -> str:
    """`members` (name, module) as the `contain` lines of RSF."""
    return "".join(f"contain {_field(m)} {_field(name)}\n" for m, name in members.select("module", "name").iter_rows())


def dot_string(*lines: str) -> str:
    """A DOT string that shows `lines` as they are. Graphviz expands backslash escapes and HTML entities in labels."""
    escaped = (printable(line).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def _field(name: str) -> str:
    """RSF and MDG split at white space, so a name that holds any is quoted."""
    name = printable(name)
    return name if re.fullmatch(r'(?!//)[^\s"#][^\s"]*', name) else '"' + name.replace('"', '""') + '"'


def _summed(edges: pl.DataFrame, *keys: str) -> pl.DataFrame:
    return edges.group_by(keys).agg(pl.col("count").sum()).sort(keys)


def _rsf(edges: pl.DataFrame) -> list[str]:
    rows = _summed(edges, "source", "target", "kind").iter_rows()
    return [f"{_field(kind)} {_field(source)} {_field(target)}" for source, target, kind, _ in rows]


def _mdg(edges: pl.DataFrame) -> list[str]:
    rows = _summed(edges, "source", "target").iter_rows()
    return [f"{_field(source)} {_field(target)} {count}" for source, target, count in rows]


def _dot(edges: pl.DataFrame) -> list[str]:
    rows = _summed(edges, "source", "target").iter_rows()
    arrows = [f"  {dot_string(source)} -> {dot_string(target)} [weight={count}];" for source, target, count in rows]
    return ["digraph dependencies {", "  node [shape=box];", *arrows, "}"]


def _graphml(edges: pl.DataFrame) -> list[str]:
    names = pl.concat([edges["source"], edges["target"]]).unique().sort()
    ids = {name: f'"{html.escape(printable(name))}"' for name in names}
    return [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '  <key id="kind" for="edge" attr.name="kind" attr.type="string"/>',
        '  <key id="count" for="edge" attr.name="count" attr.type="long"/>',
        '  <graph edgedefault="directed">',
        *(f"    <node id={name}/>" for name in ids.values()),
        *(
            f'    <edge source={ids[source]} target={ids[target]}><data key="kind">{html.escape(kind)}</data>'
            f'<data key="count">{count}</data></edge>'
            for source, target, kind, count in _summed(edges, "source", "target", "kind").iter_rows()
        ),
        "  </graph>",
        "</graphml>",
    ]


GRAPH_FORMATS: dict[str, Callable[[pl.DataFrame], list[str]]] = {
    "rsf": _rsf,
    "mdg": _mdg,
    "dot": _dot,
    "graphml": _graphml,
}
