"""What a type is made of: its underlying type, and its fields and methods with those that embedding promotes."""

from collections.abc import Iterator

from riftmap.source.facts.outline import ALIAS, FIELD
from riftmap.source.languages.go.linking.packages import GoPackages
from riftmap.source.languages.go.linking.types import LIBRARY, SHAPE, VARIABLE, GoType, TypeTable
from riftmap.source.languages.go.vocabulary.notation import (
    DECLARED,
    EMBEDDED,
    MAX_NESTING,
    OF_FUNCTION,
    OF_TYPE,
    VALUE_MARK,
    Shape,
    TypeText,
    read_type,
)
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.things import Outside, Returns, Space, Symbol, Thing
from riftmap.source.linking.chains.world import MAX_ANCESTORS
from riftmap.source.linking.job import Job

_SHAPES = frozenset(text for name, text in vars(Shape).items() if name.isupper())


class GoMembers(GoPackages):
    """A `file` is the one that asks, since that decides among variants. A type as an expression is a `Returns`."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.types = TypeTable()

    # From text to types

    def type_for(self, text: str, file: int) -> GoType:
        """What a type's text means in the file."""
        return self._resolved(read_type(text), self.files[file][0])

    def _resolved(self, text: TypeText, context: Space) -> GoType:
        known = context.found.get(text)
        if type(known) is GoType:
            return known
        cuts = self.cuts
        arguments = tuple([self._resolved(argument, context) for argument in text.arguments]) if text.arguments else ()
        head = text.head
        if head in _SHAPES:
            resolved = self.types.of(self.types.head(head, SHAPE), arguments)
        elif head[0] in (OF_TYPE, OF_FUNCTION):
            resolved = self.types.of(self.types.head(head, VARIABLE), arguments)
        elif head[0] == DECLARED:
            resolved = self.types.of(self.files[context.file][int(head[1:])], arguments)
        else:
            named = None if head == UNKNOWN else self.find(head.replace(":", "."), context)
            is_a_value = type(named) is Symbol and not named.member.flags & ALIAS
            resolved = self.types.unknown if is_a_value else self.as_type(named, arguments)
        if cuts == self.cuts:
            context.found[text] = resolved
        return resolved

    def value_of(self, symbol: Symbol) -> Thing:
        """Only an alias, an inferred type or a qualifier can lead in a circle, so the others need no guard."""
        context = self.files[symbol.home.file][0]
        if symbol in context.found:
            return context.found[symbol]
        chain = symbol.member.type
        if chain[0] != VALUE_MARK or "." in chain or ":" in chain:
            return super().value_of(symbol)
        cuts = self.cuts
        declared = self._resolved(read_type(chain[1:]), context)
        if cuts == self.cuts:
            context.found[symbol] = declared
        return declared

    def as_type(self, thing: Thing, arguments: tuple[GoType, ...] = ()) -> GoType:
        """The type that a name stands for, or that a value has."""
        if type(thing) is Symbol:
            thing = self.value_of(thing)
        if type(thing) is GoType:
            return thing
        if type(thing) is Returns:
            return self.types.substituted(self.as_type(thing.result), self.types.bindings(OF_FUNCTION, arguments))
        if isinstance(thing, Space) and thing.is_class:
            return self.types.of(self.first_variant(thing), arguments)
        if type(thing) is Outside:
            return self.types.of(self.types.head(thing.name, LIBRARY), arguments)
        return self.types.unknown

    def in_instance(self, declared: GoType, instance: GoType) -> GoType:
        """A type from the declaration of a generic one, with that one's arguments."""
        if not (declared.has_variables and instance.arguments):
            return declared
        return self.types.substituted(declared, self.types.bindings(OF_TYPE, instance.arguments))

    # Underlying types

    def declarations_of(self, named: GoType, file: int) -> list[Space]:
        """The variants of a type that the file sees. A type that reaches the file from elsewhere is seen anyhow."""
        if named.space not in self.variants:
            return [named.space]
        return [each for each in self.visible(named.space, file) if isinstance(each, Space)] or [named.space]

    def underlying(self, known: GoType, file: int) -> GoType:
        """A struct, an interface, a library's type or a shape other than a pointer."""
        for _ in range(MAX_NESTING):
            if known.shape == Shape.POINTER or (known.shape == Shape.UNION and known.arguments):
                known = known.arguments[0]
            elif known.shape:
                return known
            elif known.space.kind == VARIABLE:
                known = self._core(self.constraint(known), file)
            else:
                declared = self.declarations_of(known, file)[0]
                if declared.declaration.kind != "type":
                    return known
                known = self.in_instance(self.type_for(declared.declaration.bases[0], declared.file), known)
        return self.types.unknown

    def is_interface(self, space: Space) -> bool:
        """Also one that is defined as another, as in `type Source io.Reader`."""
        if space.kind != "type":
            return space.kind == "interface"
        inner = self.underlying(self.as_type(space), space.file)
        return inner.space.kind == "interface" or inner.shape == Shape.EMPTY_INTERFACE

    def constraint(self, variable: GoType) -> GoType:
        """A function's type parameter has it as its argument, and a type's has the type."""
        if not variable.arguments:
            return self.types.unknown
        if variable.space.name[0] == OF_FUNCTION:
            return self.types.substituted(variable.arguments[0], {variable.space: variable})  # as in `T Node[T]`
        owner = variable.arguments[0].space
        constraints = owner.declaration.type_parameters[int(variable.space.name[1:]) :]
        return self.type_for(constraints[0], owner.file) if constraints else self.types.unknown

    def _core(self, constraint: GoType, file: int) -> GoType:
        """The first type that a constraint lists, or else the constraint."""
        if constraint.space.kind != "interface":
            return constraint
        terms = (each for level in self.levels(constraint, file, through_pointers=False) for each in level)
        return next((term for term in terms if term.shape not in ("", Shape.EMPTY_INTERFACE)), constraint)

    # Members

    def embedded(self, known: GoType, file: int, through_pointers: bool = True) -> list[GoType]:
        """The types whose members a struct or an interface promotes."""
        inner = self.underlying(known, file)
        found = []
        for space in self.declarations_of(inner, file):
            if space.kind == "interface":
                found += [self.type_for(text, space.file) for text in space.declaration.bases]
            else:
                found += [self.as_type(symbol) for symbol in space.symbols if symbol.member.flags & EMBEDDED]
        found = [self.in_instance(each, inner) for each in found]
        return list(map(behind_pointer, found)) if through_pointers else found

    def levels(self, known: GoType, file: int, through_pointers: bool = True) -> Iterator[list[GoType]]:
        """The type, then what it embeds, and so on. A type that is met twice on a level is there twice."""
        level = [known]
        seen: set[Space] = set()
        while level and len(seen) <= MAX_ANCESTORS:
            yield level
            fresh = list(dict.fromkeys(level))
            seen.update(each.space for each in fresh if not each.shape)
            level = [
                inner
                for outer in fresh
                if not outer.shape and outer.space.kind != VARIABLE
                for inner in self.embedded(outer, file, through_pointers)
                if inner.space not in seen
            ]

    def holders(self, known: GoType, file: int) -> list[tuple[GoType, bool]]:
        """The types whose members it has without embedding, each with whether that holds for its fields alone."""
        if known.space.kind == "struct" and known.space not in self.variants:
            return [(known, False)]
        inner = self.underlying(known, file)
        return [(known, False)] if inner is known else [(known, False), (inner, inner.space.kind != "interface")]

    def select(self, receiver: GoType, name: str, file: int, first_level: int = 0) -> Thing:
        """The member at the least depth, as `receiver.name` has it."""
        receiver = behind_pointer(receiver)
        if receiver.space.kind == VARIABLE:
            receiver = self.constraint(receiver)
        # Most members are the receiver's own, or a library's.
        if not first_level and type(own := self.chosen(receiver.space.names.get(name), file)) is Symbol:
            return self.member_in(own, receiver)
        if receiver.space.kind == LIBRARY:
            return self._outside_member(receiver, name)
        outside: Thing = None
        for depth, level in enumerate(self.levels(receiver, file)):
            for known in level if depth >= first_level else ():
                for holder, only_fields in self.holders(known, file):
                    symbol = self.chosen(holder.space.names.get(name), file)
                    if type(symbol) is Symbol and (symbol.member.role == FIELD or not only_fields):
                        return self.member_in(symbol, holder)
                    outside = outside or self._outside_member(holder, name)
        return outside

    def _outside_member(self, holder: GoType, name: str) -> Thing:
        """A type from a library or a left-out file may have any. A generic one may give the project's own types."""
        head = holder.space
        if head.kind == LIBRARY:
            return Returns(None) if holder.is_own else Outside(head.name and f"{head.name}.{name}")
        is_incomplete = head.id >= 0 and self.places[head.file].package.is_open
        return Outside(f"{head.name}.{name}") if is_incomplete else None

    def member_in(self, symbol: Symbol, holder: GoType) -> Symbol:
        """A member of a generic type is copied for each instance. The copy's `implementation` is the member."""
        if not holder.arguments or symbol.member.flags & ALIAS:
            return symbol
        found = self.context(symbol.home).found
        copy = found.get((symbol, holder))
        if type(copy) is not Symbol:
            copy = found[symbol, holder] = Symbol(symbol.member, symbol.home, symbol.id)
            copy.implementation = symbol
            found[copy] = self.in_instance(self.as_type(symbol), holder)
        return copy


def behind_pointer(known: GoType) -> GoType:
    """What a pointer points to. Any other type is itself."""
    while known.shape == Shape.POINTER:
        known = known.arguments[0]
    return known
