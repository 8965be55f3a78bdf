"""The types, statements and expressions of C and C++ as chains."""

import re
from typing import NamedTuple

from msgspec import Struct

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN
from riftmap.source.linking.chains.walker import ChainWalker

GLOBAL = "::"
_CASTS = frozenset({"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"})
_MAKERS = frozenset({"make_unique", "make_shared", "static_pointer_cast", "dynamic_pointer_cast"})
_SEQUENCES = frozenset(
    ["vector", "list", "deque", "set", "multiset", "unordered_set", "array", "span", "queue", "stack", "priority_queue"]
)
_MAPPINGS = frozenset(["map", "unordered_map", "multimap", "flat_hash_map"])
_NAMES = frozenset({"identifier", "field_identifier", "type_identifier", "namespace_identifier"})
_NEEDLESS_SPACE = re.compile(r"(?<!\w) | (?!\w)")
_LOGICAL = frozenset({"&&", "||", "and", "or"})
_LOCAL_DECLARATIONS = frozenset({"declaration", "alias_declaration", "type_definition"})


class Declarator(NamedTuple):
    """What a declarator declares. `function` is its function declarator, if that is a function."""

    name: Node
    function: Node
    value: Node


class CParameter(Struct, gc=False):
    """`name` is the node of its name, if it has one."""

    node: Node
    name: Node
    chain: str
    is_optional: bool = False


def compact(text: str) -> str:
    """With one space between two words, and none anywhere else."""
    return _NEEDLESS_SPACE.sub("", " ".join(text.split()))


