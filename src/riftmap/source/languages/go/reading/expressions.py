"""Walks expressions. Each evaluates to a chain.

The grammar cannot tell `handlers[i](x)` from `List[int](x)`, so whatever may be either is read as an expression.
"""

import re

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.go.reading.types import GoSignature, GoTypeWalker
from riftmap.source.languages.go.vocabulary import notation
from riftmap.source.languages.go.vocabulary.notation import CALLED, NOTED_MARK, TYPE_MARK, VALUE_MARK, Shape
from riftmap.source.languages.go.vocabulary.predeclared import BASIC_TYPES
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import FOREIGN, MAX_CHAIN, UNKNOWN, call_of, item_of, member_of, or_unknown
from riftmap.source.linking.chains.walker import Use

MAX_REPEATED = 60  # a longer chain is noted once, and then named by its number
MIN_TABLE_BYTES = 200  # a shorter literal is walked sooner than searched

_GIVE_THEIR_FIRST_ARGUMENT = frozenset({"append", "min", "max"})
_MAKE_A_VALUE = frozenset({"make", "new"})
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "&", "|", "^", "&^"})
_WITH_BRACKETS = frozenset({"index_expression", "type_instantiation_expression", "generic_type"})
_KEYED_BY_VALUES = tuple(f"{VALUE_MARK}{shape}<" for shape in (Shape.MAP, Shape.SLICE, Shape.ARRAY))
# Only a name that is not local, perhaps after its package's, can be a generic function's or type's.
_MAY_BE_GENERIC = re.compile(r"\w+(?:\.\w+)?(?:\.\[[^.]*\])?")
_ONLY_LITERALS = re.compile(r"""(?:[\s,:{}+-]++|\d[\w.]*+|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|//.*+)*+""")


