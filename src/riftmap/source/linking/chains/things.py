"""What a chain can stand for."""

from typing import NamedTuple, Optional, Union

from riftmap.source.facts.outline import Declaration, Member

CONTAINER_KINDS = frozenset({"module", "file", "namespace", "definition"})


class Space:
    """Something with named members: a module, a namespace or a class. One without a declaration has an `id` of -1."""

    __slots__ = (
        *("bases", "declaration", "file", "first_member", "found", "id", "instance", "is_class", "kind", "lineage"),
        *("name", "names", "outer", "owner", "symbols"),
    )

    def __init__(self, declaration: Declaration, file: int = -1, outer: Optional["Space"] = None) -> None:
        self.declaration, self.file, self.outer = declaration, file, outer
        self.name, self.kind, self.is_class = (
            declaration.name,
            declaration.kind,
            declaration.kind not in CONTAINER_KINDS,
        )
        self.id = self.first_member = -1
        self.owner = self  # the entity that its code belongs to
        self.instance = Instance(self)
        self.names: dict[str, Thing] = {}
        self.symbols: list[Symbol] = []
        self.found: dict[object, Thing] = {}  # what chains, variables and imports have been followed to
        self.bases: list[Thing] | None = None
        self.lineage: list[Space] | None = None


class Symbol:
    """A function, a variable or a type alias. Its chains are read in `home`."""

    __slots__ = ("home", "id", "member", "signature", "twin")

    def __init__(self, member: Member, home: Space, number: int) -> None:
        self.member, self.home, self.id = member, home, number
        self.signature: tuple[int, ...] | None = None
        # Another declaration of the same thing: its stub, its definition, or the next overload.
        self.twin: Symbol | None = None


class Instance:
    __slots__ = ("skips_own", "space")

    def __init__(self, space: Space, skips_own: bool = False) -> None:
        self.space, self.skips_own = space, skips_own


class Many(NamedTuple):
    """A built-in container. `shape` is the operation that made it."""

    shape: str
    item: "Thing"


class Returns(NamedTuple):
    """A built-in container's method."""

    result: "Thing"


class Outside(NamedTuple):
    """Anything from a library or the platform."""

    name: str = ""


OUTSIDE = Outside()
Thing = Union[Space, Symbol, Instance, Many, Returns, Outside, None]  # noqa: UP007
