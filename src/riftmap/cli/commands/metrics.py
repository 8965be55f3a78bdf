from typing import Annotated, Literal

import typer

from riftmap.cli.options import ListFormat, Reading, SourcePath, Top, reads_source
from riftmap.cli.output import show


@reads_source
def metrics(
    path: SourcePath,
    reading: Reading,
    dialect: Annotated[
        Literal["native", "promise"], typer.Option(help="promise gives the 20 columns of the public Java tables.")
    ] = "native",
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List the size, coupling, cohesion and inheritance metrics of each class, largest first.

    Example: riftmap metrics . --format csv > metrics.csv
    """
    from riftmap import Analysis

    rows = Analysis(path, **reading).metrics(dialect)
    show(rows, format, top, ("name", "loc", "wmc", "dit", "noc", "cbo", "rfc", "lcom", "mfa", "ic"))
