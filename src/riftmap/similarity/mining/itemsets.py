"""Itemsets in order of falling support, by a best-first search over bitsets."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from riftmap.similarity.mining.items import Item

Itemset = tuple[int, ...]

# A step is one intersection of two short bitsets. Longer ones take a step for each `ROWS_PER_STEP` rows.
MAX_STEPS = 4_000_000
ROWS_PER_STEP = 10_000


class Search:
    """Yields each itemset held by `least` rows or more, with its count: most rows first, and then fewest items.

    An itemset lists positions in `items`, and comes after all of its subsets. A candidate waits under an upper bound
    and is counted only when that is the best left, so the cost follows what is taken. When the steps run out, the
    search ends with `stopped_at` set: every itemset held by more rows than that has been given.
    """

    def __init__(self, items: Sequence[Item], least: int, steps: int = MAX_STEPS, longest: int | None = None) -> None:
        self._longest = longest
        self._least = max(least, 1)
        # Ties go by name, so that the order of a table's columns changes nothing.
        ranked = sorted([(-count, item) for item in items if (count := item.rows.bit_count()) >= self._least])
        self.items = [item for _, item in ranked]
        self._counts = [-negative for negative, _ in ranked]
        self.steps = steps
        self.stopped_at: int | None = None

    def __iter__(self) -> Iterator[tuple[int, Itemset]]:
        rows = [item.rows for item in self.items]
        counts = self._counts
        cost = 1 + max(map(int.bit_length, rows), default=0) // ROWS_PER_STEP
        # Minus the count or its bound, the size, the itemset, and its parent's count while there is only a bound.
        # They are plain tuples, since millions are made.
        heap: list[tuple[int, int, Itemset, int]] = []

        def offer(parent: Itemset, parent_count: int, item: int) -> None:
            if item < len(rows):
                heappush(heap, (-min(parent_count, counts[item]), len(parent) + 1, (*parent, item), parent_count))

        offer((), max(counts, default=0), 0)
        while heap:
            negative, size, itemset, parent_count = heappop(heap)
            count = -negative
            if self.steps <= 0:
                self.stopped_at = count
                return
            if parent_count:
                offer(itemset[:-1], parent_count, itemset[-1] + 1)
                self.steps -= size * cost
                held = rows[itemset[0]]
                for item in itemset[1:]:
                    held &= rows[item]
                count = held.bit_count()
                if count < -negative:
                    if count >= self._least:
                        heappush(heap, (-count, size, itemset, 0))
                    continue
            yield count, itemset
            if size != self._longest:
                offer(itemset, count, itemset[-1] + 1)
