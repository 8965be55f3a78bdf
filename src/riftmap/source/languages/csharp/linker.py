"""Links C# files: what its expressions can do beyond Java's."""

from riftmap.source.facts.outline import CONSTANT, EXTENSION, STATIC
from riftmap.source.languages.csharp.scopes import CSharpWorld
from riftmap.source.languages.csharp.syntax import INDEXER
from riftmap.source.linking.job import Job
from riftmap.source.linking.kinds import ANNOTATION, CALL
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import ARRAY, PRIMITIVE, VARIABLE, Class, Feature, Type
from riftmap.source.linking.nominal.evaluation.record import link_file
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.generics import Arguments, function_type
from riftmap.source.linking.nominal.overloads import choose, clashes, converts
from riftmap.source.linking.writer import Writer

_NULLABLE_KINDS = frozenset({"struct", "enum", PRIMITIVE, "record"})  # `T?` is read as `T`
_KINDS_WITH_UNWRITTEN_MEMBERS = frozenset({"enum", "record", "struct", "delegate", VARIABLE})


def link(job: Job) -> Writer:
    """Links the files whose bodies the job has."""
    world = CSharpWorld(job)
    writer = Writer(world.register.numbering)
    for file in job.bodies:
        link_file(CSharpEvaluation(world, file, writer))
    world.close()
    return writer


def _type_meant(step: steps.NameStep, field: Feature) -> Class | None:
    """Beside a property `Color Color`, the name in `Color.Red` means the type, since `Red` is static."""
    if not step.followed_by or field.result is None or field.member.type.rpartition(".")[2] != step.name:
        return None
    cls = field.result.cls
    found = cls.find(step.followed_by)
    members = [found.field] if found.field else found.methods
    if members:
        return cls if all(each.member.flags & (STATIC | CONSTANT) for each in members) else None
    return cls if step.followed_by in cls.member_types() else None


class CSharpEvaluation(FileEvaluation):
    def on_type(self, step: steps.TypeStep) -> Type | None:
        if step.kind == ANNOTATION:
            step = steps.TypeStep(self._attribute_class(step.text), ANNOTATION)
        return super().on_type(step)

    def _attribute_class(self, text: str) -> str:
        """`[Route]` means RouteAttribute, if there is one."""
        name, bracket, arguments = text.partition("<")
        longer = f"{name}Attribute{bracket}{arguments}"
        known = self.world.resolve(longer, self.scope).type
        if known and known.cls.id >= 0:
            return longer
        if known is None or name.endswith("Attribute"):
            return text
        plain = self.world.resolve(text, self.scope).type
        return text if plain and any("Attribute" in cls.name for cls in plain.cls.ancestors()) else longer

    def other_name(self, name: str) -> Type | None:
        """It may be a method, as a value."""
        receiver = self.implicit_receiver(name, [])
        if receiver and receiver.cls.find(name).methods:
            return self.method_as_value(receiver, name, given=[])
        return super().other_name(name)

    def access(
        self, receiver: Type | None, field: Feature | None, step: steps.NameStep | steps.FieldStep
    ) -> Type | None:
        if receiver and field is None:
            if receiver.cls.find(step.name).methods:
                return self.method_as_value(receiver, step.name)
            if step.name in ("Value", "HasValue") and receiver.cls.kind in _NULLABLE_KINDS:
                return receiver if step.name == "Value" else self.values[steps.TRUTH]
        if field and isinstance(step, steps.NameStep) and (named := _type_meant(step, field)):
            return self.named_class(named)
        return super().access(receiver, field, step)

    def called(self, step: steps.CallStep, receiver: Type | None, method: Feature, arguments: Arguments) -> Type | None:
        """Unlike Java's, two overloads may differ only in the type arguments of their parameters."""
        namesakes = method.owner.features()[step.name]
        if len(namesakes) > 1:
            written = len(self.type_arguments_of(step))
            twins = [
                other
                for other in namesakes
                if other.resolved().erased == method.erased and written in (0, len(other.variables))
            ]
            method = min([method, *twins], key=lambda twin: sum(map(clashes, arguments, twin.parameters)))
        return super().called(step, receiver, method, arguments)

    def call_without_method(self, step: steps.CallStep, receiver: Type | None, arguments: Arguments) -> Type | None:
        """It may call a delegate, an extension method, or a method that the compiler supplies."""
        if step.receiver == steps.IMPLICIT and self.scope.whole.find(step.name).field:
            receiver = self.scope.whole.own_type
        if receiver is None:
            return super().call_without_method(step, receiver, arguments)
        if field := receiver.cls.find(step.name).field:
            delegate = function_type(self.access(receiver, field, steps.NameStep(step.name)))
            return delegate.result if delegate else None
        if not receiver.is_name and step.receiver != steps.IMPLICIT:
            with_receiver = [receiver, *arguments]
            extensions = self._extensions_of(receiver, step.name)
            if method := choose(extensions, with_receiver, len(self.type_arguments_of(step))):
                self.edge(receiver.cls.id, CALL)
                return self.called(step, method.owner.plain, method, with_receiver)
        if step.name == "GetValueOrDefault" and not receiver.arguments and not receiver.is_name:  # of a `T?`
            return receiver
        if receiver.cls.kind in _KINDS_WITH_UNWRITTEN_MEMBERS:
            self.edge(receiver.cls.id, CALL)
            return None
        return super().call_without_method(step, receiver, arguments)

    def _extensions_of(self, receiver: Type, name: str) -> list[Feature]:
        """One outside class may well extend another, so the project's extensions of any of them are a last resort."""
        extensions = self.world.extensions(name, self.scope)
        fitting = [method for method in extensions if method.erased and converts(receiver.cls, method.erased[0])]
        if fitting or not receiver.cls.is_open():
            return fitting
        return [
            method
            for method in extensions
            if method.id >= 0 and (extended := method.erased[0]) and extended.id < 0 and extended.is_open()
        ]

    def arguments_for(self, call: steps.Invocation, method: Feature) -> Arguments:
        arguments = super().arguments_for(call, method)
        if isinstance(call, steps.CallStep) and method.member.flags & EXTENSION:
            receiver = self.values[call.receiver]
            if receiver and not receiver.is_name:
                return [receiver, *arguments]
        return arguments

    def on_index(self, step: steps.IndexStep) -> Type | None:
        source = self.values[step.source]
        if source and source.cls.kind != ARRAY and (indexer := source.cls.find(INDEXER).field):
            return self.access(source, indexer, steps.NameStep(INDEXER))
        return super().on_index(step)
