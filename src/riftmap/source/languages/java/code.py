"""Java's statements and expressions as steps."""

from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.steps import CALL, FIELD, IMPLICIT, UNKNOWN
from riftmap.source.linking.nominal.walker import StepWalker, constant

# `this(...)` and `super(...)` after other statements are parsed under these names.
_MENDED_CALLS = {"$this": steps.THIS, "$super": steps.SUPER}


class CodeWalker(StepWalker):
    LAMBDAS = frozenset({"lambda_expression"})
    selector = UNKNOWN

    def anonymous_class(self, body: Node, base: str) -> int:
        raise NotImplementedError

    on_line_comment = on_block_comment = StepWalker.skip
    on_while_statement = on_do_statement = StepWalker.branch
    on_for_statement = on_catch_clause = StepWalker.branch_in_block
    on_guard = StepWalker.decide
    on_constructor_body = on_try_with_resources_statement = on_switch_block = on_switch_rule = StepWalker.on_block
    on_parenthesized_expression = StepWalker.inner
    on_string_literal = constant(steps.STRING)
    on_character_literal = constant(steps.CHAR)
    on_true = on_false = constant(steps.BOOLEAN)
    on_null_literal = constant(steps.NULL)

    def on_decimal_integer_literal(self, node: Node) -> int:
        return steps.LONG if self.text[node.end_byte - 1 : node.end_byte] in "lL" else steps.INT

    def on_decimal_floating_point_literal(self, node: Node) -> int:
        return steps.FLOAT if self.text[node.end_byte - 1 : node.end_byte] in "fF" else steps.DOUBLE

    on_hex_integer_literal = on_octal_integer_literal = on_binary_integer_literal = on_decimal_integer_literal
    on_hex_floating_point_literal = on_decimal_floating_point_literal

    def on_type_identifier(self, node: Node) -> int:
        return self.use_type(node)

    on_scoped_type_identifier = on_generic_type = on_array_type = on_annotated_type = on_type_identifier

    def on_array_initializer(self, node: Node) -> int:
        return UNKNOWN if self.only_literals(node) else self.descend(node)

    def on_expression_statement(self, node: Node) -> int:
        child = node.child(0)
        return self.handlers[child.kind_id](self, child)

    def on_labeled_statement(self, node: Node) -> int:
        return self.visit(parts(node)[-1]) if node.named_child_count > 1 else UNKNOWN

    def on_break_statement(self, node: Node) -> int:
        if node.named_child_count and child_of_kind(node, "identifier"):  # a label
            self.flow.step(node)
        return UNKNOWN

    on_continue_statement = on_break_statement

    def on_annotation(self, node: Node) -> int:
        self.use_type(node.child_by_field_name("name"), kinds.ANNOTATION)
        return self.visit(node.child_by_field_name("arguments"))

    on_marker_annotation = on_annotation

    def on_element_value_pair(self, node: Node) -> int:
        return self.visit(node.child_by_field_name("value"))

    def on_local_variable_declaration(self, node: Node) -> int:
        written = node.child_by_field_name("type")
        declared = self.use_type(written)
        for child in node.named_children:
            kind = child.type
            if kind == "variable_declarator":
                self.declare_local(child, written, declared, child.child_by_field_name("value"))
            elif kind == "modifiers":
                self.descend(child)
        return UNKNOWN

    def declare_local(self, node: Node, written: Node, declared: int, value: Node = None) -> None:
        name = node.child_by_field_name("name")
        if dimensions := node.child_by_field_name("dimensions"):
            declared = self.step((steps.TYPE, self.type_text(written) + self.spell(dimensions), kinds.TYPE), node)
        key = self.text[name.start_byte : name.end_byte] if name else ""
        self.locals[key] = declared
        if value is not None:
            given = self.value(value, declared)
            if declared == UNKNOWN:
                self.locals[key] = given

    def on_resource(self, node: Node) -> int:
        written = node.child_by_field_name("type")
        if written is None:
            return self.descend(node)
        self.declare_local(node, written, self.use_type(written), node.child_by_field_name("value"))
        return UNKNOWN

    def on_enhanced_for_statement(self, node: Node) -> int:
        self.decisions += 1
        self.flow.branch(node)
        field, around = node.child_by_field_name, self.locals
        item = self.use((steps.ELEMENT, self.visit(field("value"))), node)
        declared = self.use_type(field("type"))
        self.locals = dict(around)
        self.declare_local(node, field("type"), item if declared == UNKNOWN else declared)
        self.visit(field("body"))
        self.locals = around
        return UNKNOWN

    def on_catch_formal_parameter(self, node: Node) -> int:
        caught = steps.NULL
        for written in parts(child_of_kind(node, "catch_type")):
            caught = self.step(
                (steps.EITHER, caught, self.use((steps.CAST, self.use_type(written), UNKNOWN), node)), node
            )
        self.locals[self.field_text(node, "name")] = caught
        return UNKNOWN

    def on_switch_expression(self, node: Node) -> int:
        self.flow.branch(node)
        around = self.selector
        self.selector = self.visit(node.child_by_field_name("condition"))
        self.visit(node.child_by_field_name("body"))
        self.selector = around
        return UNKNOWN

    def on_switch_label(self, node: Node) -> int:
        labels = node.named_children
        self.decisions += bool(labels)
        for label in labels:
            if label.type != "identifier":
                self.visit(label)
            elif (name := self.spell(label)) != "default" and name not in self.locals:
                self.use((steps.CASE, self.selector, name), label)
        return UNKNOWN

    def on_instanceof_expression(self, node: Node) -> int:
        field = node.child_by_field_name
        self.visit(field("left"))
        self.visit(field("pattern"))
        tested = self.use((steps.CAST, self.use_type(field("right")), UNKNOWN), node)
        if name := field("name"):
            self.locals[self.spell(name)] = tested
        return steps.TRUTH

    def on_type_pattern(self, node: Node, inferred: int = UNKNOWN) -> int:
        children = parts(node)
        if len(children) >= 2:
            declared = self.use_type(children[-2])
            self.locals[self.spell(children[-1])] = inferred if declared == UNKNOWN else declared
        return UNKNOWN

    def on_record_pattern(self, node: Node) -> int:
        record = self.use_type(node.named_child(0))
        for position, component in enumerate(parts(child_of_kind(node, "record_pattern_body"))):
            if component.type == "record_pattern_component":
                self.on_type_pattern(component, self.step((steps.COMPONENT, record, position), node))
            else:
                self.visit(component)
        return UNKNOWN

    def on_this(self, node: Node) -> int:
        return self.step((steps.THIS, IMPLICIT), node)

    def on_super(self, node: Node) -> int:
        return self.step((steps.SUPER, IMPLICIT), node)

    def on_field_access(self, node: Node) -> int:
        source, name = node.child_by_field_name("object"), node.child_by_field_name("field")
        receiver = self.handlers[source.kind_id](self, source)
        text = self.text[name.start_byte : name.end_byte]
        if text == "this":
            return self.step((steps.THIS, receiver), node)
        if node.child_count > 3 and child_of_kind(node, "super") not in (None, source):
            receiver = self.step((steps.SUPER, receiver), node)
        return self.use((FIELD, receiver, text), name)

    def on_method_invocation(self, node: Node) -> int:
        children = node.children
        receiver, explicit = IMPLICIT, UNKNOWN
        name, count = children[-2], len(children)
        if count > 2 and (source := children[0] if count == 4 else node.child_by_field_name("object")):
            receiver = self.handlers[source.kind_id](self, source)
        if count != 2 and count != 4:
            name = node.child_by_field_name("name")
            if any(child.type == "super" for child in children[1:]):
                receiver = self.step((steps.SUPER, receiver), node)
            if arguments := node.child_by_field_name("type_arguments"):
                explicit = self.use((steps.TYPE, f"({self.type_text(arguments)[1:-1]})", kinds.TYPE), node)
        text = self.text[name.start_byte : name.end_byte]
        head: tuple[object, ...] = CALL, receiver, text, explicit
        if text in _MENDED_CALLS:
            head = steps.DELEGATE, self.step((_MENDED_CALLS[text], IMPLICIT), node)
        return self.invoke(head, children[-1].named_children, name)

    def on_explicit_constructor_invocation(self, node: Node) -> int:
        field = node.child_by_field_name
        self.visit(field("object"))
        return self.invoke((steps.DELEGATE, self.visit(field("constructor"))), parts(field("arguments")), node)

    def on_object_creation_expression(self, node: Node) -> int:
        written, first = node.child_by_field_name("type"), node.child(0)
        if first.type == "new":
            created = self.use_type(written, kinds.CREATE)
        else:  # outer.new Inner()
            created = self.use((FIELD, self.visit(first), self.spell(written).partition("<")[0]), node)
        arguments, last = parts(node.child_by_field_name("arguments")), node.child(node.child_count - 1)
        if last.type != "class_body":
            return self.invoke((steps.NEW, created), arguments, node)
        self.invoke((steps.DELEGATE, created), arguments, node)
        return self.use((steps.NEW, self.anonymous_class(last, self.type_text(written))), node)

    def on_array_creation_expression(self, node: Node) -> int:
        dimensions = node.children_by_field_name("dimensions")
        for child in (*dimensions, node.child_by_field_name("value")):
            self.visit(child)
        depth = sum(1 if part.type == "dimensions_expr" else self.spell(part).count("[") for part in dimensions)
        return self.use_type(node.child_by_field_name("type"), suffix="[]" * depth)

    def on_array_access(self, node: Node) -> int:
        array = self.visit(node.child_by_field_name("array"))
        self.visit(node.child_by_field_name("index"))
        return self.step((steps.INDEX, array), node)

    def on_cast_expression(self, node: Node) -> int:
        types = [self.use_type(written) for written in node.children_by_field_name("type")] or [UNKNOWN]
        return self.use((steps.CAST, types[0], self.value(node.child_by_field_name("value"), types[0])), node)

    def on_unary_expression(self, node: Node) -> int:
        return self.visit(node.child_by_field_name("operand"))

    def on_update_expression(self, node: Node) -> int:
        return self.write(operand[0], True) if (operand := parts(node)) else UNKNOWN

    def on_class_literal(self, node: Node) -> int:
        return self.use((steps.CLASS, self.use_type(node.named_child(0))), node)

    def on_method_reference(self, node: Node) -> int:
        children = node.children
        name = self.spell(children[-1])
        receiver = self.visit(children[0])
        if children[0].type.endswith(("_type", "type_identifier")):
            receiver = self.step((steps.STATIC, receiver), node)
        return self.use((steps.REFERENCE, receiver, "" if name == "new" else name), node)

    def lambda_parameters(self, node: Node) -> list[tuple[str, Node]]:
        parameters = node.child_by_field_name("parameters")
        return [
            (self.spell(each.child_by_field_name("name") or each), each.child_by_field_name("type"))
            for each in ([parameters] if parameters.type == "identifier" else parts(parameters))
        ]
