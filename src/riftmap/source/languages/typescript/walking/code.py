"""The statements, variables and functions of TypeScript and JavaScript as chains."""

from riftmap.source.facts.outline import (
    ERASED,
    IMPLIED,
    TAKEN_APART,
    Import,
    Member,
)
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.walking.branches import SHORT_CIRCUITS, ScriptBranchWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, is_known
from riftmap.source.linking.chains.walker import ChainWalker, declare_types, end_head

WHOLE = "="  # what `require` gives: `module.exports` if that was assigned, else the module
CONSTRUCTOR_NAME = "constructor"
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_PLAIN_VALUES = FUNCTIONS | {"identifier", "this", "object", "array", "string", "number", "true", "false", "null"}
_OPERAND_ON_THE_RIGHT = {"unary_expression": "argument", "binary_expression": "right"}


class ScriptCodeWalker(ScriptBranchWalker):
    """Statements, expressions and the insides of functions."""

    # Whether a declaration here belongs to the module, and whether `this.x = ...` declares a field.
    at_top = True
    fields_by_assignment = False
    statement: Node = None  # the declaration of the module's variables that are being bound
    expected_result = UNKNOWN  # the type that the present function is to return

    on_comment = on_property_identifier = on_statement_identifier = on_jsx_text = on_jsx_closing_element = (
        ChainWalker.skip
    )
    on_undefined = on_null = ChainWalker.skip
    on_while_statement = on_do_statement = ChainWalker.branch
    on_parenthesized_expression = on_await_expression = ChainWalker.inner
    on_shorthand_property_identifier = ChainWalker.on_identifier

    def expecting(self, node: Node, expected: str) -> str:
        """Visits an expression whose type is given. A function takes the types of its parameters from that."""
        kind = node.type
        if kind in FUNCTIONS:
            return self.function(node, expected=expected)
        if kind == "parenthesized_expression" and node.child_count == 3:
            return self.expecting(node.child(1), expected)
        return self.handlers[node.kind_id](self, node)

    def on_member_expression(self, node: Node) -> str:
        """As `member_access`, with fewer calls: a third of all expressions come here."""
        children = node.children
        source = children[0]
        name = children[-1]
        base = self.handlers[source.kind_id](self, source)
        chain = notation.member_of(base, self.text[name.start_byte : name.end_byte])
        return self.extend(base, chain, node, node.end_point[0] + 1)

    def on_string(self, node: Node) -> str:
        return FOREIGN

    on_number = on_true = on_false = on_string

    def on_regex(self, node: Node) -> str:
        return self.outside("RegExp")

    def on_template_string(self, node: Node) -> str:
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
        index = node.child_by_field_name("index")
        self.visit(index)
        if not is_known(base):
            return base
        if index.type == "string":
            return self.terms.add(terms.INDEXED, base, notation.literal(self.plain(index)))
        is_place = index.type == "number" and len(place := self.spell(index)) == 1
        return notation.item_at(base, int(place)) if is_place else notation.item_of(base)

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

    def on_as_expression(self, node: Node) -> str:
        value, *written = parts(node)
        if not written:  # `as const`
            return self.visit(value)
        if value.type in FUNCTIONS or value.type in ("object", "array"):
            declared = self.visit(written[-1])
            given = self.expecting(value, declared)
        else:  # what is cast may be the start of a use that goes on
            given = self.visit(value)
            declared = self.visit(written[-1])
        return declared if node.type == "as_expression" else given

    on_satisfies_expression = on_as_expression

    def on_assignment_expression(self, node: Node) -> str:
        left = node.child_by_field_name("left")
        right = node.child_by_field_name("right")
        if right.type in FUNCTIONS:
            target = self.write(left)
            value = self.function(right, expected=UNKNOWN if self.fields_by_assignment else target)
        else:
            value = self.visit(right)
            target = self.write(left)
        field = notation.own_field(target)
        if field and left.type == "member_expression":
            # In TypeScript a field is declared, and this may as well assign an inherited one.
            if self.fields_by_assignment or field in self.fields:
                self.add_field(field.scope, field.name, value, node)
        elif left.type == "identifier" and (name := self.spell(left)) in self.locals:
            self.forget_narrowing(name)
            if self.locals[name] == UNKNOWN:
                self.bind(name, value)
        return value

    def on_augmented_assignment_expression(self, node: Node) -> str:
        """`a ||= b` costs what `a = a || b` does."""
        field = node.child_by_field_name
        right = field("right")
        operator = field("operator").type.removesuffix("=")
        if operator in SHORT_CIRCUITS:
            self.decisions += 1
            continues_a_run = right.type == "binary_expression" and self.field_text(right, "operator") == operator
            if operator != "??" and not continues_a_run:
                self.flow.step(node)
        self.visit(right)
        return self.write(field("left"))

    def on_update_expression(self, node: Node) -> str:
        return self.write(node.child_by_field_name("argument"))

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
            self.bind_pattern(field("left"), self.item_in_loop(source) if is_item else FOREIGN, is_local=True)
            self.visit(field("body"))
        return UNKNOWN

    def item_in_loop(self, items: str) -> str:
        """What `for ... of` takes from a value."""
        return notation.each_of(items)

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
            place = 0
            for item in pattern.children[1:]:
                if item.type == ",":
                    place += 1
                elif item.is_named:
                    is_rest = "rest_pattern" in (kind, item.type)
                    self.bind_pattern(item, value if is_rest else notation.item_at(value, place), is_local)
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
        value = whole if item.type == "rest_pattern" and self.import_behind(whole) is None else UNKNOWN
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

    def on_return_statement(self, node: Node) -> str:
        for child in node.named_children:
            self.note_result(self.expecting(child, self.expected_result))
        return UNKNOWN

    def note_result(self, chain: str) -> None:
        """A function gives any of the values that it returns."""
        self.result = self.either(self.result, chain)

    def function(self, node: Node, member: Member | None = None, expected: str = UNKNOWN, whole: Node = None) -> str:
        """A function of any form. `expected` is the type of function that is wanted in its place."""
        field = node.child_by_field_name
        at_top = self.at_top
        expected_result = self.expected_result
        with self.function_scope(node, member, whole):
            self.at_top = False
            if node.type != "arrow_function":
                if member is None or self.scope != self.this:
                    self.this = -1
                if node.type in FUNCTIONS and (name := field("name")):
                    self.locals[self.spell(name)] = UNKNOWN
            generics = self.type_parameters(node)
            parameters = self.parameters(node, expected)
            written = field("return_type")
            result = self.visit(written)
            self.expected_result = result if written else notation.call_of(expected)
            body = field("body")
            if member:
                end_head(member, body)
                declare_types(member, parameters, result)
                member.type_parameters = generics
                member.flags |= IMPLIED * (node.type == "function_signature")
                self.only_wraps = _only_declares(body)
            if body is not None:
                self.note_result(self.expecting(body, self.expected_result))
            result = self.result if result == UNKNOWN else result
        self.at_top = at_top
        self.expected_result = expected_result
        return UNKNOWN if member else self.terms.add(terms.FUNCTION, " ".join(generics), result, *parameters)

    on_arrow_function = on_function_expression = on_generator_function = on_method_definition = function

    def parameters(self, function: Node, expected: str = UNKNOWN) -> list[str]:
        single = function.child_by_field_name("parameter")
        chains: list[str] = []
        for parameter in [single] if single else parts(function.child_by_field_name("parameters")):
            given = _given_to(expected, len(chains)) if is_known(expected) else UNKNOWN
            kind = parameter.type
            if not kind.endswith("_parameter"):
                self.bind_pattern(parameter, self.array_of(given) if kind == "rest_pattern" else given, is_local=True)
                chains.append(UNKNOWN)
            elif chain := self.typed_parameter(parameter, given):
                chains.append(chain)
        return chains

    def typed_parameter(self, node: Node, given: str) -> str:
        """Binds a parameter of TypeScript's grammar. Gives its chain, or nothing for `this`, which no caller passes."""
        children = node.children
        pattern = children[0]
        if len(children) == 1:
            chain = given
        elif len(children) == 2 and children[1].type == "type_annotation":
            chain = self.on_type_annotation(children[1])
        else:
            pattern = node.child_by_field_name("pattern")
            chain = self.modified_parameter(node, pattern, given)
        kind = pattern.type
        if kind == "rest_pattern":
            chain = self.array_of(chain) if len(children) == 1 else chain
        self.bind_pattern(pattern, chain, is_local=True)
        return "" if kind == "this" else self.terms.add(terms.REST, chain) if kind == "rest_pattern" else chain

    def modified_parameter(self, node: Node, pattern: Node, given: str) -> str:
        """One with a default, a decorator or a modifier."""
        written = node.child_by_field_name("type")
        default = self.visit(node.child_by_field_name("value"))
        chain = self.visit(written) if written else self.either(given, default)
        for decorator in node.children_by_field_name("decorator"):
            self.visit(decorator)
        if self.this >= 0 and any(child.type in ("accessibility_modifier", "readonly") for child in node.children[:3]):
            self.add_field(self.this, self.spell(pattern), chain, node, declared=True)
        return chain


def _given_to(expected: str, place: int) -> str:
    """What a function is given. For `import(...).then` that is the import itself, so that its names are imports too."""
    root = notation.root_of(expected)
    if notation.import_number(root) is not None and expected == _callback_of_promise(root):
        return root
    return notation.parameter_of(expected, place)


def _callback_of_promise(chain: str) -> str:
    return notation.parameter_of(notation.member_of(chain, "then"), 0)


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
