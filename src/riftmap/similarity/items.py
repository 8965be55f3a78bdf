"""A table as items: each bin of each metric, with the set of rows that fall in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from riftmap.model.table import MetricTable

Floats = NDArray[np.float64]
Cuts = Mapping[str, tuple[float, ...]]

LABEL = "<label>"
EQUAL_WIDTH_BINS = 10
QUARTILES = (0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Item:
    """`rows` has bit i set if row i holds the item. `text` reads in the table's own units."""

    metric: str
    bin: int
    text: str
    rows: int


def values_of(column: pl.Series) -> Floats:
    """With NaN for a missing value, which no comparison accepts."""
    return column.cast(pl.Float64).to_numpy()


def equal_width_cuts(column: pl.Series) -> tuple[float, ...]:
    """Ten bins from the smallest value to the largest, computed as Weka's Discretize does."""
    low, high = _extremes(column)
    step = (high - low) / EQUAL_WIDTH_BINS
    return tuple(low + step * number for number in range(1, EQUAL_WIDTH_BINS)) if 0 < step < np.inf else ()


def quantile_cuts(column: pl.Series, shares: tuple[float, ...] = QUARTILES) -> tuple[float, ...]:
    """Values of the column, so that bins read well. Ties merge bins, but only a constant column has no cut."""
    values = np.sort(values_of(column.drop_nulls()))
    if not len(values) or values[0] == values[-1]:
        return ()
    below_top = values[np.searchsorted(values, values[-1]) - 1]
    return tuple(sorted({float(min(values[int(share * (len(values) - 1))], below_top)) for share in shares}))


BINNINGS: dict[str, Callable[[pl.Series], tuple[float, ...]]] = {
    "quantile": quantile_cuts,
    "equal-width": equal_width_cuts,
}


def bitset(mask: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def metric_items(column: pl.Series, cuts: tuple[float, ...]) -> list[Item]:
    """Bins are closed on the right. A missing value is in no bin, and an empty bin is no item."""
    values, (low, high) = values_of(column), _extremes(column)
    items, before = [], 0
    for number, (start, end) in enumerate(zip((-np.inf, *cuts), (*cuts, np.inf), strict=True)):
        up_to = bitset(values <= end)
        if rows := up_to ^ before:
            items.append(Item(column.name, number, _bin_text(column.name, start, end, low, high), rows))
        before = up_to
    return items


def table_items(table: MetricTable, cuts: Cuts) -> list[Item]:
    """The items of the metrics in `cuts`, and those of the label."""
    items = [item for metric, at in cuts.items() for item in metric_items(table.metrics[metric], at)]
    if table.labels is not None:
        for number, (text, mask) in enumerate({"clean": ~table.labels, "defective": table.labels}.items()):
            items.append(Item(LABEL, number, text, bitset(mask.fill_null(False).to_numpy())))
    return items


def number_text(value: float) -> str:
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def _extremes(column: pl.Series) -> tuple[float, float]:
    low: Any = column.min()
    high: Any = column.max()
    return (0.0, 0.0) if low is None else (float(low), float(high))


def _bin_text(metric: str, start: float, end: float, low: float, high: float) -> str:
    if start < low:
        return f"{metric} = {number_text(low)}" if min(end, high) == low else f"{metric} ≤ {number_text(end)}"
    if end >= high:
        return f"{metric} > {number_text(start)}"
    return f"{number_text(start)} < {metric} ≤ {number_text(end)}"
