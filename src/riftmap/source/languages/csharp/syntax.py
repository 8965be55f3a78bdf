"""The namespaces, types and members of C# as facts."""

import re
from functools import cache
from typing import NamedTuple

import tree_sitter_c_sharp
from tree_sitter import Language

from riftmap.source.facts import outline as facts
from riftmap.source.facts.outline import (
    ABSTRACT,
    CONSTRUCTOR,
    EXTENSION,
    FIELD,
    IMPLIED,
    METHOD,
    PRIVATE,
    PROPERTY,
    PROTECTED,
    PUBLIC,
    STATIC,
    Declaration,
    Import,
    Member,
    Needs,
    Outline,
)
from riftmap.source.facts.syntax import Mend, Node, Parsed, blank, child_of_kind, find_comments, parse_mended, parts
from riftmap.source.languages.csharp.code import CSharpCodeWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.notation import TypeParameter, read_type_parameter, tidy
from riftmap.source.linking.nominal.steps import UNKNOWN, Operand

INDEXER = "this[]"
_KINDS = {f"{kind}_declaration": kind for kind in ("class", "struct", "interface", "enum", "record", "delegate")}
_MODIFIERS = {
    "public": PUBLIC,
    "internal": PUBLIC,
    "protected": PROTECTED,
    "private": PRIVATE,
    "static": STATIC,
    "const": STATIC,
    "partial": facts.PARTIAL,
}
_METHODS = frozenset(
    f"{kind}_declaration" for kind in ("method", "constructor", "destructor", "operator", "conversion_operator")
)
_PROPERTIES = frozenset({"property_declaration", "indexer_declaration", "event_declaration"})
_PARAMETER_MODIFIERS = frozenset({"modifier", "ref", "in", "out", "readonly", "scoped"})
# Where the branches of a conditional do not parse in a row, the first is kept.
_MENDS: list[Mend] = [
    (
        re.compile(rb"^[ \t]*#[ \t]*el(?:se|if)\b.*?(?:^(?=[ \t]*#[ \t]*(?:endif|if))|\Z)", re.M | re.S),
        lambda match: blank(match[0]),
    ),
    (re.compile(rb"^[ \t]*#[^\n]*", re.M), lambda match: blank(match[0])),
    # The grammar takes a reference to what a cast pointer points at, `ref *(T*)p`, for a product.
    (re.compile(rb"\b((?:ref|in|out)\s++)\*(?=\s*\()"), lambda match: match[1] + b" "),
    # Targets of attributes that the grammar lacks.
    (re.compile(rb"(?<=\[)\s*+(?:get|set|init|add|remove)\s*+:(?!:)"), lambda match: blank(match[0])),
]


class _Stretch(NamedTuple):
    """Stands in for a node, where a function is a run of them."""

    start_byte: int
    end_byte: int
    start_point: tuple[int, int]
    end_point: tuple[int, int]


def _from_to(first: Node, last: Node) -> _Stretch:
    return _Stretch(first.start_byte, last.end_byte, first.start_point, last.end_point)


@cache
def _grammar() -> Language:
    return Language(tree_sitter_c_sharp.language())


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """One C# file as an outline and a table of steps."""
    source, root = parse_mended(_grammar(), source, _MENDS)
    walker = CSharpWalker(_grammar(), source)
    walker.walk_namespace(root.named_children)
    outline = Outline(walker.declarations, walker.imports, walker.namespace)
    return Parsed(source, root, outline, walker.body, find_comments(source, root), walker.import_lines, walker.flow)


