"""The imports and exports of ES modules and CommonJS as facts."""

import re
from typing import NamedTuple

from tree_sitter import Language

from riftmap.source.facts.outline import (
    ALIAS,
    DEFERRED,
    EXPORT,
    FIELD,
    IMPLIED,
    LOADED,
    REEXPORTED,
    REQUIRED,
    TYPE_ONLY,
    Member,
)
from riftmap.source.facts.syntax import Node, child_of_kind, parts
from riftmap.source.languages.typescript.walking.code import WHOLE
from riftmap.source.languages.typescript.walking.declarations import ScriptDeclarationWalker
from riftmap.source.languages.typescript.walking.flags import AS_DATA
from riftmap.source.languages.typescript.walking.mends import IMPORT_TYPE, import_type_name
from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN

_REFERENCE = re.compile(r"""///\s*<reference\s+path\s*=\s*["']([^"']+)""")
_AS_DATA = re.compile(r"[?&](?:worker|sharedworker|url|raw)(?:&|$)|(?:^|!)(?:worker|raw|file|url)[\w-]*-loader\b")
_COMMON_EXPORT = re.compile(r"(?:module\.)?exports\.([\w$]+)|module\.exports")


class _Specifier(NamedTuple):
    """`name as alias`, with the flags that it adds to its import."""

    name: str
    alias: str
    flags: int


