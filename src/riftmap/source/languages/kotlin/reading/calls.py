"""Kotlin's names, calls and lambdas as steps."""

import re

from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.kotlin.reading.notation import plain_types
from riftmap.source.languages.kotlin.reading.scopes import JUMP, TYPE_NODES, ScopeWalker
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.steps import QUALIFY, READ, Call, Closure, Lookup, Operator
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.steps import (
    IMPLICIT,
    UNKNOWN,
    VOID,
    ClassLiteralStep,
    LambdaStep,
    Operand,
    TypeStep,
)

_FUNCTION_VALUES = frozenset({"lambda_literal", "anonymous_function", "callable_reference"})
_WRAPPERS = frozenset({"labeled_expression", "annotated_lambda"})
_ASSERTIONS = frozenset({"require", "check", "assertTrue"})
_HAS_IT = re.compile(rb"it\b(?<!\wit)").search
_NO_POSITION = -1


class Arguments:
    """Those of one call. `functions` has the lambdas and references by position; they are walked after the call."""

    __slots__ = ("functions", "labels", "values")

    def __init__(self) -> None:
        self.values: list[Operand] = []
        self.labels: dict[int, str] = {}
        self.functions: dict[int, Node] = {}

    def all_labels(self) -> tuple[str, ...]:
        labels = self.labels
        return tuple([labels.get(position, "") for position in range(len(self.values))]) if labels else ()


