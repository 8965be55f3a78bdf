"""The statements and expressions of TypeScript and JavaScript as chains."""

from riftmap.source.facts.outline import DEFERRED, ERASED, IMPLIED, REQUIRED, TAKEN_APART, TYPE_ONLY, Import, Member
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.types import IN_TYPE, TypeWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import (
    CALL,
    EACH,
    FOREIGN,
    IMPORTED,
    INSTANCE,
    INSTANCE_OF,
    ITEM,
    SUPER_OF,
    UNKNOWN,
    as_name,
)
from riftmap.source.linking.chains.walker import ChainWalker

WHOLE = "="  # what `require` gives: `module.exports` if that was assigned, else the module
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_ITERATORS = frozenset(["forEach", "map", "filter", "find", "findLast", "findIndex", "some", "every", "flatMap"])


class CodeWalker(TypeWalker):
    # Whether a declaration here belongs to the module, and whether `this.x = ...` declares a field.
    at_top = True
    fields_by_assignment = False

    on_comment = on_property_identifier = on_statement_identifier = on_jsx_text = on_jsx_closing_element = (
        ChainWalker.skip
    )
    on_undefined = on_null = on_break_statement = on_continue_statement = ChainWalker.skip
    on_if_statement = on_while_statement = on_do_statement = on_switch_case = ChainWalker.decide
    on_parenthesized_expression = on_await_expression = on_non_null_expression = ChainWalker.inner
    on_shorthand_property_identifier = ChainWalker.on_identifier

    def plain(self, node: Node) -> str:
        """Without its quotes, if it has any."""
        return self.spell(node)[1:-1] if node is not None and node.type == "string" else self.spell(node)

    def name_of(self, key: Node) -> str:
        """A property, an import and an export may have any string for a name."""
        return as_name(self.plain(key))

    def on_string(self, node: Node) -> str:
        return FOREIGN

    on_number = on_true = on_false = on_regex = on_string

    def on_template_string(self, node: Node) -> str:
        self.descend(node)
        return FOREIGN

    def on_array(self, node: Node) -> str:
        if node.child_count < 9 or not self.only_literals(node):
            self.descend(node)
        return FOREIGN

    def on_super(self, node: Node) -> str:
        return f"{SUPER_OF}{self.this}" if self.this >= 0 else UNKNOWN

    def on_member_expression(self, node: Node) -> str:
        children = node.children
        source, name = children[0], children[-1]
        base = self.handlers[source.kind_id](self, source)
        return self.extend(base, "." + (self.text[name.start_byte : name.end_byte] or UNKNOWN), node)

    def on_subscript_expression(self, node: Node) -> str:
        base = self.visit(node.child_by_field_name("object"))
        self.visit(node.child_by_field_name("index"))
        return base if base[0] == UNKNOWN else base + ITEM

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        function, arguments = children[0], children[-1]
        imports = function.type == "import" or (function.type == "identifier" and self.spell(function) == "require")
        if imports and (chain := self.import_call(node, function.type == "import", arguments)):
            return chain
        handlers = self.handlers
        callee = handlers[function.kind_id](self, function)
        chain = self.extend(callee, CALL, node)
        if len(children) > 2:
            self.visit(node.child_by_field_name("type_arguments"))
        for argument in arguments.named_children:
            if argument.type in FUNCTIONS:
                source, _, method = callee.rpartition(".")
                given = source + EACH if method in _ITERATORS else source if method == "then" else UNKNOWN
                self.function(argument, None, given if source else UNKNOWN)
            else:
                handlers[argument.kind_id](self, argument)
        return chain

    def import_call(self, node: Node, is_dynamic: bool, arguments: Node) -> str:
        given = parts(arguments)
        if not given or given[0].type not in ("string", "template_string") or "${" in (text := self.spell(given[0])):
            return ""
        in_type = is_dynamic and (self.kind == IN_TYPE or _is_in_type(node))
        flags = TYPE_ONLY if in_type else DEFERRED * (is_dynamic or self.in_function) | REQUIRED * (not is_dynamic)
        line = node.start_point[0] + 1
        self.import_lines.append((line, line))
        return self.add_import(text[1:-1], "" if is_dynamic else WHOLE, "", line, flags)

    def on_new_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        constructor = field("constructor")
        created = self.visit(constructor)
        self.extend(created, CALL, constructor)
        self.visit(field("type_arguments"))
        self.visit(field("arguments"))
        return created + INSTANCE

    def on_as_expression(self, node: Node) -> str:
        chains = [self.visit(child) for child in parts(node)]
        return chains[-1] if node.type == "as_expression" else chains[0]

    on_satisfies_expression = on_as_expression

    def on_binary_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        left, right = self.visit(field("left")), self.visit(field("right"))
        if field("operator").type not in ("&&", "||", "??"):
            return FOREIGN
        self.decisions += 1
        return right if left[0] == UNKNOWN or field("operator").type == "&&" else left

    def on_ternary_expression(self, node: Node) -> str:
        self.decisions += 1
        chains = [self.visit(child) for child in parts(node)]
        return next((chain for chain in chains[1:] if chain[0] != UNKNOWN), UNKNOWN)

    def on_assignment_expression(self, node: Node) -> str:
        left = node.child_by_field_name("left")
        value = self.visit(node.child_by_field_name("right"))
        holder, _, name = self.write(left).rpartition(".")
        if holder[:1] == INSTANCE_OF and holder[1:].isdigit() and left.type == "member_expression":
            # In TypeScript a field is declared, and this may as well assign an inherited one.
            if self.fields_by_assignment or (int(holder[1:]), name) in self.fields:
                self.add_field(int(holder[1:]), name, value)
        elif left.type == "identifier" and self.locals.get(self.spell(left)) == UNKNOWN:
            self.bind(self.spell(left), value)
        return value

    def on_augmented_assignment_expression(self, node: Node) -> str:
        self.visit(node.child_by_field_name("right"))
        return self.write(node.child_by_field_name("left"))

    def on_update_expression(self, node: Node) -> str:
        return self.write(node.child_by_field_name("argument"))

    def on_jsx_opening_element(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        for child in node.named_children:
            if child != name:
                self.visit(child)
            elif child.type == "member_expression" or self.spell(child)[:1].isupper():  # not a plain HTML element
                self.extend(self.visit(child), CALL, child)
        return UNKNOWN

    on_jsx_self_closing_element = on_jsx_opening_element

    def on_decorator(self, node: Node) -> str:
        first = len(self.uses)
        self.descend(node)
        for use in self.uses[first : first + 1]:
            use[2] = kinds.ANNOTATION
        return UNKNOWN

    def on_statement_block(self, node: Node) -> str:
        around, handlers = (self.locals, self.scope_start, self.at_top), self.handlers
        self.scope_start, self.at_top = node.start_byte, False
        for child in node.named_children:
            if self.locals is around[0] and child.type.endswith("_declaration"):
                self.locals = dict(self.locals)
            handlers[child.kind_id](self, child)
        self.locals, self.scope_start, self.at_top = around
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        self.decisions += 1
        return self.on_statement_block(node)

    def on_for_in_statement(self, node: Node) -> str:
        self.decisions += 1
        field = node.child_by_field_name
        source = self.visit(field("right"))
        with self.local_scope(field("body") or node):
            is_item = self.spell(field("operator")) == "of"
            self.bind_pattern(field("left"), source + EACH if is_item else FOREIGN, is_local=True)
            self.visit(field("body"))
        return UNKNOWN

    def on_catch_clause(self, node: Node) -> str:
        self.decisions += 1
        with self.local_scope(node):
            self.bind_pattern(node.child_by_field_name("parameter"), UNKNOWN, is_local=True)
            return self.visit(node.child_by_field_name("body"))

    def bind_pattern(self, pattern: Node, value: str, is_local: bool, declared: bool = False) -> None:
        kind = pattern.type if pattern else ""
        if kind == "identifier":
            self.bind_name(self.spell(pattern), value, is_local, declared)
        elif kind == "object_pattern":
            for item in parts(pattern):
                self.bind_property(item, value, is_local)
        elif kind in ("array_pattern", "rest_pattern"):
            for item in parts(pattern):
                self.bind_pattern(item, value if kind == "rest_pattern" else value + ITEM, is_local)
        elif kind == "assignment_pattern":
            self.visit(pattern.child_by_field_name("right"))
            self.bind_pattern(pattern.child_by_field_name("left"), value, is_local, declared)
        else:
            self.visit(pattern)

    def bind_property(self, item: Node, whole: str, is_local: bool) -> None:
        if item.type == "object_assignment_pattern":
            self.visit(item.child_by_field_name("right"))
            item = item.child_by_field_name("left")
        key = item.child_by_field_name("key") or item
        value = UNKNOWN
        if key.type.endswith(("property_identifier", "identifier_pattern", "string")) and whole[0] != UNKNOWN:
            value = self.property_of(whole, self.name_of(key), key)
        elif key != item:
            self.visit(key)
        if item.type == "shorthand_property_identifier_pattern":
            self.bind_name(self.spell(item), value, is_local)
        else:
            self.bind_pattern(item.child_by_field_name("value") or item, value, is_local)

    def import_behind(self, chain: str) -> Import | None:
        return self.imports[int(chain[1:])] if chain[0] == IMPORTED and chain[1:].isdigit() else None

    def property_of(self, whole: str, name: str, node: Node) -> str:
        """A name taken from `require(...)` is an import of its own."""
        line = self.import_behind(whole)
        if line and line.name in ("", WHOLE) and not line.alias:
            line.flags |= TAKEN_APART
            return self.add_import(line.module, name, "", node.start_point[0] + 1, line.flags & ~TAKEN_APART)
        return self.extend(whole, f".{name}", node)

    def bind_name(self, name: str, value: str, is_local: bool, declared: bool = False) -> None:
        if is_local:
            self.bind(name, value)
        elif (line := self.import_behind(value)) and not line.alias:
            line.alias = name
        else:
            self.add_field(0, name, value, declared=declared).flags &= ~ERASED  # a type may have the name too

    def on_required_parameter(self, node: Node, given: str = UNKNOWN) -> str:
        field = node.child_by_field_name
        pattern, written = field("pattern"), field("type")
        default = self.visit(field("value"))
        chain = self.visit(written) if written else default if given == UNKNOWN else given
        self.bind_pattern(pattern, chain, is_local=True)
        for decorator in node.children_by_field_name("decorator"):
            self.visit(decorator)
        if self.this >= 0 and any(child.type in ("accessibility_modifier", "readonly") for child in node.children[:3]):
            self.add_field(self.this, self.spell(pattern), chain, declared=True)
        return chain

    on_optional_parameter = on_required_parameter

    def function(self, node: Node, member: Member | None = None, first_parameter: str = UNKNOWN) -> str:
        field, this, at_top = node.child_by_field_name, self.this, self.at_top
        with self.function_scope(node, member):
            self.at_top = False
            if node.type != "arrow_function" and (member is None or self.scope != this):
                self.this = -1
            if node.type in FUNCTIONS and (name := field("name")):
                self.locals[self.spell(name)] = UNKNOWN
            self.visit(field("type_parameters"))
            chains, single = [], field("parameter")
            for parameter in [single] if single else parts(field("parameters")):
                if parameter.type.endswith("_parameter"):
                    chains.append(self.on_required_parameter(parameter, first_parameter))
                else:
                    self.bind_pattern(parameter, first_parameter, is_local=True)
                first_parameter = UNKNOWN
            result, body = self.visit(field("return_type")), field("body")
            if member:
                member.type, member.parameters = "" if result == UNKNOWN else result, (*chains, result)
                member.flags |= IMPLIED * (node.type == "function_signature")
            value = self.visit(body)
            if self.result[0] == UNKNOWN:
                self.result = value
        self.this, self.at_top = this, at_top
        return UNKNOWN

    on_arrow_function = on_function_expression = on_generator_function = on_method_definition = function


def _is_in_type(node: Node) -> bool:
    while (node := node.parent) is not None and node.type in ("member_expression", "call_expression"):
        pass
    return node is not None and (node.type.endswith(("_type", "type_annotation")) or node.type.startswith("type_"))
