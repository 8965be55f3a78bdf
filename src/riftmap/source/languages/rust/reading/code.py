"""Expressions and statements."""

from riftmap.source.facts.syntax import Node
from riftmap.source.languages.rust.reading.patterns import PatternWalker
from riftmap.source.languages.rust.vocabulary.facts import POINTEE
from riftmap.source.linking.nominal.steps import (
    CHAR,
    DOUBLE,
    IMPLICIT,
    INT,
    STRING,
    TRUTH,
    UNKNOWN,
    AwaitStep,
    CallStep,
    CaseStep,
    CastStep,
    ComponentStep,
    EitherStep,
    ElementStep,
    FieldStep,
    IndexStep,
    LambdaStep,
    NameStep,
    NewStep,
    Operand,
    ParameterStep,
    Step,
    TupleStep,
    TypeStep,
)
from riftmap.source.linking.nominal.walker import constant

MAX_ALTERNATIVES = 4  # the arms of a `match` whose values may tell its type

_FILLING_METHODS = frozenset({"push", "push_back", "push_front", "insert"})
_MAKES_EMPTY = ("::new", "::default", "::with_capacity", "vec!")
_COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">="})


class RustCodeWalker(PatternWalker):
    """References and dereferences are left out: `&x` and `*x` are `x`."""

    FUNCTION_VALUES = frozenset({"closure_expression"})

    on_integer_literal = constant(INT)
    on_float_literal = constant(DOUBLE)
    on_char_literal = constant(CHAR)
    on_boolean_literal = constant(TRUTH)
    on_string_literal = on_raw_string_literal = constant(STRING)
    on_label = on_attribute_item = on_inner_attribute_item = on_unit_expression = constant(UNKNOWN)

    # Names

    def on_identifier(self, node: Node) -> Operand:
        name = self.text[node.start_byte : node.end_byte]
        local = self.locals.get(name)
        if local is not None:
            return local
        return UNKNOWN if name == "None" else self.use(NameStep(name), node)

    def on_self(self, node: Node) -> Operand:
        return self.locals.get("self", UNKNOWN)

    def on_scoped_identifier(self, node: Node) -> Operand:
        return self.use(NameStep(self.text[node.start_byte : node.end_byte]), node)

    on_generic_function = on_scoped_identifier

    def on_field_expression(self, node: Node) -> Operand:
        source, *_, name = node.children
        receiver = self.handlers[source.kind_id](self, source)
        return self.use(FieldStep(receiver, self.text[name.start_byte : name.end_byte]), name)

    # Calls

    def on_call_expression(self, node: Node) -> Operand:
        function, *_, listed = node.children
        arguments = listed.named_children
        kind = function.type
        type_arguments = UNKNOWN
        if kind == "generic_function" and function.children[0].type == "field_expression":
            type_arguments = self.use_type_arguments(function.children[-1], function.children[-1])
            function = function.children[0]
            kind = "field_expression"
        if kind == "field_expression":
            source, *_, name = function.children
            receiver = self.handlers[source.kind_id](self, source)
            call = CallStep(receiver, self.text[name.start_byte : name.end_byte], type_arguments)
            result = self.invoke(call, arguments, name)
            if call.name in _FILLING_METHODS and source.type == "identifier":
                self._learn_items(self.spell(source), self.body.steps[result])
            return result
        if kind in ("identifier", "scoped_identifier", "generic_function"):
            path = self.text[function.start_byte : function.end_byte]
            if path not in self.locals:
                return self.invoke(CallStep(IMPLICIT, path), arguments, node)
        closure = self.visit(function)
        self.descend(listed)
        return self.step(CallStep(closure, ""))

    def _learn_items(self, name: str, call: Step) -> None:
        """A collection that was made empty holds what is first put into it."""
        local = self.locals.get(name, UNKNOWN)
        making = self.body.steps[local] if local >= 0 else None
        if isinstance(making, CallStep) and making.name.endswith(_MAKES_EMPTY) and isinstance(call, CallStep):
            item = call.arguments[0] if len(call.arguments) == 1 else self.step(TupleStep(call.arguments))
            self.locals[name] = self.step(CastStep(local, self.sequence_of(item)))

    def arity_of(self, function: Node) -> int:
        """No method is chosen by it."""
        return 0

    def function_value(self, node: Node, expected: Operand) -> Operand:
        self.flow.closure(node)
        start = len(self.hidden)
        field = node.child_by_field_name
        for position, parameter in enumerate(field("parameters").children[1:-1:2]):
            if parameter.type == "parameter":
                self.bind(parameter.child_by_field_name("pattern"), self.use_type(parameter.children[-1]))
            else:
                self.bind(parameter, self.step(ParameterStep(expected, position)))
        declared = self.use_type(field("return_type"))
        result = self.visit(field("body"))
        self.end_scope(start)
        return self.step(LambdaStep(0, result if declared == UNKNOWN else declared))

    def on_closure_expression(self, node: Node) -> Operand:
        return self.function_value(node, UNKNOWN)

    # Values

    def on_struct_expression(self, node: Node) -> Operand:
        path, *_, body = node.children
        shape = self.step(CaseStep(IMPLICIT, self.spell(path)))
        created = self.use(NewStep(shape), node)
        for field, _ in self.with_attributes(body.named_children):
            parts = field.named_children
            if parts and parts[0].type == "attribute_item":
                parts = [part for part, _ in self.with_attributes(parts)] if self._is_kept_whole(field) else []
            if self.spell(field) == "..Default::default()":
                self.use(CallStep(IMPLICIT, f"{self.spell(path)}::default"), field)
            elif parts:
                self.visit(parts[-1])
                if field.type != "base_field_initializer":
                    self.use(FieldStep(shape, self.spell(parts[0]), False, True), field)
        return created

    def _is_kept_whole(self, node: Node) -> bool:
        """For a node that holds its own attributes."""
        return self.is_kept([child for child in node.named_children if child.type == "attribute_item"], node, node)

    def on_tuple_expression(self, node: Node) -> Operand:
        return self.step(TupleStep(tuple([self.handlers[item.kind_id](self, item) for item in node.named_children])))

    def on_array_expression(self, node: Node) -> Operand:
        if self.only_literals(node):
            return self.sequence_of(UNKNOWN)
        items = [self.handlers[item.kind_id](self, item) for item in node.named_children]
        return self.sequence_of(items[0] if items else UNKNOWN)

    def on_range_expression(self, node: Node) -> Operand:
        self.descend(node)
        return self.step(TypeStep("::std::ops::Range<usize>"))

    def last_child(self, node: Node) -> Operand:
        """For what has the value of its last part."""
        child = node.children[-1]
        return self.handlers[child.kind_id](self, child)

    on_reference_expression = on_unsafe_block = on_const_block = last_child

    def on_unary_expression(self, node: Node) -> Operand:
        value = self.last_child(node)
        return self.step(CallStep(value, POINTEE)) if self.source.startswith(b"**", node.start_byte) else value

    def on_parenthesized_expression(self, node: Node) -> Operand:
        return self.inner(node)

    def on_async_block(self, node: Node) -> Operand:
        return self.step(TupleStep((self.last_child(node),)))  # `.await` takes the only argument of a type

    def on_try_expression(self, node: Node) -> Operand:
        return self.step(ComponentStep(self.visit(node.child(0)), 0))

    def on_await_expression(self, node: Node) -> Operand:
        return self.step(AwaitStep(self.visit(node.child(0))))

    def on_index_expression(self, node: Node) -> Operand:
        source, *_, index = node.named_children
        whole = self.visit(source)
        self.visit(index)
        return whole if index.type == "range_expression" else self.step(IndexStep(whole))

    def on_type_cast_expression(self, node: Node) -> Operand:
        value, *_, wanted = node.children
        self.visit(value)
        return self.use_type(wanted)

    def on_binary_expression(self, node: Node) -> Operand:
        first, sign, *_, second = node.children
        handlers = self.handlers
        left = handlers[first.kind_id](self, first)
        handlers[second.kind_id](self, second)
        operator = sign.type
        if operator in ("&&", "||"):
            self.decisions += 1
            self.flow.logical(node)
        return TRUTH if operator in _COMPARISONS else left

    def on_assignment_expression(self, node: Node) -> Operand:
        target, sign, *_, value = node.children
        assigned = self.visit(value)
        if target.type != "identifier":
            self.write(target, reads_too=sign.type != "=")
        elif self.locals.get(name := self.spell(target)) == UNKNOWN:
            self.locals[name] = assigned
        return UNKNOWN

    on_compound_assignment_expr = on_assignment_expression

    # Statements

    def statements(self, nodes: list[Node]) -> Operand:
        """Those of a block, which has the value of the last."""
        handlers = self.handlers
        start = len(self.hidden)
        value = UNKNOWN
        for node in nodes:
            value = handlers[node.kind_id](self, node)
        self.end_scope(start)
        return value

    def on_expression_statement(self, node: Node) -> Operand:
        child = node.child(0)
        value = self.handlers[child.kind_id](self, child)
        return value if node.child_count == 1 else UNKNOWN

    def on_return_expression(self, node: Node) -> Operand:
        return self.descend(node)

    def on_let_declaration(self, node: Node) -> Operand:
        field = node.child_by_field_name
        given = field("value")
        value = UNKNOWN if given is None else self.handlers[given.kind_id](self, given)
        if written := field("type"):
            value = self.step(CastStep(self.use_type(written), value))
        if otherwise := field("alternative"):
            self.decisions += 1
            self.flow.branch(otherwise)
            self.visit(otherwise)
        self.bind(field("pattern"), value)
        return UNKNOWN

    # Branches

    def on_let_condition(self, node: Node) -> Operand:
        self.bind(node.child_by_field_name("pattern"), self.last_child(node))
        return TRUTH

    def on_let_chain(self, node: Node) -> Operand:
        self.decisions += node.named_child_count - 1
        self.flow.step(node)
        return self.descend(node)

    def on_if_expression(self, node: Node) -> Operand:
        """A chain of `else if` is one branch, with a step for each `else`."""
        self.flow.branch(node)
        value = UNKNOWN
        while True:
            self.decisions += 1
            parts = node.named_children
            otherwise = parts.pop() if parts[-1].type == "else_clause" else None
            value = self._either(value, self.statements(parts))
            if otherwise is None:
                return value
            self.flow.step(otherwise)
            node = otherwise.children[-1]
            if node.type != "if_expression":
                return self._either(value, self.visit(node))

    def on_match_expression(self, node: Node) -> Operand:
        self.flow.branch(node)
        selector = self.visit(node.child_by_field_name("value"))
        start = len(self.hidden)
        value = UNKNOWN
        for number, arm in enumerate(node.children[-1].named_children):
            parts = arm.named_children
            if arm.type != "match_arm":
                self.visit(arm)
            elif len(parts) == 2 or self._is_kept_whole(arm):
                self.decisions += not self._is_default(parts[-2])
                self.match(parts[-2], selector)
                result = self.visit(parts[-1])
                value = self._either(value, result) if number < MAX_ALTERNATIVES or value == UNKNOWN else value
                self.end_scope(start)
        return value

    def match(self, guarded: Node, selector: Operand) -> None:
        """An arm's pattern, with its `if`."""
        pattern, *guard = guarded.children
        self.bind(pattern, selector)
        if guard:
            self.decisions += 1
            self.flow.step(guard[0])
            self.visit(guard[-1])

    def _is_default(self, guarded: Node) -> bool:
        pattern = guarded.child(0)
        return pattern.type == "_" or (pattern.type == "identifier" and not self.spell(pattern)[:1].isupper())

    def _either(self, left: Operand, right: Operand) -> Operand:
        if left in (UNKNOWN, right):
            return right
        if right == UNKNOWN:
            return left
        return self.step(EitherStep(left, right))

    def on_while_expression(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        self.statements(node.named_children)
        return UNKNOWN

    on_loop_expression = on_while_expression

    def on_for_expression(self, node: Node) -> Operand:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        item = self.step(ElementStep(self.visit(field("value"))))
        start = len(self.hidden)
        self.bind(field("pattern"), item)
        self.visit(field("body"))
        self.end_scope(start)
        return UNKNOWN

    def on_break_expression(self, node: Node) -> Operand:
        if node.child_count > 1 and node.child(1).type == "label":
            self.flow.step(node)
        return self.descend(node)

    on_continue_expression = on_break_expression
