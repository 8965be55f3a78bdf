"""Java's declarations as facts."""

import re
from functools import cache, lru_cache
from pathlib import PurePosixPath

import tree_sitter_java
from msgspec import Struct
from tree_sitter import Language

from riftmap.source.facts import outline as facts
from riftmap.source.facts.outline import (
    ABSTRACT,
    CONSTANT,
    CONSTRUCTOR,
    FIELD,
    IMPLIED,
    LOCAL,
    METHOD,
    PUBLIC,
    STATIC,
    Declaration,
    Import,
    Member,
    Needs,
    Outline,
)
from riftmap.source.facts.syntax import Node, Parsed, child_of_kind, find_comments, parse_mended, parts
from riftmap.source.languages.java.code import JavaCodeWalker
from riftmap.source.languages.java.lombok import LombokClass
from riftmap.source.languages.java.mends import MENDED_MODULE, MENDS
from riftmap.source.languages.java.promise.bytecode import estimate
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal import steps
from riftmap.source.linking.nominal.notation import TypeParameter, local_class_name, read_type_parameter
from riftmap.source.linking.nominal.steps import UNKNOWN, Operand

_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
_MODIFIERS = {
    "public": PUBLIC,
    "protected": facts.PROTECTED,
    "private": facts.PRIVATE,
    "static": STATIC,
    "final": CONSTANT,
}
_CONSTANT_TYPES = frozenset(
    ["boolean", "byte", "char", "short", "int", "long", "float", "double", "String", "java.lang.String"]
)
_NOT_CONSTANT = re.compile(r"\b(?:new|null|this)\b|[\w$]\s*\(|[\[{]")
_TEXT_LITERAL = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|/\*.*?\*/|//[^\n]*""", re.DOTALL)
_DOTTED_NAME = re.compile(r"(?<![\w$.])[A-Za-z_$][\w$.]*")


class _FormalParameter(Struct, gc=False):
    name: str
    type: str
    is_variadic: bool


@cache
def _grammar() -> Language:
    return Language(tree_sitter_java.language())


@lru_cache(maxsize=4096)
def _flags(modifiers: str) -> int:
    return sum(_MODIFIERS.get(word, 0) for word in set(modifiers.split()))


def _components(record: Declaration) -> list[Member]:
    return [member for member in record.members if member.role == FIELD and not member.flags & STATIC]


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """One Java file as an outline and a table of steps."""
    source, root = parse_mended(_grammar(), source, MENDS)
    walker = (_LombokWalker if b"lombok." in source else JavaWalker)(source, needs.promise)
    walker.walk_file(root, PurePosixPath(path).stem)
    outline = Outline(walker.declarations, walker.imports, walker.package)
    return Parsed(source, root, outline, walker.body, find_comments(source, root), walker.import_lines, walker.flow)


