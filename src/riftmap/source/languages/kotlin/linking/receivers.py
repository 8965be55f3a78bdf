"""The steps that keep track of implicit receivers, and the order in which a name is looked for among them."""

from typing import Any, TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import LOCAL
from riftmap.source.languages.kotlin import library
from riftmap.source.languages.kotlin.linking.callables import CallableIndex, InFile, Overloads
from riftmap.source.languages.kotlin.linking.inference import MemberTypes
from riftmap.source.languages.kotlin.linking.overloads import Chooser
from riftmap.source.languages.kotlin.linking.world import Intersection, KotlinWorld, companion_of
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.outline import COMPANION, EXPECT, FILE, INNER, OBJECT
from riftmap.source.linking.nominal.classes import ALIAS, MISSING, OUTSIDE, Class, Type
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.generics import arguments_as, unify
from riftmap.source.linking.nominal.steps import INT, Operand
from riftmap.source.linking.writer import Writer

_COMMON_ROOTS = frozenset({"java", "javax", "kotlin", "kotlinx", "android", "androidx", "com", "org", "io", "platform"})
# Members of `Int` and `Long` that the JVM's classes lack. `library/` has them as extensions.
_BITWISE = frozenset({"and", "or", "xor", "shl", "shr", "ushr"})


class Receiver(Struct, frozen=True, gc=False):
    """One without a `label` cannot be called `this`. One whose type `is_name` offers only static members."""

    type: Type | None
    label: str
    extension_names: frozenset[str] = frozenset()


Receivers: TypeAlias = tuple[Receiver, ...]


class Level(Struct, gc=False):
    """Candidates of equal rank. They are members of `holder`, if of anything, and may be extensions of `extended`."""

    overloads: Overloads
    holder: Type | None
    extended: Type | None = None
    is_imported: bool = False


class KotlinKnowledge:
    """What the evaluations of all files share."""

    def __init__(self, world: KotlinWorld) -> None:
        self.world = world
        self.index = CallableIndex(world)
        self.chooser = Chooser(world)
        self.member_types = MemberTypes()
        self.silent_writer = Writer(world.register.numbering)
        self.constants = list(map(world.kotlin_type, world.constants()))
        self.constants[INT] = world.whole_literal.plain
        self.package_roots = {name.partition(".")[0] for name in world.own_packages} | _COMMON_ROOTS
        self._receivers: dict[Class, Receivers] = {}

    def receiver(self, known: Type | None, label: str) -> Receiver:
        return Receiver(known, label, self.index.extension_names(known.cls)) if known else Receiver(None, label)

    def own_receivers(self, cls: Class) -> Receivers:
        """An instance, and the companions of its class and of the bases of that."""
        companions = (companion_of(each) for each in (cls, *cls.base_chain()) if each.nested)
        return (
            self.receiver(cls.own_type, cls.declaration.name.partition("#")[0] or "this"),
            *[self.receiver(companion.plain, "") for companion in companions if companion],
        )

    def receivers_in(self, cls: Class) -> Receivers:
        """In the body of a class, the innermost first. Only an inner class has an instance of the one around it."""
        receivers = self._receivers.get(cls)
        if receivers is None:
            receivers = self.receivers_in(cls.outer) if cls.outer else ()
            if cls.kind not in (FILE, ALIAS):
                if not cls.declaration.flags & (INNER | LOCAL):
                    receivers = tuple(map(_without_instance, receivers))
                receivers = self.own_receivers(cls) + receivers
            self._receivers[cls] = receivers
        return receivers


def _without_instance(receiver: Receiver) -> Receiver:
    known = receiver.type
    return receiver if known is None or known.cls.kind in (OBJECT, COMPANION) else Receiver(known.cls.as_name, "")


