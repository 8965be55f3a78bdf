"""How hard each function is to follow: cognitive complexity (Campbell, 2018) and the depth of nesting.

A walker only notes where it meets a branch. Which branch lies in which is worked out here, from their places.
"""

from enum import IntEnum
from typing import Any

from msgspec import Struct

from riftmap.source.facts.outline import Member

_LOGICAL_OPERATORS = frozenset({"&&", "||", "and", "or"})


class _Shape(IntEnum):
    """Of two that span the same text, the lower one holds the other."""

    FUNCTION = 0
    CLOSURE = 1
    BRANCH = 2
    STEP = 3
    SAME_RUN = 4  # takes a step back


# A plain name is found far sooner than an enum's member.
_FUNCTION, _CLOSURE, _BRANCH, _STEP, _SAME_RUN = _Shape


class _Open(Struct, gc=False):
    end: int
    function: Member | None
    depth: int  # of branches
    penalty: int  # of branches and closures


class ControlFlow:
    """The methods take tree-sitter nodes, in any order."""

    def __init__(self) -> None:
        # The end is negative, so that a longer span sorts before one that it holds.
        self._marks: list[tuple[int, int, _Shape, int]] = []
        self._functions: list[Member] = []

    def function(self, member: Member, node: Any) -> None:
        """Gives `member` the lines of `node`. One that lies in another function counts as a closure of that."""
        member.line = node.start_point[0] + 1
        member.end_line = node.end_point[0] + 1
        self._marks.append((node.start_byte, -node.end_byte, _FUNCTION, len(self._functions)))
        self._functions.append(member)

    def branch(self, node: Any) -> None:
        """An `if`, a loop, a `switch`, a `catch` or a conditional expression: one, and one for each level around it."""
        self._marks.append((node.start_byte, -node.end_byte, _BRANCH, -1))

    def step(self, node: Any) -> None:
        """An `else`, an `else if` or a jump to a label: one, at any depth."""
        self._marks.append((node.start_byte, -node.end_byte, _STEP, -1))

    def logical(self, node: Any) -> None:
        """An `and` or an `or`, with the fields left, operator and right. Each run of one operator costs one."""
        self.step(node)
        operator = _logical_operator(node)
        for side, inner_side in (("left", "right"), ("right", "left")):
            if _nearest_operator(node.child_by_field_name(side), inner_side) == operator:
                self._marks.append((node.start_byte, -node.end_byte, _SAME_RUN, -1))

    def closure(self, node: Any) -> None:
        """A lambda or a local function. It costs nothing itself, and is a level around the branches in it."""
        self._marks.append((node.start_byte, -node.end_byte, _CLOSURE, -1))

    def settle(self) -> None:
        """Sets `cognitive` and `nesting` of every function."""
        around = [_Open(1 << 62, None, 0, 0)]
        for start, negative_end, shape, number in sorted(self._marks):
            while around[-1].end <= start:
                around.pop()
            inner = around[-1]
            function = inner.function
            if function is None:
                if shape is _FUNCTION:
                    around.append(_Open(-negative_end, self._functions[number], 0, 0))
            elif shape is _STEP:
                function.cognitive += 1
            elif shape is _SAME_RUN:
                function.cognitive -= 1
            elif shape is _BRANCH:
                function.cognitive += 1 + inner.penalty
                function.nesting = max(function.nesting, inner.depth + 1)
                around.append(_Open(-negative_end, function, inner.depth + 1, inner.penalty + 1))
            else:
                around.append(_Open(-negative_end, function, inner.depth, inner.penalty + 1))


def _logical_operator(node: Any) -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator is not None and operator.type in _LOGICAL_OPERATORS else ""


def _nearest_operator(operand: Any, side: str) -> str:
    """The operator that stands furthest to that side in an operand, through brackets."""
    nearest = ""
    while operand is not None:
        if operand.type == "parenthesized_expression":
            operand = operand.named_child(0) if operand.named_child_count else None
        elif operator := _logical_operator(operand):
            nearest = operator
            operand = operand.child_by_field_name(side)
        else:
            break
    return nearest
