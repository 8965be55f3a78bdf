"""What the syntax readers of all languages share."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar

from tree_sitter import Language, Parser

from riftmap.source.facts.flow import ControlFlow
from riftmap.source.facts.outline import Declaration, Import, Member, Outline

# tree-sitter declares every child and field as optional, even those that the grammar guarantees.
Node: TypeAlias = Any
Value = TypeVar("Value")
Mend = tuple[re.Pattern[bytes], Callable[[re.Match[bytes]], bytes]]

PARSE_SECONDS = 3  # and as many for each megabyte
_CHUNK = 1 << 16
_KIND_IDS = 1 << 16
_LITERAL_LIST = re.compile(r"""(?:[\s,{}\[\]+-]++|\d[\w.]*+|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')*+""")
_is_extra = attrgetter("is_extra")
_NOT_NEWLINE = bytes(10 if byte == 10 else 32 for byte in range(256))


@dataclass
class Parsed:
    """One file's syntax as facts. `comments` are ordered byte ranges of `source`."""

    source: bytes
    root: Node
    outline: Outline
    body: object
    comments: list[tuple[int, int]]
    import_lines: list[tuple[int, int]]
    flow: ControlFlow
    test_lines: Sequence[tuple[int, int]] = ()


def find_comments(
    source: bytes, root: Node, opening: re.Pattern[bytes] = re.compile(rb"/[/*]")
) -> list[tuple[int, int]]:
    """The tree is asked at each place where the text looks like the opening of a comment."""
    search = opening.search
    node_at = root.descendant_for_byte_range
    comments = []
    position = 0
    while match := search(source, position):
        position = match.end()
        node = node_at(position - 1, position)
        if node.is_extra and not node.is_error:
            comments.append(node.byte_range)
            position = max(position, node.end_byte)
    return comments


@cache
def _parser(grammar: Language, thread: int) -> Parser:
    return Parser(grammar)


def parse(grammar: Language, source: bytes) -> Node:
    """Recovering from errors can take quadratic time, so a large file gets a budget: many times what code needs."""
    parser = _parser(grammar, threading.get_ident())
    if len(source) <= _CHUNK:
        return parser.parse(source).root_node
    deadline = time.thread_time() + PARSE_SECONDS * (1 + len(source) / 1e6)
    try:
        tree = parser.parse(
            lambda at, _: source[at : at + _CHUNK], progress_callback=lambda *_: time.thread_time() > deadline
        )
    except ValueError:
        parser.reset()
        raise
    return tree.root_node


def blank(text: bytes) -> bytes:
    """Spaces of the same length, on the same lines."""
    return text.translate(_NOT_NEWLINE)


def parse_mended(grammar: Language, source: bytes, mends: Sequence[Mend]) -> tuple[bytes, Node]:
    """Parse, and if the grammar stumbles, rewrite the valid syntax that it does not know and parse again."""
    root = parse(grammar, source)
    if not root.has_error:
        return source, root
    mended = source
    for pattern, replace in mends:
        mended = pattern.sub(replace, mended)
    return (source, root) if mended == source else (mended, parse(grammar, mended))


def errors_in(root: Node) -> list[Node]:
    """The outermost nodes that are wrong or missing, in the order of the text."""
    errors = []
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        inner = [] if node.is_error else [child for child in reversed(node.children) if child.has_error]
        pending += inner
        if not inner:
            errors.append(node)
    return errors


class _Utf8:
    """Text that is sliced by byte offsets."""

    def __init__(self, source: bytes) -> None:
        self._source = source

    def __getitem__(self, span: slice) -> str:
        return self._source[span].decode(errors="replace")


SourceText: TypeAlias = str | _Utf8


@cache
def _handlers(walker: Any, grammar: Language) -> list[Callable[..., Any]]:
    table: list[Callable[..., Any]] = [walker.descend] * _KIND_IDS
    for kind in range(grammar.node_kind_count):
        name = grammar.node_kind_for_id(kind)
        if grammar.node_kind_is_named(kind) or name in ("this", "base"):  # bare keywords in the grammar of C#
            table[kind] = getattr(walker, f"on_{name}", walker.descend)
    return table


class Walker(Generic[Value]):
    """Walks a tree once. A node of kind `x` goes to the method `on_x`, which returns what the node evaluates to."""

    UNKNOWN: Value

    def __init__(self, grammar: Language, source: bytes) -> None:
        walker: Any = type(self)
        self.handlers: list[Callable[[Any, Node], Value]] = _handlers(walker, grammar)
        self.text: SourceText = source.decode() if source.isascii() else _Utf8(source)
        self.declarations: list[Declaration] = []
        self.imports: list[Import] = []
        self.import_lines: list[tuple[int, int]] = []
        self.scope = -1
        self.decisions = 0
        self.flow = ControlFlow()

    def visit(self, node: Node) -> Value:
        return self.handlers[node.kind_id](self, node) if node is not None else self.UNKNOWN

    def descend(self, node: Node) -> Value:
        handlers = self.handlers
        for child in node.named_children:
            handlers[child.kind_id](self, child)
        return self.UNKNOWN

    def decide(self, node: Node) -> Value:
        """For a way through the code, which adds one to the cyclomatic complexity."""
        self.decisions += 1
        handlers = self.handlers
        for child in node.named_children:
            handlers[child.kind_id](self, child)
        return self.UNKNOWN

    def branch(self, node: Node) -> Value:
        """Like `decide`, for what also nests the code in it."""
        self.flow.branch(node)
        return self.decide(node)

    def skip(self, node: Node) -> Value:
        return self.UNKNOWN

    def inner(self, node: Node) -> Value:
        """For brackets and the like, which evaluate to what they hold."""
        value: Value = self.UNKNOWN
        for child in node.named_children:
            if not child.is_extra:
                value = self.handlers[child.kind_id](self, child)
        return value

    def only_literals(self, node: Node) -> bool:
        """Whether a list holds nothing but numbers and plain strings. Quicker than a walk over a big table."""
        return _LITERAL_LIST.fullmatch(self.text[node.start_byte : node.end_byte]) is not None

    def spell(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte] if node is not None else ""

    def field_text(self, node: Node, name: str) -> str:
        return self.spell(node.child_by_field_name(name))

    def mark_import(self, node: Node) -> int:
        """Keeps the node's lines out of the file's words, and returns its first line."""
        line: int = node.start_point[0] + 1
        self.import_lines.append((line, node.end_point[0] + 1))
        return line

    def declare(self, name: str, kind: str, node: Node, flags: int = 0) -> Declaration:
        declaration = Declaration(name, kind, self.scope, node.start_point[0] + 1, node.end_point[0] + 1, flags)
        self.declarations.append(declaration)
        return declaration

    def add_member(self, member: Member) -> int:
        members = self.declarations[self.scope].members
        members.append(member)
        return len(members) - 1


def parts(node: Node) -> list[Node]:
    """The named children that are not comments."""
    return list(filterfalse(_is_extra, node.named_children)) if node is not None else []


def one_by_one(node: Node) -> Iterator[Node]:
    """The named children. Unlike `named_children`, it keeps none, so each is freed with all below it once it is walked.

    That takes far less memory, and so less time, in a long file.
    """
    cursor = node.walk()
    has_child = cursor.goto_first_child()
    while has_child:
        if (child := cursor.node).is_named:
            yield child
        has_child = cursor.goto_next_sibling()


def child_of_kind(node: Node, *kinds: str) -> Node:
    for child in node.children:
        if child.type in kinds:
            return child
    return None
