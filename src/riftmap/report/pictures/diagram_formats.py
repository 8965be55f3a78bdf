"""A package diagram as DOT, SVG, Mermaid or PlantUML. Names from the code stay text in each."""

import math
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from riftmap.report.pictures.diagram import Arrow, Box, Diagram
from riftmap.report.pictures.graph_files import dot_string
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module
from riftmap.support.text import printable

if TYPE_CHECKING:
    import pygraphviz
else:
    pygraphviz = lazy_module("pygraphviz")

MAX_LAID_OUT_ARROWS = 1_000
FILL = "#e8f0fb"
GROUP_FILL = "#f7f7f5"
LINE = "#56657a"
AGAINST = "#b3402f"
_SPECIAL = re.compile(r"[^\w ,.-]|(?<=-)-|-(?=-)|_(?=_)|(?<=_)_|\.(?=\.)")


def to_dot(diagram: Diagram) -> str:
    """Graphviz's language. An open group is a cluster."""
    heaviest = max((arrow.count for arrow in diagram.arrows), default=1)
    arrows = (_dot_arrow(arrow, heaviest) for arrow in diagram.arrows)
    boxes = _nested(
        diagram.boxes,
        lambda box: f"{box.id} [label={dot_string(box.title, *box.details)}];",
        lambda box: f"subgraph cluster_{box.id} {{ label={dot_string(box.title)}; labelloc=t; labeljust=l;",
        "}",
    )
    head = (
        f"rankdir={_direction(diagram)}; newrank=true;",
        f"label={dot_string(*re.split(r'(?<=[.]) ', diagram.caption))};",
        f'graph [fontname=Helvetica, fontsize=12, style="rounded,filled", fillcolor="{GROUP_FILL}", color="#c4c8ce"];',
        f'node [shape=tab, style=filled, fillcolor="{FILL}", color="{LINE}", fontname=Helvetica, fontsize=11];',
        f'edge [color="{LINE}", fontname=Helvetica, fontsize=9, arrowsize=0.7];',
    )
    return _text("digraph modules {", [*head, *boxes, *arrows], "}")


def _dot_arrow(arrow: Arrow, heaviest: int) -> str:
    """An arrow against the flow is laid out with it. Free of ranks, it makes Graphviz pile groups on each other."""
    look = f"label={arrow.count}, penwidth={0.7 + 2.5 * math.sqrt(arrow.count / heaviest):.1f}"
    if arrow.against:
        return f'{arrow.target} -> {arrow.source} [{look}, dir=back, style=dashed, color="{AGAINST}"];'
    return f"{arrow.source} -> {arrow.target} [{look}];"


def to_svg(diagram: Diagram) -> str:
    """The DOT form, laid out by the Graphviz that comes in PyGraphviz's wheel."""
    if len(diagram.arrows) > MAX_LAID_OUT_ARROWS:
        raise RiftmapError(
            f"The diagram has {len(diagram.arrows):,} arrows; the limit is {MAX_LAID_OUT_ARROWS:,}. "
            "Give a lower --depth."
        )
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # remarks on fonts and label sizes
        drawing: str = pygraphviz.AGraph(string=to_dot(diagram)).draw(format="svg", prog="dot").decode()
    return drawing[drawing.index("<svg") :]


def to_mermaid(diagram: Diagram) -> str:
    """A Mermaid flowchart. An open group is a subgraph."""
    label = partial(_label, "#{};", "<br>")
    boxes = _nested(
        diagram.boxes,
        lambda box: f"{box.id}[{label(box.title, *box.details)}]",
        lambda box: f"subgraph {box.id} [{label(box.title)}]",
        "end",
    )
    arrows = (f"{a.source} {'-.->' if a.against else '-->'}|{a.count}| {a.target}" for a in diagram.arrows)
    return _text(f"flowchart {_direction(diagram)}", [f"%% {diagram.caption}", *boxes, *arrows])


def to_plantuml(diagram: Diagram) -> str:
    """A PlantUML diagram. An open group is a package."""
    label = partial(_label, "<U+{:04X}>", "\\n")
    boxes = _nested(
        diagram.boxes,
        lambda box: f"rectangle {label(box.title, *box.details)} as {box.id}",
        lambda box: f"package {label(box.title)} as {box.id} {{",
        "}",
    )
    arrows = (f"{a.source} {'..>' if a.against else '-->'} {a.target} : {a.count}" for a in diagram.arrows)
    return _text("@startuml", [f"caption {diagram.caption}", *boxes, *arrows], "@enduml")


def _direction(diagram: Diagram) -> str:
    """Open groups put many wide boxes on one rank, which then reads better as a column."""
    return "LR" if any(box.children for box in diagram.boxes) else "TB"


def _label(code: str, line_break: str, *lines: str) -> str:
    """Quoted lines, with every character that could be markup given by its number."""
    spelt = (_SPECIAL.sub(lambda match: code.format(ord(match[0])), printable(line)) for line in lines)
    return f'"{line_break.join(spelt)}"'


def _nested(
    boxes: Iterable[Box], closed: Callable[[Box], str], opening: Callable[[Box], str], closing: str
) -> Iterator[str]:
    for box in boxes:
        if box.children:
            yield opening(box)
            yield from ("  " + line for line in _nested(box.children, closed, opening, closing))
            yield closing
        else:
            yield closed(box)


def _text(first: str, lines: list[str], *last: str) -> str:
    return "\n".join([first, *("  " + line for line in lines), *last]) + "\n"


DIAGRAM_FORMATS: dict[str, Callable[[Diagram], str]] = {
    "svg": to_svg,
    "dot": to_dot,
    "mermaid": to_mermaid,
    "plantuml": to_plantuml,
}
