"""The steps of lambdas, references and operators, and the table of all of Kotlin's steps."""

from collections.abc import Callable
from typing import Any

from riftmap.source.facts.outline import EXTENSION
from riftmap.source.languages.kotlin.linking.calls import CallSite, InvocationEvaluation, Resolution
from riftmap.source.languages.kotlin.linking.inference import common_type, with_bounds
from riftmap.source.languages.kotlin.linking.overloads import LIKELY
from riftmap.source.languages.kotlin.linking.receivers import Receiver
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.outline import DATA, FUNCTION_TYPE, MAX_FUNCTION_ARITY, RECEIVER_TYPE
from riftmap.source.linking.kinds import CALL, WRITTEN
from riftmap.source.linking.nominal import steps as shared
from riftmap.source.linking.nominal.classes import FUNCTION, Bindings, Type, substitute
from riftmap.source.linking.nominal.generics import Arguments, function_type, unify
from riftmap.source.linking.nominal.steps import IMPLICIT, STRING, Operand

# A lambda that is given to an unknown function may have a receiver.
_PERHAPS_A_RECEIVER = Receiver(None, "")
_KEEP_THE_TYPE = frozenset({"provideDelegate", "unaryPlus", "unaryMinus", "not", "inc", "dec"})
_ARITHMETIC = frozenset({"plus", "minus", "times", "div", "rem"})
_NUMBERS_BY_WIDTH = {f"java.lang.{name}": width for width, name in enumerate(("Integer", "Long", "Float", "Double"))}