class ReceiverEvaluation(FileEvaluation):
    """`contexts` has the receivers that each step of a context stands for."""

    world: KotlinWorld

    def __init__(self, knowledge: KotlinKnowledge, file: int, writer: Writer, body: Any) -> None:
        super().__init__(knowledge.world, file, writer, body)
        self.knowledge = knowledge
        self.values[-len(knowledge.constants) :] = knowledge.constants
        self.contexts: dict[Operand, Receivers] = {}

    def receivers(self, context: Operand) -> Receivers:
        return self.contexts[context] if context >= 0 else self.knowledge.receivers_in(self.scope)

    def value(self, operand: Operand) -> Type | None:
        """The name of a class stands for the object or the companion."""
        known = self.values[operand]
        return self.object_named(known.cls) if known and known.is_name else known

    def object_named(self, cls: Class) -> Type:
        if cls.kind in (OBJECT, COMPANION, OUTSIDE, MISSING):
            return cls.plain
        return (companion_of(cls) or self.world.made(f"{cls.name}.Companion", OUTSIDE if cls.id < 0 else OBJECT)).plain

    def on_receive(self, step: steps.Receive) -> None:
        around = self.receivers(step.context)
        label = step.label
        if label == steps.SAME_LABEL:
            label = next((each.label for each in around if each.label), "this")
        self.contexts[self.index] = (self.knowledge.receiver(self.values[step.value], label), *around)

    def on_enter(self, step: steps.Enter) -> None:
        around = self.contexts.get(step.context, ())
        self.contexts[self.index] = self.knowledge.own_receivers(self.scope) + around

    def on_kotlin_this(self, step: steps.This) -> Type | None:
        for receiver in self.receivers(step.context):
            if receiver.label and step.label in ("", receiver.label):
                return receiver.type
        return None

    def on_kotlin_super(self, step: steps.Super) -> Type | None:
        cls = self.scope
        while step.label not in ("", cls.declaration.name) and cls.outer:
            cls = cls.outer
        if named := self.values[step.named]:
            return Type(named.cls, arguments_as(cls.own_type, named.cls))
        supers = [known for known in cls.supers() if known.cls is not self.world.root] or cls.supers()
        return self.world.intersection(supers) if len(supers) > 1 else next(iter(supers), None)

    def on_narrow(self, step: steps.Narrow) -> Type | None:
        known = self.value(step.value)
        tested = self.values[step.tested]
        if known is None or tested is None or known.cls is self.world.null:
            return tested or known
        if tested.cls in known.cls.ancestors():
            return known
        if known.cls not in tested.cls.ancestors():
            return tested if isinstance(known.cls, Intersection) else self.world.intersection([tested, known])
        if not (known.arguments and tested.cls.variables):
            return tested
        bindings = dict.fromkeys(tested.cls.variables.values())
        bindings.update(zip(tested.cls.variables.values(), tested.arguments, strict=False))
        unify(Type(known.cls, arguments_as(tested.cls.own_type, known.cls)), known, bindings)
        return Type(tested.cls, tuple(bindings.values()))

    def levels_on(self, receiver: Type | None, name: str, receivers: Receivers, in_file: InFile) -> list[Level]:
        """For `receiver.name`: its members, the extensions in implicit receivers, and then those at the top level."""
        index = self.knowledge.index
        levels = []
        if receiver is not None:
            if receiver.is_name:
                if static := index.static_members(receiver.cls, name):
                    levels.append(Level(static, receiver))
                receiver = self.object_named(receiver.cls)
            if receiver.cls.declaration.flags & EXPECT:
                receiver = self.world.actual_for(receiver, self.file)
            if members := index.members(receiver.cls, name).plain:
                levels.append(Level(members, receiver))
            elif name in _BITWISE and (built_in := index.in_library(library.STANDARD, name).extensions):
                levels.append(Level(built_in, None, receiver))
        for each in receivers:
            if name in each.extension_names and each.type:
                extensions = index.members(each.type.cls, name).extensions
                levels += [Level(extensions, each.type, receiver)] if extensions else []
        for place in in_file.places:
            if place.extensions:
                levels.append(Level(place.extensions, place.holder, receiver, is_imported=True))
        if len(levels) > 1 and receiver is not None and receiver.cls is self.world.string:
            levels.append(levels.pop(0))  # Kotlin hides most of the methods of Java's strings
        return levels

    def levels_of(self, name: str, receivers: Receivers, in_file: InFile) -> list[Level]:
        """For a bare name: all that each receiver offers, from the innermost outwards, and then the top level."""
        index = self.knowledge.index
        has_extensions = False
        for each in receivers:
            has_extensions = has_extensions or name in each.extension_names
        for place in in_file.places:
            has_extensions = has_extensions or place.extensions is not None
        levels = []
        for each in receivers:
            known = each.type
            if known is not None and known.is_name:
                if static := index.static_members(known.cls, name):
                    levels.append(Level(static, known))
            elif has_extensions:
                levels += self.levels_on(known, name, receivers, in_file)
            elif known is not None and (members := index.members(known.cls, name).plain):
                levels.append(Level(members, known))
        for place in in_file.places:
            if place.plain:
                levels.append(Level(place.plain, place.holder, is_imported=True))
        return levels

    def may_offer_more(self, receivers: Receivers) -> bool:
        """Whether one of them may have members that are not known."""
        is_open = self.knowledge.chooser.is_open
        return any(each.type is None or each.type.cls.id < 0 or is_open(each.type.cls) for each in receivers)
