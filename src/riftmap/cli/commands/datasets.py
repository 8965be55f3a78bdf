"""`riftmap datasets`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, Top, reads_source
from riftmap.cli.output import print_table, show, write
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module
from riftmap.support.text import counted

if TYPE_CHECKING:
    import polars as pl
else:
    pl = lazy_module("polars")

log = logging.getLogger("riftmap")


@reads_source
def datasets(
    reading: ReadingKeywords,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME|TABLE...]",
            help="Data sets, projects or families; with --build, tables, folders of them or source trees.",
            show_default=False,
        ),
    ] = None,
    catalogue: Annotated[Path | None, typer.Option(metavar="FILE", help="List a catalogue of your own.")] = None,
    build: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a catalogue of the given tables.")] = None,
    download: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Fetch the original public tables.")] = None,
    mirror: Annotated[str | None, typer.Option(metavar="URL", help="Download from a copy of such a folder.")] = None,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List the public defect data sets that riftmap knows, download them, or build a catalogue of your own.

    Examples:

    riftmap datasets jureczko

    riftmap datasets ant kc2 --download data

    riftmap datasets tables/ --build ours.catalogue
    """
    if sum(map(bool, (catalogue, build, download))) > 1 or (mirror and not download):
        raise RiftmapError("Give only one of --catalogue, --build and --download, and --mirror only with the last.")
    if reading["at"] is not None and not build:
        raise RiftmapError("Only --build reads source. Drop --at.")
    if build:
        listed = riftmap.build_catalogue(names or (), build, **reading)
        log.info("Wrote %s. Search it with `riftmap similar PATH --to %s`.", build, build)
    else:
        if download:
            paths = riftmap.download_datasets(download, names or (), mirror=mirror, progress=True)
            log.info("%s holds %s, checked by SHA-256. Cite their collectors.", download, counted(len(paths), "table"))
        listed = riftmap.datasets(names or (), catalogue)
    if format != "table" or names or catalogue or top:
        shown = ("dataset", "family", "unit", "rows", "defective", "metric_count", "credit")
        show(listed, format, top or listed.height, shown)
        return
    sums = (
        pl.col("unit").first(),
        pl.len().alias("datasets"),
        pl.col("rows", "defective").sum(),
        pl.col("credit").first(),
    )
    print_table(listed.group_by("family", maintain_order=True).agg(*sums))
    write("Name a family or a project to list its data sets, or use --format csv for all of them.\n")