class ScriptModuleWalker(ScriptDeclarationWalker):
    """Imports and exports."""

    is_settings = False  # of a tool. A URL there is an alias or an entry point, and loads nothing.

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.notes: list[str] = []  # what the file tells a module loader, for `Outline.exports`

    def walk_program(self, root: Node, source: bytes, written: bytes) -> None:
        """`source` is what was parsed, which mends may have made of what is `written`."""
        if source != written:
            self.bind_import_types(written, root)
        for child in root.named_children:
            if child.type == "comment" and (reference := _REFERENCE.match(self.spell(child))):
                self.add_import("./" + reference[1], "", "", self.mark_import(child), TYPE_ONLY)
            self.visit(child)

    def add_import(self, module: str, name: str, alias: str, line: int, flags: int) -> str:
        """A query of Vite's, or a loader of webpack's in front of a `!`, can make data of a module."""
        if "?" in module or "!" in module:
            flags |= (LOADED | DEFERRED | AS_DATA) * bool(_AS_DATA.search(module))
            module = module.rpartition("!")[2]
        return super().add_import(module, name, alias, line, flags)

    def export(self, name: str, chain: str, flags: int = ALIAS) -> None:
        """Without ALIAS, the export is a variable of its own, with that value."""
        self.declarations[0].members.append(Member(name, FIELD, EXPORT | IMPLIED | flags, chain))

    def bind_import_types(self, written: bytes, root: Node) -> None:
        """Makes each name that a mend has put in the place of `import("x")` stand for that import."""
        for match in IMPORT_TYPE.finditer(written):
            node = root.descendant_for_byte_range(*match.span())
            if node.type == "identifier":
                name = import_type_name(match).decode()
                module = match["module"].decode(errors="replace")
                self.add_import(module, "", name, self.mark_import(node), TYPE_ONLY)

    def on_meta_property(self, node: Node) -> str:
        return self.outside()

    def on_import_statement(self, node: Node) -> str:
        line = self.mark_import(node)
        flags = TYPE_ONLY * (child_of_kind(node, "type", "typeof") is not None)
        if required := child_of_kind(node, "import_require_clause"):
            module = self.plain(required.child_by_field_name("source"))
            return self.add_import(module, WHOLE, self.spell(required.named_child(0)), line, flags | REQUIRED)
        module = self.plain(node.child_by_field_name("source"))
        before = len(self.imports)
        for clause in parts(child_of_kind(node, "import_clause")):
            if clause.type == "identifier":
                self.add_import(module, "default", self.spell(clause), line, flags)
            elif clause.type == "namespace_import":
                self.add_import(module, "", self.spell(child_of_kind(clause, "identifier")), line, flags)
            for item in parts(clause) if clause.type == "named_imports" else ():
                name, alias, is_type = self.specifier(item)
                self.add_import(module, name, alias, item.start_point[0] + 1, flags | is_type)
        if len(self.imports) == before:
            self.add_import(module, "", "", line, flags)
        return UNKNOWN

    def specifier(self, item: Node) -> _Specifier:
        """One item in the braces of an import or an export."""
        name = self.name_of(item.child_by_field_name("name"))
        alias = self.name_of(renamed) if (renamed := item.child_by_field_name("alias")) else name
        return _Specifier(name, alias, TYPE_ONLY * (item.child_count > 1 and item.child(0).type in ("type", "typeof")))

    def on_export_statement(self, node: Node) -> str:
        field = node.child_by_field_name
        is_default = child_of_kind(node, "default") is not None
        if source := field("source"):
            self.reexport(node, self.plain(source))
        elif declaration := field("declaration"):
            self.visit(declaration)
            for name in self.declared_names(declaration):
                self.export("default" if is_default else name, name)
        elif clause := child_of_kind(node, "export_clause"):
            for name, alias, is_type in map(self.specifier, parts(clause)):
                self.export(alias, name)
                if is_type or child_of_kind(node, "type"):
                    self.use_text(name, node.start_point[0] + 1, kinds.REEXPORT | kinds.FOR_TYPES)
        elif is_default or child_of_kind(node, "="):
            self.export_value("default" if is_default else WHOLE, field("value") or parts(node)[-1], node)
        return UNKNOWN

    def reexport(self, node: Node, module: str) -> None:
        """For `export ... from`."""
        line = self.mark_import(node)
        flags = REEXPORTED | TYPE_ONLY * (
            child_of_kind(node, "type") is not None or self.spell(node).startswith("export /**/")
        )
        if whole := child_of_kind(node, "namespace_export"):
            self.export(self.name_of(whole.children[-1]), self.add_import(module, "", "", line, flags))
        elif clause := child_of_kind(node, "export_clause"):
            for name, alias, is_type in map(self.specifier, parts(clause)):
                self.export(alias, self.add_import(module, name, "", line, flags | is_type))
        else:
            self.add_import(module, "*", "", line, flags)

    def declared_names(self, node: Node) -> list[str]:
        """The names that a declaration or a pattern binds."""
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            return [self.spell(node)]
        if node.type.endswith("_pattern") or node.type in (
            "lexical_declaration",
            "variable_declaration",
            "ambient_declaration",
        ):
            inner = node.child_by_field_name("value") or node.child_by_field_name("left")
            return [name for child in ([inner] if inner else parts(node)) for name in self.declared_names(child)]
        name = node.child_by_field_name("name")
        if name is None:
            return []
        return self.declared_names(name) if name.type.endswith("_pattern") else [self.spell(name).partition(".")[0]]

    def export_value(self, name: str, value: Node, declaration: Node) -> None:
        """Exports an expression. A function or a class that has no name takes that of the export."""
        own = self.field_text(value, "name") or ("default" if name == WHOLE else name)
        if function := value if value.type == "method_definition" else self.function_in(value):
            self.named_function(function, own, declaration)
        elif value.type == "class":
            self.on_class(value, own)
        elif value.type in ("identifier", "shorthand_property_identifier"):
            own = self.spell(value)
        else:
            own = self.visit(value)
            if self.import_behind(notation.root_of(own)) is None or notation.has_call(own):
                self.export(name, own if notation.is_known(own) else "", flags=0)
                return
        self.export(name, own)

    def on_assignment_expression(self, node: Node) -> str:
        target = _COMMON_EXPORT.fullmatch(self.field_text(node, "left")) if self.at_top else None
        value = node.child_by_field_name("right")
        if target is None or value is None:
            return super().on_assignment_expression(node)
        if target[1]:
            self.export_value(target[1], value, node)
        else:
            self.export_whole(value, node)
        return UNKNOWN

    def export_whole(self, value: Node, declaration: Node) -> None:
        """The value that `require` gives. Each property of an object is an export of its own."""
        if value.type != "object":
            self.export_value(WHOLE, value, declaration)
            return
        for item in parts(value):
            if item.type == "spread_element":
                if spread := self.import_behind(self.inner(item)):
                    self.add_import(spread.module, "*", "", spread.line, REEXPORTED | spread.flags)
            else:
                key = item.child_by_field_name("key") or item.child_by_field_name("name") or item
                self.export_value(self.name_of(key), item.child_by_field_name("value") or item, item)