class CallWalker(ScopeWalker):
    """The grammar binds a prefix too tightly: it reads `!a.b()` as `(!a).b()`. Such a prefix is passed over."""

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.source = source

    def on_identifier(self, node: Node, mode: int = READ) -> Operand:
        name = self.text[node.start_byte : node.end_byte]
        if not name.isidentifier():
            if name[-1:] == ">":  # before `::`
                return self.use_type(node)
            name = name.strip("`")
        value = self.locals.get(name)
        if value is None:
            if name in self.local_types:
                return self.use_type(node)
            value = self.use(Lookup(IMPLICIT, name, self.context, mode), node)
        return self.narrow(name, value) if self.narrowed else value

    def receiver(self, node: Node) -> Operand:
        """What stands before a dot."""
        kind = node.type
        if kind == "identifier":
            return self.on_identifier(node, QUALIFY)
        if kind == "navigation_expression":
            return self.on_navigation_expression(node, QUALIFY)
        if kind == "unary_expression" and not node.child(0).is_named:
            return self.receiver(node.child_by_field_name("argument"))
        return self.handlers[node.kind_id](self, node)

    def on_navigation_expression(self, node: Node, mode: int = READ) -> Operand:
        children = node.children
        if children[-2].type == "::":
            return self.on_callable_reference(node)
        last = children[-1]
        value = self.use(Lookup(self.receiver(children[0]), self.name_of(last), self.context, mode), last)
        if self.narrowed and node.end_byte - node.start_byte < 100:
            return self.narrow(self.spell(node).replace("?.", ".").replace("!!", "").removeprefix("this."), value)
        return value

    def on_this_expression(self, node: Node) -> Operand:
        return self.step(steps.This(self.context, self.text[node.start_byte + len("this@") : node.end_byte]))

    def on_super_expression(self, node: Node) -> Operand:
        named, _, label = self.spell(node).removeprefix("super").partition("@")
        written = self.use(TypeStep(self.written_type(named.strip()[1:-1])), node) if named else UNKNOWN
        return self.step(steps.Super(written, label))

    def on_callable_reference(self, node: Node, closure: Operand = UNKNOWN) -> Operand:
        children = node.children
        name = self.name_of(children[-1])
        if not children[0].is_named:
            if name + "(" in self.locals:
                return self.locals[name + "("]
            return self.use(steps.Reference(IMPLICIT, name, self.context, closure), node)
        receiver = self.receiver(children[0])
        if name == "class":
            return self.use(ClassLiteralStep(receiver), node)
        return self.use(steps.Reference(receiver, name, self.context, closure), children[-1])

    def on_call_expression(self, node: Node) -> Operand:
        callee, *suffixes = node.children
        kind = callee.type
        if kind == "call_expression" and suffixes[-1].type == "annotated_lambda":
            inner = callee.children
            if inner[-1].type == "value_arguments":
                callee = inner[0]
                suffixes = inner[1:] + suffixes
                kind = callee.type
        while kind == "unary_expression" and not callee.child(0).is_named:
            callee = callee.child_by_field_name("argument")
            kind = callee.type
        if kind == "identifier":
            return self.call(IMPLICIT, callee, suffixes)
        if kind == "navigation_expression":
            children = callee.children
            return self.call(self.receiver(children[0]), children[-1], suffixes)
        function = self.handlers[callee.kind_id](self, callee)
        arguments = self.arguments(suffixes)
        call = Call(function, "invoke", self.context, tuple(arguments.values), arguments.all_labels())
        return self.finish_call(self.use(call, suffixes[0]), arguments, "invoke")

    def call(self, receiver: Operand, named: Node, suffixes: list[Node]) -> Operand:
        name = self.text[named.start_byte : named.end_byte]
        explicit = UNKNOWN
        if not name.isidentifier() or suffixes[0].type == "type_arguments":
            name, bracket, listed = name.partition("<") if name[:1] not in "`(" else (name[1:-1], "", "")
            if suffixes[0].type == "type_arguments":
                listed = self.spell(suffixes[0])
            if listed:
                written = self.hide_local_types(",".join(plain_types(bracket + listed)))
                explicit = self.use(TypeStep(f"({written})"), named)
        if receiver == IMPLICIT and name in self.local_types:
            return self.construct(self.use(TypeStep(self.local_types[name], kinds.CREATE), named), suffixes, named)
        arguments = self.arguments(suffixes)
        local = self.locals.get(name + "(")
        if local is None:
            local = self.locals.get(name, IMPLICIT)
        call = Call(receiver, name, self.context, tuple(arguments.values), arguments.all_labels(), explicit, local)
        value = self.use(call, named)
        if arguments.functions:
            value = self.finish_call(value, arguments, name)
        if name in _ASSERTIONS and self.tests_a_type(suffixes[0]):
            for argument in parts(suffixes[0])[:1]:
                self.assume(self.proofs(argument.child(argument.child_count - 1), True))
        return value

    def construct(self, created: Operand, suffixes: list[Node], node: Node) -> Operand:
        arguments = self.arguments(suffixes)
        call = self.use(steps.Construct(created, tuple(arguments.values), arguments.all_labels()), node)
        self.finish_call(call, arguments, "")
        return created

    def on_infix_expression(self, node: Node) -> Operand:
        children = node.children
        left, named, right = children if len(children) == 3 else parts(node)
        receiver = self.receiver(left)
        name = self.name_of(named)
        arguments = Arguments()
        self.add_argument(arguments, right)
        local = self.locals.get(name + "(", IMPLICIT)
        call = self.use(Call(receiver, name, self.context, tuple(arguments.values), local=local), named)
        return self.finish_call(call, arguments, name)

    def arguments(self, suffixes: list[Node]) -> Arguments:
        """`suffixes` are the parts of a call after its name."""
        arguments = Arguments()
        for suffix in suffixes:
            kind = suffix.type
            if kind == "annotated_lambda":
                arguments.labels[len(arguments.values)] = steps.TRAILING
                self.add_argument(arguments, suffix)
            elif kind == "value_arguments" and suffix.child_count > 2:
                for argument in suffix.named_children:
                    children = argument.children
                    if len(children) > 1:
                        first = children[0]
                        arguments.labels[len(arguments.values)] = self.name_of(first)
                    if children:
                        self.add_argument(arguments, children[-1])
        return arguments

    def add_argument(self, arguments: Arguments, node: Node) -> None:
        kind = node.type
        values = arguments.values
        if kind == "identifier":
            values.append(self.on_identifier(node))
            return
        function = node
        if kind in _WRAPPERS:
            function = node.child(node.child_count - 1)
            kind = function.type
        if kind in _FUNCTION_VALUES or (kind == "navigation_expression" and self._is_reference(function)):
            arguments.functions[len(values)] = node
            values.append(self.step(LambdaStep(self.arity_of(function))))
            return
        if kind == "spread_expression":
            arguments.labels[len(values)] = steps.SPREAD
        values.append(self.handlers[node.kind_id](self, node))

    def _is_reference(self, navigation: Node) -> bool:
        last = navigation.child(navigation.child_count - 1)
        start = last.start_byte
        return self.source[start - 1] == ord(":") and self.text[start : last.end_byte] != "class"

    def finish_call(self, call: Operand, arguments: Arguments, name: str) -> Operand:
        """Walks the lambdas, which get their types from the function that the call has chosen."""
        if not arguments.functions:
            return call
        results: list[Operand] = []
        for position, node in arguments.functions.items():
            label = name
            if node.type in _WRAPPERS:
                *others, node = node.children
                for other in others:
                    label = self.spell(other)[:-1] if other.type == "label" else label
            closure = self.step(Closure(call, position, self.context, label, tuple(results)))
            results.append(self.function_result(node, closure))
        return self.step(steps.CallResult(call, tuple(results)))

    def value(self, node: Node, expected: Operand) -> Operand:
        if node.type != "lambda_literal":
            return self.handlers[node.kind_id](self, node)
        closure = self.step(Closure(expected, _NO_POSITION, self.context))
        return self.step(LambdaStep(self.arity_of(node), self.function_result(node, closure)))

    def on_lambda_literal(self, node: Node) -> Operand:
        return self.value(node, UNKNOWN)

    def arity_of(self, function: Node) -> int | None:
        """-1 for a lambda that names no parameters, and None for a reference."""
        if function.type != "lambda_literal":
            return None
        first = function.child(1)
        return len(parts(first)) if first.type == "lambda_parameters" else -1

    def function_result(self, node: Node, closure: Operand) -> Operand:
        kind = node.type
        if kind == "anonymous_function":
            return self.step(steps.Returned(self.visit(node)))
        if kind != "lambda_literal":
            return self.step(steps.Returned(self.on_callable_reference(node, closure)))
        self.flow.closure(node)
        mark = len(self.hidden)
        context = self.context
        self.context = closure
        statements = node.named_children
        listed = next((child for child in statements if not child.is_extra), None)
        if listed is not None and listed.type == "lambda_parameters":
            statements.remove(listed)
            for position, parameter in enumerate(parts(listed)):
                self.declare_variables(parameter, self.step(steps.ClosureParameter(closure, position)))
        elif _HAS_IT(self.source, node.start_byte, node.end_byte):
            self.bind("it", self.step(steps.ClosureParameter(closure, 0, self.locals.get("it", UNKNOWN))))
        returned_outside = self.last_result
        self.last_result = JUMP
        result = self.statements(statements)
        if result == JUMP:  # as after `return@label value`
            result = self.last_result
        self.last_result = returned_outside
        self.forget(mark)
        self.context = context
        return result

    def statements(self, nodes: list[Node]) -> Operand:
        """The value of the last."""
        handlers = self.handlers
        value = VOID
        for node in nodes:
            if not node.is_extra:
                value = handlers[node.kind_id](self, node)
            elif node.is_error:
                self.descend(node)
        return value

    def declare_variables(self, node: Node, value: Operand) -> None:
        """One variable, or several that take `value` apart."""
        if node.type == "multi_variable_declaration":
            for number, variable in enumerate(parts(node), 1):
                if self.spell(variable) != "_":
                    part = self.use(Operator(value, f"component{number}", self.context), variable)
                    self.declare_variables(variable, part)
        elif node.child_count == 1:
            self.bind(self.name_of(node), value)
        else:
            declared = self.declared_type(node)
            self.bind(self.name_of(child_of_kind(node, "identifier")), value if declared == UNKNOWN else declared)

    def declared_type(self, variable: Node) -> Operand:
        last = variable.child(variable.child_count - 1)
        return self.use_type(last) if last.type in TYPE_NODES else UNKNOWN