class JavaWalker(JavaCodeWalker):
    def __init__(self, source: bytes, with_bytecode: bool) -> None:
        super().__init__(_grammar(), source)
        self.package = ""
        self.with_bytecode = with_bytecode
        self.in_code = False

    def walk_file(self, node: Node, stem: str) -> None:
        children = node.named_children
        for child in children:
            if child.type in ("package_declaration", "import_declaration"):
                self.header_line(child)
        if not node.has_error and any(child.type == "method_declaration" for child in children):
            self.declare(stem, "class", node).namespace = self.package  # a compact source file
            self.imports.append(Import("java.base", "", "", 1))
            with self.inside_last_declaration():
                self.members([child for child in children if child.type != "import_declaration"])
            return
        for child in children:
            if child.type in _KINDS:
                self.visit(child)
            elif child.is_error:
                self.salvage(child, stem)

    def salvage(self, node: Node, stem: str) -> None:
        """A class that lost a brace is a row of loose tokens and members."""
        children = node.children
        for index, child in enumerate(children[:-1]):
            if child.type in ("class", "interface", "enum") and children[index + 1].type == "identifier":
                declaration = self.declare(self.spell(children[index + 1]), child.type, node)
                declaration.namespace = self.package
                declaration.line = child.start_point[0] + 1
                with self.inside_last_declaration():
                    self.supertypes(declaration, children[index + 2 :])
                    self.members([member for member in children[index + 2 :] if member.type.endswith("_declaration")])
                return
        self.walk_file(node, stem)

    def header_line(self, node: Node) -> None:
        line = self.mark_import(node)
        name = "".join(self.spell(child_of_kind(node, "scoped_identifier", "identifier")).split())
        if node.type == "package_declaration":
            self.package = name
            return
        if name.startswith(MENDED_MODULE):
            self.imports.append(Import(name.removeprefix(MENDED_MODULE), "", "", line))
            return
        module, _, last = (name, "", "*") if child_of_kind(node, "asterisk") else name.rpartition(".")
        self.imports.append(Import(module, last, "", line, facts.STATIC_IMPORT if child_of_kind(node, "static") else 0))

    def modifiers(self, node: Node) -> int:
        """The flags of a declaration. Also walks its annotations."""
        first = node.child(0)
        if first.type != "modifiers":
            return 0
        if not first.named_child_count:
            return _flags(self.text[first.start_byte : first.end_byte])
        self.descend(first)
        return sum(_MODIFIERS.get(child.type, 0) for child in first.children)

    def is_local_here(self) -> bool:
        return self.scope >= 0 and (self.in_code or bool(self.declarations[self.scope].flags & LOCAL))

    def on_class_declaration(self, node: Node) -> Operand:
        name = self.field_text(node, "name")
        if self.in_code:  # visible from here to the end of its method, under a name that no other class has
            self.local_types = self.local_types | {name: local_class_name(name, len(self.declarations))}
            name = self.local_types[name]
        declaration = self.declare(name, _KINDS[node.type], node, LOCAL * self.is_local_here())
        declaration.namespace = self.package
        if self.scope >= 0 and (declaration.kind != "class" or self.declarations[self.scope].kind == "interface"):
            declaration.flags |= STATIC
        with self.inside_last_declaration():
            declaration.flags |= self.modifiers(node)
            declaration.type_parameters = self.type_parameters(node)
            for parameter in declaration.type_parameters:
                self.local_types.pop(read_type_parameter(parameter).name, None)
            self.visit(node.child_by_field_name("type_parameters"))
            self.supertypes(declaration, node.named_children)
            self.record_components(parts(node.child_by_field_name("parameters")))
            self.members(parts(node.child_by_field_name("body")))
            self.implied_members(declaration, node)
        return UNKNOWN

    on_interface_declaration = on_enum_declaration = on_record_declaration = on_class_declaration
    on_annotation_type_declaration = on_class_declaration

    def anonymous_class(self, body: Node, base: str) -> Operand:
        name = local_class_name("", len(self.declarations))
        declaration = self.declare(name, "class", body, LOCAL | STATIC * self.in_static_code())
        declaration.namespace = self.package
        declaration.bases = (base,)
        with self.inside_last_declaration():
            self.members(body.named_children)
        return self.step(steps.TypeStep(declaration.name))

    def in_static_code(self) -> bool:
        member = self.unit.member
        members = self.declarations[self.scope].members
        return bool(members[member].flags & STATIC) if member >= 0 else member == steps.STATIC_INITIALISER

    def type_parameters(self, node: Node) -> tuple[str, ...]:
        declared = []
        for parameter in parts(node.child_by_field_name("type_parameters")):
            bounds = tuple(map(self.type_text, parts(child_of_kind(parameter, "type_bound"))))
            declared.append(TypeParameter(self.spell(child_of_kind(parameter, "type_identifier")), bounds).text)
        return tuple(declared)

    def on_type_parameter(self, node: Node) -> Operand:
        return self.visit(child_of_kind(node, "type_bound"))

    def supertypes(self, declaration: Declaration, clauses: list[Node]) -> None:
        for clause in clauses:
            if clause.type == "superclass":
                declaration.bases = tuple(map(self.type_text, parts(clause)[-1:]))
                self.use_type(parts(clause)[-1], kinds.EXTENDS)
            elif clause.type in ("super_interfaces", "extends_interfaces"):
                listed = parts(child_of_kind(clause, "type_list"))
                declaration.interfaces = tuple(map(self.type_text, listed))
                for written in listed:
                    self.use_type(written, kinds.IMPLEMENTS if clause.type == "super_interfaces" else kinds.EXTENDS)
            elif clause.type == "permits":
                self.descend(clause)

    def record_components(self, components: list[Node]) -> None:
        for component in components:
            for parameter in self.parameters([component]):
                self.locals.pop(parameter.name)
                flags = facts.PRIVATE | facts.VARIADIC * parameter.is_variadic
                self.add_field(parameter.name, flags, parameter.type, component, component)

    def implied_members(self, declaration: Declaration, node: Node) -> None:
        members = declaration.members
        own = declaration.name
        if declaration.kind == "enum":
            members.append(Member("values", METHOD, PUBLIC | STATIC | IMPLIED, own + "[]"))
            members.append(Member("valueOf", METHOD, PUBLIC | STATIC | IMPLIED, own, ("java.lang.String",)))
        elif declaration.kind == "record":
            components = _components(declaration)
            implied = [Member(member.name, METHOD, PUBLIC | IMPLIED, member.type) for member in components]
            flags = PUBLIC | IMPLIED | (components[-1].flags & facts.VARIADIC if components else 0)
            implied.append(Member("", CONSTRUCTOR, flags, "", tuple(member.type for member in components)))
            written = {(member.name, member.parameters) for member in members if member.role != FIELD}
            members += [member for member in implied if (member.name, member.parameters) not in written]

    def members(self, nodes: list[Node]) -> None:
        was_in_code = self.in_code
        declaration = self.declarations[self.scope]
        in_interface = declaration.kind in ("interface", "annotation")
        for node in nodes:
            kind = node.type
            self.in_code = kind not in _KINDS
            if kind in _METHODS:
                self.method(node, PUBLIC * in_interface)
            elif kind in _KINDS:
                self.visit(node)
            elif kind == "enum_body_declarations" or (node.is_error and node.named_child_count):
                self.members([child for child in node.named_children if child.named_child_count])
            elif not node.is_extra:
                self.initialiser(node, (PUBLIC | STATIC | CONSTANT) * in_interface)
                declaration.complexity += self.decisions
        self.in_code = was_in_code

    def initialiser(self, node: Node, flags: int) -> None:
        self.begin_unit(steps.HEADER)
        kind = node.type
        if kind in ("field_declaration", "constant_declaration", "local_variable_declaration"):
            self.fields(node, flags | self.modifiers(node))
            return
        self.begin_unit(steps.INITIALISER if kind == "block" else steps.STATIC_INITIALISER)
        self.gather_bytecode(node)
        if kind != "enum_constant":
            self.visit(node)
            return
        own = self.declarations[self.scope].name
        self.add_field(self.field_text(node, "name"), PUBLIC | STATIC | self.modifiers(node), own, node, node)
        created = self.on_this(node)
        self.invoke(steps.NewStep(created), parts(node.child_by_field_name("arguments")), node)
        if body := node.child_by_field_name("body"):
            self.anonymous_class(body, own)

    def fields(self, node: Node, flags: int) -> None:
        written = node.child_by_field_name("type")
        declared = self.use_type(written)
        text = self.type_text(written)
        decisions = 0
        for place, declarator in enumerate(node.children_by_field_name("declarator")):
            name = self.field_text(declarator, "name")
            value = declarator.child_by_field_name("value")
            full_text = text + self.field_text(declarator, "dimensions")
            member = self.add_field(name, flags & ~CONSTANT, full_text, declarator if place else node, declarator)
            self.locals.pop(name, None)
            if value is None:
                continue
            if flags & CONSTANT and member.type in _CONSTANT_TYPES:
                expression = _TEXT_LITERAL.sub("0", self.spell(value))
                if not _NOT_CONSTANT.search(expression):  # a constant, provided that the names in it are
                    member.flags |= CONSTANT
                    member.depends = tuple(used for used in _DOTTED_NAME.findall(expression) if used not in _KEYWORDS)
            self.begin_unit(steps.STATIC_INITIALISER if flags & STATIC else steps.INITIALISER)
            self.gather_bytecode(declarator)
            self.value(value, declared)
            self.use(steps.NameStep(name, reads=False, writes=True), declarator)
            decisions += self.decisions
        self.decisions = decisions

    def parameters(self, nodes: list[Node]) -> list[_FormalParameter]:
        """Also declares them as locals."""
        declared = []
        text = self.text
        for node in nodes:
            kind = node.type
            suffix = ""
            if kind not in ("formal_parameter", "spread_parameter"):
                continue
            children = node.named_children
            if len(children) != 2:
                self.modifiers(node)
                children = [child for child in parts(node) if child.type not in ("modifiers", "dimensions")]
                suffix = self.field_text(node, "dimensions")
            written = children[0]
            named = children[-1]
            is_variadic = kind == "spread_parameter"
            name = text[named.start_byte : named.end_byte]
            suffix += "[]" * is_variadic
            self.locals[name] = self.use_type(written, kinds.TYPE, suffix)
            declared.append(_FormalParameter(name, text[written.start_byte : written.end_byte] + suffix, is_variadic))
        return declared

    def method(self, node: Node, flags: int) -> None:
        field = node.child_by_field_name
        outer_locals = self.locals
        outer_types = self.local_types
        result = field("type")
        body = field("body")
        member = Member(self.field_text(node, "name") if result else "", METHOD if result else CONSTRUCTOR, flags)
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        self.locals = dict(self.locals)
        member.flags |= self.modifiers(node) | ABSTRACT * (body is None)
        if member.flags & facts.PRIVATE:
            member.flags &= ~PUBLIC
        if generics := field("type_parameters"):
            member.type_parameters = self.type_parameters(node)
            self.hide_type_parameters(member.type_parameters)
            self.visit(generics)
        listed = field("parameters")
        parameters = self.parameters(listed.named_children) if listed else []
        self.expected_result = self.use_type(result)
        if node.type == "compact_constructor_declaration":
            components = _components(self.declarations[self.scope])
            parameters = [
                _FormalParameter(each.name, each.type, bool(each.flags & facts.VARIADIC)) for each in components
            ]
        # Little ever stands between the parameters and the body.
        has_more = listed and (body.start_byte if body else node.end_byte) - listed.end_byte > 1
        member.type = self.spell(result) + (self.field_text(node, "dimensions") if has_more else "")
        member.parameters = tuple([parameter.type for parameter in parameters])
        member.arity = len(parameters)
        member.flags |= facts.VARIADIC * (bool(parameters) and parameters[-1].is_variadic)
        if has_more and (thrown := child_of_kind(node, "throws")):
            member.depends = tuple(map(self.type_text, parts(thrown)))
            self.descend(thrown)
        self.gather_bytecode(body)
        self.visit(body or field("value"))
        member.complexity = self.decisions + 1
        self.locals = outer_locals
        self.local_types = outer_types
        if self.local_types and not generics:
            member.type = self.hide_local_types(member.type)
            member.parameters = tuple(map(self.hide_local_types, member.parameters))

    def gather_bytecode(self, node: Node) -> None:
        if self.with_bytecode and node is not None:
            self.unit.bytecode = estimate(node, self.spell)


class _LombokWalker(JavaWalker):
    """For a file that mentions Lombok."""

    def implied_members(self, declaration: Declaration, node: Node) -> None:
        super().implied_members(declaration, node)
        LombokClass(node, self.declarations, self.scope, self.imports).add_members()

    def use_type(self, node: Node, kind: int = kinds.TYPE, suffix: str = "") -> Operand:
        return UNKNOWN if self.spell(node) == "val" else super().use_type(node, kind, suffix)


_METHODS = frozenset(
    {
        "method_declaration",
        "constructor_declaration",
        "compact_constructor_declaration",
        "annotation_type_element_declaration",
    }
)
_KEYWORDS = _CONSTANT_TYPES | {"true", "false"}