class CSharpWalker(CSharpCodeWalker):
    namespace = ""

    def walk_namespace(self, nodes: list[Node]) -> None:
        statements = [node for node in nodes if node.type == "global_statement"]
        if statements:
            self.top_level_statements(statements)
        for node in nodes:
            kind = node.type
            if kind in _KINDS:
                self.type_declaration(node)
            elif kind == "using_directive":
                self.using(node)
            elif kind.endswith("namespace_declaration"):
                around = self.namespace
                name = node.child_by_field_name("name")
                self.mark_import(name)
                self.namespace = f"{around}.{''.join(self.spell(name).split())}".lstrip(".")
                self.walk_namespace((node.child_by_field_name("body") or node).named_children)
                self.namespace = around if kind == "namespace_declaration" else self.namespace
            elif node.is_error or kind.startswith("preproc"):
                self.walk_namespace(node.named_children)

    def top_level_statements(self, statements: list[Node]) -> None:
        self.declare("Program", "class", statements[0], facts.PARTIAL).end_line = statements[-1].end_point[0] + 1
        with self.inside_last_declaration():
            main = Member("Main", METHOD, STATIC | PRIVATE)
            self.begin_unit(self.add_member(main))
            self.flow.function(main, _from_to(statements[0], statements[-1]))
            self.locals["args"] = UNKNOWN
            self.hoist_functions([child for statement in statements for child in statement.named_children])
            for statement in statements:
                self.descend(statement)
            main.complexity = self.decisions + 1

    def using(self, node: Node) -> None:
        alias = self.field_text(node, "name")
        target = self.spell((parts(node) or [None])[-1]).removeprefix("global::")
        flags = facts.STATIC_IMPORT * bool(child_of_kind(node, "static"))
        flags |= facts.GLOBAL_USING * bool(child_of_kind(node, "global"))
        self.imports.append(Import(target, "" if alias else "*", alias, self.mark_import(node), flags, self.namespace))

    def modifiers(self, node: Node) -> int:
        """The flags of a declaration. Also walks its attributes."""
        flags = 0
        for child in node.named_children:
            if child.type == "modifier":
                flags |= _MODIFIERS.get(self.spell(child), 0)
            elif child.type == "attribute_list":
                self.descend(child)
            elif not child.is_extra:
                break
        return flags & ~PRIVATE if flags & PROTECTED else flags

    def member_flags(self, node: Node) -> int:
        flags = self.modifiers(node)
        is_hidden = not flags & (PUBLIC | PROTECTED) and self.declarations[self.scope].kind != "interface"
        return flags | PRIVATE * is_hidden

    def type_parameters(self, node: Node) -> tuple[str, ...]:
        listed = child_of_kind(node, "type_parameter_list")
        if listed is None:
            return ()
        bounds: dict[str, tuple[str, ...]] = {self.field_text(parameter, "name"): () for parameter in parts(listed)}
        for clause in node.named_children:
            if clause.type == "type_parameter_constraints_clause" and parts(clause):
                name, *constraints = parts(clause)
                bounds[self.spell(name)] = tuple(filter(None, (self.field_text(each, "type") for each in constraints)))
        return tuple(TypeParameter(name, listed).text for name, listed in bounds.items())

    def use_bounds(self, parameters: tuple[str, ...], node: Node) -> None:
        for parameter in parameters:
            for bound in read_type_parameter(parameter).bounds:
                self.use(steps.TypeStep(self.hide_local_types(bound)), node)

    def type_declaration(self, node: Node) -> None:
        declaration = self.declare(self.field_text(node, "name"), _KINDS[node.type], node)
        declaration.namespace = self.namespace
        with self.inside_last_declaration():
            declaration.flags |= self.modifiers(node)
            declaration.type_parameters = self.type_parameters(node)
            self.use_bounds(declaration.type_parameters, node)
            if declaration.kind == "delegate":
                self.method(node, Member("Invoke", METHOD, PUBLIC | IMPLIED))
                return
            base_arguments = self.supertypes(declaration, parts(child_of_kind(node, "base_list")))
            if listed := child_of_kind(node, "parameter_list"):
                self.primary_constructor(declaration, listed, base_arguments)
            self.locals = {}
            self.members(parts(node.child_by_field_name("body")))

    def primary_constructor(self, declaration: Declaration, listed: Node, base_arguments: Node) -> None:
        """Its parameters are in scope throughout the type, as fields are. Its code is the call of the base's."""
        constructor = Member("", CONSTRUCTOR, PUBLIC)
        self.flow.function(constructor, _from_to(listed, base_arguments or listed))
        self.begin_unit(steps.HEADER)
        names = self.parameters(listed, constructor)
        flags = PUBLIC if declaration.kind == "record" else PRIVATE
        for name, written in zip(names, constructor.parameters, strict=True):
            self.add_field(self.spell(name), flags, written, name or listed, name or listed)
        self.unit.member = self.add_member(constructor)  # after the fields, which a deconstruction finds by position
        if base_arguments:
            self.invoke(steps.DelegateStep(self.on_base(listed)), self.arguments(base_arguments), base_arguments)
        constructor.complexity = self.decisions + 1

    def supertypes(self, declaration: Declaration, listed: list[Node]) -> Node:
        """Returns the arguments for the base class's constructor, if there are any."""
        written: list[str] = []
        base_arguments = None
        for node in listed:
            arguments = node if node.type == "argument_list" else child_of_kind(node, "argument_list")
            if node != arguments:
                named = node.child_by_field_name("type") if arguments else node
                self.use_type(named, kinds.IMPLEMENTS if written and declaration.kind != "interface" else kinds.EXTENDS)
                written.append(self.spell(named))
            base_arguments = arguments or base_arguments
        if declaration.kind != "enum":
            declaration.bases = tuple(written[:1])
            declaration.interfaces = tuple(written[1:])
        return base_arguments

    def members(self, nodes: list[Node], extended: Node = None) -> None:
        declaration = self.declarations[self.scope]
        for node in nodes:
            kind = node.type
            if kind in _METHODS or kind in _PROPERTIES:
                role = CONSTRUCTOR if kind == "constructor_declaration" else METHOD
                self.method(node, Member(self.function_name(node), role), extended)
            elif kind in _KINDS:
                self.type_declaration(node)
            elif kind in ("field_declaration", "event_field_declaration", "enum_member_declaration"):
                self.begin_unit(steps.INITIALISER)
                self.fields(node)
                declaration.complexity += self.decisions
            elif kind == "extension_declaration":
                self.members(parts(child_of_kind(node, "extension_body")), child_of_kind(node, "receiver_parameter"))
            elif node.is_error or kind.startswith("preproc"):
                self.members(node.named_children)

    def function_name(self, node: Node) -> str:
        """An explicit implementation has its interface in its name, so a call by the plain name does not find it."""
        kind = node.type
        name = self.field_text(node, "name")
        if kind == "constructor_declaration":
            return ""
        if kind == "destructor_declaration":
            return f"~{name}"
        if kind == "indexer_declaration":
            name = INDEXER
        elif kind.endswith("operator_declaration"):
            words = [child_of_kind(node, word) for word in ("implicit", "explicit", "operator", "checked")]
            sign = self.field_text(node, "operator") or tidy(self.field_text(node, "type"))
            name = " ".join([*map(self.spell, filter(None, words)), sign])
        interface = child_of_kind(node, "explicit_interface_specifier")
        return tidy(self.spell(interface)) + name if interface else name

    def fields(self, node: Node) -> None:
        flags = self.member_flags(node)
        variables = child_of_kind(node, "variable_declaration")
        if variables is None:
            own = self.declarations[self.scope].name
            self.add_field(self.field_text(node, "name"), PUBLIC | STATIC, own, node, node)
            self.visit(node.child_by_field_name("value"))
            return
        written = variables.child_by_field_name("type")
        declared = self.use_type(written)
        first = node  # the first field has the attributes and the type
        for declarator in parts(variables):
            if declarator.type == "variable_declarator" and (children := parts(declarator)):
                self.add_field(self.spell(children[0]), flags, self.spell(written), first or declarator, declarator)
                first = None
                self.value(children[-1] if len(children) > 1 else None, declared)

    def parameters(self, listed: Node, member: Member, extended: Node = None) -> list[Node]:
        """Declares them as locals, describes them in `member`, and returns their names."""
        nodes = [node for node in parts(listed) if node.type == "parameter"]
        if listed is not None and listed.child_by_field_name("name"):  # `params T[] rest` has no node of its own
            nodes.append(listed)
            member.flags |= facts.VARIADIC
        member.arity = len(nodes)
        names = []
        signature = []
        for node in [extended, *nodes] if extended else nodes:
            name = node.child_by_field_name("name")
            written = node.child_by_field_name("type")
            modifiers = ["params"] if node == listed else self.parameter_modifiers(node)
            if node == extended or "this" in modifiers:
                member.flags |= EXTENSION
            if node != listed and name is not None and (default := parts(node)[-1]) != name:
                member.optional += 1
                self.visit(default)
            names.append(name)
            self.locals[self.spell(name)] = self.use_type(written)
            member.parameters += (self.spell(written),)
            signature.append(" ".join([*modifiers, self.spell(written)]))
        if member.parameters != tuple(signature):  # `ref` and `out` tell overloads apart
            member.signature = tidy(",".join(signature))
        return names

    def parameter_modifiers(self, node: Node) -> list[str]:
        """Also walks its attributes."""
        self.modifiers(node)
        return [self.spell(child) for child in node.children if child.type in _PARAMETER_MODIFIERS]

    def method(self, node: Node, member: Member, extended: Node = None) -> None:
        """Also a property, which is a field unless it has code."""
        field = node.child_by_field_name
        outer_locals = self.locals
        outer_types = self.local_types
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        self.locals = {}
        member.flags |= self.member_flags(node) if not member.flags else 0
        if node.type == "method_declaration" and (generics := self.type_parameters(node)):
            member.type_parameters = generics
            self.hide_type_parameters(generics)
            self.use_bounds(generics, node)
        result = field("returns") or field("type")
        member.type = self.spell(result)
        self.expected_result = self.use_type(result)
        if member.flags & PRIVATE:  # an explicit implementation has no modifier
            self.use_type(next(iter(parts(child_of_kind(node, "explicit_interface_specifier"))), None))
        self.parameters(field("parameters"), member, extended)
        if member.role == CONSTRUCTOR and (chained := child_of_kind(node, "constructor_initializer")):
            target = self.on_this(chained) if child_of_kind(chained, "this") else self.on_base(chained)
            self.invoke(steps.DelegateStep(target), self.arguments(child_of_kind(chained, "argument_list")), chained)
        bodies = [field("body"), *(accessor.child_by_field_name("body") for accessor in parts(field("accessors")))]
        initial = field("value")
        if node.type in _PROPERTIES:
            self.locals |= {"value": self.expected_result, "field": self.expected_result}
            has_code = any(bodies) or (initial is not None and initial.type == "arrow_expression_clause")
            member.role = METHOD if has_code else FIELD
            member.flags |= PROPERTY
        elif not any(bodies):
            member.flags |= ABSTRACT | IMPLIED * bool(member.flags & facts.PARTIAL)
        for body in filter(None, (*bodies, initial)):
            self.code(body)
        member.complexity = self.decisions + (member.role != FIELD)
        self.locals = outer_locals
        self.local_types = outer_types

    def code(self, body: Node) -> None:
        if body.type == "block":
            self.hoist_functions(body.named_children)
        self.value(
            parts(body)[0] if body.type == "arrow_expression_clause" and parts(body) else body, self.expected_result
        )

    def hoist_functions(self, statements: list[Node]) -> None:
        for statement in statements:
            if statement.type == "local_function_statement":
                self.locals[self.field_text(statement, "name")] = UNKNOWN

    def on_local_function_statement(self, node: Node) -> Operand:
        self.hoist_functions([node])
        outer_types = self.local_types
        with self.inside_closure(node):
            self.hide_type_parameters(self.type_parameters(node))
            self.expected_result = self.use_type(node.child_by_field_name("type"))
            self.parameters(node.child_by_field_name("parameters"), Member("", METHOD))
            if body := node.child_by_field_name("body"):
                self.code(body)
        self.local_types = outer_types
        return UNKNOWN
