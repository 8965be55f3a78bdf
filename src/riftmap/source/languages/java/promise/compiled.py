"""A file's classes with the methods and fields that a compiler would give them."""

from collections import Counter
from dataclasses import dataclass, field

from riftmap.source.facts.outline import ABSTRACT, CONSTRUCTOR, FIELD, PUBLIC, STATIC, Unit
from riftmap.source.languages.java.promise.effects import Callee, Compiler, Effect, Signature, is_constant
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import INTERFACE_KINDS, Class, Feature
from riftmap.source.linking.nominal.evaluate import Evaluation

STATIC_INITIALISER = "<clinit>"


@dataclass(slots=True)
class Method:
    """A constructor has no name. `reads` and `writes` hold (owner, name)."""

    name: str
    parameters: Signature
    flags: int
    throws: bool = False
    calls: set[Callee] = field(default_factory=set)
    reads: set[tuple[Class | None, str]] = field(default_factory=set)
    writes: set[tuple[Class | None, str]] = field(default_factory=set)
    instructions: int = 0
    jumps: int = 0


@dataclass(slots=True)
class Compiled:
    cls: Class
    methods: list[Method] = field(default_factory=list)
    # The flags and the element class of each field, by name.
    fields: dict[str, tuple[int, Class | None]] = field(default_factory=dict)
    uses: set[Class | None] = field(default_factory=set)


