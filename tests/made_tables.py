"""Metric tables of made-up projects. A project's number fixes its habits, and the seed draws its classes."""

import numpy as np
import polars as pl

from riftmap.model.table import MetricTable

METRICS = ("wmc", "dit", "noc", "cbo", "rfc", "lcom", "ca", "ce")


def table_of(columns, labels=None, name="table"):
    metrics = pl.DataFrame(columns, strict=False).cast(pl.Float64)
    rows = pl.DataFrame({"row": range(1, metrics.height + 1)}).with_columns(name=pl.format("C{}", "row"))
    return MetricTable(name, "other", rows, metrics, None if labels is None else pl.Series(labels, dtype=pl.Boolean))


def project_frame(project, seed=0, rows=400, metrics=METRICS):
    """Classes with a large rfc are the defective ones."""
    habits, random = np.random.default_rng(project), np.random.default_rng([project, seed])
    size = random.normal(size=rows)
    drawn = {
        metric: np.exp(habits.uniform(0.5, 2.5) + habits.uniform(0, 1) * size + random.normal(0, 0.6, rows)).round()
        for metric in METRICS
    }
    bug = random.random(rows) < np.where(drawn["rfc"] > np.quantile(drawn["rfc"], 0.75), 0.8, 0.05)
    names = [f"p.Class{at}" for at in range(rows)]
    return pl.DataFrame({"name": names, **{metric: drawn[metric] for metric in metrics}, "bug": bug.astype(int)})


def save_project(path, *arguments, **options):
    path.parent.mkdir(exist_ok=True)
    project_frame(*arguments, **options).write_csv(path)
    return path
