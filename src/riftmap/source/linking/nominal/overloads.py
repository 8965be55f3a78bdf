"""Which overload a call means."""

from collections.abc import Sequence
from typing import NamedTuple

from riftmap.source.facts.outline import ABSTRACT, VARIADIC
from riftmap.source.linking.nominal.classes import (
    ARRAY,
    MISSING,
    OUTSIDE,
    PRIMITIVE,
    VARIABLE,
    ArrayClass,
    Class,
    Feature,
    LambdaClass,
    Type,
    first_argument,
)
from riftmap.source.linking.nominal.generics import Arguments, function_type


class _Phase(NamedTuple):
    loose: bool  # values may be boxed and unboxed
    spread: bool  # a variadic parameter takes any number of them


_STRICT = _Phase(loose=False, spread=False)
_PHASES = (_STRICT, _Phase(loose=True, spread=False), _Phase(loose=True, spread=True))


def takes(method: Feature, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    member = method.member
    declared = len(member.parameters)
    if member.flags & VARIADIC:
        return count >= declared - 1 - member.optional
    return declared - member.optional <= count <= declared


def choose(methods: Sequence[Feature], arguments: Arguments, type_arguments: int = 0) -> Feature | None:
    """Java's three phases: by subtyping, then with boxing, then with variable arity. The most specific wins.

    `type_arguments` is the number of those that the call writes.
    """
    count = len(arguments)
    fitting = [method for method in methods if takes(method, count)]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    if type_arguments:
        fitting = [method for method in fitting if len(method.variables) == type_arguments] or fitting
    classes = [argument.cls if argument else None for argument in arguments]
    for phase in _PHASES:
        applicable = [method for method in fitting if _applies(method, classes, phase)]
        if len(applicable) > 1:
            applicable = [method for method in applicable if _suits_results(method, classes)] or applicable
        if applicable:
            best = applicable[0]
            for other in applicable[1:]:
                if _is_better(other, best, count):
                    best = other
            return best
    return fitting[0]


def _applies(method: Feature, arguments: Sequence[Class | None], phase: _Phase) -> bool:
    parameters = method.erased
    if phase.spread and method.member.flags & VARIADIC:
        item = first_argument(method.parameters[-1])
        repeats = len(arguments) - len(parameters) + 1
        parameters = parameters[:-1] + (item.cls.erasure() if item else None,) * repeats
    elif not len(parameters) - method.member.optional <= len(arguments) <= len(parameters):
        return False
    return _all_convert(arguments, parameters, phase.loose)


def _all_convert(values: Sequence[Class | None], targets: Sequence[Class | None], loose: bool) -> bool:
    for value, target in zip(values, targets, strict=False):
        if value is not target and not converts(value, target, loose):
            return False
    return True


def _suits_results(method: Feature, arguments: Sequence[Class | None]) -> bool:
    """Whether it wants a result from just those of the lambdas that give one."""
    for argument, parameter in zip(arguments, method.erased, strict=False):
        if isinstance(argument, LambdaClass) and argument.has_result is not None:
            function = parameter.function() if parameter else None
            if function and (function.member.type != "void") != argument.has_result:
                return False
    return True


def _is_better(method: Feature, rival: Feature, count: int) -> bool:
    """Of two that apply to `count` arguments. `rival` was found first, and wins a tie."""
    if method.erased == rival.erased and method.owner is not rival.owner:
        return _supersedes(method, rival)
    # Only for the project's own: the JDK table has a compiler's erased copy of some methods, after the real one.
    if method.id >= 0 and method.owner is rival.owner and method.erased[:count] == rival.erased[:count]:
        return _left_unsaid(method) < _left_unsaid(rival)
    return _applies(rival, method.erased, _STRICT) and not _applies(method, rival.erased, _STRICT)


def _left_unsaid(method: Feature) -> tuple[int, int]:
    """C# prefers a method that needs no inferred types, and then one that needs no default values."""
    return len(method.variables), len(method.erased)


def _supersedes(method: Feature, rival: Feature) -> bool:
    """Of two inherited methods with one signature. javac takes an interface's over an unrelated abstract one."""
    if rival.owner.kind == "interface":
        return rival.owner in method.owner.ancestors()
    are_abstract = method.member.flags & rival.member.flags & ABSTRACT
    return bool(are_abstract) and method.owner not in rival.owner.ancestors()


def clashes(given: Type | None, declared: Type | None) -> bool:
    """Whether a value surely does not fit a parameter, by its type arguments or by its result as a lambda."""
    if given is None or declared is None or VARIABLE in (given.cls.kind, declared.cls.kind):
        return False
    if isinstance(given.cls, LambdaClass):
        function = function_type(declared)
        return function is not None and clashes(first_argument(given), function.result)
    if given.cls is declared.cls:
        return any(map(clashes, given.arguments, declared.arguments))
    return not (converts(given.cls, declared.cls, loose=True) or converts(declared.cls, given.cls, loose=True))


def converts(value: Class | None, target: Class | None, loose: bool = False) -> bool:
    """Whether a value may be passed for a parameter. What is unknown fits everything."""
    if value is target or value is None or target is None:
        return True
    world = value.world
    if value.kind == PRIMITIVE:
        if value is world.null:
            return target.kind != PRIMITIVE
        if target.kind == PRIMITIVE:
            return target.name in world.WIDENINGS.get(value.name, ())
        return loose and target in world.boxed(value.plain).cls.ancestors()
    if target.kind == PRIMITIVE:
        return loose and (plain := world.unboxed(value)) is not value and converts(plain, target)
    if isinstance(value, LambdaClass):
        function = target.function()
        if function is None:
            return loose and target.kind in (OUTSIDE, MISSING)
        return value.arity in (None, len(function.member.parameters))
    if isinstance(value, ArrayClass) and isinstance(target, ArrayClass):
        has_primitives = any(item and item.kind == PRIMITIVE for item in (value.item, target.item))
        return not has_primitives and converts(value.item, target.item)
    return target in value.ancestors() or (loose and target.id < 0 and target.kind != ARRAY and value.is_open())
