"""The steps that name a type or a field."""

from riftmap.source.facts.outline import FIELD
from riftmap.source.linking.kinds import ACCESS, EXTENDS, IMPLEMENTS, TYPE, WRITES, WRITTEN
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import INTERFACE_KINDS, MISSING, OUTSIDE, Class, Feature, Type
from riftmap.source.linking.nominal.evaluation.findings import StepFindings
from riftmap.source.linking.writer import NONE

_MAX_PREFIX = 200  # characters of a name that is reported as unresolved


class NameEvaluation(StepFindings):
    def on_type(self, step: steps.TypeStep) -> Type | None:
        kind = step.kind
        scope = self.world.header_scope(self.scope) if kind in (EXTENDS, IMPLEMENTS) else self.scope
        resolved = scope.types.get(step.text) or self.world.resolve(step.text, scope)
        for cls in resolved.named:
            self.writer.references += self.count
            if cls.id >= 0:
                self.edge(cls.id, (self.world.kind_of_base(cls, self.scope) if kind == EXTENDS else kind) | WRITTEN)
            elif cls.kind == MISSING:
                self.unresolved(cls.name)
            elif "." in step.text and cls.name in step.text:
                self._written_in_full(cls)
            kind = TYPE  # of its type arguments
        return resolved.type

    def _written_in_full(self, cls: Class) -> None:
        if "." in cls.name and self.count and (library := self.world.library_of(cls.name)):
            self.writer.use_library(self.index, self.scope.id, library, cls.name)

    def on_this(self, step: steps.ThisStep) -> Type:
        named = self.values[step.qualifier]
        return (named.cls if named else self.scope.whole).own_type

    def on_super(self, step: steps.SuperStep) -> Type | None:
        named = self.values[step.qualifier]
        if named and named.cls.kind in INTERFACE_KINDS:
            return named.cls.plain
        supers = (named.cls if named else self.scope.whole).supers()
        return supers[0] if supers else None

    def on_name(self, step: steps.NameStep) -> Type | None:
        name = step.name
        around: Class | None = self.scope
        while around:
            whole = around.whole
            if field := whole.find(name).field:
                return self.access(whole.own_type if field.is_generic else whole.plain, field, step)
            around = around.outer
        for cls in self.world.static_imports(name, self.scope):
            if (field := cls.find(name).field) or cls.kind == OUTSIDE:
                return self.access(cls.as_name, field, step)
        if named := self.world.lookup(name, self.scope):
            return self.named_class(named)
        return self.other_name(name)

    def other_name(self, name: str) -> Type | None:
        """A name that is neither a field nor a class."""
        self.prefixes[self.index] = name
        return None

    def named_class(self, cls: Class) -> Type:
        self.writer.references += self.count
        if cls.kind == MISSING:
            self.unresolved(cls.name)
        return cls.as_name

    def on_field(self, step: steps.FieldStep) -> Type | None:
        receiver = self.values[step.receiver]
        if receiver is None:
            return self._extend_prefix(step) if step.receiver in self.prefixes else self.access(None, None, step)
        field = receiver.cls.find(step.name).field
        if field is None and (inner := receiver.cls.member_types().get(step.name)):
            return self.named_class(inner)
        return self.access(receiver, field, step)

    def access(
        self, receiver: Type | None, field: Feature | None, step: steps.NameStep | steps.FieldStep
    ) -> Type | None:
        """Reads or writes a field or a property, and gives its type."""
        if not (step.writes and field and field.member.role == FIELD):
            self.refer(receiver, field, step.name, ACCESS)
        elif step.reads:
            self.refer(receiver, field, step.name, ACCESS)
            self.edge(NONE, ACCESS | WRITES, field.id)
        else:
            self.refer(receiver, field, step.name, ACCESS | WRITES)
        return self.result_of(field, receiver) if field else None

    def _extend_prefix(self, step: steps.FieldStep) -> Type | None:
        self.extended.add(step.receiver)
        prefix = self.prefixes[step.receiver]
        if cls := self.world.qualified(prefix, step.name, self.scope):
            if cls.id < 0:
                self._written_in_full(cls)
            return self.named_class(cls)
        self.prefixes[self.index] = f"{prefix}.{step.name}"[:_MAX_PREFIX]
        return None

    def report_prefix(self) -> None:
        """The step in hand is a dotted name that led nowhere."""
        self.writer.references += self.count
        if not self.world.may_be_outside(self.prefixes[self.index], self.scope):
            self.unresolved(self.prefixes[self.index])

    def on_case(self, step: steps.CaseStep) -> Type | None:
        selector = self.values[step.selector]
        label = steps.NameStep(step.name)
        if selector and selector.cls.kind == "enum":
            return self.access(selector, selector.cls.find(step.name).field, label)
        return self.on_name(label)

    def on_class_literal(self, step: steps.ClassLiteralStep) -> Type | None:
        return self.world.class_of(self.values[step.named])

    def on_static(self, step: steps.StaticStep) -> Type | None:
        known = self.values[step.named]
        if known and known.is_name:
            self.edge(known.cls.id, TYPE | WRITTEN)
        return known if known is None or known.arguments else known.cls.as_name
