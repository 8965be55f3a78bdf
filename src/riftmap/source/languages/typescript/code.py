"""The statements and expressions of TypeScript and JavaScript as chains."""

from riftmap.source.facts.outline import (
    DEFERRED,
    ERASED,
    IMPLIED,
    REQUIRED,
    RETURNS_ARGUMENT,
    TAKEN_APART,
    TYPE_ONLY,
    Import,
    Member,
)
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.types import IN_TYPE, ScriptTypeWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, is_known
from riftmap.source.linking.chains.walker import ChainWalker, Use, declare_types, end_head

WHOLE = "="  # what `require` gives: `module.exports` if that was assigned, else the module
CONSTRUCTOR_NAME = "constructor"
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_PLAIN_VALUES = FUNCTIONS | {"identifier", "this", "object", "array", "string", "number", "true", "false", "null"}
_OPERAND_ON_THE_RIGHT = {"unary_expression": "argument", "binary_expression": "right"}
_SHORT_CIRCUITS = ("&&", "||", "??")
_ITERATORS = frozenset(["forEach", "map", "filter", "find", "findLast", "findIndex", "some", "every", "flatMap"])


class ScriptCodeWalker(ScriptTypeWalker):
    """Statements, expressions and the insides of functions."""

    # Whether a declaration here belongs to the module, and whether `this.x = ...` declares a field.
    at_top = True
    fields_by_assignment = False
    statement: Node = None  # the declaration of the module's variables that are being bound

    on_comment = on_property_identifier = on_statement_identifier = on_jsx_text = on_jsx_closing_element = (
        ChainWalker.skip
    )
    on_undefined = on_null = ChainWalker.skip
    on_if_statement = ChainWalker.if_with_else
    on_while_statement = on_do_statement = ChainWalker.branch
    on_switch_statement = ChainWalker.switch
    on_switch_case = ChainWalker.decide
    on_member_expression = ChainWalker.member_access
    on_parenthesized_expression = on_await_expression = ChainWalker.inner
    on_shorthand_property_identifier = ChainWalker.on_identifier

    def plain(self, node: Node) -> str:
        """Without its quotes, if it has any."""
        return self.spell(node)[1:-1] if node is not None and node.type == "string" else self.spell(node)

    def name_of(self, key: Node) -> str:
        """A property, an import and an export may have any string for a name."""
        return notation.as_name(self.plain(key))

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
        return notation.super_in(self.this)

    def on_break_statement(self, node: Node) -> str:
        if node.child_by_field_name("label"):
            self.flow.step(node)
        return UNKNOWN

    on_continue_statement = on_break_statement

    def on_subscript_expression(self, node: Node) -> str:
        base = self.visit(node.child_by_field_name("object"))
        self.visit(node.child_by_field_name("index"))
        return notation.item_of(base) if is_known(base) else base

    def on_call_expression(self, node: Node) -> str:
        children = node.children
        function = children[0]
        arguments = children[-1]
        kind = function.type
        imports = kind == "import" or (kind == "identifier" and self.spell(function) == "require")
        if imports and (chain := self.import_call(node, kind == "import", arguments)):
            return chain
        if kind == "await_expression":  # the grammar reads `await f<T>()` as `(await f)<T>()`
            function = parts(function)[-1]
        handlers = self.handlers
        callee = self.base_constructor(function) if kind == "super" else handlers[function.kind_id](self, function)
        chain = self.extend(callee, notation.call_of(callee), function)
        if len(children) > 2:
            self.visit(node.child_by_field_name("type_arguments"))
        for position, argument in enumerate(arguments.named_children):
            if argument.type in FUNCTIONS:
                self.function(argument, first_parameter=_given_to_callback(callee))
            elif position:
                handlers[argument.kind_id](self, argument)
            else:
                chain = notation.call_with(callee, handlers[argument.kind_id](self, argument))
        return chain

    def base_constructor(self, node: Node) -> str:
        """Writes the use that `super(...)` is."""
        chain = notation.member_of(self.on_super(node), CONSTRUCTOR_NAME)
        self.uses.append(Use(chain, 1, self.kind, node.start_byte, node.start_point[0] + 1))
        return chain

    def on_non_null_expression(self, node: Node) -> str:
        """The grammar reads `!a!.b` as `(!a)!.b`, so the value is that of the last operand."""
        chain = self.inner(node)
        whole = operand = node.child(0)
        while operand is not None and operand.type in _OPERAND_ON_THE_RIGHT:
            operand = operand.child_by_field_name(_OPERAND_ON_THE_RIGHT[operand.type])
        if operand is whole or operand is None:
            return chain
        if self.uses and self.uses[-1].start == operand.start_byte:
            return self.uses[-1].chain
        return self.locals.get(self.spell(operand), UNKNOWN)

    def import_call(self, node: Node, is_dynamic: bool, arguments: Node) -> str:
        """For `import(...)` and `require(...)`. Empty if the module's name is computed."""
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
        self.extend(created, notation.call_of(created), constructor)
        value = notation.value_of_type(created)
        held = self.with_arguments(value, node) if field("type_arguments") else value
        self.visit(field("arguments"))
        return held if notation.can_lead_into_project(held) and created != "Promise" else value

    def on_as_expression(self, node: Node) -> str:
        chains = [self.visit(child) for child in parts(node)]
        return chains[-1] if node.type == "as_expression" else chains[0]

    on_satisfies_expression = on_as_expression

    def on_binary_expression(self, node: Node) -> str:
        field = node.child_by_field_name
        left = self.visit(field("left"))
        right = self.visit(field("right"))
        operator = field("operator").type
        if operator not in _SHORT_CIRCUITS:
            return FOREIGN
        self.decisions += 1
        if operator != "??":  # a shorthand that costs a reader nothing
            self.flow.logical(node)
        return left if is_known(left) and operator != "&&" else right

    def on_ternary_expression(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        chains = [self.visit(child) for child in parts(node)]
        return next(filter(is_known, chains[1:]), UNKNOWN)

    def on_assignment_expression(self, node: Node) -> str:
        left = node.child_by_field_name("left")
        value = self.visit(node.child_by_field_name("right"))
        field = notation.own_field(self.write(left))
        if field and left.type == "member_expression":
            # In TypeScript a field is declared, and this may as well assign an inherited one.
            if self.fields_by_assignment or field in self.fields:
                self.add_field(field.scope, field.name, value, node)
        elif left.type == "identifier" and self.locals.get(self.spell(left)) == UNKNOWN:
            self.bind(self.spell(left), value)
        return value

    def on_augmented_assignment_expression(self, node: Node) -> str:
        """`a ||= b` costs what `a = a || b` does."""
        field = node.child_by_field_name
        right = field("right")
        operator = field("operator").type.removesuffix("=")
        if operator in _SHORT_CIRCUITS:
            self.decisions += 1
            continues_a_run = right.type == "binary_expression" and self.field_text(right, "operator") == operator
            if operator != "??" and not continues_a_run:
                self.flow.step(node)
        self.visit(right)
        return self.write(field("left"))

    def on_update_expression(self, node: Node) -> str:
        return self.write(node.child_by_field_name("argument"))

    def on_jsx_opening_element(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        for child in node.named_children:
            if child != name:
                self.visit(child)
            elif child.type == "member_expression" or self.spell(child)[:1].isupper():  # not a plain HTML element
                component = self.visit(child)
                self.extend(component, notation.call_of(component), child)
        return UNKNOWN

    on_jsx_self_closing_element = on_jsx_opening_element

    def on_decorator(self, node: Node) -> str:
        first = len(self.uses)
        self.descend(node)
        for use in self.uses[first : first + 1]:
            use.kind = kinds.ANNOTATION
        return UNKNOWN

    def on_statement_block(self, node: Node) -> str:
        """Unlike `local_scope`, this copies the locals only if it must: most blocks declare nothing."""
        names = self.locals
        types = self.local_types
        start = self.scope_start
        at_top = self.at_top
        self.scope_start = node.start_byte
        self.at_top = False
        for child in node.named_children:
            if self.locals is names and child.type.endswith("_declaration"):
                self.locals = dict(names)
            self.handlers[child.kind_id](self, child)
        self.locals = names
        self.local_types = types
        self.scope_start = start
        self.at_top = at_top
        return UNKNOWN

    def on_for_statement(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        return self.on_statement_block(node)

    def on_for_in_statement(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        field = node.child_by_field_name
        source = self.visit(field("right"))
        with self.local_scope(field("body") or node):
            is_item = self.spell(field("operator")) == "of"
            self.bind_pattern(field("left"), notation.each_of(source) if is_item else FOREIGN, is_local=True)
            self.visit(field("body"))
        return UNKNOWN

    def on_catch_clause(self, node: Node) -> str:
        self.decisions += 1
        self.flow.branch(node)
        with self.local_scope(node):
            self.bind_pattern(node.child_by_field_name("parameter"), UNKNOWN, is_local=True)
            return self.visit(node.child_by_field_name("body"))

    def bind_pattern(self, pattern: Node, value: str, is_local: bool, declared: bool = False) -> None:
        """Declares the names in a pattern. With `declared`, `value` comes from a written type."""
        kind = pattern.type if pattern else ""
        if kind == "identifier":
            self.bind_name(pattern, value, is_local, declared)
        elif kind == "object_pattern":
            for item in parts(pattern):
                self.bind_property(item, value, is_local)
        elif kind in ("array_pattern", "rest_pattern"):
            for item in parts(pattern):
                self.bind_pattern(item, value if kind == "rest_pattern" else notation.item_of(value), is_local)
        elif kind == "assignment_pattern":
            self.visit(pattern.child_by_field_name("right"))
            self.bind_pattern(pattern.child_by_field_name("left"), value, is_local, declared)
        else:
            self.visit(pattern)

    def bind_property(self, item: Node, whole: str, is_local: bool) -> None:
        """For one item of a pattern that takes `whole` apart."""
        if item.type == "object_assignment_pattern":
            self.visit(item.child_by_field_name("right"))
            item = item.child_by_field_name("left")
        key = item.child_by_field_name("key") or item
        value = UNKNOWN
        if key.type.endswith(("property_identifier", "identifier_pattern", "string")) and is_known(whole):
            value = self.property_of(whole, self.name_of(key), key)
        elif key != item:
            self.visit(key)
        if item.type == "shorthand_property_identifier_pattern":
            self.bind_name(item, value, is_local)
        else:
            self.bind_pattern(item.child_by_field_name("value") or item, value, is_local)

    def import_behind(self, chain: str) -> Import | None:
        """The import that a chain is, if any."""
        number = notation.import_number(chain)
        return None if number is None else self.imports[number]

    def property_of(self, whole: str, name: str, node: Node) -> str:
        """A name taken from `require(...)` is an import of its own."""
        line = self.import_behind(whole)
        if line and line.name in ("", WHOLE) and not line.alias:
            line.flags |= TAKEN_APART
            return self.add_import(line.module, name, "", node.start_point[0] + 1, line.flags & ~TAKEN_APART)
        return self.extend(whole, notation.member_of(whole, name), node)

    def bind_name(self, node: Node, value: str, is_local: bool, declared: bool = False) -> None:
        """Declares a local, an import's alias or a variable of the module."""
        name = self.spell(node)
        if is_local:
            self.bind(name, value)
        elif (line := self.import_behind(value)) and not line.alias:
            line.alias = name
        else:
            member = self.add_field(0, name, value, self.statement or node, declared=declared)
            member.flags &= ~ERASED  # a type may have the name too

    def on_required_parameter(self, node: Node, given: str = UNKNOWN) -> str:
        field = node.child_by_field_name
        pattern = field("pattern")
        written = field("type")
        default = self.visit(field("value"))
        chain = self.visit(written) if written else default if given == UNKNOWN else given
        self.bind_pattern(pattern, chain, is_local=True)
        for decorator in node.children_by_field_name("decorator"):
            self.visit(decorator)
        if self.this >= 0 and any(child.type in ("accessibility_modifier", "readonly") for child in node.children[:3]):
            self.add_field(self.this, self.spell(pattern), chain, node, declared=True)
        return chain

    on_optional_parameter = on_required_parameter

    def function(
        self, node: Node, member: Member | None = None, first_parameter: str = UNKNOWN, whole: Node = None
    ) -> str:
        """A function of any form. `first_parameter` is what a callback is known to be given."""
        field = node.child_by_field_name
        at_top = self.at_top
        with self.function_scope(node, member, whole):
            self.at_top = False
            if node.type != "arrow_function" and (member is None or self.scope != self.this):
                self.this = -1
            if node.type in FUNCTIONS and (name := field("name")):
                self.locals[self.spell(name)] = UNKNOWN
            self.visit(field("type_parameters"))
            parameters = self.parameters(node, first_parameter)
            result = self.visit(field("return_type"))
            body = field("body")
            if member:
                end_head(member, body)
                declare_types(member, parameters, result)
                member.arity -= _declares_this(field("parameters"))
                member.flags |= IMPLIED * (node.type == "function_signature")
                member.flags |= RETURNS_ARGUMENT * self.returns_argument(node)
                self.only_wraps = _only_declares(body)
            self.note_result(self.visit(body))
        self.at_top = at_top
        return UNKNOWN

    on_arrow_function = on_function_expression = on_generator_function = on_method_definition = function

    def returns_argument(self, function: Node) -> bool:
        """Whether the first parameter and the result have one of the function's own type parameters as their type."""
        field = function.child_by_field_name
        generics = field("type_parameters")
        if generics is None or not (listed := parts(field("parameters"))):
            return False
        result = self.spell(field("return_type")).lstrip(": ")
        is_generic = any(self.field_text(each, "name") == result for each in parts(generics))
        return is_generic and self.field_text(listed[0], "type").lstrip(": ") == result

    def parameters(self, function: Node, given: str) -> list[str]:
        """Binds them, and gives their chains. `given` is the value of the first."""
        single = function.child_by_field_name("parameter")
        chains = []
        for parameter in [single] if single else parts(function.child_by_field_name("parameters")):
            if parameter.type.endswith("_parameter"):
                chains.append(self.on_required_parameter(parameter, given))
            else:
                self.bind_pattern(parameter, given, is_local=True)
                chains.append(UNKNOWN)
            given = UNKNOWN
        return chains


def _given_to_callback(callee: str) -> str:
    """What a built-in method, such as `map` or `then`, passes to the function that it is given."""
    source = notation.head_of(callee)
    method = notation.last_name(callee)
    if source and method in _ITERATORS:
        return notation.each_of(source)
    return source if source and method == "then" else UNKNOWN


def _declares_this(parameters: Node) -> bool:
    first = parameters.named_child(0) if parameters and parameters.named_child_count else None
    return first is not None and first.child_count > 0 and first.child(0).type == "this"


def _only_declares(body: Node) -> bool:
    """Whether a function serves as a namespace or a class: it only gives names to functions and plain values."""
    if body is None or body.type != "statement_block":
        return False
    for statement in body.named_children:
        if statement.type == "expression_statement":
            if statement.child(0).type != "assignment_expression":
                return False
            values = [statement.child(0).child_by_field_name("right")]
        elif statement.type in ("variable_declaration", "lexical_declaration"):
            values = [each.child_by_field_name("value") for each in statement.named_children]
        elif statement.type in ("function_declaration", "comment"):
            continue
        else:
            return False
        if any(value is not None and value.type not in _PLAIN_VALUES for value in values):
            return False
    return True


def _is_in_type(node: Node) -> bool:
    while (node := node.parent) is not None and node.type in ("member_expression", "call_expression"):
        pass
    return node is not None and (node.type.endswith(("_type", "type_annotation")) or node.type.startswith("type_"))
