"""What ranking and history cost, as ratios to their floors.

python benchmarks/risk.py [REPOSITORY ...] [--suffix .java] [--rows N] [--table FILE]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from riftmap import Analysis
from riftmap.git import log
from riftmap.git.history import read_history, recent_commits
from riftmap.git.repository import Repository
from riftmap.support.cache import Cache

# The metrics of a PROMISE table, with change figures beside them.
COUNTS = ["wmc", "dit", "noc", "cbo", "rfc", "lcom", "ca", "ce", "npm", "loc", "moa", "ic", "cbm", "max_cc"]
COUNTS += ["commits", "authors", "churn"]
SHARES = ["lcom3", "dam", "mfa", "cam", "amc", "avg_cc"]


def best_of(runs: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def made_table(rows: int) -> pl.DataFrame:
    random = np.random.default_rng(0)
    bulk = random.lognormal(0, 1, rows)
    columns = {name: (bulk * random.lognormal(4 if name == "loc" else 1.5, 0.6, rows)).astype(int) for name in COUNTS}
    columns |= {name: random.random(rows).round(6) for name in SHARES}
    return pl.DataFrame(columns).select(pl.format("org.example.C{}", pl.int_range(rows)).alias("name"), pl.all())


def ranking(rows: int, table: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        (pl.read_csv(table).sample(rows, with_replacement=True, seed=0) if table else made_table(rows)).write_csv(path)
        floor = best_of(3, lambda: pl.read_csv(path, infer_schema_length=1000))
        analysis = Analysis(path)
        analysis.table()
        ranked, whole = best_of(3, analysis.risk), best_of(2, lambda: Analysis(path).risk())
    print(f"Ranking {rows:,} rows with reasons: {ranked / floor:.2f} × Polars' read (at most 5)")
    print(f"Reading and ranking them: {whole / floor:.2f} ×")


def history(path: Path, suffix: str) -> None:
    repository = Repository.around(path)
    head = repository.resolve("HEAD")
    with repository.objects() as git:
        feed = "\n".join(recent_commits(git, head, None, repository.time_of(head))).encode() + b"\n"
        arguments = log.arguments([suffix], (*log.RENAMES, *log.FILES, *log.LINES))
        floor = best_of(2, lambda: git.run(*arguments, feed=feed))
    ours = best_of(2, lambda: read_history(repository, [suffix], Cache(False)))
    print(f"History of {path.name}: {ours / floor:.2f} × its bare git log (at most 1.3)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--suffix", action="append", help="of each repository's source files in turn; .java if unset")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--table", type=Path, help="a CSV table to draw the rows from, in place of made-up ones")
    given = parser.parse_args()
    ranking(given.rows, given.table)
    for path, suffix in zip(
        given.repositories, [*(given.suffix or ()), *[".java"] * len(given.repositories)], strict=False
    ):
        history(path, suffix)


if __name__ == "__main__":
    main()
