"""A member that writes no type has a *recipe* in the outline: the steps that its value depends on, as text.

So any file can infer the type, and a search of the outlines for a name finds the members whose types depend on it.
"""

from functools import cache
from typing import Any

import msgspec
from msgspec.structs import astuple, fields

from riftmap.source.languages.kotlin.vocabulary.steps import KotlinBody
from riftmap.source.linking.nominal.steps import UNKNOWN, Operand

MAX_STEPS = 100  # what lies further from the result is taken as unknown

_PLAIN_NUMBERS = frozenset({"kind", "mode", "position", "arity"})
_encode = msgspec.json.Encoder().encode
read_recipe = msgspec.json.Decoder(KotlinBody).decode


@cache
def _operand_places(kind: type) -> tuple[int, ...]:
    return tuple(
        place
        for place, field in enumerate(fields(kind))
        if field.type in (int, tuple[int, ...]) and field.name not in _PLAIN_NUMBERS
    )


def write_recipe(steps: list[Any], scopes: list[int], result: Operand) -> str:
    """A table of its own, whose last step is `result`."""
    recipe = KotlinBody()
    numbers: dict[Operand, Operand] = {}

    def copy(operand: Operand) -> Operand:
        if operand < 0:
            return operand
        if operand in numbers:
            return numbers[operand]
        if len(numbers) >= MAX_STEPS:
            return UNKNOWN
        numbers[operand] = UNKNOWN
        step = steps[operand]
        kind: type = type(step)
        if places := _operand_places(kind):
            values = list(astuple(step))
            for place in places:
                value = values[place]
                values[place] = tuple(map(copy, value)) if isinstance(value, tuple) else copy(value)
            step = kind(*values)
        numbers[operand] = len(recipe.steps)
        recipe.steps.append(step)
        recipe.scopes.append(scopes[operand])
        return numbers[operand]

    copy(result)
    return _encode(recipe).decode()
