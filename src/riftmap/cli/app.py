"""The `riftmap` command."""

import gc
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from riftmap import __version__
from riftmap.support.errors import RiftmapError
from riftmap.support.text import printable

PANELS = {
    "Start here": ("report", "explain", "check"),
    "Code": ("metrics", "deps", "files"),
    "Structure": ("modules", "moves", "cycles", "compare"),
    "Risk": ("risk", "backtest", "evaluate"),
    "Similar projects": ("similar", "rules", "datasets"),
    "Many inputs": ("batch",),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"riftmap {__version__}")
        raise typer.Exit


def _riftmap(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Recover a code base's modules, rank its likely bugs and find the defect data sets that it resembles."""


def build_app(wanted: str = "") -> typer.Typer:
    """With every command, or only the `wanted` one if that is a command: each takes time to load."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, epilog="Example: riftmap report . --open")
    app.callback()(_riftmap)
    panel_of = {name: panel for panel, names in PANELS.items() for name in names}
    for name in [wanted] if wanted in panel_of else panel_of:
        command = getattr(import_module(f"riftmap.cli.commands.{name}"), name)
        app.command(name, rich_help_panel=panel_of[name])(command)
    return app


def _tell(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _tell(record.getMessage())


def main() -> None:
    log = logging.getLogger("riftmap")
    log.handlers = [_Notes()]
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that drafts and workers are cleaned up
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # or NumPy's idle threads spin on a worker's core
    try:
        build_app(*sys.argv[1:2])(prog_name="riftmap")
    except RiftmapError as error:
        _tell(f"riftmap: {error}")
        sys.exit(2)
    except MemoryError:
        _tell("riftmap: Out of memory. Analyse a part with --include, or use fewer --workers.")
        sys.exit(2)
    except OSError as error:  # such as a full disk behind standard output
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        _tell(f"riftmap: {error}. Check free space and permissions.")
        sys.exit(2)
    finally:
        gc.freeze()  # spares the interpreter a last search for garbage
