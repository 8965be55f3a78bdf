"""Distances between profiles, and what a distance is worth on a given set of metrics."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftmap.model.releases import project_key
from riftmap.similarity.comparing.profiles import Profile, pairs_of
from riftmap.similarity.mining.items import Floats

MIN_METRICS = 4
CLOSE = 0.75
NEAR = 0.5
PEER_ROWS = 50
MAX_PEERS = 64

# What unrelated public projects show, for metrics that too few of them have. It weighs as much as this many pairs.
_USUAL_DISTANCE = 0.29
_USUAL_SPREAD = 0.32
_USUAL_WEIGHT = 10
_NEAREST_UNRELATED = 0.08  # tables nearer than this are the same code under two names
_CENTRE = 1.5
_FEW_METRICS = 2


class Scale(NamedTuple):
    """The mean and the standard deviation of the logarithms of distances between unrelated projects."""

    mean: float
    spread: float


@dataclass(frozen=True)
class ProfiledTable:
    """A table to compare with. Its profile, on `metrics`, is made only if it is needed."""

    name: str
    family: str
    rows: int
    metrics: tuple[str, ...]
    make_profile: Callable[[], Profile]

    @cached_property
    def profile(self) -> Profile:
        """Made on first use."""
        return self.make_profile()


def pair_distances(ours: NDArray[np.float32], theirs: NDArray[np.float32]) -> Floats:
    """For each pair of metrics, the share of rows that would have to change bins (the total variation distance)."""
    # `sum` is slow on a short axis.
    apart: Floats = np.einsum("...i->...", np.abs(ours - theirs)).astype(np.float64) / 2
    return apart


def _peers(entries: Iterable[ProfiledTable]) -> list[ProfiledTable]:
    """The largest release of each project in each family, so that no project dominates the yardstick."""
    chosen: dict[tuple[str, str], ProfiledTable] = {}
    for entry in sorted(entries, key=lambda entry: (-entry.rows, entry.name)):
        if entry.rows >= PEER_ROWS:
            chosen.setdefault((entry.family, project_key(entry.name)), entry)
    return list(chosen.values())[:MAX_PEERS]


class Yardstick:
    """How far apart unrelated projects are, on any subset of the sorted `metrics`."""

    def __init__(self, metrics: Sequence[str], entries: Iterable[ProfiledTable]) -> None:
        self._metrics = metrics
        peers = _peers(entry for entry in entries if len(set(metrics) & set(entry.metrics)) >= MIN_METRICS)
        projects = np.array([project_key(peer.name) for peer in peers])
        supports = np.array([peer.profile.supports(metrics) for peer in peers])
        apart = [pair_distances(supports[at], supports[:at][projects[:at] != projects[at]]) for at in range(len(peers))]
        self._apart = np.concatenate([np.empty((0, len(pairs_of(len(metrics))[0]))), *apart])

    def distances(self, shared: Sequence[str]) -> Floats:
        """Between the unrelated peers that have all of `shared`."""
        member = np.isin(self._metrics, shared)
        first, second = pairs_of(len(member))
        apart: Floats = self._apart[:, member[first] & member[second]].mean(axis=1)
        return apart[~np.isnan(apart)]


class Calibration:
    """The scale of each set of metrics, from the first group of data sets in which unrelated projects have them all."""

    def __init__(self, *groups: Sequence[ProfiledTable]) -> None:
        self._groups = len(groups)
        self._yardstick = lru_cache(len(groups))(lambda group, metrics: Yardstick(metrics, groups[group]))
        self._scales: dict[tuple[str, ...], Scale] = {}

    def scale(self, shared: tuple[str, ...], among: tuple[str, ...]) -> Scale:
        """`among` holds `shared`, and the other sets that will be asked for next: they are measured in one pass."""
        if shared not in self._scales:
            found = (self._yardstick(group, among).distances(shared) for group in range(self._groups))
            self._scales[shared] = scale_of(next(filter(len, found), np.empty(0)))
        return self._scales[shared]


def scale_of(unrelated: Floats) -> Scale:
    """The scale of these distances, drawn towards the usual one where they are few."""
    logs = np.log(np.maximum(unrelated, _NEAREST_UNRELATED))
    weight = len(logs) + _USUAL_WEIGHT
    mean = (logs.sum() + _USUAL_WEIGHT * log(_USUAL_DISTANCE)) / weight
    variance = (((logs - mean) ** 2).sum() + _USUAL_WEIGHT * _USUAL_SPREAD**2) / weight
    return Scale(float(mean), float(variance) ** 0.5)


def similarity(distance: float, scale: Scale, metrics: int) -> float:
    """From 0 to 1, by how many standard deviations `distance` lies below that of unrelated projects.

    The deviations count for less on few metrics, where more data sets come near by chance.
    """
    deviations = (scale.mean - log(distance)) / scale.spread if distance > 0 else inf
    return 1 / (1 + exp(_CENTRE - deviations * metrics / (metrics + _FEW_METRICS)))


def verdict(similarity: float) -> str:
    """A similarity in a word."""
    return "close" if similarity >= CLOSE else "near" if similarity >= NEAR else "distant"
