"""Which grammar parses a script."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Language

from riftmap.source.facts.syntax import Node, parse_mended
from riftmap.source.languages.typescript.walking.mends import mends_for
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import tree_sitter_javascript
    import tree_sitter_typescript
else:
    tree_sitter_javascript = lazy_module("tree_sitter_javascript")
    tree_sitter_typescript = lazy_module("tree_sitter_typescript")


class ScriptTree(NamedTuple):
    """`source` is the text that was parsed, after any mends."""

    grammar: Language
    source: bytes
    root: Node


@cache
def _grammar(extension: str) -> Language:
    if "js" in extension:
        return Language(tree_sitter_javascript.language())
    if extension == "tsx":
        return Language(tree_sitter_typescript.language_tsx())
    return Language(tree_sitter_typescript.language_typescript())


def parse_script(extension: str, written: bytes) -> ScriptTree:
    """JavaScript's grammar refuses keywords as JSX attributes and Flow's annotations. That of TSX reads most."""
    tree = parse_with(_grammar(extension), written)
    if tree.root.has_error and "js" in extension:
        as_tsx = parse_with(_grammar("tsx"), written)
        if not as_tsx.root.has_error:
            return as_tsx
    return tree


def parse_with(grammar: Language, written: bytes) -> ScriptTree:
    """With one of the three grammars."""
    return ScriptTree(grammar, *parse_mended(grammar, written, mends_for(grammar)))
