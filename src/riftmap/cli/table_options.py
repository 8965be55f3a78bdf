"""Options of the commands that read metric tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from riftmap.cli.output import show

if TYPE_CHECKING:
    import polars as pl

_PANEL = "Reading tables"

SourceOrTable = Annotated[
    Path,
    typer.Argument(metavar="PATH|TABLE", help="A source tree, or a CSV, TSV, ARFF or xlsx table.", show_default=False),
]
NameColumn = Annotated[
    str | None,
    typer.Option(
        "--name-column", metavar="HEADER", help="The column that names rows, or none.", rich_help_panel=_PANEL
    ),
]
LabelColumn = Annotated[
    str | None,
    typer.Option("--label-column", metavar="HEADER", help="The column of defects, or none.", rich_help_panel=_PANEL),
]
ShowMapping = Annotated[
    bool, typer.Option("--mapping", help="Only list what each column is taken for.", rich_help_panel=_PANEL)
]


def show_mapping(mapping: "pl.DataFrame", format: str) -> None:
    """Every row, in a table for people too."""
    show(mapping, format, mapping.height)
