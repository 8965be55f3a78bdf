"""What an edit and a neighbouring revision cost, as shares of a cold read.

    python benchmarks/edit.py FOLDER [--runs N]

It works on a copy of FOLDER, with a cache of its own. Each edit is one line in the file that most others use.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import polars as pl

from riftmap import Analysis


def timed(make: Callable[[], Analysis]) -> tuple[float, Analysis]:
    start = time.perf_counter()
    analysis = make()
    analysis.model()
    return time.perf_counter() - start, analysis


def busiest_line(analysis: Analysis) -> tuple[Path, int]:
    """A whole line that makes a call, in the file with the most users."""
    deps = analysis.deps("file")
    calls = analysis.deps("function").filter(pl.col("kind") == "call")
    users = deps.filter(pl.col("target").is_in(calls["file"].implode())).group_by("target").agg(pl.n_unique("source"))
    file = users.sort("source", "target")["target"][-1]
    lines = (analysis.path / file).read_text().split("\n")
    whole = (
        number
        for number in calls.filter(file=file)["line"].sort()
        if lines[number - 1].count("(") == lines[number - 1].count(")") and lines[number - 1].endswith((";", ")"))
    )
    return analysis.path / file, next(whole)


def repeat_line(file: Path, number: int) -> None:
    lines = file.read_text().split("\n")
    lines.insert(number, lines[number - 1])
    file.write_text("\n".join(lines))


def commit(folder: Path) -> None:
    git = ["git", "-C", folder, "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Edit"]):
        subprocess.run([*git, *command], check=True, capture_output=True)


def measure(folder: Path, runs: int) -> None:
    commit(folder)
    _, analysis = timed(lambda: Analysis(folder))
    file, line = busiest_line(analysis)
    print(f"{analysis.model().files.height:,} files; the edit is at {file.relative_to(folder)}:{line}")
    cold = statistics.median(timed(lambda: Analysis(folder, cache=False))[0] for _ in range(runs))

    def show(title: str, results: list[tuple[float, Analysis]]) -> None:
        effort = results[-1][1].snapshot.effort
        share = statistics.median(seconds for seconds, _ in results) / cold
        print(f"{title:34} {share:.3f}   parsed {len(effort.parsed):,}, linked {len(effort.linked):,}")

    def after_an_edit(make: Callable[[], Analysis]) -> tuple[float, Analysis]:
        repeat_line(file, line)
        return timed(make)

    show("No edit, from the cache", [timed(lambda: Analysis(folder)) for _ in range(runs)])
    show("One line, from the cache", [after_an_edit(lambda: Analysis(folder)) for _ in range(runs)])
    warm = timed(lambda: Analysis(folder))[1]
    show("One line, by refreshed()", [after_an_edit(warm.refreshed) for _ in range(runs)])
    repeat_line(file, line)
    commit(folder)
    show("A revision next to the folder", [timed(lambda: Analysis(folder, at="HEAD"))])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RIFTMAP_CACHE_DIR"] = str(Path(scratch, "cache"))
        copy = Path(scratch, "code")
        shutil.copytree(arguments.folder, copy, ignore=shutil.ignore_patterns(".git"), symlinks=True)
        measure(copy.resolve(), arguments.runs)
