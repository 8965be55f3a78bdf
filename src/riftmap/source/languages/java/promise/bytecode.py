"""Estimates of a method's instructions and conditional jumps, from its syntax alone."""

from collections.abc import Callable

from riftmap.source.facts.syntax import Node, parts

# What a node adds to the instructions of its children.
_INSTRUCTIONS = {
    **dict.fromkeys(("identifier", "this", "super", "true", "false", "null_literal", "character_literal"), 1),
    **dict.fromkeys(("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal"), 1),
    **dict.fromkeys(("decimal_floating_point_literal", "array_access", "array_creation_expression"), 1),
    **dict.fromkeys(("cast_expression", "instanceof_expression", "return_statement", "throw_statement"), 1),
    **dict.fromkeys(("while_statement", "for_statement", "ternary_expression", "switch_expression"), 1),
    **dict.fromkeys(("catch_clause", "binary_expression"), 1),
    "object_creation_expression": 3,
    "explicit_constructor_invocation": 1,
    "finally_clause": 8,
    "synchronized_statement": 9,
    "enhanced_for_statement": 10,
    "enum_constant": 6,
}
_LEAVES = {"string_literal": 1, "class_literal": 14, "class_body": 1, "class_declaration": 0, "lambda_expression": 1}
_CONDITIONAL = frozenset({"if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression"})
_COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})
_LOGICAL = frozenset({"&&", "||"})
_EXITS = frozenset({"return_statement", "throw_statement", "break_statement", "continue_statement"})


def estimate(body: Node, spell: Callable[[Node], str]) -> tuple[int, int]:
    instructions = jumps = 0
    pending: list[tuple[Node, bool]] = [(body, False)]
    while pending:
        node, is_condition = pending.pop()
        kind = node.type
        children = parts(node)
        operator = sign.type if (sign := node.child_by_field_name("operator")) else ""
        if kind == "parenthesized_expression" or operator in _LOGICAL or operator == "!":
            if kind != "parenthesized_expression" and not is_condition:
                instructions = instructions + 3
                is_condition = True
            pending += [(child, is_condition) for child in children]
            continue
        if operator in _COMPARISONS:
            jumps += 1
            instructions += 3 * (not is_condition) - (spell(children[-1]) in ("null", "0"))
        elif is_condition:
            if kind in ("true", "false"):
                continue
            jumps = jumps + 1
            instructions = instructions + 1
        if kind in _LEAVES:
            instructions += _LEAVES[kind]
            continue
        instructions += _INSTRUCTIONS.get(kind, 0) + _extra_instructions(node, kind, operator, children)
        jumps += _extra_jumps(node, kind, spell)
        condition = node.child_by_field_name("condition") if kind in _CONDITIONAL else None
        if kind not in ("switch_label", "catch_formal_parameter"):
            pending += [(child, child == condition) for child in children]
    return instructions, jumps


def _extra_instructions(node: Node, kind: str, operator: str, children: list[Node]) -> int:
    if kind == "array_initializer":
        return 2 + 3 * len(children)
    if kind == "variable_declarator":
        return -(node.child_by_field_name("value") is None)
    if kind == "assignment_expression":
        return 2 * (operator != "=")
    if kind in ("break_statement", "continue_statement"):
        return 1 - len(children)
    if kind == "catch_clause" or (kind == "if_statement" and node.child_by_field_name("alternative")):
        block = children[-1] if kind == "catch_clause" else node.child_by_field_name("consequence")
        last = (parts(block) or [block])[-1] if block.type == "block" else block
        return last.type not in _EXITS
    return 0


def _extra_jumps(node: Node, kind: str, spell: Callable[[Node], str]) -> int:
    if kind == "finally_clause":
        return 2
    if kind != "switch_block":
        return kind == "enhanced_for_statement"
    labels = [
        value
        for group in parts(node)
        for label in parts(group)
        if label.type == "switch_label"
        for value in parts(label)
    ]
    texts = [spell(label) for label in labels]
    numbers = [
        ord(text[-2]) if text.startswith("'") else int(text) for text in texts if text.isdecimal() or text[0] == "'"
    ]
    is_sparse = numbers and max(numbers) - min(numbers) >= 2.5 * len(labels)
    return len(labels) + 1 if is_sparse else 1
