"""The steps that call or create, and the functions that are given to them."""

from collections.abc import Sequence

from riftmap.source.facts.outline import STATIC
from riftmap.source.linking.kinds import CALL, CREATE, SIGNATURE, WRITTEN
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import FUNCTION, OUTSIDE, Class, Feature, Type, erase, substitute
from riftmap.source.linking.nominal.evaluation.findings import MemberUse, member_number
from riftmap.source.linking.nominal.evaluation.names import NameEvaluation
from riftmap.source.linking.nominal.generics import Arguments, bindings_of, function_type, infer, parameter_at
from riftmap.source.linking.nominal.overloads import choose, converts, takes
from riftmap.source.linking.nominal.steps import IMPLICIT
from riftmap.source.linking.writer import NONE, outside_callee


class CallEvaluation(NameEvaluation):
    def on_call(self, step: steps.CallStep) -> Type | None:
        values = self.values
        arguments = [values[argument] for argument in step.arguments] if step.arguments else []
        explicit = values[step.type_arguments]
        type_arguments = len(explicit.arguments) if explicit else 0
        if step.receiver == IMPLICIT:
            receiver = self.implicit_receiver(step.name, arguments)
        else:
            receiver = values[step.receiver]
            if receiver is None and step.receiver in self.prefixes:
                self.extended.add(step.receiver)
                receiver = self.world.not_found(self.prefixes[step.receiver], self.scope).as_name
        method = _method_of(receiver.cls, step.name, arguments, type_arguments) if receiver else None
        if method is None:
            return self.call_without_method(step, receiver, arguments)
        return self.called(step, receiver, method, arguments)

    def called(self, step: steps.CallStep, receiver: Type | None, method: Feature, arguments: Arguments) -> Type | None:
        self.refer(receiver, method, step.name, CALL)
        if not method.is_generic:
            return method.result
        return self.result_of(method, receiver, arguments, self.type_arguments_of(step))

    def call_without_method(self, step: steps.CallStep, receiver: Type | None, arguments: Arguments) -> Type | None:
        self.refer(receiver, None, step.name, CALL)
        return None

    def type_arguments_of(self, step: steps.Invocation) -> Arguments:
        explicit = self.values[step.type_arguments] if isinstance(step, steps.CallStep) else None
        return explicit.arguments if explicit else ()

    def implicit_receiver(self, name: str, arguments: Arguments) -> Type | None:
        """The class around or the imported one that has the method, or else an outside one that may have it."""
        around: Class | None = self.scope
        open_class = None
        while around:
            whole = around.whole
            if whole.find(name).methods:
                return whole.own_type
            if open_class is None and whole.is_open():
                open_class = whole
            around = around.outer
        for cls in self.world.static_imports(name, self.scope):
            method = _method_of(cls, name, arguments)
            if (method and method.member.flags & STATIC) or cls.kind == OUTSIDE:
                return cls.as_name
        return open_class.plain if open_class else self.world.outside_wildcard(self.scope)

    def on_new(self, step: steps.NewStep | steps.DelegateStep) -> Type | None:
        created = self.values[step.created]
        if created is None:
            return None
        cls = created.cls
        arguments = [self.values[argument] for argument in step.arguments]
        constructor = _method_of(cls, "", arguments)
        if isinstance(step, steps.DelegateStep):
            self._construct(created, constructor, CALL)
        else:
            self._construct(created, constructor, CREATE)
            is_written = step.created >= 0 and isinstance(self.body.steps[step.created], steps.TypeStep)
            if not is_written:  # a written type has made this edge itself
                self.edge(cls.id, CREATE)
        if _lacks_type_arguments(created):
            inferred = infer(constructor, cls.variables, arguments) if constructor else {}
            return Type(cls, tuple(inferred.values()))
        return created

    def _construct(self, created: Type, constructor: Feature | None, kind: int, target: int = NONE) -> None:
        self.targets[self.index] = MemberUse(created.cls, constructor, created)
        if constructor:
            self.edge(target, kind, member_number(constructor))
            for mentioned in constructor.signature:
                self.edge(mentioned, SIGNATURE)
        elif kind != CALL:
            self.edge(target, kind, outside_callee(created.cls.name, ""))

    def on_lambda(self, step: steps.LambdaStep) -> Type:
        result = self.values[step.result]
        has_result = result.cls is not self.world.void if result else None
        return Type(self.world.lambda_class(step.arity, has_result), (result,))

    def on_reference(self, step: steps.ReferenceStep) -> Type:
        receiver = self.values[step.receiver]
        expected = function_type(self.values[step.expected])
        given = expected.parameters if expected else None
        if step.name:
            return self.method_as_value(receiver, step.name, given)
        if receiver is None:
            return self.function_giving(None)
        constructors = receiver.cls.constructors()
        constructor = choose(constructors, given) if given is not None else None
        self._construct(receiver, constructor or _shortest(constructors), CREATE | WRITTEN, receiver.cls.id)
        return self.function_giving(receiver.cls.plain)

    def method_as_value(self, receiver: Type | None, name: str, given: Arguments | None = None) -> Type:
        """`given` are the types that it will be called with, if they are known."""
        method = _referred_method(receiver, name, given) if receiver else None
        self.refer(receiver, method, name, CALL)
        return self.function_giving(self.result_of(method, receiver) if method else None)

    def function_giving(self, result: Type | None) -> Type:
        return Type(self.world.lambda_class(None, None), (result,))

    def on_argument(self, step: steps.ArgumentStep) -> Type | None:
        call = self.body.steps[step.call]
        target = self.targets.get(step.call)
        if target is None or target.feature is None or not isinstance(call, steps.Invocation):
            return None
        method = target.feature
        arguments = self.arguments_for(call, method)
        bindings = bindings_of(method, target.receiver, arguments, self.type_arguments_of(call))
        if not isinstance(call, steps.CallStep) and target.receiver and _lacks_type_arguments(target.receiver):
            bindings |= infer(method, method.owner.variables, arguments)
        position = step.position + len(arguments) - len(call.arguments)
        return substitute(parameter_at(method, position, None), bindings)

    def arguments_for(self, call: steps.Invocation, method: Feature) -> Arguments:
        """What `method` gets from the call."""
        return [self.values[argument] for argument in call.arguments]

    def on_parameter(self, step: steps.ParameterStep) -> Type | None:
        expected = function_type(self.values[step.expected])
        if expected is None or step.position >= len(expected.parameters):
            return None
        known = expected.parameters[step.position]
        return None if known and known.cls.kind == FUNCTION else known


