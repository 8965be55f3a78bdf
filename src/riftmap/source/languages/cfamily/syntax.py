"""A C or C++ file as facts."""

import re
from functools import cache

from tree_sitter import Language

from riftmap.source.facts.outline import FIELD, IMPLIED, IN_BRACKETS, INCLUDE_NEXT, MACRO, Member, Needs, Outline
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.cfamily.declarations import DeclarationWalker
from riftmap.source.languages.cfamily.mends.decorations import hide_macros, modernise_parameters
from riftmap.source.languages.cfamily.mends.gaps import without_module_syntax
from riftmap.source.languages.cfamily.mends.recovery import parse_and_mend
from riftmap.source.languages.cfamily.preprocess import Directive, preprocess
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import IF_KNOWN

_CPP_ONLY = re.compile(
    rb"::|template\s*<|class\s+\w+\s*[:{;\w]|namespace\s*\w*\s*\{|public:|using\s+\w+\s*=|const\s+\w+\s*&"
)
_INCLUDE = re.compile(r'([<"])([^>"]+)')
_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_NAME_IN_MACRO = re.compile(r'"(?:[^"\\]|\\.)*"|(?:->|\.|#)\s*\w+|\w+\s*##|\d\w*|([A-Za-z_]\w*)')


@cache
def _grammar(is_cpp: bool) -> Language:
    if is_cpp:
        import tree_sitter_cpp

        return Language(tree_sitter_cpp.language())
    import tree_sitter_c

    return Language(tree_sitter_c.language())


def read(path: str, source: bytes, needs: Needs) -> Parsed:
    text = preprocess(source)
    is_cpp = not path.endswith(".c") and (not path.lower().endswith(".h") or _CPP_ONLY.search(text.code) is not None)
    if not is_cpp:
        modernise_parameters(text.code)
    hidden = hide_macros(text.code)
    code = bytes(text.code)
    mended = parse_and_mend(_grammar(is_cpp), without_module_syntax(code) if is_cpp else code, is_cpp)
    walker = DeclarationWalker(_grammar(is_cpp), mended.code)
    walker.begin_file("file", source.count(b"\n") + (not source.endswith(b"\n")))
    for directive in text.directives:
        _read_directive(walker, directive)
    line, position = 1, 0
    for name, offset in hidden:
        line, position = line + code.count(b"\n", position, offset), offset
        walker.use_text(name, line, kinds.ACCESS | IF_KNOWN)
    for name, line in mended.hidden:
        walker.use_text(name, line, kinds.ACCESS | IF_KNOWN)
    walker.descend(mended.root)
    units = walker.finish()
    outline = Outline(walker.declarations, walker.imports, "cpp" if is_cpp else "c")
    return Parsed(source, mended.root, outline, units, text.comments, walker.import_lines, walker.flow)


def _read_directive(walker: DeclarationWalker, directive: Directive) -> None:
    name, text, line = directive.name, directive.text, directive.line
    hidden: set[str] = set()
    if name in ("include", "include_next", "import"):
        walker.import_lines.append((line, line))
        if included := _INCLUDE.match(text):
            flags = IN_BRACKETS * (included[1] == "<") | INCLUDE_NEXT * (name == "include_next")
            walker.add_import(included[2].replace("\\", "/"), "", "", line, flags)
        return
    if name == "define" and (definition := _DEFINITION.match(text)):
        walker.add_member(Member(definition[1], FIELD, MACRO | IMPLIED))
        hidden, text = {parameter.strip() for parameter in (definition[2] or "").split(",")}, definition[3]
    elif not name.startswith(("if", "elif")):
        text = ""
    if not text or name == "ifndef":  # an include guard spells out the file's folder
        walker.import_lines.append((line, line))
    for word in dict.fromkeys(_NAME_IN_MACRO.findall(text)):
        if word and word not in hidden:
            walker.use_text(word, line, kinds.ACCESS | IF_KNOWN)
