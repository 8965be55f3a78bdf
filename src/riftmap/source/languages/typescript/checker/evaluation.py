"""From a term to its value."""

from collections.abc import Callable
from typing import Any, ClassVar

from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.forms import (
    PRIMITIVE,
    CallShape,
    FunctionValue,
    Guard,
    MappedShape,
    ObjectShape,
    Primitive,
    TupleOf,
    TypeScope,
    leaves_of,
)
from riftmap.source.languages.typescript.checker.functions import FunctionWorld
from riftmap.source.languages.typescript.checker.inference import Inference
from riftmap.source.languages.typescript.libraries import ITEM
from riftmap.source.linking.chains.things import Instance, Space, Thing
from riftmap.source.linking.job import Job


class TermWorld(FunctionWorld):
    """A method takes the scope and the parts of one kind of term, as `terms` lists them."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._objects: dict[tuple[str, ...], dict[str, str]] = {}

    def term_value(self, term: str, scope: TypeScope) -> Thing:
        """The members of an object and the parts of a function are left until they are asked for."""
        if term in scope.arguments:
            return scope.arguments[term]
        kind, *parts = self.parts_of(term, scope)
        if kind in (terms.UNION, terms.INTERSECTION, terms.LAYERS):
            return self.combination(kind, [self.value_at(part, scope) for part in parts])
        return self.of_kind[kind](self, scope, *parts) if kind else None

    def home_of(self, number: str, scope: TypeScope) -> Space | None:
        """The class or module of a declaration, if it is the project's."""
        file = scope.context.file
        return self.files[file][int(number)].owner if file >= 0 else None

    def object_value(self, scope: TypeScope, number: str, *members: str) -> Thing:
        if members not in self._objects:
            self._objects[members] = dict(zip(members[::2], members[1::2], strict=True))
        return ObjectShape(self._objects[members], scope, self.home_of(number, scope))

    def mapped_shape(self, scope: TypeScope, number: str, key: str, source: str, value: str) -> Thing:
        """Mapping leaves a primitive as it is, and here an array too."""
        original = self.value_at(source, scope) if source else None
        is_object = any(isinstance(leaf, ObjectShape | MappedShape | Instance | Space) for leaf in leaves_of(original))
        if source and (not is_object or (type(original) is ObjectShape and ITEM in original.members)):
            return original
        return MappedShape(original, key, value, scope, self.home_of(number, scope))

    def tuple_value(self, scope: TypeScope, *items: str) -> Thing:
        return self.made(TupleOf, tuple([self.value_at(item, scope) for item in items]))

    def function_value(self, scope: TypeScope, generics: str, result: str, *parameters: str) -> Thing:
        return self.made(FunctionValue, CallShape(tuple(generics.split()), parameters, result), scope)

    def rest_value(self, scope: TypeScope, array: str) -> Thing:
        return self.value_at(array, scope)

    def guard_value(self, scope: TypeScope, narrower: str) -> Thing:
        return self.made(Guard, self.value_at(narrower, scope))

    def bound_value(self, scope: TypeScope, name: str, bound: str, default: str) -> Thing:
        """Of a type parameter that has no argument here."""
        return self.value_at(bound, scope)

    def applied_value(self, scope: TypeScope, name: str, *arguments: str) -> Thing:
        context = scope.context
        generic = self.remembered((terms.APPLIED, name, context), context, lambda: self.find(name, context))
        return self.applied(generic, (self.value_at(argument, scope) for argument in arguments))

    def indexed_value(self, scope: TypeScope, whole: str, key: str) -> Thing:
        value = self.value_at(whole, scope)
        if value is None:
            return None
        names = [leaf.name if type(leaf) is Primitive else "" for leaf in leaves_of(self.value_at(key, scope))]
        return self.union([self.value_by_key(value, name) for name in names or [""]])

    def value_by_key(self, value: Thing, name: str) -> Thing:
        """`name` is empty for any key."""
        return self.value_of_member(value, name) if name and not name.isdecimal() else self.item_of(value, name)

    def conditional_value(self, scope: TypeScope, checked: str, pattern: str, inferred: str, *results: str) -> Thing:
        """Either result, unless the pattern has been found in a type that is no union."""
        if inferred:
            actual = self.value_at(checked, scope)
            inference = Inference(self, inferred.split(), scope)
            inference.compare(self.value_at(pattern, inference.scope), actual)
            scope = self.scope_with(scope, dict.fromkeys(inference.generics) | inference.arguments())
            if inference.candidates and len(leaves_of(actual)) == 1:
                results = results[:1]
        return self.union([self.value_at(result, scope) for result in results])

    def called_value(self, scope: TypeScope, callee: str, written: str, *given: str) -> Thing:
        functions = self.functions_in(self.value_at(callee, scope))
        return self.union([self.with_type_arguments(function, written, given, scope) for function in functions])

    def created_value(self, scope: TypeScope, cls: str, written: str, *given: str) -> Thing:
        functions = self.constructors_in(self.value_at(cls, scope))
        return self.union([self.with_type_arguments(function, written, given, scope) for function in functions])

    def with_type_arguments(self, function: Thing, written: str, given: tuple[str, ...], caller: TypeScope) -> Thing:
        """A generic function, with the type arguments that a call has written or that its arguments tell."""
        if type(function) is not FunctionValue or not function.head.generics:
            return function
        head = function.head
        if written:
            types = [self.value_at(chain, caller) for chain in written.split(terms.BETWEEN_TYPES)]
            arguments = dict(zip(head.generics, types, strict=False))
        else:
            inference = Inference(self, head.generics, function.scope)
            inference.from_call(function, given, caller)
            arguments = inference.arguments()
        scope = self.scope_for(function.scope, head.generics, arguments)
        return self.made(FunctionValue, head._replace(generics=()), scope)

    def guarded_value(self, scope: TypeScope, result: str, tested: str) -> Thing:
        guard = self.value_at(result, scope)
        value = self.value_at(tested, scope)
        return self.combination(terms.LAYERS, (guard.narrower, value)) if type(guard) is Guard else value

    def discriminated_value(self, scope: TypeScope, name: str, literal: str, tested: str) -> Thing:
        return self.discriminated(self.value_at(tested, scope), name, self.value_at(literal, scope) or PRIMITIVE)

    def unwrapped_value(self, scope: TypeScope, name: str, wrapper: str) -> Thing:
        value = self.value_at(wrapper, scope)
        held = self.declared_member(value, name)
        return self.settle(held) if held else value

    def platform_value(self, scope: TypeScope, name: str) -> Thing:
        return self.of_platform(name)

    of_kind: ClassVar[dict[str, Callable[..., Any]]] = {
        terms.OBJECT: object_value,
        terms.MAPPED: mapped_shape,
        terms.TUPLE: tuple_value,
        terms.FUNCTION: function_value,
        terms.REST: rest_value,
        terms.GUARD: guard_value,
        terms.TYPE_PARAMETER: bound_value,
        terms.APPLIED: applied_value,
        terms.INDEXED: indexed_value,
        terms.CONDITIONAL: conditional_value,
        terms.CALLED: called_value,
        terms.CREATED: created_value,
        terms.GUARDED: guarded_value,
        terms.DISCRIMINATED: discriminated_value,
        terms.UNWRAPPED: unwrapped_value,
        terms.PLATFORM: platform_value,
    }
