"""Links C# files: what its expressions can do beyond Java's."""

from riftmap.source.facts.outline import EXTENSION
from riftmap.source.languages.csharp.scopes import CSharpWorld
from riftmap.source.languages.csharp.syntax import INDEXER
from riftmap.source.linking.job import Job
from riftmap.source.linking.kinds import ANNOTATION, CALL
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import ARRAY, AS_NAME, VARIABLE, Feature, Type
from riftmap.source.linking.nominal.evaluate import Evaluation, Step
from riftmap.source.linking.nominal.overloads import choose, converts, function_type
from riftmap.source.linking.nominal.record import link_file
from riftmap.source.linking.writer import Writer


def link(job: Job) -> Writer:
    world = CSharpWorld(job)
    writer = Writer(world.numbering)
    for file in job.bodies:
        link_file(CSharpEvaluation(world, file, writer))
    return writer


class CSharpEvaluation(Evaluation):
    def type(self, step: Step) -> Type | None:
        if step[2] == ANNOTATION:  # `[Route]` means RouteAttribute, if there is one
            name, bracket, arguments = step[1].partition("<")
            longer = f"{name}Attribute{bracket}{arguments}"
            known = self.world.resolve(longer, self.scope)[0]
            if known and (known[0].id >= 0 or not name.endswith("Attribute")):
                plain = self.world.resolve(step[1], self.scope)[0]
                is_plain = known[0].id < 0 and plain and any("Attribute" in cls.name for cls in plain[0].ancestors())
                step = step if is_plain else [step[0], longer, ANNOTATION]
        return super().type(step)

    def method_as_value(self, name: str) -> Type | None:
        receiver, method = self.implicit_receiver(name, [])
        methods = receiver[0].find(name)[1] if receiver else ()
        return self.group(receiver, method or methods[0]) if methods else super().method_as_value(name)

    def group(self, receiver: Type | None, method: Feature) -> Type:
        self.refer(receiver, method, method.member.name, CALL)
        return self.world.function_of(-1), (self.result_of(method, receiver),)

    def access(self, receiver: Type | None, field: Feature | None, name: str) -> Type | None:
        if receiver and field is None:
            cls = receiver[0]
            if methods := cls.find(name)[1]:
                return self.group(receiver, methods[0])
            if name in ("Value", "HasValue") and cls.kind in ("struct", "enum", "primitive", "record"):  # of a `T?`
                return receiver if name == "Value" else self.values[steps.TRUTH]
        return super().access(receiver, field, name)

    def call_without_method(self, step: Step, receiver: Type | None, arguments: list[Type | None]) -> Type | None:
        name = step[2]
        if step[1] == steps.IMPLICIT and self.scope.parts[0].find(name)[0]:
            receiver = self.scope.parts[0].own_type
        if receiver and (field := receiver[0].find(name)[0]):  # a delegate
            signature = function_type(self.access(receiver, field, name))
            return signature[1] if signature else None
        if receiver and receiver[1] is not AS_NAME and step[1] != steps.IMPLICIT:
            extensions = self.world.extensions(name, self.scope)
            fitting = [
                method for method in extensions if method.erased and converts(receiver[0], method.erased[0], False)
            ]
            if not fitting and receiver[0].is_open():
                fitting = [
                    method
                    for method in extensions
                    if method.id >= 0 and (first := method.erased[0]) and first.id < 0 and first.is_open()
                ]
            if method := choose(fitting, [receiver, *arguments]):
                self.edge(receiver[0].id, CALL)
                return self.called(step, method.owner.plain, method, [receiver, *arguments])
        if receiver and name == "GetValueOrDefault" and not receiver[1]:  # of a `T?`
            return receiver
        if receiver and receiver[0].kind in (
            "enum",
            "record",
            "struct",
            "delegate",
            VARIABLE,
        ):  # it has members that nobody wrote
            self.edge(receiver[0].id, CALL)
            return None
        return super().call_without_method(step, receiver, arguments)

    def arguments_of(self, call: int) -> tuple[list[Type | None], tuple[Type | None, ...]]:
        arguments, explicit = super().arguments_of(call)
        method, receiver = self.targets[call][1], self.values[self.body.steps[call][1]]
        is_extension = method and method.member.flags & EXTENSION and receiver and receiver[1] is not AS_NAME
        return [receiver, *arguments] if is_extension else arguments, explicit

    def index_into(self, step: Step) -> Type | None:
        source = self.values[step[1]]
        if source and source[0].kind != ARRAY and (indexer := source[0].find(INDEXER)[0]):
            return self.access(source, indexer, INDEXER)
        return super().index_into(step)
