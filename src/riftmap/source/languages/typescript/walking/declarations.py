"""The classes, functions and variables of TypeScript and JavaScript as facts."""

import re
from contextlib import nullcontext

from tree_sitter import Language

from riftmap.source.facts.outline import (
    ALIAS,
    CONSTRUCTOR,
    ERASED,
    FIELD,
    IMPLIED,
    LOCAL,
    METHOD,
    PRIVATE,
    PROPERTY,
    SETTER,
    Declaration,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.walking.code import CONSTRUCTOR_NAME, FUNCTIONS
from riftmap.source.languages.typescript.walking.expressions import ScriptExpressionWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN, is_known

_KINDS = {"interface_declaration": "interface", "enum_declaration": "enum"}
_KEYWORD_STATEMENTS = frozenset({"lexical_declaration", "variable_declaration", "export_statement"})
_WRAPPERS = frozenset({"parenthesized_expression", "as_expression", "satisfies_expression"})
_DOTTED_NAME = re.compile(r"[\w$.]+")
_METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})


class ScriptDeclarationWalker(ScriptExpressionWalker):
    """What is declared at the top belongs to the module, and anything deeper to the function around it."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.namespaces: dict[str, int] = {}  # the declaration of each, by its full name
        self.namespace = ""  # the one that is being walked
        self.functions: set[str] = set()  # the names of the module's, so far

    def function_in(self, value: Node) -> Node:
        """The function that a value is, or None. Walks the types that it is cast to."""
        types = []
        while value is not None and value.type in _WRAPPERS and (inner := parts(value)):
            value = inner[0]
            types += inner[1:]
        if value is None or value.type not in FUNCTIONS:
            return None
        for written in types:
            self.visit(written)
        return value

    def on_assignment_expression(self, node: Node) -> str:
        """At the top, `Shop.prototype.sell = function () {}` declares the function `Shop.sell`.

        `Menu.Item = Item` gives the function `Menu` a member.
        """
        field = node.child_by_field_name
        name = self.spell(field("left")) if self.at_top else ""
        if not _DOTTED_NAME.fullmatch(name):
            return super().on_assignment_expression(node)
        if function := self.function_in(field("right")):
            self.write(field("left"))
            return self.named_function(function, notation.as_name(name.replace(".prototype.", ".")), node)
        value = super().on_assignment_expression(node)
        if notation.head_of(name) in self.functions:
            self.add_field(0, notation.as_name(name), value, node, IMPLIED | ALIAS)
        return value

    def on_variable_declarator(self, node: Node) -> str:
        field = node.child_by_field_name
        name = field("name")
        written = field("type")
        value = field("value")
        declared = self.visit(written)
        if value is not None and name.type == "identifier":
            # A local keeps the type that it is cast to.
            if (self.at_top or value.type in FUNCTIONS) and (function := self.function_in(value)):
                return self.named_function(function, self.spell(name), node, declared)
            if value.type == "class":
                return self.on_class(value, self.spell(name))
            if written is not None and not self.at_top:
                self.bind(self.spell(name), declared)  # the functions in its value may use it
        given = UNKNOWN if value is None else self.expecting(value, declared)
        self.statement = node
        self.bind_pattern(name, given if written is None else declared, not self.at_top, written is not None)
        return UNKNOWN

    def named_function(self, node: Node, name: str, declaration: Node, declared: str = UNKNOWN) -> str:
        """`declaration` is what gives the function its name, and perhaps a `declared` type."""
        if not self.at_top:
            self.bind(name, UNKNOWN)
            chain = self.function(node, expected=declared)
            self.locals[name] = declared if is_known(declared) else chain
            return UNKNOWN
        self.functions.add(name)
        with self.inside(self.namespaces[self.namespace]) if self.namespace else nullcontext():
            return self.function(node, Member(name, METHOD), declared, whole=_with_keywords(declaration))

    def on_function_declaration(self, node: Node) -> str:
        return self.named_function(node, self.field_text(node, "name"), node)

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def on_type_alias_declaration(self, node: Node) -> str:
        name = self.field_text(node, "name")
        if not self.at_top:
            self.bind_type(name, UNKNOWN)
        with self.local_scope(node):
            generics = self.type_parameters(node)
            chain = self.visit(node.child_by_field_name("value"))
        if self.at_top:
            self.add_field(0, name, UNKNOWN, node, IMPLIED | ERASED)
            self.add_unnamed(0, terms.type_named(name), chain).type_parameters = generics
        elif not generics:
            self.bind_type(name, chain)
        return UNKNOWN

    def add_unnamed(self, scope: int, name: str, chain: str) -> Member:
        """A member that only the linker looks at."""
        member = Member(name, FIELD, IMPLIED | ERASED, chain)
        self.declarations[scope].members.append(member)
        return member

    def on_internal_module(self, node: Node) -> str:
        """A namespace keeps its functions, since another may have some of the same names. All else is the module's."""
        name = node.child_by_field_name("name")
        around = self.namespace
        if name is not None and name.type != "string":
            for part in self.spell(name).split("."):
                self.namespace += "." + part
                if self.namespace not in self.namespaces:
                    self.namespaces[self.namespace] = len(self.declarations)
                    self.declare(part, "namespace", node, LOCAL)
                chain = notation.declared(self.namespaces[self.namespace])
                self.add_field(0, part, chain, node, IMPLIED | ALIAS).flags &= ~ERASED
        if body := node.child_by_field_name("body"):
            self.descend(body)
        self.namespace = around
        return UNKNOWN

    on_module = on_internal_module

    def on_class(self, node: Node, assigned_to: str = "") -> str:
        field = node.child_by_field_name
        is_expression = node.type == "class"
        name = assigned_to or self.field_text(node, "name")
        is_entity = self.at_top and self.scope == 0 and (bool(assigned_to) or not is_expression)
        whole = node.parent if is_entity and node.parent.type == "export_statement" else node
        declaration = self.declare(name, _KINDS.get(node.type, "class"), whole, LOCAL * (not is_entity))
        scope = len(self.declarations) - 1
        at_top = self.at_top
        chain = notation.declared(scope)
        if not is_entity and (assigned_to or not is_expression):
            self.bind(name, chain)
            self.bind_type(name, notation.value_of_type(chain))
        with self.inside(scope):
            self.this = scope
            self.at_top = False
            if is_expression and (own := self.field_text(node, "name")):
                self.locals[own] = chain
            for decorator in dict.fromkeys(
                whole.children_by_field_name("decorator") + node.children_by_field_name("decorator")
            ):
                self.visit(decorator)
            declaration.type_parameters = self.type_parameters(node)
            if supertypes := self.heritage(declaration, child_of_kind(node, "class_heritage", "extends_type_clause")):
                self.add_unnamed(scope, terms.SUPERTYPES, self.combined(terms.LAYERS, supertypes))
            self.members(parts(field("body")), is_enum=declaration.kind == "enum")
        self.at_top = at_top
        return chain

    on_class_declaration = on_abstract_class_declaration = on_interface_declaration = on_enum_declaration = on_class

    def heritage(self, declaration: Declaration, node: Node) -> list[str]:
        """Sets the bases and the interfaces, and gives a value of each, with its type arguments."""
        supertypes = []
        for clause in [node] if node and node.type == "extends_type_clause" else parts(node):
            if clause.type in ("implements_clause", "extends_type_clause"):
                kind = kinds.IMPLEMENTS if clause.type == "implements_clause" else kinds.EXTENDS
                for written in parts(clause):
                    first = len(self.uses)
                    supertypes.append(self.visit(written))
                    declaration.interfaces += (self.name_of_type(supertypes[-1]),)
                    for use in self.uses[first : first + 1]:
                        use.kind = kind | kinds.FOR_TYPES
            else:  # JavaScript's grammar has the expression itself here
                base = self.visit(clause.child_by_field_name("value") if clause.type == "extends_clause" else clause)
                declaration.bases += (base,)
                self.mark(base, kinds.EXTENDS)
                supertypes.append(self.created(base, terms.BETWEEN_TYPES.join(self.type_arguments(clause))))
        return supertypes

    def members(self, nodes: list[Node], is_enum: bool) -> None:
        """Walks the body of a class, an interface or an enum."""
        implemented = {
            self.name_of(node.child_by_field_name("name")) for node in nodes if node.type == "method_definition"
        }
        decorator = None  # TypeScript's grammar puts those of a method beside it, not in it
        for node in nodes:
            key = (
                node.child_by_field_name("name") or node.child_by_field_name("property") or (node if is_enum else None)
            )
            if key is None or node.type == "index_signature":
                name, chain = self.member_of_type(node)
                if name != UNKNOWN:
                    self.add_unnamed(self.scope, name, chain)
            else:
                member = self.member(node, key, implemented)
                if is_enum:
                    member.type = notation.literal(f"{self.declarations[self.scope].name} {member.name}")
                if decorator:
                    member.line = decorator.start_point[0] + 1
            decorator = (decorator or node) if node.type == "decorator" else None

    def member(self, node: Node, key: Node, implemented: set[str]) -> Member:
        """`implemented` has the names of the class's methods that have a body."""
        if key.type == "computed_property_name":
            self.visit(key)
        name = self.name_of(key)
        for decorator in node.children_by_field_name("decorator"):
            self.visit(decorator)
        modifiers = self.text[node.start_byte : key.start_byte].split()
        flags = PRIVATE * ("private" in modifiers or name.startswith("#"))
        if node.type in _METHODS:
            flags |= PROPERTY * ("get" in modifiers or "set" in modifiers) | SETTER * ("set" in modifiers)
            flags |= IMPLIED * (node.type != "method_definition" and name in implemented)  # an overload's signature
            method = Member(name, CONSTRUCTOR if name == CONSTRUCTOR_NAME else METHOD, flags)
            self.function(node, method)
            return method
        written = node.child_by_field_name("type")
        declared = self.visit(written)
        value = node.child_by_field_name("value")
        if function := self.function_in(value):
            method = Member(name, METHOD, flags)
            self.function(function, method, declared, whole=node)
            return method
        given = UNKNOWN if value is None else self.expecting(value, declared)
        return self.add_field(self.scope, name, declared if written else given, node, flags, written is not None)


def _with_keywords(declaration: Node) -> Node:
    """Takes in the `const` and the `export` in front of it, unless it shares them."""
    around = declaration.parent
    while around is not None and around.type in _KEYWORD_STATEMENTS and len(parts(around)) == 1:
        declaration = around
        around = around.parent
    return declaration
