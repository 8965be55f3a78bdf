"""Which of a table's metrics a method sees."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from riftmap.model.vocabulary import canonical
from riftmap.risk.sample import Sample
from riftmap.support.errors import RiftmapError, did_you_mean

log = logging.getLogger("riftmap")

_CK = ("wmc", "dit", "noc", "cbo", "rfc", "lcom")
METRIC_SETS = {"ck": _CK, "ck+inheritance": (*_CK, "mfa", "ic")}
# The nearest thing to a metric of the sets, in tables that lack it.
_STAND_INS = {"wmc": ("complexity",), "cbo": ("ce",), "lcom": ("lcom_percent", "lcom3")}


def select_metrics(sample: Sample, metrics: str | Sequence[str] | None) -> Sample:
    """`metrics` is a set's name, "all", or metrics' names, as a list or with commas between them."""
    if metrics is None or metrics == "all":
        return sample
    if isinstance(metrics, str) and metrics in METRIC_SETS:
        names = _members(sample, metrics)
    else:
        names = [_named(sample, name.strip()) for name in (metrics.split(",") if isinstance(metrics, str) else metrics)]
    if not names:
        raise RiftmapError(f"There is no metric of {metrics!r}. Choose from: all, {', '.join(sample.metrics.columns)}.")
    return replace(sample, metrics=sample.metrics.select(*dict.fromkeys(names)))


def fullest_set(sample: Sample) -> str:
    """The larger of the paper's sets that the sample has whole, or else "all"."""
    return next((name for name in reversed(METRIC_SETS) if all(map(sample.first, METRIC_SETS[name]))), "all")


def _members(sample: Sample, metric_set: str) -> list[str]:
    found = {name: sample.first(name, *_STAND_INS.get(name, ())) for name in METRIC_SETS[metric_set]}
    gaps = [
        f"{used} stands in for {name}" if used else f"{name} is missing" for name, used in found.items() if used != name
    ]
    if gaps and any(found.values()):
        log.warning("Of the metrics of %s, %s.", metric_set, ", ".join(gaps))
    return [name for name in found.values() if name]


def _named(sample: Sample, name: str) -> str:
    if found := sample.first(name, canonical(name) or name):
        return found
    known = [*METRIC_SETS, "all", *sample.metrics.columns]
    raise RiftmapError(f"There is no metric {name!r}.{did_you_mean(name, known)} Choose from: {', '.join(known)}.")
