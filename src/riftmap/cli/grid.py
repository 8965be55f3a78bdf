"""A frame as a table for people."""

import polars as pl
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from riftmap.support.text import printable


def to_text(rows: pl.DataFrame, title: str, width: int | None) -> str:
    """Without a `width`, the table fits the terminal."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, dtype in rows.schema.items():
        numeric = dtype.is_numeric()
        table.add_column(
            Text(printable(name)), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric
        )
    for row in rows.iter_rows():
        table.add_row(*(Text(printable(_cell(value))) for value in row))
    console = Console(width=width)
    with console.capture() as capture:
        if title:  # as a table's own title, it would wrap at the width of the table
            console.print(Text(printable(title), style="bold"))
        console.print(table)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.0f}" if value.is_integer() and abs(value) > 1 else f"{value:.3f}"
        case list():
            return "; ".join(map(_cell, value))
    return str(value)
