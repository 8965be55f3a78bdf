"""`riftmap rules`."""

from typing import Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ListFormat, ReadingKeywords, reads_source
from riftmap.cli.output import show
from riftmap.cli.table_options import LabelColumn, NameColumn, ShowMapping, SourceOrTable, show_mapping

RULES = 100


@reads_source
def rules(
    path: SourceOrTable,
    reading: ReadingKeywords,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help=f"How many rules; {RULES} if unset.")] = None,
    bins: Annotated[
        Literal["quantile", "equal-width"], typer.Option(help="Quartiles, or Weka's ten bins.")
    ] = "quantile",
    min_support: Annotated[
        float | None, typer.Option(min=0, max=1, metavar="SHARE", help="0.1 if unset; 0.01 with --defects.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, metavar="SHARE", help="0.9 if unset; 0.7 with --distinct; 0 with --defects."),
    ] = None,
    distinct: Annotated[
        bool, typer.Option("--distinct", help="Only short rules that beat chance and do not repeat each other.")
    ] = False,
    defects: Annotated[bool, typer.Option("--defects", help="Limits above which a table's defects gather.")] = False,
    format: ListFormat = "table",
    name_column: NameColumn = None,
    label_column: LabelColumn = None,
    mapping: ShowMapping = False,
) -> None:
    """List the strongest association rules among the metrics of a code base or a table.

    Examples:

    riftmap rules . --distinct

    riftmap rules ant-1.7.csv --defects

    riftmap rules kc2.arff --bins equal-width --top 100 --format csv
    """
    analysis = riftmap.Analysis(path, **reading)
    if mapping:
        show_mapping(analysis.mapping(name_column=name_column, label_column=label_column), format)
        return
    found = analysis.rules(
        top or RULES,
        bins=bins,
        min_support=min_support,
        min_confidence=min_confidence,
        distinct=distinct,
        defects=defects,
        name_column=name_column,
        label_column=label_column,
    )
    show(found, format, top, empty="No rule passes the bounds. Lower --min-confidence or --min-support.")
