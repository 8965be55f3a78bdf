"""The steps that only work out a type from their operands."""

from riftmap.source.linking.kinds import CALL
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import ARRAY, PRIMITIVE, Type, first_argument
from riftmap.source.linking.nominal.evaluation.calls import CallEvaluation
from riftmap.source.linking.nominal.generics import arguments_as
from riftmap.source.linking.nominal.overloads import converts


class OperatorEvaluation(CallEvaluation):
    def on_index(self, step: steps.IndexStep) -> Type | None:
        source = self.values[step.source]
        return first_argument(source) if source and source.cls.kind == ARRAY else None

    def on_element(self, step: steps.ElementStep) -> Type | None:
        source = self.values[step.source]
        if source is None or source.cls.kind == ARRAY:
            return first_argument(source)
        self.edge(source.cls.id, CALL)
        return next(iter(arguments_as(source, self.world.iterable)), None)

    def on_plus(self, step: steps.PlusStep) -> Type | None:
        text = self.values[steps.STRING]
        return text if text in (self.values[step.left], self.values[step.right]) else self.on_arithmetic(step)

    def on_arithmetic(self, step: steps.ArithmeticStep | steps.PlusStep) -> Type | None:
        left = self.values[step.left]
        right = self.values[step.right]
        if left is None or right is None:
            return None
        integer = self.world.primitives["int"]
        if left.cls is integer is right.cls:
            return integer.plain
        first = self.world.unboxed(left.cls)
        second = self.world.unboxed(right.cls)
        if first.kind != PRIMITIVE or second.kind != PRIMITIVE:
            return left
        wider = second if converts(first, second) else first
        return integer.plain if converts(wider, integer) else wider.plain

    def on_either(self, step: steps.EitherStep) -> Type | None:
        left = self.values[step.left]
        right = self.values[step.right]
        if left is None or left.cls is self.world.null:
            return right
        if right is None or right.cls is self.world.null or converts(right.cls, left.cls):
            return left
        if left.cls.kind == PRIMITIVE or right.cls.kind == PRIMITIVE:
            return right
        return next(cls.plain for cls in left.cls.ancestors() if cls in right.cls.ancestors())

    def on_cast(self, step: steps.CastStep) -> Type | None:
        return self.values[step.wanted]

    def on_component(self, step: steps.ComponentStep) -> Type | None:
        whole = self.values[step.whole]
        if whole is None:
            return None
        if whole.cls.id < 0:
            return whole.arguments[step.position] if step.position < len(whole.arguments) else None
        members = whole.cls.declaration.members
        field = whole.cls.find(members[step.position].name).field if step.position < len(members) else None
        return self.result_of(field, whole) if field else None

    def on_await(self, step: steps.AwaitStep) -> Type | None:
        task = self.values[step.task]
        return task.arguments[0] if task and len(task.arguments) == 1 else None

    def on_tuple(self, step: steps.TupleStep) -> Type:
        return Type(self.world.tuple_class, tuple(self.values[item] for item in step.items))
