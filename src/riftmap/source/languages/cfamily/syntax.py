"""A C or C++ file as facts."""

import re
from functools import cache
from typing import TYPE_CHECKING

from tree_sitter import Language

from riftmap.source.facts.outline import (
    FIELD,
    IMPLIED,
    IN_BRACKETS,
    INCLUDE_NEXT,
    MACRO,
    Member,
    Needs,
    Outline,
)
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.cfamily.computed import NAMES_MACRO, as_header
from riftmap.source.languages.cfamily.declarations import CDeclarationWalker
from riftmap.source.languages.cfamily.mends.decorations import hide_macros, modernise_parameters
from riftmap.source.languages.cfamily.mends.gaps import without_module_syntax
from riftmap.source.languages.cfamily.mends.recovery import parse_and_mend
from riftmap.source.languages.cfamily.preprocess import Directive, preprocess
from riftmap.source.languages.cfamily.units import ModuleUnit, module_unit
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.body import IF_KNOWN
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import tree_sitter_c
    import tree_sitter_cpp
else:
    tree_sitter_c = lazy_module("tree_sitter_c")
    tree_sitter_cpp = lazy_module("tree_sitter_cpp")

_CPP_ONLY = re.compile(
    rb"::|template\s*<|class\s+\w+\s*[:{;\w]|namespace\s*\w*\s*\{|public:|using\s+\w+\s*=|const\s+\w+\s*&"
)
_INCLUDE = re.compile(r'([<"])([^>"]+)')
_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_NAME_IN_MACRO = re.compile(r'"(?:[^"\\]|\\.)*"|(?:->|\.|#)\s*\w+|\w+\s*##|\d\w*|([A-Za-z_]\w*)')


@cache
def _grammar(is_cpp: bool) -> Language:
    return Language(tree_sitter_cpp.language() if is_cpp else tree_sitter_c.language())


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file."""
    text = preprocess(source)
    is_cpp = not path.endswith(".c") and (not path.lower().endswith(".h") or _CPP_ONLY.search(text.code) is not None)
    if not is_cpp:
        modernise_parameters(text.code)
    hidden = hide_macros(text.code)
    code = bytes(text.code)
    mended = parse_and_mend(_grammar(is_cpp), without_module_syntax(code) if is_cpp else code, is_cpp)
    walker = CDeclarationWalker(_grammar(is_cpp), mended.code)
    walker.is_cpp = is_cpp
    walker.begin_file("file", source)
    for directive in text.directives:
        _read_directive(walker, directive)
    unit = module_unit(code, source) if is_cpp else ModuleUnit("", [])
    walker.imports += unit.imports
    walker.import_lines += [(each.line, each.line) for each in unit.imports]
    line = 1
    position = 0
    for name, offset in hidden:
        line += code.count(b"\n", position, offset)
        position = offset
        walker.use_text(name, line, kinds.ACCESS | IF_KNOWN)
    for name, line in mended.hidden:
        walker.use_text(name, line, kinds.ACCESS | IF_KNOWN)
    walker.descend(mended.root)
    units = walker.finish()
    outline = Outline(walker.declarations, walker.imports, "cpp" if is_cpp else "c", [unit.name] if unit.name else None)
    return Parsed(source, mended.root, outline, units, text.comments, walker.import_lines, walker.flow)


def _read_directive(walker: CDeclarationWalker, directive: Directive) -> None:
    name = directive.name
    text = directive.text
    line = directive.line
    hidden: set[str] = set()
    if name in ("include", "include_next", "import"):
        walker.import_lines.append((line, line))
        if included := _INCLUDE.match(text):
            flags = IN_BRACKETS * (included[1] == "<") | INCLUDE_NEXT * (name == "include_next")
            walker.add_import(included[2].replace("\\", "/"), "", "", line, flags)
        elif macro := _DEFINITION.match(text):
            walker.add_import(macro[1], "", "", line, NAMES_MACRO)
            walker.use_text(macro[1], line, kinds.ACCESS | IF_KNOWN)
        return
    if name == "define" and (definition := _DEFINITION.match(text)):
        walker.add_member(Member(definition[1], FIELD, MACRO | IMPLIED, depends=as_header(definition[3].strip())))
        hidden = {parameter.strip() for parameter in (definition[2] or "").split(",")}
        text = definition[3]
    elif not name.startswith(("if", "elif")):
        text = ""
    if not text or name == "ifndef":  # an include guard spells out the file's folder
        walker.import_lines.append((line, line))
    for word in dict.fromkeys(_NAME_IN_MACRO.findall(text)):
        if word and word not in hidden:
            walker.use_text(word, line, kinds.ACCESS | IF_KNOWN)
