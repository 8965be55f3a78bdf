"""The part of a syntax walker that builds the table of steps and tracks local names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace
from tree_sitter import Language

from riftmap.source.facts.outline import FIELD, Member, Unit
from riftmap.source.facts.syntax import Node, Walker
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.notation import WILDCARD, read_type_parameter
from riftmap.source.linking.nominal.steps import (
    HEADER,
    TRUTH,
    UNKNOWN,
    VOID,
    ArgumentStep,
    ArithmeticStep,
    BaseStep,
    EitherStep,
    FieldStep,
    Invocation,
    LambdaStep,
    NameStep,
    Operand,
    ParameterStep,
    PlusStep,
    StaticStep,
    StepTable,
    TypeStep,
)

_UNQUALIFIED_NAME = re.compile(r"(?<![\w$.])[\w$]+")
_ARITHMETIC_OPERATORS = frozenset("-*/%&|^")
_SHIFTS = frozenset({"<<", ">>", ">>>"})


class LambdaParameter(NamedTuple):
    """`written` is the node of its type, or None."""

    name: str
    written: Node


class _OuterState(NamedTuple):
    """The part of a walker's state that a class inside has to leave as it was.

    A copy of the walker would do, but it makes Python slower at every later use of the walker's attributes.
    """

    scope: int
    known_steps: dict[BaseStep, Operand]
    locals: dict[str, Operand]
    local_types: dict[str, str]
    unit: Unit
    decisions: int
    expected_result: Operand
    last_result: Operand


def constant(operand: Operand) -> object:
    """A handler for a kind of node that always evaluates to `operand`."""
    return lambda walker, node: operand


class StepWalker(Walker[Operand]):
    """Hot handlers index `handlers` and `text` themselves, since `visit` and `spell` cost a call for each node."""

    UNKNOWN = UNKNOWN
    # The kinds of node whose value is a function. They take their types from the place that they stand in.
    FUNCTION_VALUES: frozenset[str]
    # What a method's type parameter reads as, if it has no bound.
    UNBOUNDED = WILDCARD

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.body = StepTable()
        self.steps: list[Any] = self.body.steps  # a language may have steps of its own
        self.known_steps: dict[BaseStep, Operand] = {}
        self.unit = Unit(self.scope, HEADER, [], [])
        self.locals: dict[str, Operand] = {}
        # A method's type parameters and local classes, which hide other types, and what to write for them.
        self.local_types: dict[str, str] = {}
        self.expected_result: Operand = UNKNOWN
        self.last_result: Operand = UNKNOWN

    def step(self, step: BaseStep) -> Operand:
        """The index of a step that is needed only for its type."""
        count = len(self.steps)
        index = self.known_steps.setdefault(step, count)
        if index == count:
            self.steps.append(step)
            self.body.scopes.append(self.scope)
        return index

    def use(self, step: BaseStep, node: Node) -> Operand:
        """The index of a step that the code in hand uses, on the line of `node`."""
        index = self.known_steps.get(step)
        if index is None:  # as in `step`, to save a call in the hottest method
            index = self.known_steps[step] = len(self.steps)
            self.steps.append(step)
            self.body.scopes.append(self.scope)
        unit = self.unit
        unit.uses.append(index)
        unit.lines.append(node.start_point[0] + 1)
        return index

    def type_text(self, node: Node) -> str:
        return self.hide_local_types(self.spell(node))

    def hide_local_types(self, text: str) -> str:
        local_types = self.local_types
        return _UNQUALIFIED_NAME.sub(lambda name: local_types.get(name[0], name[0]), text) if local_types else text

    def use_type(self, node: Node, kind: int = kinds.TYPE, suffix: str = "") -> Operand:
        if node is None:
            return UNKNOWN
        text = self.text[node.start_byte : node.end_byte]
        if text == "var":
            return UNKNOWN
        if self.local_types:
            text = self.hide_local_types(text)
        return self.use(TypeStep(text + suffix, kind), node)

    def use_type_arguments(self, listed: Node, call: Node) -> Operand:
        """Those of a call, `<A, B>`, as the tuple type `(A, B)`."""
        return self.use(TypeStep(f"({self.type_text(listed)[1:-1]})"), call)

    def on_identifier(self, node: Node) -> Operand:
        name = self.text[node.start_byte : node.end_byte]
        local = self.locals.get(name)
        if local is not None:
            return local
        if name in self.local_types:
            return self.step(StaticStep(self.use_type(node)))
        return self.use(NameStep(name), node)

    def on_block(self, node: Node) -> Operand:
        handlers = self.handlers
        names = self.locals
        before = len(names)
        for child in node.named_children:
            handlers[child.kind_id](self, child)
        while len(names) > before:
            names.popitem()
        return UNKNOWN

    def branch_in_block(self, node: Node) -> Operand:
        """For a `for` or a `catch`, whose own variables end with it."""
        self.decisions += 1
        self.flow.branch(node)
        return self.on_block(node)

    def on_if_statement(self, node: Node) -> Operand:
        """A chain of `else if` is one branch, with a step for each `else`."""
        self.flow.branch(node)
        handlers = self.handlers
        while True:
            self.decisions += 1
            children = node.named_children
            otherwise = node.child_by_field_name("alternative") if len(children) > 2 else None
            if otherwise is not None:
                children = [child for child in children if child != otherwise]
            for child in children:
                handlers[child.kind_id](self, child)
            if otherwise is None:
                return UNKNOWN
            self.flow.step(otherwise)
            if otherwise.kind_id != node.kind_id:
                self.visit(otherwise)
                return UNKNOWN
            node = otherwise

    def on_binary_expression(self, node: Node) -> Operand:
        children = node.children
        if len(children) != 3:
            children = [node.child_by_field_name(name) for name in ("left", "operator", "right")]
        first, sign, second = children
        handlers = self.handlers
        left = handlers[first.kind_id](self, first)
        right = handlers[second.kind_id](self, second)
        operator = sign.type
        if operator == "+":
            return self.use(PlusStep(left, right), node)
        if operator in _ARITHMETIC_OPERATORS:
            return self.step(ArithmeticStep(left, right))
        if operator in ("&&", "||"):
            self.decisions += 1
            self.flow.logical(node)
        elif operator in _SHIFTS:
            return left
        elif operator == "??":
            self.decisions += 1
            return self.step(EitherStep(left, right))
        return TRUTH

    def on_ternary_expression(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        self.visit(field("condition"))
        return self.step(EitherStep(self.visit(field("consequence")), self.visit(field("alternative"))))

    def on_assignment_expression(self, node: Node) -> Operand:
        children = node.children
        if len(children) != 3:
            children = [node.child_by_field_name(name) for name in ("left", "operator", "right")]
        left, sign, right = children
        operator = sign.type
        target = self.write(left, reads_too=operator != "=")
        value = self.value(right, target)
        if operator == "+=":
            self.use(PlusStep(target, value), node)
        return target

    def write(self, node: Node, reads_too: bool) -> Operand:
        """The target of an assignment. It is walked as a read, and that use is then taken back."""
        unit = self.unit
        before = len(unit.uses)
        target = self.handlers[node.kind_id](self, node)
        if len(unit.uses) > before and unit.uses[-1] == target:
            read = self.body.steps[target]
            if isinstance(read, (NameStep, FieldStep)):
                unit.uses[-1] = self.step(replace(read, reads=reads_too, writes=True))
        return target

    def on_return_statement(self, node: Node) -> Operand:
        for child in node.named_children:
            if not child.is_extra:
                value = self.value(child, self.expected_result)
                if value != UNKNOWN or self.last_result == VOID:
                    self.last_result = value
        return UNKNOWN

    def value(self, node: Node, expected: Operand) -> Operand:
        """An expression in a place that expects the type of step `expected`."""
        if node is None:
            return UNKNOWN
        if node.type in self.FUNCTION_VALUES:
            return self.function_value(node, expected)
        return self.handlers[node.kind_id](self, node)

    def invoke(self, call: Invocation, arguments: list[Node], node: Node) -> Operand:
        """Uses `call` with the arguments. Functions come last, since the chosen method gives them their types."""
        if not arguments:
            return self.use(call, node)
        handlers = self.handlers
        values: list[Operand] = []
        functions: dict[int, Node] = {}
        for argument in arguments:
            if argument.type in self.FUNCTION_VALUES:
                functions[len(values)] = argument
                values.append(self.step(LambdaStep(self.arity_of(argument))))
            elif not argument.is_extra:
                values.append(handlers[argument.kind_id](self, argument))
        if functions:
            self._fill_in_functions(call, values, functions)
        return self.use(replace(call, arguments=tuple(values)), node)

    def _fill_in_functions(self, call: Invocation, values: list[Operand], functions: dict[int, Node]) -> None:
        """What one of them returns can settle the types of the next, so method references go before lambdas."""
        for position in sorted(functions, key=lambda position: self.arity_of(functions[position]) is not None):
            so_far = self.step(replace(call, arguments=tuple(values)))
            values[position] = self.function_value(functions[position], self.step(ArgumentStep(so_far, position)))

    def lambda_parameters(self, node: Node) -> list[LambdaParameter]:
        raise NotImplementedError

    def lambda_body(self, node: Node) -> Node:
        return node.child_by_field_name("body")

    def arity_of(self, function: Node) -> int | None:
        """None for a method reference."""
        return len(self.lambda_parameters(function))

    def function_value(self, node: Node, expected: Operand) -> Operand:
        """A lambda, in a place that expects the type of step `expected`."""
        parameters = self.lambda_parameters(node)
        body = self.lambda_body(node)
        with self.inside_closure(node):
            for position, parameter in enumerate(parameters):
                known = self.use_type(parameter.written)
                if known == UNKNOWN:
                    known = self.step(ParameterStep(expected, position))
                self.locals[parameter.name] = known
            result = self.visit(body)
            if body is not None and body.type == "block":
                result = self.last_result
        return self.step(LambdaStep(len(parameters), result))

    def on_lambda_expression(self, node: Node) -> Operand:
        return self.function_value(node, UNKNOWN)

    def add_field(self, name: str, flags: int, written: str, first: Node, last: Node) -> Member:
        """A field whose text runs from the node `first` to the node `last`."""
        field = Member(name, FIELD, flags, written, line=first.start_point[0] + 1, end_line=last.end_point[0] + 1)
        self.add_member(field)
        return field

    def begin_unit(self, member: int) -> None:
        self.decisions = 0
        self.unit = Unit(self.scope, member, [], [])
        self.body.units.append(self.unit)

    @contextmanager
    def inside_closure(self, node: Node) -> Iterator[None]:
        """For a lambda or a local function, which has its own variables and its own result."""
        self.flow.closure(node)
        names = self.locals
        expected_result = self.expected_result
        last_result = self.last_result
        self.locals = dict(names)
        self.expected_result = UNKNOWN
        self.last_result = VOID
        yield
        self.locals = names
        self.expected_result = expected_result
        self.last_result = last_result

    @contextmanager
    def inside_last_declaration(self) -> Iterator[None]:
        around = _OuterState(
            scope=self.scope,
            known_steps=self.known_steps,
            locals=self.locals,
            local_types=self.local_types,
            unit=self.unit,
            decisions=self.decisions,
            expected_result=self.expected_result,
            last_result=self.last_result,
        )
        self.scope = len(self.declarations) - 1
        self.known_steps = {}
        self.locals = dict(self.locals)
        self.local_types = dict(self.local_types)
        self.begin_unit(HEADER)
        yield
        self.scope = around.scope
        self.known_steps = around.known_steps
        self.locals = around.locals
        self.local_types = around.local_types
        self.unit = around.unit
        self.decisions = around.decisions
        self.expected_result = around.expected_result
        self.last_result = around.last_result

    def hide_type_parameters(self, texts: tuple[str, ...]) -> None:
        """Within a generic method, each of its type parameters reads as its first bound."""
        parameters = list(map(read_type_parameter, texts))
        self.local_types = self.local_types | {each.name: WILDCARD for each in parameters}
        self.local_types |= {
            each.name: self.hide_local_types(each.bounds[0]) if each.bounds else self.UNBOUNDED for each in parameters
        }
