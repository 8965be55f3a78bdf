"""What Svelte adds to its scripts: stores, runes and reactive declarations."""

import re
from typing import ClassVar

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.markup.walker import ComponentWalker
from riftmap.source.languages.typescript.walking.code import FUNCTIONS
from riftmap.source.languages.typescript.walking.loads import SpecialCall, without_brackets
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN

_RUNE = re.compile(r"\$(?:state|derived|effect|props|bindable|inspect|host)(?:\.\w+)?\s*[(<]")
_LONGEST_RUNE = 40


class SvelteWalker(ComponentWalker):
    """Markup and scripts have the same names."""

    def on_identifier(self, node: Node) -> str:
        """`$cart` is the value of the store `cart`."""
        name = self.spell(node)
        start = node.start_byte
        if name[:1] != "$" or not name[1:].isidentifier() or name in self.locals:
            return super().on_identifier(node)
        if _RUNE.match(self.text[start : start + _LONGEST_RUNE]):
            return super().on_identifier(node)
        store = self.use_text(name[1:], node.start_point[0] + 1, self.kind)
        subscriber = notation.parameter_of(notation.member_of(store, "subscribe"), 0)
        return notation.parameter_of(subscriber, 0)

    on_shorthand_property_identifier = on_identifier

    def on_labeled_statement(self, node: Node) -> str:
        """`$: total = ...` declares its variable."""
        statement = node.child_by_field_name("body")
        is_reactive = self.at_top and self.field_text(node, "label") == "$" and statement.type == "expression_statement"
        assignment = without_brackets(statement.child(0)) if is_reactive else None
        if assignment is None or assignment.type != "assignment_expression":
            return self.descend(node)
        left = assignment.child_by_field_name("left")
        right = assignment.child_by_field_name("right")
        if self.spell(left).startswith("$") or right.type in FUNCTIONS:
            return self.descend(node)
        self.statement = node
        self.bind_pattern(left, self.visit(right), is_local=False)
        return UNKNOWN

    def value_rune(self, call: Node, arguments: list[Node]) -> str:
        """It gives the value that it is given."""
        chains = [self.visit(node) for node in (*parts(call.child_by_field_name("type_arguments")), *arguments)]
        return chains[0] if chains else UNKNOWN

    def computing_rune(self, call: Node, arguments: list[Node]) -> str:
        """`$derived.by` gives what its function does."""
        if self.callee_of(call) != "$derived.by":
            return ""
        chain = self.value_rune(call, arguments)
        return chain if call.child_by_field_name("type_arguments") else notation.call_of(chain)

    special_calls: ClassVar[dict[str, SpecialCall]] = ComponentWalker.special_calls | {
        "$state": value_rune,
        "$derived": value_rune,
        "by": computing_rune,
        "$bindable": value_rune,
    }
