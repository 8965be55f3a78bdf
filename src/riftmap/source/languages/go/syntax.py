"""A Go file as facts."""

import re

from riftmap.source.facts.outline import Needs, Outline
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.go.builds.constraints import constraint_of
from riftmap.source.languages.go.notation import GoBody
from riftmap.source.languages.go.reading.declarations import GoWalker
from riftmap.source.languages.go.reading.mends import GRAMMAR, parse_go

# Code, and then a comment. A run of line comments counts as one, so that all of it describes what follows.
_UP_TO_A_COMMENT = re.compile(
    rb"""(?:[^/"'`]++|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`[^`]*+`?|/(?![/*]))*+"""
    rb"""(?P<comment>//.*+(?:\n[ \t]*+//.*+)*+|/\*(?s:.*?)(?:\*/|\Z))?"""
)


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file. The `namespace` of the file's own declaration is its build constraint."""
    source, root = parse_go(source)
    walker = GoWalker(GRAMMAR, source)
    walker.begin_file("file", source)
    walker.read_file(root)
    uses_cgo = any(line.module == "C" for line in walker.imports)
    walker.declarations[0].namespace = constraint_of(path, source, uses_cgo)
    code = walker.finish()
    body = GoBody(code.expressions, code.units, walker.values)
    outline = Outline(walker.declarations, walker.imports, walker.package)
    comments = [match.span("comment") for match in _UP_TO_A_COMMENT.finditer(source) if match.lastgroup]
    return Parsed(source, root, outline, body, comments, walker.import_lines, walker.flow)
