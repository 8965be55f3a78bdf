"""Infers type arguments, by laying a type with blanks over the type that is there."""

from collections.abc import Sequence

from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.forms import (
    Blank,
    Combination,
    FunctionValue,
    GenericInstance,
    Guard,
    ObjectShape,
    TupleOf,
    TypeScope,
    leaves_of,
)
from riftmap.source.languages.typescript.checker.functions import FunctionWorld
from riftmap.source.languages.typescript.libraries import ITEM
from riftmap.source.linking.chains.notation import is_known, is_term
from riftmap.source.linking.chains.things import Instance, Thing

_MAX_DEPTH = 5
_MAX_COMPARISONS = 200


class Inference:
    """The arguments of some type parameters. Patterns are to be read in `scope`, where those are blanks."""

    def __init__(self, world: FunctionWorld, generics: Sequence[str], scope: TypeScope) -> None:
        self.world = world
        self.generics = generics
        self.scope = world.scope_with(scope, {each: world.made(Blank, each) for each in generics})
        self.candidates: dict[str, list[Thing]] = {}
        self.comparisons = 0

    def arguments(self) -> dict[str, Thing]:
        """Those that have been found."""
        return {parameter: self.world.union(found) for parameter, found in self.candidates.items()}

    def from_call(self, function: FunctionValue, given: Sequence[str], caller: TypeScope) -> None:
        """`given` has the chains of a call's arguments. A parameter that is a blank itself has the first word."""
        world = self.world
        parameters = function.head.parameters
        with_blanks = world.made(FunctionValue, function.head, self.scope)
        places = [place for place, chain in enumerate(parameters[: len(given)]) if is_known(given[place])]
        for place in sorted(places, key=lambda place: parameters[place] not in self.generics):
            if len(self.candidates) < len(self.generics) and is_term(parameters[place]):
                settled = {parameter: list(found) for parameter, found in self.candidates.items()}
                self.compare(world.parameter_at(with_blanks, place), world.value_at(given[place], caller))
                self.candidates |= settled

    def compare(self, pattern: Thing, actual: Thing, depth: int = 0) -> None:
        """Notes what `actual` has in the places of the pattern's blanks."""
        self.comparisons += 1
        if actual is None or pattern is actual or depth > _MAX_DEPTH or self.comparisons > _MAX_COMPARISONS:
            return
        if type(pattern) is Blank:
            if pattern.parameter in self.generics:
                self.candidates.setdefault(pattern.parameter, []).append(actual)
        elif type(pattern) is Combination:
            self.compare_parts(pattern, actual, depth + 1)
        elif type(pattern) is ObjectShape:
            self.compare_shape(pattern, actual, depth + 1)
        elif type(pattern) is FunctionValue:
            self.compare_function(pattern, self.world.functions_in(actual), depth + 1)
        elif type(pattern) is GenericInstance:
            self.compare_instance(pattern, actual, depth + 1)
        elif type(pattern) is TupleOf:
            for place, item in enumerate(pattern.items):
                self.compare(item, self.world.item_of(actual, str(place)), depth + 1)
        elif type(pattern) is Guard and type(actual) is Guard:
            self.compare(pattern.narrower, actual.narrower, depth + 1)

    def compare_parts(self, pattern: Combination, actual: Thing, depth: int) -> None:
        """In `T | (() => T)`, the bare blank takes only what the other alternatives do not."""
        before = sum(map(len, self.candidates.values()))
        for part in pattern.parts:
            if type(part) is not Blank:
                self.compare(part, actual, depth)
        is_function = any(type(leaf) is FunctionValue for leaf in leaves_of(actual))
        takes_function = is_function and any(type(part) is FunctionValue for part in pattern.parts)
        is_taken = takes_function or before < sum(map(len, self.candidates.values()))
        if pattern.kind != terms.UNION or not is_taken:
            for part in pattern.parts:
                if type(part) is Blank:
                    self.compare(part, actual, depth)

    def compare_shape(self, pattern: ObjectShape, actual: Thing, depth: int) -> None:
        """Member by member, unless both are the same generic type or the pattern is a container."""
        world = self.world
        scope = pattern.scope
        if not scope.arguments:
            return
        if type(actual) is ObjectShape and actual.members is pattern.members:
            self.compare_scopes(scope, actual.scope, depth)
        elif ITEM in pattern.members:
            self.compare(world.value_at(pattern.members[ITEM], scope), world.each_of(actual), depth)
        else:
            for name, chain in pattern.members.items():
                if is_term(chain) and self.comparisons <= _MAX_COMPARISONS:
                    self.compare_member(name, world.value_at(chain, scope), actual, depth)

    def compare_member(self, name: str, pattern: Thing, actual: Thing, depth: int) -> None:
        """A library's pattern is not laid over a class: relinking could not see that it uses the member's name."""
        world = self.world
        if name == terms.ANY_NAME:
            self.compare(pattern, world.item_of(actual, ""), depth)
        elif name == terms.CALL_SIGNATURE:
            self.compare(pattern, actual, depth)
        elif name == terms.CONSTRUCT_SIGNATURE and type(pattern) is FunctionValue:
            self.compare_function(pattern, world.constructors_in(actual), depth)
        elif self.scope.context.file >= 0 or not any(isinstance(leaf, Instance) for leaf in leaves_of(actual)):
            self.compare(pattern, world.settle(world.declared_member(actual, name)), depth)

    def compare_function(self, pattern: FunctionValue, functions: list[Thing], depth: int) -> None:
        """The results, and then the parameters for the blanks that are left."""
        world = self.world
        if not pattern.scope.arguments:
            return
        for function in functions:
            if is_term(pattern.head.result):
                self.compare(world.result_of(pattern), world.result_of(function), depth)
            if type(function) is not FunctionValue or len(self.candidates) == len(self.generics):
                continue
            for place, chain in enumerate(pattern.head.parameters):
                wanted = world.value_at(chain, pattern.scope) if is_term(chain) else None
                if type(wanted) is Blank and world.parts_of(chain, pattern.scope)[0] == terms.REST:
                    rest = [world.value_at(each, function.scope) for each in function.head.parameters[place:]]
                    self.compare(wanted, world.made(TupleOf, tuple(rest)), depth)
                elif wanted:
                    self.compare(wanted, world.parameter_at(function, place), depth)

    def compare_instance(self, pattern: GenericInstance, actual: Thing, depth: int) -> None:
        """An object of the same class, or of an heir."""
        for leaf in leaves_of(actual):
            if type(leaf) is GenericInstance and leaf.space is pattern.space:
                self.compare_scopes(pattern.scope, leaf.scope, depth)
            elif isinstance(leaf, Instance) and leaf.space is not pattern.space:
                self.compare(pattern, self.world.supertypes(leaf), depth)
        if type(actual) is ObjectShape:
            for name in filter(pattern.space.names.__contains__, actual.members):
                wanted = self.world.settle(self.world.declared_member(pattern, name))
                self.compare(wanted, self.world.value_at(actual.members[name], actual.scope), depth)

    def compare_scopes(self, pattern: TypeScope, actual: TypeScope, depth: int) -> None:
        """Type argument by type argument."""
        for parameter, argument in pattern.arguments.items():
            self.compare(argument, actual.arguments.get(parameter), depth)
