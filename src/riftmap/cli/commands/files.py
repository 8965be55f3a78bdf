"""`riftmap files`."""

from typing import Annotated

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, SourcePath, Top, reads_source
from riftmap.cli.output import show


@reads_source
def files(
    path: SourcePath,
    reading: ReadingKeywords,
    unresolved: Annotated[bool, typer.Option("--unresolved", help="List the names that could not be traced.")] = False,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List which files were read, parsed in part or left out, why, and in what role.

    Example: riftmap files . --top 100
    """
    analysis = riftmap.Analysis(path, **reading)
    show(analysis.unresolved() if unresolved else analysis.files(), format, top)
