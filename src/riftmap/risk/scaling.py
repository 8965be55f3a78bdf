"""The three scalings and two distances of Aziz et al. A constant column scales to a constant."""

from collections.abc import Callable

import numpy as np

from riftmap.risk.sample import Floats
from riftmap.support.errors import choose


def _min_max(values: Floats) -> tuple[Floats, Floats]:
    return values.min(axis=0), np.ptp(values, axis=0)


def _z_score(values: Floats) -> tuple[Floats, Floats]:
    # The deviation of a constant column such as 0.1 is rounding noise, not zero.
    return values.mean(axis=0), values.std(axis=0) * (np.ptp(values, axis=0) > 0)


def _decimal(values: Floats) -> tuple[Floats, Floats]:
    largest = np.abs(values).max(axis=0)
    return np.zeros_like(largest), 10 ** (np.floor(np.log10(np.where(largest > 0, largest, 0.1))) + 1)


SCALINGS: dict[str, Callable[[Floats], tuple[Floats, Floats]]] = {
    "min-max": _min_max,
    "z-score": _z_score,
    "decimal": _decimal,
}
DISTANCES = {"euclidean": 2, "manhattan": 1}  # the order of the norm


def fit_scaling(values: Floats, scaling: str) -> tuple[Floats, Floats]:
    """What to subtract from each column, and what to divide it by."""
    offset, divisor = choose("scaling", scaling, SCALINGS)(values)
    return offset, np.where(divisor > 0, divisor, 1.0)


def scaled(values: Floats, scaling: str) -> Floats:
    """`values` with each column under one of the `SCALINGS`."""
    offset, divisor = fit_scaling(values, scaling)
    return (values - offset) / divisor