class CCodeWalker(ChainWalker):
    """Types, statements and expressions."""

    on_statement_identifier = on_field_identifier = on_field_designator = on_placeholder_type_specifier = (
        ChainWalker.skip
    )
    on_break_statement = on_type_qualifier = on_storage_class_specifier = ChainWalker.skip
    on_attribute_specifier = on_attribute_declaration = on_ms_declspec_modifier = on_access_specifier = ChainWalker.skip
    on_if_statement = ChainWalker.if_with_else
    on_while_statement = on_do_statement = on_conditional_expression = ChainWalker.branch
    on_switch_statement = ChainWalker.switch
    on_field_expression = ChainWalker.member_access
    on_parenthesized_expression = on_pointer_expression = on_dependent_type = on_decltype = ChainWalker.inner

    def on_number_literal(self, node: Node) -> str:
        return FOREIGN

    on_string_literal = on_char_literal = on_null = on_true = on_false = on_number_literal
    on_primitive_type = on_sized_type_specifier = on_number_literal

    def on_initializer_list(self, node: Node) -> str:
        return UNKNOWN if self.only_literals(node) else self.descend(node)

    def on_goto_statement(self, node: Node) -> str:
        self.flow.step(node)
        return UNKNOWN

    def on_type_identifier(self, node: Node) -> str:
        around = self.kind
        self.kind = kinds.TYPE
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
        name = notation.last_name(template)
        if not arguments or notation.root_of(template) not in (template, "std", "boost", "absl"):
            return template
        if name.endswith(("_ptr", "Ptr", "Pointer")) or name == "optional":
            return notation.pointer_to(notation.value_of_type(arguments[0]))
        if name in _MAPPINGS and len(arguments) > 1:
            return notation.mapping_to(notation.value_of_type(arguments[1]))
        return notation.sequence_of(notation.value_of_type(arguments[0])) if name in _SEQUENCES else template

    def name_parts(self, node: Node) -> list[Node]:
        """The parts of `a::b<T>::c`. A leading `::` is a None."""
        found = []
        while node is not None and node.type == "qualified_identifier":
            found.append(node.child_by_field_name("scope"))
            node = node.child_by_field_name("name")
        return [*found, node]

    def plain_name(self, part: Node) -> str:
        """One of `name_parts`, without its template arguments."""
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
        return name if part.type in _NAMES else compact(name).replace(".", "")

    def on_qualified_identifier(self, node: Node) -> str:
        found = self.name_parts(node)
        dotted = notation.dotted(map(self.plain_name, found))
        last = found[-1]
        is_type = last is not None and last.type in ("type_identifier", "template_type")
        for part in found[:-1]:
            if part is not None and part.type == "template_type":
                self.visit(part.child_by_field_name("arguments"))
        if self.locals.get(notation.root_of(dotted)) == UNKNOWN:  # a member of a template's parameter
            return UNKNOWN
        chain = self.use_text(dotted, node.start_point[0] + 1, kinds.TYPE if is_type else self.kind, node.start_byte)
        return self.with_arguments(chain, last) if is_type and last.type == "template_type" else chain

    def member_name(self, node: Node) -> str:
        if node.type == "field_identifier":
            return self.text[node.start_byte : node.end_byte]
        return self.plain_name(self.name_parts(node)[-1])

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        function = children[0]
        arguments = children[-1]
        template = None if function.type == "identifier" else self.template_arguments(function)
        if template and function.type == "template_function" and self.plain_name(function) in _CASTS:
            self.descend(arguments)
            return notation.value_of_type(self.inner(template))
        handlers = self.handlers
        given = arguments.named_children
        callee = handlers[function.kind_id](self, function)
        chain = self.extend(callee, notation.call_of(callee, len(given)), node)
        for argument in given:
            handlers[argument.kind_id](self, argument)
        if template:
            made = self.inner(template)
            if notation.last_name(callee) in _MAKERS:
                return notation.pointer_to(notation.value_of_type(made))
        return chain

    def template_arguments(self, function: Node) -> Node:
        """Those that a call gives to the function, if any."""
        name = self.name_parts(function.child_by_field_name("field") or function)[-1]
        return name.child_by_field_name("arguments") if name and name.type.startswith("template_") else None

    def on_new_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        created = self.constructed(field("type"), field("arguments"), kinds.CREATE)
        for name in ("placement", "declarator", "arguments"):
            self.visit(field(name))
        return notation.value_of_type(created)

    def constructed(self, written: Node, arguments: Node, kind: int) -> str:
        """Visits the type of a new object, as a call of its constructor."""
        first = len(self.uses)
        chain = self.visit(written)
        if first < len(self.uses):
            own = next((use for use in self.uses[first:] if use.chain == chain), self.uses[first])
            own.chain = notation.call_of(own.chain, len(parts(arguments)))
            own.written += 1
            own.kind = kind
        return chain

    def on_cast_expression(self, node: Node) -> str:
        chain = self.visit(node.child_by_field_name("type"))
        self.visit(node.child_by_field_name("value"))
        return notation.value_of_type(chain)

    def on_compound_literal_expression(self, node: Node) -> str:
        written = node.child_by_field_name("type")
        value = node.child_by_field_name("value")
        if written is None or written.type == "type_descriptor":  # C's `(struct point){1, 2}`
            return self.on_cast_expression(node)
        chain = self.constructed(written, value, kinds.TYPE)
        self.visit(value)
        return notation.value_of_type(chain)

    def on_subscript_expression(self, node: Node) -> str:
        source, *indices = node.named_children
        base = self.visit(source)
        for index in indices:
            self.visit(index)
        return notation.item_of(base)

    def on_binary_expression(self, node: Node) -> str:
        handlers = self.handlers
        for child in node.children:
            if child.is_named:
                handlers[child.kind_id](self, child)
            elif child.type in _LOGICAL:
                self.decisions += 1
                self.flow.logical(node)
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
        """Unlike `local_scope`, this copies the locals only if it must: most blocks declare nothing."""
        names = self.locals
        types = self.local_types
        for child in node.named_children:
            if self.locals is names and child.type in _LOCAL_DECLARATIONS:
                self.locals = dict(names)
            self.handlers[child.kind_id](self, child)
        self.locals = names
        self.local_types = types
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        with self.local_scope(node):
            return self.branch(node)

    def on_for_range_loop(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        with self.local_scope(node):
            self.visit(field("initializer"))
            item = notation.each_of(self.visit(field("right")))
            declared = self.visit(field("type"))
            name = self.unwrap(field("declarator")).name
            self.declare_local(name, item if declared == UNKNOWN else notation.value_of_type(declared))
            self.visit(field("body"))
        return UNKNOWN

    def unwrap(self, declarator: Node) -> Declarator:
        """Walks the sizes of arrays and the parameters of function pointers on its way to the name."""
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
        if function is None and (last := self.name_parts(declarator)[-1]) and last.type == "operator_cast":
            function = last.child_by_field_name("declarator")
        return Declarator(declarator, function, value)

    def parameters(self, function: Node) -> list[CParameter]:
        """Walks their types and defaults. `(void)` has none, and `...` is not among them."""
        found = []
        for node in parts(function.child_by_field_name("parameters")):
            if node.type == "identifier":
                found.append(CParameter(node, node, UNKNOWN))
                continue
            written = node.child_by_field_name("type")
            declarator = node.child_by_field_name("declarator")
            if written is None or (declarator is None and self.spell(written) == "void"):
                continue
            chain = notation.value_of_type(self.visit(written))
            name, inner, _ = self.unwrap(declarator)
            if inner:
                self.parameters(inner)
            default = node.child_by_field_name("default_value")
            self.visit(default)
            found.append(CParameter(node, name, chain, is_optional=default is not None))
        return found

    def bind_parameters(self, parameters: list[CParameter]) -> None:
        """Declares them as locals."""
        for parameter in parameters:
            self.locals[self.spell(parameter.name)] = notation.or_unknown(parameter.chain)

    def declare_local(self, name: Node, chain: str) -> None:
        """`name` may also be a structured binding."""
        if name is not None and name.type == "structured_binding_declarator":
            self.locals.update((self.spell(each), UNKNOWN) for each in parts(name))
        else:
            self.locals[self.spell(name)] = notation.or_unknown(chain)

    def on_lambda_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        with self.function_scope(node, None):
            for capture in parts(field("captures")):
                if capture.type in ("assignment_expression", "lambda_capture_initializer"):
                    self.declare_local(
                        capture.child_by_field_name("left"), self.visit(capture.child_by_field_name("right"))
                    )
            if declarator := field("declarator"):
                self.bind_parameters(self.parameters(declarator))
            self.visit(field("body"))
        return UNKNOWN

    def on_catch_clause(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        with self.local_scope(node):
            self.bind_parameters(self.parameters(node))
            self.visit(node.child_by_field_name("body"))
        return UNKNOWN
