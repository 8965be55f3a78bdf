"""`riftmap cycles`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, SourcePath, Top, reads_source
from riftmap.cli.output import print_table, show, write
from riftmap.support.lazy import lazy_module
from riftmap.support.text import counted, printable

if TYPE_CHECKING:
    import polars as pl

    from riftmap.model import levels
    from riftmap.structure.cycles import find
    from riftmap.structure.cycles.find import Cycle
else:
    pl = lazy_module("polars")
    levels = lazy_module("riftmap.model.levels")
    find = lazy_module("riftmap.structure.cycles.find")

CYCLES = 5
MEMBERS = 4
CUTS = 8
PLACES = 2


@reads_source
def cycles(
    path: SourcePath,
    reading: ReadingKeywords,
    level: Annotated[
        Literal["package", "file", "component"] | None, typer.Option(help="If unset, those that the language counts.")
    ] = None,
    type_only: Annotated[bool, typer.Option("--type-only", help="Count imports made only for type checking.")] = False,
    deferred: Annotated[bool, typer.Option("--deferred", help="Count imports made inside a function.")] = False,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """List the dependency cycles, each with a cheap set of edges to cut.

    csv and json have a row for every edge of every cycle, with a column `cut`.

    Examples:

    riftmap cycles .

    riftmap cycles . --level package --format csv
    """
    analysis = riftmap.Analysis(path, **reading)
    found = analysis.cycles(level, type_only=type_only, deferred=deferred)
    if format != "table" or not found:
        usual = "" if level else levels.uncounted_cycles(analysis.model().files, "package")
        empty = f"No cycles. {usual} Use --level package to list them." if usual else "No cycles."
        show(find.cycle_edges(found), format, top, empty=empty)
        return
    for each in dict.fromkeys(cycle.level for cycle in found):
        at_level = [cycle for cycle in found if cycle.level == each]
        for cycle in at_level[: top or CYCLES]:
            _show_cycle(cycle, top or CUTS)
        if (hidden := len(at_level) - (top or CYCLES)) > 0:
            write(f"And {counted(hidden, f'smaller {each} cycle')}.\n\n")
    write(f"{counted(len(found), 'cycle')}. Use --top N for more cycles and cuts, or --format csv for every edge.\n")


def _show_cycle(cycle: "Cycle", rows: int) -> None:
    cuts = cycle.cuts
    others = len(cycle.members) - MEMBERS
    members = ", ".join(cycle.members[:MEMBERS]) + (f" and {others:,} more" if others > 0 else "")
    write(f"A cycle of {counted(len(cycle.members), cycle.level)}: {printable(members)}\n")
    uses = counted(int(cuts["count"].sum()), "use")
    write(
        f"Cut {cuts.height:,} of its {cycle.edges.height:,} edges ({uses}){', cheapest first' * (cuts.height > 1)}:\n"
    )
    more = pl.when(pl.col("places").list.len() > PLACES).then(pl.lit("…"))
    places = pl.concat_list(pl.col("places").list.head(PLACES), more).list.drop_nulls()
    print_table(cuts.head(rows).select("source", "target", uses="count", where=places))
    write("\n")
