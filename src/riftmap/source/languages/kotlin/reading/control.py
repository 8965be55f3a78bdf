"""Kotlin's blocks, branches and loops as steps. Most have a value."""

import re

from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.kotlin.reading.operators import OperatorWalker
from riftmap.source.languages.kotlin.reading.scopes import JUMP, TYPE_NODES, Proof
from riftmap.source.languages.kotlin.vocabulary.steps import Operator
from riftmap.source.linking.nominal.steps import UNKNOWN, VOID, EitherStep, Operand

_NEVER_RETURNS = re.compile(rb"[\s{]*+(?:error|fail|TODO)\(").match


class ControlWalker(OperatorWalker):
    on_while_statement = on_do_while_statement = OperatorWalker.branch

    def on_block(self, node: Node) -> Operand:
        mark = len(self.hidden)
        context = self.context
        value = self.statements(node.named_children)
        self.forget(mark)
        self.context = context
        return value

    def either(self, first: Operand, second: Operand) -> Operand:
        if first in (JUMP, second):
            return second
        if second == JUMP:
            return first
        return VOID if VOID in (first, second) else self.step(EitherStep(first, second))

    def on_if_expression(self, node: Node, is_continued: bool = False) -> Operand:
        """A chain of `else if` is one branch, with a step for each `else`."""
        if not is_continued:
            self.flow.branch(node)
        self.decisions += 1
        condition = None
        then = None
        otherwise = None
        after_else = False
        for child in node.children:
            if not child.is_named:
                after_else = after_else or child.type == "else"
            elif child.is_extra:
                continue
            elif after_else:
                otherwise = child
            elif condition is None:
                condition = child
            else:
                then = child
        self.visit(condition)
        is_test = condition is not None and self.tests_a_type(condition)
        value = VOID if then is None else self.visit_assuming(then, self.proofs(condition, True) if is_test else [])
        if_false = self.proofs(condition, False) if is_test else []
        if otherwise is None:
            if if_false and then is not None and (value == JUMP or _NEVER_RETURNS(self.source, then.start_byte)):
                self.assume(if_false)
            return VOID
        self.flow.step(otherwise)
        mark = len(self.hidden)
        context = self.context
        self.assume(if_false)
        is_chain = otherwise.type == "if_expression"
        other_value = self.on_if_expression(otherwise, is_continued=True) if is_chain else self.visit(otherwise)
        self.forget(mark)
        self.context = context
        return self.either(value, other_value)

    def on_when_expression(self, node: Node) -> Operand:
        self.flow.branch(node)
        mark = len(self.hidden)
        context = self.context
        subjects: list[str] = []
        value = JUMP
        for child in node.named_children:
            kind = child.type
            if kind == "when_entry":
                value = self.either(value, self._when_entry(child, subjects))
            elif kind == "when_subject":
                subjects = self._when_subject(child)
        self.forget(mark)
        self.context = context
        return value

    def _when_subject(self, node: Node) -> list[str]:
        """The texts that name it."""
        last = parts(node)[-1]
        value = self.visit(last)
        names = [self.spell(last)]
        if variable := child_of_kind(node, "variable_declaration"):
            self.declare_variables(variable, value)
            names.append(self.name_of(child_of_kind(variable, "identifier")))
        return names

    def _when_entry(self, node: Node, subjects: list[str]) -> Operand:
        """What its conditions rule out holds for the entries after it."""
        *conditions, body = parts(node)
        self.decisions += bool(conditions)
        guard = None
        if len(conditions) > 1 and "if" in self.text[conditions[-2].end_byte : conditions[-1].start_byte].split():
            guard = conditions.pop()
        if_true: list[Proof] = []
        if_false: list[Proof] = []
        for condition in conditions:
            self.visit(condition)
            if condition.type == "type_test":
                proofs = if_true if condition.child(0).type == "is" else if_false
                proofs += [Proof(subject, tested) for subject in subjects for tested in parts(condition)]
            elif not subjects and self.tests_a_type(condition):
                if_true += self.proofs(condition, True)
                if_false += self.proofs(condition, False)
        if len(conditions) > 1:
            if_true = []
        if guard is not None:
            self.decisions += 1
            self.visit_assuming(guard, if_true)
            return self.visit_assuming(body, if_true + self.proofs(guard, True))
        value = self.visit_assuming(body, if_true)
        self.assume(if_false)
        return value

    def on_for_statement(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        variable, source, *body = [child for child in parts(node) if child.type not in ("label", "annotation")]
        iterator = self.operate(self.visit(source), "iterator", (), node)
        mark = len(self.hidden)
        self.declare_variables(variable, self.step(Operator(iterator, "next", self.context)))
        self.statements(body)
        self.forget(mark)
        return VOID

    def on_try_expression(self, node: Node) -> Operand:
        value = JUMP
        for child in parts(node):
            result = self.visit(child)
            if child.type != "finally_block":
                value = self.either(value, result)
        return value

    def on_catch_block(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        mark = len(self.hidden)
        self.bind(self.spell(child_of_kind(node, "identifier")), self.use_type(child_of_kind(node, *TYPE_NODES)))
        value = self.visit(child_of_kind(node, "block"))
        self.forget(mark)
        return value

    def on_return_expression(self, node: Node) -> Operand:
        children = node.children
        is_labelled = children[0].type != "return"
        if len(children) > 1 + is_labelled:
            value = self.value(children[-1], UNKNOWN if is_labelled else self.expected_result)
            self.last_result = value if is_labelled else self.last_result
        return JUMP

    def on_throw_expression(self, node: Node) -> Operand:
        self.descend(node)
        return JUMP

    def on_labeled_expression(self, node: Node) -> Operand:
        if self.spell(node.child(0)) in ("break@", "continue@"):
            self.flow.step(node)
            return JUMP
        return self.inner(node)
