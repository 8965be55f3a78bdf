"""Writes a linked file's declarations, members and inheritance."""

from riftmap.source.facts.outline import IMPLIED, LOCAL, METHOD, PRIVATE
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
from riftmap.source.linking.nominal.notation import tidy
from riftmap.source.linking.nominal.world import World
from riftmap.source.linking.writer import NONE, DeclarationRow, Writer


def link_file(evaluation: Evaluation) -> Evaluation:
    world, file, writer = evaluation.world, evaluation.file, evaluation.writer
    classes = world.files[file]
    package = classes[0].declaration.namespace if classes else world.outlines[file].package
    writer.begin_file(file, package, evaluation.body.units, len(evaluation.body.steps))
    evaluation.run()
    for part in classes:
        _record_declaration(world, part, writer)
    for library, name, line in world.outside_imports(file) if classes else ():
        writer.use_library(writer.add_expression(0, line), classes[0].id, library, name)
    writer.end_file()
    return evaluation


def _record_declaration(world: World, part: Class, writer: Writer) -> None:
    cls = part.parts[0]
    owner = part
    while owner.declaration.flags & LOCAL and owner.outer:
        owner = owner.outer
    row = writer.declare(
        part.id,
        part.declaration,
        name=cls.name,
        kind=cls.kind,
        package=part.declaration.namespace,
        owner=owner.parts[0].id,
        outer=part.outer.id if part.outer else NONE,
        local=owner is not part,
    )
    chain = world.explicit_bases(cls)
    if cls is part and chain:
        _record_inheritance(cls, chain, row, writer)
    for features in cls.features().values():
        for feature in features:
            if feature.part is part:
                _record_member(feature, chain, writer)


def _record_inheritance(cls: Class, chain: list[Class], entity: DeclarationRow, writer: Writer) -> None:
    outside = [base for base in chain if base.id < 0]
    if chain[0].id >= 0:
        writer.extend(cls.id, chain[0].id)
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


def _record_member(feature: Feature, chain: list[Class], writer: Writer) -> None:
    member = feature.member
    hidden = redefined(feature, chain) if chain and member.role == METHOD and not member.flags & IMPLIED else None
    signature = member.signature or ", ".join(map(tidy, member.parameters))
    writer.add_member(feature.id, feature.part.id, member, signature, feature.id, hidden.id if hidden else NONE)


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
