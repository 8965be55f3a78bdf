"""Walks statements: their local names, and their branches."""

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.go.reading.expressions import GoExpressionWalker
from riftmap.source.languages.go.vocabulary import notation
from riftmap.source.languages.go.vocabulary.notation import VALUE_MARK
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import UNKNOWN


class GoStatementWalker(GoExpressionWalker):
    """A local has the type that it is declared with, so assignments change no chain."""

    def on_block(self, node: Node) -> str:
        outer_locals = len(self.hidden)
        handlers = self.handlers
        for child in node.named_children:
            handlers[child.kind_id](self, child)
        if len(self.hidden) > outer_locals:
            self.unbind_to(outer_locals)
        return UNKNOWN

    on_default_case = on_block
    on_return_statement = GoExpressionWalker.descend

    # Names

    def declare_locals(self, names: list[Node], chains: list[str]) -> None:
        for name, chain in zip(names, chains, strict=True):
            self.bind(self.text[name.start_byte : name.end_byte], self.shortened(chain))

    def on_short_var_declaration(self, node: Node) -> str:
        children = node.children
        names = parts(children[0])
        self.declare_locals(names, self.values_for(len(names), children[-1]))
        return UNKNOWN

    def on_assignment_statement(self, node: Node) -> str:
        children = node.children
        self.assign_to(children[0].named_children)
        return self.descend(children[-1])

    def assign_to(self, targets: list[Node]) -> None:
        uses = self.uses
        for target in targets:
            if self.text[target.start_byte : target.end_byte] == "_":
                continue
            before = len(uses)
            chain = self.handlers[target.kind_id](self, target)
            if len(uses) > before and uses[-1].chain == chain:
                uses[-1].kind = kinds.ACCESS | kinds.WRITES

    def on_inc_statement(self, node: Node) -> str:
        self.assign_to(node.named_children)
        return UNKNOWN

    on_dec_statement = on_inc_statement

    def receive(self, node: Node, chains: list[str]) -> None:
        """For the left side of a `range` or of a case that receives, which declares or assigns."""
        targets = parts(node.child_by_field_name("left"))[: len(chains)]
        if any(child.type == ":=" for child in node.children):
            self.declare_locals(targets, chains[: len(targets)])
        else:
            self.assign_to(targets)

    def on_range_clause(self, node: Node) -> str:
        source = self.shortened(self.visit(node.child_by_field_name("right")))
        self.receive(node, [notation.yielded_by(source, 0), notation.yielded_by(source, 1)])
        return UNKNOWN

    def on_receive_statement(self, node: Node) -> str:
        self.receive(node, self.values_for(2, node.child_by_field_name("right")))
        return UNKNOWN

    # Branches

    def on_if_statement(self, node: Node) -> str:
        """Each `else` and each `else if` is one step, on the level of the first `if`."""
        self.flow.branch(node)
        outer_locals = len(self.hidden)
        handlers = self.handlers
        while node is not None:
            self.decisions += 1
            children = node.named_children
            alternative = node.child_by_field_name("alternative") if len(children) > 2 else None
            node = None
            if alternative is not None:
                self.flow.step(alternative)
                if alternative.type == "if_statement":
                    node = alternative
                    children = [child for child in children if child != alternative]
            for child in children:
                handlers[child.kind_id](self, child)
        if len(self.hidden) > outer_locals:
            self.unbind_to(outer_locals)
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        self.flow.branch(node)
        return self.on_expression_case(node)

    def on_expression_switch_statement(self, node: Node) -> str:
        self.flow.branch(node)
        return self.on_block(node)

    on_select_statement = on_expression_switch_statement

    def on_expression_case(self, node: Node) -> str:
        self.decisions += 1
        return self.on_block(node)

    on_communication_case = on_expression_case

    def on_type_switch_statement(self, node: Node) -> str:
        self.flow.branch(node)
        outer_locals = len(self.hidden)
        self.visit(node.child_by_field_name("initializer"))
        subject = self.shortened(self.visit(node.child_by_field_name("value")))
        alias = self.field_text(node, "alias")
        for case in node.named_children:
            if case.type in ("type_case", "default_case"):
                self._type_case(case, alias, subject)
        self.unbind_to(outer_locals)
        return UNKNOWN

    def _type_case(self, case: Node, alias: str, subject: str) -> None:
        """The alias has the case's type if that lists just one."""
        outer_locals = len(self.hidden)
        self.decisions += case.type == "type_case"
        listed = [each for each in case.children_by_field_name("type") if each.is_named]
        types = [self.type_text(each) if self.spell(each) != "nil" else "" for each in listed]
        self.bind(alias, VALUE_MARK + types[0] if len(types) == 1 and types[0] else subject)
        for child in case.named_children:
            if child.type == "statement_list":
                self.descend(child)
        self.unbind_to(outer_locals)

    def on_goto_statement(self, node: Node) -> str:
        """Also for `break` and `continue`, which count if they have a label."""
        if parts(node):
            self.flow.step(node)
        return UNKNOWN

    on_break_statement = on_continue_statement = on_goto_statement