class GoExpressionWalker(GoTypeWalker):
    """`values` are the chains that have been noted."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.values: list[str] = []

    def shortened(self, chain: str) -> str:
        """Other files read the chains outside functions, and so those must stand by themselves."""
        if len(chain) <= MAX_REPEATED or not self.in_function:
            return chain
        self.values.append(chain)
        return f"{NOTED_MARK}{len(self.values) - 1}"

    # Names

    def on_identifier(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        chain = self.locals.get(name)
        if chain is not None:
            return chain
        if name in BASIC_TYPES:
            return TYPE_MARK + name
        self.uses.append(Use(name, 1, kinds.ACCESS, start, node.start_point[0] + 1))
        return name

    on_type_identifier = on_identifier
    on_package_identifier = on_identifier

    def on_selector_expression(self, node: Node) -> str:
        """Most are only names with dots between, and their text is read sooner than their nodes."""
        start = node.start_byte
        end = node.end_byte
        dotted = self.text[start:end] if end - start < MAX_REPEATED else ""
        root, _, members = dotted.partition(".")
        if not dotted.replace(".", "_").isidentifier() or root in BASIC_TYPES or "" in members.split("."):
            return self.selector(node)
        local = self.locals.get(root)
        if local is None:
            self.qualifiers.add(root)
        chain = dotted if local is None else f"{local}.{members}"
        self.uses.append(Use(chain, dotted.count(".") + (local is None), kinds.ACCESS, start, node.start_point[0] + 1))
        return chain

    def selector(self, node: Node) -> str:
        children = node.children
        operand = children[0]
        field = children[-1]
        base = self.handlers[operand.kind_id](self, operand)
        name = self.text[field.start_byte : field.end_byte]
        if not name:  # a half-typed `cart.`
            return UNKNOWN
        chain = member_of(base, name)
        if base.isidentifier():
            self.qualifiers.add(base)
        return self.extend(base, chain, node, field.start_point[0] + 1)

    on_qualified_type = on_selector_expression

    def literal(self, node: Node) -> str:
        return FOREIGN

    on_int_literal = on_float_literal = on_imaginary_literal = on_rune_literal = literal
    on_interpreted_string_literal = on_raw_string_literal = literal
    on_true = on_false = on_nil = on_iota = literal

    def type_as_expression(self, node: Node) -> str:
        return TYPE_MARK + self.type_text(node)

    on_slice_type = on_array_type = on_map_type = on_channel_type = on_function_type = type_as_expression
    on_struct_type = on_interface_type = type_as_expression
    on_parenthesized_expression = on_parenthesized_type = on_pointer_type = GoTypeWalker.inner
    on_type_elem = on_variadic_argument = on_literal_element = GoTypeWalker.inner
    on_comment = GoTypeWalker.skip

    # Operators

    def on_unary_expression(self, node: Node) -> str:
        children = node.children
        operand = children[-1]
        chain = self.handlers[operand.kind_id](self, operand)
        return notation.yielded_by(chain, 0) if children[0].type == "<-" else chain

    def on_binary_expression(self, node: Node) -> str:
        children = node.children
        left = self.handlers[children[0].kind_id](self, children[0])
        right = self.handlers[children[-1].kind_id](self, children[-1])
        operator = (children[1] if len(children) == 3 else node.child_by_field_name("operator")).type
        if operator in _ARITHMETIC:
            # A bare name may be a constant without a type.
            return right if left == FOREIGN or (left.isidentifier() and right != FOREIGN) else left
        if operator in ("&&", "||"):
            self.decisions += 1
            self.flow.logical(node)
        return left if operator in ("<<", ">>") else FOREIGN

    def on_type_assertion_expression(self, node: Node) -> str:
        self.visit(node.child(0))
        return VALUE_MARK + self.type_text(node.child_by_field_name("type"))

    def on_slice_expression(self, node: Node) -> str:
        operand, *bounds = node.named_children
        chain = self.visit(operand)
        for bound in bounds:
            self.visit(bound)
        return chain

    def on_index_expression(self, node: Node) -> str:
        operand, *indices = node.named_children
        return self.indexed(self.visit(operand), indices)

    on_type_instantiation_expression = on_index_expression

    def on_generic_type(self, node: Node) -> str:
        return self.indexed(self.visit(node.child(0)), node.child_by_field_name("type_arguments").named_children)

    def indexed(self, base: str, indices: list[Node]) -> str:
        """An item, or an instance of something generic."""
        arguments = [self.visit(index) for index in indices if not index.is_extra]
        if _MAY_BE_GENERIC.fullmatch(base):
            return notation.index_with_arguments(base, arguments)
        return item_of(or_unknown(base))

    # Calls

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        callee = self.callee_of(node, children[0])
        if len(children) > 2 and (type_arguments := node.child_by_field_name("type_arguments")):
            callee = self.indexed(callee, type_arguments.named_children)
        handlers = self.handlers
        arguments = []
        for argument in children[-1].named_children:
            if not argument.is_extra:
                arguments.append(handlers[argument.kind_id](self, argument))
        return self.result_of_call(callee, arguments)

    def on_expression_statement(self, node: Node) -> str:
        """It is a call as a rule, and nobody needs the result."""
        call = node.child(0)
        children = call.children
        if len(children) != 2 or call.type != "call_expression":
            return self.visit(call)
        self.callee_of(call, children[0])
        return self.descend(children[1])

    def on_type_conversion_expression(self, node: Node) -> str:
        callee = self.callee_of(node, node.child(0))
        return self.result_of_call(callee, [self.visit(node.child_by_field_name("operand"))])

    def callee_of(self, call: Node, function: Node) -> str:
        """The call is one of the name before any type arguments."""
        if function.type not in _WITH_BRACKETS:
            callee = self.handlers[function.kind_id](self, function)
            self.note_call(callee, call)
            return callee
        operand, *indices = function.named_children
        base = self.visit(operand)
        if _MAY_BE_GENERIC.fullmatch(base):
            self.note_call(base, call)
        return self.indexed(base, indices[-1].named_children if function.type == "generic_type" else indices)

    def note_call(self, callee: str, node: Node) -> None:
        """Adds the call to the use of its name, if it has one."""
        uses = self.uses
        if uses and (last := uses[-1]).chain == callee and last.start >= node.start_byte and len(callee) < MAX_CHAIN:
            last.chain = f"{callee}.{CALLED}"
            last.written += 1

    def result_of_call(self, callee: str, arguments: list[str]) -> str:
        if not arguments or not _MAY_BE_GENERIC.fullmatch(callee):
            return VALUE_MARK + callee[1:] if callee[0] == TYPE_MARK and "." not in callee else call_of(callee)
        if callee in _GIVE_THEIR_FIRST_ARGUMENT:
            return arguments[0]
        if callee in _MAKE_A_VALUE:
            return f"{or_unknown(arguments[0])}.{VALUE_MARK}"
        return notation.call_with_arguments(callee, arguments)

    # Literals

    def on_func_literal(self, node: Node) -> str:
        self.flow.closure(node)
        signature = self.signature(node)
        self.function_body(node, signature)
        return VALUE_MARK + signature.text

    def function_body(self, node: Node, signature: GoSignature) -> None:
        """Walks it with the parameters in scope."""
        outer_locals = len(self.hidden)
        was_in_function = self.in_function
        self.in_function = True
        for name, text in signature.names:
            self.bind(name, self.shortened(VALUE_MARK + text))
        self.visit(node.child_by_field_name("body"))
        self.in_function = was_in_function
        self.unbind_to(outer_locals)

    def on_composite_literal(self, node: Node) -> str:
        chain = VALUE_MARK + self.type_used_as(kinds.CREATE, node.child(0))
        body = node.children[-1]
        start = body.start_byte
        end = body.end_byte
        if end - start < MIN_TABLE_BYTES or not _ONLY_LITERALS.fullmatch(self.text[start:end]):
            self.elements(body, chain)
        return chain

    def elements(self, node: Node, whole: str) -> None:
        """Walks what stands in the braces of a literal whose value is `whole`."""
        has_no_fields = whole.startswith(_KEYED_BY_VALUES) and "." not in whole
        for element in node.named_children:
            if element.type == "keyed_element":
                children = element.children
                self.element_key(children[0].child(0), whole, has_no_fields)
                element = children[-1]
            value = element.child(0) if element.type == "literal_element" else element
            if value.type == "literal_value":
                self.elements(value, item_of(or_unknown(whole)))
            else:
                self.handlers[value.kind_id](self, value)

    def element_key(self, key: Node, whole: str, has_no_fields: bool) -> None:
        kind = key.type
        if kind == "identifier" and not has_no_fields:
            start = key.start_byte
            name = self.text[start : key.end_byte]
            chain = notation.key_in(whole, name, name in self.locals)
            self.uses.append(Use(chain, 1, kinds.ACCESS | kinds.WRITES, start, key.start_point[0] + 1))
        elif kind == "literal_value":
            self.elements(key, notation.yielded_by(whole, 0))
        else:
            self.handlers[key.kind_id](self, key)

    def values_for(self, count: int, node: Node) -> list[str]:
        """The chains that an expression, or a list of them, gives to so many names."""
        if count == 1 and node is not None and node.child_count == 1 and node.type == "expression_list":
            return [self.visit(node.child(0))]  # most are, and this is a hot path
        given = parts(node) if node is None or node.type == "expression_list" else [node]
        chains = [self.handlers[each.kind_id](self, each) for each in given]
        if len(chains) == 1 and count > 1 and chains[0].endswith(")"):
            call = self.shortened(chains[0])
            return [notation.result_of(call, position) for position in range(count)]
        return (chains + [FOREIGN] * count)[:count]  # the second of `value, ok` is a boolean
