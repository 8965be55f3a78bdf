"""Python's modules, classes, functions and imports as facts."""

import re
from collections import ChainMap
from functools import cache

import tree_sitter_python
from tree_sitter import Language

from riftmap.source.facts.outline import (
    BINDS_LOCALLY,
    CONSTRUCTOR,
    DEFERRED,
    ERASED,
    IMPLIED,
    LOCAL,
    METHOD,
    PRIVATE,
    PROPERTY,
    TYPE_ONLY,
    Member,
    Needs,
    Outline,
)
from riftmap.source.facts.syntax import Node, Parsed, child_of_kind, find_comments, parse_mended, parts
from riftmap.source.languages.python.annotations import SELF, read_annotation
from riftmap.source.languages.python.code import CodeWalker
from riftmap.source.languages.python.guards import Guards
from riftmap.source.languages.python.mends import MENDS
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import (
    CLASS,
    FOREIGN,
    IMPORTED,
    INSTANCE,
    INSTANCE_OF,
    MAPPING,
    SEQUENCE,
    UNKNOWN,
)

_HASH = re.compile(rb"#")


@cache
def _grammar() -> Language:
    return Language(tree_sitter_python.language())


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    source, root = parse_mended(_grammar(), source, MENDS)
    walker = PythonWalker(source, is_stub=path.endswith(".pyi"))
    walker.begin_file("module", source.count(b"\n") + (not source.endswith(b"\n")))
    walker.body(root)
    units = walker.finish()
    outline = Outline(walker.declarations, walker.imports, exports=walker.exports)
    comments = sorted(find_comments(source, root, _HASH) + walker.docstrings)
    return Parsed(source, root, outline, units, comments, walker.import_lines, walker.flow)


