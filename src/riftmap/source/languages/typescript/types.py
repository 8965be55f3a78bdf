"""TypeScript's types as uses, and as the chain of the value that they describe."""

from riftmap.source.facts.syntax import Node, parts
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import FOREIGN, INSTANCE, INSTANCE_OF, MAPPING, SEQUENCE, UNKNOWN
from riftmap.source.linking.chains.walker import ChainWalker

IN_TYPE = kinds.TYPE | kinds.FOR_TYPES
_TRANSPARENT = frozenset(
    ["Promise", "PromiseLike", "Awaited", "Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit"]
)
_SEQUENCES = frozenset(
    ["Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "IterableIterator", "AsyncIterable", "Generator"]
)
_MAPPINGS = frozenset(["Map", "ReadonlyMap", "WeakMap", "Record"])


class TypeWalker(ChainWalker):
    # The class that `this` is an instance of.
    this = -1

    on_type_annotation = on_parenthesized_type = on_readonly_type = ChainWalker.inner
    on_literal_type = ChainWalker.skip

    def on_predefined_type(self, node: Node) -> str:
        return UNKNOWN if self.spell(node) in ("any", "unknown", "void", "never") else FOREIGN

    def on_this(self, node: Node) -> str:
        return f"{INSTANCE_OF}{self.this}" if self.this >= 0 else UNKNOWN

    on_this_type = on_this

    def on_type_identifier(self, node: Node) -> str:
        name = "".join(self.spell(node).split())
        root, dot, rest = name.partition(".")
        # Types and values have separate names. Local types are kept under a prefix.
        if (local := self.locals.get(f"type {root}")) is not None:
            return local + dot + rest + INSTANCE if local != UNKNOWN else UNKNOWN
        self.uses.append([name or UNKNOWN, name.count(".") + 1, IN_TYPE, node.start_byte, node.start_point[0] + 1])
        return (name or UNKNOWN) + INSTANCE

    on_nested_type_identifier = on_type_identifier

    def on_generic_type(self, node: Node) -> str:
        chain = self.visit(node.child_by_field_name("name"))
        arguments = [self.visit(child) for child in parts(node.child_by_field_name("type_arguments"))] or [UNKNOWN]
        name = chain.removesuffix(INSTANCE)
        if name in _TRANSPARENT:
            return arguments[0]
        return (
            arguments[0] + SEQUENCE if name in _SEQUENCES else arguments[-1] + MAPPING if name in _MAPPINGS else chain
        )

    def on_array_type(self, node: Node) -> str:
        return self.inner(node) + SEQUENCE

    def on_union_type(self, node: Node) -> str:
        """Taken for its one alternative besides null and undefined, if there is just one."""
        chains = {self.visit(child) for child in parts(node)} - {UNKNOWN, "undefined" + INSTANCE}
        return chains.pop() if len(chains) == 1 else UNKNOWN

    def on_intersection_type(self, node: Node) -> str:
        return next((chain for chain in [self.visit(child) for child in parts(node)] if chain != UNKNOWN), UNKNOWN)

    def on_type_query(self, node: Node) -> str:
        around, self.kind = self.kind, IN_TYPE
        chain = self.inner(node)
        self.kind = around
        return chain

    def on_type_parameters(self, node: Node) -> str:
        declared = parts(node)
        self.locals.update((f"type {self.field_text(each, 'name')}", UNKNOWN) for each in declared)
        for each in declared:
            bound = self.inner(constraint) if (constraint := each.child_by_field_name("constraint")) else UNKNOWN
            self.visit(each.child_by_field_name("value"))
            if bound.endswith(INSTANCE):
                self.locals[f"type {self.field_text(each, 'name')}"] = bound.removesuffix(INSTANCE)
        return UNKNOWN

    def on_infer_type(self, node: Node) -> str:
        name, *rest = parts(node) or [None]
        self.locals[f"type {self.spell(name)}"] = UNKNOWN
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
