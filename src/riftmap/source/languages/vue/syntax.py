"""A `.vue` file as facts."""

import re
from functools import partial

from riftmap.source.facts.outline import Needs
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.typescript.markup.blocks import (
    Block,
    ByteRange,
    block_at,
    closed_at,
    comment_at,
    end_of,
    has_no_content,
)
from riftmap.source.languages.typescript.markup.component import ComponentParts, read_component
from riftmap.source.languages.typescript.markup.tags import find_tags
from riftmap.source.languages.vue.template import VueTranslation
from riftmap.source.languages.vue.walker import VueWalker

_AT_THE_TOP = re.compile(rb"<!--|<[a-zA-Z]")
# Steps over the values of attributes, in which none of these means anything.
_IN_A_TEMPLATE = re.compile(
    rb"""(?:[^<{=]++|="[^"]*+"|='[^']*+'|=|\{(?!\{)|<(?!!--|(?:/?template|script|style)[\s/>]))*+(\{\{|<!--|</?\w+)"""
)


class _Layout:
    """The blocks of a file, and the comments and interpolations in its template."""

    def __init__(self, source: bytes) -> None:
        self.scripts: list[Block] = []
        self.template: Block | None = None
        self.comments: list[ByteRange] = []
        self.interpolations: list[ByteRange] = []
        self.raw: list[ByteRange] = []  # scripts and styles in the template
        self._source = source
        position = 0
        while opening := _AT_THE_TOP.search(source, position):
            if opening[0] == b"<!--":
                self.comments.append(comment_at(source, opening.start()))
                position = self.comments[-1].end
                continue
            block = block_at(source, opening.start())
            if block.name == "script":
                self.scripts.append(block)
            elif block.name == "template" and self.template is None and block.body.start < block.body.end:
                block = self.template = closed_at(block, source, self._end_tag(block)) if _is_html(block) else block
            position = block.whole.end

    def _end_tag(self, template: Block) -> int:
        source = self._source
        position = template.body.start
        depth = 1
        while token := _IN_A_TEMPLATE.match(source, position):
            start, position = token.span(1)
            if token[1] == b"{{":
                self.interpolations.append(ByteRange(position, end_of(source, b"}}", position).start))
                position = self.interpolations[-1].end
            elif token[1] == b"<!--":
                self.comments.append(comment_at(source, start))
                position = self.comments[-1].end
            elif token[1] == b"<template":
                depth += not has_no_content(source, start)
            elif token[1] != b"</template":
                self.raw.append(block_at(source, start).whole)
                position = self.raw[-1].end
            elif not (depth := depth - 1):
                return start
        return len(source)


def read(path: str, written: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file."""
    layout = _Layout(written)
    template = layout.template
    translation = VueTranslation(written)
    found = ComponentParts(layout.scripts, [], b"", layout.comments, [])
    if template and _is_html(template):
        outside = [ByteRange(0, template.whole.start), ByteRange(template.whole.end, len(written))]
        tags, errors = find_tags(written, [*outside, *layout.comments, *layout.interpolations, *layout.raw])
        code = translation.translate(template.whole, tags, layout.interpolations)
        found = found._replace(markup=[template.whole], translation=code, errors=errors)
    elif template:
        found = found._replace(markup=[template.whole], errors=[template.whole])
    has_setup = any("setup" in script.attributes for script in layout.scripts)
    return read_component(written, found, partial(VueWalker, names=translation.names, has_setup=has_setup))


def _is_html(template: Block) -> bool:
    return template.attributes.get("lang", "") in ("", "html")
