"""Kotlin's files and classes as facts."""

import re

from riftmap.source.facts import outline as facts
from riftmap.source.facts.outline import (
    CONSTRUCTOR,
    FIELD,
    IMPLIED,
    LOCAL,
    METHOD,
    PUBLIC,
    STATIC,
    Declaration,
    Member,
    Outline,
)
from riftmap.source.facts.syntax import Node, Parsed, child_of_kind, find_comments, parts
from riftmap.source.languages.kotlin.reading.members import JAVA_NAME, MemberWalker, Parameter
from riftmap.source.languages.kotlin.reading.notation import plain_types
from riftmap.source.languages.kotlin.reading.parsing import parse_kotlin
from riftmap.source.languages.kotlin.reading.scopes import TYPE_NODES
from riftmap.source.languages.kotlin.vocabulary import steps
from riftmap.source.languages.kotlin.vocabulary.outline import (
    ACTUAL,
    CALLS_BASE,
    COMPANION,
    DATA,
    DELEGATE,
    FILE,
    FUNCTIONAL,
    KOTLIN_CLASS,
    OBJECT,
    Particulars,
)
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.classes import ALIAS
from riftmap.source.linking.nominal.notation import local_class_name, read_type_parameter
from riftmap.source.linking.nominal.register import IN_FILE, OF_OUTER, is_top_level
from riftmap.source.linking.nominal.steps import HEADER, IMPLICIT, INITIALISER, VOID, Operand, TypeStep

_CLASSES = frozenset({"class_declaration", "object_declaration", "companion_object"})
_OF_THE_FILE = frozenset({"function_declaration", "property_declaration", "type_alias"})
_BODIES = ("class_body", "enum_class_body")
_MEMBERS = _CLASSES | _OF_THE_FILE | {"anonymous_initializer", "secondary_constructor", "enum_entry"}
_ANNOTATION_NAME = re.compile(r"@(?:\w+:)?([\w.]+)")


def read_file(stem: str, source: bytes) -> Parsed:
    """`stem` is the file's name without its extension."""
    source, root, header, wrapper = parse_kotlin(source)
    walker = KotlinWalker(source, header.package)
    walker.walk_file(root, wrapper, stem)
    outline = Outline(walker.declarations, header.imports, header.package, walker.java_names)
    return Parsed(source, root, outline, walker.body, find_comments(source, root), header.lines, walker.flow)


def _file_class_name(stem: str) -> str:
    """What the compiler calls the class that holds a file's functions."""
    name = re.sub(r"\W", "_", stem)
    return f"{'_' * name[:1].isdigit()}{name[:1].upper()}{name[1:]}Kt"


def _members_among(nodes: list[Node]) -> list[Node]:
    """Also those that a syntax error has left in other nodes."""
    found = []
    for node in nodes:
        if node.type in _MEMBERS:
            found.append(node)
        elif node.child_count:
            found += _members_among(node.named_children)
    return found


