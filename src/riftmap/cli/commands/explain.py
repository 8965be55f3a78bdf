"""`riftmap explain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import riftmap
from riftmap.cli.options import ReadingKeywords, reads_source
from riftmap.cli.output import print_table, write
from riftmap.support.lazy import lazy_module
from riftmap.support.text import counted, printable

if TYPE_CHECKING:
    import msgspec
    import polars as pl

    from riftmap.report.build.story import Explanation
else:
    pl = lazy_module("polars")
    msgspec = lazy_module("msgspec")


@reads_source
def explain(
    reading: ReadingKeywords,
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A source tree, or a report stored as JSON.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="A class or a file. The end of its name will do.")],
    format: Annotated[Literal["text", "json"], typer.Option(help="json gives every row.")] = "text",
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Rows in each list of the text.")] = 8,
) -> None:
    """Tell one class's or file's story: risk, module, history, metrics, users and rules.

    \b
    Examples:
      riftmap explain . Invoice
      riftmap explain . shop/billing/tax.py --top 30
      riftmap explain result.json shop.billing.Invoice --format json
    """
    story = riftmap.explain(path, name, **reading)
    if format == "json":
        write(msgspec.json.encode(story).decode() + "\n")
    else:
        _print_story(story, top)
        _print_tables(story, top)


def _section(title: str, *lines: str) -> None:
    write("".join(printable(line) + "\n" for line in (title, *(f"  {line}" for line in lines if line), "")))


def _print_story(story: "Explanation", top: int) -> None:
    subject = story.subject
    if story.warning:
        _section(story.warning)
    among = f"the riskiest of the {len(story.parts):,} parts of this file" if len(story.parts) > 1 else ""
    _section(subject.name, f"{subject.kind}, {counted(subject.loc, 'line')}, at {story.file}:{subject.line}", among)
    if subject.rank:
        flag = ", flagged" if story.flagged else ""
        _section(f"Risk: rank {subject.rank:,} of {story.ranked:,}{flag}", *story.reasons, story.advice)
    stability = "" if story.confidence is None else f" (confidence {story.confidence:.0%})"
    others = ", ".join([each for each in story.module.key_members if each != subject.name][:3])
    _section(
        "Where it belongs",
        f"package {story.package}",
        f"module {' > '.join(story.module.path)}{stability}{f', with {others}' if others else ''}",
        *(f"fits better in {move.to}: {'; '.join(move.evidence + move.warnings)}" for move in story.moves),
        *(f"its {cycle.level} is in a cycle of {counted(len(cycle.members), cycle.level)}" for cycle in story.cycles),
    )
    history = [f"{reading.value:>6,.0f}  {reading.meaning}" for reading in story.history]
    _section("History", *history or ["none: no recent commit to this file is known"])
    if story.rules:
        rules = [f"{rule.text} ({rule.lift:.1f}× the usual rate in {dataset})" for dataset, rule in story.rules[:top]]
        _section(_title("Defect rules that it matches:", len(story.rules), top), *rules)


def _title(words: str, count: int, top: int) -> str:
    return f"{words} {count:,}" + (f" (the first {top:,}; --top N shows more)" if count > top else "")


def _print_tables(story: "Explanation", top: int) -> None:
    metrics = [
        (each.metric, f"{round(each.value, 2):,.10g}", f"{int(100 * each.above)}%", each.meaning)
        for each in story.metrics
    ]
    print_table(pl.DataFrame(metrics, ["metric", "value", "more than", "meaning"], orient="row"), "Metrics")
    if len(story.parts) > 1:
        write("\n")
        print_table(pl.DataFrame(story.parts[:top]), _title("Parts of the file:", len(story.parts), top))
    for words, links in (("Used by", story.users), ("Uses", story.uses)):
        write("\n")
        rows = [
            (link.name, link.kind, link.count, f"{link.file.rpartition('/')[2]}:{link.line}") for link in links[:top]
        ]
        if rows:
            print_table(
                pl.DataFrame(rows, ["name", "kind", "uses", "at"], orient="row"), _title(words, len(links), top)
            )
        else:
            write(f"{words} nothing in {'the part that was read' if story.warning else 'this code base'}\n")
