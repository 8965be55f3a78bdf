"""`riftmap evaluate`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

import riftmap
from riftmap.api.inputs.outputs import check_output
from riftmap.cli.commands.risk import METHODS, Distance, Scaling
from riftmap.cli.options import ListFormat, Seed, Top
from riftmap.cli.output import print_table, show, write
from riftmap.cli.table_options import LabelColumn, NameColumn
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import polars as pl

    from riftmap.api.evaluate import Evaluation
    from riftmap.api.inputs import folders
else:
    pl = lazy_module("polars")
    folders = lazy_module("riftmap.api.inputs.folders")

log = logging.getLogger("riftmap")

Plot = Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw the curves and the measures.")]
Measure = Literal["auc", "tpr", "precision", "recall", "f1", "accuracy", "mcc", "effort_recall", "false_alarms"]


def evaluate(
    tables: Annotated[list[Path], typer.Argument(metavar="TABLE...", help="Labelled tables, or folders of them.")],
    method: Annotated[list[str] | None, typer.Option(metavar="NAME", help=f"Repeatable. `all`, or: {METHODS}.")] = None,
    metrics: Annotated[
        list[str] | None, typer.Option(metavar="SET", help="Repeatable. ck, ck+inheritance, all, or a list: loc,cbo.")
    ] = None,
    score_column: Annotated[
        list[str] | None, typer.Option(metavar="HEADER", help="Repeatable. A column with another tool's scores.")
    ] = None,
    effort: Annotated[bool, typer.Option("--effort", help="Measure each method ranked by effort too.")] = False,
    no_history: Annotated[bool, typer.Option("--no-history", help="Hide the metrics of history.")] = False,
    paper: Annotated[bool, typer.Option("--paper", help="Rerun Aziz et al. on their ten tables in a folder.")] = False,
    part: Annotated[
        Literal["results", "projects", "summary", "comparisons"] | None,
        typer.Option("--show", help="Only this part. csv and json give `results` unless told otherwise."),
    ] = None,
    measure: Annotated[Measure, typer.Option(help="What the overview compares the methods by.")] = "auc",
    plot: Plot = None,
    reveal: Annotated[int, typer.Option(min=0, metavar="N", help="Show `seeded` N labels of each table.")] = 0,
    scaling: Scaling = "min-max",
    distance: Distance = "euclidean",
    seed: Seed = 0,
    name_column: NameColumn = None,
    label_column: LabelColumn = None,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """Measure ranking methods on labelled tables, beside largest-first and smallest-first.

    Examples:

    riftmap evaluate tables/ --method blend --method cla --plot methods.svg

    riftmap evaluate tables/ --paper

    riftmap evaluate mine.csv --score-column my_model
    """
    if plot:
        check_output(plot, folders.with_their_tables(tables))
    options: dict[str, Any] = {"scaling": scaling, "distance": distance, "seed": seed, "effort": effort}
    options |= {"score_columns": score_column or (), "name_column": name_column, "label_column": label_column}
    options["history"] = not no_history
    if paper:
        if len(tables) > 1 or method or metrics:
            raise RiftmapError("--paper sets the methods and metrics itself. Give it just one folder.")
        evaluation = riftmap.rerun_paper(tables[0], **options)
    else:
        evaluation = riftmap.evaluate(tables, method or ["blend"], metrics=metrics or (), reveal=reveal, **options)
    if plot:
        evaluation.save_plots(plot)
    if part or format != "table":
        show(getattr(evaluation, part or "results"), format, top)
    else:
        _overview(evaluation, measure, paper)


def _overview(evaluation: "Evaluation", measure: str, paper: bool) -> None:
    results = evaluation.results
    if paper:
        rows = results.drop_nulls("published_accuracy")
        print_table(rows.select("dataset", "method", pl.col("^.*accuracy$")), "Accuracy beside the paper's Table 9")
        write("\n")
    print_table(evaluation.summary.drop("tpr"), "Means by project (tpr equals recall)")
    if results["project"].n_unique() > 1:
        tests = evaluation.comparisons.filter(measure=measure)
        write("\n")
        first = tests.filter(method=results["method"][0]).drop("measure")
        print_table(first, f"Wins and Wilcoxon tests over projects, by {measure}")
    notes = results.filter(pl.col("note") != "").group_by("dataset", "note", maintain_order=True).agg("method")
    if notes.height:
        write("\n")
        everywhere = pl.col("method").list.n_unique() == results["method"].n_unique()
        methods = pl.when(everywhere).then(pl.lit("all")).otherwise(pl.col("method").list.join(", "))
        print_table(notes.with_columns(method=methods), "Figures that mean little, or are missing")
    write("\nUse --show results for each table, or --show comparisons for every pair of methods.\n")
