"""Many code bases and tables at once: a report for each, an index page and one combined table."""

import inspect
import io
import logging
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from riftmap.api.analysis import Analysis
from riftmap.api.batch.job import BatchJob, Done, run_job
from riftmap.api.inputs.options import BATCH_FOLDER, AnyPath, is_frame
from riftmap.api.inputs.outputs import protect_inputs
from riftmap.report.page.batch_pages import index_page
from riftmap.support.cache import Cache, code_version, digest
from riftmap.support.errors import RiftmapError
from riftmap.support.files import replace_file
from riftmap.support.frames import to_csv
from riftmap.support.progress import progress_bar
from riftmap.support.text import printable
from riftmap.support.workers import Workers

log = logging.getLogger("riftmap")

INDEX = "index.html"
COMBINED = "combined.csv"
REPORTS = "reports"
STATE = ".riftmap-batch"
MAX_NAME_BYTES = 120
_DIED = (
    "Its worker died again and again. Free some memory, or run it alone. "
    "A script must call riftmap under `if __name__ == '__main__':`."
)
_SUMMARY = {
    **dict.fromkeys(("input", "kind"), str),
    **dict.fromkeys(("rows", "lines", "flagged", "modules", "packages_in_cycles"), int),
    "resolved": float,
    **dict.fromkeys(("riskiest", "nearest", "verdict", "report", "error", "warning"), str),
}


@dataclass(frozen=True)
class BatchResult:
    """`summary` has a row for each input, in the order given; `report` is relative to the output folder.

    `reused` names the inputs whose reports from an earlier run were still right. `crashed` names those that failed by
    a fault of riftmap's own.
    """

    summary: pl.DataFrame
    index: Path
    combined: Path
    reused: tuple[str, ...]
    crashed: tuple[str, ...] = ()

    @property
    def failed(self) -> tuple[str, ...]:
        return tuple(self.summary.filter(self.summary["error"].is_not_null())["input"])