class PythonWalker(CodeWalker):
    def __init__(self, source: bytes, is_stub: bool) -> None:
        super().__init__(_grammar(), source)
        self.docstrings: list[tuple[int, int]] = []
        self.declared = set()
        self.guards = Guards(source)
        self.type_only = is_stub
        # The names of enclosing functions. A class's own names are not visible in its methods.
        self.closure: dict[str, str] = {}

    def body(self, node: Node) -> None:
        if node is None:
            return
        children = node.named_children
        first = next((child for child in children if not child.is_extra), None)
        if first and first.type == "expression_statement" and first.child(0).type == "string":
            self.docstrings.append(first.child(0).byte_range)
        for child in children:
            self.handlers[child.kind_id](self, child)

    def on_if_statement(self, node: Node) -> str:
        """A branch that never runs is there for the type checker."""
        first, *rest = parts(node)
        branches: list[tuple[Node, list[Node]]] = [(first, [])]
        for child in rest:
            if child.type == "elif_clause":
                condition, *body = parts(child)
                branches.append((condition, body))
            elif child.type == "else_clause":
                branches.append((None, [child]))
            else:
                branches[-1][1].append(child)
        is_settled = False
        for condition, body in branches:
            runs = self.guards.value_when_run(condition) if condition else True
            self.decisions += runs is None or (condition is not None and condition.type == "false")
            self.visit(condition)
            for child in body:
                if is_settled or runs is False:
                    self.visit_for_types(child)
                else:
                    self.visit(child)
            is_settled |= runs is True
        return UNKNOWN

    def visit_for_types(self, node: Node) -> None:
        around = self.type_only
        first_use = len(self.uses)
        first_unit = len(self.open_units)
        first_member = len(self.declarations[0].members)
        self.type_only = True
        self.visit(node)
        self.type_only = around
        for uses in (self.uses[first_use:], *(uses for _, _, uses in self.open_units[first_unit:])):
            for use in uses:
                use[2] |= kinds.FOR_TYPES
        for member in self.declarations[0].members[first_member:]:
            member.flags |= ERASED

    def on_import_statement(self, node: Node) -> str:
        line = self.mark_import(node)
        source = node.child_by_field_name("module_name")
        module = "".join(self.spell(source).replace("\\", "").split())
        flags = TYPE_ONLY * self.type_only | DEFERRED * self.is_inside_function()
        if child_of_kind(node, "wildcard_import"):
            self.add_import(module, "*", "", line, flags)
        for item in node.children_by_field_name("name"):
            name = "".join(self.spell(item.child_by_field_name("name") or item).split())
            alias = self.field_text(item, "alias")
            if source:
                alias = alias or name
                self.guards.note_import(name, alias)
                chain = self.add_import(module, name, alias, item.start_point[0] + 1, flags)
            else:  # without an alias, `import a.b` binds `a`
                chain = self.add_import(
                    name, "" if alias else ".", alias := alias or name.partition(".")[0], line, flags
                )
            if self.in_function or self.scope:
                self.imports[-1].flags |= BINDS_LOCALLY
                self.bind(alias, chain)
        return UNKNOWN

    on_import_from_statement = on_import_statement

    def is_inside_function(self) -> bool:
        return self.in_function or bool(self.declarations[self.scope].flags & LOCAL)

    def on_decorated_definition(self, node: Node) -> str:
        definition = node.child_by_field_name("definition")
        if definition is None:
            return self.descend(node)
        handle = self.on_class_definition if definition.type == "class_definition" else self.on_function_definition
        return handle(definition, node)

    def decorators(self, decorated: Node) -> list[str]:
        """Walks them, and gives the last part of each one's name."""
        names = []
        for decorator in parts(decorated)[:-1]:
            chain = self.visit(expression := parts(decorator)[0])
            first = next((use for use in reversed(self.uses) if use[3] == expression.start_byte), None)
            if first:
                first[2] = kinds.ANNOTATION
            names.append(chain.rpartition(".")[2] if "." in chain else self.spell(expression))
        return names

    def type_parameters(self, node: Node) -> dict[str, str]:
        """Declares them as locals, each standing for its bound."""
        declared = {}
        for parameter in parts(node):
            name, _, bound = self.spell(parameter).partition(":")
            name = name.strip("* ")
            self.locals[name] = UNKNOWN
            known = read_annotation(self, bound.strip(), parameter.start_point[0] + 1)
            self.locals[name] = declared[name] = known.removesuffix(INSTANCE)
        return declared

    def on_type_alias_statement(self, node: Node) -> str:
        left = parts(node.child_by_field_name("left"))[0]
        with self.local_scope(node):
            self.type_parameters(child_of_kind(left, "type_parameter"))
            value = self.on_type(node.child_by_field_name("right"))
        self.assign((parts(left) or [left])[0], value.removesuffix(INSTANCE))
        return UNKNOWN

    def on_class_definition(self, node: Node, decorated: Node = None) -> str:
        field, name = node.child_by_field_name, self.field_text(node, "name")
        declaration = self.declare(name, "class", decorated or node, LOCAL * self.is_inside_function())
        scope = len(self.declarations) - 1
        around = self.closure, self.method_of
        closure = dict(self.locals if self.in_function else self.closure)
        if self.in_function:
            closure[name] = f"{CLASS}{scope}"
        with self.inside(scope):
            self.decorators(decorated)
            self.closure = closure | self.type_parameters(field("type_parameters"))
            # In `class A(A)`, the base is what the name meant until now.
            earlier = [
                at for at, line in enumerate(self.imports) if line.alias == name and not line.flags & BINDS_LOCALLY
            ]
            if earlier and name not in self.locals:
                self.locals[name] = f"{IMPORTED}{earlier[-1]}"
            declaration.bases = tuple(filter(None, map(self.base_class, parts(field("superclasses")))))
            self.locals = dict(self.closure)
            self.body(field("body"))
        self.closure, self.method_of = around
        if self.in_function or self.scope:
            self.bind(name, f"{CLASS}{scope}")
        return UNKNOWN

    def base_class(self, node: Node) -> str:
        if node.type in ("keyword_argument", "dictionary_splat"):
            self.visit_as(kinds.TYPE, node)
            return ""
        for argument in node.children_by_field_name("subscript"):
            self.on_type(argument)
        chain = self.visit(node.child_by_field_name("value") if node.type == "subscript" else node)
        self.mark(chain, kinds.EXTENDS)
        return chain

    def on_function_definition(self, node: Node, decorated: Node = None) -> str:
        field, name = node.child_by_field_name, self.field_text(node, "name")
        is_method = not self.in_function and self.scope > 0
        member = None if self.in_function else Member(name, CONSTRUCTOR if is_method and name == "__init__" else METHOD)
        if self.in_function:
            self.bind(name, UNKNOWN)
        outside, around = self.locals, (self.method_of, self.globals, self.declared)
        self.locals = self.closure if is_method else outside
        with self.function_scope(node, member):
            inside, body = self.locals, field("body")
            if is_method:  # a method's header sees the names of its class, but its body does not
                inside[SELF] = f"{INSTANCE_OF}{self.scope}"
                self.locals, self.method_of = ChainMap({SELF: inside[SELF]}, outside), self.scope  # type: ignore[assignment]
            decorators = self.decorators(decorated) if decorated else []
            if generics := field("type_parameters"):
                inside.update(self.type_parameters(generics))
            parameters = [self.parameter(child) for child in parts(field("parameters"))]
            if is_method and parameters and "staticmethod" not in decorators:
                on_class = "classmethod" in decorators or name in ("__new__", "__init_subclass__")
                parameters[0] = parameters[0][0], f"{CLASS if on_class else INSTANCE_OF}{self.scope}"
            result = self.on_type(written) if (written := field("return_type")) else UNKNOWN
            inside.update(parameters)
            self.locals, self.declared = inside, {key for key, chain in parameters if chain != UNKNOWN}
            self.scope_start = body.start_byte if body else node.end_byte
            if member:
                self.describe(member, decorators, result, [chain for _, chain in parameters[is_method:]])
            self.body(body)
        self.locals, (self.method_of, self.globals, self.declared) = outside, around
        if is_method:
            outside[name] = f"{CLASS}{self.scope}.{name}"
        return UNKNOWN

    def describe(self, member: Member, decorators: list[str], result: str, parameters: list[str]) -> None:
        member.type = "" if result == UNKNOWN else result
        member.parameters = (*parameters, result)
        member.flags |= PROPERTY * any(
            name.endswith(("property", "setter", "getter", "deleter")) for name in decorators
        )
        member.flags |= IMPLIED * ("overload" in decorators)
        member.flags |= PRIVATE * (member.name.startswith("__") and not member.name.endswith("__"))

    def parameter(self, node: Node) -> tuple[str, str]:
        kind = node.type
        if kind == "identifier":
            return self.spell(node), UNKNOWN
        self.visit(node.child_by_field_name("value"))
        name = self.spell(node.named_child(0)) if kind.endswith("_parameter") else self.spell(node)
        chain = self.on_type(written) if (written := node.child_by_field_name("type")) else UNKNOWN
        if name.startswith("*"):
            chain = FOREIGN if chain == UNKNOWN else chain + (MAPPING if name.startswith("**") else SEQUENCE)
        return name.lstrip("* "), chain

    def on_lambda(self, node: Node) -> str:
        with self.function_scope(node, None):
            self.locals.update([self.parameter(child) for child in parts(node.child_by_field_name("parameters"))])
            self.visit(node.child_by_field_name("body"))
        return UNKNOWN
