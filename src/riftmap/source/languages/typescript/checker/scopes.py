"""Making values and scopes, and finding the declarations of libraries."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from riftmap.source.facts.outline import Declaration
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.bounds import BoundedWorld
from riftmap.source.languages.typescript.checker.forms import (
    PRIMITIVE,
    Combination,
    GenericInstance,
    Primitive,
    TypeScope,
    leaves_of,
)
from riftmap.source.languages.typescript.checker.terms import TermTable, read_terms
from riftmap.source.languages.typescript.libraries import PLATFORM, library_of
from riftmap.source.linking.chains.things import Outside, Space, Symbol, Thing
from riftmap.source.linking.job import Job

T = TypeVar("T")

MAX_LEAVES = 256  # a larger union or intersection is not known


class ScopedWorld(BoundedWorld):
    """A library is a module with a negative number for its file."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._made: dict[tuple[object, ...], Any] = {}
        self._terms: dict[int, TermTable] = {}
        self._libraries: dict[str, Space] = {}
        self._plain_scopes: dict[Space, TypeScope] = {}

    def value_at(self, chain: str, scope: TypeScope) -> Thing:
        """The value that a chain has in a scope."""
        raise NotImplementedError

    def made(self, kind: Callable[..., T], *fields: object) -> T:
        """The one value of that kind with these fields."""
        key = (kind, *fields)
        value: T | None = self._made.get(key)
        if value is None:
            value = self._made[key] = kind(*fields)
        return value

    def combination(self, kind: str, things: Iterable[Thing]) -> Thing:
        """Leaves out those that are not known."""
        parts: dict[Thing, None] = {}
        for thing in things:
            if type(thing) is Combination and thing.kind == kind:
                parts.update(dict.fromkeys(thing.parts))
            elif thing is not None:
                parts[thing] = None
        if len(parts) < 2:
            return next(iter(parts), None)
        leaves = {leaf: None for part in parts for leaf in leaves_of(part)}
        if max(len(leaves), len(parts)) > MAX_LEAVES:
            return PRIMITIVE if all(type(leaf) is Primitive for leaf in leaves) else None
        return self.made(Combination, kind, tuple(parts), tuple(leaves))

    def union(self, things: Iterable[Thing]) -> Thing:
        """A value that is any of them."""
        return self.combination(terms.UNION, things)

    # Scopes

    def parts_of(self, term: str, scope: TypeScope) -> list[str]:
        """The kind comes first."""
        file = scope.context.file
        table = self._terms.get(file)
        if table is None:
            table = self._terms[file] = read_terms(self.outlines[file].declarations, self.job.bodies.get(file))
        return table.parts_of(term)

    def plain_scope(self, space: Space) -> TypeScope:
        """That of the code in a class or a module. In it, a type parameter stands for its bound."""
        scope = self._plain_scopes.get(space)
        if scope is None:
            context = self.context(space)
            scope = TypeScope(context, {}) if context is space else self.plain_scope(context)
            self._plain_scopes[space] = scope
        return scope

    def scope_with(self, scope: TypeScope, arguments: dict[str, Thing]) -> TypeScope:
        """Gives type parameters their arguments. One that is not known takes an earlier one away."""
        merged = scope.arguments | arguments
        known: dict[str, Thing] = {chain: thing for chain, thing in merged.items() if thing is not None}
        if not known:
            return self.plain_scope(scope.context)
        key = (scope.context, *known.items())
        if key not in self._made:
            self._made[key] = TypeScope(scope.context, known)
        return self._made[key]

    def scope_for(self, scope: TypeScope, generics: tuple[str, ...], given: dict[str, Thing]) -> TypeScope:
        """A type parameter that is not `given` takes its default."""
        scope = self.scope_with(scope, {parameter: given.get(parameter) for parameter in generics})
        for parameter in generics:
            if parameter not in given and (default := self.value_at(self.parts_of(parameter, scope)[-1], scope)):
                scope = self.scope_with(scope, {parameter: default})
        return scope

    def applied(self, generic: Thing, arguments: Iterable[Thing]) -> Thing:
        """A value of the type that a class, an alias or a library's name is with these type arguments."""
        if type(generic) is Outside:
            generic = self.declared_outside(generic, is_type=True) or generic
        if type(generic) is Space and generic.is_class:
            generics = generic.declaration.type_parameters
            if not generics:
                return generic.instance
            given = dict(zip(generics, arguments, strict=False))
            return self.instance_in(generic, self.scope_for(self.plain_scope(generic), generics, given))
        if type(generic) is not Symbol:
            return generic
        alias = self.definition_of(generic)
        if alias is None:
            value = self.settle(generic)
            return value.instance if type(value) is Space and value.is_class else value
        scope = self.plain_scope(alias.home)
        if generics := alias.member.type_parameters:
            scope = self.scope_for(scope, generics, dict(zip(generics, arguments, strict=False)))
        return self.value_at(alias.member.type, scope)

    def definition_of(self, name: Symbol) -> Symbol | None:
        """That of the type alias which has the symbol's name, if there is one."""
        alias = name.home.names.get(terms.type_named(name.member.name))
        return alias if type(alias) is Symbol else None

    def instance_in(self, cls: Space, scope: TypeScope) -> Thing:
        """An object of the class, with the type arguments that the scope has for it."""
        own = {parameter: scope.arguments.get(parameter) for parameter in cls.declaration.type_parameters}
        scope = self.scope_with(self.plain_scope(cls), own)
        return self.made(GenericInstance, cls, scope) if scope.arguments else cls.instance

    # Libraries

    def read_library(self, name: str) -> list[Declaration]:
        """Parses one of `libraries.DECLARATIONS`."""
        raise NotImplementedError

    def library(self, name: str) -> Space:
        """Its declarations are read when they are first needed."""
        if name not in self._libraries:
            declarations = self.read_library(name)
            declaration = replace(declarations[0], kind="namespace")  # which is a context of its own
            space = self._libraries[name] = Space(declaration, file=-len(self._libraries) - 1)
            space.symbols = [Symbol(member, space, -1) for member in declaration.members]
            self.name_members([space])
            self._terms[space.file] = read_terms(declarations, None)
        return self._libraries[name]

    def declared_outside(self, thing: Outside, is_type: bool = False) -> Thing:
        """The declaration that riftmap has for a name of the platform or of a library, if any."""
        library, name = library_of(thing.name)
        names = self.library(library).names
        return names.get(name) if not is_type or terms.type_named(name) in names else None

    def of_platform(self, name: str, *arguments: Thing) -> Thing:
        """A value of one of the platform's types."""
        return self.applied(self.library(PLATFORM).names.get(name) or Outside(name), arguments)
