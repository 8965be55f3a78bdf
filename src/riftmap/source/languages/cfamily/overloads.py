"""Which of the C++ functions that share a name is meant. The types of a call's arguments are not known."""

from collections.abc import Sequence

from riftmap.source.facts.outline import VARIADIC
from riftmap.source.linking.chains.things import Symbol


def taking(arguments: int, functions: Sequence[Symbol]) -> list[Symbol]:
    """Those that can be called with so many arguments. The variadic ones come last."""
    fixed = []
    variadic = []
    for function in functions:
        member = function.member
        if arguments < len(member.parameters) - member.optional:
            continue
        if member.flags & VARIADIC:
            variadic.append(function)
        elif arguments <= len(member.parameters):
            fixed.append(function)
    return fixed + variadic


def alike(function: Symbol, others: Sequence[Symbol]) -> list[Symbol]:
    """Those that may declare the same function: by their written types or, if none agree, by the number of them."""
    member = function.member
    as_many = [other for other in others if len(other.member.parameters) == len(member.parameters)]
    return [other for other in as_many if other.member.signature == member.signature] or as_many
