"""What the text of a type, and the start of a path, stand for.

The engine's `Type` says all of them:

    Type(bounded, traits)             `dyn` or `impl` with those traits
    Type(trait, arguments + bindings) a trait, where a binding is Type(binding("Item"), (type,))
    Type(projection("Item"), (type,)) `T::Item`, until `T` is known
    Type(function, (result, *given))  a closure, a function, or the trait of one
"""

from msgspec import Struct

from riftmap.source.facts.outline import Declaration, Outline
from riftmap.source.languages.rust.linking.modules import MACROS, TYPES, VALUES, Item
from riftmap.source.languages.rust.linking.names import STANDARD_CRATES, NameWorld
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.languages.rust.vocabulary.notation import Spelt, TypeForm, read_spelt
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import (
    FUNCTION,
    MISSING,
    OUTSIDE,
    VARIABLE,
    Class,
    Feature,
    Resolved,
    Type,
    substitute,
)

MAX_ALIAS_DEPTH = 64
BINDING = "binding"

_LITERAL_TYPES = {steps.STRING: "str", steps.CHAR: "char", steps.TRUTH: "bool", steps.INT: "usize", steps.DOUBLE: "f64"}
_PATH_KEYWORDS = frozenset({"crate", "self", "super"})
_NAMED_TYPES = frozenset({facts.STRUCT, facts.ENUM, facts.UNION, facts.TRAIT})
_SELF_TYPED = _NAMED_TYPES | {facts.IMPL}


class PathHead(Struct, gc=False):
    """A path up to its first type. `rest` are members of `known`, and `trait` is that of `<T as Trait>`."""

    item: Item | None
    known: Type | None
    rest: tuple[str, ...]
    trait: Type | None = None


