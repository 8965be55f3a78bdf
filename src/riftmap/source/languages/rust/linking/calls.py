"""The steps that call, and those that only work out a type from their operands."""

from riftmap.source.facts.outline import STATIC
from riftmap.source.languages.rust.linking.paths import PathEvaluation, argument_at
from riftmap.source.languages.rust.linking.traits import MAX_STEPS
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.linking.kinds import ACCESS, CALL, EXPAND
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import Bindings, Type, first_argument
from riftmap.source.linking.nominal.steps import IMPLICIT


class RustEvaluation(PathEvaluation):
    def on_call(self, step: steps.CallStep) -> Type | None:
        values = self.values
        name = step.name
        given = [values[argument] for argument in step.arguments] if step.arguments else []
        if step.receiver == IMPLICIT:
            if name == facts.SEQUENCE:
                return Type(self.world.in_library("Slice"), (given[0],))
            return self._macro_result(name[:-1], given[0]) if name[-1] == "!" else self.path_value(name, given)
        receiver = values[step.receiver]
        if not name:
            return self.result_of_closure(receiver)
        if name == facts.POINTEE:
            return self.world.associated(receiver, "Target") or receiver
        choice = self.world.method(receiver, name, self.scope, given) if receiver else None
        if choice is None:
            self.use_unknown(receiver, name, CALL)
            return None
        written = values[step.type_arguments]
        explicit = () if written is None else written.arguments if written.cls is self.world.tuple_class else (written,)
        result = self.use(choice, given, explicit)
        if name == "collect" and explicit and choice.offer.feature.id < 0:
            return self._completed(explicit[0], self.result(choice, (), ()))
        return result

    def _macro_result(self, path: str, first: Type | None) -> Type | None:
        macro = self.use_macro(path, EXPAND)
        if macro:
            return first_argument(first) if macro.member.flags & facts.UNWRAPS else None
        described = self.world.in_library("Macros").features().get(path.rpartition(":")[2].upper())
        if described is None:
            return None
        function = described[0].resolved()
        bindings: Bindings = dict.fromkeys(function.variables.values(), first)
        return first_argument(first) if function.result is None else self.world.instantiate(function.result, bindings)

    def on_lambda(self, step: steps.LambdaStep) -> Type:
        return Type(self.world.function, (self.values[step.result],))

    def on_argument(self, step: steps.ArgumentStep) -> Type | None:
        """The function that a closure is to be."""
        call = self.body.steps[step.call]
        choice = self.choices.get(step.call)
        if choice is None or not isinstance(call, steps.CallStep):
            return None
        feature = choice.offer.feature.resolved()
        skipped = call.receiver == IMPLICIT and not feature.member.flags & STATIC  # `self` is among the arguments
        position = step.position - skipped
        function = (
            self.world.as_function(feature.parameters[position]) if 0 <= position < len(feature.parameters) else None
        )
        if function is None:
            return None
        given = [self.values[argument] for argument in call.arguments[skipped:]]
        return self.world.instantiate(function, self.world.bindings_of_call(choice, given))

    def on_parameter(self, step: steps.ParameterStep) -> Type | None:
        function = self.values[step.expected]
        return function and argument_at(function, step.position + 1)

    def on_component(self, step: steps.ComponentStep) -> Type | None:
        whole = self.values[step.whole]
        if whole is None:
            return None
        if whole.cls.id >= 0 and (fields := whole.cls.features().get(str(step.position))):
            return self.use_field(whole, fields[0], ACCESS)
        return argument_at(whole, step.position)

    def on_index(self, step: steps.IndexStep) -> Type | None:
        return self._first_associated(self.values[step.source], "Output")

    def on_element(self, step: steps.ElementStep) -> Type | None:
        return self._first_associated(self.values[step.source], "Item")

    def on_await(self, step: steps.AwaitStep) -> Type | None:
        task = self.values[step.task]
        if task and task.cls is self.world.tuple_class:  # an `async` block
            return first_argument(task)
        return self._first_associated(task, "Output")

    def _first_associated(self, source: Type | None, name: str) -> Type | None:
        for known in self.world.dereferenced(source):
            if found := self.world.associated(known, name):
                return found
        return None

    def on_either(self, step: steps.EitherStep) -> Type | None:
        return _merged(self.values[step.left], self.values[step.right])

    def on_cast(self, step: steps.CastStep) -> Type | None:
        return self._completed(self.values[step.wanted], self.values[step.value])

    def _completed(self, wanted: Type | None, value: Type | None) -> Type | None:
        """`wanted` with its `_` filled in. What `collect` gives is a `Vec`, until a type says what else it is."""
        is_collected = value is not None and value.cls.id < 0 and value.cls.name in ("Vec", "Slice")
        if wanted is None or value is None or not is_collected or wanted.cls is value.cls or wanted.cls.id >= 0:
            return _merged(wanted, value)
        item = first_argument(value)
        if item and item.cls is wanted.cls and wanted.arguments:  # `Result<Vec<_>, _>` from results
            inner = self._completed(wanted.arguments[0], Type(value.cls, item.arguments[:1]))
            return Type(wanted.cls, (inner, *wanted.arguments[1:]))
        is_map = item is not None and item.cls is self.world.tuple_class and len(wanted.cls.variables) > 1
        items = item.arguments if item and is_map else (item,)
        return _merged(wanted, Type(wanted.cls, items[: len(wanted.cls.variables)]))


def _merged(first: Type | None, second: Type | None, depth: int = 0) -> Type | None:
    """Two views of one type, each of which may know what the other does not."""
    if first is None or second is None:
        return first or second
    if first.cls is not second.cls or not second.arguments or first is second or depth > MAX_STEPS:
        return first
    pairs = ((argument_at(first, at), each) for at, each in enumerate(second.arguments))
    merged = tuple([_merged(own, other, depth + 1) for own, other in pairs])
    return Type(first.cls, merged + first.arguments[len(merged) :])
