"""A template as JavaScript: its expressions on their own lines, in loops and conditions that stand for its blocks.

The script's walker then reads it like any function. Names that start with `$$` are the translation's own.
"""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from riftmap.source.languages.typescript.markup.blocks import ByteRange

RENDER = "$$render"  # is called with an expression that gives a component
ANYTHING = b"$$"  # a value of which nothing is known


class _OpenPart(NamedTuple):
    name: str
    closing: bytes


class Translation:
    """Code is added in the order of the text. What comes too late for its own line stands on the present one."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.open_parts: list[_OpenPart] = []
        self._depths: dict[str, list[int]] = defaultdict(list)  # the places of each name in `open_parts`
        self._line_starts = list(accumulate(len(line) + 1 for line in source.split(b"\n")))
        self._pieces: list[bytes] = []
        self._row = 0

    def row_of(self, position: int) -> int:
        """From 0."""
        return bisect_right(self._line_starts, position)

    def text(self, where: ByteRange) -> bytes:
        """As the file has it."""
        return self.source[where.start : where.end]

    def add(self, code: bytes, position: int = 0) -> None:
        """`position` is where the code starts in the file."""
        if (skipped := self.row_of(position) - self._row) > 0:
            code = b"\n" * skipped + code
        self._pieces.append(code)
        self._row += code.count(b"\n")

    def add_expression(self, code: bytes, position: int, form: bytes = b"(%b);") -> None:
        """`form` is the statement around it."""
        if code.strip():
            self.add(form % code, position)

    def add_loop(self, items: bytes, position: int, item: bytes, counters: bytes) -> None:
        """Opens a brace. `item` is a pattern, and `counters` are names with a comma in front of each."""
        self.add(b"for (const $$item of (%b)) {" % items, position)
        self.add_names(item.strip() or b"$$unnamed", b"$$item" + counters)

    def add_names(self, pattern: bytes, value: bytes = ANYTHING) -> None:
        """Declares those of a pattern, which takes no lines of its own unless a comment needs them."""
        if pattern.strip():
            self.add(b"let %b = %b;" % (pattern if b"//" in pattern else pattern.replace(b"\n", b" "), value))

    def open(self, name: str, closing: bytes = b"") -> None:
        """An element or a block begins. `closing` is the code that ends it."""
        self._depths[name].append(len(self.open_parts))
        self.open_parts.append(_OpenPart(name, closing))

    def innermost(self, *names: str) -> str:
        """Of these names, that of the part which was opened last."""
        return max(names, key=lambda name: self._depths[name][-1:])

    def close_inside(self, name: str) -> bool:
        """Ends what was left open in the innermost part of that name. False if there is no such part."""
        if not self._depths[name]:
            return False
        while self.open_parts[-1].name != name:
            self._close_last()
        return True

    def close(self, name: str) -> None:
        """An end tag that nothing waits for is passed over."""
        if self.close_inside(name):
            self._close_last()

    def follows(self, code: bytes) -> bool:
        """Whether that was the last to be added."""
        return self._pieces[-1] == code

    def begin(self, position: int) -> None:
        """The function starts there."""
        self.add(b"{", position)

    def finish(self, position: int) -> bytes:
        """The function ends there."""
        while self.open_parts:
            self._close_last()
        self.add(b"}", position)
        return b"".join(self._pieces)

    def _close_last(self) -> None:
        name, closing = self.open_parts.pop()
        self._depths[name].pop()
        if closing:
            self._pieces.append(closing)
