"""`riftmap backtest`."""

import logging
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import riftmap
from riftmap.api.inputs.outputs import check_output
from riftmap.cli.commands.evaluate import Plot
from riftmap.cli.options import ListFormat, ReadingKeywords, Seed, SourcePath, Top, reads_source
from riftmap.cli.output import show, write

log = logging.getLogger("riftmap")

_COLUMNS = {
    "results": ("method", "auc", "precision", "recall", "f1", "mcc", "effort_recall", "false_alarms"),
    "ranking": ("rank", "name", "score", "defective", "reasons"),
}


@reads_source
def backtest(
    path: SourcePath,
    reading: ReadingKeywords,
    at: Annotated[str, typer.Option(metavar="REV", help="The revision or date to rank at.", show_default=False)],
    until: Annotated[str | None, typer.Option(metavar="REV", help="The last revision or date; HEAD if unset.")] = None,
    level: Annotated[Literal["file", "function"], typer.Option(help="What to rank.")] = "file",
    fix_pattern: Annotated[str | None, typer.Option(metavar="REGEX", help="What a fix's message matches.")] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Columns name (or file) and label, in place of fix commits.")
    ] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="A method of `riftmap risk`.")] = "blend",
    part: Annotated[
        Literal["results", "ranking"], typer.Option("--show", help="The measures, or the old ranking with its labels.")
    ] = "results",
    plot: Plot = None,
    seed: Seed = 0,
    format: ListFormat = "table",
    top: Top = None,
) -> None:
    """Rank the code as it was, and see how well that foretold the later fixes.

    Examples:

    riftmap backtest . --at v2.0

    riftmap backtest . --at v2.0 --level function

    riftmap backtest . --at 2024-01-01 --until 2025-01-01 --fix-pattern "^fix"
    """
    if plot:
        check_output(plot, [path, labels])
    options: dict[str, Any] = {**reading, "at": at, "level": level}
    done = riftmap.backtest(
        path, until=until, fix_pattern=fix_pattern, labels=labels, method=method, seed=seed, **options
    )
    if plot:
        done.save_plots(plot)
    ours, by_effort, size, _ = done.results.iter_rows(named=True)
    unit = "classes" if done.fixes is None else f"{level}s"
    source = "The labels name" if done.fixes is None else f"{done.fixes:,} later fixes touched"
    log.info("%s", f"{source} {ours['defective']:,} of the {ours['labelled']:,} {unit} at {done.at[:10]}.")
    if ours["note"]:
        log.warning("These figures mean little: %s.", ours["note"])
    show(getattr(done, part), format, top, _COLUMNS[part])
    if format == "table" and part == "results":
        write(
            f"\nThe flagged {ours['flagged_share']:.0%} of the {unit} held {ours['recall']:.0%} of the defective ones; "
            f"the largest, up to a fifth of the lines, held {size['recall']:.0%}.\n"
            f"Reading a fifth of the lines in the order of --effort reached {by_effort['effort_recall']:.0%} of them.\n"
        )
