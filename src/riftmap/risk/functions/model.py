"""How many of the coming fixes each function may expect: a log-linear (Poisson) model, fitted on public histories."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from riftmap.risk.functions.weights import CODE_WEIGHTS, HISTORY_WEIGHTS
from riftmap.risk.sample import Floats
from riftmap.support.frames import total

# A density is trusted only as far as its lines outweigh this many of average code.
OWN_PRIOR = 20
FILE_PRIOR = 100
FOLDER_PRIOR = 200
FEWEST_EVENTS = 0.05  # keeps a history of very few fixes from deciding everything

_LOC = pl.col("loc").cast(pl.Float64)
_FOLDER = pl.col("file").str.replace(r"[^/]*$", "")


def _density(events: str, observed: pl.Expr, lines: pl.Expr, prior_lines: int) -> pl.Expr:
    """The logarithm of the events that some lines had, over those that as many average lines had."""
    rate = total(pl.col(events)) / _LOC.sum().clip(lower_bound=1)
    prior = rate * prior_lines + FEWEST_EVENTS
    return ((observed + prior) / (rate * lines + prior)).log()


def _own(events: str) -> pl.Expr:
    return _density(events, pl.col(events), _LOC, OWN_PRIOR)


def _around(events: str, place: pl.Expr, prior_lines: int) -> pl.Expr:
    """Of the other functions in a file or a folder."""
    observed = total(pl.col(events)).over(place) - pl.col(events)
    return _density(events, observed, _LOC.sum().over(place) - _LOC, prior_lines)


CODE_TERMS = {
    "lines": _LOC.log1p(),
    "references": pl.col("references").log1p(),
    "has_branches": (pl.col("complexity") > 1).cast(pl.Float64),
    "cognitive": pl.col("cognitive").log1p(),
    "callers": pl.col("callers").log1p(),
    "callees": pl.col("callees").log1p(),
}
HISTORY_TERMS = {
    "own_changes": _own("activity"),
    "own_fixes": _own("recent_fixes"),
    "fresh_share": (pl.col("fresh_lines") / (pl.col("end_line") - pl.col("line") + 1)).clip(0, 1),
    "file_changes": _around("activity", pl.col("file"), FILE_PRIOR),
    "file_fixes": _around("recent_fixes", pl.col("file"), FILE_PRIOR),
    "folder_fixes": _around("recent_fixes", _FOLDER, FOLDER_PRIOR),
    "topic_fixes": pl.col("topic_fixes"),
    "rare_words": pl.col("rare_words").log1p(),
}


def terms(signals: pl.DataFrame) -> pl.DataFrame:
    """What the model weighs. `signals` has each function's metrics, and its history if there is one.

    A function in a file that is not committed has the median in all of its history.
    """
    if "activity" not in signals:
        return signals.select(**CODE_TERMS)
    values = signals.select("is_committed", **CODE_TERMS, **HISTORY_TERMS)
    past = pl.col(*HISTORY_TERMS)
    usual = past.filter("is_committed").median().fill_null(0)
    return values.with_columns(pl.when("is_committed").then(past).otherwise(usual)).drop("is_committed")


def stakes(values: pl.DataFrame, weights: Mapping[str, float] | None = None) -> Floats:
    """From `terms`, the fixes that each function may expect, as a multiple of the average function's."""
    weights = weights or (HISTORY_WEIGHTS if HISTORY_TERMS.keys() <= set(values.columns) else CODE_WEIGHTS)
    rates = np.exp(sum(weight * values[name].to_numpy() for name, weight in weights.items()))
    return np.asarray(rates / rates.mean() if len(rates) else rates)
