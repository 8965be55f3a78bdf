"""What it costs to read rows, in lines."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

NOT_NESTED = -1


@dataclass(frozen=True)
class Costs:
    """Whoever reads a class reads the classes inside it, and nobody reads a line twice.

    own    the lines of each part of the code, without those of the classes inside it
    outer  for each part, the class around it or `NOT_NESTED`
    parts  for each row, its part
    """

    own: NDArray[np.float64]
    outer: NDArray[np.intp]
    parts: NDArray[np.intp]

    @classmethod
    def of(cls, own: NDArray[np.float64], outer: pl.Series | None = None) -> "Costs":
        """With a row for each part. `outer` is null for a part that lies in no class."""
        around = np.full(len(own), NOT_NESTED) if outer is None else outer.cast(int).fill_null(NOT_NESTED).to_numpy()
        return cls(own, around, np.arange(len(own)))

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> "Costs":
        """For these rows only. They still hold the classes inside them."""
        return replace(self, parts=self.parts[rows])

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        """What each row costs if it is the only one read."""
        sizes = self.own.copy()
        for inner, outer in self._nestings:
            np.add.at(sizes, outer, self.own[inner])
        return sizes[self.parts]

    def charges(self, order: NDArray[np.intp]) -> NDArray[np.float64]:
        """What each of the rows in `order` adds to those before it. A line is paid by the first row that holds it."""
        if not self._nestings:
            return self.own[self.parts[order]]
        never = len(order)
        turn = np.full(len(self.own), never)
        turn[self.parts[order]] = np.arange(len(order))
        payer = turn.copy()
        for inner, outer in self._nestings:
            payer[inner] = np.minimum(payer[inner], turn[outer])
        return np.asarray(np.bincount(payer, self.own, minlength=never + 1)[:never], dtype=np.float64)

    @cached_property
    def _nestings(self) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """For each distance, the parts that lie so deep in a class, and those classes."""
        nestings = []
        inner = np.arange(len(self.outer))
        outer = self.outer
        while (is_nested := outer != NOT_NESTED).any():
            inner = inner[is_nested]
            outer = outer[is_nested]
            nestings.append((inner, outer))
            outer = self.outer[outer]
        return nestings
