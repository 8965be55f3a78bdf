"""The steps that call a function or a constructor."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from riftmap.source.languages.kotlin.linking.callables import InFile
from riftmap.source.languages.kotlin.linking.inference import call_bindings, class_bindings, with_bounds
from riftmap.source.languages.kotlin.linking.names import Found, LookupEvaluation
from riftmap.source.languages.kotlin.linking.overloads import LIKELY, MISFITS, WRONG_ARGUMENTS
from riftmap.source.languages.kotlin.linking.receivers import KotlinKnowledge, Level, Receivers
from riftmap.source.languages.kotlin.linking.world import Intersection
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.outline import COMPANION, FUNCTIONAL, INNER, OBJECT
from riftmap.source.linking.kinds import ACCESS, CALL, CREATE, SIGNATURE, TYPE, WRITTEN
from riftmap.source.linking.nominal.classes import (
    ALIAS,
    FUNCTION,
    MISSING,
    VARIABLE,
    Bindings,
    Class,
    Type,
    substitute,
)
from riftmap.source.linking.nominal.evaluation.findings import member_number
from riftmap.source.linking.nominal.generics import Arguments, unaliased
from riftmap.source.linking.nominal.register import is_top_level
from riftmap.source.linking.nominal.steps import IMPLICIT, Operand, TypeStep
from riftmap.source.linking.writer import NONE, Writer, outside_callee


class CallSite(Struct, gc=False):
    """What a call writes, and the implicit receivers where it stands."""

    arguments: Arguments
    labels: tuple[str, ...] = ()
    explicit: Arguments = ()
    receivers: Receivers = ()


class Resolution(Struct, gc=False):
    """What a call's lambdas need to know of it. `parameters` and `result` may have the variables of `bindings`."""

    arguments: Arguments
    parameters: Sequence[Type | None]
    result: Type | None
    bindings: Bindings


