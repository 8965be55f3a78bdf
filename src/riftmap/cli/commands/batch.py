"""`riftmap batch`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

import riftmap
from riftmap.api.inputs.options import BATCH_FOLDER
from riftmap.cli.options import ListFormat, ReadingKeywords, Top, reads_source
from riftmap.cli.output import show
from riftmap.cli.status import CRASHED
from riftmap.support.errors import RiftmapError
from riftmap.support.text import counted

log = logging.getLogger("riftmap")


@reads_source
def batch(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Source trees and tables.", readable=False)],
    reading: ReadingKeywords,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write.")] = Path(
        BATCH_FOLDER
    ),
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """Write a report for each of many inputs, an index page and one combined table.

    A failure stops no other input, and a rerun does only what is missing or has changed.

    \b
    Examples:
      riftmap batch repos/* -o reports
      riftmap batch tables/*.csv --format csv
      riftmap batch /shared/repos/* --scheduler tcp://scheduler:8786
    """
    result = riftmap.batch(paths, output, **reading)
    show(result.summary, format, top, columns=("input", "kind", "rows", "lines", "flagged", "riskiest"))
    reused = f", reusing {counted(len(result.reused), 'report')}" if result.reused else ""
    log.info("Wrote %s and %s%s.", result.index, result.combined, reused)
    if result.crashed:
        log.error("riftmap: An internal error stopped the work on %s.", ", ".join(result.crashed))
        raise typer.Exit(CRASHED)
    if result.failed:
        inputs = counted(result.summary.height, "input")
        raise RiftmapError(f"{len(result.failed):,} of {inputs} failed. Mend the causes above, and run again.")
