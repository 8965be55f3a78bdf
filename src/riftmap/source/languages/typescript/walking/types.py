"""TypeScript's types as uses, and as the chain of the value that they describe."""

from collections.abc import Iterable

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.languages.typescript.checker import terms
from riftmap.source.languages.typescript.checker.terms import ScriptBody, TermTable
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN, is_known
from riftmap.source.linking.chains.walker import ChainWalker, Use

IN_TYPE = kinds.TYPE | kinds.FOR_TYPES
# A value of such a type has no member that one of its first argument lacks, and a promise counts as what it promises.
_TRANSPARENT = frozenset("Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Exclude".split())
_WITHOUT_MEMBERS = frozenset({"any", "unknown", "void", "never", "object"})
_UNDEFINED = notation.value_of_type("undefined")
_UNNAMED_SIGNATURES = {"call_signature": terms.CALL_SIGNATURE, "construct_signature": terms.CONSTRUCT_SIGNATURE}


class ScriptTypeWalker(ChainWalker):
    """Types have other names than values, so the local ones are in `local_types`."""

    on_this_type = ChainWalker.on_this
    on_optional_type = on_type_predicate_annotation = on_parenthesized_type = on_readonly_type = ChainWalker.inner

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.terms = TermTable()
        self.inferred: dict[str, str] = {}  # the type parameters that `infer` has declared in the present pattern

    def finish(self) -> ScriptBody:
        body = super().finish()
        self.terms.publish(self.declarations)
        return ScriptBody(body.expressions, body.units, self.terms.texts)

    def plain(self, node: Node) -> str:
        """Without its quotes, if it has any."""
        text = self.text[node.start_byte : node.end_byte] if node is not None else ""
        return text[1:-1] if text.startswith(("'", '"')) else text

    def name_of(self, key: Node) -> str:
        """A property, an import and an export may have any string for a name."""
        text = self.plain(key)
        return text if text.isidentifier() else notation.as_name(text)

    def combined(self, kind: str, chains: Iterable[str]) -> str:
        """A union, an intersection or layers of those that are known."""
        known = [chain for chain in dict.fromkeys(chains) if is_known(chain)]
        return self.terms.add(kind, *known) if len(known) > 1 else known[0] if known else UNKNOWN

    def outside(self, name: str = "Object") -> str:
        """A value of that type of the platform. One that `libraries` does not declare may have any member."""
        return self.terms.add(terms.PLATFORM, name)

    def array_of(self, item: str) -> str:
        """It is known to be an array even if its items are not known."""
        return notation.sequence_of(item) if is_known(item) else self.outside("Array")

    def on_type_annotation(self, node: Node) -> str:
        written = node.children[-1]
        return self.handlers[written.kind_id](self, written)

    def on_predefined_type(self, node: Node) -> str:
        return UNKNOWN if self.text[node.start_byte : node.end_byte] in _WITHOUT_MEMBERS else FOREIGN

    def on_literal_type(self, node: Node) -> str:
        return UNKNOWN if self.spell(node) in ("null", "undefined") else notation.literal(self.plain(node))

    def on_index_type_query(self, node: Node) -> str:
        self.descend(node)
        return FOREIGN

    on_template_literal_type = on_index_type_query

    def on_type_identifier(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        local = self.local_types.get(name)
        if local is None:
            self.uses.append(Use(name, 1, IN_TYPE, start, node.start_point[0] + 1))
            return notation.value_of_type(name)
        return local

    def on_nested_type_identifier(self, node: Node) -> str:
        name = "".join(self.spell(node).split()) or UNKNOWN
        local = self.local_types.get(notation.root_of(name))
        if local is None:
            self.uses.append(Use(name, notation.length_of(name), IN_TYPE, node.start_byte, node.start_point[0] + 1))
            return notation.value_of_type(name)
        return notation.value_of_type(notation.with_root(name, notation.type_of_value(local)))

    def on_generic_type(self, node: Node) -> str:
        chain = self.visit(node.child_by_field_name("name"))
        name = notation.type_of_value(chain)
        arguments = self.type_arguments(node)
        if arguments and name in _TRANSPARENT:
            return arguments[0]
        return self.terms.add(terms.APPLIED, name, *arguments) if name != chain and is_known(name) else chain

    def type_arguments(self, node: Node) -> list[str]:
        """Walks those of a type, a call or a base class."""
        return [self.visit(child) for child in parts(node.child_by_field_name("type_arguments"))]

    def omits(self, chain: str) -> bool:
        """Whether it is an `Omit<...>`."""
        return self.terms.parts_of(chain)[:2] == [terms.APPLIED, "Omit"]

    def name_of_type(self, chain: str) -> str:
        """The chain of the class or the alias that a type names, without its type arguments."""
        kind, *rest = self.terms.parts_of(chain)
        if kind != terms.APPLIED:
            return UNKNOWN if kind else notation.type_of_value(chain)
        return self.name_of_type(rest[1]) if self.omits(chain) and len(rest) > 1 else rest[0]

    def on_array_type(self, node: Node) -> str:
        return self.array_of(self.inner(node))

    def on_tuple_type(self, node: Node) -> str:
        items = []
        has_rest = False
        for item in parts(node):
            is_rest = item.type == "rest_type" or self.spell(item).startswith("...")
            written = item.child_by_field_name("type") if item.type.endswith("_parameter") else item
            chain = self.inner(item) if item.type == "rest_type" else self.visit(written)
            items.append(notation.each_of(chain) if is_rest else chain)
            has_rest |= is_rest
        return self.array_of(self.combined(terms.UNION, items)) if has_rest else self.terms.add(terms.TUPLE, *items)

    def operands(self, node: Node) -> list[str]:
        """Walks `A | B | C`, which the grammar nests to the left."""
        kind = node.type
        later = []
        while node is not None and node.type == kind:
            node, *others = parts(node) or [None]
            later += others
        return [self.visit(each) for each in (node, *reversed(later))]

    def on_union_type(self, node: Node) -> str:
        return self.combined(terms.UNION, (chain for chain in self.operands(node) if chain != _UNDEFINED))

    def on_intersection_type(self, node: Node) -> str:
        """What omits members comes last, since the others are there to declare them anew."""
        return self.combined(terms.INTERSECTION, sorted(self.operands(node), key=self.omits))

    def on_lookup_type(self, node: Node) -> str:
        chains = [self.visit(child) for child in parts(node)]
        return self.terms.add(terms.INDEXED, chains[0], chains[-1])

    def on_type_query(self, node: Node) -> str:
        around = self.kind
        self.kind = IN_TYPE
        chain = self.inner(node)
        self.kind = around
        return chain

    def type_parameters(self, node: Node) -> tuple[str, ...]:
        """Binds those of a function, a class or an alias, and gives their chains."""
        declared = parts(node.child_by_field_name("type_parameters"))
        if not declared:
            return ()
        self.local_types = self.local_types | {self.field_text(each, "name"): UNKNOWN for each in declared}
        chains = []
        for each in declared:
            bound = self.inner(constraint) if (constraint := each.child_by_field_name("constraint")) else UNKNOWN
            default = self.inner(value) if (value := each.child_by_field_name("value")) else UNKNOWN
            chains.append(self.type_parameter(self.field_text(each, "name"), bound, default))
        return tuple(chains)

    def type_parameter(self, name: str, bound: str, default: str = UNKNOWN) -> str:
        """Binds one."""
        chain = self.terms.add(terms.TYPE_PARAMETER, name, bound, default)
        self.bind_type(name, chain)
        return chain

    def on_infer_type(self, node: Node) -> str:
        name, *rest = parts(node) or [None]
        chain = self.type_parameter(self.spell(name), self.visit(rest[0]) if rest else UNKNOWN)
        self.inferred[self.spell(name)] = chain
        return chain

    def on_conditional_type(self, node: Node) -> str:
        field = node.child_by_field_name
        checked = self.visit(field("left"))
        types = self.local_types
        around = self.inferred
        self.inferred = {}
        pattern = self.visit(field("right"))
        inferred = " ".join(self.inferred.values())
        self.local_types = types | self.inferred  # they outlive a function type in the pattern
        self.inferred = around
        if_so = self.visit(field("consequence"))
        self.local_types = types
        return self.terms.add(terms.CONDITIONAL, checked, pattern, inferred, if_so, self.visit(field("alternative")))

    def on_type_predicate(self, node: Node) -> str:
        """Only a guard of the first parameter narrows anything."""
        chain = self.visit(node.child_by_field_name("type"))
        around = node.parent.parent if node.parent.type == "type_predicate_annotation" else node.parent
        first = next(iter(parts(around.child_by_field_name("parameters"))), None)
        is_of_first = first is not None and self.field_text(first, "pattern") == self.field_text(node, "name")
        return self.terms.add(terms.GUARD, chain) if is_of_first else FOREIGN

    def on_function_type(self, node: Node) -> str:
        field = node.child_by_field_name
        with self.local_scope(node):
            generics = self.type_parameters(node)
            parameters = self.parameters(node)
            result = self.visit(field("return_type") or field("type"))
        return self.terms.add(terms.FUNCTION, " ".join(generics), result, *parameters)

    on_call_signature = on_construct_signature = on_method_signature = on_function_type

    def on_constructor_type(self, node: Node) -> str:
        return self.object_of({terms.CONSTRUCT_SIGNATURE: self.on_function_type(node)})

    def parameters(self, function: Node, expected: str = UNKNOWN) -> list[str]:
        """Binds them, and gives their chains. `expected` is the type of function that is wanted in its place."""
        raise NotImplementedError

    def object_of(self, members: dict[str, str]) -> str:
        """An object with these values, which the present declaration describes."""
        flat = [part for member in members.items() for part in member]
        return self.terms.add(terms.OBJECT, str(self.scope), *flat)

    def on_object_type(self, node: Node) -> str:
        members: dict[str, str] = {}
        for child in parts(node):
            if child.type == "index_signature" and (clause := _mapping_clause(child)):
                return self.mapped_type(clause, child.child_by_field_name("type"))
            name, chain = self.member_of_type(child)
            members.setdefault(name, chain)
        return self.object_of(members)

    def member_of_type(self, node: Node) -> tuple[str, str]:
        """The name and the value of one member."""
        field = node.child_by_field_name
        kind = node.type
        if kind == "index_signature":
            self.visit(field("index_type"))
            name = terms.ANY_PLACE if self.field_text(node, "index_type") == "number" else terms.ANY_NAME
            return name, self.inner(written) if (written := field("type")) else UNKNOWN
        key = field("name")
        if key is None:
            return _UNNAMED_SIGNATURES.get(kind, UNKNOWN), self.visit(node)
        if key.type == "computed_property_name":
            self.visit(key)
        if kind == "property_signature":
            return self.name_of(key), self.visit(field("type"))
        chain = self.visit(node)
        return self.name_of(key), notation.call_of(chain) if node.child(0).type == "get" else chain

    def mapped_type(self, clause: Node, written: Node) -> str:
        """For `{[K in keyof T]: ...}` and `{[K in Keys]: ...}`."""
        types = self.local_types
        keys = clause.child_by_field_name("type")
        renamed = clause.child_by_field_name("alias")
        has_source = keys is not None and keys.type == "index_type_query"
        chain = self.inner(keys) if has_source else self.visit(keys)
        key = self.type_parameter(self.field_text(clause, "name"), FOREIGN)
        self.visit(renamed)
        value = self.inner(written) if written else UNKNOWN
        self.local_types = types
        if renamed:
            return UNKNOWN
        return self.terms.add(terms.MAPPED, str(self.scope), key, chain if has_source else "", value)


def _mapping_clause(signature: Node) -> Node:
    return next((child for child in signature.named_children if child.type == "mapped_type_clause"), None)
