"""A progress bar on standard error, drawn only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from rich import console, progress
else:
    console = lazy_module("rich.console")
    progress = lazy_module("rich.progress")


@contextmanager
def progress_bar(label: str, total: int, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the bar."""
    if not (wanted and total and sys.stderr.isatty()):
        yield lambda steps: None
        return
    terminal = console.Console(stderr=True)
    # No refresh thread: worker processes may be forked while the bar is up.
    with progress.Progress(console=terminal, transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.update(task, advance=steps, refresh=True)
