"""`riftmap metrics`."""

from typing import Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, SourcePath, Top, reads_source
from riftmap.cli.output import show

_SHOWN = {
    "class": ("name", "loc", "wmc", "dit", "noc", "cbo", "rfc", "lcom", "mfa", "ic"),
    "function": (
        "name",
        "file",
        "line",
        "loc",
        "complexity",
        "cognitive",
        "nesting",
        "parameters",
        "callers",
        "callees",
    ),
}


@reads_source
def metrics(
    path: SourcePath,
    reading: ReadingKeywords,
    dialect: Annotated[
        Literal["native", "promise"], typer.Option(help="promise gives the 20 columns of the public Java tables.")
    ] = "native",
    level: Annotated[Literal["class", "function"], typer.Option(help="What a row stands for.")] = "class",
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List the metrics of each class or function, largest first: size, coupling, cohesion and inheritance.

    Example: riftmap metrics . --format csv > metrics.csv
    """
    show(riftmap.Analysis(path, **reading).metrics(dialect, level=level), format, top, _SHOWN[level])
