"""TypeScript's types as uses, and as the chain of the value that they describe."""

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import FOREIGN, UNKNOWN
from riftmap.source.linking.chains.walker import ChainWalker, Use

IN_TYPE = kinds.TYPE | kinds.FOR_TYPES
_TRANSPARENT = frozenset(
    ["Promise", "PromiseLike", "Awaited", "Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit"]
)
_SEQUENCES = frozenset(
    ["Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "IterableIterator", "AsyncIterable", "Generator"]
)
_MAPPINGS = frozenset(["Map", "ReadonlyMap", "WeakMap", "Record"])


class ScriptTypeWalker(ChainWalker):
    """Types have other names than values, so the local ones are in `local_types`."""

    on_type_annotation = on_parenthesized_type = on_readonly_type = ChainWalker.inner
    on_literal_type = ChainWalker.skip
    on_this_type = ChainWalker.on_this

    def on_predefined_type(self, node: Node) -> str:
        return UNKNOWN if self.spell(node) in ("any", "unknown", "void", "never") else FOREIGN

    def on_type_identifier(self, node: Node) -> str:
        start = node.start_byte
        name = self.text[start : node.end_byte] or UNKNOWN
        local = self.local_types.get(name)
        if local is None:
            self.uses.append(Use(name, 1, IN_TYPE, start, node.start_point[0] + 1))
        return UNKNOWN if local == UNKNOWN else notation.value_of_type(local or name)

    def on_nested_type_identifier(self, node: Node) -> str:
        name = "".join(self.spell(node).split()) or UNKNOWN
        local = self.local_types.get(notation.root_of(name))
        if local is None:
            self.uses.append(Use(name, notation.length_of(name), IN_TYPE, node.start_byte, node.start_point[0] + 1))
            return notation.value_of_type(name)
        return UNKNOWN if local == UNKNOWN else notation.value_of_type(notation.with_root(name, local))

    def on_generic_type(self, node: Node) -> str:
        return self.with_arguments(self.visit(node.child_by_field_name("name")), node)

    def with_arguments(self, chain: str, node: Node) -> str:
        """Walks the node's type arguments. The built-in containers and wrappers stand for what they hold."""
        arguments = [self.visit(child) for child in parts(node.child_by_field_name("type_arguments"))] or [UNKNOWN]
        name = notation.type_of_value(chain)
        if name in _TRANSPARENT:
            return arguments[0]
        if name in _SEQUENCES:
            return notation.sequence_of(arguments[0])
        return notation.mapping_to(arguments[-1]) if name in _MAPPINGS else chain

    def on_array_type(self, node: Node) -> str:
        return notation.sequence_of(self.inner(node))

    def on_union_type(self, node: Node) -> str:
        """Taken for its one alternative besides null and undefined, if there is just one."""
        chains = {self.visit(child) for child in parts(node)} - {UNKNOWN, notation.value_of_type("undefined")}
        return chains.pop() if len(chains) == 1 else UNKNOWN

    def on_intersection_type(self, node: Node) -> str:
        return next((chain for chain in [self.visit(child) for child in parts(node)] if chain != UNKNOWN), UNKNOWN)

    def on_type_query(self, node: Node) -> str:
        around = self.kind
        self.kind = IN_TYPE
        chain = self.inner(node)
        self.kind = around
        return chain

    def on_type_parameters(self, node: Node) -> str:
        declared = parts(node)
        self.local_types = self.local_types | {self.field_text(each, "name"): UNKNOWN for each in declared}
        for each in declared:
            bound = self.inner(constraint) if (constraint := each.child_by_field_name("constraint")) else UNKNOWN
            self.visit(each.child_by_field_name("value"))
            if (bounding_type := notation.type_of_value(bound)) != bound:
                self.bind_type(self.field_text(each, "name"), bounding_type)
        return UNKNOWN

    def on_infer_type(self, node: Node) -> str:
        name, *rest = parts(node) or [None]
        self.bind_type(self.spell(name), UNKNOWN)
        for child in rest:
            self.visit(child)
        return UNKNOWN

    on_mapped_type_clause = on_infer_type

    def on_function_type(self, node: Node) -> str:
        with self.local_scope(node):
            return self.descend(node)

    on_constructor_type = on_call_signature = on_construct_signature = on_method_signature = on_function_type
    on_conditional_type = on_object_type = on_function_type

    def on_index_signature(self, node: Node) -> str:
        name = node.child_by_field_name("name")
        for child in parts(node):
            if child != name:
                self.visit(child)
        return UNKNOWN

    def on_type_predicate(self, node: Node) -> str:
        self.visit(node.child_by_field_name("type"))
        return FOREIGN
