"""From the parts of a component's file to its facts."""

import re
from collections.abc import Callable, Iterable
from string import ascii_letters
from typing import NamedTuple

from tree_sitter import Language

from riftmap.source.facts.outline import LOADED, Outline
from riftmap.source.facts.syntax import Node, Parsed, blank, child_of_kind, find_comments
from riftmap.source.languages.typescript.markup.blocks import Block, ByteRange
from riftmap.source.languages.typescript.markup.walker import ComponentWalker
from riftmap.source.languages.typescript.parsing import parse_script, parse_with

MAX_ERRORS = 100  # in the HTML of one file; further ones would tell nothing more

# The words of HTML and of style sheets say nothing of a component's subject. As digits, they still make a line of code.
_NO_SUBJECT = re.compile(
    rb"</?(?:svelte:)?[a-z]++(?=[\s/>])"
    rb"""|\s(?:(?:class|style|d)="[^"{]*+|[:@]?(?:class|style|key|ref)(?=[=:])|v-[a-z-]++)"""
)
_AS_DIGITS = bytes.maketrans(ascii_letters.encode(), (b"0123456789" * 6)[:52])


class ComponentParts(NamedTuple):
    """`markup` has the template's ranges, and `translation` its code. `errors` could not be read."""

    scripts: list[Block]
    markup: list[ByteRange]
    translation: bytes
    comments: list[ByteRange]
    errors: list[ByteRange]


class _Unread(NamedTuple):
    """Stands in for the node of a syntax error."""

    start_byte: int
    end_byte: int
    start_point: tuple[int, int]
    end_point: tuple[int, int]
    type: str = "ERROR"
    parent: None = None
    has_error: bool = True
    is_error: bool = True
    is_missing: bool = False


class _Trees(NamedTuple):
    """Stands in for one root, where errors are looked for."""

    children: list[Node]
    is_error: bool = False

    @property
    def has_error(self) -> bool:
        return any(child.has_error for child in self.children)


def read_component(
    written: bytes, found: ComponentParts, walker_for: Callable[[Language, bytes], ComponentWalker]
) -> Parsed:
    """The scripts are parsed as one, in their places. Code that is made up lies behind the end of the file's bytes."""
    extension = _extension(found.scripts)
    scripts = _only(written, [script.body for script in found.scripts])
    for script in found.scripts:
        scripts[script.body.end : script.body.end + 1] = b";"[: len(written) - script.body.end]
    grammar, script_text, root = parse_script(extension, bytes(scripts))
    text, generics = _parse_behind(script_text, _type_parameters(written, found.scripts), grammar)
    text, template = _parse_behind(text, found.translation, grammar)

    walker = walker_for(grammar, text)
    walker.fields_by_assignment = "js" in extension
    walker.begin_file("module", written)
    if generics and (function := child_of_kind(generics, "function_declaration")):
        walker.type_parameters(function)
    for script in found.scripts[:2]:  # neither framework takes more
        if path := script.attributes.get("src"):
            walker.add_import(path, "*", "", written.count(b"\n", 0, script.whole.start) + 1, LOADED)
    walker.walk_program(root, script_text, bytes(scripts))
    walker.export_component()
    if template:
        walker.walk_template(template)

    body = walker.finish()
    comments = sorted([*find_comments(script_text, root), *((start, end) for start, end in found.comments)])
    unread = (_unread(error, written) for error in found.errors[:MAX_ERRORS])
    trees = _Trees([each for each in (root, template, generics, *unread) if each])
    outline = Outline(walker.declarations, walker.imports)
    return Parsed(_code_of(written, found), trees, outline, body, comments, walker.import_lines, walker.flow)


def _parse_behind(text: bytes, code: bytes, grammar: Language) -> tuple[bytes, Node]:
    """The text with the code behind it, and the code's tree. Its bytes count on from the text's, but not its lines."""
    if not code:
        return text, None
    tree = parse_with(grammar, b" " * len(text) + code)
    return text + tree.source[len(text) :], tree.root


def _unread(error: ByteRange, written: bytes) -> _Unread:
    first, last = (written.count(b"\n", 0, position) for position in error)
    return _Unread(error.start, error.end, start_point=(first, 0), end_point=(last, 0))


def _extension(scripts: list[Block]) -> str:
    languages = {script.attributes.get("lang", "").replace("typescript", "ts") for script in scripts}
    return next((language for language in ("tsx", "ts") if language in languages), "js")


def _type_parameters(written: bytes, scripts: list[Block]) -> bytes:
    """A function that declares those of the component."""
    for script in scripts:
        if listed := script.attributes.get("generic") or script.attributes.get("generics"):
            lines_before = written.count(b"\n", 0, written.find(b"generic", script.whole.start))
            return b"\n" * lines_before + b"function _<%b>() {}" % listed.encode()
    return b""


def _only(written: bytes, kept: Iterable[ByteRange]) -> bytearray:
    """All else is blank."""
    text = bytearray(blank(written))
    for start, end in kept:
        text[start:end] = written[start:end]
    return text


def _code_of(written: bytes, found: ComponentParts) -> bytes:
    """What counts for lines and words: no styles, no custom blocks, and not the tags of scripts."""
    code = _only(written, [*(script.body for script in found.scripts), *found.comments])
    for start, end in found.markup:
        code[start:end] = _NO_SUBJECT.sub(lambda match: match[0].translate(_AS_DIGITS), written[start:end])
    return bytes(code)
