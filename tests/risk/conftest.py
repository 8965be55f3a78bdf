import numpy as np
import polars as pl
import pytest


@pytest.fixture
def labelled():
    """A table in which large, coupled and often changed classes tend to have the bugs."""

    def make(rows=150, seed=0):
        random = np.random.default_rng(seed)
        bulk = random.lognormal(0, 0.8, rows)
        scales = {"loc": 90, "wmc": 9, "cbo": 6, "rfc": 20, "lcom": 30, "dit": 2, "noc": 1, "ic": 1, "commits": 4}
        columns = {name: (scale * bulk * random.lognormal(0, 0.3, rows)).round() for name, scale in scales.items()}
        bugs = (bulk * random.lognormal(0, 0.3, rows) > 2).astype(int)
        return pl.DataFrame(
            {"name": [f"p.C{i}" for i in range(rows)], **columns, "mfa": random.random(rows), "bug": bugs}
        )

    return make


@pytest.fixture
def saved(tmp_path):
    def save(frame, name="table"):
        path = tmp_path / f"{name}.csv"
        pl.DataFrame(frame).write_csv(path)
        return path

    return save
