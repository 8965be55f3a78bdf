"""A Go file as facts."""

import re

from riftmap.source.facts.outline import Needs
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.go.builds.constraints import constraint_of
from riftmap.source.languages.go.reading.declarations import GoWalker
from riftmap.source.languages.go.reading.mends import parse_go
from riftmap.source.languages.go.vocabulary.notation import GoBody

# Code, and then a comment. A run of line comments counts as one, so that all of it describes what follows.
_UP_TO_A_COMMENT = re.compile(
    rb"""(?:[^/"'`]++|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`[^`]*+`?|/(?![/*]))*+"""
    rb"""(?P<comment>//.*+(?:\n[ \t]*+//.*+)*+|/\*(?s:.*?)(?:\*/|\Z))?"""
)


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file. The `namespace` of the file's own declaration is its build constraint."""
    source, root = parse_go(source)
    walker = GoWalker(source)
    outline = walker.read_file(root)
    uses_cgo = any(line.module == "C" for line in walker.imports)
    walker.declarations[0].namespace = constraint_of(path, source, uses_cgo)
    code = walker.finish()
    body = GoBody(code.expressions, code.units, walker.values)
    comments = [match.span("comment") for match in _UP_TO_A_COMMENT.finditer(source) if match.lastgroup]
    return Parsed(source, root, outline, body, comments, walker.import_lines, walker.flow)
