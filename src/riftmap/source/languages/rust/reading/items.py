"""Items: modules, types, `impl` blocks, functions, constants, and the macros among them."""

import re
from collections.abc import Callable
from contextlib import nullcontext

from tree_sitter import Language

from riftmap.source.facts.outline import (
    ABSTRACT,
    CONSTANT,
    CONSTRUCTOR,
    FIELD,
    FOR_TESTS,
    IMPLIED,
    LOCAL,
    MACRO,
    METHOD,
    STATIC,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind
from riftmap.source.languages.rust.reading.attributes import read_attribute
from riftmap.source.languages.rust.reading.scopes import ImportWalker, RustItem
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.languages.rust.vocabulary.facts import EXPOSED, MACRO_USE
from riftmap.source.linking import kinds
from riftmap.source.linking.nominal.steps import IMPLICIT, UNKNOWN, CallStep, Operand, ThisStep, TypeStep

_UNWRAPPING_ARM = re.compile(rb"\b(?:Ok|Some|Ready)\s*\(\s*(\w+)\s*\)\s*=>\s*\1\s*,")
_INCLUDED_PATH = re.compile(r'\(\s*"([^"]+)"\s*,?\s*\)')
_UNUSUAL_CONDITION = re.compile(r"cfg_(?:not?_|windows)")  # macros that put a `cfg` on each item are named so
_LABELLED_GROUPS = re.compile(r"(?:identifier (?::|=>) token_tree(?: [,;])? ?)+")  # `stable: {..}, unstable: {..}`
_TYPE_KINDS = {"struct": facts.STRUCT, "enum": facts.ENUM, "union": facts.UNION}


class RustWalker(ImportWalker):
    """An item of the kind `x` goes to the method `item_x`."""

    def __init__(self, grammar: Language, source: bytes, path: str, keeps_tests: bool) -> None:
        super().__init__(grammar, source, path)
        self.keeps_tests = keeps_tests
        self._macro_bodies: dict[str, list[Node]] = {}  # of those that the file defines and has not yet called

    def read_file(self, root: Node) -> None:
        """Fills in the declarations, the imports and the body. A file that is all test says so by naming itself."""
        self.begin_file()
        self.in_test = self._is_only_for_tests(root)
        if self.in_test:
            self.tests.append((0, len(self.source)))
            self.import_file(self.file_name, FOR_TESTS, root.child(0))
        if self.in_test and not self.keeps_tests:
            self.import_test_modules_in(root)
        else:
            self.items(root.named_children)
        self.declarations[0].complexity += self.decisions

    def _is_only_for_tests(self, body: Node) -> bool:
        return self.marks_a_test([node for node in body.named_children if node.type == "inner_attribute_item"])

    def items(self, nodes: list[Node]) -> None:
        """Those of a file, a module, a trait or an `impl`."""
        attributes: list[Node] = []
        for node in nodes:
            if node.type == "attribute_item":
                attributes.append(node)
            else:
                self._item(node, attributes)
                attributes = []

    def _item(self, node: Node, attributes: list[Node]) -> None:
        first_child = node.child(0) if node.child_count else node
        item = RustItem(node, node, attributes, self.conditions | EXPOSED * (first_child.type == "visibility_modifier"))
        kind = node.type
        if kind == "expression_statement" and first_child.type == "macro_invocation":
            item.node = first_child
        is_test = kind == "mod_item" and self._is_only_for_tests(node.children[-1])
        for attribute in attributes:
            said = read_attribute(self.spell(attribute))
            item.first = attributes[0]
            item.flags |= 0 if said.path else said.flags
            is_test |= said.is_test
        if not is_test:
            self._read_item(item)
            return
        with self.inside_test(item.first, node):
            if self.keeps_tests:
                self._read_item(item)
            else:
                self.import_test_modules(item)

    def _read_item(self, item: RustItem) -> None:
        if reader := _ITEM_READERS.get(item.node.type):
            reader(self, item)
        elif item.node.is_error:
            self.items(item.node.named_children)

    def _use_attributes(self, item: RustItem) -> list[str]:
        """Returns what the item derives."""
        derives: list[str] = []
        for attribute in item.attributes:
            said = read_attribute(self.spell(attribute))
            derives += said.derives
            for path in (said.macro,) if said.macro else said.derives:
                self.use(TypeStep(path, kinds.ANNOTATION), attribute)
        return derives

    def on_block(self, node: Node) -> Operand:
        """One that holds items is a module without a name."""
        nodes = node.named_children
        if _NO_STATEMENTS.isdisjoint([each.type for each in nodes]):
            return self.statements(nodes)
        kept = list(self.with_attributes(nodes))
        statements = [each for each, _ in kept if each.type not in _NO_STATEMENTS]
        if len(statements) == len(kept):
            return self.statements(statements)
        in_function = self.in_function
        self.in_function = True
        self._declare_block(node, self._type_parameters_in_hand())
        with self.names_of_last_declaration():
            for each, attributes in kept:
                if each.type in _NO_STATEMENTS:
                    self._item(each, attributes)
            value = self.statements(statements)
        self.in_function = in_function
        return value

    def _declare_block(self, node: Node, type_parameters: tuple[str, ...]) -> None:
        self.declare_item("", facts.BLOCK, RustItem(node, node, [], LOCAL)).type_parameters = type_parameters

    def _type_parameters_in_hand(self) -> tuple[str, ...]:
        if self.scope >= 0:
            return ()
        return self.declarations[self.unit.scope].members[self.unit.member].type_parameters

    # Modules

    def item_mod_item(self, item: RustItem) -> None:
        name = self.field_text(item.node, "name")
        body = item.node.child_by_field_name("body")
        if body is None:
            self.import_module(name, item)
        else:
            self.declare_item(name, facts.MODULE, item)
            self.folders.append(self.folder_of(name, item))
            with self.code_of_last_declaration():
                self.items(body.named_children)
            self.folders.pop()

    def item_foreign_mod_item(self, item: RustItem) -> None:
        if body := item.node.child_by_field_name("body"):
            self._items_under(item.flags, body.named_children)

    def _items_under(self, flags: int, nodes: list[Node]) -> None:
        around = self.conditions
        self.conditions |= flags & facts.UNLIKELY
        self.items(nodes)
        self.conditions = around

    # Types

    def item_struct_item(self, item: RustItem) -> None:
        node = item.node
        kind = _TYPE_KINDS[node.type.removesuffix("_item")]
        declaration = self.declare_item(self.field_text(node, "name"), kind, item)
        declaration.type_parameters = self.type_parameters(node)
        body = node.child_by_field_name("body")
        with self.code_of_last_declaration():
            declaration.interfaces = tuple(self._use_attributes(item))
            self.use_bounds(node)
            declaration.members += self._variants(body) if kind == facts.ENUM else self._fields(body)
        if body is None or body.type == "ordered_field_declaration_list":
            declaration.flags |= facts.IS_VALUE

    item_enum_item = item_union_item = item_struct_item

    def _fields(self, body: Node) -> list[Member]:
        """Those of a tuple have their places for names, and patterns use them without writing those."""
        fields: list[Member] = []
        for node, _ in self.with_attributes(body.named_children if body else []):
            if node.type == "field_declaration":
                written = node.children[-1]
                fields.append(_placed(Member(self.field_text(node, "name"), FIELD, 0, self.spell(written)), node))
                self.use_type(written)
            elif node.type != "visibility_modifier" and not node.is_error:
                fields.append(_placed(Member(str(len(fields)), FIELD, ABSTRACT, self.spell(node)), node))
                self.use_type(node)
        return fields

    def _variants(self, body: Node) -> list[Member]:
        """Each has the types of its fields for its `parameters`, and their names in `depends`."""
        variants = []
        for node, _ in self.with_attributes(body.named_children):
            if node.type == "enum_variant":
                fields = self._fields(node.child_by_field_name("body"))
                variant = Member(self.field_text(node, "name"), FIELD, STATIC | EXPOSED, "Self")
                variant.parameters = tuple([field.type for field in fields])
                variant.depends = tuple([field.name for field in fields])
                variants.append(_placed(variant, node))
                self.visit(node.child_by_field_name("value"))
        return variants

    def item_trait_item(self, item: RustItem) -> None:
        node = item.node
        declaration = self.declare_item(self.field_text(node, "name"), facts.TRAIT, item)
        declaration.type_parameters = self.type_parameters(node)
        bounds = node.child_by_field_name("bounds")
        with self.code_of_last_declaration():
            if bounds:
                declaration.bases = (self.spell(bounds)[1:],)
                for bound in bounds.named_children:
                    self.use_type(bound, kinds.EXTENDS)
            self._members(item)

    def item_impl_item(self, item: RustItem) -> None:
        field = item.node.child_by_field_name
        declaration = self.declare_item("", facts.IMPL, item)
        declaration.type_parameters = self.type_parameters(item.node)
        declaration.bases = (self.spell(field("type")),)
        trait = field("trait")
        is_denied = trait is not None and self.source[trait.start_byte - 1] == ord("!")
        if trait is not None and not is_denied:
            declaration.interfaces = (self.spell(trait),)
        with self.code_of_last_declaration():
            self.use_type(field("type"))
            self.use_type(trait, kinds.TYPE if is_denied else kinds.IMPLEMENTS)
            self._members(item)

    def _members(self, item: RustItem) -> None:
        self._use_attributes(item)
        self.use_bounds(item.node)
        if body := item.node.child_by_field_name("body"):
            self.items(body.named_children)

    def item_type_item(self, item: RustItem) -> None:
        field = item.node.child_by_field_name
        declaration = self.declare_item(self.spell(field("name")), facts.TYPE_ALIAS, item)
        declaration.flags |= LOCAL
        declaration.type_parameters = self.type_parameters(item.node, with_defaults=True)
        declaration.bases = (self.spell(field("type")),) if field("type") else ()
        declaration.interfaces = (self.spell(field("bounds"))[1:],) if field("bounds") else ()
        with self.names_of_last_declaration():
            self.use_bounds(item.node)
            self.use_type(field("type"))
            self.use_type(field("bounds"))

    item_associated_type = item_type_item

    # Values

    def item_const_item(self, item: RustItem) -> None:
        field = item.node.child_by_field_name
        name = self.spell(field("name"))
        if name != "_":
            flags = item.flags | STATIC | CONSTANT * (item.node.type == "const_item")
            self.add_member(_placed(Member(name, FIELD, flags, self.spell(field("type"))), item.node))
        self.use_type(field("type"))
        self.visit(field("value"))

    item_static_item = item_const_item

    def item_function_item(self, item: RustItem) -> None:
        node = item.node
        function = self._function_member(item)
        holder = self.declarations[self.scope]
        if holder.kind == facts.BLOCK:
            self._local_function(function, item)
            return
        scope = self.scope
        unit = self.unit
        decisions = self.decisions
        known_steps = self.known_steps
        in_function = self.in_function
        self.flow.function(function, node)
        function.line = item.first.start_point[0] + 1
        self.begin_unit(self.add_member(function))
        self._add_procedural_macro(function, item)
        self.in_function = True
        if function.type_parameters:
            self.scope = ~(len(self.body.units) - 1)
            self.known_steps = {}
        self._function_code(item)
        function.complexity = self.decisions + 1
        self.scope = scope
        self.unit = unit
        self.decisions = decisions
        self.known_steps = known_steps
        self.in_function = in_function

    item_function_signature_item = item_function_item

    def _function_member(self, item: RustItem) -> Member:
        node = item.node
        field = node.child_by_field_name
        result = self.spell(field("return_type"))
        if (modifiers := child_of_kind(node, "function_modifiers")) and "async" in self.spell(modifiers):
            result = f"impl ::std::future::Future<Output = {result or '()'}>"
        function = Member(self.spell(field("name")), METHOD, item.flags | STATIC, result)
        function.type_parameters = self.type_parameters(node)
        parameters = []
        for parameter in field("parameters").named_children:
            if parameter.type == "self_parameter" or (parameter.type == "parameter" and _is_self(parameter)):
                function.flags &= ~STATIC
                function.flags |= facts.PINNED_SELF * ("Pin<" in self.spell(parameter))
            elif parameter.type != "attribute_item":
                parameters.append(self.spell(parameter.child_by_field_name("type") or parameter))
        function.parameters = tuple(parameters)
        function.arity = len(parameters)
        if node.type == "function_signature_item":
            function.flags |= ABSTRACT
        holder = self.declarations[self.scope]
        if function.flags & STATIC and holder.kind == facts.IMPL and not holder.interfaces:
            is_constructor = function.name == "new" or result in ("Self", *holder.bases)
            function.role = CONSTRUCTOR if is_constructor else METHOD
        return function

    def _function_code(self, item: RustItem) -> None:
        field = item.node.child_by_field_name
        around = self.locals
        start = len(self.hidden)
        self.locals = {}
        self._use_attributes(item)
        self.use_bounds(item.node)
        for parameter in field("parameters").named_children:
            if parameter.type == "self_parameter":
                self.locals["self"] = self.step(ThisStep())
            elif parameter.type == "parameter":
                value = self.use_type(parameter.children[-1])
                if _is_self(parameter):
                    self.locals["self"] = value
                self.bind(parameter.child_by_field_name("pattern"), value)
        self.use_type(field("return_type"))
        self.visit(field("body"))
        del self.hidden[start:]
        self.locals = around

    def _local_function(self, function: Member, item: RustItem) -> None:
        """Its code belongs to the function around it."""
        function.flags |= IMPLIED
        self.add_member(function)
        self.flow.closure(item.node)
        if function.type_parameters:
            self._declare_block(item.node, function.type_parameters)
            with self.names_of_last_declaration():
                self._function_code(item)
        else:
            self._function_code(item)

    # Macros

    def _add_procedural_macro(self, function: Member, item: RustItem) -> None:
        for attribute in item.attributes:
            said = read_attribute(self.spell(attribute))
            if said.defines_macro:
                self.add_member(Member(said.defined_derive or function.name, FIELD, MACRO | IMPLIED | MACRO_USE))

    def item_macro_definition(self, item: RustItem) -> None:
        node = item.node
        unwraps = _UNWRAPPING_ARM.search(self.source, node.start_byte, node.end_byte) is not None
        flags = item.flags | MACRO | IMPLIED | facts.UNWRAPS * unwraps
        self.add_member(Member(self.field_text(node, "name"), FIELD, flags))
        bodies = [rule.children[-1] for rule in node.named_children if rule.type == "macro_rule"]
        self._macro_bodies[self.field_text(node, "name")] = bodies
        for body in bodies:
            self.scan(body)

    def item_macro_invocation(self, item: RustItem) -> None:
        """Most macros that stand among items take items."""
        name, *_, tree = item.node.children
        path = self.spell(name)
        if path == "include" and (included := _INCLUDED_PATH.fullmatch(self.spell(tree))):
            self.import_file(included[1], facts.INCLUDES_FILE, item.node)
            return
        self.use(CallStep(IMPLICIT, path + "!", UNKNOWN, (UNKNOWN,)), item.node)
        members = self.declarations[self.scope].members
        before = len(members)
        self.macro_depth += 1
        self._items_in(tree, item.flags | facts.UNLIKELY * bool(_UNUSUAL_CONDITION.match(path)))
        self.macro_depth -= 1
        for body in self._macro_bodies.pop(path, ()):
            self._declared_among(body.children)
        for member in members[before:] if path.endswith("thread_local") else ():
            member.type = f"::std::thread::LocalKey<{member.type}>"

    def _items_in(self, tree: Node, flags: int) -> None:
        tokens = tree.children
        if len(tokens) > 1 and tokens[1].type == "if":
            self._conditional_items(tokens, flags)
            return
        root = self.reparse(tokens[0], tokens[-1], b"", b"") or self.reparse(tokens[0], tokens[-1], b"", b";")
        if root and all(node.type in _AMONG_ITEMS or _is_macro_statement(node) for node in root.named_children):
            self._items_under(flags, root.named_children)
        elif _LABELLED_GROUPS.fullmatch(" ".join([token.type for token in tokens[1:-1]])):
            for group in (token for token in tokens if token.type == "token_tree"):
                self._items_in(group, flags)
        else:
            self.scan(tree)
            self._declared_among(tokens)
            self._names_among(tokens)

    def _conditional_items(self, tokens: list[Node], flags: int) -> None:
        """`cfg_if!`: `if #[cfg(a)] {..} else {..}`"""
        condition = read_attribute("")
        is_decided = False
        for tree in (token for token in tokens if token.type == "token_tree"):
            if self.source[tree.start_byte] == ord("["):
                condition = read_attribute("#" + self.spell(tree))
                continue
            with self.inside_test(tree, tree) if condition.is_test else nullcontext():
                if self.keeps_tests or not condition.is_test:
                    self._items_in(tree, flags | condition.flags | facts.UNLIKELY * is_decided)
            is_decided |= not condition.flags
            condition = read_attribute("")

    def _declared_among(self, tokens: list[Node]) -> None:
        """The types and modules in tokens that are no valid items."""
        for keyword, name, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if name.type == "identifier":
                item = RustItem(name, name, [], self.conditions | EXPOSED)
                if keyword.type == "mod" and after.type == ";":
                    self.import_module(self.spell(name), item)
                elif keyword.type in _TYPE_KINDS:
                    self.declare_item(self.spell(name), _TYPE_KINDS[keyword.type], item).flags |= facts.IS_VALUE

    def _names_among(self, tokens: list[Node]) -> None:
        """A macro with a syntax of its own may declare any name that it is given."""
        names: dict[str, None] = {}
        lists = [tokens]
        for listed in lists:
            for before, token, after in zip(listed, listed[1:], listed[2:], strict=False):
                if token.type == "token_tree":
                    lists.append(token.children)
                elif token.type == "identifier" and before.type not in ("::", ".") and after.type not in ("::", "!"):
                    names[self.spell(token)] = None
        for name in names:
            self.add_member(Member(name, FIELD, IMPLIED | STATIC | EXPOSED | facts.FROM_MACRO))


_ITEM_READERS: dict[str, Callable[[RustWalker, RustItem], None]] = {
    name.removeprefix("item_"): getattr(RustWalker, name) for name in dir(RustWalker) if name.startswith("item_")
}
_AMONG_ITEMS = frozenset({*_ITEM_READERS, "attribute_item", "inner_attribute_item", "empty_statement"})
_NO_STATEMENTS = _AMONG_ITEMS - {"macro_invocation", "inner_attribute_item", "empty_statement"}


def _is_self(parameter: Node) -> bool:
    return parameter.child_by_field_name("pattern").type == "self"


def _is_macro_statement(node: Node) -> bool:
    return node.type == "expression_statement" and node.child(0).type == "macro_invocation"


def _placed(member: Member, node: Node) -> Member:
    member.line = node.start_point[0] + 1
    member.end_line = node.end_point[0] + 1
    return member
