"""`riftmap compare`."""

from typing import Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, Top, reads_source
from riftmap.cli.output import show, write

_SIDE = "An assignment file (CSV, RSF, JSON), a source tree for its modules, folderless:PATH or packages:PATH."


@reads_source
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help=_SIDE)],
    reading: ReadingKeywords,
    b: Annotated[str | None, typer.Argument(metavar="B", help="The reference; A's declared packages if unset.")] = None,
    level: Annotated[Literal["class", "file"] | None, typer.Option(help="As in the assignment, or else class.")] = None,
    differences: Annotated[bool, typer.Option("--differences", help="List only the entities that differ.")] = False,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """Measure how far two assignments to modules are apart: MoJo, MoJoFM, ARI and a2a.

    Examples:

    riftmap compare .

    riftmap compare folderless:. packages:.

    riftmap compare . intended.csv --differences --format csv
    """
    result = riftmap.compare(a, b, level=level, **reading)
    if not differences:
        show(result.summary(), format, None)
    if differences or format == "table":
        write("" if differences else "\n")
        show(result.differences, format, top, empty="No entity differs.")
