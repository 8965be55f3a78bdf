"""Why a row stands where it does, in plain words, and what to do about it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from riftmap.model.kinds import FILE_KINDS
from riftmap.model.vocabulary import describe
from riftmap.risk.sample import Flags, Floats, Indices, RiskVerdict, Sample
from riftmap.risk.signals import SIGNALS, signal_weights
from riftmap.risk.thresholds import published_limits
from riftmap.support.text import times

NOTABLE = 0.6  # a row above this share of its peers gets a reason
HIGH = 0.9
TANGLED_METHOD = 25
MAX_UNKNOWN_METRICS = 3
NO_ACTION = "No action needed now."
NOTHING_NOTABLE = "nothing stands out"

_PEERS = {"class": "classes", "file": "files", "procedure": "procedures"}
_COUPLING = {
    "unique_operands": "uses more operands than",
    "uses": "more dependencies than",
    "ce": "more dependencies than",
    "cbo": "more coupled than",
    "rfc": "calls more methods than",
}


class _Phrases:
    """Phrases are written once for each distinct value, and rows hold their numbers, so a million rows are cheap."""

    def __init__(self) -> None:
        self._texts = [""]  # number 0 stands for no phrase
        self._columns: list[NDArray[np.uint32]] = []

    def add(self, where: Flags, values: Floats, phrase: Callable[[float], str]) -> None:
        rows = np.flatnonzero(where)
        codes = np.zeros(len(where), dtype=np.uint32)
        distinct, place = np.unique(values[rows], return_inverse=True)
        codes[rows] = len(self._texts) + place
        self._texts += map(phrase, distinct.tolist())
        self._columns.append(codes)

    def lists(self, order: Indices, otherwise: str) -> pl.Series:
        codes = np.column_stack(self._columns).take(order, axis=0)
        codes[~codes.any(axis=1), 0] = len(self._texts)
        texts = [*self._texts, otherwise]
        code = pl.element()
        given = pl.Series(codes).arr.to_list().list.eval(code.filter(code > 0))
        return given.list.eval(code.replace_strict(range(len(texts)), texts, return_dtype=pl.String))


def reasons(sample: Sample, verdict: RiskVerdict, history: pl.DataFrame | None, order: Indices) -> pl.Series:
    """A list of phrases for each row in `order`. `history` holds each row's figures of change."""
    phrases = _Phrases()
    peers = _PEERS[sample.unit]
    if sample.kinds is not None and sample.unit == "class":  # code outside classes is ranked with them
        peers += "".join(f" and {kind}s" for kind in FILE_KINDS if (sample.kinds == kind).sum() > len(order) / 10)
    if verdict.why:
        phrases.add(verdict.flagged, np.zeros_like(verdict.score), lambda _: verdict.why)

    def compare(metric: str, words: str) -> None:
        below = sample.standing(metric).below
        phrases.add(below >= NOTABLE, np.floor(100 * below + 1e-9), lambda share: f"{words} {share:.0f}% of {peers}")

    size, coupling, change = (sample.first(*SIGNALS[signal]) for signal in ("size", "coupling", "change"))
    if history is not None and change:
        _tell_history(phrases, history, sample.standing(change).below >= NOTABLE)
    elif change == "commits":
        often = sample.standing(change).below >= NOTABLE
        phrases.add(often, sample.column(change), lambda commits: f"changed {times(commits)}")
    elif change:
        compare(change, "changed more than")
    if size:
        compare(size, "larger than")
    if coupling:
        compare(coupling, _COUPLING[coupling])
    if nearby := sample.first(*SIGNALS["nearby"]):
        shaken = sample.standing(nearby).below >= HIGH
        phrases.add(shaken, np.zeros_like(verdict.score), lambda _: "in a busy part of the code")
    if not (size or coupling or change):
        for metric in list(signal_weights(sample))[:MAX_UNKNOWN_METRICS]:
            compare(metric, f"{describe(metric)} higher than in")
    for metric, limit in published_limits(sample).items():
        phrases.add(sample.column(metric) > limit, sample.column(metric), _past_limit(metric, limit))
    return phrases.lists(order, NOTHING_NOTABLE)


def actions(sample: Sample, flagged: Flags) -> pl.Series:
    """For the rows of a table, of which no function is known: the first piece of advice that fits."""
    never: Flags = np.zeros_like(flagged)

    def high(signal: str) -> Flags:
        return sample.standing(name).below >= HIGH if (name := sample.first(*SIGNALS[signal])) else never

    worst = sample.first("complexity") if sample.unit == "procedure" else sample.first("max_complexity")
    large = high("size")
    busy = high("change")
    advice: Sequence[tuple[Flags, str]] = (
        (~flagged, NO_ACTION),
        (sample.column(worst) >= TANGLED_METHOD if worst else never, "Test its most complex code, then break that up."),
        (large & busy, "Split it: move the parts that keep changing into units of their own."),
        (busy, "Review its recent changes, and cover them with tests."),
        (high("coupling"), "Test it together with what it uses, and cut the dependencies that it can do without."),
        (large, "Check its tests, and split it when it next changes."),
        (flagged, "Review it, and check its tests."),
    )
    first = np.select([fits for fits, _ in advice], range(len(advice)))
    return pl.Series([text for _, text in advice]).gather(first)


def _tell_history(phrases: _Phrases, history: pl.DataFrame, notable: Flags) -> None:
    """Where the counts are those of the file, an entity that has only a part of its file says so."""
    recent = history["changes_last_year"].to_numpy()
    fixes = history["fixes_last_year"].to_numpy()
    months = history["days_since_change"].fill_null(0).to_numpy() * 12 // 365
    for shared, subject in ((False, ""), (True, "its file ")):
        rows = notable & (history["shares_file"].to_numpy() == shared)
        phrases.add(rows & (recent > 0), recent, partial(_changed, subject))
        phrases.add(rows & (recent == 0) & (months < 24), months, partial(_last_changed, subject))
        phrases.add(rows & (fixes > 0), fixes, partial(_fixed, subject))


def _changed(subject: str, count: float) -> str:
    return f"{subject}changed {times(count)} in a year"


def _fixed(subject: str, count: float) -> str:
    return f"{subject and subject + 'was '}fixed {times(count)} in a year"


def _last_changed(subject: str, months: float) -> str:
    return f"{subject}last changed {months:.0f} months ago"


def _past_limit(metric: str, limit: int) -> Callable[[float], str]:
    label = metric.upper() if metric in ("wmc", "dit", "cbo", "loc") else metric.replace("_", " ")
    return lambda value: f"{label} {value:,.10g} is over the limit of {limit}"
