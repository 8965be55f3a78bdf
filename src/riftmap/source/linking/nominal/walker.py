"""The part of a syntax walker that builds the table of steps and tracks local names."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tree_sitter import Language

from riftmap.source.facts.outline import FIELD as FIELD_ROLE
from riftmap.source.facts.outline import Member, Unit
from riftmap.source.facts.syntax import Node, Walker
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.steps import (
    ARITHMETIC,
    EITHER,
    FIELD,
    HEADER,
    LAMBDA,
    NAME,
    PARAMETER,
    PLUS,
    STATIC,
    TRUTH,
    TYPE,
    UNKNOWN,
    WRITE,
    Body,
)

_UNQUALIFIED_NAME = re.compile(r"(?<![\w$.])[\w$]+")
_ARITHMETIC_OPERATORS = frozenset("-*/%&|^")
_SHIFTS = frozenset({"<<", ">>", ">>>"})


def constant(step: int) -> object:
    """A handler for a kind of node that always evaluates to `step`."""
    return lambda walker, node: step


class StepWalker(Walker[int]):
    UNKNOWN = UNKNOWN
    LAMBDAS: frozenset[str]

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.body = Body()
        self.known_steps: dict[tuple[Any, ...], int] = {}
        self.uses: list[int] = []
        self.lines: list[int] = []
        self.locals: dict[str, int] = {}
        # A method's type parameters and local classes, which hide other types, and what to write for them.
        self.local_types: dict[str, str] = {}
        self.expected_result = UNKNOWN
        self.last_result = UNKNOWN

    def step(self, step: tuple[Any, ...], node: Node) -> int:
        """The index of a step that is needed only for its type."""
        index = self.known_steps.get(step)
        if index is None:
            body = self.body
            index = self.known_steps[step] = len(body.steps)
            body.steps.append(step)
            body.scopes.append(self.scope)
        return index

    def use(self, step: tuple[Any, ...], node: Node) -> int:
        index = self.known_steps.get(step)
        if index is None:
            index = self.step(step, node)
        self.uses.append(index)
        self.lines.append(node.start_point[0] + 1)
        return index

    def type_text(self, node: Node) -> str:
        return self.hide_local_types(self.spell(node))

    def hide_local_types(self, text: str) -> str:
        local_types = self.local_types
        return _UNQUALIFIED_NAME.sub(lambda name: local_types.get(name[0], name[0]), text) if local_types else text

    def use_type(self, node: Node, kind: int = kinds.TYPE, suffix: str = "") -> int:
        if node is None:
            return UNKNOWN
        text = self.text[node.start_byte : node.end_byte]
        if text == "var":
            return UNKNOWN
        return self.use((TYPE, (self.hide_local_types(text) if self.local_types else text) + suffix, kind), node)

    def on_identifier(self, node: Node) -> int:
        name = self.text[node.start_byte : node.end_byte]
        local = self.locals.get(name)
        if local is not None:
            return local
        if name in self.local_types:
            return self.step((STATIC, self.use_type(node)), node)
        return self.use((NAME, name), node)

    def on_block(self, node: Node) -> int:
        handlers, names = self.handlers, self.locals
        before = len(names)
        for child in node.named_children:
            handlers[child.kind_id](self, child)
        while len(names) > before:
            names.popitem()
        return UNKNOWN

    def branch_in_block(self, node: Node) -> int:
        """For a `for` or a `catch`, whose own variables end with it."""
        self.decisions += 1
        self.flow.branch(node)
        return self.on_block(node)

    def on_if_statement(self, node: Node) -> int:
        """A chain of `else if` is one branch, with a step for each `else`."""
        self.flow.branch(node)
        handlers = self.handlers
        kind = node.kind_id
        while True:
            self.decisions += 1
            otherwise = node.child_by_field_name("alternative")
            children = node.named_children
            if otherwise is not None:
                self.flow.step(otherwise)
                children.remove(otherwise)
            for child in children:
                handlers[child.kind_id](self, child)
            if otherwise is None or otherwise.kind_id != kind:
                self.visit(otherwise)
                return UNKNOWN
            node = otherwise

    def on_binary_expression(self, node: Node) -> int:
        children = node.children
        if len(children) != 3:
            children = [node.child_by_field_name(name) for name in ("left", "operator", "right")]
        first, sign, second = children
        handlers = self.handlers
        left, right = handlers[first.kind_id](self, first), handlers[second.kind_id](self, second)
        operator = sign.type
        if operator == "+":
            return self.use((PLUS, left, right), node)
        if operator in _ARITHMETIC_OPERATORS:
            return self.step((ARITHMETIC, left, right), node)
        if operator in ("&&", "||"):
            self.decisions += 1
            self.flow.logical(node)
        elif operator in _SHIFTS:
            return left
        elif operator == "??":
            self.decisions += 1
            return self.step((EITHER, left, right), node)
        return TRUTH

    def on_ternary_expression(self, node: Node) -> int:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        self.visit(field("condition"))
        return self.step((EITHER, self.visit(field("consequence")), self.visit(field("alternative"))), node)

    def on_assignment_expression(self, node: Node) -> int:
        field = node.child_by_field_name
        operator = field("operator").type
        target = self.write(field("left"), operator != "=")
        value = self.value(field("right"), target)
        if operator == "+=":
            self.use((PLUS, target, value), node)
        return target

    def write(self, node: Node, reads_too: bool) -> int:
        before = len(self.uses)
        target = self.handlers[node.kind_id](self, node)
        if len(self.uses) > before and self.uses[-1] == target and self.body.steps[target][0] in (NAME, FIELD):
            self.use((WRITE, target, reads_too), node)
        return target

    def on_return_statement(self, node: Node) -> int:
        for child in node.named_children:
            if (value := self.value(child, self.expected_result)) != UNKNOWN:
                self.last_result = value
        return UNKNOWN

    def value(self, node: Node, expected: int) -> int:
        """An expression in a place that expects the type of step `expected`."""
        if node is None:
            return UNKNOWN
        if node.type in self.LAMBDAS:
            return self.function(node, expected, -1)
        return self.handlers[node.kind_id](self, node)

    def invoke(self, head: tuple[Any, ...], arguments: list[Node], node: Node) -> int:
        """A call. Its lambdas come last, because their parameters take their types from the method that is called."""
        handlers, lambdas, values = self.handlers, [], list(head)
        for argument in arguments:
            if argument.type in self.LAMBDAS:
                lambdas.append((len(values), argument))
                values.append(self.step((LAMBDA, len(self.lambda_parameters(argument)), UNKNOWN), node))
            elif not argument.is_extra:
                values.append(handlers[argument.kind_id](self, argument))
        for position, argument in lambdas:
            values[position] = self.function(argument, self.step(tuple(values), node), position - len(head))
        return self.use(tuple(values), node)

    def lambda_parameters(self, node: Node) -> list[tuple[str, Node]]:
        """The name of each parameter, and its type if that is written."""
        raise NotImplementedError

    def lambda_body(self, node: Node) -> Node:
        return node.child_by_field_name("body")

    def function(self, node: Node, target: int = UNKNOWN, position: int = -1) -> int:
        self.flow.closure(node)
        around = self.locals, self.expected_result, self.last_result
        self.locals, self.expected_result, self.last_result = dict(self.locals), UNKNOWN, UNKNOWN
        parameters = self.lambda_parameters(node)
        for index, (name, written) in enumerate(parameters):
            known = self.use_type(written)
            self.locals[name] = known if known != UNKNOWN else self.step((PARAMETER, target, position, index), node)
        result = self.visit(self.lambda_body(node))
        result = self.last_result if result == UNKNOWN else result
        self.locals, self.expected_result, self.last_result = around
        return self.step((LAMBDA, len(parameters), result), node)

    on_lambda_expression = function

    def add_field(self, name: str, flags: int, written: str, first: Node, last: Node) -> Member:
        """A field whose text runs from the node `first` to the node `last`."""
        field = Member(name, FIELD_ROLE, flags, written, line=first.start_point[0] + 1, end_line=last.end_point[0] + 1)
        self.add_member(field)
        return field

    def begin_unit(self, member: int) -> None:
        self.uses, self.lines, self.decisions = [], [], 0
        self.body.units.append(Unit(self.scope, member, self.uses, self.lines))

    @contextmanager
    def inside_last_declaration(self) -> Iterator[None]:
        around = self.scope, self.known_steps, self.uses, self.locals, self.local_types, self.decisions
        results = self.expected_result, self.last_result, self.lines
        self.scope, self.known_steps = len(self.declarations) - 1, {}
        self.locals, self.local_types = dict(self.locals), dict(self.local_types)
        self.begin_unit(HEADER)
        yield
        self.scope, self.known_steps, self.uses, self.locals, self.local_types, self.decisions = around
        self.expected_result, self.last_result, self.lines = results

    def hide_type_parameters(self, parameters: tuple[str, ...]) -> None:
        """Within a generic method, each of its type parameters reads as its first bound."""
        bounds = dict(parameter.partition(":")[::2] for parameter in parameters)
        self.local_types = self.local_types | dict.fromkeys(bounds, "?")
        self.local_types |= {
            name: self.hide_local_types(bound.split("&")[0]) for name, bound in bounds.items() if bound
        }
