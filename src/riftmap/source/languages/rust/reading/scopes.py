"""The scopes that items open, the type parameters of items, and what `use` and `mod` lines bring into a scope."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from tree_sitter import Language

from riftmap.source.facts.outline import FOR_TESTS, LOCAL, REEXPORTED, Declaration, Import
from riftmap.source.facts.syntax import Node, child_of_kind
from riftmap.source.languages.rust.reading.attributes import read_attribute
from riftmap.source.languages.rust.reading.macros import MacroWalker
from riftmap.source.languages.rust.vocabulary.facts import DECLARES_MODULE, EXACT_PATH, EXPOSED, EXTERN_CRATE, UNLIKELY
from riftmap.source.linking.nominal.notation import TypeParameter
from riftmap.source.linking.nominal.steps import HEADER

_OWNS_ITS_FOLDER = ("mod", "lib", "main")


class RustItem(Struct, gc=False):
    """`first` is its first attribute, or else its node. `flags` come from its attributes and its visibility."""

    node: Node
    first: Node
    attributes: list[Node]
    flags: int


class ImportWalker(MacroWalker):
    """`folders` are those of the inline modules around, and `conditions` the flags that all items here get."""

    def __init__(self, grammar: Language, source: bytes, path: str) -> None:
        super().__init__(grammar, source)
        self.file_name = posixpath.basename(path)
        self.folders: list[str] = []
        self.conditions = 0
        self.in_function = False
        self.in_test = False

    def declaration_in_hand(self) -> int:
        """The one that the scope of the steps is, or lies in."""
        return self.scope if self.scope >= 0 else self.body.units[~self.scope].scope

    def declare_item(self, name: str, kind: str, item: RustItem) -> Declaration:
        """A declaration starts with its attributes."""
        declaration = self.declare(name, kind, item.node, item.flags | LOCAL * self.in_function)
        declaration.outer = self.declaration_in_hand()
        declaration.line = item.first.start_point[0] + 1
        return declaration

    @contextmanager
    def names_of_last_declaration(self) -> Iterator[None]:
        """The code in it still belongs to the unit in hand."""
        scope = self.scope
        known_steps = self.known_steps
        self.scope = len(self.declarations) - 1
        self.known_steps = {}
        yield
        self.scope = scope
        self.known_steps = known_steps

    @contextmanager
    def code_of_last_declaration(self) -> Iterator[None]:
        """For the body of a module, a type or an `impl`."""
        declaration = self.declarations[-1]
        with self.inside_last_declaration():
            self.locals = {}
            yield
            declaration.complexity += self.decisions

    def type_parameters(self, node: Node, with_defaults: bool = False) -> tuple[str, ...]:
        """An item's own, with their bounds from both places or else `with_defaults`. Lifetimes are left out."""
        listed = node.child_by_field_name("type_parameters")
        if listed is None:
            return ()
        field = "default_type" if with_defaults else "bounds"
        bounds = {
            self.field_text(parameter, "name"): [self.field_text(parameter, field).removeprefix(":")]
            for parameter in listed.named_children
            if parameter.type in ("type_parameter", "const_parameter")
        }
        clause = child_of_kind(node, "where_clause") if bounds and not with_defaults else None
        for predicate in clause.named_children if clause else ():
            bounds.get(self.field_text(predicate, "left"), []).append(self.field_text(predicate, "bounds")[1:])
        joined = {name: "+".join(filter(None, texts)) for name, texts in bounds.items()}
        return tuple([TypeParameter(name, (text,) if text else ()).text for name, text in joined.items()])

    def use_bounds(self, node: Node) -> None:
        """The types in an item's parameters and its `where` clause."""
        for child in node.named_children:
            if child.type in ("type_parameters", "where_clause"):
                for parameter in child.named_children:
                    for name in ("left", "bounds", "default_type", "type"):
                        self.use_type(parameter.child_by_field_name(name))

    def item_use_declaration(self, item: RustItem) -> None:
        self.mark_import(item.node)
        flags = item.flags | REEXPORTED * bool(item.flags & EXPOSED)
        self._import_tree(item.node.child_by_field_name("argument"), [], flags)

    def _import_tree(self, node: Node, prefix: list[str], flags: int) -> None:
        kind = node.type
        if kind == "use_list":
            for child in node.named_children:
                self._import_tree(child, prefix, flags)
        elif kind == "scoped_use_list":
            self._import_tree(node.children[-1], prefix + self._segments(node.child_by_field_name("path")), flags)
        else:
            is_renamed = kind == "use_as_clause"
            *module, name = prefix + self._segments(node.child(0) if is_renamed else node)
            if name == "self" and module:
                name = module.pop()
            alias = self.spell(node.children[-1]) if is_renamed else ""
            path = "::".join(module) or "::" * len(module)
            self._add_import(Import(path, name, alias, node.start_point[0] + 1, flags))

    def _segments(self, node: Node) -> list[str]:
        return "".join(self.spell(node).split()).split("::")

    def _add_import(self, line: Import) -> None:
        line.scope = str(self.declaration_in_hand())
        self.imports.append(line)

    def item_extern_crate_declaration(self, item: RustItem) -> None:
        line = self.mark_import(item.node)
        name = self.field_text(item.node, "name")
        self._add_import(Import("", name, self.field_text(item.node, "alias"), line, item.flags | EXTERN_CRATE))

    def import_module(self, name: str, item: RustItem) -> None:
        """`mod name;` is an import for each file that it may stand for."""
        line = self.mark_import(item.node)
        flags = item.flags | DECLARES_MODULE | FOR_TESTS * self.in_test
        stem = self.file_name.rpartition(".")[0]
        below = "" if stem in _OWNS_ITS_FOLDER else stem
        stated = [facts for each in item.attributes if (facts := read_attribute(self.spell(each))).path]
        for facts in stated:
            path = posixpath.join(*self.folders, facts.path)
            self._add_import(Import(path, below if self.folders else "", name, line, flags | facts.flags | EXACT_PATH))
        if all(facts.flags & UNLIKELY for facts in stated):
            self._add_import(Import(posixpath.join(*self.folders, name.removeprefix("r#")), below, name, line, flags))

    def import_file(self, path: str, flags: int, node: Node) -> None:
        """A file beside this one that becomes a part of it."""
        self._add_import(Import(path, "", "", self.mark_import(node), flags | DECLARES_MODULE | EXACT_PATH))

    @contextmanager
    def inside_test(self, first: Node, last: Node) -> Iterator[None]:
        """For items that only the build of the tests has."""
        self.note_test(first, last)
        around = self.in_test
        self.in_test = True
        yield
        self.in_test = around

    def import_test_modules(self, item: RustItem) -> None:
        """Of a module that is left out, only the files that it loads are noted."""
        if item.node.type != "mod_item":
            return
        name = self.field_text(item.node, "name")
        body = item.node.child_by_field_name("body")
        if body is None:
            self.import_module(name, item)
            return
        self.folders.append(self.folder_of(name, item))
        self.import_test_modules_in(body)
        self.folders.pop()

    def import_test_modules_in(self, body: Node) -> None:
        """The same for the items of a file or a module."""
        attributes: list[Node] = []
        for node in body.named_children:
            if node.type == "attribute_item":
                attributes.append(node)
            else:
                self.import_test_modules(RustItem(node, node, attributes, 0))
                attributes = []

    def folder_of(self, name: str, module: RustItem) -> str:
        """Where the files of an inline module's own modules are."""
        return next(
            filter(None, (read_attribute(self.spell(each)).path for each in module.attributes)), name.removeprefix("r#")
        )

    def begin_file(self) -> None:
        """Opens the module that the file is."""
        lines = self.source.count(b"\n") + (not self.source.endswith(b"\n"))
        self.declarations.append(Declaration("", "module", line=1, end_line=lines))
        self.scope = 0
        self.begin_unit(HEADER)
