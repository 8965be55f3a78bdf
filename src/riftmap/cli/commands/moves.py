"""`riftmap moves`."""

from riftmap.cli.options import ListFormat, Reading, SourcePath, Top, reads_source
from riftmap.cli.output import show


@reads_source
def moves(path: SourcePath, reading: Reading, format: ListFormat = "table", top: Top = None) -> None:
    """List the classes that belong in another existing package, best first.

    Examples:

    riftmap moves .

    riftmap moves . --format csv > moves.csv
    """
    import polars as pl

    from riftmap.api.structure import StructureQuestions

    rows = StructureQuestions(path, **reading).moves().drop("entity")
    if format == "table":
        marks = (pl.when(mark).then(pl.lit(mark.replace("_", " "))) for mark in ("crosses_components", "creates_cycle"))
        rows = rows.with_columns(caution=pl.concat_list(marks).list.drop_nulls())
    show(rows, format, top, ("name", "to", "score", "evidence", "caution"), "No class clearly belongs elsewhere.")
