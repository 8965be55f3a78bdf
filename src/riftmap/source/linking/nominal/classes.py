"""Classes, their members and generic types, resolved on demand."""

from typing import TYPE_CHECKING, Final, Optional

from riftmap.source.facts.outline import ABSTRACT, CONSTRUCTOR, METHOD, PRIVATE, PROPERTY, Declaration, Member

if TYPE_CHECKING:
    from riftmap.source.linking.nominal.world import World

# A class with its type arguments. None is an unknown type.
Type = tuple["Class", tuple[Optional["Type"], ...]]
Bindings = dict["Class", Type | None]

# In place of the arguments: the class's name is used as a receiver.
AS_NAME: Final[tuple[None]] = (None,)

PRIMITIVE, VARIABLE, ARRAY, FUNCTION, OUTSIDE, MISSING = (
    "primitive",
    "variable",
    "array",
    "function",
    "outside",
    "missing",
)
INTERFACE_KINDS = frozenset({"interface", "annotation"})

MAX_ANCESTORS = 256  # members of those further up are not found
_MAX_OPEN_HEADERS = 50


class _HeaderNeeded(Exception):
    def __init__(self, cls: "Class") -> None:
        self.cls = cls


class Class:
    """Anything that a type name can stand for. Only the project's own declarations have an `id` of 0 or more."""

    __slots__ = (
        *("_ancestors", "_features", "_found", "_member_types", "_supers", "choices", "declaration", "file"),
        *("first_member", "id", "kind", "name", "nested", "outer", "parts", "plain", "types", "variables", "world"),
    )

    def __init__(self, world: "World", name: str, declaration: Declaration, outer: Optional["Class"] = None) -> None:
        self.world, self.name, self.declaration, self.outer, self.kind = (
            world,
            name,
            declaration,
            outer,
            declaration.kind,
        )
        self.id = self.first_member = -1
        self.file: int = outer.file if outer else -1
        self.plain: Type = (self, ())
        self.parts = [self]
        self.nested: dict[str, Class] = {}
        self.variables = make_variables(declaration.type_parameters, self) if declaration.type_parameters else {}
        self.types: dict[str, tuple[Type | None, tuple[Class, ...]]] = {}
        self.choices: dict[tuple[object, ...], Feature | None] = {}
        self._supers: list[Type] | None = None
        self._ancestors: dict[Class, tuple[Type | None, ...]] | None = None
        self._member_types: dict[str, Class] | None = None
        self._features: dict[str, list[Feature]] | None = None
        self._found: dict[str, tuple[Feature | None, tuple[Feature, ...]]] = {}

    @property
    def own_type(self) -> Type:
        return self, tuple(variable.plain for variable in self.variables.values())

    def supers(self) -> list[Type]:
        """What it extends and implements. To look those names up may take the supertypes of other classes."""
        if self._supers is not None:
            return self._supers
        if self.world.reading_headers >= _MAX_OPEN_HEADERS:
            raise _HeaderNeeded(self)
        # Only the outermost call waits, so that a long chain of headers takes a list and not the stack.
        waiting = [self]
        while waiting:
            try:
                waiting[-1]._read_header()
                waiting.pop()
            except _HeaderNeeded as needed:
                if self.world.reading_headers:
                    self._supers = None
                    raise
                waiting.append(needed.cls)
        return self.supers()

    def _read_header(self) -> None:
        self._supers = []  # a class that extends itself has no bases
        self.world.reading_headers += 1
        try:
            self._supers = self.world.supertypes(self)
        finally:
            self.world.reading_headers -= 1

    def base(self) -> Optional["Class"]:
        """The class that this one extends, even implicitly."""
        supers = self.supers()
        return supers[0][0] if supers and supers[0][0].kind not in INTERFACE_KINDS else None

    def base_chain(self) -> list["Class"]:
        chain: dict[Class, None] = {}
        base = self.base()
        while base and base is not self and base not in chain and len(chain) < MAX_ANCESTORS:
            chain[base] = None
            base = base.base()
        return list(chain)

    def ancestors(self) -> dict["Class", tuple[Type | None, ...]]:
        """Itself, its base classes, its interfaces and the root class, with their arguments in its own variables."""
        if self._ancestors is None:
            found = {self: self.own_type[1]}
            pending, root = [self], self.world.root
            for current in pending:
                bindings = dict(zip(current.variables.values(), found[current], strict=False))
                for parent, arguments in current.supers():
                    if parent not in found and parent is not root and len(found) <= MAX_ANCESTORS:
                        found[parent] = tuple(substitute(argument, bindings) for argument in arguments)
                        pending.append(parent)
            order = sorted(found, key=lambda cls: cls is not self and cls.kind in INTERFACE_KINDS)
            self._ancestors = {cls: found[cls] for cls in order} | {root: ()}
        return self._ancestors

    def is_open(self) -> bool:
        """Whether it may have members that we cannot see."""
        return any(cls.kind in (OUTSIDE, MISSING) for cls in self.ancestors())

    def erasure(self) -> "Class":
        cls = self
        for _ in range(8):
            if cls.kind != VARIABLE:
                break
            cls = supers[0][0] if (supers := cls.supers()) else self.world.root
        return cls

    def member_types(self) -> dict[str, "Class"]:
        if self._member_types is not None:
            return self._member_types
        found = dict(self.nested)
        pending = [self]
        seen = {self}
        for current in pending:
            for parent, _ in current.supers():
                if parent not in seen and len(seen) <= MAX_ANCESTORS:
                    seen.add(parent)
                    pending.append(parent)
                    for name, inner in parent.nested.items():
                        if not inner.declaration.flags & PRIVATE:
                            found.setdefault(name, inner)
        if not self.world.reading_headers:  # otherwise some bases may not be known yet
            self._member_types = found
        return found

    def features(self) -> dict[str, list["Feature"]]:
        """Its own members by name."""
        if self._features is None:
            self._features = {}
            for part in self.parts:
                for index, member in enumerate(part.declaration.members):
                    feature = Feature(self, part, member, part.first_member + index if part.id >= 0 else -1)
                    self._features.setdefault(member.name, []).append(feature)
        return self._features

    def find(self, name: str) -> tuple[Optional["Feature"], tuple["Feature", ...]]:
        """The field and the methods that `name` means in this class, inherited ones included."""
        found = self._found.get(name)
        if found is None:
            field, methods = None, []
            for cls in self._ancestors or self.ancestors():
                for feature in (cls._features or cls.features()).get(name, ()):
                    member = feature.member
                    if cls is not self and member.flags & PRIVATE and self.kind != VARIABLE:
                        continue
                    if member.role == METHOD and not member.flags & PROPERTY:
                        methods.append(feature.resolved())
                    elif field is None:
                        field = feature.resolved()
            found = self._found[name] = field, tuple(methods)
        return found

    def constructors(self) -> list["Feature"]:
        return [feature.resolved() for feature in self.features().get("", ())]

    def function(self) -> Optional["Feature"]:
        """The one method that a lambda of this type implements."""
        if () not in self.choices:
            root = self.world.root.features()
            callable_ = self.kind in ("interface", "delegate")
            abstract = (
                feature.resolved()
                for cls in (self.ancestors() if callable_ else ())
                for name, features in cls.features().items()
                for feature in features
                if feature.member.flags & ABSTRACT and feature.member.role != CONSTRUCTOR and name not in root
            )
            self.choices[()] = next(abstract, None)
        return self.choices[()]