class KotlinWalker(MemberWalker):
    def __init__(self, source: bytes, package: str) -> None:
        super().__init__(source)
        self.package = package
        self.java_names: list[str] | None = None

    def walk_file(self, root: Node, wrapper: int, stem: str) -> None:
        annotations = []
        nodes: list[Node] = []
        for node in root.named_children:
            if node.type == "file_annotation":
                annotations.append(node)
            elif node.start_byte == wrapper and node.type == "class_declaration":
                nodes += node.named_children
            elif not node.is_extra or node.is_error:
                nodes.append(node)
        members = _members_among(nodes)
        if any(member.type in _OF_THE_FILE for member in members):
            last_line = self.source.rstrip().count(b"\n") + 1
            name = _file_class_name(stem)
            self.declarations.append(Declaration(name, FILE, -1, 1, last_line, PUBLIC, self.package))
            self.scope = 0
        self.members(members, {})
        if annotations and self.declarations:
            self.scope = 0
            self.known_steps = {}
            self.begin_unit(HEADER)
            for annotation in annotations:
                self.visit(annotation)
                self.java_names = JAVA_NAME.findall(self.spell(annotation)) or self.java_names

    def members(self, nodes: list[Node], in_initialisers: dict[str, Operand]) -> None:
        """`in_initialisers` are the parameters of the primary constructor that are no properties."""
        is_top = self.scope < 0 or self.declarations[self.scope].kind == FILE
        flags = PUBLIC | STATIC * is_top
        for node in nodes:
            kind = node.type
            if kind == "function_declaration":
                self.function(node, flags)
            elif kind == "property_declaration":
                self.property(node, flags, in_initialisers)
            elif kind in _CLASSES:
                self.named_class(node, is_in_code=False)
            elif kind == "type_alias":
                self.type_alias(node)
            elif is_top:
                continue
            elif kind == "enum_entry":
                self.enum_entry(node)
            elif kind == "secondary_constructor":
                self.secondary_constructor(node)
            else:
                self.init_block(node, in_initialisers)

    def declare_type(self, name: str, kind: str, node: Node, is_in_code: bool) -> Declaration:
        outer = self.declarations[self.scope] if self.scope >= 0 else None
        declaration = self.declare(name, kind, node, PUBLIC | KOTLIN_CLASS | OF_OUTER * (kind == COMPANION))
        declaration.namespace = self.package
        if is_in_code or (outer and outer.flags & LOCAL):
            declaration.flags |= LOCAL
        elif outer and outer.kind == FILE:
            declaration.flags |= IN_FILE
        return declaration

    def type_alias(self, node: Node) -> None:
        """It belongs to its file, or to the class around it."""
        declaration = self.declare_type(self.name_of(node.child_by_field_name("type")), ALIAS, node, is_in_code=False)
        declaration.flags |= LOCAL
        with self.inside_last_declaration():
            self.class_modifiers(declaration, node)
            declaration.type_parameters = self.type_parameters(child_of_kind(node, "type_parameters"), None)
            if target := child_of_kind(node, *TYPE_NODES):
                declaration.bases = (self.type_text(target),)
                self.use_type(target)

    def class_modifiers(self, declaration: Declaration, node: Node) -> None:
        declaration.flags |= self.modifiers(child_of_kind(node, "modifiers"))
        if declaration.flags & ACTUAL and is_top_level(declaration):
            self.use(steps.Actual(declaration.name, is_class=True), node)

    def on_class_declaration(self, node: Node) -> Operand:
        self.named_class(node, is_in_code=True)
        return VOID

    on_object_declaration = on_class_declaration

    def kind_of_class(self, node: Node) -> str:
        if node.type != "class_declaration":
            return COMPANION if node.type == "companion_object" else OBJECT
        if child_of_kind(node, "interface"):
            return "interface"
        words = [self.spell(each) for each in parts(child_of_kind(node, "modifiers")) if each.type == "class_modifier"]
        return next((word for word in words if word in ("enum", "annotation")), "class")

    def named_class(self, node: Node, is_in_code: bool) -> None:
        named = node.child_by_field_name("name")
        name, bracket, variables = (self.name_of(named) if named else "Companion").partition("<")
        if is_in_code:  # visible from here to the end of its function, under a name that no other class has
            self.local_types = self.local_types | {name: local_class_name(name, len(self.declarations))}
            name = self.local_types[name]
        declaration = self.declare_type(name, self.kind_of_class(node), node, is_in_code)
        if declaration.kind == "interface" and child_of_kind(node, "fun"):
            declaration.flags |= FUNCTIONAL
        listed = child_of_kind(node, "type_parameters")
        constraints = child_of_kind(node, "type_constraints")
        own = self.type_parameters(listed, constraints)
        declaration.type_parameters = tuple(plain_types(bracket + variables)) if bracket else own
        self.class_body(declaration, node)

    def on_object_literal(self, node: Node) -> Operand:
        name = local_class_name("", len(self.declarations))
        self.class_body(self.declare_type(name, "class", node, is_in_code=True), node)
        return self.step(TypeStep(name))

    def class_body(self, declaration: Declaration, node: Node) -> None:
        around = self.context
        with self.inside_last_declaration():
            self.context = around if around == IMPLICIT else self.step(steps.Enter(around))
            mark = len(self.hidden)
            for parameter in declaration.type_parameters:
                self.local_types.pop(read_type_parameter(parameter).name, None)
            self.class_modifiers(declaration, node)
            self.use_bounds(child_of_kind(node, "type_parameters"), child_of_kind(node, "type_constraints"))
            before_parameters = len(self.hidden)
            primary = child_of_kind(node, "primary_constructor")
            in_initialisers = self.primary_constructor(primary, node) if primary else {}
            self.supertypes(declaration, parts(child_of_kind(node, "delegation_specifiers")))
            if primary:
                declaration.members[self.unit.member].complexity = self.decisions + 1
            else:
                declaration.complexity += self.decisions
            self.forget(before_parameters)
            body = child_of_kind(node, *_BODIES)
            self.members(_members_among(body.named_children) if body else [], in_initialisers)
            if declaration.kind == "enum":
                self.implied_by_enum(declaration)
            self.forget(mark)
        self.context = around

    def primary_constructor(self, node: Node, of_class: Node) -> dict[str, Operand]:
        """Returns the parameters that are no properties. Its unit goes on, and takes the arguments for the base."""
        declaration = self.declarations[self.scope]
        member = Member("", CONSTRUCTOR, PUBLIC)
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        self.annotations_in_disguise(of_class, node)
        member.flags |= self.modifiers(child_of_kind(node, "modifiers"))
        parameters: list[Parameter] = []
        plain = {}
        for each in parts(child_of_kind(node, "class_parameters")):
            children = parts(each)
            flags = self.modifiers(children.pop(0)) if children and children[0].type == "modifiers" else 0
            if len(children) < 2:
                continue
            parameter = self.parameter(children[0], children[1], bool(flags & facts.VARIADIC))
            parameters.append(parameter)
            for default in children[2:]:
                parameter.has_default = True
                self.value(default, parameter.value)
            if child_of_kind(each, "val", "var"):
                self.add_field(parameter.name, PUBLIC | flags & ~facts.VARIADIC, parameter.type, each, each)
            else:
                plain[parameter.name] = parameter.value
        member.depends = Particulars(self.set_parameters(member, parameters))
        if declaration.flags & DATA:
            self.implied_by_data(declaration, member)
        return plain

    def annotations_in_disguise(self, of_class: Node, constructor: Node) -> None:
        """Those of a constructor that starts a line, which the grammar has been shown as a comment."""
        between = self.text[of_class.child_by_field_name("name").end_byte : constructor.start_byte]
        if between.endswith("constructor"):
            for name in _ANNOTATION_NAME.findall(between.rpartition("*/")[2]):
                self.use(TypeStep(name, kinds.ANNOTATION), constructor)

    def implied_by_data(self, declaration: Declaration, constructor: Member) -> None:
        variables = ",".join(read_type_parameter(each).name for each in declaration.type_parameters)
        names = " ".join(name.rstrip("=") + "=" for name in constructor.depends[0].split())
        own = f"{declaration.name}<{variables}>" if variables else declaration.name
        copy = Member("copy", METHOD, PUBLIC | IMPLIED, own, constructor.parameters, optional=constructor.arity)
        copy.depends = Particulars(names)
        self.add_member(copy)

    def implied_by_enum(self, declaration: Declaration) -> None:
        own = declaration.name
        flags = PUBLIC | STATIC | IMPLIED
        self.add_member(Member("values", METHOD, flags, own + "[]"))
        self.add_member(Member("valueOf", METHOD, flags, own, ("String",), depends=Particulars("$value")))
        self.add_member(Member("entries", METHOD, flags | facts.PROPERTY, f"List<{own}>"))

    def supertypes(self, declaration: Declaration, specifiers: list[Node]) -> None:
        """Where no constructor is called, only the linker can tell the base class from the interfaces."""
        called = []
        others = []
        for specifier in specifiers:
            node = specifier.child(specifier.child_count - 1)
            written = node if node.type in TYPE_NODES else node.child(0)
            supertype = self.use_type(
                written, kinds.EXTENDS if node.type != "explicit_delegation" else kinds.IMPLEMENTS
            )
            is_disguised = self.source.startswith(b" by ", written.end_byte)
            if node.type == "constructor_invocation" and not is_disguised:
                called.append(self.type_text(written))
                self.construct(supertype, node.children[1:], node)
                continue
            others.append(self.type_text(written))
            if written is not node:
                self.add_member(Member(DELEGATE, FIELD, facts.PRIVATE | IMPLIED, others[-1]))
                self.visit(parts(node)[-1])
        declaration.flags |= CALLS_BASE * bool(called)
        declaration.bases = tuple(called or (others if declaration.kind == "class" else ()))
        declaration.interfaces = tuple(other for other in others if other not in declaration.bases)

    def secondary_constructor(self, node: Node) -> None:
        member = Member("", CONSTRUCTOR, PUBLIC)
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        mark = len(self.hidden)
        member.flags |= self.modifiers(child_of_kind(node, "modifiers"))
        parameters = self.parameters(child_of_kind(node, "function_value_parameters"))
        member.depends = Particulars(self.set_parameters(member, parameters))
        if call := child_of_kind(node, "constructor_delegation_call"):
            is_base = call.child(0).type == "super"
            self.declarations[self.scope].flags |= CALLS_BASE * is_base
            self.construct(self.step(steps.Super() if is_base else steps.This(IMPLICIT)), call.children[1:], call)
        self.visit(child_of_kind(node, "block"))
        self.forget(mark)
        member.complexity = self.decisions + 1

    def init_block(self, node: Node, in_initialisers: dict[str, Operand]) -> None:
        """It is the body of the primary constructor. That cannot span it, so it is a constructor of its own."""
        members = self.declarations[self.scope].members
        earlier = sum(each.name == "init" and each.role == CONSTRUCTOR for each in members)
        member = Member("init", CONSTRUCTOR, facts.PRIVATE, signature=f"#{earlier + 1}" if earlier else "")
        self.begin_unit(self.add_member(member))
        self.flow.function(member, node)
        mark = len(self.hidden)
        for name, known in in_initialisers.items():
            self.bind(name, known)
        self.descend(node)
        self.forget(mark)
        member.complexity = self.decisions + 1

    def enum_entry(self, node: Node) -> None:
        enum = self.declarations[self.scope]
        self.begin_unit(INITIALISER)
        self.modifiers(child_of_kind(node, "modifiers"))
        self.add_field(self.name_of(child_of_kind(node, "identifier")), PUBLIC | STATIC, enum.name, node, node)
        if arguments := child_of_kind(node, "value_arguments"):
            self.construct(self.step(steps.This(IMPLICIT)), [arguments], node)
        enum.complexity += self.decisions
        if body := child_of_kind(node, "class_body"):
            name = local_class_name("", len(self.declarations))
            declaration = self.declare_type(name, "class", body, is_in_code=True)
            declaration.bases = (enum.name,)
            declaration.flags |= CALLS_BASE
            with self.inside_last_declaration():
                self.members(_members_among(body.named_children), {})
