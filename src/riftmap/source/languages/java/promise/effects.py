"""What each step of a file becomes in compiled code: calls, field accesses and mentions of classes."""

from typing import NamedTuple

from riftmap.source.facts.outline import CONSTANT, PRIVATE, PROTECTED, STATIC
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import PRIMITIVE, Class, Feature, element, erase
from riftmap.source.linking.nominal.evaluate import Evaluation
from riftmap.source.linking.nominal.overloads import converts

Signature = tuple[Class | None, ...]
# Owner, name and parameter types. A constructor has no name.
Callee = tuple[Class | str | None, str, Signature | str]

_CLASS_LITERAL_CALLS: tuple[Callee, ...] = (
    ("Class", "forName", "String"),
    ("Throwable", "getMessage", ""),
    ("NoClassDefFoundError", "", "String"),
)


class Effect(NamedTuple):
    calls: tuple[Callee, ...] = ()
    classes: tuple[Class | None, ...] = ()
    # Its owner as compiled code names it, and its name.
    field: tuple[Class | None, str] | None = None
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
        owner = scope.world.resolve(qualifier, scope)[0]
        return owner[0].find(name)[0] if owner else None
    return scope.find(name)[0] or (_field_named(name, scope.outer) if scope.outer else None)


class Compiler:
    """`old` is for code without Java 5's syntax, in which a class literal is a cached call of `Class.forName`."""

    def __init__(self, evaluation: Evaluation, old: bool) -> None:
        self.evaluation, self.old = evaluation, old
        self.steps, self.values = evaluation.body.steps, evaluation.values
        self.classes = evaluation.world.files[evaluation.file]
        self.constants = set(steps.LITERALS)
        self.effects: dict[int, Effect] = {}

    def run(self) -> dict[int, Effect]:
        targets, constants, effects = self.evaluation.targets, self.constants, self.effects
        for index, step in enumerate(self.steps):
            operation = step[0]
            if index in targets:
                self.member_use(index, *targets[index])
            elif operation in (steps.PLUS, steps.ARITHMETIC):
                if step[1] in constants and step[2] in constants:
                    constants.add(index)
                elif operation == steps.PLUS and self.is_text(index):
                    effects[index] = self.concatenation(step[1], step[2])
            elif operation == steps.CAST:
                wanted, given = erase(self.values[step[1]]), erase(self.values[step[2]])
                if given is None or not converts(given, wanted, False):
                    effects[index] = Effect(classes=(self.class_in(step[1]),))
            elif operation == steps.CLASS and self.old:
                named = erase(self.values[step[1]])
                if named and named.kind != PRIMITIVE:
                    scope = self.classes[self.evaluation.body.scopes[index]]
                    effects[index] = Effect(_CLASS_LITERAL_CALLS, field=(scope, f"class${named.name}"))
        return effects

    def class_in(self, operand: int) -> Class | None:
        known = self.values[operand]
        return element(known)[0].erasure() if known else None

    def is_text(self, operand: int) -> bool:
        return self.values[operand] == self.values[steps.STRING]

    def concatenation(self, left: int, right: int) -> Effect:
        calls: list[Callee] = [("StringBuffer", "append", self.appended(right))]
        if left >= 0 and self.steps[left][0] == steps.PLUS and left in self.effects:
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
        name = known[0].name if known[0].kind == PRIMITIVE else "Object"
        return {"byte": "int", "short": "int", "null": "Object"}.get(name, name)

    def member_use(self, index: int, owner: Class | None, feature: Feature | None) -> None:
        step = self.steps[index]
        operation = step[0]
        scope = self.classes[self.evaluation.body.scopes[index]]
        is_foreign = feature and owner is not scope and feature.member.flags & (PRIVATE | PROTECTED)
        hidden = feature if feature and is_foreign and _needs_accessor(feature, owner, scope) else None
        mentioned = [owner, *feature.mentioned] if feature else [owner]
        on_this = bool(feature and not feature.member.flags & STATIC)
        if operation in (steps.NAME, steps.FIELD, steps.CASE):
            name = step[-1]
            # Without its class, a name in capitals is taken for a constant.
            if is_constant(feature) if feature else name.isupper():
                self.constants.add(index)
            else:
                extra = on_this if operation == steps.NAME else on_this - 1
                self.effects[index] = Effect((), tuple(mentioned), (owner, name), hidden, extra)
            return
        if operation == steps.DELEGATE and self.steps[step[1]][0] not in (steps.THIS, steps.SUPER):
            return  # an anonymous class's own constructor makes this call
        is_call = operation in (steps.CALL, steps.REFERENCE)
        operands = step[4 if operation == steps.CALL else 2 :] if operation != steps.REFERENCE else ()
        signature = feature.erased if feature else tuple(erase(self.values[operand]) for operand in operands)
        if feature and feature.owner is feature.owner.world.root:
            owner = mentioned[0] = feature.owner
        if owner and not is_call and owner.outer and not owner.declaration.flags & STATIC:
            mentioned.append(owner.outer)
        extra = (on_this if step[1] == steps.IMPLICIT else on_this - 1) if is_call and feature else 0
        self.effects[index] = Effect(
            ((owner, step[2] if is_call else "", signature),), tuple(mentioned), None, hidden, extra
        )


def _needs_accessor(feature: Feature, owner: Class | None, scope: Class) -> bool:
    flags = feature.member.flags
    if flags & PRIVATE:
        return feature.owner is not scope and feature.owner.file == scope.file
    if not flags & PROTECTED or owner is None or owner is scope or owner.file != scope.file:
        return False
    return feature.owner.declaration.namespace != scope.declaration.namespace and feature.owner not in scope.ancestors()
