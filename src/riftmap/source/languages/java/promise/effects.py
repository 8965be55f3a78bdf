"""What each step of a file becomes in compiled code: calls, field accesses and mentions of classes."""

from typing import TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import CONSTANT, PRIVATE, PROTECTED, STATIC
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import PRIMITIVE, Class, Feature, element, erase
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.overloads import converts

Signature = tuple[Class | None, ...]
# Owner, name and parameter types. A constructor has no name.
Callee = tuple[Class | str | None, str, Signature | str]

_CLASS_LITERAL_CALLS: tuple[Callee, ...] = (
    ("Class", "forName", "String"),
    ("Throwable", "getMessage", ""),
    ("NoClassDefFoundError", "", "String"),
)


_CallingStep: TypeAlias = steps.Invocation | steps.ReferenceStep
_CALLING_STEPS = (steps.CallStep, steps.NewStep, steps.DelegateStep, steps.ReferenceStep)
_OWN_OR_BASE = (steps.ThisStep, steps.SuperStep)


class FieldName(Struct, frozen=True, gc=False):
    """`owner` is the class that compiled code names."""

    owner: Class | None
    name: str


class Effect(Struct, frozen=True, gc=False):
    calls: tuple[Callee, ...] = ()
    classes: tuple[Class | None, ...] = ()
    field: FieldName | None = None
    # A member that the class can reach only through an accessor of the class in `field` or `calls`.
    hidden: Feature | None = None
    instructions: int = 0


def is_constant(field: Feature, depth: int = 0) -> bool:
    """A final field whose value the compiler works out and copies into its users."""
    if not field.member.flags & CONSTANT or depth > 20:
        return False
    for name in field.member.depends:
        used = _field_named(name, field.part)
        if used and not is_constant(used, depth + 1):
            return False
    return True


def _field_named(dotted: str, scope: Class) -> Feature | None:
    qualifier, _, name = dotted.rpartition(".")
    if qualifier:
        owner = scope.world.resolve(qualifier, scope).type
        return owner.cls.find(name).field if owner else None
    return scope.find(name).field or (_field_named(name, scope.outer) if scope.outer else None)


class Compiler:
    """`old` is for code without Java 5's syntax, in which a class literal is a cached call of `Class.forName`."""

    def __init__(self, evaluation: FileEvaluation, old: bool) -> None:
        self.evaluation = evaluation
        self.old = old
        self.steps = evaluation.body.steps
        self.values = evaluation.values
        self.classes = evaluation.classes
        self.constants = set(steps.LITERALS)
        self.effects: dict[int, Effect] = {}

    def run(self) -> dict[int, Effect]:
        """The effect of each step that has one."""
        targets = self.evaluation.targets
        for index, step in enumerate(self.steps):
            if index in targets:
                self.member_use(index, targets[index].owner, targets[index].feature)
            elif isinstance(step, (steps.PlusStep, steps.ArithmeticStep)):
                if step.left in self.constants and step.right in self.constants:
                    self.constants.add(index)
                elif isinstance(step, steps.PlusStep) and self.is_text(index):
                    self.effects[index] = self.concatenation(step.left, step.right)
            elif isinstance(step, steps.CastStep):
                given = erase(self.values[step.value])
                if given is None or not converts(given, erase(self.values[step.wanted])):
                    self.effects[index] = Effect(classes=(self.class_in(step.wanted),))
            elif self.old and isinstance(step, steps.ClassLiteralStep):
                named = erase(self.values[step.named])
                if named and named.kind != PRIMITIVE:
                    cache = FieldName(self.scope_of(index), f"class${named.name}")
                    self.effects[index] = Effect(_CLASS_LITERAL_CALLS, field=cache)
        return self.effects

    def scope_of(self, index: int) -> Class:
        return self.classes[self.evaluation.body.scopes[index]]

    def class_in(self, operand: int) -> Class | None:
        known = self.values[operand]
        return element(known).cls.erasure() if known else None

    def is_text(self, operand: int) -> bool:
        return self.values[operand] == self.values[steps.STRING]

    def concatenation(self, left: int, right: int) -> Effect:
        calls: list[Callee] = [("StringBuffer", "append", self.appended(right))]
        if left >= 0 and isinstance(self.steps[left], steps.PlusStep) and left in self.effects:
            return Effect(tuple(calls))
        calls += ("StringBuffer", "", "String"), ("StringBuffer", "toString", "")
        if left in self.constants and self.is_text(left):
            return Effect(tuple(calls), instructions=4)
        kind = self.appended(left)
        return Effect((*calls, ("String", "valueOf", "Object" if kind == "String" else kind)), instructions=5)

    def appended(self, operand: int) -> str:
        known = self.values[operand]
        if known is None or self.is_text(operand):
            return "String"
        name = known.cls.name if known.cls.kind == PRIMITIVE else "Object"
        return {"byte": "int", "short": "int", "null": "Object"}.get(name, name)

    def member_use(self, index: int, owner: Class | None, feature: Feature | None) -> None:
        step = self.steps[index]
        hidden = None
        if feature and feature.member.flags & (PRIVATE | PROTECTED):
            scope = self.scope_of(index)
            if owner is not scope and _needs_accessor(feature, owner, scope):
                hidden = feature
        if isinstance(step, (steps.NameStep, steps.FieldStep, steps.CaseStep)):
            # Without its class, a name in capitals is taken for a constant.
            if is_constant(feature) if feature else step.name.isupper():
                self.constants.add(index)
            else:
                classes = (owner, *feature.mentioned) if feature else (owner,)
                extra = _receiver_instructions(feature, is_written=not isinstance(step, steps.NameStep))
                self.effects[index] = Effect((), classes, FieldName(owner, step.name), hidden, extra)
        elif isinstance(step, _CALLING_STEPS):
            if isinstance(step, steps.DelegateStep) and not isinstance(self.steps[step.created], _OWN_OR_BASE):
                return  # an anonymous class's own constructor makes this call
            self.effects[index] = self.call(step, owner, feature, hidden)

    def call(self, step: _CallingStep, owner: Class | None, feature: Feature | None, hidden: Feature | None) -> Effect:
        if feature:
            signature = feature.erased
            if feature.owner is feature.owner.world.root:
                owner = feature.owner
        else:
            operands = () if isinstance(step, steps.ReferenceStep) else step.arguments
            signature = tuple(erase(self.values[operand]) for operand in operands)
        classes = (owner, *feature.mentioned) if feature else (owner,)
        if isinstance(step, (steps.CallStep, steps.ReferenceStep)):
            extra = _receiver_instructions(feature, is_written=step.receiver != steps.IMPLICIT) if feature else 0
            return Effect(((owner, step.name, signature),), classes, None, hidden, extra)
        if owner and owner.outer and not owner.declaration.flags & STATIC:
            classes += (owner.outer,)
        return Effect(((owner, "", signature),), classes, None, hidden)


def _receiver_instructions(feature: Feature | None, is_written: bool) -> int:
    """The estimate from syntax counts one for a receiver that is written. An instance's member needs one, no other."""
    return bool(feature and not feature.member.flags & STATIC) - is_written


def _needs_accessor(feature: Feature, owner: Class | None, scope: Class) -> bool:
    flags = feature.member.flags
    if flags & PRIVATE:
        return feature.owner is not scope and feature.owner.file == scope.file
    if not flags & PROTECTED or owner is None or owner is scope or owner.file != scope.file:
        return False
    return feature.owner.declaration.namespace != scope.declaration.namespace and feature.owner not in scope.ancestors()
