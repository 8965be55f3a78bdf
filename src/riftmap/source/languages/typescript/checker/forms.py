"""The values of TypeScript beside classes and modules. Each is made once, so equal ones are the same object."""

from typing import NamedTuple

from msgspec import Struct

from riftmap.source.linking.chains.things import Form, Instance, Space, Thing


class Costed(Struct, gc=False):
    """A result, and the steps that it takes to work it out with nothing remembered."""

    thing: Thing
    steps: int


class TypeScope(Struct, eq=False, gc=False):
    """Where chains are read: the names of `context`, and the `arguments` of type parameters, by their chains."""

    context: Space
    arguments: dict[str, Thing]
    found: dict[object, Costed] = {}


class Primitive(Form):
    """A string, a number or a boolean. It has a `name` if it is known to be one literal."""

    name: str


PRIMITIVE = Primitive("")


class Guard(Form):
    """The boolean that a type guard gives. If it is true, the first argument is a `narrower`."""

    narrower: Thing


class ObjectShape(Form):
    """An object type or an object literal. `members` has their chains. The platform's have no `home`."""

    members: dict[str, str]
    scope: TypeScope
    home: Space | None


class MappedShape(Form):
    """`{[key in keyof source]: value}`. Without a `source`, any name may be a key."""

    source: Thing
    key: str
    value: str
    scope: TypeScope
    home: Space | None


class TupleOf(Form):
    """An array with a value of its own in each place."""

    items: tuple[Thing, ...]


class Combination(Form):
    """A union, an intersection or layers, as `kind` tells. `leaves` are its parts with theirs taken apart too."""

    kind: str
    parts: tuple[Thing, ...]
    leaves: tuple[Thing, ...]


class CallShape(NamedTuple):
    """The chains of a function's head."""

    generics: tuple[str, ...]
    parameters: tuple[str, ...]
    result: str


class FunctionValue(Form):
    """A function or a function type."""

    head: CallShape
    scope: TypeScope


class Blank(Form):
    """Stands for a type parameter whose argument is being inferred."""

    parameter: str


class GenericInstance(Instance):
    """An object of a class that has type arguments."""

    __slots__ = ("scope",)

    def __init__(self, space: Space, scope: TypeScope) -> None:
        super().__init__(space)
        self.scope = scope


def leaves_of(value: Thing) -> tuple[Thing, ...]:
    """The plain values that it may be, or is made of."""
    return value.leaves if type(value) is Combination else () if value is None else (value,)
