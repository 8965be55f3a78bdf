"""Patterns, which give local names their types, and the attributes and tests that can stand anywhere."""

import re
from collections.abc import Iterator

from tree_sitter import Language

from riftmap.source.facts.syntax import Node
from riftmap.source.languages.rust.reading.attributes import read_attribute
from riftmap.source.languages.rust.reading.spans import Span
from riftmap.source.languages.rust.vocabulary.facts import SEQUENCE
from riftmap.source.linking.nominal.steps import (
    IMPLICIT,
    UNKNOWN,
    CallStep,
    CaseStep,
    ComponentStep,
    FieldStep,
    IndexStep,
    Operand,
)
from riftmap.source.linking.nominal.walker import StepWalker

_SEPARATOR = re.compile(rb"\s*[,;]")
_WRAPPERS = frozenset({"reference_pattern", "ref_pattern", "mut_pattern"})


class PatternWalker(StepWalker):
    """`tests` has the code that only the tests' build has. It is not walked, unless the walker `keeps_tests`."""

    def __init__(self, grammar: Language, source: bytes) -> None:
        super().__init__(grammar, source)
        self.source = source
        self.tests: list[Span] = []
        self.keeps_tests = False
        self.hidden: list[tuple[str, Operand | None]] = []  # what each local's name meant before it was declared

    def add_local(self, name: str, value: Operand) -> None:
        """It lasts until its scope ends."""
        self.hidden.append((name, self.locals.get(name)))
        self.locals[name] = value

    def end_scope(self, start: int) -> None:
        """`start` was the length of `hidden` when the scope began."""
        hidden = self.hidden
        while len(hidden) > start:
            name, earlier = hidden.pop()
            if earlier is None:
                self.locals.pop(name, None)
            else:
                self.locals[name] = earlier

    def with_attributes(self, nodes: list[Node]) -> Iterator[tuple[Node, list[Node]]]:
        """Each of a list's nodes that is kept, with the attributes before it."""
        attributes: list[Node] = []
        for node in nodes:
            if node.type == "attribute_item":
                attributes.append(node)
                continue
            if not attributes or self.is_kept(attributes, attributes[0], node):
                yield node, attributes
            attributes = []

    def is_kept(self, attributes: list[Node], first: Node, last: Node) -> bool:
        """Whether to walk the code from `first` to `last`, which has these attributes."""
        if not self.marks_a_test(attributes):
            return True
        self.note_test(first, last)
        return self.keeps_tests

    def marks_a_test(self, attributes: list[Node]) -> bool:
        """Whether only the build of the tests has what they stand on."""
        return any(read_attribute(self.spell(each)).is_test for each in attributes)

    def note_test(self, first: Node, last: Node) -> None:
        """A test goes with the comments above it, which are blank by now, and with the comma after it."""
        source = self.source
        start = first.start_byte
        while (line := source.rfind(b"\n", 0, start)) >= 0 and not source[line:start].strip():
            start = line
        separator = _SEPARATOR.match(source, last.end_byte)
        self.tests.append((start, separator.end() if separator else last.end_byte))

    def bind(self, pattern: Node, value: Operand) -> None:
        """Declares the names in a pattern that is matched against `value`."""
        kind = pattern.type
        if kind == "identifier":
            name = self.text[pattern.start_byte : pattern.end_byte]
            if not name[:1].isupper():
                self.add_local(name, value)
            elif name != "None":  # by a convention that the compiler warns of, it is a constant or a variant
                self.use(CaseStep(value, name), pattern)
        elif kind == "tuple_struct_pattern":
            path, *parts = pattern.children
            self._bind_parts(parts, self.use(CaseStep(value, self.spell(path)), pattern))
        elif kind in ("scoped_identifier", "generic_pattern"):
            self.use(CaseStep(value, self.spell(pattern)), pattern)
        elif kind in _WRAPPERS:
            self.bind(pattern.children[-1], value)
        elif kind == "tuple_pattern":
            self._bind_parts(pattern.children, value)
        elif kind == "struct_pattern":
            self._bind_fields(pattern, value)
        elif kind == "slice_pattern":
            item = self.step(IndexStep(value))
            for part in pattern.named_children:
                self.bind(part, value if self.spell(part).endswith("..") else item)
        elif kind in ("or_pattern", "captured_pattern", "range_pattern"):
            for part in pattern.named_children:
                self.bind(part, value)
        elif kind in ("macro_invocation", "const_block"):
            self.visit(pattern)

    def _bind_parts(self, tokens: list[Node], whole: Operand) -> None:
        """`tokens` are a tuple's, with its brackets and commas. After `..`, places are not known."""
        parts = tokens[1:-1:2]
        if len(tokens) == 3 and tokens[0].parent.type == "tuple_pattern":  # mere brackets
            self.bind(parts[0], whole)
            return
        for position, part in enumerate(parts):
            if part.type == "remaining_field_pattern":
                whole = UNKNOWN
            elif part.is_named:
                self.bind(part, self.step(ComponentStep(whole, position)) if whole != UNKNOWN else UNKNOWN)

    def _bind_fields(self, pattern: Node, value: Operand) -> None:
        path, *fields = pattern.named_children
        whole = self.use(CaseStep(value, self.spell(path)), pattern)
        for field in fields:
            if field.type == "field_pattern":
                name = self.field_text(field, "name")
                part = self.use(FieldStep(whole, name), field)
                if inner := field.child_by_field_name("pattern"):
                    self.bind(inner, part)
                else:
                    self.add_local(name, part)

    def sequence_of(self, item: Operand) -> Operand:
        """An array of such values."""
        return self.step(CallStep(IMPLICIT, SEQUENCE, UNKNOWN, (item,)))
