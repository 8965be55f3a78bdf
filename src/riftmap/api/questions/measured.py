"""What coverage reports say about a subject's functions."""

import logging
from functools import lru_cache
from pathlib import Path

import polars as pl

from riftmap.api.inputs.subject import Subject, remembered
from riftmap.coverage.fitting import fit_report
from riftmap.coverage.formats.records import FileHits
from riftmap.coverage.functions import MeasuredFile
from riftmap.coverage.places import TreePlaces
from riftmap.model.functions import IS_FUNCTION
from riftmap.support.paths import folder_of
from riftmap.support.text import counted

log = logging.getLogger("riftmap")

_SCHEMA = pl.Schema(
    {"symbol": pl.Int32(), "measured_lines": pl.Int32(), "covered_lines": pl.Int32(), "tests": pl.List(pl.String)}
)
_KEPT_LAYOUTS = 2_000  # so many are worked out only once, and a larger tree costs no more memory


@remembered
def measured_functions(subject: Subject, files: tuple[Path, ...]) -> pl.DataFrame:
    """A row for each function that the reports in `files` have measured. Of one without a row, nothing is known.

    symbol          its row in `subject.model().symbols`
    measured_lines  at least 1; the lines that run when it is defined are not among them
    covered_lines   0 if it never ran
    tests           the sorted names of those that ran it, such as `tests/test_cart.py::test_total` or
                    `test_cart.test_total`; null unless a report of its file names tests
    """
    if not files:
        return _SCHEMA.to_frame()
    model = subject.model()
    places = TreePlaces(model, subject.snapshot.tree)
    layout_of = lru_cache(_KEPT_LAYOUTS)(subject.snapshot.layout)
    merged: dict[str, FileHits] = {}
    for report in files:
        for file, hits in fit_report(report, places, _home_of(report, subject), layout_of).items():
            merged.setdefault(file, FileHits()).add(hits)
    functions = model.symbols.with_row_index("symbol").filter(IS_FUNCTION)
    short_name = pl.col("name").str.split(".").list.last()
    by_file = functions.select("file", "symbol", short_name, "line", "end_line").rows_by_key("file")
    rows = []
    for file in merged.keys() & by_file.keys():
        measured = MeasuredFile(merged[file], layout_of(file))
        for symbol, name, line, end_line in by_file[file]:
            if coverage := measured.function(name, line, end_line):
                rows.append((symbol, *coverage))
    if unmeasured := len(by_file.keys() - merged.keys()):
        log.info("Not measured: %s of %s with functions.", f"{unmeasured:,}", counted(len(by_file), "file"))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row").sort("symbol")


def _home_of(report: Path, subject: Subject) -> str | None:
    """The folder of the tree in which a report lies, if it does."""
    root = subject.path.resolve()
    place = report.parent.resolve() / report.name
    return folder_of(place.relative_to(root).as_posix()) if place.is_relative_to(root) else None
