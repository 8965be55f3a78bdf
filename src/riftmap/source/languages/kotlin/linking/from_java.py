"""How Java's code sees Kotlin's: accessors, `INSTANCE`, the members of companions and the names in `@JvmName`."""

from riftmap.source.facts.outline import CONSTRUCTOR, FIELD, PRIVATE
from riftmap.source.languages.kotlin.linking.callables import is_property
from riftmap.source.languages.kotlin.linking.receivers import KotlinKnowledge
from riftmap.source.languages.kotlin.linking.run import KotlinEvaluation
from riftmap.source.languages.kotlin.linking.world import KotlinWorld, companion_of
from riftmap.source.languages.kotlin.vocabulary.accessors import accessor_name
from riftmap.source.languages.kotlin.vocabulary.outline import FILE, OBJECT, UNNAMED, particulars_of
from riftmap.source.languages.kotlin.vocabulary.steps import KotlinBody
from riftmap.source.linking.kinds import ACCESS, CALL, WRITES, WRITTEN
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import Class, Feature, Type, substitute
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.generics import Arguments, bindings_of
from riftmap.source.linking.nominal.overloads import choose
from riftmap.source.linking.writer import Writer


class JavaNames:
    """The members of Kotlin's classes, by the names of the methods that the compiler makes of them."""

    def __init__(self, world: KotlinWorld) -> None:
        self._world = world
        self._tables: dict[Class, dict[str, list[Feature]]] = {}

    def find(self, cls: Class, name: str) -> list[Feature]:
        """With inherited ones, and those of its companion."""
        holders = [*cls.ancestors(), *filter(None, [companion_of(cls)])]
        own = (holder for holder in holders if holder.id >= 0 and self._world.is_kotlin[holder.file])
        return [feature.resolved() for holder in own for feature in self._table(holder).get(name, ())]

    def _table(self, cls: Class) -> dict[str, list[Feature]]:
        if cls not in self._tables:
            table = self._tables[cls] = {}
            for features in cls.features().values():
                for feature in features:
                    for name in _names_in_java(feature):
                        table.setdefault(name, []).append(feature)
        return self._tables[cls]


def _names_in_java(feature: Feature) -> set[str]:
    member = feature.member
    if member.role == CONSTRUCTOR or member.flags & PRIVATE or member.name == UNNAMED:
        return set()
    java_name = particulars_of(member).java_name
    if is_property(feature):
        return {accessor_name("get", member.name), accessor_name("set", member.name), java_name}
    return {member.name, java_name}


class JavaBesideKotlin(FileEvaluation):
    world: KotlinWorld

    def __init__(self, knowledge: KotlinKnowledge, names: JavaNames, file: int, writer: Writer) -> None:
        super().__init__(knowledge.world, file, writer)
        self._names = names
        self._kotlin = KotlinEvaluation(knowledge, file, knowledge.silent_writer, KotlinBody())

    def _is_kotlin(self, feature: Feature) -> bool:
        return self.world.is_kotlin[feature.owner.file]

    def refer(self, receiver: Type | None, feature: Feature | None, name: str, kind: int) -> None:
        """One name may stand for several files."""
        is_in_file = feature is not None and feature.owner.kind == FILE
        super().refer(feature.owner.as_name if feature and is_in_file else receiver, feature, name, kind)

    def result_of(
        self, feature: Feature, receiver: Type | None, arguments: Arguments = (), explicit: Arguments = ()
    ) -> Type | None:
        if feature.member.type or not self._is_kotlin(feature):
            return super().result_of(feature, receiver, arguments, explicit)
        return substitute(self._kotlin.type_of(feature), bindings_of(feature, receiver, arguments, explicit))

    def called(self, step: steps.CallStep, receiver: Type | None, method: Feature, arguments: Arguments) -> Type | None:
        result = super().called(step, receiver, method, arguments)
        return result if method.member.type else self.result_of(method, receiver, arguments)

    def implicit_receiver(self, name: str, arguments: Arguments) -> Type | None:
        around: Class | None = self.scope
        while around and not around.find(name).methods:
            if self._names.find(around, name):
                return around.own_type
            around = around.outer
        for cls in self.world.static_imports(name, self.scope) if around is None else ():
            if self._names.find(cls, name):
                return cls.as_name
        return super().implicit_receiver(name, arguments)

    def call_without_method(self, step: steps.CallStep, receiver: Type | None, arguments: Arguments) -> Type | None:
        """A `suspend` function takes one more argument than it declares, so any function of the name will do."""
        features = self._names.find(receiver.cls, step.name) if receiver else []
        functions = [feature for feature in features if not is_property(feature)]
        if method := choose(functions, arguments):
            return self.called(step, receiver, method, arguments)
        for held in filter(is_property, features):
            is_setter = len(arguments) > len(held.parameters)
            self.refer(receiver, held, step.name, ACCESS | WRITES * (is_setter and held.member.role == FIELD))
            return None if is_setter else self.result_of(held, receiver, arguments)
        if functions:
            return self.called(step, receiver, functions[0], arguments)
        return super().call_without_method(step, receiver, arguments)

    def access(
        self, receiver: Type | None, field: Feature | None, step: steps.NameStep | steps.FieldStep
    ) -> Type | None:
        if receiver and field is None:
            if step.name == "INSTANCE" and receiver.cls.kind == OBJECT:
                self.writer.references += self.count
                self.edge(receiver.cls.id, ACCESS | WRITTEN)
                return receiver.cls.plain
            if companion := companion_of(receiver.cls):
                field = companion.find(step.name).field
        return super().access(receiver, field, step)

    def on_name(self, step: steps.NameStep) -> Type | None:
        for cls in self.world.static_imports(step.name, self.scope):
            companion = companion_of(cls)
            if companion and companion.find(step.name).field and not self.scope.find(step.name).field:
                return self.access(cls.as_name, None, step)
        return super().on_name(step)

    def method_as_value(self, receiver: Type | None, name: str, given: Arguments | None = None) -> Type:
        features = self._names.find(receiver.cls, name) if receiver and not receiver.cls.find(name).methods else []
        if not features:
            return super().method_as_value(receiver, name, given)
        self.refer(receiver, features[0], name, ACCESS if is_property(features[0]) else CALL)
        return self.function_giving(self.result_of(features[0], receiver))
