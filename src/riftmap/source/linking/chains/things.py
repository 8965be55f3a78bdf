"""What a chain can stand for."""

from collections.abc import Callable
from typing import NamedTuple, Optional, Union

from msgspec import Struct

from riftmap.source.facts.outline import Declaration, Member
from riftmap.source.linking.chains.notation import Sign

CONTAINER_KINDS = frozenset({"module", "file", "namespace", "definition"})


class Space:
    """Something with named members: a module, a namespace or a class. One without a declaration has an `id` of -1."""

    __slots__ = (
        *("bases", "declaration", "file", "found", "id", "instance", "is_class", "kind", "lineage"),
        *("name", "names", "outer", "owner", "symbols"),
    )

    def __init__(self, declaration: Declaration, file: int = -1, outer: Optional["Space"] = None) -> None:
        self.declaration = declaration
        self.file = file
        self.outer = outer
        self.name = declaration.name
        self.kind = declaration.kind
        self.is_class = declaration.kind not in CONTAINER_KINDS
        self.id = -1
        self.owner = self  # the entity that its code belongs to
        self.instance = Instance(self)
        self.names: dict[str, Thing] = {}
        self.symbols: list[Symbol] = []
        self.found: dict[object, Thing] = {}  # what chains, variables and imports have been followed to
        self.bases: list[Thing] | None = None
        self.lineage: list[Space] | None = None


class Symbol:
    """A function, a variable or a type alias. Its chains are read in `home`."""

    __slots__ = ("home", "id", "implementation", "member", "setter", "signature", "stub")

    def __init__(self, member: Member, home: Space, number: int) -> None:
        self.member = member
        self.home = home
        self.id = number
        self.signature: tuple[int, ...] | None = None  # the classes in its declared types
        self.stub: Symbol | None = None  # another declaration of it, which has its types
        self.implementation: Symbol | None = None  # if this is only the signature of an overload
        self.setter: Symbol | None = None  # if this is the getter of a property


class Instance:
    """An object of a class. With `skips_own`, as `super` sees it."""

    __slots__ = ("skips_own", "space")

    def __init__(self, space: Space, skips_own: bool = False) -> None:
        self.space = space
        self.skips_own = skips_own


class Many(NamedTuple):
    """A built-in container. `shape` is the operation that made it."""

    shape: Sign
    item: "Thing"


class Returns(NamedTuple):
    """A built-in container's method."""

    result: "Thing"


class Outside(NamedTuple):
    """Anything from a library or the platform."""

    name: str = ""


class Form(Struct, eq=False, gc=False):
    """The base of the values that only one language's world understands, such as unions."""


class Origin(NamedTuple):
    """The class or module that the use of a member counts for. A member of a type without a name has no symbol."""

    holder: Space
    symbol: Symbol | None = None


class Slot(Form):
    """A member that a symbol alone cannot stand for: one of an object type, a union or a class with type arguments.

    It has no `origins` if the platform declares it. Unless it `is_certain`, a call may run any of several functions.
    """

    origins: tuple[Origin, ...]
    value: Callable[[], "Thing"]
    is_certain: bool = True


OUTSIDE = Outside()
Thing = Union[Space, Symbol, Instance, Many, Returns, Outside, Form, None]  # noqa: UP007


def behind_pointers(thing: Thing) -> Thing:
    """What a smart pointer points to. Anything else is itself."""
    while type(thing) is Many and thing.shape is Sign.POINTER:
        thing = thing.item
    return thing
