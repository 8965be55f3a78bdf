"""The types, statements and expressions of C and C++ as chains."""

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import (
    EACH,
    FOREIGN,
    INSTANCE,
    INSTANCE_OF,
    ITEM,
    MAPPING,
    MAX_CHAIN,
    POINTER,
    SEQUENCE,
    UNKNOWN,
)
from riftmap.source.linking.chains.walker import ChainWalker

GLOBAL = "::"
_CASTS = frozenset({"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"})
_MAKERS = frozenset({"make_unique", "make_shared", "static_pointer_cast", "dynamic_pointer_cast"})
_SEQUENCES = frozenset(
    ["vector", "list", "deque", "set", "multiset", "unordered_set", "array", "span", "queue", "stack", "priority_queue"]
)
_MAPPINGS = frozenset(["map", "unordered_map", "multimap", "flat_hash_map"])
_NAMES = frozenset({"identifier", "field_identifier", "type_identifier", "namespace_identifier"})


class CodeWalker(ChainWalker):
    # The declaration that `this` belongs to.
    this = -1

    on_statement_identifier = on_field_identifier = on_field_designator = on_placeholder_type_specifier = (
        ChainWalker.skip
    )
    on_break_statement = on_goto_statement = on_type_qualifier = on_storage_class_specifier = ChainWalker.skip
    on_attribute_specifier = on_attribute_declaration = on_ms_declspec_modifier = on_access_specifier = ChainWalker.skip
    on_if_statement = on_while_statement = on_do_statement = on_conditional_expression = ChainWalker.decide
    on_parenthesized_expression = on_pointer_expression = on_dependent_type = on_decltype = ChainWalker.inner

    def on_number_literal(self, node: Node) -> str:
        return FOREIGN

    on_string_literal = on_char_literal = on_null = on_true = on_false = on_number_literal
    on_primitive_type = on_sized_type_specifier = on_number_literal

    def on_initializer_list(self, node: Node) -> str:
        return UNKNOWN if self.only_literals(node) else self.descend(node)

    def on_this(self, node: Node) -> str:
        return f"{INSTANCE_OF}{self.this}" if self.this >= 0 else UNKNOWN

    def on_type_identifier(self, node: Node) -> str:
        around, self.kind = self.kind, kinds.TYPE
        chain = self.on_identifier(node)
        self.kind = around
        return chain

    on_namespace_identifier = on_type_identifier

    def on_type_descriptor(self, node: Node) -> str:
        return self.visit(node.child_by_field_name("type"))

    def on_macro_type_specifier(self, node: Node) -> str:
        if described := node.child_by_field_name("type"):
            self.unwrap(described.child_by_field_name("declarator"))  # for the sizes of arrays
        return self.descend(node)

    def on_template_type(self, node: Node) -> str:
        return self.with_arguments(self.visit(node.child_by_field_name("name")), node)

    def on_template_function(self, node: Node) -> str:
        """The arguments wait for the call, so that the name and its call stay one use."""
        return self.visit(node.child_by_field_name("name"))

    def with_arguments(self, template: str, node: Node) -> str:
        """The standard containers and smart pointers stand for what they hold."""
        arguments = [self.visit(argument) for argument in parts(node.child_by_field_name("arguments"))]
        name = template.rpartition(".")[2]
        if not arguments or not (template.startswith(("std.", "boost.", "absl.")) or "." not in template):
            return template
        if name.endswith(("_ptr", "Ptr", "Pointer")) or name == "optional":
            return arguments[0] + INSTANCE + POINTER
        if name in _MAPPINGS and len(arguments) > 1:
            return arguments[1] + INSTANCE + MAPPING
        return arguments[0] + INSTANCE + SEQUENCE if name in _SEQUENCES else template

    def name_parts(self, node: Node) -> list[Node]:
        """The parts of `a::b<T>::c`. A leading `::` is a None."""
        found = []
        while node is not None and node.type == "qualified_identifier":
            found.append(node.child_by_field_name("scope"))
            node = node.child_by_field_name("name")
        return [*found, node]

    def plain_name(self, part: Node) -> str:
        if part is None:
            return GLOBAL
        while (
            part.type not in _NAMES
            and (part.type.startswith("template_") or part.type == "dependent_name")
            and parts(part)
        ):
            part = parts(part)[0]
        name = self.spell(part)
        if part.type == "operator_cast":
            name = name.partition("(")[0]
        return name if part.type in _NAMES else "".join(name.split()).replace(".", "").replace("~", "destroy ")

    def on_qualified_identifier(self, node: Node) -> str:
        found = self.name_parts(node)
        dotted = ".".join(map(self.plain_name, found))
        last = found[-1]
        is_type = last is not None and last.type in ("type_identifier", "template_type")
        for part in found[:-1]:
            if part is not None and part.type == "template_type":
                self.visit(part.child_by_field_name("arguments"))
        if self.locals.get(dotted.partition(".")[0]) == UNKNOWN:  # a member of a template's parameter
            return UNKNOWN
        chain = self.use_text(dotted, node.start_point[0] + 1, kinds.TYPE if is_type else self.kind, node.start_byte)
        return self.with_arguments(chain, last) if is_type and last.type == "template_type" else chain

    def on_field_expression(self, node: Node) -> str:
        children = node.children
        source, name = children[0], children[-1]
        base = self.handlers[source.kind_id](self, source)
        if name.type == "field_identifier":
            return self.extend(base, "." + (self.text[name.start_byte : name.end_byte] or UNKNOWN), node)
        return self.extend(base, "." + self.plain_name(self.name_parts(name)[-1]), node)

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        function, arguments = children[0], children[-1]
        handlers, given = self.handlers, arguments.named_children
        kind = function.type
        template = None
        if kind != "identifier":
            template = self.name_parts(function.child_by_field_name("field") or function)[-1]
            template = (
                template.child_by_field_name("arguments")
                if template and template.type.startswith("template_")
                else None
            )
        if template and kind == "template_function" and self.plain_name(function) in _CASTS:
            self.descend(arguments)
            return self.inner(template) + INSTANCE
        callee = handlers[function.kind_id](self, function)
        chain = self.extend(callee, f".({len(given)})", node)
        for argument in given:
            handlers[argument.kind_id](self, argument)
        if template:
            made = self.inner(template)
            if callee.rpartition(".")[2] in _MAKERS:
                return made + INSTANCE + POINTER
        return chain

    def on_new_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        created = self.constructed(field("type"), field("arguments"), kinds.CREATE)
        for name in ("placement", "declarator", "arguments"):
            self.visit(field(name))
        return created + INSTANCE

    def constructed(self, written: Node, arguments: Node, kind: int) -> str:
        """Visits the type of a new object, as a call of its constructor."""
        first = len(self.uses)
        chain = self.visit(written)
        if first < len(self.uses):
            own = next((at for at in range(first, len(self.uses)) if self.uses[at][0] == chain), first)
            name, operations, _, start, line = self.uses[own]
            self.uses[own] = [f"{name}.({len(parts(arguments))})", operations + 1, kind, start, line]
        return chain

    def on_cast_expression(self, node: Node) -> str:
        chain = self.visit(node.child_by_field_name("type"))
        self.visit(node.child_by_field_name("value"))
        return chain + INSTANCE

    def on_compound_literal_expression(self, node: Node) -> str:
        written, value = node.child_by_field_name("type"), node.child_by_field_name("value")
        if written is None or written.type == "type_descriptor":  # C's `(struct point){1, 2}`
            return self.on_cast_expression(node)
        chain = self.constructed(written, value, kinds.TYPE)
        self.visit(value)
        return chain + INSTANCE

    def on_subscript_expression(self, node: Node) -> str:
        source, *indices = node.named_children
        base = self.visit(source)
        for index in indices:
            self.visit(index)
        return base + ITEM

    def on_binary_expression(self, node: Node) -> str:
        handlers = self.handlers
        for child in node.children:
            if child.is_named:
                handlers[child.kind_id](self, child)
            elif child.type in ("&&", "||", "and", "or"):
                self.decisions += 1
        return UNKNOWN

    def on_assignment_expression(self, node: Node) -> str:
        children = node.children
        target = self.write(children[0])
        self.visit(children[-1])
        return target

    def on_update_expression(self, node: Node) -> str:
        return self.write(node.child_by_field_name("argument"))

    def on_case_statement(self, node: Node) -> str:
        self.decisions += node.child_by_field_name("value") is not None
        return self.descend(node)

    def on_compound_statement(self, node: Node) -> str:
        around, handlers = self.locals, self.handlers
        for child in node.named_children:
            if self.locals is around and child.type in ("declaration", "alias_declaration", "type_definition"):
                self.locals = dict(around)
            handlers[child.kind_id](self, child)
        self.locals = around
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        around, self.locals = self.locals, dict(self.locals)
        self.decide(node)
        self.locals = around
        return UNKNOWN

    def on_for_range_loop(self, node: Node) -> str:
        self.decisions += 1
        field = node.child_by_field_name
        around, self.locals = self.locals, dict(self.locals)
        self.visit(field("initializer"))
        item, declared = self.visit(field("right")) + EACH, self.visit(field("type"))
        self.declare_local(self.unwrap(field("declarator"))[0], item if declared == UNKNOWN else declared + INSTANCE)
        self.visit(field("body"))
        self.locals = around
        return UNKNOWN

    def unwrap(self, declarator: Node) -> tuple[Node, Node, Node]:
        """A declarator's name, its function declarator if it declares a function, and its initial value."""
        function = value = None
        while declarator is not None:
            kind = declarator.type
            if kind in _NAMES or not kind.endswith("declarator") or kind == "structured_binding_declarator":
                break
            if kind == "init_declarator":
                value = declarator.child_by_field_name("value")
            elif kind == "function_declarator":
                if function:  # it returns a pointer to a function
                    self.parameters(function)
                function = declarator
            elif kind in ("array_declarator", "abstract_array_declarator"):
                self.visit(declarator.child_by_field_name("size"))
            elif kind == "abstract_function_declarator":
                self.parameters(declarator)
            elif function and kind != "parenthesized_declarator":  # a pointer to a function is a variable
                self.parameters(function)
                function = None
            inner = declarator.child_by_field_name("declarator")
            if inner is None and kind in (
                "reference_declarator",
                "parenthesized_declarator",
                "attributed_declarator",
                "variadic_declarator",
            ):
                inner = next((child for child in declarator.named_children if child.type != "ms_call_modifier"), None)
            declarator = inner
        if declarator is not None and declarator.type == "operator_cast":
            function = declarator.child_by_field_name("declarator")
        return declarator, function, value

    def parameters(self, function: Node) -> list[tuple[str, str, bool]]:
        """The name and the type of each, and whether it has a default."""
        found = []
        for node in parts(function.child_by_field_name("parameters")):
            if node.type == "identifier":
                found.append((self.spell(node), UNKNOWN, False))
                continue
            written, declarator = node.child_by_field_name("type"), node.child_by_field_name("declarator")
            if written is None or (declarator is None and self.spell(written) == "void"):
                continue
            chain = self.visit(written) + INSTANCE
            name, inner, _ = self.unwrap(declarator)
            if inner:
                self.parameters(inner)
            default = node.child_by_field_name("default_value")
            self.visit(default)
            found.append((self.spell(name), chain, default is not None))
        return found

    def declare_local(self, name: Node, chain: str) -> None:
        if name is not None and name.type == "structured_binding_declarator":
            self.locals.update((self.spell(each), UNKNOWN) for each in parts(name))
        else:
            self.locals[self.spell(name)] = chain if chain[0] != UNKNOWN and len(chain) < MAX_CHAIN else UNKNOWN

    def on_lambda_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        with self.function_scope(node, None):
            for capture in parts(field("captures")):
                if capture.type in ("assignment_expression", "lambda_capture_initializer"):
                    self.declare_local(
                        capture.child_by_field_name("left"), self.visit(capture.child_by_field_name("right"))
                    )
            if declarator := field("declarator"):
                self.locals.update((name, chain) for name, chain, _ in self.parameters(declarator))
            self.visit(field("body"))
        return UNKNOWN

    def on_catch_clause(self, node: Node) -> str:
        self.decisions += 1
        around, self.locals = self.locals, dict(self.locals)
        self.locals.update((name, chain) for name, chain, _ in self.parameters(node))
        self.visit(node.child_by_field_name("body"))
        self.locals = around
        return UNKNOWN
