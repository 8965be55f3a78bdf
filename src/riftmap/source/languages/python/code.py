"""Python's statements and expressions as chains."""

from riftmap.source.facts.outline import ALIAS
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.python.annotations import read_annotation
from riftmap.source.languages.python.guards import Guards
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import (
    CALL,
    CLASS,
    EACH,
    FOREIGN,
    INSTANCE,
    INSTANCE_OF,
    ITEM,
    OPERATION_MARKS,
    SEQUENCE,
    SUPER_OF,
    UNEVALUATED,
    UNKNOWN,
)
from riftmap.source.linking.chains.walker import ChainWalker

_KEEP_THE_ITEMS = frozenset({"list", "tuple", "set", "sorted", "reversed", "iter", "frozenset"})
_TARGET_LISTS = frozenset(
    {"pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "tuple", "list", "parenthesized_expression"}
)
_ALL = "__all__"


class CodeWalker(ChainWalker):
    # The class whose method is being walked, and the names that `global` took out of this function.
    method_of = -1
    globals: frozenset[str] = frozenset()
    exports: list[str] | None = None
    postpones_annotations = False
    declared: set[str]
    guards: Guards

    on_comment = on_pass_statement = on_nonlocal_statement = on_none = ChainWalker.skip
    on_while_statement = on_if_clause = ChainWalker.decide
    on_parenthesized_expression = on_await = ChainWalker.inner

    def on_integer(self, node: Node) -> str:
        return FOREIGN

    on_float = on_true = on_false = on_integer

    def on_string(self, node: Node) -> str:
        if node.child_count > 2 and self.text[node.start_byte : node.start_byte + 1] not in "\"'":
            for child in node.named_children:
                if child.type == "interpolation":
                    self.descend(child)
        return FOREIGN

    def on_list(self, node: Node) -> str:
        if node.child_count > 8 and self.only_literals(node):
            return FOREIGN
        item = self.inner(node)
        return FOREIGN if item[0] in (UNKNOWN, FOREIGN) else item + SEQUENCE

    def on_dictionary(self, node: Node) -> str:
        self.descend(node)
        return FOREIGN

    on_set = on_concatenated_string = on_dictionary

    def on_expression_statement(self, node: Node) -> str:
        if node.child_count != 1:
            return self.descend(node)
        child = node.child(0)
        return self.handlers[child.kind_id](self, child)

    def on_attribute(self, node: Node) -> str:
        children = node.children
        source, name = children[0], children[-1]
        base = self.handlers[source.kind_id](self, source)
        return self.extend(base, "." + (self.text[name.start_byte : name.end_byte] or UNKNOWN), node)

    def on_call(self, node: Node) -> str:
        children = node.children
        function, arguments = children[0], children[-1]
        callee = self.handlers[function.kind_id](self, function)
        if callee == "super" and self.method_of >= 0:
            self.uses.pop()
            return f"{SUPER_OF}{self.method_of}"
        chain = self.extend(callee, CALL, node)
        if callee.startswith(_ALL + "."):
            self.add_exports(arguments)
        if arguments.type != "argument_list":  # a bare generator expression
            self.visit(arguments)
            return chain
        if callee in ("cast", "typing.cast") and len(given := parts(arguments)) == 2:
            self.visit(given[1])
            return self.on_type(given[0])
        last = self.inner(arguments)
        return last + EACH + SEQUENCE if callee in _KEEP_THE_ITEMS and last[0] != UNKNOWN else chain

    def on_keyword_argument(self, node: Node) -> str:
        self.visit(node.child_by_field_name("value"))
        return UNKNOWN

    def on_subscript(self, node: Node) -> str:
        children = node.named_children
        base = self.visit(children[0])
        for child in children[1:]:
            self.handlers[child.kind_id](self, child)
        return base if base[0] == UNKNOWN or children[-1].type == "slice" else base + ITEM

    def on_binary_operator(self, node: Node) -> str:
        handlers, left, right = self.handlers, node.child(0), node.child(node.child_count - 1)
        handlers[left.kind_id](self, left)
        handlers[right.kind_id](self, right)
        return UNKNOWN

    def on_boolean_operator(self, node: Node) -> str:
        self.decisions += 1
        left, right = self.visit(node.child_by_field_name("left")), self.visit(node.child_by_field_name("right"))
        return right if left[0] == UNKNOWN else left

    def on_conditional_expression(self, node: Node) -> str:
        self.decisions += 1
        values = [self.visit(child) for child in parts(node)]
        return values[-1] if values[0][0] == UNKNOWN else values[0]

    def on_type(self, node: Node) -> str:
        text = self.spell(node)
        first_use = len(self.uses)
        chain = read_annotation(self, text, node.start_point[0] + 1)
        if "." in text and ((self.postpones_annotations and node.type == "type") or text.rstrip("]")[-1:] in "\"'"):
            for use in self.uses[first_use:]:
                use[2] |= UNEVALUATED
        return chain

    def on_future_import_statement(self, node: Node) -> str:
        self.postpones_annotations |= "annotations" in self.spell(node)
        return UNKNOWN

    def on_assignment(self, node: Node) -> str:
        field = node.child_by_field_name
        target, written, given = field("left"), field("type"), field("right")
        if written is None:
            value = self.visit(given)
        elif self.spell(written).endswith("TypeAlias"):
            self.on_type(written)
            value, written = self.on_type(given).removesuffix(INSTANCE) if given else UNKNOWN, None
        else:
            self.visit(given)
            value = self.on_type(written)
        if self.scope == 0 and not self.in_function:
            self.guards.note_assignment(self.spell(target), given)
            if self.spell(target) == _ALL:
                self.exports = []
                self.add_exports(given)
        self.assign(target, value, written is not None)
        return value

    def on_augmented_assignment(self, node: Node) -> str:
        target, given = node.child_by_field_name("left"), node.child_by_field_name("right")
        self.visit(given)
        if self.write(target) == _ALL:
            self.add_exports(given)
        return UNKNOWN

    def add_exports(self, node: Node) -> None:
        """`*` stands for a part of `__all__` that is computed, so that any public name may be in it."""
        if self.exports is None or node is None:
            return
        if node.type == "string":
            self.exports.append(self.spell(node).strip("\"'"))
        elif node.type in (
            "list",
            "tuple",
            "argument_list",
            "binary_operator",
            "expression_list",
            "parenthesized_expression",
        ):
            for child in parts(node):
                self.add_exports(child)
        else:
            self.exports.append("*")

    def on_named_expression(self, node: Node) -> str:
        value = self.visit(node.child_by_field_name("value"))
        self.assign(node.child_by_field_name("name"), value)
        return value

    def assign(self, target: Node, value: str, declared: bool = False) -> None:
        kind = target.type if target else ""
        if kind == "identifier":
            self.assign_name(target, value, declared)
        elif kind == "attribute":
            holder, _, name = self.write(target).rpartition(".")
            if holder[0] == INSTANCE_OF and holder[1:].isdigit():
                self.add_field(int(holder[1:]), name, value, declared=declared)
        elif kind in _TARGET_LISTS or kind == "as_pattern_target":
            for child in parts(target):
                self.assign(child, value if kind == "as_pattern_target" else UNKNOWN)
        else:
            self.visit(target)

    def assign_name(self, target: Node, value: str, declared: bool) -> None:
        name = self.spell(target)
        if name in self.globals:
            self.write(target)
        elif self.in_function:
            if declared:
                self.declared.add(name)
            if declared or name not in self.locals or (name not in self.declared and value[0] != UNKNOWN):
                self.bind(name, value)
        else:
            is_new = (self.scope, name) not in self.fields
            member = self.add_field(self.scope, name, value, declared=declared)
            is_plain_name = value[0] not in (UNKNOWN, FOREIGN) and not any(mark in value for mark in OPERATION_MARKS)
            member.flags |= ALIAS * (is_new and is_plain_name and self.scope == 0)
            if self.scope:
                self.locals[name] = f"{CLASS}{self.scope}.{name}"

    def on_global_statement(self, node: Node) -> str:
        names = [self.spell(child) for child in parts(node)]
        self.globals |= set(names)
        for name in names:
            self.locals.pop(name, None)
            self.add_field(0, name, UNKNOWN)
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        self.decisions += 1
        field = node.child_by_field_name
        self.assign_each(field("left"), self.visit(field("right")))
        self.visit(field("body"))
        self.visit(field("alternative"))
        return UNKNOWN

    def assign_each(self, target: Node, source: str) -> None:
        if (name := self.spell(target)) in self.locals and name not in self.declared:
            self.locals[name] = UNKNOWN
        self.assign(target, source if source[0] == UNKNOWN else source + EACH)

    def on_list_comprehension(self, node: Node) -> str:
        body, *clauses = parts(node)
        was_in_function = self.in_function
        with self.local_scope(body):
            self.in_function = True
            for clause in clauses:
                self.visit(clause)
            item = self.visit(body)
        self.in_function = was_in_function
        return FOREIGN if item[0] == UNKNOWN else item + SEQUENCE

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def on_for_in_clause(self, node: Node) -> str:
        self.decisions += 1
        sources = [self.visit(child) for child in node.children_by_field_name("right")] or [UNKNOWN]
        self.scope_start = node.end_byte  # the iterable is read outside the comprehension
        self.assign_each(node.child_by_field_name("left"), sources[0])
        return UNKNOWN

    def on_as_pattern(self, node: Node) -> str:
        children = parts(node)
        self.assign(children[-1], self.visit(children[0]))
        return UNKNOWN

    def on_except_clause(self, node: Node) -> str:
        self.decisions += 1
        for child in parts(node):
            if child.type == "as_pattern":
                caught = self.visit(child.named_child(0))
                self.assign(parts(child)[-1], caught + INSTANCE)
            else:
                self.visit(child)
        return UNKNOWN

    def on_case_clause(self, node: Node) -> str:
        self.decisions += self.spell(node.named_child(0)) != "_"
        return self.descend(node)

    on_case_pattern = ChainWalker.inner

    def on_class_pattern(self, node: Node) -> str:
        name, *patterns = parts(node)
        matched = self.use_text("".join(self.spell(name).split()), name.start_point[0] + 1, kinds.TYPE)
        for pattern in patterns:
            self.visit(pattern)
        return matched + INSTANCE

    def on_keyword_pattern(self, node: Node) -> str:
        return self.visit(parts(node)[-1]) if node.named_child_count > 1 else UNKNOWN

    def on_dotted_name(self, node: Node) -> str:
        """In a pattern, a bare name captures and a dotted one is compared."""
        if node.named_child_count > 1:
            return self.use_text(".".join(map(self.spell, parts(node))), node.start_point[0] + 1, kinds.ACCESS)
        self.assign(next(iter(parts(node)), None), UNKNOWN)
        return UNKNOWN

    on_splat_pattern = on_dotted_name
