"""Speed and accuracy of rule mining and of the catalogue search.

    python benchmarks/similarity.py [--tables FOLDER] [--source PATH] [--checkouts RELEASES]

FOLDER holds the public tables, as `riftmap datasets --download FOLDER` leaves them. PATH is a Java code base such as
Apache Ant. Without FOLDER, speed is measured on made-up tables and accuracy is not measured. RELEASES holds
the source of releases, each in a folder named like its data set, such as `ant-1.7`.
"""

import argparse
import logging
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl

from riftmap import Analysis
from riftmap.model.releases import project_key
from riftmap.model.table import MetricTable
from riftmap.similarity.catalogue import JAVA_METRICS
from riftmap.similarity.measures import MEASURES, SimilaritySettings
from riftmap.similarity.mining.items import BINNINGS
from riftmap.similarity.mining.lessons import defect_rules
from riftmap.similarity.mining.rules import mine, rows_for
from riftmap.tables.read import read_table, table_files

MINED = (
    *(f"jureczko/{name}.csv" for name in ("ant-1.7", "camel-1.6", "xalan-2.7")),
    *(f"nasa_promise/{name}.arff" for name in ("kc2", "pc1", "kc1", "jm1")),
)
MLXTEND_SECONDS = 20
MLXTEND_BYTES = 2 << 30


def seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def made_up(rows):
    random = np.random.default_rng(1)
    size = random.normal(size=rows)
    metrics = pl.DataFrame({f"m{i}": np.exp(2 + size + random.normal(size=rows)).round() for i in range(20)})
    return MetricTable(f"made-up {rows}", "other", pl.DataFrame({"row": np.arange(rows) + 1}), metrics)


def time_mlxtend(path, bins, first_step):
    """Prints the time from a data frame to its 100 strongest rules: pandas for the bins, and then mlxtend.

    The support starts at `first_step` twentieths. Lowering it step by step, as Weka does, is mlxtend's best case.
    """
    import resource

    import pandas as pd
    from mlxtend.frequent_patterns import apriori, association_rules

    def work():
        cut = {"equal-width": lambda c: pd.cut(c, 10), "quantile": lambda c: pd.qcut(c, 4, duplicates="drop")}[bins]
        items = pd.get_dummies(pd.DataFrame({name: cut(frame[name]) for name in frame}))
        for step in range(int(first_step), 1, -1):
            itemsets = apriori(items, (rows_for(step / 20, len(items)) - 0.5) / len(items))
            rules = association_rules(itemsets, metric="confidence", min_threshold=0.9) if len(itemsets) else ()
            if len(rules) >= 100:
                return rules.nlargest(100, ["confidence", "support"])
        return rules

    resource.setrlimit(resource.RLIMIT_DATA, (MLXTEND_BYTES, MLXTEND_BYTES))
    frame = pd.read_csv(path)
    first = seconds(work, 1)
    print(first if first > 1 else seconds(work))


def against_mlxtend(tables, scratch):
    print("From a table in memory to its 100 strongest rules: mlxtend's time over ours (goal: 100 or more)")
    for table, bins in product((replace(table, labels=None) for table in tables), BINNINGS):
        table.metrics.write_csv(scratch / "table.csv")
        ours, ratios = seconds(partial(mine, table, 100, bins), 20), []
        for way, first_step in {"lowering the support": "19", "in one call at 0.1": "2"}.items():
            command = [sys.executable, __file__, "--mlxtend", scratch / "table.csv", bins, first_step]
            try:
                theirs = subprocess.run(command, capture_output=True, timeout=MLXTEND_SECONDS, check=True).stdout
                ratios.append(f"{way} {float(theirs) / ours:,.0f}")
            except subprocess.SubprocessError:
                ratios.append(f"{way} does not finish in {MLXTEND_SECONDS} s and {MLXTEND_BYTES >> 30} GB")
        print(f"  {table.name}, {bins}: {'; '.join(ratios)}")


def against_polars(table, scratch):
    path = scratch / "million.csv"
    frame = table.metrics.sample(1_000_000, with_replacement=True, seed=1)
    frame.with_columns(name=pl.format("org.example.Class{}", pl.int_range(pl.len()))).write_csv(path)
    polars = seconds(lambda: pl.read_csv(path))
    million = read_table(path)
    print("A million rows, over the time that Polars takes to read them (goal for mining: 3 or less)")
    for bins in ("equal-width", "quantile"):
        print(f"  mining, {bins}: {seconds(lambda bins=bins: mine(million, 100, bins)) / polars:.2f}")
    print(
        f"  riftmap's reader, with its checks of encoding and layout: {seconds(lambda: read_table(path)) / polars:.2f}"
    )


def share_of_report(source, scratch):
    """In a fresh process, so that imports and loading the catalogue count."""
    search = (
        "import sys, time, riftmap; a = riftmap.Analysis(sys.argv[1]); a.model(words=True); a.source_table(); "
        "start = time.perf_counter(); a.similar(); a.lessons(); print(time.perf_counter() - start)"
    )
    report = [sys.executable, "-m", "riftmap", "report", source, "--no-cache", "-o", scratch / "report.html"]
    whole = seconds(lambda: subprocess.run(report, capture_output=True, check=True))
    runs = (subprocess.run([sys.executable, "-c", search, source], capture_output=True, check=True) for _ in range(3))
    part = min(float(run.stdout) for run in runs)
    print(f"The catalogue search with its lessons adds {part / (whole - part):.1%} to a report (goal: under 5%)")