def _method_of(cls: Class, name: str, arguments: Arguments, type_arguments: int = 0) -> Feature | None:
    """An empty name asks for a constructor."""
    methods = cls.find(name).methods if name else cls.constructors()
    if len(methods) < 2:
        return methods[0] if methods and takes(methods[0], len(arguments)) else None
    key = (name, type_arguments, *[argument and argument.cls for argument in arguments])
    if key not in cls.choices:
        cls.choices[key] = choose(methods, arguments, type_arguments)
    return cls.choices[key]


def _referred_method(receiver: Type, name: str, given: Arguments | None) -> Feature | None:
    """`Coin::flip` is a static method that takes all of the arguments, or a method of the first that takes the rest."""
    methods = receiver.cls.find(name).methods
    if len(methods) < 2 or given is None:
        return methods[0] if methods else None
    on_first = None
    may_be_name = receiver.is_name or receiver.arguments  # as in `List<T>::size`
    if given and may_be_name and converts(erase(given[0]), receiver.cls, loose=True):
        on_first = choose([method for method in methods if not method.member.flags & STATIC], given[1:])
    if receiver.is_name:
        return on_first or choose([method for method in methods if method.member.flags & STATIC], given) or methods[0]
    return choose(methods, given) or on_first or methods[0]


def _shortest(constructors: Sequence[Feature]) -> Feature | None:
    return min(constructors, key=lambda constructor: len(constructor.parameters), default=None)


def _lacks_type_arguments(created: Type) -> bool:
    """The diamond, or an inner class that is named through its outer object."""
    return created.is_name or created.arguments == (None,)
