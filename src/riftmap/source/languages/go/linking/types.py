"""Types with their names looked up. Each exists once, so two are identical if they are the same object."""

from collections.abc import Mapping
from typing import Final, TypeAlias

from riftmap.source.facts.outline import Declaration
from riftmap.source.linking.chains.things import Instance, Space

MAX_TYPE_SIZE: Final = 500  # a type of more parts is taken as not known

# The kinds of the heads that no file declares.
SHAPE: Final = "shape"
VARIABLE: Final = "variable"
LIBRARY: Final = "library"


class GoType(Instance):
    """A value of the type. `shape` is the head's text if that is one of `Shape`, and else empty."""

    __slots__ = ("arguments", "has_variables", "is_own", "shape", "size")

    def __init__(self, head: Space, arguments: tuple["GoType", ...]) -> None:
        super().__init__(head)
        self.arguments = arguments
        self.shape = head.name if head.kind == SHAPE else ""
        self.size = 1
        self.has_variables = head.kind == VARIABLE
        self.is_own = head.id >= 0  # it mentions a type of the project
        for argument in arguments:
            self.size += argument.size
            self.has_variables |= argument.has_variables
            self.is_own |= argument.is_own


def own_types_in(known: GoType) -> list[Space]:
    """The project's types that it mentions, but for those that only constrain a variable."""
    if not known.is_own or known.space.kind == VARIABLE:
        return []
    heads = [known.space] if known.space.id >= 0 else []
    for argument in known.arguments:
        heads += own_types_in(argument)
    return heads


# By the head of each type variable.
TypeBindings: TypeAlias = dict[Space, GoType]


class TypeTable:
    """Makes types."""

    def __init__(self) -> None:
        self._heads: dict[tuple[str, str], Space] = {}
        self._types: dict[tuple[Space, tuple[GoType, ...]], GoType] = {}
        self.unknown = GoType(self.head("?", SHAPE), ())
        self.foreign = self.of(self.head("", LIBRARY))  # some type of a library or of the language

    def head(self, name: str, kind: str) -> Space:
        """One that no file declares."""
        if (name, kind) not in self._heads:
            self._heads[name, kind] = Space(Declaration(name, kind))
        return self._heads[name, kind]

    def of(self, head: Space, arguments: tuple[GoType, ...] = ()) -> GoType:
        """The type with that head and those arguments."""
        known = self._types.get((head, arguments))
        if known is None:
            made = GoType(head, arguments)
            known = self._types[head, arguments] = made if made.size <= MAX_TYPE_SIZE else self.unknown
        return known

    def bindings(self, mark: str, arguments: tuple[GoType, ...]) -> TypeBindings:
        """`mark` tells a type's parameters from a function's."""
        return {self.head(f"{mark}{number}", VARIABLE): argument for number, argument in enumerate(arguments)}

    def substituted(self, pattern: GoType, bindings: Mapping[Space, GoType]) -> GoType:
        """A variable that is not bound stays."""
        if not (pattern.has_variables and bindings):
            return pattern
        if pattern.space in bindings:
            return bindings[pattern.space]
        return self.of(pattern.space, tuple([self.substituted(each, bindings) for each in pattern.arguments]))
