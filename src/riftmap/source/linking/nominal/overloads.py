"""Which overload a call means, and what its type variables stand for."""

from collections.abc import Sequence

from riftmap.source.facts.outline import VARIADIC
from riftmap.source.linking.nominal.classes import (
    ARRAY,
    FUNCTION,
    MISSING,
    OUTSIDE,
    PRIMITIVE,
    Bindings,
    Class,
    Feature,
    Type,
    arguments_as,
    bind,
    substitute,
)

Arguments = Sequence[Type | None]


def takes(method: Feature, count: int) -> bool:
    member = method.member
    declared = len(member.parameters)
    if member.flags & VARIADIC:
        return count >= declared - 1 - member.optional
    return declared - member.optional <= count <= declared


def choose(methods: Sequence[Feature], arguments: Arguments) -> Feature | None:
    """Java's three phases: by subtyping, then with boxing, then with variable arity. The most specific wins."""
    count = len(arguments)
    fitting = [method for method in methods if takes(method, count)]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    classes = [argument[0] if argument else None for argument in arguments]
    for loose, spread in ((False, False), (True, False), (True, True)):
        applicable = [method for method in fitting if _applies(method, classes, loose, spread)]
        if applicable:
            best = applicable[0]
            for other in applicable[1:]:
                if _applies(best, other.erased, False, False) and not _applies(other, best.erased, False, False):
                    best = other
            return best
    return fitting[0]


def _applies(method: Feature, arguments: Sequence[Class | None], loose: bool, spread: bool) -> bool:
    parameters = method.erased
    if spread and method.member.flags & VARIADIC:
        item = _item_of(method.parameters[-1])
        parameters = parameters[:-1] + (item[0].erasure() if item else None,) * (len(arguments) - len(parameters) + 1)
    elif not len(parameters) - method.member.optional <= len(arguments) <= len(parameters):
        return False
    return all(converts(argument, parameter, loose) for argument, parameter in zip(arguments, parameters, strict=False))


def converts(value: Class | None, target: Class | None, loose: bool) -> bool:
    """Whether a value may be passed for a parameter. What is unknown fits everything."""
    if value is target or value is None or target is None:
        return True
    world = value.world
    if value.kind == PRIMITIVE:
        if value is world.null:
            return target.kind != PRIMITIVE
        if target.kind == PRIMITIVE:
            return target.name in world.WIDENINGS.get(value.name, ())
        return loose and target in world.boxed(value.plain)[0].ancestors()
    if target.kind == PRIMITIVE:
        return loose and (plain := world.unboxed(value)) is not value and converts(plain, target, False)
    if value.kind == FUNCTION:
        function = target.function()
        if function is None:
            return loose and target.kind in (OUTSIDE, MISSING)
        return value.name in ("-1", str(len(function.member.parameters)))
    if value.kind == ARRAY == target.kind:
        items = world.item_class(value), world.item_class(target)
        return not any(item and item.kind == PRIMITIVE for item in items) and converts(*items, False)
    return target in value.ancestors() or (loose and target.id < 0 and target.kind != ARRAY and value.is_open())


def _item_of(array: Type | None) -> Type | None:
    return array[1][0] if array and array[1] else None


def parameter_at(method: Feature, position: int, argument: Type | None) -> Type | None:
    parameters = method.parameters
    if method.member.flags & VARIADIC and position >= len(parameters) - 1:
        return parameters[-1] if argument and argument[0].kind == ARRAY else _item_of(parameters[-1])
    return parameters[position] if position < len(parameters) else None


def bindings_of(method: Feature, receiver: Type | None, arguments: Arguments, explicit: Arguments = ()) -> Bindings:
    owner = method.owner
    bindings = bind(owner, arguments_as(receiver, owner)) if receiver and owner.variables else {}
    if method.variables:
        inferred = infer(method, method.variables, arguments)
        inferred.update(zip(method.variables.values(), explicit, strict=False))
        bindings.update(inferred)
    return bindings


def infer(method: Feature, variables: dict[str, Class], arguments: Arguments) -> Bindings:
    """A variable that no argument settles is its bound, or unknown if it has none."""
    bindings: Bindings = dict.fromkeys(variables.values())
    for position, argument in enumerate(arguments):
        _unify(parameter_at(method, position, argument), argument, bindings)
    for variable, known in bindings.items():
        if known is None and (bound := variable.erasure()) is not variable.world.root:
            bindings[variable] = bound.plain
    return bindings


def _unify(declared: Type | None, given: Type | None, bindings: Bindings) -> None:
    if declared is None or given is None or given[0] is given[0].world.null:
        return
    cls, arguments = declared
    if given[0].kind == FUNCTION:
        if given[1] and (signature := function_type(declared)):
            _unify(signature[1], given[1][0], bindings)
    elif cls in bindings:
        bindings[cls] = bindings[cls] or cls.world.boxed(given)
    elif arguments:
        matching = given[1] if cls.kind == ARRAY == given[0].kind else arguments_as(given, cls)
        for inner, known in zip(arguments, matching, strict=False):
            _unify(inner, known, bindings)


def function_type(target: Type | None) -> tuple[list[Type | None], Type | None] | None:
    """The parameter types and the result type of a lambda that is given where `target` is expected."""
    if target and target[0].kind == "expression":  # C#'s Expression<F> takes the lambdas that F takes
        target = _item_of(target)
    function = target[0].function() if target else None
    if target is None or function is None:
        return None
    arguments = arguments_as(target, function.owner)
    bindings: Bindings = dict.fromkeys(function.owner.variables.values())
    bindings.update(zip(function.owner.variables.values(), arguments, strict=False))
    return [substitute(parameter, bindings) for parameter in function.parameters], substitute(function.result, bindings)
