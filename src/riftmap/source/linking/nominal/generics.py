"""What type variables stand for: in a receiver, in a call and in a lambda."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from riftmap.source.facts.outline import VARIADIC
from riftmap.source.linking.nominal.classes import (
    ARRAY,
    EXPRESSION_TREE,
    FUNCTION,
    Bindings,
    Class,
    Feature,
    Type,
    first_argument,
    substitute,
)

Arguments: TypeAlias = Sequence[Type | None]


class FunctionType(NamedTuple):
    parameters: list[Type | None]
    result: Type | None


def arguments_as(known: Type, ancestor: Class) -> tuple[Type | None, ...]:
    """The type arguments that `known` gives to one of its ancestors."""
    cls = known.cls
    if cls is ancestor:
        return known.arguments
    inherited = cls.ancestors().get(ancestor, ())
    if not (inherited and cls.variables):
        return inherited
    bindings = bind(cls, known.arguments)
    return tuple([substitute(argument, bindings) for argument in inherited])


def bind(cls: Class, arguments: Arguments) -> Bindings:
    """A variable without an argument, as in a raw type, stands for its bound."""
    return {
        variable: (arguments[index] if index < len(arguments) else None) or variable.erasure().plain
        for index, variable in enumerate(cls.variables.values())
    }


def unaliased(alias: Type) -> Type:
    """What a use of a type alias stands for. One that leads nowhere stands for itself."""
    variables = alias.cls.variables.values()
    bindings: Bindings = dict.fromkeys(variables)
    bindings.update(zip(variables, alias.arguments, strict=False))
    return next((substitute(meant, bindings) or alias for meant in alias.cls.supers()), alias)


def parameter_at(method: Feature, position: int, argument: Type | None) -> Type | None:
    """The declared type that an argument at `position` is given for."""
    parameters = method.parameters
    if method.member.flags & VARIADIC and position >= len(parameters) - 1:
        return parameters[-1] if argument and argument.cls.kind == ARRAY else first_argument(parameters[-1])
    return parameters[position] if position < len(parameters) else None


def bindings_of(method: Feature, receiver: Type | None, arguments: Arguments, explicit: Arguments = ()) -> Bindings:
    """The variables of the method and of its class, in one call. `explicit` are the type arguments that it writes."""
    owner = method.owner
    bindings = bind(owner, arguments_as(receiver, owner)) if receiver and owner.variables else {}
    if method.variables:
        bindings.update(infer(method, method.variables, arguments))
        bindings.update(zip(method.variables.values(), explicit, strict=False))
    return bindings


def infer(method: Feature, variables: dict[str, Class], arguments: Arguments) -> Bindings:
    """A variable that no argument settles is its bound, or unknown if it has none."""
    bindings: Bindings = dict.fromkeys(variables.values())
    for position, argument in enumerate(arguments):
        unify(parameter_at(method, position, argument), argument, bindings)
    for variable, known in bindings.items():
        if known is None and (bound := variable.erasure()) is not variable.world.root:
            bindings[variable] = bound.plain
    return bindings


def unify(declared: Type | None, given: Type | None, bindings: Bindings) -> None:
    """Binds those variables in `declared` that are still open to their counterparts in `given`."""
    if declared is None or given is None:
        return
    cls = declared.cls
    if given.cls is cls.world.null or given.cls is cls.world.void:
        return
    if given.cls.kind == FUNCTION:
        if function := function_type(declared):
            unify(function.result, first_argument(given), bindings)
    elif cls in bindings:
        bindings[cls] = bindings[cls] or cls.world.boxed(given)
    elif declared.arguments:
        matching = given.arguments if cls.kind == ARRAY == given.cls.kind else arguments_as(given, cls)
        for inner, known in zip(declared.arguments, matching, strict=False):
            unify(inner, known, bindings)


def function_type(target: Type | None) -> FunctionType | None:
    """The type of a lambda that is given where `target` is expected."""
    if target and target.cls.kind == EXPRESSION_TREE:
        target = first_argument(target)
    function = target.cls.function() if target else None
    if target is None or function is None:
        return None
    variables = function.owner.variables.values()
    bindings: Bindings = dict.fromkeys(variables)
    bindings.update(zip(variables, arguments_as(target, function.owner), strict=False))
    return FunctionType(
        parameters=[substitute(parameter, bindings) for parameter in function.parameters],
        result=substitute(function.result, bindings),
    )
