"""`riftmap modules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import riftmap
from riftmap.cli.options import ReadingKeywords, Seed, Top, reads_source
from riftmap.cli.output import show, write
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module
from riftmap.support.text import counted

if TYPE_CHECKING:
    import polars as pl

    from riftmap.report.pictures import diagram
    from riftmap.structure.modules.results import Architecture, Judgement
else:
    pl = lazy_module("polars")
    diagram = lazy_module("riftmap.report.pictures.diagram")

OVERVIEW_ROWS = 50

Format = Literal["table", "csv", "json", "rsf", "svg", "dot", "mermaid", "plantuml"]
Listing = Literal["members", "modules", "links", "dendrogram", "packages"]
Method = Literal["default", "mq", "single", "complete", "average", "combined", "divisive"]


def _tree(help: str, **settings: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Hierarchical methods", **settings)


@reads_source
def modules(
    path: Annotated[Path, typer.Argument(metavar="PATH|GRAPH", help="A source tree, or an MDG, RSF or CSV edge list.")],
    reading: ReadingKeywords,
    level: Annotated[Literal["class", "file"], typer.Option(help="What to assign to modules.")] = "class",
    method: Annotated[Method, typer.Option(help="mq maximises TurboMQ. The last five are hierarchical.")] = "default",
    ignore_folders: Annotated[bool, typer.Option("--ignore-folders", help="Use no folder or package name.")] = False,
    resolution: Annotated[float | None, typer.Option(help="Above 1 gives more default modules, below 1 fewer.")] = None,
    input_format: Annotated[Literal["mdg", "rsf", "csv"] | None, typer.Option(help="A graph file's format.")] = None,
    features: Annotated[str, _tree("Of types, calls, identifiers, comments, links; with commas.", metavar="LIST")] = "",
    similarity: Annotated[Literal["cosine", "jaccard", "matching", "dice"] | None, _tree("jaccard if unset.")] = None,
    count: Annotated[int | None, _tree("Cut the dendrogram into N modules.", metavar="N")] = None,
    height: Annotated[float | None, _tree("Cut it at this height, which is 1 - similarity.")] = None,
    listing: Annotated[
        Listing | None, typer.Option("--list", help="What to list: modules in a table, and else members, if unset.")
    ] = None,
    format: Annotated[Format, typer.Option("--format", help="The last four draw the package diagram.")] = "table",
    depth: Annotated[int | None, typer.Option(min=1, metavar="N", help="Levels of nesting in a diagram.")] = None,
    top: Top = None,
    seed: Seed = 0,
) -> None:
    """Recover the modules that the code really has.

    Examples:

    riftmap modules .

    riftmap modules . --level file --ignore-folders --format csv

    riftmap modules . --method complete --features types,calls --count 12 --format svg > modules.svg

    riftmap modules graph.mdg --method mq
    """
    listed = format in ("table", "csv", "json")
    if not listed and (listing or top):
        raise RiftmapError(f"--list and --top do not apply to {format}. Drop them, or use table, csv or json.")
    if listing == "dendrogram" and method in ("default", "mq"):
        raise RiftmapError(f"The method {method} has no dendrogram. Choose a hierarchical one, such as complete.")
    if listing == "packages" and (method != "default" or resolution or ignore_folders):
        raise RiftmapError(
            "Packages are judged by the default method, with folders and without. Drop the other choices."
        )
    code = riftmap.Analysis(path, **reading)
    found = code.architecture(
        level,
        method=method,
        ignore_folders=ignore_folders,
        seed=seed,
        resolution=resolution,
        features=features.replace(",", " ").split(),
        similarity=similarity,
        count=count,
        height=height,
        input_format=input_format,
    )
    if not listed:
        write(riftmap.render_modules(found, format, depth=depth))
    elif listing == "packages":
        show(code.judge_packages(seed=seed).packages, format, top)
    elif format == "table" and listing in (None, "modules"):
        _show_overview(found, top)
        if found.level != "node" and method == "default" and not (resolution or ignore_folders):
            write(_verdict(code.judge_packages(seed=seed)))
    else:
        rows: pl.DataFrame | None = getattr(found, listing or "members")
        show(found.members if rows is None else rows, format, top)


def _show_overview(found: "Architecture", top: int | None) -> None:
    keys = [[diagram.short_name(name) for name in names[:3]] for names in found.modules["key_members"].to_list()]
    rows = found.modules.with_columns(
        module=pl.lit("· ").repeat_by("depth").list.join("")
        + pl.col("module")
        + pl.col("group").replace_strict({True: "/", False: ""}),
        key_members=pl.Series(keys, dtype=pl.List(pl.String)),
        package=pl.col("packages").list.first(),
    )
    columns = ["module", "size", "cohesion", "coupling", "confidence", "key_members"]
    shown = rows if top or rows.height <= OVERVIEW_ROWS else rows.filter(pl.col("depth") == 0)
    show(shown, "table", top or OVERVIEW_ROWS, columns + ["package"] * (found.level != "node"), "The graph is empty.")
    if rows.height:
        more = " Use --top N to open the groups." if shown.height < rows.height else ""
        write(f"{counted(rows.filter(~pl.col('group')).height, 'module')}; TurboMQ {found.turbo_mq:.4f}.{more}\n")


def _verdict(judgement: "Judgement") -> str:
    default, folderless = judgement.default, judgement.folderless
    return (
        f"Declared packages against these: MoJoFM {default.mojofm:.0f}, ARI {default.ari:.2f}; "
        f"with folders ignored, {folderless.mojofm:.0f} and {folderless.ari:.2f}. Use --list packages for each.\n"
    )
