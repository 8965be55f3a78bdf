"""Gives each step of a file its type, and records what the step refers to."""

from collections.abc import Callable
from typing import Any

import msgspec

from riftmap.source.facts.outline import FIELD, IMPLIED, PROPERTY, STATIC
from riftmap.source.linking.kinds import ACCESS, CALL, CREATE, EXTENDS, IMPLEMENTS, SIGNATURE, TYPE, WRITES, WRITTEN
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.classes import (
    ARRAY,
    AS_NAME,
    FUNCTION,
    INTERFACE_KINDS,
    MISSING,
    OUTSIDE,
    PRIMITIVE,
    VARIABLE,
    Class,
    Feature,
    Type,
    arguments_as,
    element,
    substitute,
)
from riftmap.source.linking.nominal.notation import TUPLE
from riftmap.source.linking.nominal.overloads import bindings_of, choose, converts, function_type, infer, parameter_at
from riftmap.source.linking.nominal.steps import IMPLICIT, Body
from riftmap.source.linking.nominal.world import World
from riftmap.source.linking.writer import NONE, Writer, outside_callee

Step = list[Any]

_decode_body = msgspec.msgpack.Decoder(Body).decode


def member_number(feature: Feature) -> int:
    """A method that nobody wrote counts as an outside one. An outside field or property counts as nothing."""
    member = feature.member
    if member.role == FIELD or (feature.id >= 0 and not member.flags & IMPLIED):
        return feature.id
    return NONE if member.flags & PROPERTY else outside_callee(feature.owner.name, member.name, member.parameters)


