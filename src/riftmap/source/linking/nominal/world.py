"""All classes of one language, and the scoping rules that Java and C# share."""

from functools import cached_property

from riftmap.source.facts.outline import LOCAL, PARTIAL, Declaration, Outline
from riftmap.source.linking.job import Job
from riftmap.source.linking.kinds import EXTENDS, IMPLEMENTS
from riftmap.source.linking.nominal.classes import (
    ARRAY,
    FUNCTION,
    INTERFACE_KINDS,
    MISSING,
    OUTSIDE,
    PRIMITIVE,
    VARIABLE,
    Class,
    Feature,
    Type,
)
from riftmap.source.linking.nominal.notation import MAX_NAME_PARTS, TUPLE, Written, read_type
from riftmap.source.linking.writer import Numbering


class World:
    """A language fills in how names are found beyond the classes around them."""

    # What a value of each primitive type converts to without a cast.
    WIDENINGS: dict[str, tuple[str, ...]]
    # The types of the literals in `steps.LITERALS`, from STRING to INT.
    LITERAL_TYPES: tuple[str, ...]
    root: Class
    iterable: Class

    def __init__(self, job: Job) -> None:
        self.job = job
        self.outlines = job.outlines()
        self.reading_headers = 0
        self.top_level: dict[str, dict[str, list[Class]]] = {}
        self._made: dict[tuple[str, str], Class] = {}
        self._arrays: dict[Class | None, Class] = {}
        self._items: dict[Class, Class | None] = {}
        self.primitives = {name: self.made(name, PRIMITIVE) for name in (*self.WIDENINGS, "void")}
        self.null = self.made("null", PRIMITIVE)
        self.files: list[list[Class]] = []
        self.numbering = Numbering(self.outlines)
        for file, outline in enumerate(self.outlines):
            self.files.append(self.register(outline, file))
            for number, part in enumerate(self.files[-1], self.numbering.first_declaration[file]):
                part.id = number
                part.first_member = self.numbering.first_member[number]

    def register(self, outline: Outline, file: int) -> list[Class]:
        classes: list[Class] = []
        for declaration in outline.declarations:
            outer = classes[declaration.outer] if declaration.outer >= 0 else None
            prefix = outer.name if outer else declaration.namespace
            cls = Class(self, f"{prefix}.{declaration.name}" if prefix else declaration.name, declaration, outer)
            cls.file = file
            classes.append(cls)
            key = self.key(declaration.name, len(declaration.type_parameters))
            if outer:
                first = outer.parts[0].nested.setdefault(key, cls)
            else:
                twins = self.top_level.setdefault(declaration.namespace, {}).setdefault(key, [])
                first = next((twin for twin in twins if self._is_part_of(cls, twin)), cls)
                twins += [cls] * (first is cls)
            if first is not cls and self._is_part_of(cls, first):
                first.parts.append(cls)
                cls.parts, cls.variables = first.parts, first.variables
        return classes

    def _is_part_of(self, part: Class, first: Class) -> bool:
        both_partial = part.declaration.flags & first.declaration.flags & PARTIAL
        return bool(both_partial) and self.job.components[part.file] == self.job.components[first.file]

    def made(self, name: str, kind: str) -> Class:
        """A class that no file declares."""
        if (name, kind) not in self._made:
            self._made[name, kind] = Class(self, name, Declaration(name, kind))
        return self._made[name, kind]

    def function_of(self, arity: int) -> Class:
        """The type of a lambda before it has a target. An arity of -1 fits any."""
        return self.made(str(arity), FUNCTION)

    def array_of(self, item: Type | None) -> Type:
        key = item[0] if item else None
        if key not in self._arrays:
            self._arrays[key] = Class(self, f"{key.name if key else '?'}[]", self.array_declaration())
            self._items[self._arrays[key]] = key
        return self._arrays[key], (item,)

    def item_class(self, array: Class) -> Class | None:
        return self._items[array]

    def in_package(self, package: str, key: str, file: int) -> Class | None:
        twins = self.top_level.get(package, {}).get(key)
        if not twins:
            return None
        return twins[0] if file < 0 else self.meant_in(file, twins)

    def meant_in(self, file: int, twins: list[Class]) -> Class | None:
        """Which of the classes with one full name a file means, if it sees any."""
        return self.job.nearest(file, twins, lambda twin: twin.file)

    def lookup(self, key: str, scope: Class) -> Class | None:
        """What a simple type name means in the body of `scope`."""
        cls = scope
        while True:
            whole = cls.parts[0]
            found = cls.variables.get(key)
            if found is None and cls.kind != VARIABLE:
                found = whole.member_types().get(key)
            if found:
                return found
            if cls.outer is None:
                return self.lookup_in_file(key, cls)
            cls = cls.outer

    def resolve(self, text: str, scope: Class) -> tuple[Type | None, tuple[Class, ...]]:
        """The type that `text` stands for, and the classes that it names."""
        known = scope.types.get(text)
        if known is None:
            named: list[Class] = []
            known = scope.types[text] = self._resolve(read_type(text), scope, named), tuple(named)
        return known

    def _resolve(self, written: Written, scope: Class, named: list[Class]) -> Type | None:
        if not written.names:
            return self.array_of(None) if written.dimensions else None
        first = written.names[0]
        cls = self.primitives.get(first)
        if first == TUPLE:
            cls = self.made(TUPLE, OUTSIDE)
        elif cls is None:
            cls = self._resolve_names(written, scope)
            named += [cls] * (cls.kind != VARIABLE)
        known = cls.plain
        if written.arguments:
            known = cls, tuple([self._resolve(argument, scope, named) for argument in written.arguments])
        for other in written.others:
            self._resolve(other, scope, named)
        for _ in range(written.dimensions):
            known = self.array_of(known)
        return known

    def _resolve_names(self, written: Written, scope: Class) -> Class:
        if len(written.names) > MAX_NAME_PARTS:
            return self.made(".".join(written.names[:MAX_NAME_PARTS]), MISSING)
        keys = list(map(self.key, written.names, written.arities))
        cls, used = self.lookup(keys[0], scope), 1
        while cls is None and used < len(keys):
            cls = self.qualified(".".join(keys[:used]), keys[used], scope)
            used += 1
        for key in keys[used:]:
            if cls:
                cls = self.inner_type(cls, key)
        return cls or self.not_found(".".join(written.names), scope)

    def inner_type(self, cls: Class, key: str) -> Class | None:
        if cls.kind == OUTSIDE:
            return self.made(f"{cls.name}.{key}", OUTSIDE)
        return cls.member_types().get(key)

    def header_scope(self, part: Class) -> Class:
        """In its own `extends` clause, a class sees its type parameters but none of its members."""
        scope = Class(self, part.name, Declaration("", VARIABLE, namespace=part.declaration.namespace), part.outer)
        scope.variables, scope.file = part.variables, part.file
        return scope

    def written_supers(self, cls: Class) -> list[Type]:
        """The base class, if any, comes first."""
        bases: list[Type] = []
        interfaces: list[Type] = []
        for part in cls.parts:
            declaration = part.declaration
            if declaration.bases or declaration.interfaces:
                scope = self.header_scope(part)
                for text in declaration.bases + declaration.interfaces:
                    if (known := self.resolve(text, scope)[0]) and known[0] is not cls:
                        is_base = text in declaration.bases and self.can_be_base(known[0], declaration)
                        (bases if is_base else interfaces).append(known)
        return bases[:1] + [self.root.plain] * (not bases and cls.kind != VARIABLE) + interfaces + bases[1:]

    def explicit_bases(self, cls: Class) -> list[Class]:
        """The chain of base classes that counts for the metrics: no root class, and none that the language implies."""
        return [base for base in cls.base_chain() if base is not self.root] if cls.kind in ("class", "record") else []

    def can_be_base(self, parent: Class, child: Declaration) -> bool:
        return parent.kind not in INTERFACE_KINDS and (child.kind not in INTERFACE_KINDS or bool(child.flags & LOCAL))

    def supertypes(self, cls: Class) -> list[Type]:
        return [] if cls is self.root or cls.kind in (PRIMITIVE, FUNCTION) else self.written_supers(cls)

    def array_declaration(self) -> Declaration:
        return Declaration("", ARRAY, type_parameters=("T",))

    def key(self, name: str, arity: int) -> str:
        """What tells a type from others of its package."""
        return name

    def boxed(self, known: Type) -> Type:
        return known

    def unboxed(self, cls: Class) -> Class:
        return cls

    def static_imports(self, name: str, scope: Class) -> list[Class]:
        """The classes whose static member `name` may be used without a qualifier, best first."""
        raise NotImplementedError

    def extensions(self, name: str, scope: Class) -> list[Feature]:
        return []

    def lookup_in_file(self, key: str, scope: Class) -> Class | None:
        raise NotImplementedError

    def qualified(self, package: str, key: str, scope: Class) -> Class | None:
        raise NotImplementedError

    def not_found(self, name: str, scope: Class) -> Class:
        """Stands for a type that the project does not declare: an outside one, or a missing one."""
        raise NotImplementedError

    def may_be_outside(self, name: str, scope: Class) -> bool:
        """Whether a name that the project does not declare could come from an outside base class or import."""
        around: Class | None = scope
        while around and not around.parts[0].is_open():
            around = around.outer
        return bool(around or self.outside_wildcard(scope)) or self.not_found(name, scope).kind == OUTSIDE

    def outside_wildcard(self, scope: Class) -> Type | None:
        """An outside class whose static members are all imported."""
        raise NotImplementedError

    def edge_kind(self, kind: int, target: Class, scope: Class) -> int:
        """Syntax alone does not always tell a base class from an interface."""
        is_implemented = target.kind in INTERFACE_KINDS and scope.kind not in INTERFACE_KINDS
        return IMPLEMENTS if kind == EXTENDS and is_implemented else kind

    def class_of(self, known: Type | None) -> Type | None:
        """The type of a class literal."""
        return None

    @cached_property
    def constants(self) -> list[Type | None]:
        """The types of the negative operands of steps, from STRING to UNKNOWN."""
        literals = [self.resolve(name, self.root)[0] for name in self.LITERAL_TYPES]
        return [*literals, literals[1], self.null.plain, None, None]

    def outside_imports(self, file: int) -> list[tuple[str, str, int]]:
        """The library, name and line of each import that leaves the project."""
        raise NotImplementedError

    def library_of(self, name: str) -> str:
        raise NotImplementedError