def retrieval(releases):
    print(f"Half of a release's classes finds its own project among {len(releases)} other halves")
    for method, bits in {"pairs": 8, "overlap": 8, "parthasarathy": 1, "li": 1}.items():
        hits = []
        for bit in range(bits):
            asked = [pl.Series([zlib.crc32(name.encode()) >> bit & 1 > 0 for name in t.rows["name"]]) for t in releases]
            queries = [replace(table.where(half), labels=None) for table, half in zip(releases, asked, strict=True)]
            others = [table.where(~half) for table, half in zip(releases, asked, strict=True)]
            for query, matches in zip(queries, MEASURES[method](queries, others, SimilaritySettings()), strict=True):
                nearest = others[np.argmax([match.similarity for match in matches])]
                hits.append(project_key(nearest.name) == project_key(query.name))
        print(f"  {method}: {np.mean(hits):.1%} of {len(hits)}")


def verdicts(releases, matches):
    found = defaultdict(list)
    for query, row in zip(releases, matches, strict=True):
        for same in (True, False):
            pool = zip(releases, row, strict=True)
            pool = [m for t, m in pool if t is not query and (project_key(t.name) == project_key(query.name)) == same]
            if pool:
                found[same].append(max(pool, key=lambda match: match.similarity).details["verdict"])
    for same, seen in found.items():
        shares = ", ".join(f"{word} {seen.count(word) / len(seen):.0%}" for word in ("close", "near", "distant"))
        print(f"The nearest of {'its own other releases' if same else 'the other projects'} is: {shares}")


def transfer(releases, matches):
    """How well five defect rules from other projects do on a release, averaged within projects first."""
    own = [defect_rules(table, JAVA_METRICS) for table in releases]
    figures = defaultdict(lambda: defaultdict(list))
    for query, row in zip(releases, matches, strict=True):
        project = project_key(query.name)
        others = [at for at, table in enumerate(releases) if project_key(table.name) != project and own[at]]
        pooled = replace(
            query,
            metrics=pl.concat(releases[at].metrics for at in others),
            labels=pl.concat(releases[at].labels for at in others),
        )
        choices = {
            "the nearest other project": [own[max(others, key=lambda at, row=row: row[at].similarity)]],
            "any other project": [own[at] for at in others],
            "all other projects pooled": [defect_rules(pooled, JAVA_METRICS)],
        }
        for choice, rule_sets in choices.items():
            scores = [score for rules in rule_sets if (score := held_against(rules, query))]
            figures[choice][project] += [np.mean(scores, axis=0)] if scores else []
    print("Defect rules held against another project: mean lift; share of rows and of defective rows that match any")
    for choice, by_project in figures.items():
        lift, rows, recall = np.mean([np.mean(scores, axis=0) for scores in by_project.values() if scores], axis=0)
        print(f"  {choice}: {lift:.2f}; {rows:.0%}, {recall:.0%}")


def held_against(rules, table):
    held = [pl.Series(rule.holds(table)) for rule in rules]
    lifts = [table.labels.filter(rows).mean() / table.labels.mean() for rows in held if rows.any()]
    matched = pl.select(pl.any_horizontal(held)).to_series()
    return lifts and (statistics.fmean(lifts), matched.mean(), matched.filter(table.labels).mean())


def recognition(checkouts):
    found = {path.name: Analysis(path).similar()["dataset"][0] for path in sorted(checkouts.iterdir())}
    missed = [f"{name} as {nearest}" for name, nearest in found.items() if project_key(name) != project_key(nearest)]
    print(f"From source, the nearest data set is of the same project for {len(found) - len(missed)} of {len(found)}")
    print(f"  the very release for {sum(name == nearest for name, nearest in found.items())}; missed: {missed}")


def accuracy(folder):
    tables = map(read_table, table_files(folder / "jureczko"))
    releases = [t for t in tables if "-" in t.name and t.rows["name"].count() >= 100]
    retrieval(releases)
    java = [replace(table, metrics=table.metrics[list(JAVA_METRICS)]) for table in releases]
    matches = MEASURES["pairs"](java, java, SimilaritySettings())
    verdicts(java, matches)
    transfer(java, matches)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=Path, metavar="FOLDER")
    parser.add_argument("--source", type=Path, metavar="PATH")
    parser.add_argument("--checkouts", type=Path, metavar="RELEASES")
    parser.add_argument("--only", choices=("speed", "accuracy"))
    parser.add_argument("--mlxtend", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.mlxtend:
        time_mlxtend(*arguments.mlxtend)
        return
    logging.disable(logging.WARNING)
    if arguments.only != "accuracy":
        if arguments.tables:
            tables = [read_table(arguments.tables / name) for name in MINED]
        else:
            tables = [made_up(500), made_up(2_000)]
        with tempfile.TemporaryDirectory() as scratch:
            against_mlxtend(tables, Path(scratch))
            against_polars(tables[0], Path(scratch))
            if arguments.source:
                share_of_report(arguments.source, Path(scratch))
    if arguments.tables and arguments.only != "speed":
        accuracy(arguments.tables)
    if arguments.checkouts:
        recognition(arguments.checkouts)


if __name__ == "__main__":
    main()
