"""A TypeScript or JavaScript file as facts."""

import re

from riftmap.source.facts.outline import TYPE_ONLY, Needs, Outline
from riftmap.source.facts.syntax import Parsed, find_comments
from riftmap.source.languages.typescript.parsing import parse_script
from riftmap.source.languages.typescript.walking.amd import SIGNS_OF_AMD, AmdWalker
from riftmap.source.languages.typescript.walking.loads import SIGNS_OF_LOADS
from riftmap.source.languages.typescript.walking.modules import ScriptModuleWalker

_DECLARATION_FILE = re.compile(r"\.d\.[cm]?ts$")
_SETTINGS_FILE = re.compile(r"\.config\.|^webpack\.")
# Each starts with plain text, which is found far sooner than the first of several alternatives.
_SIGNS_OF_SPECIAL_CALLS = list(map(re.compile, (*SIGNS_OF_LOADS, *SIGNS_OF_AMD)))


def read(path: str, written: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file."""
    extension = path.rpartition(".")[2].lower()
    grammar, source, root = parse_script(extension, written)
    has_special_calls = any(sign.search(source) for sign in _SIGNS_OF_SPECIAL_CALLS)
    walker = (AmdWalker if has_special_calls else ScriptModuleWalker)(grammar, source)
    walker.fields_by_assignment = "js" in extension
    walker.is_settings = _SETTINGS_FILE.search(path) is not None
    walker.begin_file("module", source)
    walker.walk_program(root, source, written)
    for line in walker.imports if _DECLARATION_FILE.search(path) else ():
        line.flags |= TYPE_ONLY
    units = walker.finish()
    outline = Outline(walker.declarations, walker.imports, exports=walker.notes or None)
    return Parsed(source, root, outline, units, find_comments(source, root), walker.import_lines, walker.flow)
