"""Reads a Rust file."""

import tree_sitter_rust
from tree_sitter import Language

from riftmap.source.facts.outline import Needs, Outline
from riftmap.source.facts.syntax import Parsed, parse_mended
from riftmap.source.languages.rust.reading.items import RustWalker
from riftmap.source.languages.rust.reading.mends import MENDS
from riftmap.source.languages.rust.reading.spans import comment_spans, lines_of, outermost, outside_of, with_blanks

_GRAMMAR = Language(tree_sitter_rust.language())


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """The parser never sees a comment, so a node's children have fixed places. Unwanted tests come back blank."""
    comments = comment_spans(source)
    code, root = parse_mended(_GRAMMAR, with_blanks(source, comments), MENDS)
    walker = RustWalker(_GRAMMAR, code, path, keeps_tests=needs.inline_tests)
    walker.read_file(root)
    tests = outermost(walker.tests)
    left_out = [] if needs.inline_tests else tests
    return Parsed(
        source=with_blanks(source, left_out),
        root=root,
        outline=Outline(walker.declarations, walker.imports),
        body=walker.body,
        comments=outside_of(left_out, comments),
        import_lines=walker.import_lines,
        flow=walker.flow,
        test_lines=lines_of(source, tests),
    )
