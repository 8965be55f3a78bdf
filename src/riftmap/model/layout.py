"""What the lines of a source file hold, for results that others have counted by lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LineLayout:
    """A function is named by its first and its last line.

    length    the number of lines
    code      those that are neither blank nor only a comment
    heads     for a function whose definition runs when its module loads, the last line of that definition
    bodiless  the functions that are only declared
    """

    length: int
    code: frozenset[int]
    heads: dict[tuple[int, int], int]
    bodiless: frozenset[tuple[int, int]]
