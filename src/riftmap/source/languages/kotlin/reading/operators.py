"""Kotlin's literals and operators as steps. An operator is a call of the function that it stands for."""

import re

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.kotlin.reading.calls import CallWalker
from riftmap.source.languages.kotlin.reading.scopes import Proof
from riftmap.source.languages.kotlin.vocabulary.steps import UPDATE, WRITE, Lookup, Operator
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.steps import IMPLICIT, STRING, TRUTH, UNKNOWN, VOID, EitherStep, Operand
from riftmap.source.linking.nominal.walker import constant

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem", "..": "rangeTo", "..<": "rangeUntil"}
_COMPARISONS = {**dict.fromkeys(("<", ">", "<=", ">="), "compareTo"), "==": "equals", "!=": "equals"}
_UNARY = {"+": "unaryPlus", "-": "unaryMinus", "!": "not", "++": "inc", "--": "dec"}
_BRACKETED = frozenset({"parenthesized_expression", "value_argument", "index_expression"})
_IN_TEMPLATE = re.compile(r"\\.|(\$+)([^\W\d]\w*)")


class OperatorWalker(CallWalker):
    on_line_comment = on_block_comment = on_label = on_use_site_target = CallWalker.skip
    on_parenthesized_expression = on_spread_expression = on_annotated_expression = CallWalker.inner
    on_character_literal = constant(steps.CHAR)

    def on_number_literal(self, node: Node) -> Operand:
        return steps.LONG if self.source[node.end_byte - 1] in b"lL" else steps.INT

    def on_float_literal(self, node: Node) -> Operand:
        return steps.FLOAT if self.source[node.end_byte - 1] in b"fF" else steps.DOUBLE

    def on_string_literal(self, node: Node) -> Operand:
        start = node.start_byte
        if self.source.find(b"$", start, node.end_byte) < 0:
            return STRING
        marks = self.source[max(0, start - 2) : start].count(b"$") or 1
        text_start = start
        # In a string of one line, the grammar knows `${name}` but takes `$name` for text.
        for child in node.named_children:
            if child.type == "interpolation":
                self._names_in_text(self.text[text_start : child.start_byte], marks, node)
                text_start = child.end_byte
                self.descend(child)
        self._names_in_text(self.text[text_start : node.end_byte], marks, node)
        return STRING

    def _names_in_text(self, text: str, marks: int, node: Node) -> None:
        for dollars, name in _IN_TEMPLATE.findall(text):
            if len(dollars) >= marks and name not in self.locals and name != "this":
                self.use(Lookup(IMPLICIT, name, self.context), node)

    def on_multiline_string_literal(self, node: Node) -> Operand:
        for child in node.named_children:
            if child.type == "interpolation" and self.spell(child) != "$this":
                self.descend(child)
        return STRING

    def on_annotation(self, node: Node) -> Operand:
        for child in node.named_children:
            if child.type == "user_type":
                self.use_type(child, kinds.ANNOTATION)
            elif child.type == "constructor_invocation":
                self.use_type(child.child(0), kinds.ANNOTATION)
                arguments = child.child(child.child_count - 1)
                self.finish_call(UNKNOWN, self.arguments([arguments]), "")
        return UNKNOWN

    on_file_annotation = on_annotation

    def operate(self, receiver: Operand, name: str, arguments: tuple[Operand, ...], node: Node) -> Operand:
        return self.use(Operator(receiver, name, self.context, arguments), node)

    def on_binary_expression(self, node: Node) -> Operand:
        children = node.children
        first, sign, second = children if len(children) == 3 else [each for each in children if not each.is_extra]
        handlers = self.handlers
        left = handlers[first.kind_id](self, first)
        operator = sign.type
        if operator in ("&&", "||"):
            self.decisions += 1
            self.flow.logical(node)
            may_prove = first.end_byte - first.start_byte < 1000 and self.tests_a_type(first)
            self.visit_assuming(second, self.proofs(first, operator == "&&") if may_prove else [])
            return TRUTH
        right = handlers[second.kind_id](self, second)
        if operator == "?:":
            self.decisions += 1
            return self.step(EitherStep(left, right))
        if name := _ARITHMETIC.get(operator):
            if operator in "+-" and sign.start_point[0] > first.end_point[0] and not _is_in_brackets(node):
                return self.operate(right, _UNARY[operator], (), sign)  # the line break has ended the statement
            return STRING if left == STRING and operator == "+" else self.operate(left, name, (right,), sign)
        if left >= 0 and right >= UNKNOWN and operator in _COMPARISONS:
            self.operate(left, _COMPARISONS[operator], (right,), sign)
        return TRUTH

    on_range_expression = on_binary_expression

    def on_unary_expression(self, node: Node) -> Operand:
        sign = node.child_by_field_name("operator")
        operand = node.child_by_field_name("argument")
        operator = sign.type
        value = self.target(operand, UPDATE) if operator in ("++", "--") else self.visit(operand)
        return value if operator == "!!" or value < 0 else self.operate(value, _UNARY[operator], (), sign)

    def on_in_expression(self, node: Node) -> Operand:
        item = self.visit(node.child_by_field_name("left"))
        self.operate(self.visit(node.child_by_field_name("right")), "contains", (item,), node)
        return TRUTH

    def on_is_expression(self, node: Node) -> Operand:
        self.descend(node)
        return TRUTH

    def on_as_expression(self, node: Node) -> Operand:
        operand = node.child_by_field_name("left")
        written = node.child_by_field_name("right")
        value = self.visit(operand)
        wanted = self.use_type(written)
        if written is None:
            return value
        if any(child.type == "as" for child in node.children) and operand.end_byte - operand.start_byte < 100:
            self.assume([Proof(self.spell(operand), written)])
        return wanted

    def on_index_expression(self, node: Node, assigned: Node = None) -> Operand:
        source, *indices = parts(node)
        receiver = self.receiver(source)
        arguments = tuple(map(self.visit, indices))
        if assigned is None:
            return self.operate(receiver, "get", arguments, node)
        return self.operate(receiver, "set", (*arguments, self.visit(assigned)), node)

    def on_assignment(self, node: Node) -> Operand:
        children = node.children
        left, sign, right = children if len(children) == 3 else [each for each in children if not each.is_extra]
        while left.type == "annotated_expression":
            self.visit(left.child(0))
            left = left.child(left.child_count - 1)
        if sign.type != "=":
            target = self.target(left, UPDATE)
            self.operate(target, _ARITHMETIC[sign.type[0]] + "Assign", (self.visit(right),), sign)
        elif left.type == "index_expression":
            self.on_index_expression(left, assigned=right)
        else:
            self.value(right, self.target(left, WRITE))
        return VOID

    def target(self, node: Node, mode: int) -> Operand:
        if node.type == "identifier":
            return self.on_identifier(node, mode)
        if node.type == "navigation_expression":
            return self.on_navigation_expression(node, mode)
        return self.visit(node)


def _is_in_brackets(node: Node) -> bool:
    while node.type in ("binary_expression", "infix_expression", "range_expression"):
        node = node.parent
    return node.type in _BRACKETED
