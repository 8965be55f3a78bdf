"""The steps that name a property or a class, and how the use of any member is recorded."""

from riftmap.source.facts.outline import FIELD, LOCAL, PRIVATE, SYNTHETIC
from riftmap.source.languages.kotlin.linking.callables import InFile, is_property
from riftmap.source.languages.kotlin.linking.inference import call_bindings, class_bindings, with_bounds
from riftmap.source.languages.kotlin.linking.overloads import DOUBTFUL_RECEIVER, LIKELY, Choice
from riftmap.source.languages.kotlin.linking.receivers import Level, ReceiverEvaluation
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.accessors import accessor_name
from riftmap.source.languages.kotlin.vocabulary.outline import DELEGATE, EXPECT, particulars_of
from riftmap.source.languages.kotlin.vocabulary.recipes import read_recipe
from riftmap.source.linking.kinds import ACCESS, CALL, GENERATED, IMPLEMENTS, SIGNATURE, TYPE, WRITES, WRITTEN
from riftmap.source.linking.nominal.classes import ALIAS, MISSING, OUTSIDE, VARIABLE, Class, Feature, Type, substitute
from riftmap.source.linking.nominal.evaluation.findings import member_number
from riftmap.source.linking.nominal.generics import Arguments, unaliased
from riftmap.source.linking.nominal.steps import IMPLICIT, ClassLiteralStep, TypeStep
from riftmap.source.linking.writer import NONE, outside_callee

Found = tuple[Choice, Level]

_MAX_PREFIX = 200  # characters of a name that is reported as unresolved


