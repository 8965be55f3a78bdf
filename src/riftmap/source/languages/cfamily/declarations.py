"""The namespaces, classes, functions and variables of C and C++ as facts."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from riftmap.source.facts.outline import (
    ABSTRACT,
    ALIAS,
    CONSTRUCTOR,
    FIELD,
    FORWARD,
    IMPLIED,
    INTERNAL,
    LOCAL,
    METHOD,
    PRIVATE,
    SPECIALISED,
    UNSCOPED,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.cfamily.code import CodeWalker
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import CLASS, INSTANCE, UNKNOWN

TAG = "tag "  # before a name that follows `struct`, `union` or `enum`
USING_NAMESPACE = "*"
_KINDS = {
    "class_specifier": "class",
    "struct_specifier": "struct",
    "union_specifier": "struct",
    "enum_specifier": "enum",
}
_CLASS_NAMES = ("type_identifier", "qualified_identifier", "template_type")
_CONTAINERS = ("file", "namespace", "definition")


class DeclarationWalker(CodeWalker):
    # INTERNAL in an unnamed namespace; PRIVATE after `private:`.
    access = 0
    in_template: Node = None

    def is_in_class(self) -> bool:
        return self.declarations[self.scope].kind not in _CONTAINERS

    def on_namespace_definition(self, node: Node) -> str:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        self.import_lines += [(node.start_point[0] + 1,) * 2, (node.end_point[0] + 1,) * 2]
        around = self.access
        self.access |= INTERNAL * (name is None)
        with ExitStack() as scopes:
            for part in self.spell(name).split("::") if name and node.child(0).type != "inline" else ():
                self.declare(part.strip(), "namespace", node, LOCAL)
                scopes.enter_context(self.inside(len(self.declarations) - 1))
            self.visit(body)
        self.access = around
        return UNKNOWN

    def alias(self, name: str, chain: str, flags: int = ALIAS) -> None:
        if self.in_function and name != USING_NAMESPACE:
            self.locals[name] = chain
        else:
            self.add_member(Member(name, FIELD, flags | IMPLIED, "" if chain[0] == UNKNOWN else chain))

    def dotted(self, node: Node) -> str:
        return ".".join(map(self.plain_name, self.name_parts(node)))

    def on_using_declaration(self, node: Node) -> str:
        self.mark_import(node)
        named = parts(node)
        if child_of_kind(node, "namespace", "enum"):
            self.alias(USING_NAMESPACE, self.dotted(named[-1]) if named else UNKNOWN, 0)
        elif named and not self.is_in_class():
            self.alias(self.plain_name(self.name_parts(named[-1])[-1]), self.dotted(named[-1]))
        return UNKNOWN

    def on_namespace_alias_definition(self, node: Node) -> str:
        self.mark_import(node)
        name, *target = parts(node)
        self.alias(
            self.spell(name),
            "".join(self.spell(target[-1] if target else None).split()).strip(":").replace("::", ".") or UNKNOWN,
        )
        return UNKNOWN

    def on_alias_declaration(self, node: Node) -> str:
        self.alias(self.field_text(node, "name"), self.visit(node.child_by_field_name("type")))
        return UNKNOWN

    def on_concept_definition(self, node: Node) -> str:
        self.alias(self.field_text(node, "name"), UNKNOWN)
        return UNKNOWN

    def on_type_definition(self, node: Node) -> str:
        written, names = node.child_by_field_name("type"), []
        for declarator in node.children_by_field_name("declarator"):
            name, function, _ = self.unwrap(declarator)
            names.append(self.spell(name))
            if function:
                self.parameters(function)
        is_class = written is not None and written.type in _KINDS
        chain = self.on_class_specifier(written, names[0] if names else "") if is_class else self.visit(written)
        for name in names:
            self.alias(name, chain)
        return UNKNOWN

    def on_template_declaration(self, node: Node) -> str:
        around = self.locals, self.in_template
        self.locals, self.in_template = dict(self.locals), self.in_template or node
        listed = node.child_by_field_name("parameters")
        for parameter in parts(listed):
            self.visit(parameter.child_by_field_name("type") or parameter.child_by_field_name("default_type"))
            name = parameter.child_by_field_name("name") or self.unwrap(parameter.child_by_field_name("declarator"))[0]
            self.locals[self.spell(name or child_of_kind(parameter, "type_identifier"))] = UNKNOWN
        for child in node.named_children:
            if child != listed:
                self.visit(child)
        self.locals, self.in_template = around
        return UNKNOWN

    def on_friend_declaration(self, node: Node) -> str:
        """A friend is no member. The body of one that is defined here counts as the class's code."""
        with self.function_scope(node, None):
            return self.descend(node) if child_of_kind(node, "function_definition") else UNKNOWN

    def on_class_specifier(self, node: Node, typedef: str = "") -> str:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is None:
            return self.mention_of_class(node, name)
        if name is None and not typedef and (self.is_in_class() or node.type == "enum_specifier"):
            self.descend(body)  # its members belong to the scope around it
            return f"{CLASS}{self.scope}" if self.is_in_class() else UNKNOWN
        *qualifiers, last = self.name_parts(name)
        own = self.plain_name(last) if name else typedef
        is_local = self.in_function or not own or (self.is_in_class() and self.declarations[self.scope].flags & LOCAL)
        declaration = self.declare(own, _KINDS[node.type], self.in_template or node, LOCAL * bool(is_local))
        declaration.namespace = ".".join(map(self.plain_name, qualifiers))
        declaration.flags |= self.access & INTERNAL
        declaration.flags |= SPECIALISED * (name is not None and last.type == "template_type")
        declaration.flags |= UNSCOPED * (declaration.kind == "enum" and not child_of_kind(node, "class", "struct"))
        scope, around = len(self.declarations) - 1, (self.this, self.access, self.in_template)
        if self.in_function:
            self.locals[own] = self.locals[TAG + own] = f"{CLASS}{scope}"
        self.this, self.access, self.in_template = scope, PRIVATE * (declaration.kind == "class"), None
        with self.inside(scope):
            bases = parts(child_of_kind(node, "base_class_clause"))
            declaration.bases = tuple(self.base_class(base) for base in bases if base.type != "access_specifier")
            self.descend(body)
        self.this, self.access, self.in_template = around
        if self.in_function and declaration.flags & UNSCOPED:
            self.locals.update((member.name, UNKNOWN) for member in declaration.members)
        return f"{CLASS}{scope}"

    on_struct_specifier = on_union_specifier = on_enum_specifier = on_class_specifier

    def mention_of_class(self, node: Node, name: Node) -> str:
        if name is None or name.type != "type_identifier":
            return self.visit(name)
        following = node.next_sibling
        if following is not None and following.type == ";" and not self.in_function:
            self.add_member(Member(self.spell(name), FIELD, IMPLIED | FORWARD))
            return UNKNOWN
        return self.use_text(TAG + self.spell(name), name.start_point[0] + 1, kinds.TYPE)

    def base_class(self, node: Node) -> str:
        first = len(self.uses)
        self.visit(node)
        dotted = self.dotted(node)
        root, dot, rest = dotted.partition(".")
        chain = self.locals.get(root, root) + dot + rest
        for use in self.uses[first:]:
            if use[0] == chain:
                use[2] = kinds.EXTENDS
        return chain

    def on_access_specifier(self, node: Node) -> str:
        self.access = PRIVATE * self.spell(node).startswith("private")
        return UNKNOWN

    def on_enumerator(self, node: Node) -> str:
        self.visit(node.child_by_field_name("value"))
        if self.in_function:
            self.locals[self.field_text(node, "name")] = UNKNOWN
        else:
            flags = 0 if self.declarations[self.scope].kind == "enum" else IMPLIED
            self.add_member(Member(self.field_text(node, "name"), FIELD, flags))
        return UNKNOWN

    def storage(self, node: Node) -> int:
        flags = self.access
        for child in node.named_children:
            if child.type == "storage_class_specifier":
                flags |= {"static": INTERNAL, "extern": ABSTRACT}.get(self.spell(child), 0)
        return flags

    def on_declaration(self, node: Node) -> str:
        written, declarators = node.child_by_field_name("type"), node.children_by_field_name("declarator")
        if self.in_function:
            return self.local_declaration(node, written, declarators)
        chain = ""
        for declarator in declarators:
            name, function, value = self.unwrap(declarator)
            if function:
                self.function(node, name, function, None)
                continue
            chain = chain or self.visit(written)
            given = self.visit(value or node.child_by_field_name("default_value"))
            if name is not None and name.type != "qualified_identifier":
                known = given if chain == UNKNOWN else chain + INSTANCE
                flags = self.storage(node) & ~ABSTRACT if value else self.storage(node)  # `extern int n = 1;` defines
                self.add_member(Member(self.spell(name), FIELD, flags, known, (known,)))
        if not declarators:
            self.visit(written)
        return UNKNOWN

    on_field_declaration = on_declaration

    def local_declaration(self, node: Node, written: Node, declarators: list[Node]) -> str:
        arguments = self.constructor_arguments(declarators[0]) if declarators else None
        is_object = arguments is not None and written is not None and written.type in _CLASS_NAMES
        chain = self.constructed(written, arguments, kinds.TYPE) if is_object else self.visit(written)
        is_extern = self.text[node.start_byte : node.start_byte + 7] == "extern "
        for declarator in declarators:
            name, function, value = self.unwrap(declarator)
            if function:  # `Lock held(mutex);` looks like a function's declaration
                self.parameters(function)
            given = self.visit(value or node.child_by_field_name("value"))
            if not is_extern and not (function and not parts(function.child_by_field_name("parameters"))):
                self.declare_local(name, given if chain == UNKNOWN else chain + INSTANCE)
        return UNKNOWN

    def constructor_arguments(self, declarator: Node) -> Node:
        """Those of `a(1)`, `a{1}` or `a(b)`, which the grammar takes for a function. None if it has no such form."""
        if declarator.child_count != 2 or declarator.child(0).type != "identifier":
            return None
        arguments = declarator.child(1)
        return arguments if arguments.type == "initializer_list" or parts(arguments) else None

    def on_function_definition(self, node: Node) -> str:
        name, function, _ = self.unwrap(node.child_by_field_name("declarator"))
        body = node.child_by_field_name("body") or child_of_kind(node, "try_statement")
        if function is None or name is None:  # a macro that opens a block
            self.visit(node.child_by_field_name("type"))
            with self.function_scope(node, None):
                return self.visit(body)
        if not child_of_kind(node, "delete_method_clause"):
            self.function(node, name, function, body)
        return UNKNOWN

    def function(self, node: Node, name: Node, function: Node, body: Node) -> None:
        *qualifiers, last = self.name_parts(name)
        own, written = self.plain_name(last), node.child_by_field_name("type")
        owner = self.plain_name(qualifiers[-1]) if qualifiers else self.declarations[self.scope].name
        if written is None and body is None and own != owner and last.type == "identifier":
            self.use_text(own, node.start_point[0] + 1, kinds.CALL)  # a macro such as `DECLARE(Type, name);`
            return
        is_constructor = own == owner and written is None
        member = Member("" if is_constructor else own, CONSTRUCTOR if is_constructor else METHOD, self.storage(node))
        member.flags |= ABSTRACT * (body is None) | PRIVATE * own.startswith("destroy ")
        with (
            self.defining(qualifiers, self.in_template or node),
            self.function_scope(node, None if self.in_function else member),
        ):
            around, self.in_template = self.in_template, None
            result = self.visit(written)
            parameters = self.parameters(function)
            if trailing := child_of_kind(function, "trailing_return_type"):
                result = self.inner(trailing)
            member.type = "" if result == UNKNOWN else result + INSTANCE
            member.parameters = (*[chain for _, chain, _ in parameters], member.type or UNKNOWN)
            member.optional = sum(optional for _, _, optional in parameters)
            if body is not None:
                self.initialisers(child_of_kind(node, "field_initializer_list"), parameters)
                self.visit(body)
            self.in_template = around

    def initialisers(self, listed: Node, parameters: list[tuple[str, str, bool]]) -> None:
        initialisers = [parts(each) for each in parts(listed)]
        for name, *_ in filter(None, initialisers):
            self.use_text(self.dotted(name), name.start_point[0] + 1, kinds.ACCESS | kinds.WRITES)
        self.locals.update((name, chain if chain[0] != UNKNOWN else UNKNOWN) for name, chain, _ in parameters)
        for children in initialisers:
            for arguments in children[1:]:
                self.visit(arguments)

    @contextmanager
    def defining(self, qualifiers: list[Node], node: Node) -> Iterator[None]:
        """Methods that are defined outside their class get a scope that the linker joins to the class."""
        if not qualifiers or self.in_function:
            yield
            return
        name, last = ".".join(map(self.plain_name, qualifiers)), self.declarations[-1]
        follows = last.kind == "definition" and last.name == name and last.outer == self.scope
        if follows and self.last_definition == self.free_members():
            last.end_line = node.end_point[0] + 1
        else:
            self.declare(name, "definition", node)
        around, self.this = self.this, len(self.declarations) - 1
        with self.inside(self.this):
            yield
        self.this, self.last_definition = around, self.free_members()

    last_definition = -1

    def free_members(self) -> int:
        return len(self.declarations[self.scope].members)