class Evaluation:
    """One method for each operation in `steps`. `index` and `scope` are those of the step in hand."""

    def __init__(self, world: World, file: int, writer: Writer) -> None:
        body = _decode_body(world.job.bodies[file])
        self.world, self.file, self.body, self.writer = world, file, body, writer
        # Negative operands index the constants at the end.
        self.values: list[Type | None] = [None] * len(body.steps) + world.constants
        # For a call or a field access: the class that it is made on, and the member if that is known.
        self.targets: dict[int, tuple[Class | None, Feature | None]] = {}
        # Dotted names that mean nothing yet. They may still turn out to be the package of a class.
        self.prefixes: dict[int, str] = {}
        self.extended: set[int] = set()
        self.receivers: dict[int, Type | None] = {}
        self.index = self.count = 0
        self.scope = world.root

    def run(self) -> None:
        values, counts, classes = self.values, self.writer.counts, self.world.files[self.file]
        operations: list[Callable[[Step], Type | None]] = [getattr(self, name) for name in _OPERATIONS]
        for index, (step, scope) in enumerate(zip(self.body.steps, self.body.scopes, strict=True)):
            self.index, self.scope, self.count = index, classes[scope], counts.get(index, 0)
            values[index] = operations[step[0]](step)
        for index in self.prefixes.keys() - self.extended:
            self.index, self.scope, self.count = index, classes[self.body.scopes[index]], counts.get(index, 0)
            self.writer.references += self.count
            if not self.world.may_be_outside(self.prefixes[index], self.scope):
                self.unresolved(self.prefixes[index])

    def edge(self, target: int, kind: int, member: int = NONE) -> None:
        if self.count:
            self.writer.refer(self.index, self.scope.id, target, kind, member)

    def unresolved(self, name: str) -> None:
        if self.count:
            self.writer.leave_unresolved(self.index, name)

    def refer(self, receiver: Type | None, feature: Feature | None, name: str, kind: int) -> None:
        """A use of a member. As in compiled code, it is a use of the class that it is made on."""
        cls = receiver[0] if receiver else None
        if cls and cls.kind == VARIABLE:
            cls = cls.erasure()
        self.targets[self.index] = cls, feature
        self.writer.references += self.count
        member = member_number(feature) if feature else NONE
        if feature is None and kind == CALL:
            member = outside_callee(cls.name if cls else "", name)
        lacks_it = feature is None and receiver and receiver[1] is AS_NAME and not receiver[0].is_open()
        if lacks_it and self.scope.parts[0].is_open():
            self.edge(NONE, kind, member)
            return  # the name was not the class after all, but a member of an outside base
        self.edge(cls.id if cls else NONE, kind | WRITTEN if receiver and receiver[1] is AS_NAME else kind, member)
        if feature:
            for target in feature.signature:
                self.edge(target, SIGNATURE)
        elif cls is None or cls.kind == MISSING or not (cls.is_open() or cls.id < 0):
            self.unresolved(f"{cls.name if cls else '?'}.{name}")

    def result_of(
        self, feature: Feature, receiver: Type | None, arguments: Any = (), explicit: Any = ()
    ) -> Type | None:
        if not feature.is_generic:
            return feature.result
        result = substitute(feature.result, bindings_of(feature, receiver, arguments, explicit))
        if result:
            self.edge(element(result)[0].id, SIGNATURE)
        return result

    def type(self, step: Step) -> Type | None:
        kind = step[2]
        scope = self.world.header_scope(self.scope) if kind in (EXTENDS, IMPLEMENTS) else self.scope
        known, named = self.world.resolve(step[1], scope)
        for cls in named:
            self.writer.references += self.count
            if cls.id >= 0:
                self.edge(cls.id, self.world.edge_kind(kind, cls, self.scope) | WRITTEN)
            elif cls.kind == MISSING:
                self.unresolved(cls.name)
            elif "." in step[1] and cls.name in step[1]:
                self.written_in_full(cls)
            kind = TYPE
        return known

    def written_in_full(self, cls: Class) -> None:
        if "." in cls.name and self.count and (library := self.world.library_of(cls.name)):
            self.writer.use_library(self.index, self.scope.id, library, cls.name)

    def this(self, step: Step) -> Type | None:
        named = self.values[step[1]]
        return (named[0] if named else self.scope.parts[0]).own_type

    def super(self, step: Step) -> Type | None:
        named = self.values[step[1]]
        cls = named[0] if named else self.scope.parts[0]
        if named and cls.kind in INTERFACE_KINDS:
            return cls.plain
        return supers[0] if (supers := cls.supers()) else None

    def name(self, step: Step) -> Type | None:
        name = step[1]
        around: Class | None = self.scope
        while around:
            whole = around.parts[0]
            if field := whole.find(name)[0]:
                return self.access(whole.own_type if field.is_generic else whole.plain, field, name)
            around = around.outer
        for cls in self.world.static_imports(name, self.scope):
            if (field := cls.find(name)[0]) or cls.kind == OUTSIDE:
                return self.access((cls, AS_NAME), field, name)
        if named := self.world.lookup(name, self.scope):
            return self.named_class(named)
        return self.method_as_value(name)

    def method_as_value(self, name: str) -> Type | None:
        self.prefixes[self.index] = name
        return None

    def named_class(self, cls: Class) -> Type:
        self.writer.references += self.count
        if cls.kind == MISSING:
            self.unresolved(cls.name)
        return cls, AS_NAME

    def access(self, receiver: Type | None, field: Feature | None, name: str) -> Type | None:
        self.refer(receiver, field, name, ACCESS)
        return self.result_of(field, receiver) if field else None

    def field(self, step: Step) -> Type | None:
        _, source, name = step
        receiver = self.values[source]
        if receiver is None:
            return self.extend_prefix(source, name) if source in self.prefixes else self.access(None, None, name)
        cls = receiver[0]
        field = cls.find(name)[0]
        if field is None and (inner := cls.member_types().get(name)):
            return self.named_class(inner)
        return self.access(receiver, field, name)

    def extend_prefix(self, source: int, name: str) -> Type | None:
        self.extended.add(source)
        prefix = self.prefixes[source]
        if cls := self.world.qualified(prefix, name, self.scope):
            if cls.id < 0:
                self.written_in_full(cls)
            return self.named_class(cls)
        self.prefixes[self.index] = f"{prefix}.{name}"[:200]
        return None

    def call(self, step: Step) -> Type | None:
        values, name = self.values, step[2]
        arguments = [values[argument] for argument in step[4:]]
        if step[1] == IMPLICIT:
            receiver, method = self.implicit_receiver(name, arguments)
        else:
            receiver = values[step[1]]
            if receiver is None and step[1] in self.prefixes:
                self.extended.add(step[1])
                receiver = self.world.not_found(self.prefixes[step[1]], self.scope), AS_NAME
            method = self.method_of(receiver[0], name, arguments) if receiver else None
        if method is None:
            return self.call_without_method(step, receiver, arguments)
        return self.called(step, receiver, method, arguments)

    def called(self, step: Step, receiver: Type | None, method: Feature, arguments: list[Type | None]) -> Type | None:
        self.refer(receiver, method, step[2], CALL)
        self.receivers[self.index] = receiver
        if not method.is_generic:
            return method.result
        explicit = self.values[step[3]]
        return self.result_of(method, receiver, arguments, explicit[1] if explicit else ())

    def call_without_method(self, step: Step, receiver: Type | None, arguments: list[Type | None]) -> Type | None:
        self.refer(receiver, None, step[2], CALL)
        return None

    def method_of(self, cls: Class, name: str, arguments: list[Type | None]) -> Feature | None:
        key = (name, *[argument and argument[0] for argument in arguments])
        if key not in cls.choices:
            cls.choices[key] = choose(cls.find(name)[1] if name else cls.constructors(), arguments)
        return cls.choices[key]

    def implicit_receiver(self, name: str, arguments: list[Type | None]) -> tuple[Type | None, Feature | None]:
        around: Class | None = self.scope
        open_class = None
        while around:
            whole = around.parts[0]
            if whole.find(name)[1]:
                return whole.own_type if whole.variables else whole.plain, self.method_of(whole, name, arguments)
            open_class = open_class or (whole if whole.is_open() else None)
            around = around.outer
        for cls in self.world.static_imports(name, self.scope):
            method = self.method_of(cls, name, arguments)
            if (method and method.member.flags & STATIC) or cls.kind == OUTSIDE:
                return (cls, AS_NAME), method
        return open_class.plain if open_class else self.world.outside_wildcard(self.scope), None

    def new(self, step: Step) -> Type | None:
        created = self.values[step[1]]
        if created is None:
            return None
        cls, arguments = created[0], [self.values[argument] for argument in step[2:]]
        constructor = self.method_of(cls, "", arguments)
        self.targets[self.index], self.receivers[self.index] = (cls, constructor), created
        if constructor:
            self.edge(NONE, CREATE if step[0] == steps.NEW else CALL, member_number(constructor))
        elif step[0] == steps.NEW:
            self.edge(NONE, CREATE, outside_callee(cls.name, ""))
        if step[0] == steps.NEW and (step[1] < 0 or self.body.steps[step[1]][0] != steps.TYPE):
            self.edge(cls.id, CREATE)
        for target in constructor.signature if constructor else ():
            self.edge(target, SIGNATURE)
        if created[1] == AS_NAME:  # the diamond, or an inner class named through its outer object
            inferred = infer(constructor, cls.variables, arguments) if constructor else {}
            return cls, tuple(inferred.values())
        return created

    def write(self, step: Step) -> None:
        field = self.targets[step[1]][1] if step[1] in self.targets else None
        if field and field.member.role == FIELD:
            self.edge(NONE, ACCESS | WRITES, field.id)

    def index_into(self, step: Step) -> Type | None:
        array = self.values[step[1]]
        return array[1][0] if array and array[0].kind == ARRAY and array[1] else None

    def element(self, step: Step) -> Type | None:
        source = self.values[step[1]]
        if source is None or source[0].kind == ARRAY:
            return self.index_into(step)
        self.edge(source[0].id, CALL)
        return next(iter(arguments_as(source, self.world.iterable)), None)

    def plus(self, step: Step) -> Type | None:
        text = self.values[steps.STRING]
        return text if text in (self.values[step[1]], self.values[step[2]]) else self.arithmetic(step)

    def arithmetic(self, step: Step) -> Type | None:
        left, right = self.values[step[1]], self.values[step[2]]
        if left is None or right is None:
            return None
        first, second = self.world.unboxed(left[0]), self.world.unboxed(right[0])
        if first.kind != PRIMITIVE or second.kind != PRIMITIVE:
            return left
        wider = second if converts(first, second, False) else first
        integer = self.world.primitives["int"]
        return integer.plain if converts(wider, integer, False) else wider.plain

    def either(self, step: Step) -> Type | None:
        one, other = self.values[step[1]], self.values[step[2]]
        if one is None or one[0] is self.world.null:
            return other
        if other is None or other[0] is self.world.null or converts(other[0], one[0], False):
            return one
        if one[0].kind == PRIMITIVE or other[0].kind == PRIMITIVE:
            return other
        return next(cls.plain for cls in one[0].ancestors() if cls in other[0].ancestors())

    def cast(self, step: Step) -> Type | None:
        known: Type | None = self.values[step[1]]
        return known

    def function(self, step: Step) -> Type:
        return self.world.function_of(step[1]), (self.values[step[2]],)

    def reference(self, step: Step) -> Type:
        receiver, name = self.values[step[1]], step[2]
        result = None
        if receiver and not name:
            self.targets[self.index] = receiver[0], None
            self.edge(receiver[0].id, CREATE | WRITTEN, outside_callee(receiver[0].name, ""))
            result = receiver[0].plain
        elif name:
            method = next(iter(receiver[0].find(name)[1]), None) if receiver else None
            self.refer(receiver, method, name, CALL)
            result = self.result_of(method, receiver) if method else None
        return self.world.function_of(-1), (result,)

    def parameter(self, step: Step) -> Type | None:
        _, source, position, index = step
        target = self.values[source]
        if position >= 0:
            target = self.expected_argument(source, position)
        if index < 0:
            return target
        signature = function_type(target)
        known = signature[0][index] if signature and index < len(signature[0]) else None
        return None if known and known[0].kind == FUNCTION else known

    def expected_argument(self, call: int, position: int) -> Type | None:
        method = self.targets.get(call, (None, None))[1]
        if method is None:
            return None
        arguments, explicit = self.arguments_of(call)
        position += len(arguments) - len(self.body.steps[call][4 if self.body.steps[call][0] == steps.CALL else 2 :])
        bindings = bindings_of(method, self.receivers.get(call), arguments, explicit)
        return substitute(parameter_at(method, position, None), bindings)

    def arguments_of(self, call: int) -> tuple[list[Type | None], tuple[Type | None, ...]]:
        step = self.body.steps[call]
        explicit = self.values[step[3]] if step[0] == steps.CALL else None
        operands = step[4 if step[0] == steps.CALL else 2 :]
        return [self.values[operand] for operand in operands], explicit[1] if explicit else ()

    def case(self, step: Step) -> Type | None:
        selector = self.values[step[1]]
        if selector and selector[0].kind == "enum":
            return self.access(selector, selector[0].find(step[2])[0], step[2])
        return self.name([steps.NAME, step[2]])

    def component(self, step: Step) -> Type | None:
        whole, position = self.values[step[1]], step[2]
        if whole is None:
            return None
        if whole[0].id < 0:
            return whole[1][position] if position < len(whole[1]) else None
        members = whole[0].declaration.members
        field = whole[0].find(members[position].name)[0] if position < len(members) else None
        return self.result_of(field, whole) if field else None

    def class_literal(self, step: Step) -> Type | None:
        return self.world.class_of(self.values[step[1]])

    def static(self, step: Step) -> Type | None:
        known = self.values[step[1]]
        if known and known[1] is AS_NAME:
            self.edge(known[0].id, TYPE | WRITTEN)
        return known if known is None or known[1] else (known[0], AS_NAME)

    def awaited(self, step: Step) -> Type | None:
        task = self.values[step[1]]
        return task[1][0] if task and len(task[1]) == 1 else None

    def tuple_of(self, step: Step) -> Type:
        return self.world.made(TUPLE, OUTSIDE), tuple(self.values[item] for item in step[1:])


# In the order of the operations' numbers.
_OPERATIONS = (
    *("type", "this", "super", "name", "field", "call", "new", "new", "write", "index_into", "element", "plus"),
    *("arithmetic", "either", "cast", "function", "reference", "parameter", "case", "component", "class_literal"),
    *("static", "awaited", "tuple_of"),
)
