"""`riftmap deps`."""

from typing import Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ReadingKeywords, SourcePath, Top, reads_source
from riftmap.cli.output import show, write
from riftmap.model.kinds import Level


@reads_source
def deps(
    path: SourcePath,
    reading: ReadingKeywords,
    level: Annotated[Literal["function", Level], typer.Option(help="What the edges join.")] = "class",
    external: Annotated[bool, typer.Option("--external", help="List the uses of outside libraries.")] = False,
    format: Annotated[
        Literal["table", "csv", "json", "rsf", "mdg", "dot", "graphml"],
        typer.Option(help="All but table give every row."),
    ] = "table",
    top: Top = None,
) -> None:
    """List the dependencies, each with its kind, count and first use.

    Example: riftmap deps . --level package --format dot > packages.dot
    """
    analysis = riftmap.Analysis(path, **reading)
    if external and format == "table":
        show(analysis.libraries(), format, top, empty="No outside library is imported.")
        return
    edges = analysis.external_deps(level) if external else analysis.deps(level)
    if format in ("table", "csv", "json"):
        show(edges, format, top, ("source", "target", "kind", "count", "file", "line"), "No dependencies.")
    else:
        write(riftmap.render_graph(edges.head(top) if top else edges, format))
