from typing import Annotated

import typer

from riftmap.cli.options import ListFormat, Reading, SourcePath, Top, reads_source
from riftmap.cli.output import show


@reads_source
def files(
    path: SourcePath,
    reading: Reading,
    unresolved: Annotated[bool, typer.Option("--unresolved", help="List the names that could not be traced.")] = False,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List which files were read, parsed in part or left out, and why.

    Example: riftmap files . --top 100
    """
    from riftmap import Analysis

    analysis = Analysis(path, **reading)
    show(analysis.unresolved() if unresolved else analysis.files(), format, top)