class TypeWorld(NameWorld):
    """A method with the parameter `named` adds to it the classes that the text itself names."""

    def __init__(self, job: Job, library: Outline) -> None:
        super().__init__(job, library)
        self.bounded = self.made("dyn", VARIABLE)
        self.function = self.made("fn", FUNCTION)
        self.projections: dict[Class, str] = {}
        self._self_types: dict[Class, Type | None] = {}
        self._aliases: dict[Class, Type | None] = {}
        self._alias_depth = 0
        # Where a circle is cut depends on where it is entered, so every worker enters in the same order.
        for classes in self.register.files:
            for cls in classes:
                if cls.kind == facts.TYPE_ALIAS:
                    self.aliased(cls)
                elif cls.kind == facts.IMPL:
                    self.self_type(cls)

    def in_library(self, name: str) -> Class:
        """A type or a trait that the library describes."""
        return self.library.cls.nested[name]

    def constants(self) -> list[Type | None]:
        types = {operand: self.resolve(name, self.library.cls).type for operand, name in _LITERAL_TYPES.items()}
        return [types.get(operand) for operand in steps.CONSTANTS]

    def resolve(self, text: str, scope: Class) -> Resolved:
        resolved = scope.types.get(text)
        if resolved is None:
            named: list[Class] = []
            known = self.type_of(read_spelt(text), scope, named)
            resolved = scope.types[text] = Resolved(known, tuple(named))
        return resolved

    def supertypes(self, cls: Class) -> list[Type]:
        """The bounds of a type parameter or an associated type, or the traits that a trait requires."""
        declaration = cls.declaration
        text = "&".join(declaration.interfaces if cls.kind == facts.TYPE_ALIAS else declaration.bases)
        scope = cls.outer if cls.kind == VARIABLE else cls
        known = self.resolve(text, scope).type if text and scope else None
        if known is None:
            return []
        return [each for each in known.arguments if each] if known.cls is self.bounded else [known]

    def self_type(self, scope: Class) -> Type | None:
        """What `Self` means. In a trait it is a type parameter."""
        while scope.kind not in _SELF_TYPED and scope.outer:
            scope = scope.outer
        if scope not in self._self_types:
            self._self_types[scope] = None
            self._self_types[scope] = self._own_self_type(scope)
        return self._self_types[scope]

    def _own_self_type(self, scope: Class) -> Type | None:
        if scope.kind == facts.IMPL:
            return self._in_same_build(self.resolve(scope.declaration.bases[0], scope).type, scope)
        if scope.kind != facts.TRAIT:
            return scope.own_type if scope.kind in _SELF_TYPED else None
        trait = f"{scope.declaration.name}<{','.join(scope.variables)}>"
        return Class(self, "Self", Declaration("Self", VARIABLE, bases=(trait,)), scope).plain

    def _in_same_build(self, known: Type | None, impl: Class) -> Type | None:
        """An `impl` for an unusual build is for the nearest such type above it, if its module has several."""
        if known is None or known.cls.outer is not impl.outer or not impl.declaration.flags & facts.UNLIKELY:
            return known
        for entry in reversed(self.tree.module_around(impl).entries.get(known.cls.declaration.name, ())):
            twin = entry.meaning
            is_unusual = entry.flags & facts.UNLIKELY
            if is_unusual and isinstance(twin, Class) and twin.kind in _NAMED_TYPES and twin.id < impl.id:
                return Type(twin, known.arguments)
        return known

    def aliased(self, alias: Class) -> Type | None:
        """What a type alias stands for, in its own type parameters."""
        if alias not in self._aliases:
            self._aliases[alias] = None
            if alias.declaration.bases and self._alias_depth < MAX_ALIAS_DEPTH:
                self._alias_depth += 1
                self._aliases[alias] = self.resolve(alias.declaration.bases[0], alias).type
                self._alias_depth -= 1
        return self._aliases[alias]

    def projection(self, known: Type | None, name: str) -> Type | None:
        """`known::name`, not yet worked out. It counts as a type parameter, so that what has it is generic."""
        cls = self.made(f"::{name}", VARIABLE)
        self.projections[cls] = name
        return known and Type(cls, (known,))

    def type_of(self, spelt: Spelt, scope: Class, named: list[Class]) -> Type | None:
        """None for what is not known, such as `_`."""
        form = spelt.form
        if form is TypeForm.PATH:
            head = self.head_of(spelt, scope, TYPES, named)
            known = head.known
            for name in head.rest:
                known = self.projection(known, name)
            return known
        if form is TypeForm.CONSTANT or form is TypeForm.MACRO:
            self._name_other(spelt, scope, named)
            return None
        parts = tuple([self.type_of(part, scope, named) for part in spelt.parts])
        if form is TypeForm.BOUNDS:
            return Type(self.bounded, parts)
        if form is TypeForm.TUPLE:
            return Type(self.tuple_class, parts)
        if form is TypeForm.FUNCTION:
            return Type(self.function, parts)
        if form is TypeForm.BINDING:
            return Type(self.made(spelt.names[-1], BINDING), parts)
        if form is TypeForm.OTHER:
            return None
        return Type(self.in_library("Slice" if form is TypeForm.SLICE else "RawPointer"), parts[:1])

    def _name_other(self, spelt: Spelt, scope: Class, named: list[Class]) -> None:
        namespace = MACROS if spelt.form is TypeForm.MACRO else VALUES
        item = self.walk(spelt.names, self.tree.module_around(scope), namespace).item
        home = item.part if isinstance(item, Feature) else item
        if home and home.id >= 0:
            named.append(home)

    def head_of(self, path: Spelt, scope: Class, namespace: int, named: list[Class]) -> PathHead:
        """If the path is one name, or runs through modules alone, its end is looked up in `namespace`."""
        names = path.names
        if path.parts:
            known, *trait = [self.type_of(part, scope, named) for part in path.parts]
            return PathHead(None, known, names, trait[0] if trait else None)
        if names[0] == "Self":
            return PathHead(None, self.self_type(scope), names[1:])
        around = scope
        while around.outer and around.kind != facts.MODULE:
            if names[0] in around.variables:
                return PathHead(None, around.variables[names[0]].plain, names[1:])
            around = around.outer
        module = self.tree.module_around(scope)
        if len(names) == 1 and names[0] not in _PATH_KEYWORDS:  # most are, and these need no walk
            item = module.in_sight.get((names[0], namespace)) or self.in_sight(names[0], module, namespace)
            length = 1
        else:
            item, length = self.walk(names, module, namespace)
        if item is None and namespace == TYPES and len(names) == 1:  # a constant can be a type's argument
            item = self.in_sight(names[0], module, VALUES)
        if item is None:
            item = self.made(".".join(names[:length]), MISSING)
        if isinstance(item, Feature):
            if namespace == TYPES and item.id >= 0:
                named.append(item.part)
            return PathHead(item, None, names[length:])
        named.append(item)
        written = path.arguments[length - 1]
        if not written and item.kind in _NAMED_TYPES:
            return PathHead(item, item.plain, names[length:])
        arguments = tuple([self.type_of(each, scope, named) for each in written])
        return PathHead(item, self.applied(item, arguments), names[length:])

    def applied(self, cls: Class, arguments: tuple[Type | None, ...]) -> Type | None:
        """The type that a name with these arguments stands for."""
        if cls.kind == OUTSIDE:
            crate, _, rest = cls.name.partition(".")
            cls = self.library_twin(self.made(f"std.{rest}", OUTSIDE) if crate in STANDARD_CRATES else cls)
        if cls.kind == facts.TYPE_ALIAS:
            bindings = {variable: next(iter(variable.supers()), None) for variable in cls.variables.values()}
            bindings.update(zip(cls.variables.values(), arguments, strict=False))
            return substitute(self.aliased(cls), bindings)
        if cls.kind in (MISSING, facts.MODULE):
            return None
        return Type(cls, arguments) if arguments else cls.plain
