"""Which of the project's types satisfy which of its interfaces, by their method sets.

Any type with a `Close() error` satisfies any interface that asks for just that. `Satisfaction.is_meant` tells such
coincidences from the pairs that count.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from riftmap.source.facts.outline import FIELD
from riftmap.source.languages.go.linking.packages import GoPackage
from riftmap.source.languages.go.linking.types import LIBRARY, VARIABLE, GoType, TypeBindings, own_types_in
from riftmap.source.languages.go.linking.values import GoWorld
from riftmap.source.languages.go.vocabulary.notation import OF_TYPE, Shape
from riftmap.source.languages.go.vocabulary.predeclared import BASIC_TYPES, is_exported
from riftmap.source.linking.chains.things import Space, Symbol

# Methods that many types have for the standard library's sake.
_CUSTOMARY = frozenset(
    "Close Error Flush Len Lock MarshalJSON MarshalText Read Reset ServeHTTP String Unlock Unwrap Write".split()
)


class MethodName(NamedTuple):
    """A name that is not exported is another in each package."""

    name: str
    package: GoPackage | None


class Fit(Struct):
    """`methods` has the pairs of a method and the interface's method that it answers, where both are the project's."""

    declaration: Space
    interface: Space
    methods: list[tuple[Symbol, Symbol]]


class Satisfaction:
    """Each interface is compared only with the types that have the rarest of its methods."""

    def __init__(self, world: GoWorld) -> None:
        self._world = world
        files = range(len(world.job.paths))
        named = [space for file in files for space in world.files[file] if space.is_class and space.owner is space]
        interfaces = dict.fromkeys(filter(world.is_interface, named))
        self._wanted = {space: self._methods(space) for space in interfaces if not self._is_constraint(space)}
        asked = {method.name for methods in self._wanted.values() for method in methods}
        self._offered = {space: self._methods(space, asked) for space in named if asked and space not in interfaces}
        self._by_name: dict[MethodName, list[Space]] = defaultdict(list)
        self._by_signature: dict[tuple[MethodName, GoType], list[Space]] = defaultdict(list)
        for space, methods in self._offered.items():
            for name, method in methods.items():
                self._by_name[name].append(space)
                self._by_signature[name, world.as_type(method)].append(space)
        # For each package, itself and those that import it.
        self._known_to: dict[GoPackage, set[GoPackage]] = defaultdict(set)
        for file in files if self._wanted else ():
            user = world.places[file].package
            for package in (user, *(world.package_for(line.module, file) for line in world.imports(file))):
                self._known_to[package].add(user)

    def fits(self) -> list[Fit]:
        """In the order of the interfaces, and then of the types."""
        found = []
        for interface, wanted in self._wanted.items():
            for space in min(map(self._candidates, wanted.items()), key=len, default=[]):
                if self._has_methods(space, interface) and self.is_meant(space, interface):
                    found.append(Fit(space, interface, self._answers(space, interface)))
        return found

    def _is_constraint(self, interface: Space) -> bool:
        """One that lists types is the type of no value."""
        levels = self._world.levels(self._world.as_type(interface), interface.file, through_pointers=False)
        return any(map(_is_a_term, (each for level in list(levels)[1:] for each in level)))

    def _methods(self, space: Space, among: set[str] | None = None) -> dict[MethodName, Symbol]:
        """Those of a pointer to the type, or only those with a name `among` these.

        A field hides deeper methods, and so do two members of one name and depth.
        """
        world = self._world
        may_repeat = world.is_interface(space)
        found: dict[MethodName, Symbol | None] = {}
        for level in world.levels(world.as_type(space), space.file):
            here: dict[MethodName, Symbol | None] = {}
            for each in level:
                for name, symbol in self._direct_members(each, space.file, among):
                    # Two interfaces in an embedded one may share a method.
                    is_clear = name not in here or may_repeat or symbol.home.kind == "interface"
                    here[name] = here.get(name, symbol) if is_clear and symbol.member.role != FIELD else None
            found = here | found
        return {name: symbol for name, symbol in found.items() if symbol}

    def _direct_members(self, known: GoType, file: int, among: set[str] | None) -> Iterator[tuple[MethodName, Symbol]]:
        world = self._world
        for holder, only_fields in world.holders(known, file):
            for name, first in holder.space.names.items():
                if among is not None and name not in among:
                    continue
                symbol = world.chosen(first, file)
                if type(symbol) is Symbol and (symbol.member.role == FIELD or not only_fields):
                    package = None if is_exported(name) else world.places[symbol.home.file].package
                    yield MethodName(name, package), world.member_in(symbol, holder)

    def _candidates(self, method: tuple[MethodName, Symbol]) -> list[Space]:
        name, symbol = method
        signature = self._world.as_type(symbol)
        return self._by_name.get(name, []) if signature.has_variables else self._by_signature.get((name, signature), [])

    def _has_methods(self, space: Space, interface: Space) -> bool:
        world = self._world
        offered = self._offered[space]
        if not (world.can_see(space.file, interface.file) or world.can_see(interface.file, space.file)):
            return False
        bindings: TypeBindings = {}
        return all(
            name in offered and _matches(world.as_type(wanted), world.as_type(offered[name]), bindings)
            for name, wanted in self._wanted[interface].items()
        )

    def is_meant(self, space: Space, interface: Space) -> bool:
        """Several methods of its own, or one that has the project's types in its signature, are no coincidence.

        For one plain method, some package must know both. For customary methods alone, one must know the other.
        """
        world = self._world
        wanted = self._wanted[interface]
        telling = [name for name in wanted if name.name not in _CUSTOMARY]
        if len(telling) > 1 or any(own_types_in(world.as_type(symbol)) for symbol in wanted.values()):
            return True
        own = world.places[space.file].package
        other = world.places[interface.file].package
        if telling:
            return not self._known_to[own].isdisjoint(self._known_to[other])
        return own in self._known_to[other] or other in self._known_to[own]

    def _answers(self, space: Space, interface: Space) -> list[tuple[Symbol, Symbol]]:
        pairs = []
        for name, wanted in self._wanted[interface].items():
            method = self._offered[space][name]
            for variant in self._world.visible(method.implementation or method, space.file):
                if isinstance(variant, Symbol) and variant.id != wanted.id and min(variant.id, wanted.id) >= 0:
                    pairs.append((variant, wanted))
        return pairs


def _is_a_term(embedded: GoType) -> bool:
    if embedded.shape:
        return embedded.shape not in (Shape.EMPTY_INTERFACE, "?")
    return embedded.space.kind == "struct" or (embedded.space.kind == LIBRARY and embedded.space.name in BASIC_TYPES)


def _matches(wanted: GoType, offered: GoType, bindings: TypeBindings) -> bool:
    """Whether they are identical for some type arguments of the interface."""
    if not wanted.has_variables:
        return wanted is offered
    if wanted.space.kind == VARIABLE:
        return wanted.space.name[0] == OF_TYPE and bindings.setdefault(wanted.space, offered) is offered
    if wanted.space is not offered.space or len(wanted.arguments) != len(offered.arguments):
        return False
    return all(_matches(part, other, bindings) for part, other in zip(wanted.arguments, offered.arguments, strict=True))
