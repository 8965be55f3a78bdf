"""The steps that name something: types, paths, patterns and fields."""

from riftmap.source.facts.outline import FIELD, IMPLIED, MACRO, STATIC
from riftmap.source.languages.rust.linking.members import Offer, PickedMember, RustWorld
from riftmap.source.languages.rust.linking.modules import MACROS, TYPES, VALUES, Item
from riftmap.source.languages.rust.linking.traits import bindings_of_type
from riftmap.source.languages.rust.linking.types import PathHead
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.languages.rust.vocabulary.notation import TypeForm, read_spelt
from riftmap.source.linking.kinds import ACCESS, ANNOTATION, CALL, CREATE, EXPAND, SIGNATURE, TYPE, WRITES, WRITTEN
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import MISSING, OUTSIDE, VARIABLE, Class, Feature, Type
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.generics import Arguments
from riftmap.source.linking.writer import NONE, Writer, outside_callee

_MAKING_NAMES = frozenset({"new", "default", "from", "with_capacity"})  # by convention these give `Self`
_VARIANT_SHAPE = "variant"


class PathEvaluation(FileEvaluation):
    """`named` has the items that the file's code names, and `traits` those whose methods it calls."""

    world: RustWorld

    def __init__(self, world: RustWorld, file: int, writer: Writer) -> None:
        super().__init__(world, file, writer)
        self.named: set[Item] = set()
        self.traits: set[Class] = set()
        self.choices: dict[int, PickedMember] = {}
        self.is_loose = False  # the path in hand need not mean anything
        self._variants: dict[Class, Feature] = {}
        declared = self.classes
        self.classes = declared + [_scope_of(declared[unit.scope], unit.member) for unit in reversed(self.body.units)]

    def unresolved(self, name: str) -> None:
        if not self.is_loose:
            super().unresolved(name)

    # Types

    def on_type(self, step: steps.TypeStep) -> Type | None:
        kind = step.kind
        text = step.text
        if kind == ANNOTATION:
            self.use_macro(text, ANNOTATION)
            return None
        if kind < 0:
            return self._loose(step)
        resolved = self.scope.types.get(text) or self.world.resolve(text, self.scope)
        if self.count:
            for cls in resolved.named:
                self.name_class(cls, kind)
                kind = TYPE  # of its type arguments
        return self.world.instantiate(resolved.type, {}) if "::" in text else resolved.type

    def _loose(self, step: steps.TypeStep) -> Type | None:
        self.is_loose = True
        known = None
        if step.text.endswith("!"):
            self.use_macro(step.text[:-1], EXPAND)
        else:
            known = self.path_value(step.text, [] if step.kind == facts.LOOSE_CALL else None)
        self.is_loose = False
        return known

    def name_class(self, cls: Class, kind: int) -> None:
        """The file itself writes the name."""
        if cls.kind == MISSING and self.is_loose:
            return
        self.writer.references += self.count
        self.named.add(cls)
        if cls.id >= 0:
            self.edge(cls.id, kind | WRITTEN)
        elif cls.kind == MISSING:
            self.unresolved(cls.name)
        elif cls.kind == OUTSIDE and self.count and not self.is_loose and not self.world.is_in_prelude(cls):
            self.writer.use_library(self.index, self.scope.id, cls.name.partition(".")[0], cls.name)

    def on_this(self, step: steps.ThisStep) -> Type | None:  # type: ignore[override]
        return self.world.self_type(self.scope)

    def use_macro(self, path: str, kind: int) -> Feature | None:
        """One that the project does not define is the compiler's or a library's."""
        names = tuple("".join(path.split()).split("::"))
        macro = self.world.walk(names, self.world.tree.module_around(self.scope), MACROS).item if names[-1] else None
        if isinstance(macro, Class):
            if macro.kind == OUTSIDE:
                self.name_class(macro, kind)
            return None
        self.writer.references += self.count
        if macro and macro.member.flags & MACRO:
            self.named.add(macro)
            self.edge(macro.part.id, kind | WRITTEN)
        return macro

    # Paths

    def on_name(self, step: steps.NameStep) -> Type | None:
        return self.path_value(step.name, None)

    def path_value(self, text: str, given: Arguments | None) -> Type | None:
        """The value of a path, or with arguments the result of its call."""
        path = read_spelt(text)
        if path.form is not TypeForm.PATH:
            return None
        named: list[Class] = []
        head = self.world.head_of(path, self.scope, VALUES, named)
        if self.is_loose and not head.rest and named and named[0].kind == MISSING:
            named.clear()
            head = self.world.head_of(path, self.scope, TYPES, named)
        explicit = (
            [self.world.type_of(each, self.scope, named) for each in path.arguments[-1]] if path.arguments[-1] else ()
        )
        item = head.item
        makes_it = given is not None and not head.rest and head.known is not None and head.known.cls.id >= 0
        for cls in named:
            if cls is not item or cls.id < 0 or not head.rest:
                self.name_class(cls, CREATE if makes_it and cls is item else TYPE)
        if head.rest:
            return self._associated_value(head, given, explicit)
        if isinstance(item, Class) and item.kind == OUTSIDE:
            return self._outside_value(item, given, explicit)
        if isinstance(item, Feature):
            self.named.add(item)
            return self.use(PickedMember(Offer(item, None, None), None), given, explicit, WRITTEN)
        return self._created(head.known, given) if head.known and given is not None else head.known

    def _outside_value(self, item: Class, given: Arguments | None, explicit: Arguments) -> Type | None:
        described = self.world.described(item)
        if given is not None:
            self.edge(NONE, CALL, outside_callee(item.name, ""))
        if isinstance(described, Feature) and given is not None:
            choice = self.choices[self.index] = PickedMember(Offer(described, None, None), None)
            return self.result(choice, given, explicit)
        return None

    def _created(self, known: Type, given: Arguments) -> Type:
        """A tuple struct."""
        cls = known.cls
        self._call_implied_constructor(cls)
        if not cls.variables or known.arguments:
            return known
        bindings = bindings_of_type(known)
        for (field, *_), argument in zip(cls.features().values(), given, strict=False):
            self.world.unify(field.resolved().result, argument, bindings)
        return Type(cls, tuple(bindings.values()))

    def _associated_value(self, head: PathHead, given: Arguments | None, explicit: Arguments) -> Type | None:
        """`Type::name`, `Trait::name` or `<Type as Trait>::name`."""
        world = self.world
        known = world.instantiate(head.known, {}) if head.known and head.known.cls in world.projections else head.known
        *between, name = head.rest
        for each in between:
            known = world.associated(known, each)
        trait = head.trait
        first = given[0] if given else None
        if known and known.cls.kind == facts.TRAIT:
            trait = known
            known = first if _is_method(trait.cls, name) else None
        elif known and known.cls.kind == OUTSIDE and first and first.cls.id >= 0:
            offers = world.offers_of(first.cls).get(name, ())
            if any(each.trait and each.trait.cls is known.cls for each in offers):  # as in `Display::fmt(coin, f)`
                trait = known
                known = first
        choice = self._associated_choice(known, trait, name, given or ())
        item = head.item
        if isinstance(item, Class) and item.id >= 0:
            self.named.add(item)
            if choice is None or choice.offer.feature.part.file != item.file or not (known and known.cls is item):
                self.edge(item.id, TYPE | WRITTEN)
        elif isinstance(item, Feature):
            self.use(PickedMember(Offer(item, None, None), None), None, (), WRITTEN)
        if choice is None:
            self.use_unknown(known or trait, name, ACCESS if given is None else CALL)
            is_variant = name[:1].isupper() and not name.isupper()
            return known if is_variant or (given is not None and name in _MAKING_NAMES) else None
        if given and not choice.offer.feature.member.flags & STATIC:
            choice.receiver = given[0] if known and given[0] and given[0].cls is known.cls else choice.receiver
            given = given[1:]
        return self.use(choice, given, explicit, WRITTEN)

    def _associated_choice(
        self, known: Type | None, trait: Type | None, name: str, given: Arguments
    ) -> PickedMember | None:
        world = self.world
        if known and known.cls.kind == facts.ENUM and name in known.cls.features():
            return PickedMember(Offer(known.cls.features()[name][0], None, None), known)
        if known and (offer := world.offer(known, name, self.scope, given, trait=trait.cls if trait else None)):
            return PickedMember(offer, known)
        if trait and name in trait.cls.features():
            return PickedMember(Offer(trait.cls.features()[name][0], None, trait), known)
        return world.of_any_type(known, name) if known else None

    # Members

    def use(
        self, choice: PickedMember, given: Arguments | None, explicit: Arguments = (), written: int = 0
    ) -> Type | None:
        """A use of a function, a constant or a variant, which is a call if arguments are `given`. Gives its value."""
        feature = choice.offer.feature
        if not feature.is_resolved:
            feature.resolved()
        member = feature.member
        self.choices[self.index] = choice
        if self.count:
            self._refer(choice, (ACCESS if member.role == FIELD else CALL) | written)
        result = self.result(choice, given or (), explicit) if feature.is_generic else feature.result
        is_function = member.role != FIELD or member.parameters
        if given is None:
            return Type(self.world.function, (result,)) if is_function else result
        return result if is_function else self.result_of_closure(result)

    def result(self, choice: PickedMember, given: Arguments, explicit: Arguments) -> Type | None:
        """The type of a member, or of what it returns."""
        bindings = self.world.bindings_of_call(choice, given, explicit)
        return self.world.instantiate(choice.offer.feature.result, bindings)

    def result_of_closure(self, closure: Type | None) -> Type | None:
        """What a call of a value gives."""
        function = self.world.as_function(closure)
        return function.arguments[0] if function else None

    def _refer(self, choice: PickedMember, kind: int) -> None:
        """As in compiled code, it is a use of the type that it is made on, even if a trait has its code."""
        writer = self.writer
        writer.references += self.count
        feature = choice.offer.feature
        member = feature.member
        cls = choice.receiver.cls if choice.receiver else feature.part
        if choice.offer.trait:
            self.traits.add(choice.offer.trait.cls)
        if feature.id < 0:
            if member.role != FIELD:
                is_derived = choice.offer.impl is not None and choice.offer.impl.cls is cls
                callee = outside_callee(cls.name, member.name)
                writer.refer(self.index, self.scope.id, cls.id if is_derived else NONE, kind, callee)
            return
        target = cls.id if cls.id >= 0 and cls.kind != VARIABLE else feature.part.id
        writer.refer(self.index, self.scope.id, target, kind, NONE if member.flags & IMPLIED else feature.id)
        for mentioned in feature.signature:
            writer.refer(self.index, self.scope.id, mentioned, SIGNATURE)

    def use_unknown(self, known: Type | None, name: str, kind: int) -> None:
        """A member that the project does not declare. It is a library's, if the type or one of its traits is."""
        self.writer.references += self.count
        cls = known.cls if known else None
        is_outside = known is not None and self._may_have_more(known, kind)
        callee = outside_callee(cls.name if cls else "", name) if kind == CALL else NONE
        self.edge(cls.id if cls and not is_outside else NONE, kind, callee)
        if not is_outside:
            self.unresolved(f"{cls.name if cls and cls.kind != VARIABLE else '?'}.{name}")

    def _may_have_more(self, known: Type, kind: int) -> bool:
        world = self.world
        for each in world.dereferenced(known):
            cls = each.cls
            if cls.id < 0 and cls.kind != VARIABLE:
                return True
            traits = world.bounds_of(each) or [impl.trait for impl in world.impls_of(cls) if impl.trait]
            if kind == CALL and any(trait.cls.id < 0 for trait in traits):
                return True
        return False

    def on_field(self, step: steps.FieldStep) -> Type | None:
        name = step.name
        receiver = self.values[step.receiver]
        if receiver and receiver.cls.kind == facts.STRUCT and (fields := receiver.cls.features().get(name)):
            return self.use_field(receiver, fields[0], ACCESS | WRITES * step.writes)  # saves starting a generator
        for known in self.world.dereferenced(receiver):
            cls = known.cls
            if cls.kind in (facts.STRUCT, facts.UNION) and (fields := cls.features().get(name)):
                return self.use_field(known, fields[0], ACCESS | WRITES * step.writes)
            names = self._variants[cls].member.depends if cls in self._variants else ()
            if name in names or (cls is self.world.tuple_class and name.isdecimal()):
                return argument_at(known, names.index(name) if names else int(name))
        self.use_unknown(receiver, name, ACCESS)
        return None

    def use_field(self, known: Type, field: Feature, kind: int) -> Type | None:
        """Gives its type."""
        field.resolved()
        if self.count and field.id >= 0:
            self.writer.references += self.count
            self.writer.refer(self.index, self.scope.id, known.cls.id, kind, field.id)
            for mentioned in field.signature:
                self.writer.refer(self.index, self.scope.id, mentioned, SIGNATURE)
        return self.world.instantiate(field.result, bindings_of_type(known)) if field.is_generic else field.result

    # Patterns

    def on_case(self, step: steps.CaseStep) -> Type | None:
        """Without a selector it is the path of a struct expression, which `on_new` uses."""
        return self.shape(step.name, self.values[step.selector], TYPE)

    def shape(self, text: str, selector: Type | None, kind: int) -> Type | None:
        """A struct, or the fields of a variant as the arguments of a type."""
        world = self.world
        path = read_spelt(text)
        if path.form is not TypeForm.PATH:
            return None
        named: list[Class] = []
        head = world.head_of(path, self.scope, TYPES, named)
        known = head.known
        variant = head.item if isinstance(head.item, Feature) else None
        if head.rest and known and known.cls.kind == facts.ENUM and head.rest[0] in known.cls.features():
            variant = known.cls.features()[head.rest[0]][0]
        elif head.rest or not (variant or known):
            self.path_value(text, None)  # a constant
            return world.associated(known, head.rest[0]) if len(head.rest) == 1 else None
        for cls in named if self.count else ():
            if variant and cls is variant.part:
                self.named.add(cls)
            else:
                self.name_class(cls, kind if cls is head.item and not variant else TYPE)
        holder = variant.part if variant else known.cls if known else None
        if selector and selector.cls is holder:
            known = selector
        elif selector:
            known = next((each for each in world.dereferenced(selector) if each.cls is holder), known)
        return self._fields_of(variant, known) if variant else known

    def _fields_of(self, variant: Feature, known: Type | None) -> Type | None:
        variant.resolved()
        if self.count:
            self.named.add(variant)
            self._refer(PickedMember(Offer(variant, None, None), None), ACCESS | WRITTEN)
        if not variant.parameters:
            return None
        cls = self.world.made(f"{variant.part.name}.{variant.member.name} {variant.id}", _VARIANT_SHAPE)
        self._variants[cls] = variant
        if not variant.part.variables:
            return Type(cls, variant.parameters)
        bindings = bindings_of_type(known or variant.part.plain)
        return Type(cls, tuple([self.world.instantiate(each, bindings) for each in variant.parameters]))

    def on_new(self, step: steps.NewStep | steps.DelegateStep) -> Type | None:
        path = self.body.steps[step.created]
        known = self.shape(path.name, None, CREATE) if isinstance(path, steps.CaseStep) else None
        if known and known.cls in self._variants:
            return self._variants[known.cls].part.plain
        if known:
            self._call_implied_constructor(known.cls)
        return known

    def _call_implied_constructor(self, cls: Class) -> None:
        """To write out another struct is a call, as `new` is elsewhere. A type that builds itself calls nothing."""
        own = self.world.self_type(self.scope)
        if own is None or own.cls is not cls:
            self.edge(NONE, CREATE, outside_callee(cls.name, ""))


def argument_at(known: Type, position: int) -> Type | None:
    """Such as an item of a tuple."""
    return known.arguments[position] if position < len(known.arguments) else None


def _is_method(trait: Class, name: str) -> bool:
    return any(not feature.member.flags & STATIC for feature in trait.features().get(name, ()))


def _scope_of(holder: Class, member: int) -> Class:
    """Where the names in a unit are looked up. A generic function has a scope of its own."""
    if member < 0 or not holder.declaration.members[member].type_parameters:
        return holder
    written = holder.declaration.members[member]
    function = next(each for each in holder.features()[written.name] if each.member is written)
    scope = next(iter(function.resolved().variables.values())).outer or holder
    scope.id = holder.id
    return scope
