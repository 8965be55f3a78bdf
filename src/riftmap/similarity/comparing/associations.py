"""Two measures on frequent itemsets, for tables with the same items."""

from dataclasses import dataclass
from itertools import islice
from math import fsum

import numpy as np

from riftmap.similarity.mining.items import Item
from riftmap.similarity.mining.itemsets import Search
from riftmap.similarity.mining.rules import rows_for

MAX_ITEMSETS = 2_000

Supports = dict[frozenset[tuple[str, int]], float]


@dataclass(frozen=True)
class Frequent:
    """`supports` is complete above `floor`, which is 0 unless there were too many itemsets to keep."""

    supports: Supports
    floor: float


def frequent(items: list[Item], rows: int, min_support: float) -> Frequent:
    """The itemsets of at least `min_support`, or the `MAX_ITEMSETS` most frequent of them."""
    search = Search(items, rows_for(min_support, rows))
    found = list(islice(search, MAX_ITEMSETS + 1))
    floor = found[-1][0] if len(found) > MAX_ITEMSETS else search.stopped_at or 0
    keys = [(item.metric, item.bin) for item in search.items]
    return Frequent({frozenset(keys[at] for at in itemset): count / rows for count, itemset in found}, floor / rows)


def above_one_floor(ours: Frequent, theirs: Frequent) -> tuple[Supports, Supports, float]:
    """Both sides' itemsets above the higher of their floors, so that neither seems to lack what was only cut off."""
    floor = max(ours.floor, theirs.floor)
    first, second = ({k: share for k, share in side.supports.items() if share > floor} for side in (ours, theirs))
    return first, second, floor


def agreement(ours: Supports, theirs: Supports, alpha: float) -> float:
    """Parthasarathy and Ogihara's measure, from 0 to 1. `alpha` is how much a difference in support costs."""
    shared = [max(0.0, 1 - alpha * abs(support - theirs[key])) for key, support in ours.items() if key in theirs]
    return fsum(shared) / (len(ours) + len(theirs) - len(shared)) if shared else 0.0


def maximal(supports: Supports) -> Supports:
    """The itemsets that no other one contains."""
    contained = {itemset - {item} for itemset in supports for item in itemset}
    return {itemset: support for itemset, support in supports.items() if itemset not in contained}


def information(ours: Supports, theirs: Supports) -> float:
    """What two sets of itemsets share, after Li, Ogihara and Zhu. Costs the product of their sizes."""
    items = sorted({item for side in (ours, theirs) for itemset in side for item in itemset})
    first, second = (
        np.array([[item in itemset for item in items] for itemset in side], dtype=float).reshape(len(side), len(items))
        for side in (ours, theirs)
    )
    both = first @ second.T
    jaccard = both / (first.sum(axis=1)[:, None] + second.sum(axis=1) - both)
    least = np.minimum.outer(list(ours.values()), list(theirs.values()))
    return float((jaccard * np.log1p(jaccard) * least).sum())
