"""Java's statements and expressions as steps."""

from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.java.mends import MENDED_SUPER, MENDED_THIS
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.notation import ROOT_CLASS
from riftmap.source.linking.nominal.steps import IMPLICIT, UNKNOWN, Operand
from riftmap.source.linking.nominal.walker import LambdaParameter, StepWalker, constant


class JavaCodeWalker(StepWalker):
    FUNCTION_VALUES = frozenset({"lambda_expression", "method_reference"})
    UNBOUNDED = ROOT_CLASS
    selector = UNKNOWN

    def anonymous_class(self, body: Node, base: str) -> Operand:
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

    def on_decimal_integer_literal(self, node: Node) -> Operand:
        return steps.LONG if self.text[node.end_byte - 1 : node.end_byte] in "lL" else steps.INT

    def on_decimal_floating_point_literal(self, node: Node) -> Operand:
        return steps.FLOAT if self.text[node.end_byte - 1 : node.end_byte] in "fF" else steps.DOUBLE

    on_hex_integer_literal = on_octal_integer_literal = on_binary_integer_literal = on_decimal_integer_literal
    on_hex_floating_point_literal = on_decimal_floating_point_literal

    def on_type_identifier(self, node: Node) -> Operand:
        return self.use_type(node)

    on_scoped_type_identifier = on_generic_type = on_array_type = on_annotated_type = on_type_identifier

    def on_array_initializer(self, node: Node) -> Operand:
        return UNKNOWN if self.only_literals(node) else self.descend(node)

    def on_expression_statement(self, node: Node) -> Operand:
        child = node.child(0)
        return self.handlers[child.kind_id](self, child)

    def on_labeled_statement(self, node: Node) -> Operand:
        return self.visit(parts(node)[-1]) if node.named_child_count > 1 else UNKNOWN

    def on_break_statement(self, node: Node) -> Operand:
        if node.named_child_count and child_of_kind(node, "identifier"):  # a label
            self.flow.step(node)
        return UNKNOWN

    on_continue_statement = on_break_statement

    def on_annotation(self, node: Node) -> Operand:
        self.use_type(node.child_by_field_name("name"), kinds.ANNOTATION)
        return self.visit(node.child_by_field_name("arguments"))

    on_marker_annotation = on_annotation

    def on_element_value_pair(self, node: Node) -> Operand:
        return self.visit(node.child_by_field_name("value"))

    def on_local_variable_declaration(self, node: Node) -> Operand:
        written = node.child_by_field_name("type")
        declared = self.use_type(written)
        for child in node.named_children:
            kind = child.type
            if kind == "variable_declarator":
                self.declare_local(child, written, declared, child.child_by_field_name("value"))
            elif kind == "modifiers":
                self.descend(child)
        return UNKNOWN

    def declare_local(self, node: Node, written: Node, declared: Operand, value: Node = None) -> None:
        name = node.child_by_field_name("name")
        if dimensions := node.child_by_field_name("dimensions"):
            declared = self.step(steps.TypeStep(self.type_text(written) + self.spell(dimensions)))
        key = self.text[name.start_byte : name.end_byte] if name else ""
        self.locals[key] = declared
        if value is not None:
            given = self.value(value, declared)
            if declared == UNKNOWN:
                self.locals[key] = given

    def on_resource(self, node: Node) -> Operand:
        written = node.child_by_field_name("type")
        if written is None:
            return self.descend(node)
        self.declare_local(node, written, self.use_type(written), node.child_by_field_name("value"))
        return UNKNOWN

    def on_enhanced_for_statement(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        around = self.locals
        item = self.use(steps.ElementStep(self.visit(field("value"))), node)
        declared = self.use_type(field("type"))
        self.locals = dict(around)
        self.declare_local(node, field("type"), item if declared == UNKNOWN else declared)
        self.visit(field("body"))
        self.locals = around
        return UNKNOWN

    def on_catch_formal_parameter(self, node: Node) -> Operand:
        caught = steps.NULL
        for written in parts(child_of_kind(node, "catch_type")):
            caught = self.step(steps.EitherStep(caught, self.use(steps.CastStep(self.use_type(written)), node)))
        self.locals[self.field_text(node, "name")] = caught
        return UNKNOWN

    def on_switch_expression(self, node: Node) -> Operand:
        self.flow.branch(node)
        around = self.selector
        self.selector = self.visit(node.child_by_field_name("condition"))
        self.visit(node.child_by_field_name("body"))
        self.selector = around
        return UNKNOWN

    def on_switch_label(self, node: Node) -> Operand:
        labels = node.named_children
        self.decisions += bool(labels)
        for label in labels:
            if label.type != "identifier":
                self.visit(label)
            elif (name := self.spell(label)) != "default" and name not in self.locals:
                self.use(steps.CaseStep(self.selector, name), label)
        return UNKNOWN

    def on_instanceof_expression(self, node: Node) -> Operand:
        field = node.child_by_field_name
        self.visit(field("left"))
        self.visit(field("pattern"))
        tested = self.use(steps.CastStep(self.use_type(field("right"))), node)
        if name := field("name"):
            self.locals[self.spell(name)] = tested
        return steps.TRUTH

    def on_type_pattern(self, node: Node, inferred: Operand = UNKNOWN) -> Operand:
        children = parts(node)
        if len(children) >= 2:
            declared = self.use_type(children[-2])
            self.locals[self.spell(children[-1])] = inferred if declared == UNKNOWN else declared
        return UNKNOWN

    def on_record_pattern(self, node: Node) -> Operand:
        record = self.use_type(node.named_child(0))
        for position, component in enumerate(parts(child_of_kind(node, "record_pattern_body"))):
            if component.type == "record_pattern_component":
                self.on_type_pattern(component, self.step(steps.ComponentStep(record, position)))
            else:
                self.visit(component)
        return UNKNOWN

    def on_this(self, node: Node) -> Operand:
        return self.step(steps.ThisStep())

    def on_super(self, node: Node) -> Operand:
        return self.step(steps.SuperStep())

    def on_field_access(self, node: Node) -> Operand:
        children = node.children
        source = children[0]
        name = children[-1]
        receiver = self.handlers[source.kind_id](self, source)
        text = self.text[name.start_byte : name.end_byte]
        if text == "this":
            return self.step(steps.ThisStep(receiver))
        if len(children) > 3 and any(child.type == "super" for child in children[1:]):
            receiver = self.step(steps.SuperStep(receiver))
        return self.use(steps.FieldStep(receiver, text), name)

    def on_method_invocation(self, node: Node) -> Operand:
        children = node.children
        count = len(children)
        name = children[-2]
        receiver = IMPLICIT
        explicit = UNKNOWN
        if count == 4:  # receiver.name(...)
            source = children[0]
            receiver = self.handlers[source.kind_id](self, source)
        elif count != 2:  # with comments, type arguments or `Interface.super`
            name = node.child_by_field_name("name")
            if source := node.child_by_field_name("object"):
                receiver = self.visit(source)
            if any(child.type == "super" for child in children[1:]):
                receiver = self.step(steps.SuperStep(receiver))
            if listed := node.child_by_field_name("type_arguments"):
                explicit = self.use_type_arguments(listed, node)
        text = self.text[name.start_byte : name.end_byte]
        arguments = children[-1].named_children
        if text in (MENDED_THIS, MENDED_SUPER):
            created = self.on_this(node) if text == MENDED_THIS else self.on_super(node)
            return self.invoke(steps.DelegateStep(created), arguments, name)
        return self.invoke(steps.CallStep(receiver, text, explicit), arguments, name)

    def on_explicit_constructor_invocation(self, node: Node) -> Operand:
        field = node.child_by_field_name
        self.visit(field("object"))
        return self.invoke(steps.DelegateStep(self.visit(field("constructor"))), parts(field("arguments")), node)

    def on_object_creation_expression(self, node: Node) -> Operand:
        written = node.child_by_field_name("type")
        first = node.child(0)
        if first.type == "new":
            created = self.use_type(written, kinds.CREATE)
        else:  # outer.new Inner()
            created = self.use(steps.FieldStep(self.visit(first), self.spell(written).partition("<")[0]), node)
        arguments = parts(node.child_by_field_name("arguments"))
        last = node.child(node.child_count - 1)
        if last.type != "class_body":
            return self.invoke(steps.NewStep(created), arguments, node)
        self.invoke(steps.DelegateStep(created), arguments, node)
        return self.use(steps.NewStep(self.anonymous_class(last, self.type_text(written))), node)

    def on_array_creation_expression(self, node: Node) -> Operand:
        dimensions = node.children_by_field_name("dimensions")
        for child in (*dimensions, node.child_by_field_name("value")):
            self.visit(child)
        depth = sum(1 if part.type == "dimensions_expr" else self.spell(part).count("[") for part in dimensions)
        return self.use_type(node.child_by_field_name("type"), suffix="[]" * depth)

    def on_array_access(self, node: Node) -> Operand:
        array = self.visit(node.child(0))
        self.visit(node.child_by_field_name("index"))
        return self.step(steps.IndexStep(array))

    def on_cast_expression(self, node: Node) -> Operand:
        types = [self.use_type(written) for written in node.children_by_field_name("type")] or [UNKNOWN]
        return self.use(steps.CastStep(types[0], self.value(node.child_by_field_name("value"), types[0])), node)

    def on_unary_expression(self, node: Node) -> Operand:
        return self.visit(node.child_by_field_name("operand"))

    def on_update_expression(self, node: Node) -> Operand:
        return self.write(operand[0], reads_too=True) if (operand := parts(node)) else UNKNOWN

    def on_class_literal(self, node: Node) -> Operand:
        return self.use(steps.ClassLiteralStep(self.use_type(node.named_child(0))), node)

    def function_value(self, node: Node, expected: Operand) -> Operand:
        if node.type == "method_reference":
            return self.on_method_reference(node, expected)
        return super().function_value(node, expected)

    def on_method_reference(self, node: Node, expected: Operand = UNKNOWN) -> Operand:
        source, *_, last = node.children
        name = self.spell(last)
        receiver = self.visit(source)
        if source.type.endswith(("_type", "type_identifier")):
            receiver = self.step(steps.StaticStep(receiver))
        return self.use(steps.ReferenceStep(receiver, "" if name == "new" else name, expected), node)

    def arity_of(self, function: Node) -> int | None:
        return None if function.type == "method_reference" else super().arity_of(function)

    def lambda_parameters(self, node: Node) -> list[LambdaParameter]:
        parameters = node.child_by_field_name("parameters")
        return [
            LambdaParameter(self.spell(each.child_by_field_name("name") or each), each.child_by_field_name("type"))
            for each in ([parameters] if parameters.type == "identifier" else parts(parameters))
        ]