class InvocationEvaluation(LookupEvaluation):
    def __init__(self, knowledge: KotlinKnowledge, file: int, writer: Writer, body: Any) -> None:
        super().__init__(knowledge, file, writer, body)
        self.resolutions: dict[Operand, Resolution] = {}

    def on_kotlin_call(self, step: steps.Call) -> Type | None:
        explicit = self.values[step.type_arguments]
        receivers = self.receivers(step.context)
        site = CallSite(
            list(map(self.value, step.arguments)), step.labels, explicit.arguments if explicit else (), receivers
        )
        name = step.name
        in_file = self.knowledge.index.in_file(name, self.file)
        if step.receiver == IMPLICIT:
            if step.local != IMPLICIT and self._takes(self.value(step.local), site):
                return self.invoke_value(self.value(step.local), site)
            return self._call_bare_name(step, site, in_file)
        receiver = self.values[step.receiver]
        if receiver is None and step.receiver in self.prefixes and self.starts_a_package(self.prefixes[step.receiver]):
            return self._call_in_package(step, site)
        if receiver and name == "invoke" and self.is_function(receiver):
            return self.invoke_value(receiver, site)
        levels = self.levels_on(receiver, name, receivers, in_file)
        found = self.best(levels, in_file, site.arguments, site.labels) if levels else None
        is_sure = found is not None and found[0].grade <= LIKELY
        if step.local != IMPLICIT and not (is_sure and found and found[1].extended is None):
            local = self.values[step.local]
            if local and self.world.function_types.get(local.cls):
                return self.invoke_value(local, site)
        if found and is_sure:
            return self.call_function(found, site, receiver)
        return self._call_otherwise(name, receiver, site, found, levels, in_file)

    def _call_otherwise(
        self,
        name: str,
        receiver: Type | None,
        site: CallSite,
        found: Found | None,
        levels: list[Level],
        in_file: InFile,
    ) -> Type | None:
        """`receiver.name(...)` may also create a nested class, or invoke a property."""
        inner = self.nested_class(receiver.cls, name) if receiver else None
        if receiver and inner and (receiver.is_name or inner.declaration.flags & INNER):
            return self.create(inner, site)
        if (held := self.best(levels, in_file)) and (not found or self._holds_function(held)):
            return self.invoke_value(self.use_property(held, steps.READ, receiver), site)
        if found:
            return self.call_function(found, site, receiver)
        held = self.best(self.levels_of(name, site.receivers, in_file), in_file)
        known = self.type_of(held[0].feature) if held else None
        if held and known and self.world.function_types.get(known.cls):  # it takes the receiver
            return self.invoke_value(self.use_property(held, steps.READ), site)
        self.unknown_member(receiver, name, CALL, in_file)
        return None

    def _call_in_package(self, step: steps.Call, site: CallSite) -> Type | None:
        package = self.prefixes[step.receiver]
        self.extended.add(step.receiver)
        in_package = self.knowledge.index.in_package(package, step.name, self.file)
        if found := self.best(self.levels_of(step.name, (), in_package), in_package, site.arguments, site.labels):
            return self.call_function(found, site)
        if cls := self.class_in_package(package, step.name):
            return self.create(cls, site)
        self.unknown_member(None, step.name, CALL, in_package)
        return None

    def _call_bare_name(self, step: steps.Call, site: CallSite, in_file: InFile) -> Type | None:
        name = step.name
        levels = self.levels_of(name, site.receivers, in_file)
        found = self.best(levels, in_file, site.arguments, site.labels) if levels else None
        held = self.best(levels, in_file) if levels and (found is None or len(levels) > 1) else None
        if held and (found is None or (self._goes_before(held, found, levels) and self._holds_function(held))):
            return self.invoke_value(self.use_property(held, steps.READ), site)
        cls = self._class_called(name, site) if found is None or name[:1].isupper() else None
        if cls and (found is None or self._prefers_constructor(cls, found, site)):
            return self.create(cls, site)
        if found:
            return self.call_function(found, site)
        if step.local != IMPLICIT:
            return self.invoke_value(self.value(step.local), site)
        if self.count:
            self.writer.references += self.count
            self.edge(NONE, CALL, outside_callee("", name))
            if not in_file.is_outside and not self.may_come_from_outside(name, step.context):
                self.unresolved(name)
        return None

    def _goes_before(self, held: Found, found: Found, levels: list[Level]) -> bool:
        return found[0].grade > LIKELY or levels.index(held[1]) < levels.index(found[1])

    def _class_called(self, name: str, site: CallSite) -> Class | None:
        for receiver in site.receivers:
            inner = receiver.type.cls.member_types().get(name) if receiver.type else None
            if inner and inner.declaration.flags & INNER:
                return inner
        cls = self.world.lookup(name, self.scope)
        return cls if cls and cls.kind != VARIABLE and (cls.id >= 0 or name[:1].isupper()) else None

    def _prefers_constructor(self, cls: Class, found: Found, site: CallSite) -> bool:
        """A function may have the name of a class, as a factory."""
        choice, level = found
        if cls.id < 0 and (choice.grade <= LIKELY or (choice.feature.id >= 0 and choice.grade < WRONG_ARGUMENTS)):
            return False
        if choice.grade <= LIKELY and not level.is_imported:
            return False
        meant = unaliased(cls.plain).cls if cls.kind == ALIAS else cls
        constructor = self.knowledge.chooser.choose(meant.constructors(), None, site.arguments, site.labels, self.file)
        if constructor is None:
            is_default = meant.kind == "class" and not site.arguments and not meant.constructors()
            return is_default or (choice.grade > LIKELY and meant.kind != "interface")
        return constructor.grade <= choice.grade or (constructor.grade <= LIKELY and not is_top_level(cls.declaration))

    def is_function(self, known: Type) -> bool:
        return known.cls in self.world.function_types or known.cls.kind == FUNCTION

    def _holds_function(self, held: Found) -> bool:
        known = self.type_of(held[0].feature)
        return known is not None and (self.is_function(known) or bool(known.cls.find("invoke").methods))

    def _takes(self, local: Type | None, site: CallSite) -> bool:
        """Whether a call means the local of its name, and not a function further out."""
        if local is None or local.cls.kind == FUNCTION:
            return local is not None
        if local.cls not in self.world.function_types:
            return bool(local.cls.find("invoke").methods)
        if len(site.arguments) >= len(local.arguments):
            return False
        is_complete = len(site.arguments) == len(local.arguments) - 1 and not site.labels
        return not is_complete or MISFITS not in map(self.knowledge.chooser.fit, site.arguments, local.arguments)

    def invoke_value(self, function: Type | None, site: CallSite, written_on: Type | None = None) -> Type | None:
        if function is None:
            return None
        if self.is_function(function):
            if not function.arguments:
                return None
            parameters = function.arguments[:-1]
            given = parameters[max(0, len(parameters) - len(site.arguments)) :]
            self.resolutions[self.index] = Resolution(site.arguments, given, function.arguments[-1], {})
            return function.arguments[-1]
        in_file = self.knowledge.index.in_file("invoke", self.file)
        levels = self.levels_on(function, "invoke", site.receivers, in_file)
        found = self.best(levels, in_file, site.arguments, site.labels)
        return self.call_function(found, site, written_on) if found else None

    def call_function(self, found: Found, site: CallSite, written_on: Type | None = None) -> Type | None:
        choice, level = found
        feature = choice.feature
        if self.count:
            self.record(feature, level, CALL, written_on)
        bindings = class_bindings(feature.owner, level.holder) if feature.owner.variables else {}
        if feature.variables:
            variables = list(feature.variables.values())
            bindings |= call_bindings(choice, variables, level.extended, site.arguments, site.explicit)
        return self._resolved(Resolution(site.arguments, choice.parameters, self.type_of(feature), bindings))

    def _resolved(self, resolution: Resolution) -> Type | None:
        if resolution.arguments:
            self.resolutions[self.index] = resolution
        bindings = resolution.bindings
        return substitute(resolution.result, with_bounds(bindings)) if bindings else resolution.result

    def create(self, cls: Class, site: CallSite) -> Type | None:
        """`Name(...)` calls a constructor, converts a lambda, or invokes an object or a companion."""
        self.writer.references += self.count
        created = Type(cls, tuple(site.explicit))
        if cls.kind == ALIAS:
            self.edge(cls.id, TYPE | WRITTEN)
            created = unaliased(created)
            cls = created.cls
        if cls.kind == MISSING:
            self.unresolved(cls.name)
        if cls.id >= 0 and not self._has_constructor(cls, site):
            holder = self.object_named(cls)
            if cls.kind in (OBJECT, COMPANION) or holder.cls.find("invoke").methods:
                self.edge(cls.id, ACCESS | WRITTEN)
                return self.invoke_value(holder, site)
        return self.construct(created, site, CREATE | WRITTEN, cls.id)

    def _has_constructor(self, cls: Class, site: CallSite) -> bool:
        if cls.declaration.flags & FUNCTIONAL:
            return len(site.arguments) == 1 and site.arguments[0] is not None and self.is_function(site.arguments[0])
        if cls.kind != "class" or not cls.nested:
            return cls.kind == "class"
        choice = self.knowledge.chooser.choose(cls.constructors(), None, site.arguments, site.labels, self.file)
        return choice.grade <= LIKELY if choice else not site.arguments and not cls.constructors()

    def construct(self, created: Type, site: CallSite, kind: int, target: int) -> Type | None:
        cls = created.cls
        variables = list(cls.variables.values())
        choice = self.knowledge.chooser.choose(cls.constructors(), None, site.arguments, site.labels, self.file)
        if choice is None:
            if kind != CALL:
                self.edge(target, kind, NONE if cls.kind == "interface" else outside_callee(cls.name, ""))
            if cls.kind != "interface" or len(site.arguments) != 1:
                return created
            return self._resolved(
                Resolution(site.arguments, [cls.own_type], cls.own_type, class_bindings(cls, created))
            )
        self.edge(target, kind, member_number(choice.feature))
        for mentioned in choice.feature.signature:
            self.edge(mentioned, SIGNATURE)
        bindings = call_bindings(choice, variables, None, site.arguments, created.arguments) if variables else {}
        return self._resolved(Resolution(site.arguments, choice.parameters, cls.own_type, bindings))

    def on_construct(self, step: steps.Construct) -> Type | None:
        created = self.values[step.created]
        if created is None:
            return None
        if isinstance(created.cls, Intersection):
            created = self.scope.supers()[0]
        written = self.body.steps[step.created]
        kind = CREATE if isinstance(written, TypeStep) and written.kind == CREATE else CALL
        return self.construct(created, CallSite(list(map(self.value, step.arguments)), step.labels), kind, NONE)
