"""A table as items: each bin of each metric, with the set of rows that fall in it."""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from riftmap.model.table import MetricTable
from riftmap.support.errors import choose

Floats = NDArray[np.float64]
Cuts = Mapping[str, tuple[float, ...]]

LABEL = "<label>"
EQUAL_WIDTH_BINS = 10
QUARTILES = (0.25, 0.5, 0.75)


class Item(NamedTuple):
    """`rows` has bit i set if row i holds the item. The bin runs from above `start` up to `end`.

    `low` and `high` are the extremes of the whole column.
    """

    metric: str
    bin: int
    rows: int
    start: float = 0
    end: float = 0
    low: float = 0
    high: float = 0

    @property
    def is_minimum(self) -> bool:
        """Whether the bin holds nothing but the column's smallest value."""
        return self.start < self.low == min(self.end, self.high)

    @property
    def text(self) -> str:
        """In the table's own units."""
        if self.metric == LABEL:
            return "defective" if self.bin else "clean"
        if self.is_minimum:
            return f"{self.metric} = {number_text(self.low)}"
        if self.start < self.low:
            return f"{self.metric} ≤ {number_text(self.end)}"
        if self.end >= self.high:
            return f"{self.metric} > {number_text(self.start)}"
        return f"{number_text(self.start)} < {self.metric} ≤ {number_text(self.end)}"


def values_of(column: pl.Series) -> Floats:
    """With NaN for a missing value, which no comparison accepts."""
    return column.to_numpy().astype(np.float64, copy=False)


def equal_width_cuts(values: Floats) -> tuple[float, ...]:
    """Ten bins from the smallest value to the largest, computed as Weka's Discretize does."""
    low, high = _extremes(values)
    step = (high - low) / EQUAL_WIDTH_BINS
    return tuple([low + step * number for number in range(1, EQUAL_WIDTH_BINS)]) if 0 < step < inf else ()


def quantile_cuts(values: Floats, shares: tuple[float, ...] = QUARTILES) -> tuple[float, ...]:
    """Values of the column, so that bins read well. Ties merge bins, but only a constant column has no cut."""
    values = known_sorted(values)
    if not len(values) or values[0] == values[-1]:
        return ()
    below_top = values[values.searchsorted(values[-1]) - 1]
    return tuple(sorted({float(min(values[int(share * (len(values) - 1))], below_top)) for share in shares}))


BINNINGS: dict[str, Callable[[Floats], tuple[float, ...]]] = {
    "quantile": quantile_cuts,
    "equal-width": equal_width_cuts,
}


def known_sorted(values: Floats) -> Floats:
    """In ascending order, without the missing ones."""
    values = np.sort(values)
    return values[: values.searchsorted(np.nan)]


def bitset(mask: NDArray[np.bool_]) -> int:
    """A number that has bit i set if `mask[i]` is true."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def metric_items(metric: str, values: Floats, cuts: tuple[float, ...]) -> list[Item]:
    """Bins are closed on the right. A missing value is in no bin, and an empty bin is no item."""
    ends = (*cuts, inf)
    low, high = _extremes(values)
    packed = np.packbits(values <= np.array(ends)[:, None], axis=1, bitorder="little")
    data = packed.tobytes()
    size = packed.shape[1]
    items = []
    before = 0
    start = -inf
    for number, end in enumerate(ends):
        up_to = int.from_bytes(data[number * size : (number + 1) * size], "little")
        if up_to != before:
            items.append(Item(metric, number, up_to ^ before, start, end, low, high))
        before = up_to
        start = end
    return items


def table_items(table: MetricTable, bins: str) -> list[Item]:
    """The items of a table's metrics and label. Weka keeps a constant column as one bin, and so does `equal-width`."""
    cutter = choose("bins", bins, BINNINGS)
    items = []
    for column in table.metrics.get_columns():
        values = values_of(column)
        if (cuts := cutter(values)) or cutter is equal_width_cuts:
            items += metric_items(column.name, values, cuts)
    if table.labels is not None:
        labels = values_of(table.labels.cast(pl.Float64))
        items += [Item(LABEL, number, bitset(labels == number)) for number in (0, 1)]
    return items


def number_text(value: float) -> str:
    """Six digits, or a whole number in full where that would need an exponent."""
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def _extremes(values: Floats) -> tuple[float, float]:
    return float(np.fmin.reduce(values, initial=inf)), float(np.fmax.reduce(values, initial=-inf))
