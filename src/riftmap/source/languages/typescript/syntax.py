"""A TypeScript or JavaScript file as facts."""

import re
from functools import cache
from typing import TYPE_CHECKING

from tree_sitter import Language

from riftmap.source.facts.outline import (
    TYPE_ONLY,
    Needs,
    Outline,
)
from riftmap.source.facts.syntax import Node, Parsed, find_comments, parse_mended
from riftmap.source.languages.typescript.mends import mends_for
from riftmap.source.languages.typescript.modules import ScriptModuleWalker
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import tree_sitter_javascript
    import tree_sitter_typescript
else:
    tree_sitter_javascript = lazy_module("tree_sitter_javascript")
    tree_sitter_typescript = lazy_module("tree_sitter_typescript")

_DECLARATION_FILE = re.compile(r"\.d\.[cm]?ts$")
_REFERENCE = re.compile(r"""///\s*<reference\s+path\s*=\s*["']([^"']+)""")


@cache
def _grammar(extension: str) -> Language:
    if "js" in extension:
        return Language(tree_sitter_javascript.language())
    if extension == "tsx":
        return Language(tree_sitter_typescript.language_tsx())
    return Language(tree_sitter_typescript.language_typescript())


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
    """Parses and walks one file."""
    extension = path.rpartition(".")[2].lower()
    grammar, source, root = _parse(extension, written)
    walker = ScriptModuleWalker(grammar, source)
    walker.fields_by_assignment = "js" in extension
    walker.begin_file("module", source)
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
