"""A file's classes with the methods and fields that a compiler would give them."""

from dataclasses import dataclass, field

from riftmap.source.facts.outline import ABSTRACT, CONSTRUCTOR, FIELD, PUBLIC, STATIC, Unit
from riftmap.source.languages.java.promise.effects import Callee, Compiler, Effect, FieldName, Signature, is_constant
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import INTERFACE_KINDS, Class, Feature
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation

STATIC_INITIALISER = "<clinit>"


@dataclass(slots=True)
class CompiledMethod:
    """A constructor has no name."""

    name: str
    parameters: Signature
    flags: int
    throws: bool = False
    calls: set[Callee] = field(default_factory=set)
    reads: set[FieldName] = field(default_factory=set)
    writes: set[FieldName] = field(default_factory=set)
    instructions: int = 0
    jumps: int = 0


@dataclass(slots=True)
class CompiledField:
    flags: int
    held: Class | None  # its class, or that of its elements


@dataclass(slots=True)
class Compiled:
    cls: Class
    methods: list[CompiledMethod] = field(default_factory=list)
    fields: dict[str, CompiledField] = field(default_factory=dict)
    uses: set[Class | None] = field(default_factory=set)


class FileCompiler:
    def __init__(self, evaluation: FileEvaluation, old: bool) -> None:
        self.evaluation = evaluation
        self.steps = evaluation.body.steps
        self.effects = Compiler(evaluation, old).run()
        self.compiled = {cls: Compiled(cls) for cls in evaluation.classes}
        self.accessors: dict[tuple[Class, Feature, str], CompiledMethod] = {}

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
        compiled.uses.update(parent.cls for parent in cls.supers())
        if cls.outer and not cls.declaration.flags & STATIC:
            compiled.uses.add(cls.outer)
        if static := [
            unit for unit in units.get((scope, steps.STATIC_INITIALISER), ()) if not self.constant_set_by(unit)
        ]:
            compiled.methods.append(
                self.fill(CompiledMethod(STATIC_INITIALISER, (), STATIC, instructions=1), compiled, static)
            )
        initialisers = units.get((scope, steps.INITIALISER), [])
        if cls.kind not in INTERFACE_KINDS and not cls.constructors():
            default = CompiledMethod("", (), cls.declaration.flags & PUBLIC, instructions=1)
            compiled.methods.append(self.fill_constructor(default, compiled, [], initialisers))
        for feature in sorted((each for named in cls.features().values() for each in named), key=lambda each: each.id):
            member = feature.member
            own = units.get((scope, feature.id - cls.first_member), [])
            mentioned = feature.resolved().mentioned
            compiled.uses.update(mentioned)
            if member.role == FIELD:
                compiled.fields[member.name] = CompiledField(member.flags, next(iter(mentioned), None))
                continue
            compiled.uses.update(used for text in member.depends for used in cls.world.resolve(text, cls).named)
            method = CompiledMethod(member.name, feature.erased, member.flags, bool(member.depends))
            method.instructions = not member.flags & ABSTRACT and member.type in ("", "void")
            if member.role == CONSTRUCTOR:
                compiled.methods.append(self.fill_constructor(method, compiled, own, initialisers))
            else:
                compiled.methods.append(self.fill(method, compiled, own))

    def constant_set_by(self, unit: Unit) -> Feature | None:
        """The constant field whose initialiser the unit is."""
        last = self.steps[unit.uses[-1]] if unit.uses else None
        if not (isinstance(last, (steps.NameStep, steps.FieldStep)) and last.writes):
            return None
        field = self.evaluation.feature_of(unit.uses[-1])
        return field if field and is_constant(field) else None

    def fill_constructor(
        self, method: CompiledMethod, compiled: Compiled, own: list[Unit], initialisers: list[Unit]
    ) -> CompiledMethod:
        used = (self.steps[index] for unit in own for index in unit.uses)
        delegates_to = {type(self.steps[step.created]) for step in used if isinstance(step, steps.DelegateStep)}
        if not delegates_to & {steps.ThisStep, steps.SuperStep}:
            method.calls.add((compiled.cls.base(), "", ()))
            method.instructions += 2
        if steps.ThisStep not in delegates_to:
            own = initialisers + own
            constants = filter(None, map(self.constant_set_by, initialisers))
            method.writes.update(FieldName(compiled.cls, constant.member.name) for constant in constants)
        return self.fill(method, compiled, own)

    def fill(self, method: CompiledMethod, compiled: Compiled, units: list[Unit]) -> CompiledMethod:
        effects = self.effects
        for unit in units:
            for index in set(unit.uses) & effects.keys():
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
                    compiled.fields[effect.field.name] = CompiledField(STATIC, None)
                else:
                    self.access(method, self.steps[index], effect, effect.field)
            if unit.bytecode:
                instructions, jumps = unit.bytecode
                method.instructions += instructions + sum(
                    effects[use].instructions for use in unit.uses if use in effects
                )
                method.jumps += jumps
        return method

    def access(self, method: CompiledMethod, step: steps.Step, effect: Effect, field: FieldName) -> None:
        if isinstance(step, (steps.NameStep, steps.FieldStep)) and step.writes:
            method.writes.add(field)
            if effect.hidden:
                method.calls.update(self.through_accessor(effect, "write"))
            if not step.reads:
                return
        method.reads.add(field)
        if effect.hidden:
            method.calls.update(self.through_accessor(effect, "read"))

    def through_accessor(self, effect: Effect, action: str) -> list[Callee]:
        owner = effect.classes[0]
        feature = effect.hidden
        if feature is None or owner not in self.compiled:
            return list(effect.calls)
        if (owner, feature, action) not in self.accessors:
            self.accessors[owner, feature, action] = _accessor(owner, feature, effect, action)
        return [(owner, f"access${action}${feature.member.name}", feature.erased)]


def _accessor(owner: Class, feature: Feature, effect: Effect, action: str) -> CompiledMethod:
    if feature.member.role == CONSTRUCTOR:
        return CompiledMethod(
            "", (*feature.erased, owner), 0, calls=set(effect.calls), instructions=3 + len(feature.erased)
        )
    receiver = () if feature.member.flags & STATIC else (owner,)
    value = (feature.result.cls,) if action == "write" and feature.result else feature.erased
    accessor = CompiledMethod(
        f"access${action}${feature.member.name}", receiver + value, STATIC, calls=set(effect.calls)
    )
    accessor.instructions = 2 + len(accessor.parameters)
    if effect.field:
        (accessor.writes if action == "write" else accessor.reads).add(effect.field)
    return accessor
