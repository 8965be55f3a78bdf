"""Walks types and the declarations of types. A type is read to its text in Go's notation."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Language

from riftmap.source.facts.outline import ABSTRACT, ALIAS, FIELD, IMPLIED, LOCAL, METHOD, TYPED, Declaration, Member
from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.go.vocabulary.notation import (
    DECLARED,
    EMBEDDED,
    OF_FUNCTION,
    OF_TYPE,
    TYPE_MARK,
    VALUE_MARK,
    Shape,
    compound,
    function_of,
)
from riftmap.source.languages.go.vocabulary.predeclared import BASIC_TYPES
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.walker import ChainWalker, Use, place

_KINDS = {"struct_type": "struct", "interface_type": "interface"}
_BARE_PARAMETER = re.compile(rf"{OF_FUNCTION}\d++(?!<)")


class GoSignature(NamedTuple):
    """`names` has the type of each named parameter and result."""

    text: str
    arity: int
    names: list[tuple[str, str]]


class GoTypeWalker(ChainWalker):
    """Go has one scope for types and values, so `locals` has both. A type's chain starts with `TYPE_MARK`."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.hidden: list[tuple[str, str | None]] = []  # each local, and what its name meant before
        self.qualifiers: set[str] = set()  # the names before a dot that are not local

    # Scopes. Go has one for nearly every statement, so they are undone and not copied.

    def bind(self, name: str, chain: str) -> None:
        """Declares a local from here on."""
        self.hidden.append((name, self.locals.get(name)))
        self.locals[name] = chain

    def unbind_to(self, count: int) -> None:
        """Ends the locals that were declared since `hidden` had so many."""
        hidden = self.hidden
        while len(hidden) > count:
            name, before = hidden.pop()
            if before is None:
                del self.locals[name]
            else:
                self.locals[name] = before

    # Types

    def type_text(self, node: Node) -> str:
        """Also notes the uses in the type."""
        reader = _READERS.get(node.type) if node is not None else None
        if reader is None:
            self.visit(node)
            return UNKNOWN
        return reader(self, node)

    def type_used_as(self, kind: int, node: Node) -> str:
        """Like `type_text`. If the type is a name, perhaps with arguments, its use is of that kind."""
        first = len(self.uses)
        text = self.type_text(node)
        if len(self.uses) > first and self.uses[first].start == node.start_byte:
            self.uses[first].kind = kind
        return text

    def named_type(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        local = self.locals.get(name)
        if local is not None:
            return local[1:] if local[0] == TYPE_MARK and "." not in local else UNKNOWN
        if name not in BASIC_TYPES:
            self.uses.append(Use(name, 1, kinds.TYPE, start, node.start_point[0] + 1))
        return name

    def qualified_type(self, node: Node) -> str:
        package = self.spell(node.child(0)) or UNKNOWN
        name = self.field_text(node, "name") or UNKNOWN
        self.qualifiers.add(package)
        self.uses.append(Use(f"{package}.{name}", 2, kinds.TYPE, node.start_byte, node.start_point[0] + 1))
        return f"{package}:{name}"

    def generic_type(self, node: Node) -> str:
        generic = self.type_text(node.child_by_field_name("type"))
        arguments = list(map(self.type_text, parts(node.child_by_field_name("type_arguments"))))
        return generic if "<" in generic else compound(generic, arguments)

    def pointer_type(self, node: Node) -> str:
        return compound(Shape.POINTER, [self.type_text(node.children[-1])])

    def slice_type(self, node: Node) -> str:
        return compound(Shape.SLICE, [self.type_text(node.child_by_field_name("element"))])

    def array_type(self, node: Node) -> str:
        self.visit(node.child_by_field_name("length"))
        return compound(Shape.ARRAY, [self.type_text(node.child_by_field_name("element"))])

    def map_type(self, node: Node) -> str:
        return compound(Shape.MAP, [self.type_text(node.child_by_field_name(name)) for name in ("key", "value")])

    def channel_type(self, node: Node) -> str:
        return compound(Shape.CHANNEL, [self.type_text(node.child_by_field_name("value"))])

    def function_type(self, node: Node) -> str:
        return self.signature(node).text

    def union_type(self, node: Node) -> str:
        """Also for what only wraps one type."""
        terms = list(map(self.type_text, parts(node)))
        return terms[0] if len(terms) == 1 else compound(Shape.UNION, terms)

    def anonymous_type(self, node: Node) -> str:
        """A struct or an interface without a name is a local class."""
        is_struct = node.type == "struct_type"
        if not parts(node.children[-1] if is_struct else node):
            return Shape.EMPTY_STRUCT if is_struct else Shape.EMPTY_INTERFACE
        text = f"{DECLARED}{len(self.declarations)}"
        self.type_body(self.declare("", _KINDS[node.type], node, LOCAL), node)
        return text

    # Signatures

    def signature(self, node: Node) -> GoSignature:
        """Of any node with the fields `parameters` and `result`."""
        names: list[tuple[str, str]] = []
        parameters = self.parameter_types(node.child_by_field_name("parameters"), names)
        result = node.child_by_field_name("result")
        if result is None or result.type == "parameter_list":
            results = self.parameter_types(result, names)
        else:
            results = [self.type_text(result)]
        return GoSignature(function_of(parameters, results), len(parameters), names)

    def parameter_types(self, node: Node, names: list[tuple[str, str]]) -> list[str]:
        """Adds to `names`."""
        types = []
        for parameter in parts(node):
            text = self.type_text(parameter.child_by_field_name("type"))
            if parameter.type == "variadic_parameter_declaration":
                text = compound(Shape.VARIADIC, [text])
            own = parameter.children_by_field_name("name")
            for name in own:
                names.append((self.text[name.start_byte : name.end_byte], text))
            types += [text] * (len(own) or 1)
        return types

    def type_parameters(self, node: Node, owner: str = "") -> tuple[str, ...]:
        """Binds those of the type `owner`, or else of a function, and returns their constraints."""
        groups = parts(node.child_by_field_name("type_parameters"))
        if not groups:
            return ()
        names = [self.spell(name) for group in groups for name in group.children_by_field_name("name")]
        for number, name in enumerate(names):
            self.bind(name, TYPE_MARK + (type_parameter(number, owner) if owner else f"{OF_FUNCTION}{number}"))
        constraints = []
        for group in groups:
            constraints += [self.type_text(group.child_by_field_name("type"))] * len(
                group.children_by_field_name("name")
            )
        if not owner:
            self._bind_with_constraints(names, constraints)
        return tuple(constraints)

    def _bind_with_constraints(self, names: list[str], constraints: list[str]) -> None:
        """In `[S ~[]E, E Item]`, the text of `S` also has the constraint of `E`."""
        heads = [f"{OF_FUNCTION}{number}" for number in range(len(names))]
        shallow = {head: compound(head, [text]) for head, text in zip(heads, constraints, strict=True)}
        for name, head, text in zip(names, heads, constraints, strict=True):
            deep = _BARE_PARAMETER.sub(lambda bare: shallow.get(bare[0], UNKNOWN), text)
            self.bind(name, TYPE_MARK + compound(head, [deep]))

    # Declarations

    def on_type_spec(self, node: Node) -> str:
        name = self.field_text(node, "name") or "_"
        body = node.child_by_field_name("type")
        number = len(self.declarations)
        declaration = self.declare(name, _KINDS.get(body.type, "type"), node, LOCAL * self.in_function)
        if self.in_function:
            name_in_types = f"{DECLARED}{number}"
            self.bind(name, TYPE_MARK + name_in_types)
            self._define_type(declaration, node, name_in_types)
        else:
            with self.inside(number):
                self._define_type(declaration, node, name)
        return UNKNOWN

    def _define_type(self, declaration: Declaration, node: Node, owner: str) -> None:
        outer_locals = len(self.hidden)
        declaration.type_parameters = self.type_parameters(node, owner)
        self.type_body(declaration, node.child_by_field_name("type"))
        self.unbind_to(outer_locals)

    def on_type_alias(self, node: Node) -> str:
        name = self.field_text(node, "name")
        outer_locals = len(self.hidden)
        self.type_parameters(node)
        chain = TYPE_MARK + self.type_text(node.child_by_field_name("type"))
        self.unbind_to(outer_locals)
        if self.in_function:
            self.bind(name, chain)
        else:
            self.add_member(Member(name, FIELD, ALIAS | IMPLIED, chain))
        return UNKNOWN

    def type_body(self, declaration: Declaration, node: Node) -> None:
        """`bases` gets what an interface embeds, or the type that a declaration of the kind `type` is defined by."""
        if declaration.kind == "struct":
            for field in parts(node.children[-1]):
                self._field(declaration, field)
        elif declaration.kind == "interface":
            declaration.bases = tuple(filter(None, [self._interface_part(declaration, each) for each in parts(node)]))
        else:
            declaration.bases = (self.type_text(node),)

    def _field(self, struct: Declaration, node: Node) -> None:
        names = node.children_by_field_name("name")
        written = node.child_by_field_name("type")
        if names:
            chain = VALUE_MARK + self.type_text(written)
            spelt = map(self.spell, names)
            struct.members += [place(Member(name, FIELD, TYPED, chain), node) for name in spelt if name != "_"]
        elif written is not None:
            # The linker turns `implements` into `extends` where the embedded type is no interface.
            text = self.type_used_as(kinds.TYPE if struct.flags & LOCAL else kinds.IMPLEMENTS, written)
            name = self.spell(written).partition("[")[0].rpartition(".")[2].strip()
            struct.members.append(Member(name, FIELD, TYPED | IMPLIED | EMBEDDED, VALUE_MARK + text))

    def _interface_part(self, interface: Declaration, node: Node) -> str:
        """Declares a method, or returns the text of what is embedded."""
        if node.type != "method_elem":
            terms = parts(node)
            extends = len(terms) == 1 and not interface.flags & LOCAL
            return self.type_used_as(kinds.EXTENDS, terms[0]) if extends else self.type_text(node)
        method = Member(self.field_text(node, "name"), METHOD, ABSTRACT)
        if interface.flags & LOCAL:
            interface.members.append(method)
            declare_signature(method, self.signature(node))
        else:
            with self.function_scope(node, method):
                declare_signature(method, self.signature(node))
        return ""


def type_parameter(number: int, owner: str) -> str:
    """The text of one of a type's. Each method may call it by another name."""
    return compound(f"{OF_TYPE}{number}", [owner])


def declare_signature(function: Member, signature: GoSignature) -> None:
    """A function's `type` is that of the function as a value."""
    function.type = VALUE_MARK + signature.text
    function.arity = signature.arity
    function.flags |= TYPED


_READERS: dict[str, Callable[[GoTypeWalker, Node], str]] = {
    "type_identifier": GoTypeWalker.named_type,
    "qualified_type": GoTypeWalker.qualified_type,
    "generic_type": GoTypeWalker.generic_type,
    "pointer_type": GoTypeWalker.pointer_type,
    "slice_type": GoTypeWalker.slice_type,
    "array_type": GoTypeWalker.array_type,
    "implicit_length_array_type": GoTypeWalker.array_type,
    "map_type": GoTypeWalker.map_type,
    "channel_type": GoTypeWalker.channel_type,
    "function_type": GoTypeWalker.function_type,
    "struct_type": GoTypeWalker.anonymous_type,
    "interface_type": GoTypeWalker.anonymous_type,
    "parenthesized_type": GoTypeWalker.union_type,
    "negated_type": GoTypeWalker.union_type,
    "type_elem": GoTypeWalker.union_type,
    "type_constraint": GoTypeWalker.union_type,
}
