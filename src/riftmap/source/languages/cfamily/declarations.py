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
    OPENS_NAMESPACE,
    PRIVATE,
    SPECIALISED,
    TYPED,
    UNSCOPED,
    VARIADIC,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.cfamily.code import CCodeWalker, CParameter
from riftmap.source.languages.cfamily.signatures import is_variadic, signature_of
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.body import IF_CONSTRUCTOR
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.things import CONTAINER_KINDS
from riftmap.source.linking.chains.walker import Use, declare_types, place

_KINDS = {
    "class_specifier": "class",
    "struct_specifier": "struct",
    "union_specifier": "struct",
    "enum_specifier": "enum",
}
_CLASS_NAMES = ("type_identifier", "qualified_identifier", "template_type")


class CDeclarationWalker(CCodeWalker):
    """Everything outside functions, and the declarations inside them."""

    is_cpp = False
    access = 0  # INTERNAL in an unnamed namespace; PRIVATE after `private:`
    in_template: Node = None  # the `template<...>` in front of what is being declared
    members_before_definition = -1  # of the scope around, when a method was last defined outside its class

    def is_in_class(self) -> bool:
        """Whether what is declared now is a member."""
        return self.declarations[self.scope].kind not in CONTAINER_KINDS

    def on_namespace_definition(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        body = node.child_by_field_name("body")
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

    def alias(self, name: str, chain: str) -> None:
        """Declares another name for a type, a function or a namespace."""
        if self.in_function:
            self.locals[name] = chain
        else:
            self.add_member(Member(name, FIELD, ALIAS | IMPLIED, chain if notation.is_known(chain) else ""))

    def dotted(self, node: Node) -> str:
        """A qualified name as a chain."""
        return notation.dotted(map(self.plain_name, self.name_parts(node)))

    def on_using_declaration(self, node: Node) -> str:
        self.mark_import(node)
        named = parts(node)
        if child_of_kind(node, "namespace", "enum"):
            self.add_member(Member("", FIELD, OPENS_NAMESPACE | IMPLIED, self.dotted(named[-1]) if named else ""))
        elif named and not self.is_in_class():
            self.alias(self.plain_name(self.name_parts(named[-1])[-1]), self.dotted(named[-1]))
        return UNKNOWN

    def on_namespace_alias_definition(self, node: Node) -> str:
        self.mark_import(node)
        name, *target = parts(node)
        written = "".join(self.spell(target[-1] if target else None).split())
        self.alias(self.spell(name), notation.dotted(written.strip(":").split("::")) or UNKNOWN)
        return UNKNOWN

    def on_alias_declaration(self, node: Node) -> str:
        self.alias(self.field_text(node, "name"), self.visit(node.child_by_field_name("type")))
        return UNKNOWN

    def on_concept_definition(self, node: Node) -> str:
        self.alias(self.field_text(node, "name"), UNKNOWN)
        return UNKNOWN

    def on_type_definition(self, node: Node) -> str:
        written = node.child_by_field_name("type")
        names = []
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
        around = self.in_template
        self.in_template = around or node
        listed = node.child_by_field_name("parameters")
        with self.local_scope(node):
            for parameter in parts(listed):
                field = parameter.child_by_field_name
                self.visit(field("type") or field("default_type"))
                name = field("name") or self.unwrap(field("declarator")).name
                self.locals[self.spell(name or child_of_kind(parameter, "type_identifier"))] = UNKNOWN
            for child in node.named_children:
                if child != listed:
                    self.visit(child)
        self.in_template = around
        return UNKNOWN

    def on_friend_declaration(self, node: Node) -> str:
        """A friend is no member. The body of one that is defined here counts as the class's code."""
        with self.function_scope(node, None):
            return self.descend(node) if child_of_kind(node, "function_definition") else UNKNOWN

    def on_class_specifier(self, node: Node, typedef: str = "") -> str:
        name = node.child_by_field_name("name")
        body = node.child_by_field_name("body")
        if body is None:
            return self.mention_of_class(node, name)
        if name is None and not typedef and (self.is_in_class() or node.type == "enum_specifier"):
            self.descend(body)  # its members belong to the scope around it
            return notation.declared(self.scope) if self.is_in_class() else UNKNOWN
        *qualifiers, last = self.name_parts(name)
        own = self.plain_name(last) if name else typedef
        is_local = self.in_function or not own or (self.is_in_class() and self.declarations[self.scope].flags & LOCAL)
        declaration = self.declare(own, _KINDS[node.type], self.in_template or node, LOCAL * bool(is_local))
        declaration.namespace = notation.dotted(map(self.plain_name, qualifiers))
        declaration.flags |= self.access & INTERNAL
        declaration.flags |= SPECIALISED * (name is not None and last.type == "template_type")
        declaration.flags |= UNSCOPED * (declaration.kind == "enum" and not child_of_kind(node, "class", "struct"))
        scope = len(self.declarations) - 1
        chain = notation.declared(scope)
        if self.in_function:
            self.locals[own] = chain
            self.bind_type(own, chain)
        self.class_body(node, scope)
        if self.in_function and declaration.flags & UNSCOPED:
            self.locals.update((member.name, UNKNOWN) for member in declaration.members)
        return chain

    on_struct_specifier = on_union_specifier = on_enum_specifier = on_class_specifier

    def class_body(self, node: Node, scope: int) -> None:
        """Walks the bases and the members."""
        declaration = self.declarations[scope]
        access = self.access
        template = self.in_template
        self.access = PRIVATE * (declaration.kind == "class")
        self.in_template = None
        with self.inside(scope):
            self.this = scope
            bases = parts(child_of_kind(node, "base_class_clause"))
            declaration.bases = tuple(self.base_class(base) for base in bases if base.type != "access_specifier")
            self.descend(node.child_by_field_name("body"))
        self.access = access
        self.in_template = template

    def mention_of_class(self, node: Node, name: Node) -> str:
        """For `struct name` without a body."""
        if name is None or name.type != "type_identifier":
            return self.visit(name)
        following = node.next_sibling
        if following is not None and following.type == ";" and not self.in_function:
            self.add_member(Member(self.spell(name), FIELD, IMPLIED | FORWARD))
            return UNKNOWN
        tag = self.spell(name)
        return self.use_text(self.local_types.get(tag) or notation.tagged(tag), name.start_point[0] + 1, kinds.TYPE)

    def base_class(self, node: Node) -> str:
        """Its chain, without template arguments."""
        first = len(self.uses)
        self.visit(node)
        dotted = self.dotted(node)
        root = notation.root_of(dotted)
        chain = notation.with_root(dotted, self.locals.get(root, root))
        for use in self.uses[first:]:
            if use.chain == chain:
                use.kind = kinds.EXTENDS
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
            self.add_member(place(Member(self.field_text(node, "name"), FIELD, flags), node))
        return UNKNOWN

    def storage(self, node: Node) -> int:
        """The flags that a declaration has by its place and its keywords."""
        flags = self.access
        for child in node.named_children:
            if child.type == "storage_class_specifier":
                flags |= {"static": INTERNAL, "extern": ABSTRACT}.get(self.spell(child), 0)
        return flags

    def on_declaration(self, node: Node) -> str:
        written = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        if self.in_function:
            return self.local_declaration(node, written, declarators)
        chain = ""
        for declarator in declarators:
            name, function, value = self.unwrap(declarator)
            if function:
                self.function(node, name, function, None)
                continue
            chain = chain or self.visit(written)
            if chain == UNKNOWN and value is not None and value.type == "lambda_expression":
                self.named_lambda(node, self.spell(name), value)
                continue
            given = self.visit(value or node.child_by_field_name("default_value"))
            if name is not None and name.type != "qualified_identifier":
                known = given if chain == UNKNOWN else notation.value_of_type(chain)
                flags = self.storage(node) & ~ABSTRACT if value else self.storage(node)  # `extern int n = 1;` defines
                self.add_member(place(Member(self.spell(name), FIELD, flags | TYPED, known), node))
        if not declarators:
            self.visit(written)
        return UNKNOWN

    on_field_declaration = on_declaration

    def named_lambda(self, declaration: Node, name: str, node: Node) -> None:
        """Outside functions, `auto f = [] {};` is a function like any other."""
        member = Member(name, METHOD, self.storage(declaration))
        with self.function_scope(node, member, self.in_template or declaration):
            if declarator := node.child_by_field_name("declarator"):
                self.bind_parameters(self.header(member, None, declarator))
            self.visit(node.child_by_field_name("body"))

    def may_construct(self, chain: str, arguments: Node, node: Node, kind: int) -> None:
        """Notes a call that only the linker can tell from a plain variable's initialisation."""
        if notation.can_lead_into_project(chain) and notation.has_only_names(chain):
            call = notation.call_of(chain, len(parts(arguments)))
            self.uses.append(Use(call, 1, kind | IF_CONSTRUCTOR, -1, node.start_point[0] + 1))

    def local_declaration(self, node: Node, written: Node, declarators: list[Node]) -> str:
        """Binds the variables of a declaration in a function."""
        arguments = self.constructor_arguments(declarators[0]) if declarators else None
        is_object = arguments is not None and written is not None and written.type in _CLASS_NAMES
        chain = self.constructed(written, arguments, kinds.TYPE) if is_object else self.visit(written)
        is_extern = self.text[node.start_byte : node.start_byte + 7] == "extern "
        for declarator in declarators:
            if self.is_cpp and declarator.type == "identifier" and not is_extern:
                self.may_construct(chain, None, declarator, kinds.CREATE)
            name, function, value = self.unwrap(declarator)
            if function:  # `Lock held(mutex);` looks like a function's declaration
                self.parameters(function)
            given = self.visit(value or node.child_by_field_name("value"))
            if not is_extern and not (function and not parts(function.child_by_field_name("parameters"))):
                self.declare_local(name, given if chain == UNKNOWN else notation.value_of_type(chain))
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
        """A function's definition or, without a body, its declaration."""
        *qualifiers, last = self.name_parts(name)
        own = self.plain_name(last)
        written = node.child_by_field_name("type")
        owner = self.plain_name(qualifiers[-1]) if qualifiers else self.declarations[self.scope].name
        if written is None and body is None and own != owner and last.type == "identifier":
            self.use_text(own, node.start_point[0] + 1, kinds.CALL)  # a macro such as `DECLARE(Type, name);`
            return
        is_constructor = own == owner and written is None
        member = Member("" if is_constructor else own, CONSTRUCTOR if is_constructor else METHOD, self.storage(node))
        member.flags |= ABSTRACT * (body is None) | PRIVATE * own.startswith("~")
        whole = self.in_template or node
        with self.defining(qualifiers, whole), self.function_scope(node, None if self.in_function else member, whole):
            template = self.in_template
            self.in_template = None
            parameters = self.header(member, written, function)
            if body is not None:
                self.initialisers(child_of_kind(node, "field_initializer_list"), parameters)
                self.visit(body)
            self.in_template = template

    def header(self, member: Member, written: Node, function: Node) -> list[CParameter]:
        """Walks the result's type, which is `written`, and the parameters."""
        result = self.visit(written)
        parameters = self.parameters(function)
        if trailing := child_of_kind(function, "trailing_return_type"):
            result = self.inner(trailing)
        chains = [parameter.chain for parameter in parameters]
        declare_types(member, chains, UNKNOWN if result == UNKNOWN else notation.value_of_type(result))
        has_pack = bool(parameters) and parameters[-1].node.type == "variadic_parameter_declaration"
        has_dots = is_variadic(function)
        member.optional = sum(parameter.is_optional for parameter in parameters) + has_pack
        member.arity += has_dots
        member.flags |= VARIADIC * (has_pack or has_dots)
        if self.is_cpp:
            member.signature = signature_of(function, parameters, self.text)
        return parameters

    def initialisers(self, listed: Node, parameters: list[CParameter]) -> None:
        """Binds the parameters, which hide no field on the left of a constructor's initialiser."""
        initialisers = [parts(each) for each in parts(listed)]
        for children in filter(None, initialisers):
            name = children[0]
            chain = self.use_text(self.dotted(name), name.start_point[0] + 1, kinds.ACCESS | kinds.WRITES)
            self.may_construct(chain, children[-1], name, kinds.CALL)
        self.bind_parameters(parameters)
        for children in initialisers:
            for arguments in children[1:]:
                self.visit(arguments)

    @contextmanager
    def defining(self, qualifiers: list[Node], node: Node) -> Iterator[None]:
        """Methods that are defined outside their class get a scope that the linker joins to the class."""
        if not qualifiers or self.in_function:
            yield
            return
        name = notation.dotted(map(self.plain_name, qualifiers))
        last = self.declarations[-1]
        free_members = len(self.declarations[self.scope].members)
        follows = last.kind == "definition" and last.name == name and last.outer == self.scope
        if follows and self.members_before_definition == free_members:
            last.end_line = node.end_point[0] + 1
        else:
            self.declare(name, "definition", node)
        scope = len(self.declarations) - 1
        with self.inside(scope):
            self.this = scope
            yield
        self.members_before_definition = free_members
