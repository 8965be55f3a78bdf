"""What ranking and history cost, as ratios to their floors.

python benchmarks/risk.py [REPOSITORY ...] [--suffix .java] [--rows N] [--table FILE]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from riftmap import Analysis
from riftmap.git.history import read_history
from riftmap.git.repository import Repository
from riftmap.git.window import recent_commits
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


def history(path: Path, suffixes: list[str]) -> None:
    repository = Repository.around(path)
    head = repository.resolve("HEAD")
    patterns = [f"*{suffix}" for suffix in suffixes]
    with repository.objects() as git:
        listed = recent_commits(git, head, [])
        feed = "".join(f"{commit.id}\n" for commit in listed).encode()
        arguments = ["log", "-p", "-U0", "--no-walk=unsorted", "--stdin", "--", *patterns]
        floor = best_of(3, lambda: git.run(*arguments, feed=feed))
        newest = git.run("rev-list", "-1", "--no-merges", head, "--", *patterns).decode().strip()
    cold = best_of(3, lambda: read_history(repository, suffixes, Cache(False)))
    extended = min(after_one_commit(repository, suffixes, newest) for _ in range(3))
    print(f"History of {path.name}: {cold / floor:.2f} × the bare `git log -p -U0` (at most 1.3)")
    print(f"  one new commit: {extended / floor:.3f} × (at most 0.13), and {extended / cold:.3f} × a cold reading")


def after_one_commit(repository: Repository, suffixes: list[str], commit: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RIFTMAP_CACHE_DIR"] = folder
        read_history(repository, suffixes, Cache(), at=f"{commit}^")
        return best_of(1, lambda: read_history(repository, suffixes, Cache(), at=commit))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="*", type=Path)
    parser.add_argument("--suffix", action="append", help="of each repository in turn, such as .c,.h; .java if unset")
    parser.add_argument("--rows", type=int, default=1_000_000, help="0 times only the histories")
    parser.add_argument("--table", type=Path, help="a CSV table to draw the rows from, in place of made-up ones")
    given = parser.parse_args()
    if given.rows:
        ranking(given.rows, given.table)
    for path, suffix in zip(
        given.repositories, [*(given.suffix or ()), *[".java"] * len(given.repositories)], strict=False
    ):
        history(path, suffix.split(","))


if __name__ == "__main__":
    main()
