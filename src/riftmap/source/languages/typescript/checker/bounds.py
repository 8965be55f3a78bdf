"""Keeps the work on recursive types finite, and its results the same in any order."""

from collections.abc import Callable
from typing import TypeVar

from riftmap.source.languages.typescript.checker.forms import Costed
from riftmap.source.linking.chains.circles import on_a_fresh_stack
from riftmap.source.linking.chains.things import Thing
from riftmap.source.linking.chains.world import ChainWorld
from riftmap.source.linking.job import Job

T = TypeVar("T")

MAX_STEPS = 600  # to expand one generic type or find one member; beyond, the result is not known
_LEVELS_PER_STACK = 250  # a level takes at most about 60 frames, which fits `support.depth.MAX_FRAMES`
_NOT_COUNTING = -1


class _CircleClosed(Exception):
    """Work has come back to the definition that is its argument."""


class _OutOfSteps(Exception):
    """Ends all counted work that is under way."""


class BoundedWorld(ChainWorld):
    """Definitions are finite in number, so only a circle can keep them going. Generic types can grow without end.

    Both are given up whole: no partial result is ever seen, so all results can be remembered.
    """

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._under_way: set[object] = set()
        self._circular: set[object] = set()
        self._levels = 0
        self._steps = _NOT_COUNTING

    def guarded(self, key: object, work: Callable[[], T]) -> T | None:
        """None for every definition in a circle. Each waits for just one other, so any way in finds the same circle."""
        if key in self._circular:
            return None
        if key in self._under_way:
            raise _CircleClosed(key)
        steps = self._steps
        self._steps = _NOT_COUNTING
        self._under_way.add(key)
        self._levels += 1
        try:
            return work() if self._levels % _LEVELS_PER_STACK else on_a_fresh_stack(work)
        except _CircleClosed as closed:
            self._circular.add(key)
            if closed.args[0] != key:
                raise
            return None
        finally:
            self._levels -= 1
            self._under_way.remove(key)
            self._steps = steps

    def counted(self, known: dict[object, Costed], key: object, work: Callable[[], Thing]) -> Thing:
        """Does the work once. What is `known` costs its steps again, so the order of work cannot matter."""
        around = self._steps
        entry = known.get(key)
        if entry is not None:
            if around != _NOT_COUNTING:
                self._spend(entry.steps)
            return entry.thing
        start = max(around, 0)
        self._steps = start
        self._levels += 1
        try:
            self._spend(1)
            thing = work() if self._levels % _LEVELS_PER_STACK else on_a_fresh_stack(work)
            known[key] = Costed(thing, self._steps - start)
            return thing
        except _OutOfSteps:
            if around != _NOT_COUNTING:
                raise
            known[key] = Costed(None, MAX_STEPS + 1)
            return None
        finally:
            self._levels -= 1
            if around == _NOT_COUNTING:
                self._steps = around

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise _OutOfSteps
