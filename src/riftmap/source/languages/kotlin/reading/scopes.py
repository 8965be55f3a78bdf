"""The walker's knowledge of local names, smart casts and implicit receivers."""

import re
from typing import Any, NamedTuple

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.kotlin.reading.notation import plain_type
from riftmap.source.languages.kotlin.reading.parsing import grammar
from riftmap.source.languages.kotlin.vocabulary.steps import SAME_LABEL, Narrow, Receive, This
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.notation import ROOT_CLASS
from riftmap.source.linking.nominal.steps import BOOLEAN, IMPLICIT, NULL, UNKNOWN, Operand, TypeStep
from riftmap.source.linking.nominal.walker import StepWalker

TYPE_NODES = frozenset({"user_type", "nullable_type", "function_type", "non_nullable_type", "parenthesized_type"})
# A jump has the type `Nothing`, which fits everywhere, as `null` does.
JUMP = NULL

_TESTS_A_TYPE = re.compile(r"\bis\s").search
_STABLE_VALUE = re.compile(r"[\w.@]+").fullmatch


class Proof(NamedTuple):
    """The value that the text `subject` names has the type of the node `tested`."""

    subject: str
    tested: Node


class _Hidden(NamedTuple):
    table: dict[str, Any]
    name: str
    value: Any


class ScopeWalker(StepWalker):
    """`locals` has a local function under its name and a bracket."""

    UNBOUNDED = ROOT_CLASS

    def __init__(self, source: bytes) -> None:
        super().__init__(grammar(), source)
        # The grammar takes these for names.
        self.locals = {"true": BOOLEAN, "false": BOOLEAN, "null": NULL, "break": JUMP, "continue": JUMP}
        self.narrowed: dict[str, tuple[Operand, ...]] = {}
        self.context: Operand = IMPLICIT
        self.hidden: list[_Hidden] = []

    def bind(self, name: str, value: Operand) -> None:
        """Declares a local name, until `forget`."""
        self.hidden.append(_Hidden(self.locals, name, self.locals.get(name)))
        self.locals[name] = value
        if name in self.narrowed:
            self.hidden.append(_Hidden(self.narrowed, name, self.narrowed.pop(name)))

    def forget(self, mark: int) -> None:
        """Takes back the names and smart casts that came after `hidden` had the length `mark`."""
        hidden = self.hidden
        while len(hidden) > mark:
            table, name, value = hidden.pop()
            if value is None:
                del table[name]
            else:
                table[name] = value

    def name_of(self, node: Node) -> str:
        name = self.text[node.start_byte : node.end_byte]
        return name[1:-1] if name[:1] == "`" else name

    def type_text(self, node: Node) -> str:
        return self.written_type(self.text[node.start_byte : node.end_byte])

    def written_type(self, text: str) -> str:
        return self.hide_local_types(plain_type(text)) if self.local_types else plain_type(text)

    def use_type(self, node: Node, kind: int = kinds.TYPE, suffix: str = "") -> Operand:
        return self.use(TypeStep(self.type_text(node) + suffix, kind), node) if node is not None else UNKNOWN

    def on_user_type(self, node: Node) -> Operand:
        return self.use_type(node)

    on_nullable_type = on_function_type = on_non_nullable_type = on_parenthesized_type = on_user_type

    def narrow(self, subject: str, value: Operand) -> Operand:
        """`value`, with the smart casts that hold for the text `subject`."""
        for tested in self.narrowed.get(subject, ()):
            value = self.step(Narrow(value, tested))
        return value

    def assume(self, proofs: list[Proof]) -> None:
        """Until `forget`. A smart cast of `this` changes `context`, which the caller puts back."""
        for subject, node in proofs:
            subject = subject.replace("?.", ".").replace("!!", "").removeprefix("this.")
            if not _STABLE_VALUE(subject):
                continue
            tested = self.step(TypeStep(self.type_text(node)))
            if subject == "this" or subject.startswith("this@"):
                label = subject[len("this@") :]
                value = self.step(Narrow(self.step(This(self.context, label)), tested))
                self.context = self.step(Receive(value, self.context, label or SAME_LABEL))
            else:
                before = self.narrowed.get(subject)
                self.hidden.append(_Hidden(self.narrowed, subject, before))
                self.narrowed[subject] = (*(before or ())[-1:], tested)

    def tests_a_type(self, condition: Node) -> bool:
        return _TESTS_A_TYPE(self.text[condition.start_byte : condition.end_byte]) is not None

    def proofs(self, condition: Node, outcome: bool) -> list[Proof]:
        """What follows if the condition comes out so."""
        kind = condition.type
        if kind == "is_expression":
            is_negated = any(child.type == "!is" for child in condition.children)
            tested = condition.child_by_field_name("right")
            return [Proof(self.field_text(condition, "left"), tested)] if is_negated != outcome else []
        if kind == "binary_expression" and self.field_text(condition, "operator") == ("&&" if outcome else "||"):
            sides = (condition.child_by_field_name("left"), condition.child_by_field_name("right"))
            return [proof for side in sides for proof in self.proofs(side, outcome)]
        if kind == "unary_expression" and condition.child(0).type == "!":
            return self.proofs(condition.child_by_field_name("argument"), not outcome)
        if kind == "parenthesized_expression":
            return [proof for inner in parts(condition) for proof in self.proofs(inner, outcome)]
        return []

    def visit_assuming(self, node: Node, proofs: list[Proof]) -> Operand:
        if not proofs:
            return self.handlers[node.kind_id](self, node)
        mark = len(self.hidden)
        context = self.context
        self.assume(proofs)
        value = self.handlers[node.kind_id](self, node)
        self.forget(mark)
        self.context = context
        return value
