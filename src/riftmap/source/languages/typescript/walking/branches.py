"""Conditions and branches: what they add to complexity, and what they tell of the types of locals."""

from typing import NamedTuple

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.walking.types import ScriptTypeWalker
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, is_import_or_declaration, is_known

SHORT_CIRCUITS = ("&&", "||", "??")
_EQUALITIES = frozenset({"===", "==", "!==", "!="})
_EXITS = frozenset({"return_statement", "throw_statement", "continue_statement", "break_statement"})
_PRIMITIVES = frozenset({"string", "number", "boolean", "bigint"})

Narrowing = dict[str, str]  # the chains that some locals have in one branch
_NOTHING: Narrowing = {}


class Tested(NamedTuple):
    """The value of a condition, and what is known where it holds and where it does not."""

    chain: str
    if_true: Narrowing = _NOTHING
    if_false: Narrowing = _NOTHING


_PLAIN_OUTCOME = Tested(FOREIGN)


class ScriptBranchWalker(ScriptTypeWalker):
    """A local is narrowed by `instanceof`, `typeof`, a type guard, or a comparison of one of its members."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.before_narrowing: dict[str, str] = {}  # for each narrowed chain, the one that it was made from

    def either(self, first: str, second: str) -> str:
        """A value that is one of two. An import stays one, so that the names taken from it are imports too."""
        if first == second or not is_known(second) or notation.import_number(first) is not None:
            return first
        return self.terms.add(terms.UNION, first, second) if is_known(first) else second

    def narrow(self, narrowing: Narrowing) -> Narrowing:
        """Gives what `widen` takes to undo it."""
        before = {name: self.locals.get(name, UNKNOWN) for name in narrowing}
        self.locals.update(narrowing)
        return before

    def widen(self, narrowing: Narrowing, before: Narrowing) -> None:
        """A local that was assigned in between keeps its new value."""
        for name, chain in narrowing.items():
            if self.locals.get(name) == chain:
                self.locals[name] = before[name]

    def forget_narrowing(self, name: str) -> None:
        """For a local that is assigned."""
        while self.locals[name] in self.before_narrowing:
            self.locals[name] = self.before_narrowing[self.locals[name]]

    def visit_where(self, narrowing: Narrowing, node: Node) -> str:
        """Visits one branch."""
        if not narrowing:
            return self.visit(node)
        before = self.narrow(narrowing)
        chain = self.visit(node)
        self.widen(narrowing, before)
        return chain

    def narrowed(self, local: Node, kind: str, *evidence: str) -> Narrowing:
        """If the node is a local, its chain as a term of that kind."""
        name = self.text[local.start_byte : local.end_byte] if local is not None and local.type == "identifier" else ""
        chain = self.locals.get(name)
        if chain is None or is_import_or_declaration(chain):
            return _NOTHING
        narrower = self.terms.add(kind, *evidence, chain)
        self.before_narrowing[narrower] = chain
        return {name: narrower}

    def discriminated(self, access: Node, value: Node, chain: str) -> Narrowing:
        """Where `local.member` or `typeof local` equals a value, which has that chain."""
        kind = access.type
        if kind == "member_expression":
            if value.type == "string":
                chain = notation.literal(self.plain(value))
            elif value.type != "member_expression":
                return _NOTHING
            return self.narrowed(access.child(0), terms.DISCRIMINATED, self.field_text(access, "property"), chain)
        if kind == "unary_expression" and access.child(0).type == "typeof" and self.plain(value) in _PRIMITIVES:
            return self.narrowed(access.child(1), terms.LAYERS, FOREIGN)
        return _NOTHING

    def condition(self, node: Node) -> Tested:
        """Visits an expression that is tested."""
        kind = node.type
        if kind == "binary_expression":
            return self.binary(node)
        if kind == "parenthesized_expression" and node.child_count == 3:
            return self.condition(node.child(1))
        if kind == "unary_expression" and node.child(0).type == "!":
            inner = self.condition(node.children[-1])
            return Tested(FOREIGN, inner.if_false, inner.if_true)
        chain = self.handlers[node.kind_id](self, node)
        if kind == "call_expression" and (arguments := node.children[-1]).child_count > 2:
            return Tested(chain, self.narrowed(arguments.child(1), terms.GUARDED, chain))
        return Tested(chain)

    def on_binary_expression(self, node: Node) -> str:
        children = node.children
        if len(children) > 3 or children[1].type in SHORT_CIRCUITS:
            return self.binary(node).chain
        for operand in children[::2]:
            self.handlers[operand.kind_id](self, operand)
        return FOREIGN

    def binary(self, node: Node) -> Tested:
        """Visits an operator with two operands."""
        children = node.children
        left = children[0]
        right = children[-1]
        operator = (children[1] if len(children) == 3 else node.child_by_field_name("operator")).type
        if operator in SHORT_CIRCUITS:
            return self.short_circuit(node, left, operator, right)
        self.handlers[left.kind_id](self, left)
        chain = self.handlers[right.kind_id](self, right)
        if operator == "instanceof":
            return Tested(FOREIGN, self.narrowed(left, terms.LAYERS, notation.value_of_type(chain)))
        if operator in _EQUALITIES and (narrowing := self.discriminated(left, right, chain)):
            return Tested(FOREIGN, if_false=narrowing) if "!" in operator else Tested(FOREIGN, if_true=narrowing)
        return _PLAIN_OUTCOME

    def short_circuit(self, node: Node, left: Node, operator: str, right: Node) -> Tested:
        """The right side runs only where the left one has not decided."""
        self.decisions += 1
        if operator == "??":  # a shorthand that costs a reader nothing
            return Tested(self.either(self.visit(left), self.visit(right)))
        self.flow.logical(node)
        first = self.condition(left)
        narrowing = first.if_true if operator == "&&" else first.if_false
        before = self.narrow(narrowing) if narrowing else _NOTHING
        second = self.condition(right)
        self.widen(narrowing, before)
        if operator == "&&":
            return Tested(second.chain, if_true=narrowing | second.if_true)
        return Tested(self.either(first.chain, second.chain), if_false=narrowing | second.if_false)

    def on_ternary_expression(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        outcome = self.condition(field("condition"))
        if_true = self.visit_where(outcome.if_true, field("consequence"))
        return self.either(if_true, self.visit_where(outcome.if_false, field("alternative")))

    def on_if_statement(self, node: Node) -> str:
        """Each `else` and each `else if` is one step, on the level of the first `if`."""
        self.flow.branch(node)
        branch = node
        while branch is not None:
            self.decisions += 1
            field = branch.child_by_field_name
            outcome = self.condition(field("condition"))
            self.visit_where(outcome.if_true, field("consequence"))
            otherwise = field("alternative")
            if otherwise is None:
                if outcome.if_false and branch is node and _ends_its_block(node):
                    self.locals = self.locals | outcome.if_false
                break
            self.flow.step(otherwise)
            branch = child_of_kind(otherwise, "if_statement")
            if branch is None:
                self.visit_where(outcome.if_false, otherwise)
        return UNKNOWN

    def on_switch_statement(self, node: Node) -> str:
        """One branch for a reader, however many cases it has."""
        self.flow.branch(node)
        tested = node.child_by_field_name("value")
        self.visit(tested)
        is_only_way_in = True
        for case in parts(node.child_by_field_name("body")):
            if case.type != "switch_case":
                self.visit(case)
                is_only_way_in = False
                continue
            self.decisions += 1
            value, *statements = parts(case)
            chain = self.visit(value)
            narrowing = self.discriminated(tested.child(1), value, chain) if is_only_way_in else _NOTHING
            before = self.narrow(narrowing)
            for statement in statements:
                self.handlers[statement.kind_id](self, statement)
            self.widen(narrowing, before)
            is_only_way_in = bool(statements) and _exits(statements[-1])
        return UNKNOWN


def _exits(statement: Node) -> bool:
    if statement.type == "statement_block" and (inner := parts(statement)):
        statement = inner[-1]
    return statement.type in _EXITS


def _ends_its_block(condition: Node) -> bool:
    """Whether the rest of the block around an `if` runs only where its condition is false."""
    return _exits(condition.child_by_field_name("consequence")) and condition.parent.type == "statement_block"