class FileCompiler:
    def __init__(self, evaluation: Evaluation, old: bool) -> None:
        self.evaluation, self.steps = evaluation, evaluation.body.steps
        self.effects = Compiler(evaluation, old).run()
        self.writes = {
            index for index, step in enumerate(self.steps) if step[0] == steps.WRITE and step[1] in self.effects
        }
        self.compiled = {cls: Compiled(cls) for cls in evaluation.world.files[evaluation.file]}
        self.accessors: dict[tuple[Class, Feature, str], Method] = {}

    def run(self) -> list[Compiled]:
        units: dict[tuple[int, int], list[Unit]] = {}
        for unit in self.evaluation.body.units:
            units.setdefault((unit.scope, unit.member), []).append(unit)
        for scope, compiled in enumerate(self.compiled.values()):
            self.compile_class(compiled, scope, units)
        for (owner, _, _), accessor in self.accessors.items():
            self.compiled[owner].methods.append(accessor)
        return list(self.compiled.values())

    def compile_class(self, compiled: Compiled, scope: int, units: dict[tuple[int, int], list[Unit]]) -> None:
        cls = compiled.cls
        compiled.uses.update(parent for parent, _ in cls.supers())
        if cls.outer and not cls.declaration.flags & STATIC:
            compiled.uses.add(cls.outer)
        if static := [
            unit for unit in units.get((scope, steps.STATIC_INITIALISER), ()) if not self.sets_constant(unit)
        ]:
            compiled.methods.append(self.fill(Method(STATIC_INITIALISER, (), STATIC, instructions=1), compiled, static))
        initialisers = units.get((scope, steps.INITIALISER), [])
        if cls.kind not in INTERFACE_KINDS and not cls.constructors():
            default = Method("", (), cls.declaration.flags & PUBLIC, instructions=1)
            compiled.methods.append(self.fill_constructor(default, compiled, [], initialisers))
        for feature in sorted((each for named in cls.features().values() for each in named), key=lambda each: each.id):
            member, own = feature.member, units.get((scope, feature.id - cls.first_member), [])
            mentioned = feature.resolved().mentioned
            compiled.uses.update(mentioned)
            if member.role == FIELD:
                compiled.fields[member.name] = member.flags, next(iter(mentioned), None)
                continue
            compiled.uses.update(used for text in member.depends for used in cls.world.resolve(text, cls)[1])
            method = Method(member.name, feature.erased, member.flags, bool(member.depends))
            method.instructions = not member.flags & ABSTRACT and member.type in ("", "void")
            if member.role == CONSTRUCTOR:
                compiled.methods.append(self.fill_constructor(method, compiled, own, initialisers))
            else:
                compiled.methods.append(self.fill(method, compiled, own))

    def sets_constant(self, unit: Unit) -> bool:
        last = self.steps[unit.uses[-1]] if unit.uses else None
        field = self.evaluation.targets.get(last[1], (None, None))[1] if last and last[0] == steps.WRITE else None
        return field is not None and is_constant(field)

    def fill_constructor(self, method: Method, compiled: Compiled, own: list[Unit], initialisers: list[Unit]) -> Method:
        delegations = (
            self.steps[index] for unit in own for index in unit.uses if self.steps[index][0] == steps.DELEGATE
        )
        targets = {self.steps[step[1]][0] for step in delegations}
        if not targets & {steps.THIS, steps.SUPER}:
            method.calls.add((compiled.cls.base(), "", ()))
            method.instructions += 2
        if steps.THIS not in targets:
            own = initialisers + own
            constants = [
                self.steps[self.steps[unit.uses[-1]][1]][-1] for unit in initialisers if self.sets_constant(unit)
            ]
            method.writes.update((compiled.cls, name) for name in constants)
        return self.fill(method, compiled, own)

    def fill(self, method: Method, compiled: Compiled, units: list[Unit]) -> Method:
        effects = self.effects
        for unit in units:
            used = set(unit.uses)
            only_written = self.fill_writes(method, unit) if not self.writes.isdisjoint(used) else ()
            for index in used & effects.keys():
                effect = effects[index]
                compiled.uses.update(effect.classes)
                if effect.field is None:
                    method.calls.update(
                        effect.calls if effect.hidden is None else self.through_accessor(effect, "call")
                    )
                elif effect.calls:  # a class literal
                    method.calls.update(effect.calls)
                    method.reads.add(effect.field)
                    method.jumps += unit.uses.count(index)
                    compiled.fields[effect.field[1]] = STATIC, None
                elif index not in only_written:
                    method.reads.add(effect.field)
                    if effect.hidden:
                        method.calls.update(self.through_accessor(effect, "read"))
            if unit.bytecode:
                method.instructions += unit.bytecode[0] + sum(
                    effects[use].instructions for use in unit.uses if use in effects
                )
                method.jumps += unit.bytecode[1]
        return method

    def fill_writes(self, method: Method, unit: Unit) -> set[int]:
        """Returns the steps that are written and never read."""
        counts = Counter(unit.uses)
        written = set()
        for index in self.writes & counts.keys():
            _, target, reads_too = self.steps[index]
            effect = self.effects[target]
            if effect.field:
                method.writes.add(effect.field)
                if effect.hidden:
                    method.calls.update(self.through_accessor(effect, "write"))
                if not reads_too and counts[index] == counts[target]:
                    written.add(target)
        return written

    def through_accessor(self, effect: Effect, action: str) -> list[Callee]:
        owner, feature = effect.classes[0], effect.hidden
        if feature is None or owner not in self.compiled:
            return list(effect.calls)
        if (owner, feature, action) not in self.accessors:
            self.accessors[owner, feature, action] = _accessor(owner, feature, effect, action)
        return [(owner, f"access${action}${feature.member.name}", feature.erased)]


def _accessor(owner: Class, feature: Feature, effect: Effect, action: str) -> Method:
    if feature.member.role == CONSTRUCTOR:
        return Method("", (*feature.erased, owner), 0, calls=set(effect.calls), instructions=3 + len(feature.erased))
    receiver = () if feature.member.flags & STATIC else (owner,)
    value = (feature.result[0],) if action == "write" and feature.result else feature.erased
    accessor = Method(f"access${action}${feature.member.name}", receiver + value, STATIC, calls=set(effect.calls))
    accessor.instructions = 2 + len(accessor.parameters)
    if effect.field:
        (accessor.writes if action == "write" else accessor.reads).add(effect.field)
    return accessor
