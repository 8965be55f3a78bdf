"""The members and items of values."""

from functools import partial

from riftmap.source.facts.outline import FIELD, PROPERTY
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.forms import (
    PRIMITIVE,
    CallShape,
    Combination,
    Costed,
    FunctionValue,
    GenericInstance,
    Guard,
    MappedShape,
    ObjectShape,
    Primitive,
    TupleOf,
    TypeScope,
    leaves_of,
)
from riftmap.source.languages.typescript.checker.scopes import MAX_LEAVES, ScopedWorld
from riftmap.source.languages.typescript.libraries import ITEM
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.things import OUTSIDE, Instance, Origin, Outside, Slot, Space, Symbol, Thing
from riftmap.source.linking.job import Job

_OF_EVERY_OBJECT = frozenset("constructor toString toLocaleString valueOf hasOwnProperty".split())
_OF_A_FUNCTION = frozenset("prototype name length call apply bind".split())
_OF_A_PROMISE = frozenset({"then", "catch", "finally"})
_BUILT_IN = _OF_EVERY_OBJECT | _OF_A_FUNCTION | _OF_A_PROMISE
_ITERATORS = (notation.as_name("[Symbol.iterator]"), notation.as_name("[Symbol.asyncIterator]"))


class MemberWorld(ScopedWorld):
    """A member of a union is that of the alternatives that have it, since valid code has ruled out the others."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._members: dict[object, Costed] = {}

    def result_of(self, function: Thing) -> Thing:
        """What a call gives."""
        raise NotImplementedError

    def is_built_in(self, member: str) -> bool:
        return member in _BUILT_IN

    def member(self, value: Thing, name: str, context: Space) -> Thing:
        kind = type(value)
        if kind is Space or kind is Outside:
            found = super().member(value, name, context)
            if name not in _OF_A_PROMISE or type(found) is not Outside:
                return found
        return self.declared_member(value, name) or self.possible_member(value, name)

    def declared_member(self, value: Thing, name: str) -> Thing:
        """One that is declared with this very name."""
        if type(value) is Instance and not value.skips_own and (own := value.space.names.get(name)):
            return own
        return self.counted(self._members, (value, name), lambda: self.find_member(value, name))

    def find_member(self, value: Thing, name: str) -> Thing:
        """The work of `declared_member`."""
        if type(value) is ObjectShape:
            chain = value.members.get(name)
            return None if chain is None else Slot(_origins(value.home), partial(self.value_at, chain, value.scope))
        if type(value) is Combination:
            return self.combined_member(value, name)
        if isinstance(value, Instance):
            return self.member_of_instance(value, name)
        if type(value) is Primitive or type(value) is Guard:
            return self.declared_member(self.of_platform("Primitive"), name)
        if type(value) is TupleOf:
            return self.declared_member(self.of_platform("Array", self.union(value.items)), name)
        if type(value) is MappedShape and (original := self.declared_member(value.source, name)):
            return Slot(self.origins_of(original, value.source), partial(self.mapped_value, value, name))
        if type(value) is Symbol:  # a function, and `function.name = ...` at the top of its module
            assigned = value.home.names.get(notation.as_name(f"{value.member.name}.{name}"))
            return self.through_alias(assigned)
        if type(value) is Space:
            found = super().member(value, name, value)
            return None if type(found) is Outside else found
        return None

    def member_of_instance(self, instance: Instance, name: str) -> Thing:
        """A class may also inherit from an object type, such as a library's."""
        cls = instance.space
        found = self.class_member(cls, name, instance.skips_own)
        if type(found) is not Symbol:
            inherited = self.declared_member(self.supertypes(instance), name)
            return inherited if type(inherited) is Slot else None
        if not found.home.declaration.type_parameters:
            return found
        origins = (Origin(cls, found),)
        if found.home is cls:
            return Slot(origins, partial(self.value_of_symbol, found, self.scope_of(instance)))
        return Slot(origins, partial(self.inherited_value, instance, found))

    def scope_of(self, instance: Instance) -> TypeScope:
        """That in which the members of its class are read."""
        return instance.scope if type(instance) is GenericInstance else self.plain_scope(instance.space)

    def supertypes(self, instance: Instance) -> Thing:
        """The same object as one of what its class extends and implements."""
        written = instance.space.names.get(terms.SUPERTYPES)
        return self.value_at(written.member.type, self.scope_of(instance)) if type(written) is Symbol else None

    def inherited_value(self, instance: Instance, symbol: Symbol) -> Thing:
        """With the type arguments that the class gives its ancestor."""
        key = instance, symbol
        value = self.counted(
            self._members, key, lambda: self.settle(self.declared_member(self.supertypes(instance), symbol.member.name))
        )
        return value or self.settle(symbol)

    def value_of_symbol(self, symbol: Symbol, scope: TypeScope) -> Thing:
        """A field's value or a function, in a scope."""
        member = symbol.member
        if member.role == FIELD or member.flags & PROPERTY:
            return self.value_at(member.type or UNKNOWN, scope)
        head = CallShape(member.type_parameters, member.parameters, member.type or UNKNOWN)
        return self.made(FunctionValue, head, scope)

    def mapped_value(self, mapped: MappedShape, name: str) -> Thing:
        """That of one key."""
        return self.value_at(mapped.value, self.scope_with(mapped.scope, {mapped.key: self.made(Primitive, name)}))

    def origins_of(self, member: Thing, owner: Thing) -> tuple[Origin, ...]:
        """Of a member that was found on `owner`."""
        if type(member) is Symbol:
            return (Origin(owner.space if isinstance(owner, Instance) else member.home, member),)
        return member.origins if type(member) is Slot else ()

    def combined_member(self, whole: Combination, name: str) -> Thing:
        """Each alternative of a union declares it. Of other parts, the first one does."""
        members: dict[Thing, None] = {}
        origins: dict[Origin, None] = {}
        functions: set[Symbol | None] = set()
        is_certain = True
        for part in whole.parts:
            member = self.declared_member(part, name)
            if member is None:
                continue
            if whole.kind == terms.UNION or not members:
                own = self.origins_of(member, part)
                origins.update(dict.fromkeys(own))
                functions.update([origin.symbol for origin in own] or [None])
                is_certain &= type(member) is not Slot or member.is_certain
            members[member] = None
            if whole.kind == terms.LAYERS:
                break
        if not members:
            return None
        value = partial(self.combined_value, whole.kind, tuple(members))
        return Slot(tuple(origins), value, is_certain and len(functions) == 1)

    def combined_value(self, kind: str, members: tuple[Thing, ...]) -> Thing:
        """The union or the intersection of their values."""
        return self.counted(self._members, (kind, members), lambda: self.combination(kind, map(self.settle, members)))

    def possible_member(self, value: Thing, name: str) -> Thing:
        """One that nothing declares by name: of a promise, of an index signature, or of a type outside the project."""
        if name in _OF_A_PROMISE:
            return self.declared_member(self.of_platform("Thenable", value), name)
        if name in _OF_EVERY_OBJECT:
            return self.declared_member(self.of_platform("Anything"), name)
        leaves = leaves_of(value)
        for leaf in leaves:
            if type(leaf) is MappedShape and leaf.source is None:
                return Slot(_origins(leaf.home), partial(self.mapped_value, leaf, name))
        if indexed := self.declared_member(value, terms.ANY_NAME):
            return Slot(self.origins_of(indexed, value), partial(self.settle, indexed))
        return OUTSIDE if any(self.may_have(leaf, name) for leaf in leaves) else None

    def may_have(self, value: Thing, name: str) -> bool:
        """Whether the name would be that of a member outside the project."""
        if isinstance(value, Instance):
            return name in _OF_A_FUNCTION or self.is_open(value.space)
        if type(value) is MappedShape:
            return any(type(leaf) is Outside for leaf in leaves_of(value.source))
        return type(value) is Outside or (name in _OF_A_FUNCTION and type(value) in (FunctionValue, Symbol, Space))

    def value_of_member(self, value: Thing, name: str) -> Thing:
        """The value of `value[name]`."""
        if type(value) is Outside:
            return OUTSIDE
        return self.settle(self.declared_member(value, name) or self.possible_member(value, name))

    def item_of(self, value: Thing, place: str) -> Thing:
        """What an index gives. `place` is empty if it is not known."""
        if type(value) is Combination:
            return self.union([self.item_of(leaf, place) for leaf in value.leaves])
        if type(value) is TupleOf:
            is_there = len(place) < 4 and place.isdecimal() and int(place) < len(value.items)
            return value.items[int(place)] if is_there else self.union(value.items)
        if type(value) is Outside or value is None:
            return value
        if type(value) is Space:
            return PRIMITIVE if value.kind == "enum" else None
        if type(value) is MappedShape:
            return self.mapped_value(value, "")
        for name in (terms.ANY_PLACE, terms.ANY_NAME, ITEM):
            if indexed := self.declared_member(value, name):
                return self.settle(indexed)
        if type(value) is ObjectShape and len(value.members) <= MAX_LEAVES:
            return self.counted(self._members, value, lambda: self.any_value_of(value))
        return None

    def any_value_of(self, shape: ObjectShape) -> Thing:
        """The union of its members' values."""
        return self.union([self.value_at(chain, shape.scope) for chain in dict.fromkeys(shape.members.values())])

    def each_of(self, value: Thing) -> Thing:
        """What an iteration gives."""
        if item := self.declared_member(value, ITEM):
            return self.settle(item)
        for name in _ITERATORS:
            if method := self.declared_member(value, name):
                return self.settle(self.declared_member(self.result_of(self.settle(method)), ITEM))
        return None

    def discriminated(self, value: Thing, name: str, wanted: Thing) -> Thing:
        """Leaves out the alternatives whose member of that name is some other literal."""
        if type(value) is not Combination or type(wanted) is not Primitive or wanted is PRIMITIVE:
            return value
        key = value, name, wanted
        return self.counted(self._members, key, lambda: self.without_others(value, name, wanted)) or value

    def without_others(self, whole: Combination, name: str, wanted: Primitive) -> Thing:
        """The work of `discriminated`."""
        parts = [part for part in whole.parts if whole.kind != terms.UNION or self.may_be(part, name, wanted)]
        return self.combination(whole.kind, [self.discriminated(part, name, wanted) for part in parts])

    def may_be(self, value: Thing, name: str, wanted: Primitive) -> bool:
        """Whether the value's member can be that literal."""
        leaves = leaves_of(self.settle(self.declared_member(value, name)))
        return not leaves or any(type(leaf) is not Primitive or leaf in (wanted, PRIMITIVE) for leaf in leaves)


def _origins(home: Space | None) -> tuple[Origin, ...]:
    return (Origin(home),) if home else ()
