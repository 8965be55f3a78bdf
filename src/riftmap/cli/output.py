"""Printing results: a short table for people, or every row for programs."""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from riftmap.support.text import for_terminal, printable

if TYPE_CHECKING:
    import polars as pl

SHORT_LIST = 20
PIPE_WIDTH = 200


def write(text: str) -> None:
    """Print to standard output. A terminal gets control characters spelt out; a pipe or a file gets the exact text."""
    _send(for_terminal(text) if sys.stdout.isatty() else text)


def tell(message: str) -> None:
    """Print a note or an error to standard error."""
    with _while_read(sys.stderr):
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def discard(stream: TextIO) -> None:
    """Sends the rest of a stream nowhere, or else Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _send(text: str) -> None:
    """UTF-8 and bare line feeds on every system."""
    with _while_read(sys.stdout):
        sys.stdout.flush()
        rest = memoryview(text.encode(errors="backslashreplace"))
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()


@contextmanager
def _while_read(stream: TextIO) -> Iterator[None]:
    """A reader that leaves early, as `head` does, changes neither the command's work nor its exit status."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the latter
            raise
        discard(stream)


def show(
    rows: "pl.DataFrame", format: str, top: int | None, columns: Sequence[str] = (), empty: str = "Nothing to list."
) -> None:
    """Print a listing. A table for people has only `columns`, and says `empty` when it has no rows."""
    from riftmap.support.frames import to_csv, to_json

    if format != "table":
        write({"csv": to_csv, "json": to_json}[format](rows.head(top) if top else rows))
    elif rows.is_empty():
        write(empty + "\n")
    else:
        shown = rows.head(top or SHORT_LIST)
        print_table(shown.select(columns) if columns else shown)
        if shown.height < rows.height:
            write(f"{shown.height:,} of {rows.height:,} rows. Use --top N for more, or --format csv for all.\n")


def print_table(rows: "pl.DataFrame", title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, title_justify="left")
    table.title = Text(printable(title), style="bold") if title else None
    for name, dtype in rows.schema.items():
        numeric = dtype.is_numeric()
        table.add_column(
            Text(printable(name)), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric
        )
    for row in rows.iter_rows():
        table.add_row(*(Text(printable(_cell(value))) for value in row))
    console = Console(width=None if sys.stdout.isatty() else PIPE_WIDTH)
    with console.capture() as capture:
        console.print(table)
    _send("".join(line.rstrip() + "\n" for line in capture.get().splitlines()))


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
