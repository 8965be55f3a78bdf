"""The classes, functions and variables of TypeScript and JavaScript as facts."""

from riftmap.source.facts.outline import (
    ALIAS,
    CONSTRUCTOR,
    ERASED,
    IMPLIED,
    LOCAL,
    METHOD,
    PRIVATE,
    PROPERTY,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.code import FUNCTIONS, CodeWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import CLASS, INSTANCE, UNKNOWN

_KINDS = {"interface_declaration": "interface", "enum_declaration": "enum"}
_METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})


class DeclarationWalker(CodeWalker):
    def on_variable_declarator(self, node: Node) -> str:
        field = node.child_by_field_name
        name, written, value = field("name"), field("type"), field("value")
        declared = self.visit(written)
        if value is not None and name.type == "identifier":
            if value.type in FUNCTIONS:
                return self.named_function(value, self.spell(name))
            if value.type == "class":
                return self.on_class(value, self.spell(name))
        given = self.visit(value)
        self.bind_pattern(name, given if written is None else declared, not self.at_top, written is not None)
        return UNKNOWN

    def named_function(self, node: Node, name: str) -> str:
        if not self.at_top:
            self.bind(name, UNKNOWN)
        return self.function(node, Member(name, METHOD) if self.at_top else None)

    def on_function_declaration(self, node: Node) -> str:
        return self.named_function(node, self.field_text(node, "name"))

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def on_type_alias_declaration(self, node: Node) -> str:
        name = self.field_text(node, "name")
        if not self.at_top:
            self.locals[f"type {name}"] = UNKNOWN
        with self.local_scope(node):
            self.visit(node.child_by_field_name("type_parameters"))
            chain = self.visit(node.child_by_field_name("value"))
        if self.at_top:
            self.add_field(0, name, chain.removesuffix(INSTANCE), IMPLIED | ERASED)
        return UNKNOWN

    def on_internal_module(self, node: Node) -> str:
        """A namespace's members are taken as the module's own, and its name as another name for the module."""
        name = node.child_by_field_name("name")
        if name is not None and name.type != "string":
            for part in self.spell(name).split("."):
                self.add_field(0, part, f"{CLASS}0", IMPLIED | ALIAS).flags &= ~ERASED
        body = node.child_by_field_name("body")
        return self.descend(body) if body else UNKNOWN

    on_module = on_internal_module

    def on_class(self, node: Node, assigned_to: str = "") -> str:
        field = node.child_by_field_name
        is_expression = node.type == "class"
        name = assigned_to or self.field_text(node, "name")
        is_entity = self.at_top and self.scope == 0 and (bool(assigned_to) or not is_expression)
        whole = node.parent if is_entity and node.parent.type == "export_statement" else node
        declaration = self.declare(name, _KINDS.get(node.type, "class"), whole, LOCAL * (not is_entity))
        scope, around = len(self.declarations) - 1, (self.this, self.at_top)
        chain = f"{CLASS}{scope}"
        if not is_entity and (assigned_to or not is_expression):
            self.bind(name, chain)
            self.locals[f"type {name}"] = chain
        with self.inside(scope):
            self.this, self.at_top = scope, False
            if is_expression and (own := self.field_text(node, "name")):
                self.locals[own] = chain
            for decorator in dict.fromkeys(
                whole.children_by_field_name("decorator") + node.children_by_field_name("decorator")
            ):
                self.visit(decorator)
            self.visit(field("type_parameters"))
            declaration.bases, declaration.interfaces = self.heritage(
                child_of_kind(node, "class_heritage", "extends_type_clause")
            )
            self.members(parts(field("body")), is_enum=declaration.kind == "enum")
        self.this, self.at_top = around
        return chain

    on_class_declaration = on_abstract_class_declaration = on_interface_declaration = on_enum_declaration = on_class

    def heritage(self, node: Node) -> tuple[tuple[str, ...], tuple[str, ...]]:
        bases, interfaces = [], []
        for clause in [node] if node and node.type == "extends_type_clause" else parts(node):
            if clause.type in ("implements_clause", "extends_type_clause"):
                kind = kinds.IMPLEMENTS if clause.type == "implements_clause" else kinds.EXTENDS
                for written in parts(clause):
                    first = len(self.uses)
                    interfaces.append(self.visit(written).removesuffix(INSTANCE))
                    for use in self.uses[first : first + 1]:
                        use[2] = kind | kinds.FOR_TYPES
            else:  # JavaScript's grammar has the expression itself here
                bases.append(
                    self.visit(clause.child_by_field_name("value") if clause.type == "extends_clause" else clause)
                )
                self.mark(bases[-1], kinds.EXTENDS)
                self.visit(clause.child_by_field_name("type_arguments"))
        return tuple(bases), tuple(interfaces)

    def members(self, nodes: list[Node], is_enum: bool) -> None:
        implemented = {
            self.name_of(node.child_by_field_name("name")) for node in nodes if node.type == "method_definition"
        }
        for node in nodes:
            field = node.child_by_field_name
            key = field("name") or field("property") or (node if is_enum else None)
            if key is None or node.type == "index_signature":
                self.visit(node)
                continue
            if key.type == "computed_property_name":
                self.visit(key)
            name, value = self.name_of(key), field("value")
            for decorator in node.children_by_field_name("decorator"):
                self.visit(decorator)
            modifiers = self.text[node.start_byte : key.start_byte].split()
            flags = PRIVATE * ("private" in modifiers or name.startswith("#"))
            if node.type in _METHODS:
                flags |= PROPERTY * ("get" in modifiers or "set" in modifiers)
                flags |= IMPLIED * (node.type != "method_definition" and name in implemented)  # an overload's signature
                self.function(node, Member(name, CONSTRUCTOR if name == "constructor" else METHOD, flags))
                continue
            declared = self.visit(written := field("type"))
            if value is not None and value.type in FUNCTIONS:
                self.function(value, Member(name, METHOD, flags))
            else:
                given = self.visit(value)
                self.add_field(self.scope, name, declared if written else given, flags, declared=written is not None)
