"""Svelte's blocks, tags and directives as JavaScript."""

import re
from collections import deque

from riftmap.source.languages.svelte.braces import outermost
from riftmap.source.languages.typescript.markup.blocks import ByteRange
from riftmap.source.languages.typescript.markup.tags import MarkupTag
from riftmap.source.languages.typescript.markup.translation import ANYTHING, RENDER, Translation

_KEYWORD = re.compile(rb"\s*+(:else\s+if\b|[#:@]\w+|/\w+(?=\s*$)|\.\.\.|(?=(?:let|const)\s))")
_AS = re.compile(rb"\sas(?=[\s\[{])")
_KEY = re.compile(rb"\(_*\)\s*$")
_THEN_OR_CATCH = re.compile(rb"\s(then|catch)(?![\w$])")
_NAME = re.compile(r"[\w$]+(?:\.[\w$]+)*")
_NAMES_A_FUNCTION = frozenset({"use", "transition", "in", "out", "animate"})
_HAS_A_SHORTHAND = frozenset({"bind", "class", "style"})
_WRITE = b"(%b) = " + ANYTHING + b";"


class SvelteTranslation(Translation):
    """`braces` are all pairs in the markup, in the order of the text. Each is taken from there when it is added."""

    def __init__(self, source: bytes, braces: list[ByteRange]) -> None:
        super().__init__(source)
        self._braces = deque(braces)

    def add_tag(self, tag: MarkupTag) -> None:
        """With the braces before it."""
        self.add_braces_before(tag.start)
        if tag.is_end:
            self.close(tag.name)
            return
        if (tag.name[:1].isupper() or "." in tag.name) and _NAME.fullmatch(tag.name):
            self.add_expression(tag.name.encode(), tag.start, RENDER.encode() + b"(%b);")
        slot_names = []
        for name, value in tag.attributes:
            self.add_braces_before(value.start)
            directive, _, argument = name.partition("|")[0].partition(":")
            has_code = bool(self._braces) and self._braces[0].start < value.end
            if directive == "let":
                slot_names.append(self._take()[0] if has_code else argument.encode())
            elif directive in _NAMES_A_FUNCTION or (directive in _HAS_A_SHORTHAND and value.start == value.end):
                self.add_expression(argument.encode() * bool(_NAME.fullmatch(argument)), value.start)
            elif has_code and name == "this" and tag.name == "svelte:component":
                self.add_expression(*self._take(), RENDER.encode() + b"(%b);")
            elif has_code and directive == "bind":
                self.add_expression(*self._take(), _WRITE)
        self.add_braces_before(tag.end)
        self.add(b"{" * bool(slot_names))
        for pattern in slot_names:
            self.add_names(pattern)
        self.open(tag.name, b"}" * bool(slot_names))
        if tag.is_whole:
            self.close(tag.name)

    def add_braces_before(self, position: int) -> None:
        """Those that have not been added yet."""
        while self._braces and self._braces[0].start < position:
            code, start = self._take()
            keyword = _KEYWORD.match(code)
            if keyword is None:
                self.add_expression(code, start)
            else:
                self._add_keyword(b" ".join(keyword[1].split()).decode(), code[keyword.end() :], start + keyword.end())

    def _take(self) -> tuple[bytes, int]:
        """The code in the next braces, and where it starts."""
        start, end = self._braces.popleft()
        return self.source[start + 1 : end - 1], start + 1

    def _add_keyword(self, keyword: str, code: bytes, position: int) -> None:
        if keyword.startswith("#"):
            self._open_block(keyword, code, position)
        elif keyword.startswith("/"):
            self.close("#" + keyword[1:])
        elif keyword.startswith(":"):
            self._continue_block(keyword, code, position)
        elif keyword in ("@const", ""):
            self.add(b"const " * bool(keyword) + code + b";", position)
        else:
            self.add_expression(code, position)

    def _open_block(self, keyword: str, code: bytes, position: int) -> None:
        self.open(keyword, b"}}" if keyword == "#await" else b"}")
        if keyword == "#if":
            self.add(b"if (%b) {" % code, position)
        elif keyword == "#each":
            self._open_each(code, position)
        elif keyword == "#snippet":
            self.add(b"function %b {" % code, position)
        elif keyword == "#await":
            outcome = _THEN_OR_CATCH.search(outermost(code))
            self.add(b"{ const $$awaited = (%b); {" % code[: outcome.start() if outcome else None], position)
            if outcome:
                self._continue_block(":" + outcome[1].decode(), code[outcome.end() :], position + outcome.end())
        else:
            self.add(b"(%b); {" % code, position)

    def _open_each(self, code: bytes, position: int) -> None:
        """`items as item, index (key)`, of which only the items are needed."""
        flat = outermost(code)
        separators = list(_AS.finditer(flat))
        names = separators[-1].end() if separators else flat.find(b",") % (len(flat) + 1)
        key = _KEY.search(flat, names)
        end = key.start() if key else len(code)
        index = comma if (comma := flat.find(b",", names, end)) >= 0 else end
        items = code[: separators[-1].start() if separators else names]
        self.add_loop(items, position, code[names:index], code[index:end])
        self.add_expression(code[end:], position + end)

    def _continue_block(self, keyword: str, code: bytes, position: int) -> None:
        block = "#await" if keyword in (":then", ":catch") else self.innermost("#if", "#each")
        self.close_inside(block)
        if keyword == ":else if":
            self.add(b"} else if (%b) {" % code, position)
        elif keyword == ":else":
            self.add(b"} else {" if block == "#if" else b"} if (%b) {" % ANYTHING, position)
        elif keyword == ":catch":
            self.add(b"} try {} catch {", position)
            self.add_names(code)
        else:
            self.add(b"} {", position)
            self.add_names(code, b"$$awaited")