class KotlinEvaluation(InvocationEvaluation):
    def _operations(self) -> dict[type, Callable[[Any], Type | None]]:
        return {
            shared.TypeStep: self.on_type,
            shared.ClassLiteralStep: self.on_class_literal,
            shared.EitherStep: self.on_either,
            shared.LambdaStep: self.on_lambda,
            steps.Lookup: self.on_lookup,
            steps.Call: self.on_kotlin_call,
            steps.Operator: self.on_operator,
            steps.Construct: self.on_construct,
            steps.Reference: self.on_callable_reference,
            steps.Actual: self.on_actual,
            steps.Closure: self.on_closure,
            steps.ClosureParameter: self.on_closure_parameter,
            steps.CallResult: self.on_call_result,
            steps.Returning: self.on_returning,
            steps.Returned: self.on_returned,
            steps.Receive: self.on_receive,
            steps.Enter: self.on_enter,
            steps.This: self.on_kotlin_this,
            steps.Super: self.on_kotlin_super,
            steps.Narrow: self.on_narrow,
        }

    def on_either(self, step: shared.EitherStep) -> Type | None:
        return common_type(self.value(step.left), self.value(step.right))

    def on_returning(self, step: steps.Returning) -> Type | None:
        function = self.values[step.function]
        return Type(function.cls, (*function.arguments[:-1], self.value(step.result))) if function else None

    def on_returned(self, step: steps.Returned) -> Type | None:
        function = self.values[step.function]
        return function.arguments[-1] if function and function.arguments else None

    def _with_results(self, resolution: Resolution, results: tuple[Operand, ...]) -> Bindings:
        """The bindings of a call, once its first lambdas have given `results`."""
        bindings = dict(resolution.bindings)
        if results and None in bindings.values():
            pairs = zip(resolution.arguments, resolution.parameters, strict=False)
            declared = [parameter for argument, parameter in pairs if argument and argument.cls.kind == FUNCTION]
            for parameter, result in zip(declared, results, strict=False):
                if function := self._as_function(parameter):
                    unify(function.arguments[-1], self.value(result), bindings)
        return with_bounds(bindings)

    def _as_function(self, expected: Type | None) -> Type | None:
        """A function type as it is, and the one that an interface with a single method stands for."""
        if expected is None or expected.cls in self.world.function_types:
            return expected if expected and expected.arguments else None
        function = function_type(expected)
        method = expected.cls.function()
        if function is None or method is None or len(function.parameters) > MAX_FUNCTION_ARITY:
            return None
        name = RECEIVER_TYPE if method.member.flags & EXTENSION else FUNCTION_TYPE
        types = tuple(map(self.world.kotlin_type, (*function.parameters, function.result)))
        return Type(self.world.primitives[f"{name}{len(function.parameters)}"], types)

    def on_closure(self, step: steps.Closure) -> Type | None:
        if step.position < 0:
            expected = self.values[step.place]
        elif (resolution := self.resolutions.get(step.place)) and step.position < len(resolution.parameters):
            expected = resolution.parameters[step.position]
            if resolution.bindings:
                expected = substitute(expected, self._with_results(resolution, step.earlier))
        else:
            expected = None
        function = self._as_function(expected)
        receivers = self.receivers(step.context)
        if function and self.world.function_types[function.cls]:
            receivers = (self.knowledge.receiver(function.arguments[0], step.label or "this"), *receivers)
        elif function is None and step.position >= 0 and _PERHAPS_A_RECEIVER not in receivers[:1]:
            receivers = (_PERHAPS_A_RECEIVER, *receivers)
        self.contexts[self.index] = receivers
        return function

    def _parameters_of(self, function: Type) -> Arguments:
        return function.arguments[self.world.function_types[function.cls] : -1]

    def on_closure_parameter(self, step: steps.ClosureParameter) -> Type | None:
        function = self.values[step.closure]
        if function is None:
            return None
        parameters = self._parameters_of(function)
        return parameters[step.position] if step.position < len(parameters) else self.values[step.otherwise]

    def on_call_result(self, step: steps.CallResult) -> Type | None:
        resolution = self.resolutions.get(step.call)
        if resolution is None or not resolution.bindings:
            return self.values[step.call]
        return substitute(resolution.result, self._with_results(resolution, step.results))

    def on_callable_reference(self, step: steps.Reference) -> Type:
        """`Coin::flip` takes its receiver as the first argument, and `coin::flip` does not."""
        in_file = self.knowledge.index.in_file(step.name, self.file)
        receivers = self.receivers(step.context)
        expected = self.values[step.closure]
        given = list(expected.arguments[:-1]) if expected else None
        written_on = self.values[step.receiver]
        if step.receiver == IMPLICIT:
            levels = self.levels_of(step.name, receivers, in_file)
        else:
            levels = self.levels_on(written_on, step.name, receivers, in_file)
            is_type = step.receiver >= 0 and isinstance(self.body.steps[step.receiver], shared.TypeStep)
            if written_on and (is_type or (written_on.is_name and not any(not level.extended for level in levels))):
                levels = (
                    self.levels_on(Type(written_on.cls, written_on.arguments), step.name, receivers, in_file) or levels
                )
                given = given and given[1:]
        site = CallSite(given or [], receivers=receivers)
        found = self.best(levels, in_file, given) if given is not None else None
        if found is None and not (held := self.best(levels, in_file)):
            functions = ((each, level) for level in levels for each in level.overloads.functions)
            for feature, _ in functions:  # as many unknown arguments as it takes
                site.arguments = [None] * len(self.knowledge.chooser.shape_of(feature).parameters)
                if found := self.best(levels, in_file, site.arguments):
                    break
        elif found is None and held:
            return self.function_giving(self.use_property(held, steps.READ, written_on))
        if found:
            return self.function_giving(self.call_function(found, site, written_on))
        return self.function_giving(self._constructor_as_value(step, written_on, given))

    def _constructor_as_value(self, step: steps.Reference, on: Type | None, given: Arguments | None) -> Type | None:
        if step.receiver == IMPLICIT:
            cls = self.world.lookup(step.name, self.scope) if step.name[:1].isupper() else None
        else:
            cls = self.nested_class(on.cls, step.name) if on else None
        if cls is None:
            self.unknown_member(on, step.name, CALL, self.knowledge.index.in_file(step.name, self.file))
            return None
        if given is None:
            given = [None] * next((len(each.parameters) for each in cls.constructors()), 0)
        return self.create(cls, CallSite(given))

    def on_operator(self, step: steps.Operator) -> Type | None:
        """Only one of the project's counts as a call: most are arithmetic."""
        name = step.name
        receiver = self.value(step.receiver)
        arguments = list(map(self.value, step.arguments))
        if receiver is not None:
            if receiver.cls.name in _NUMBERS_BY_WIDTH and (not arguments or _is_plain(arguments[0])):
                if name.removesuffix("Assign") in _ARITHMETIC or name == "compareTo":
                    return self._wider(receiver, arguments[0])
            elif receiver.cls.id < 0 and (name == "equals" or (name == "plus" and receiver.cls is self.world.string)):
                return self.values[STRING]
            elif name.startswith("component") and receiver.cls.declaration.flags & DATA:
                return self._component(receiver, int(name.removeprefix("component")) - 1)
        site = CallSite(arguments, receivers=self.receivers(step.context))
        count = self.count
        for each in (name, name.removesuffix("Assign")) if name.endswith("Assign") else (name,):
            in_file = self.knowledge.index.in_file(each, self.file)
            if receiver is None and not in_file.is_imported:
                continue
            levels = self.levels_on(receiver, each, site.receivers, in_file)
            found = self.best(levels, in_file, arguments) if levels else None
            if found and (found[0].grade <= LIKELY or found[1].extended is None or in_file.is_imported):
                self.count = count if found[0].feature.id >= 0 else 0
                return self.call_function(found, site, self.values[step.receiver])
        if (written := self.values[step.receiver]) and written.is_name:
            self.edge(written.cls.id, CALL | WRITTEN)
        return receiver if name in _KEEP_THE_TYPE else None

    def _wider(self, left: Type, right: Type | None) -> Type:
        if right is None or right.cls.name not in _NUMBERS_BY_WIDTH:
            return left
        is_wider = _NUMBERS_BY_WIDTH[right.cls.name] > _NUMBERS_BY_WIDTH[left.cls.name]
        return right if is_wider or left.cls is self.world.whole_literal else left

    def _component(self, whole: Type, position: int) -> Type | None:
        """The properties of a data class follow its constructor in the outline."""
        members = whole.cls.declaration.members
        if position + 1 >= len(members):
            return None
        name = members[position + 1].name
        in_file = self.knowledge.index.in_file(name, self.file)
        found = self.best(self.levels_on(whole, name, (), in_file), in_file)
        return self.use_property(found, steps.READ) if found else None


def _is_plain(known: Type | None) -> bool:
    return known is None or known.cls.name.startswith("java.lang.")
