"""Following definitions that lead to other definitions: in a circle, or further than one stack reaches."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# A definition takes at most about 20 frames, so this many fit well within `support.depth.MAX_FRAMES`.
DEFINITIONS_PER_STACK = 500


class CircleGuard:
    """`cuts` counts the circular definitions that were cut.

    What is worked out across a cut must not be remembered, because it would depend on where the circle was entered,
    and so on how the files were shared among the workers.
    """

    def __init__(self) -> None:
        self.cuts = 0
        self._active: set[object] = set()
        # Circles that come to nothing wherever they are entered. Walking one from each link would take quadratic time.
        self._barren: set[object] = set()
        self._cut_short: list[object] = []
        self._bore_a_result = False

    def guarded(self, key: object, work: Callable[[], T]) -> T | None:
        """The result of `work`, or None if that is already under way for `key`."""
        if key in self._active or key in self._barren:
            self.cuts += 1
            return None
        cuts = self.cuts
        self._active.add(key)
        result = work() if len(self._active) % DEFINITIONS_PER_STACK else on_a_fresh_stack(work)
        self._active.remove(key)
        if cuts != self.cuts:
            self._note_cut(key, result)
        return result

    def forget_circles(self) -> None:
        """For when names have been added, which may give a circle a way out."""
        self._barren.clear()

    def _note_cut(self, key: object, result: object) -> None:
        self._cut_short.append(key)
        self._bore_a_result |= result is not None
        if not self._active:
            if not self._bore_a_result:
                self._barren.update(self._cut_short)
            self._cut_short.clear()
            self._bore_a_result = False


def on_a_fresh_stack(work: Callable[[], T]) -> T:
    """The recursion limit holds for each thread by itself. This one only waits, so nothing runs side by side."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()