class Feature:
    """A member, whose declared types are there once it is `resolved`. `Class.find` gives only such."""

    __slots__ = (
        "erased",
        "id",
        "is_generic",
        "is_resolved",
        "member",
        "mentioned",
        "owner",
        "parameters",
        "part",
        "result",
        "signature",
        "variables",
    )

    parameters: tuple[Type | None, ...]
    erased: tuple[Class | None, ...]
    result: Type | None
    is_generic: bool
    variables: dict[str, Class]
    mentioned: dict[Class, None]  # the classes in its declaration, as compiled code has them
    signature: list[int]  # those of them that are the project's

    def __init__(self, owner: Class, part: Class, member: Member, number: int) -> None:
        self.owner, self.part, self.member, self.id = owner, part, member, number
        self.is_resolved = False

    def resolved(self) -> "Feature":
        if self.is_resolved:
            return self
        self.is_resolved = True
        member, scope, resolve = self.member, self.part, self.owner.world.resolve
        self.variables = {}
        if member.type_parameters:
            scope = Class(scope.world, "", Declaration("", VARIABLE, type_parameters=member.type_parameters), scope)
            self.variables = scope.variables
        self.parameters = parameters = tuple([resolve(text, scope)[0] for text in member.parameters])
        self.result = result = resolve(member.type, scope)[0] if member.type else None
        self.is_generic = has_variables(result)
        self.erased = tuple(map(erase, parameters))
        self.mentioned = mentioned = {element(known)[0].erasure(): None for known in (*parameters, result) if known}
        self.signature = [cls.id for cls in mentioned if cls.id >= 0]
        return self


def make_variables(parameters: tuple[str, ...], scope: Class) -> dict[str, Class]:
    """Each parameter is written `T` or `T:Bound&Bound`."""
    variables = {}
    for parameter in parameters:
        name, _, bounds = parameter.partition(":")
        declaration = Declaration(name, VARIABLE, bases=tuple(bounds.split("&")) if bounds else ())
        variables[name] = Class(scope.world, name, declaration, scope)
    return variables


def element(known: Type) -> Type:
    """The innermost element type of an array; any other type is its own."""
    while known[0].kind == ARRAY and known[1] and (inner := known[1][0]):
        known = inner
    return known


def erase(known: Type | None) -> Class | None:
    if known is None:
        return None
    cls = known[0]
    if cls.kind == ARRAY and known[1] and (inner := erase(known[1][0])):
        return cls.world.array_of(inner.plain)[0]
    return cls.erasure() if cls.kind == VARIABLE else cls


def has_variables(known: Type | None) -> bool:
    return known is not None and (known[0].kind == VARIABLE or any(map(has_variables, known[1])))


def substitute(known: Type | None, bindings: Bindings, depth: int = 0) -> Type | None:
    # Types that grow with every call, such as List<List<...>>, are cut off.
    if known is None or depth > 8:
        return None
    cls, arguments = known
    if not arguments:
        return bindings.get(cls, known)
    replaced = tuple([substitute(argument, bindings, depth + 1) for argument in arguments])
    return cls.world.array_of(replaced[0]) if cls.kind == ARRAY else (cls, replaced)


def arguments_as(known: Type, ancestor: Class) -> tuple[Type | None, ...]:
    """The type arguments that `known` gives to one of its ancestors."""
    cls, arguments = known
    if cls is ancestor:
        return () if arguments is AS_NAME else arguments
    inherited = cls.ancestors().get(ancestor, ())
    if not (inherited and cls.variables):
        return inherited
    bindings = bind(cls, arguments_as(known, cls))
    return tuple([substitute(argument, bindings) for argument in inherited])


def bind(cls: Class, arguments: tuple[Type | None, ...]) -> Bindings:
    """A variable without an argument, as in a raw type, stands for its bound."""
    return {
        variable: (arguments[index] if index < len(arguments) else None) or variable.erasure().plain
        for index, variable in enumerate(cls.variables.values())
    }
