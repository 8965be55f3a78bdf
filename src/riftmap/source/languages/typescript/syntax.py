"""A TypeScript or JavaScript file as facts: its imports and exports, in ES modules and in CommonJS."""

import re
from functools import cache

from tree_sitter import Language

from riftmap.source.facts.outline import ALIAS, FIELD, IMPLIED, REEXPORTED, REQUIRED, TYPE_ONLY, Member, Needs, Outline
from riftmap.source.facts.syntax import Node, Parsed, child_of_kind, find_comments, parse_mended, parts
from riftmap.source.languages.typescript.code import FUNCTIONS, WHOLE
from riftmap.source.languages.typescript.declarations import DeclarationWalker
from riftmap.source.languages.typescript.mends import IMPORT_TYPE, import_type_name, mends_for
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import IMPORTED, UNKNOWN

EXPORT = "export "  # before the name of the member that says what an exported name stands for
_COMMON_EXPORT = re.compile(r"(?:module\.)?exports\.([\w$]+)|module\.exports")
_DECLARATION_FILE = re.compile(r"\.d\.[cm]?ts$")
_REFERENCE = re.compile(r"""///\s*<reference\s+path\s*=\s*["']([^"']+)""")


@cache
def _grammar(extension: str) -> Language:
    if "js" in extension:
        import tree_sitter_javascript

        return Language(tree_sitter_javascript.language())
    import tree_sitter_typescript as grammars

    return Language(grammars.language_tsx() if extension == "tsx" else grammars.language_typescript())


def _parse(extension: str, written: bytes) -> tuple[Language, bytes, Node]:
    """JavaScript's grammar refuses keywords as JSX attributes and Flow's annotations. That of TSX reads most."""
    grammar = _grammar(extension)
    source, root = parse_mended(grammar, written, mends_for(grammar))
    if root.has_error and "js" in extension:
        tsx, tsx_source, tsx_root = _parse("tsx", written)
        if not tsx_root.has_error:
            return tsx, tsx_source, tsx_root
    return grammar, source, root


def read(path: str, written: bytes, needs: Needs) -> Parsed:
    extension = path.rpartition(".")[2].lower()
    grammar, source, root = _parse(extension, written)
    walker = ModuleWalker(grammar, source)
    walker.fields_by_assignment = "js" in extension
    walker.begin_file("module", source.count(b"\n") + (not source.endswith(b"\n")))
    if source != written:
        walker.bind_import_types(written, root)
    for child in root.named_children:
        if child.type == "comment" and (reference := _REFERENCE.match(walker.spell(child))):
            walker.add_import("./" + reference[1], "", "", walker.mark_import(child), TYPE_ONLY)
        walker.visit(child)
    for line in walker.imports if _DECLARATION_FILE.search(path) else ():
        line.flags |= TYPE_ONLY
    units = walker.finish()
    outline = Outline(walker.declarations, walker.imports)
    return Parsed(source, root, outline, units, find_comments(source, root), walker.import_lines, walker.flow)


class ModuleWalker(DeclarationWalker):
    def export(self, name: str, chain: str) -> None:
        self.declarations[0].members.append(Member(EXPORT + name, FIELD, IMPLIED | ALIAS, chain))

    def bind_import_types(self, written: bytes, root: Node) -> None:
        """Makes each name that a mend has put in the place of `import("x")` stand for that import."""
        for match in IMPORT_TYPE.finditer(written):
            node = root.descendant_for_byte_range(*match.span())
            if node.type == "identifier":
                name = import_type_name(match).decode()
                module = match["module"].decode(errors="replace")
                self.add_import(module, "", name, self.mark_import(node), TYPE_ONLY)

    def on_import_statement(self, node: Node) -> str:
        line = self.mark_import(node)
        flags = TYPE_ONLY * (child_of_kind(node, "type", "typeof") is not None)
        if required := child_of_kind(node, "import_require_clause"):
            module = self.plain(required.child_by_field_name("source"))
            return self.add_import(module, WHOLE, self.spell(required.named_child(0)), line, flags | REQUIRED)
        module, before = self.plain(node.child_by_field_name("source")), len(self.imports)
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

    def specifier(self, item: Node) -> tuple[str, str, int]:
        name = self.name_of(item.child_by_field_name("name"))
        alias = self.name_of(renamed) if (renamed := item.child_by_field_name("alias")) else name
        return name, alias, TYPE_ONLY * (item.child_count > 1 and item.child(0).type in ("type", "typeof"))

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
            self.export_value("default" if is_default else WHOLE, field("value") or parts(node)[-1])
        return UNKNOWN

    def reexport(self, node: Node, module: str) -> None:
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

    def export_value(self, name: str, value: Node) -> None:
        own = self.field_text(value, "name") or ("default" if name == WHOLE else name)
        if value.type in FUNCTIONS or value.type == "method_definition":
            self.named_function(value, own)
        elif value.type == "class":
            self.on_class(value, own)
        elif value.type in ("identifier", "shorthand_property_identifier"):
            own = self.spell(value)
        else:
            chain = self.visit(value)
            is_import = chain[0] == IMPORTED and "(" not in chain
            own = chain if is_import else self.add_field(0, f"value of {name}", chain, IMPLIED).name
        self.export(name, own)

    def on_assignment_expression(self, node: Node) -> str:
        target = _COMMON_EXPORT.fullmatch(self.field_text(node, "left")) if self.at_top else None
        value = node.child_by_field_name("right")
        if target is None or value is None:
            return super().on_assignment_expression(node)
        if target[1] or value.type != "object":
            self.export_value(target[1] or WHOLE, value)
            return UNKNOWN
        for item in parts(value):
            if item.type == "spread_element":
                if spread := self.import_behind(self.inner(item)):
                    self.add_import(spread.module, "*", "", spread.line, REEXPORTED | spread.flags)
            else:
                key = item.child_by_field_name("key") or item.child_by_field_name("name") or item
                self.export_value(self.name_of(key), item.child_by_field_name("value") or item)
        return UNKNOWN
