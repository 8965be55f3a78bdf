"""Writes a linked file's declarations, inheritance and member uses into `Links`."""

from riftmap.source.facts.outline import FIELD, IMPLIED, LOCAL, METHOD, PRIVATE, PROPERTY
from riftmap.source.linking.links import Entity, Links, outside_code
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import (
    MISSING,
    OUTSIDE,
    Class,
    Feature,
    arguments_as,
    bind,
    erase,
    substitute,
)
from riftmap.source.linking.nominal.evaluate import Evaluation
from riftmap.source.linking.nominal.world import World


def link_file(evaluation: Evaluation) -> Evaluation:
    evaluation.run()
    _record_declarations(evaluation.world, evaluation.file, evaluation.links)
    _record_uses(evaluation)
    return evaluation


def _record_declarations(world: World, file: int, links: Links) -> None:
    classes = world.files[file]
    links.files.append((file, classes[0].declaration.namespace if classes else world.outlines[file].package, ""))
    for part in classes:
        cls, declaration = part.parts[0], part.declaration
        owner = part
        while owner.declaration.flags & LOCAL and owner.outer:
            owner = owner.outer
        entity = Entity(
            *(part.id, owner.parts[0].id, part.outer.id if part.outer else -1, cls.name, cls.kind, file),
            *(declaration.line, declaration.end_line, declaration.namespace, declaration.complexity, owner is not part),
        )
        links.entities.append(entity)
        chain = world.explicit_bases(cls)
        if cls is part and chain:
            _record_inheritance(cls, chain, entity, links)
        for features in cls.features().values():
            for feature in features:
                if feature.part is part:
                    _record_member(feature, chain, links)
    if classes:
        links.externals += [
            (classes[0].id, library, name, file, line) for library, name, line in world.outside_imports(file)
        ]


def _record_inheritance(cls: Class, chain: list[Class], entity: Entity, links: Links) -> None:
    outside = [base for base in chain if base.id < 0]
    if chain[0].id >= 0:
        links.bases += cls.id, chain[0].id
    else:
        entity.outside_depth = len(outside)
    if outside and outside[0].kind not in (OUTSIDE, MISSING) and not entity.local:
        lineage = [cls, *chain]
        methods = [(at, method) for at, owner in enumerate(lineage) for method in _methods(owner)]
        hidden = {redefined(method, lineage[at + 1 :]) for at, method in methods}
        inheritable = (method for _, method in methods if method.id < 0 and not method.member.flags & PRIVATE)
        entity.outside_methods = sum(method not in hidden for method in inheritable)


def _methods(cls: Class) -> list[Feature]:
    return [feature for features in cls.features().values() for feature in features if feature.member.role == METHOD]


def _record_member(feature: Feature, chain: list[Class], links: Links) -> None:
    member = feature.member
    role = -1 if member.flags & IMPLIED else member.role
    hidden = redefined(feature, chain) if chain and role == METHOD else None
    inheritable = role == METHOD and not member.flags & PRIVATE
    links.members += feature.id, feature.part.id, role, inheritable, member.complexity, hidden.id if hidden else -1


def redefined(method: Feature, chain: list[Class]) -> Feature | None:
    """The method of the nearest base class that `method` overrides or hides."""
    member = method.member
    for base in chain:
        for other in base.features().get(member.name, ()):
            if other.member.role != METHOD or other.member.flags & PRIVATE:
                continue
            if len(other.member.parameters) == len(member.parameters) and (
                not member.parameters
                or other.resolved().erased == method.resolved().erased
                or _erased_in(other, method.owner) == method.erased
            ):
                return other
    return None


def _erased_in(method: Feature, heir: Class) -> tuple[Class | None, ...]:
    bindings = bind(method.owner, arguments_as(heir.own_type, method.owner))
    return tuple(erase(substitute(parameter, bindings)) for parameter in method.parameters)


def _record_uses(evaluation: Evaluation) -> None:
    """Which methods and fields each method uses."""
    body, links, classes = evaluation.body, evaluation.links, evaluation.world.files[evaluation.file]
    callees: dict[int, int] = {}
    fields: dict[int, tuple[int, bool]] = {}
    for index, (cls, feature) in evaluation.targets.items():
        step = body.steps[index]
        if feature and feature.member.role == FIELD:
            if feature.id >= 0:
                fields[index] = feature.id, False
        elif feature and feature.id >= 0 and not feature.member.flags & IMPLIED:
            callees[index] = feature.id
        elif feature:
            if not feature.member.flags & PROPERTY:
                callees[index] = outside_code(feature.owner.name, feature.member.name, *feature.member.parameters)
        elif step[0] in (steps.CALL, steps.REFERENCE, steps.NEW):
            callees[index] = outside_code(cls.name if cls else "", "" if step[0] == steps.NEW else step[2])
    for index, step in enumerate(body.steps):
        if step[0] == steps.WRITE and step[1] in fields:
            fields[index] = fields[step[1]][0], True
    calls, accesses = links.calls, links.accesses
    for unit in body.units:
        part = classes[unit.scope]
        member = part.first_member + unit.member if unit.member >= 0 else -1
        for index in dict.fromkeys(unit.uses):
            if index in callees:
                calls += part.id, member, callees[index]
            elif index in fields:
                accesses += part.id, member, *fields[index]