def batch(
    paths: Iterable[AnyPath],
    output: AnyPath = BATCH_FOLDER,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    **reading: Any,
) -> BatchResult:
    """Write a report for each of `paths` into the folder `output`, with an index page and a combined table.

    An input that fails is listed with its error, and the rest go on. An input that has not changed since an earlier
    run into the same folder is not analysed again. The workers of an `executor` must see the inputs at the same paths.
    `reading` takes the other options of `Analysis`.
    """
    inspect.signature(Analysis).bind(output, **reading)  # a misspelt option is no failure of each input
    given: list[Any] = [paths] if isinstance(paths, str | os.PathLike) or is_frame(paths) else list(paths)
    if not all(isinstance(path, str | os.PathLike) for path in given):
        raise RiftmapError("A batch's workers read their inputs themselves. Give paths, and save a frame to a file.")
    inputs = _named(given)
    folder = _Output(Path(output), inputs)
    errors: dict[str, str] = {}
    reused = set()
    crashed = set()
    with (
        tempfile.TemporaryDirectory(prefix="riftmap-batch-", ignore_cleanup_errors=True) as scratch,
        progress_bar("Analysing", len(inputs), progress) as advance,
    ):
        pool = Workers(workers, executor, start_method="spawn")
        each = 1 if executor else max(1, pool.count // len(inputs))  # cores that no input takes help with the files
        pool.count = min(pool.count, len(inputs))
        jobs = [
            BatchJob(name, str(path), {**reading, "workers": each}, folder.stamp(name), None if executor else scratch)
            for name, path in inputs.items()
        ]
        with pool:
            for job, outcome in pool.each(run_job, jobs):
                if outcome is None or outcome.error:
                    errors[job.name] = outcome.error if outcome else _DIED
                    log.warning("%s failed: %s", job.name, errors[job.name])
                    if outcome is None or outcome.traceback:
                        crashed.add(job.name)
                    if outcome and outcome.traceback:
                        log.warning("%s", outcome.traceback)
                elif outcome.done:
                    folder.keep(job.name, outcome.done, outcome.page)
                else:
                    reused.add(job.name)
                advance(1)
    rows = [
        {"input": name, "kind": "failed", "error": errors[name]}
        if name in errors
        else {"input": name, "report": _page(name), **folder.done(name).summary}
        for name in inputs
    ]
    summary = pl.DataFrame(rows, schema=_SUMMARY)
    for name, warning in summary.drop_nulls("warning").select("input", "warning").iter_rows():
        log.warning("%s: %s", name, warning)
    replace_file(folder.path / COMBINED, _combined(folder, [name for name in inputs if name not in errors]))
    replace_file(folder.path / INDEX, index_page(summary, COMBINED))
    return BatchResult(
        summary,
        index=folder.path / INDEX,
        combined=folder.path / COMBINED,
        reused=tuple(name for name in inputs if name in reused),
        crashed=tuple(name for name in inputs if name in crashed),
    )


def _named(paths: Iterable[AnyPath]) -> dict[str, Path]:
    """Each distinct input under the shortest end of its path that tells it from the others, in any letter case."""
    depths = {Path(os.path.abspath(path)): 1 for path in paths}
    if not depths:
        raise RiftmapError("There is nothing to analyse. Give one or more folders or tables.")
    while True:
        names = {path: printable("/".join(path.parts[1:][-depth:])) or "root" for path, depth in depths.items()}
        counts = Counter(name.casefold() for name in names.values())
        exact = Counter(names.values())
        clashing = [path for path, name in names.items() if exact[name] > 1 and depths[path] < len(path.parts) - 1]
        if not clashing:
            break
        for path in clashing:
            depths[path] += 1
    named: dict[str, Path] = {}
    for path, name in names.items():
        alike = counts[name.casefold()] > 1
        named[f"{name} ({len(named) + 1})" if alike else name] = path
    return named


def _page(name: str) -> str:
    """A file name that every system accepts. One that had to be changed gets a digest, so that no two are equal."""
    safe = re.sub(r"^\.|[^\w.+-]", "-", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    return f"{REPORTS}/{safe}.html" if safe == name else f"{REPORTS}/{safe}-{digest(name)[:8]}.html"


class _Output:
    """The output folder. Each input's work is recorded as it ends, so that a run can stop at any point."""

    def __init__(self, path: Path, inputs: Mapping[str, Path]) -> None:
        self.path = path
        taken = [name for name in (INDEX, COMBINED, REPORTS) if os.path.lexists(path / name)]
        if taken and not os.path.isdir(path / STATE):
            raise RiftmapError(f"{path} holds {taken[0]}, which no batch wrote. Name another output folder.")
        written = (STATE, REPORTS, INDEX, COMBINED, *map(_page, inputs))
        protect_inputs([path, *(path / name for name in written)], inputs.values())
        try:
            for name in (STATE, REPORTS):
                if (path / name).is_symlink():
                    raise RiftmapError(f"{path / name} is a link. Remove it, or name another output folder.")
                (path / name).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RiftmapError(f"Cannot create {path}: {error.strerror}. Name another output folder.") from error
        self._records = Cache(folder=path / STATE)

    def stamp(self, name: str) -> str:
        """Empty unless the record and the report are both there and whole."""
        try:
            done = self.done(name)
            page = self.path / _page(name)
            return done.stamp if page.is_file() and digest(page.read_bytes()) == done.page else ""
        except (RiftmapError, OSError):
            return ""

    def keep(self, name: str, done: Done, page: bytes) -> None:
        replace_file(self.path / _page(name), page)
        self._records.store(name, code_version(""), msgspec.msgpack.encode(done))

    def done(self, name: str) -> Done:
        record = self._records.load(name, code_version(""))
        if record is None:
            raise RiftmapError(f"Cannot keep the result for {name} in {self.path}. Free some space, and run again.")
        return msgspec.msgpack.decode(record, type=Done)


def _combined(folder: _Output, names: Sequence[str]) -> Iterator[bytes]:
    """One input's rows at a time, under the columns that any input has."""
    columns = dict.fromkeys(("input", "rank", "name", "file", "row", "score", "flagged"))
    for name in names:
        columns |= dict.fromkeys(pl.read_parquet_schema(io.BytesIO(folder.done(name).rows)))
    header = to_csv(pl.DataFrame(schema=list(columns)))
    yield header.encode()
    for name in names:
        rows = pl.read_parquet(folder.done(name).rows).with_columns(input=pl.lit(name))
        filled = rows.with_columns(pl.lit(None).alias(column) for column in columns if column not in rows)
        yield to_csv(filled[list(columns)]).removeprefix(header).encode()
