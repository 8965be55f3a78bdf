"""Vue's directives and interpolations as JavaScript."""

import re
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from riftmap.source.languages.typescript.markup.blocks import ByteRange
from riftmap.source.languages.typescript.markup.tags import MarkupTag, TagAttribute
from riftmap.source.languages.typescript.markup.translation import ANYTHING, RENDER, Translation
from riftmap.source.languages.typescript.tools.builds import camel_case
from riftmap.source.languages.vue.elements import NO_COMPONENTS

NAMED = "$$named"  # is called with a place in `VueTranslation.names`

_DIRECTIVE = re.compile(r"(?:v-(?P<name>[\w-]+):?|(?P<sign>[:.@#]))(?:\[(?P<computed>.*)\]|(?P<argument>[^.]*))")
_SHORTHANDS = {":": "bind", ".": "bind", "@": "on", "#": "slot"}
_WITHOUT_CODE = frozenset({"else", "once", "cloak", "pre"})
_BUILT_IN = frozenset({"bind", "on", "model", "show", "html", "text", "memo", "is"})
_ENTITIES = {b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&#39;": b"'", b"&apos;": b"'", b"&amp;": b"&"}
_ENTITY = re.compile(b"|".join(_ENTITIES))
_IN = re.compile(rb"[\s)](?:in|of)\s")
_COUNTERS = re.compile(rb"(?:,[^,}\]]*+){1,2}$")
_END_OF_AN_IF = b"} "  # unlike any other closing code, so that an `else` can tell that it follows one


class NameUse(Enum):
    """What a name in a template is, if it is in no expression."""

    COMPONENT = auto()
    DIRECTIVE = auto()
    REFERENCE = auto()


class TemplateName(NamedTuple):
    """Only the script tells what it means."""

    name: str
    use: NameUse
    line: int


class _Directive(NamedTuple):
    name: str
    argument: str
    computed: str  # an argument in brackets
    code: bytes
    position: int


class VueTranslation(Translation):
    """`names` is filled on the way."""

    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.names: list[TemplateName] = []

    def translate(self, whole: ByteRange, tags: list[MarkupTag], interpolations: list[ByteRange]) -> bytes:
        """Both lists are in the order of the text."""
        self.begin(whole.start)
        literal_from = 0  # how many parts are open in an element with `v-pre`, while it is
        items: list[MarkupTag | ByteRange] = [*tags, *interpolations]
        for item in sorted(items, key=attrgetter("start")):
            if isinstance(item, ByteRange):
                self.add_expression(b"" if literal_from else self._code(item), item.start)
            elif item.is_end:
                self.close(item.name.lower())
            else:
                if not literal_from and any(attribute.name == "v-pre" for attribute in item.attributes):
                    literal_from = len(self.open_parts) + 1
                self.open(item.name.lower(), b"" if literal_from else self._element(item))
                if item.is_whole:
                    self.close(item.name.lower())
            if len(self.open_parts) < literal_from:
                literal_from = 0
        return self.finish(whole.end - 1)

    def _code(self, where: ByteRange) -> bytes:
        code = self.text(where)
        return _ENTITY.sub(lambda entity: _ENTITIES[entity[0]], code) if b"&" in code else code

    def _directive(self, attribute: TagAttribute) -> _Directive | None:
        written = _DIRECTIVE.match(attribute.name)
        if written is None:
            return None
        name = written["name"] or _SHORTHANDS[written["sign"]]
        code = self._code(attribute.value)
        return _Directive(name, written["argument"] or "", written["computed"] or "", code, attribute.value.start)

    def _element(self, tag: MarkupTag) -> bytes:
        """Adds the code of a start tag, and gives that which ends the element."""
        directives = list(filter(None, map(self._directive, tag.attributes)))
        by_name = {directive.name: directive for directive in directives}
        closing = self._conditions_and_loop(by_name) if by_name else b""
        if tag.name not in NO_COMPONENTS:
            self._add_name(tag.name, NameUse.COMPONENT, tag.start)
        slots = [by_name["slot"].code] if "slot" in by_name else []
        for name, value in tag.attributes:
            if name in ("slot-scope", "scope") and (name != "scope" or tag.name == "template"):
                closing = self._open_slot(self._code(value)) + closing  # Vue 2's holds for the element itself too
            elif name in ("is", "ref"):
                use = NameUse.COMPONENT if name == "is" else NameUse.REFERENCE
                self._add_name(self.text(value).decode(errors="replace").removeprefix("vue:"), use, value.start)
        for directive in directives:
            self._add_directive(directive)
        return b"".join(map(self._open_slot, slots)) + closing

    def _conditions_and_loop(self, by_name: dict[str, _Directive]) -> bytes:
        """An `if` lies in the loop, as in Vue 2. In Vue 3 it cannot use the loop's names, so that does no harm."""
        closing = b""
        otherwise = b"else " * self.follows(_END_OF_AN_IF)
        if branch := by_name.get("else-if"):
            self.add(otherwise + b"if (%b) {" % branch.code, branch.position)
            closing = _END_OF_AN_IF
        elif "else" in by_name:
            self.add(otherwise + b"{")
            closing = b"}"
        if loop := by_name.get("for"):
            separator = _IN.search(loop.code)
            items = separator.end() if separator else 0
            names = loop.code[: max(items - 3, 0)].strip().removeprefix(b"(").removesuffix(b")").rstrip(b", \t\n")
            counters = _COUNTERS.search(names)
            split = counters.start() if counters else len(names)
            self.add_loop(loop.code[items:], loop.position + items, names[:split], names[split:])
            closing = b"}" + closing
        if branch := by_name.get("if"):
            self.add(b"if (%b) {" % branch.code, branch.position)
            closing = b"}" + closing if closing else _END_OF_AN_IF
        return closing

    def _open_slot(self, pattern: bytes) -> bytes:
        self.add(b"{")
        self.add_names(pattern)
        return b"}"

    def _add_directive(self, directive: _Directive) -> None:
        name, argument, computed, code, position = directive
        self.add_expression(computed.encode(), position)
        if name in _WITHOUT_CODE or name in ("if", "else-if", "for", "slot"):
            return
        form = b"(%b);"
        if name not in _BUILT_IN:
            self._add_name(name, NameUse.DIRECTIVE, position)
        elif name == "bind":
            code = code or camel_case(argument).encode()
            form = RENDER.encode() + form if argument == "is" else form
        elif name == "model":
            form = b"(%b) = " + ANYTHING + b";"
        elif name == "on" and argument and b";" in code:
            form = b"{%b}"
        self.add_expression(code, position, form)

    def _add_name(self, name: str, use: NameUse, position: int) -> None:
        self.add(b"%b(%d);" % (NAMED.encode(), len(self.names)))
        self.names.append(TemplateName(name, use, self.row_of(position) + 1))