class LookupEvaluation(ReceiverEvaluation):
    def on_type(self, step: TypeStep) -> Type | None:
        known = super().on_type(step)
        return self.world.kotlin_type(known) if step.text[-1:] == "]" else known

    def on_class_literal(self, step: ClassLiteralStep) -> Type | None:
        known = self.values[step.named]
        if known and known.is_name:
            self.edge(known.cls.id, TYPE | WRITTEN)
        reflected = self.world.in_library("kotlin", "KClass")
        return Type(reflected, (known and known.cls.plain,)) if reflected else None

    def on_actual(self, step: steps.Actual) -> None:
        package = self.scope.declaration.namespace
        if step.is_class:
            twins = self.world.register.declared(package, step.name)
            expected = [cls for cls in twins if cls.declaration.flags & EXPECT]
        else:
            features = self.knowledge.index.declared_in(package, step.name)
            expected = [feature.owner for feature in features if feature.member.flags & EXPECT]
        if expected and (nearest := self.world.meant_in(self.file, expected)):
            self.edge(nearest.id, IMPLEMENTS | WRITTEN)

    def best(
        self, levels: list[Level], in_file: InFile, arguments: Arguments | None = None, labels: tuple[str, ...] = ()
    ) -> Found | None:
        """The first that applies, or else the one that comes nearest to it. Without `arguments`, a property."""
        choose = self.knowledge.chooser.choose
        nearest = None
        for level in levels:
            features = level.overloads.properties if arguments is None else level.overloads.functions
            choice = choose(features, level.extended, arguments or (), labels, self.file) if features else None
            if choice is None:
                continue
            if choice.grade <= LIKELY:
                return choice, level
            if (nearest is None or choice.grade < nearest[0].grade) and self._is_plausible(choice, level, in_file):
                nearest = choice, level
        return nearest

    def _is_plausible(self, choice: Choice, level: Level, in_file: InFile) -> bool:
        """An extension on a value of unknown type counts only if no library offers the name too."""
        if choice.feature.id < 0:
            return choice.grade != DOUBTFUL_RECEIVER
        if in_file.is_imported:
            return not in_file.is_outside or (
                choice.grade == DOUBTFUL_RECEIVER and choice.feature.owner.file == self.file
            )
        if choice.grade != DOUBTFUL_RECEIVER:
            return True
        last = in_file.places[-1].extensions if in_file.places else None
        return last is None or all(feature.id >= 0 for feature in last.functions + last.properties)

    def on_lookup(self, step: steps.Lookup) -> Type | None:
        name = step.name
        in_file = self.knowledge.index.in_file(name, self.file)
        receivers = self.receivers(step.context)
        if step.receiver == IMPLICIT:
            return self._bare_name(step, self.best(self.levels_of(name, receivers, in_file), in_file), in_file)
        receiver = self.values[step.receiver]
        if receiver is None and step.receiver in self.prefixes:
            return self._after_prefix(step)
        if receiver and receiver.is_name and (inner := self.nested_class(receiver.cls, name)):
            return self.class_named(inner, step.mode)
        if found := self.best(self.levels_on(receiver, name, receivers, in_file), in_file):
            return self.use_property(found, step.mode, receiver)
        self.unknown_member(receiver, name, ACCESS, in_file)
        return None

    def nested_class(self, cls: Class, name: str) -> Class | None:
        if cls.kind == OUTSIDE:
            return self.world.inner_type(cls, name) if name[:1].isupper() and not name.isupper() else None
        return cls.member_types().get(name) if name[:1].isupper() or cls.nested else None

    def _bare_name(self, step: steps.Lookup, found: Found | None, in_file: InFile) -> Type | None:
        name = step.name
        if found and (not name[:1].isupper() or (found[1].holder and not found[1].is_imported)):
            return self.use_property(found, step.mode)
        named = self.world.lookup(name, self.scope)
        if named and named.kind != VARIABLE and not (found and (named.id < 0 or found[0].grade <= LIKELY)):
            if name[:1].isupper() or named.id >= 0:
                return self.class_named(named, step.mode)
            self.writer.references += self.count  # a property that is imported from a library
            return None
        if found:
            return self.use_property(found, step.mode)
        if named:
            return named.plain
        self.prefixes[self.index] = name
        return None

    def class_named(self, cls: Class, mode: int) -> Type:
        """If no member follows, it is an object that is used as a value."""
        if cls.kind == ALIAS:
            self.edge(cls.id, TYPE | WRITTEN)
            cls = unaliased(cls.plain).cls
        if mode != steps.QUALIFY:
            self.edge(cls.id, ACCESS | WRITTEN)
        return self.named_class(cls)

    def _after_prefix(self, step: steps.Lookup) -> Type | None:
        prefix = self.prefixes[step.receiver]
        self.extended.add(step.receiver)
        if cls := self.class_in_package(prefix, step.name):
            return self.class_named(cls, step.mode)
        in_package = self.knowledge.index.in_package(prefix, step.name, self.file)
        if found := self.best(self.levels_of(step.name, (), in_package), in_package):
            return self.use_property(found, step.mode)
        in_file = self.knowledge.index.in_file(step.name, self.file)
        if not self.starts_a_package(prefix):
            self.extended.discard(step.receiver)
            if found := self.best(self.levels_on(None, step.name, self.receivers(step.context), in_file), in_file):
                return self.use_property(found, step.mode)
            self.unknown_member(None, step.name, ACCESS, in_file)
        else:
            self.prefixes[self.index] = f"{prefix}.{step.name}"[:_MAX_PREFIX]
        return None

    def starts_a_package(self, prefix: str) -> bool:
        return prefix.partition(".")[0] in self.knowledge.package_roots

    def class_in_package(self, package: str, name: str) -> Class | None:
        cls = self.world.qualified(package, name, self.scope) if self.starts_a_package(package) else None
        if cls and cls.kind == MISSING and self.knowledge.index.declared_in(package, name):
            return None
        if cls and cls.id < 0:
            self._written_in_full(cls)
        return cls

    def report_prefix(self) -> None:
        """A name that nothing declares may be a member of an outside receiver, or come with a star import."""
        self.writer.references += self.count
        step = self.body.steps[self.index]
        name = self.prefixes[self.index]
        if isinstance(step, steps.Lookup) and not self.may_come_from_outside(name, step.context):
            self.unresolved(name)

    def may_come_from_outside(self, name: str, context: int) -> bool:
        world = self.world
        if "." in name:
            return bool(world.library_of(name))
        if name[:1].isupper() and name not in world.kotlin_imports(self.file).explicit:
            return True  # a class of the standard library
        has_outside_star = any(
            not world.is_own_container(each, self.file) for each in world.kotlin_imports(self.file).stars
        )
        return has_outside_star or self.may_offer_more(self.receivers(context))

    def unknown_member(self, receiver: Type | None, name: str, kind: int, in_file: InFile) -> None:
        """If the file imports the name from a library, it is an extension of that."""
        if not self.count:
            return
        if in_file.is_outside:
            self.refer(self.world.made(name, OUTSIDE).plain, None, name, kind)
        elif receiver and receiver.is_name:
            self.writer.references += self.count
            self.edge(
                receiver.cls.id, kind | WRITTEN, outside_callee(receiver.cls.name, name) if kind == CALL else NONE
            )
            cls = self.object_named(receiver.cls).cls
            if cls.kind == MISSING or (receiver.cls.id >= 0 and not cls.is_open() and not receiver.cls.is_open()):
                self.unresolved(f"{receiver.cls.name}.{name}")
        else:
            self.refer(receiver, None, name, kind)

    def use_property(self, found: Found, mode: int, written_on: Type | None = None) -> Type | None:
        choice, level = found
        feature = choice.feature
        if self.count:
            self._record_property(feature, level, mode, written_on)
        declared = self.type_of(feature)
        if declared is None or not (feature.owner.variables or feature.variables):
            return declared
        bindings = class_bindings(feature.owner, level.holder)
        if feature.variables:
            bindings |= call_bindings(choice, list(feature.variables.values()), level.extended, (), ())
        return substitute(declared, with_bounds(bindings))

    def _record_property(self, feature: Feature, level: Level, mode: int, written_on: Type | None) -> None:
        is_written = mode in (steps.WRITE, steps.UPDATE)
        if not is_property(feature):  # a getter of Java's
            if mode != steps.WRITE:
                self.record(feature, level, CALL, written_on)
            if is_written and level.holder:
                name = feature.member.name
                setter = "set" + name.removeprefix("get") if name.startswith("get") else accessor_name("set", name)
                for each in level.holder.cls.find(setter).methods[:1]:
                    self.record(each, level, CALL, written_on)
        elif is_written and feature.member.role == FIELD:
            self.record(feature, level, ACCESS | WRITES * (mode == steps.WRITE), written_on)
            if mode == steps.UPDATE:
                self.edge(NONE, ACCESS | WRITES, feature.id)
        else:
            self.record(feature, level, ACCESS, written_on)

    def record(self, feature: Feature, level: Level, kind: int, written_on: Type | None = None) -> None:
        """A use of a member is a use of what declares it. `written_on` is what stands before the dot."""
        writer = self.writer
        writer.references += self.count
        target = feature.owner.id
        if feature.owner.kind == "interface" and level.holder and level.holder.cls is not feature.owner:
            target = self._delegator(level.holder.cls, feature.owner).id
        if feature.member.flags & SYNTHETIC:
            kind = GENERATED
        if written_on is not None and written_on.is_name:
            named = written_on.cls
            if named is feature.owner or named is feature.owner.outer:
                kind |= WRITTEN
            else:
                writer.refer(self.index, self.scope.id, named.id, kind | WRITTEN)
        if level.is_imported:
            kind |= WRITTEN
        writer.refer(self.index, self.scope.id, target, kind, member_number(feature))
        for mentioned in feature.signature:
            writer.refer(self.index, self.scope.id, mentioned, SIGNATURE)

    def _delegator(self, cls: Class, interface: Class) -> Class:
        """A class that implements an interface with `by` has all its members. Without one, the interface."""
        delegates = self.knowledge.index.members(cls, DELEGATE).plain
        for delegate in delegates.properties if delegates else ():
            known = delegate.resolved().result
            if known and interface in known.cls.ancestors():
                return delegate.owner
        return interface

    def type_of(self, feature: Feature) -> Type | None:
        """Of a property, or of a function's result, in the member's own type variables."""
        member = feature.member
        if member.type:
            return self.world.kotlin_type(feature.result)
        if len(member.depends) < 2 or not particulars_of(member).recipe:
            return None
        return self.knowledge.member_types.type_of(feature, self._infer)

    def _infer(self, feature: Feature) -> Type | None:
        recipe = read_recipe(particulars_of(feature.member).recipe)
        evaluation = type(self)(self.knowledge, feature.owner.file, self.knowledge.silent_writer, recipe)
        evaluation.run()
        known = evaluation.value(len(recipe.steps) - 1)
        if known and known.cls.declaration.flags & LOCAL and not feature.member.flags & PRIVATE:
            # Others see an anonymous object as its supertype.
            return next((each for each in known.cls.supers() if each.cls is not self.world.root), None)
        return known
