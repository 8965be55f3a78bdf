"""What is known so far of a file's steps, and how a finding gets to the writer."""

from typing import Any

import msgspec
from msgspec import Struct

from riftmap.source.facts.outline import FIELD, IMPLIED, PROPERTY, SYNTHETIC
from riftmap.source.linking.kinds import CALL, GENERATED, SIGNATURE, WRITTEN
from riftmap.source.linking.nominal.classes import MISSING, VARIABLE, Class, Feature, Type, element, substitute
from riftmap.source.linking.nominal.generics import Arguments, bindings_of
from riftmap.source.linking.nominal.steps import StepTable
from riftmap.source.linking.nominal.world import NominalWorld
from riftmap.source.linking.writer import NONE, Writer, outside_callee

_decode_body = msgspec.msgpack.Decoder(StepTable).decode


class MemberUse(Struct, gc=False):
    """What a call or a field access comes to. `owner` is the class that it is made on."""

    owner: Class | None
    feature: Feature | None
    receiver: Type | None


def member_number(feature: Feature) -> int:
    """A method that nobody wrote counts as an outside one. An outside field or property counts as nothing."""
    member = feature.member
    if member.role == FIELD or (feature.id >= 0 and not member.flags & IMPLIED):
        return feature.id
    return NONE if member.flags & PROPERTY else outside_callee(feature.owner.name, member.name, member.parameters)


class StepFindings:
    """`index` and `scope` are those of the step in hand, and `count` is the number of its uses."""

    def __init__(self, world: NominalWorld, file: int, writer: Writer, body: Any = None) -> None:
        """`body` is a table of steps in the file, if not its whole `StepTable`."""
        self.world = world
        self.file = file
        self.writer = writer
        self.body: StepTable = body or _decode_body(world.job.bodies[file])
        self.classes = world.register.classes_in(file)
        # The type of each operand. The negative ones index the constants at the end.
        self.values: list[Type | None] = [None] * len(self.body.steps) + world.constants()
        self.targets: dict[int, MemberUse] = {}
        # Dotted names that mean nothing yet, and those of them that a later step has gone on from.
        # They may still turn out to be the package of a class.
        self.prefixes: dict[int, str] = {}
        self.extended: set[int] = set()
        self.index = 0
        self.count = 0
        self.scope = world.root

    def feature_of(self, index: int) -> Feature | None:
        """The member that a step uses, if it is known."""
        return self.targets[index].feature if index in self.targets else None

    def edge(self, target: int, kind: int, member: int = NONE) -> None:
        if self.count:
            self.writer.refer(self.index, self.scope.id, target, kind, member)

    def unresolved(self, name: str) -> None:
        if self.count:
            self.writer.leave_unresolved(self.index, name)

    def refer(self, receiver: Type | None, feature: Feature | None, name: str, kind: int) -> None:
        """A use of a member. As in compiled code, it is a use of the class that it is made on."""
        cls = receiver.cls if receiver else None
        if cls and cls.kind == VARIABLE:
            cls = cls.erasure()
        self.targets[self.index] = MemberUse(cls, feature, receiver)
        if not self.count:
            return
        self.writer.references += self.count
        if feature is None:
            self._refer_to_unknown(receiver, cls, name, kind)
            return
        if feature.member.flags & SYNTHETIC:
            kind = GENERATED
        if receiver and receiver.is_name:
            kind |= WRITTEN
        self.writer.refer(self.index, self.scope.id, cls.id if cls else NONE, kind, member_number(feature))
        for target in feature.signature:
            self.writer.refer(self.index, self.scope.id, target, SIGNATURE)

    def _refer_to_unknown(self, receiver: Type | None, cls: Class | None, name: str, kind: int) -> None:
        member = outside_callee(cls.name if cls else "", name) if kind == CALL else NONE
        if receiver and receiver.is_name:
            if not receiver.cls.is_open() and self.scope.whole.is_open():
                self.edge(NONE, kind, member)  # the name was not the class after all, but a member of an outside base
                return
            kind |= WRITTEN
        self.edge(cls.id if cls else NONE, kind, member)
        if cls is None or cls.kind == MISSING or not (cls.id < 0 or cls.is_open()):
            self.unresolved(f"{cls.name if cls else '?'}.{name}")

    def result_of(
        self, feature: Feature, receiver: Type | None, arguments: Arguments = (), explicit: Arguments = ()
    ) -> Type | None:
        """The type of a field, or of a method's result. Where it is generic, compiled code casts to it."""
        if not feature.is_generic:
            return feature.result
        result = substitute(feature.result, bindings_of(feature, receiver, arguments, explicit))
        if result:
            self.edge(element(result).cls.id, SIGNATURE)
        return result
