"""A `.svelte` file as facts."""

import re
from heapq import merge
from itertools import pairwise

from riftmap.source.facts.outline import Needs
from riftmap.source.facts.syntax import Parsed
from riftmap.source.languages.svelte.braces import closing_bracket
from riftmap.source.languages.svelte.template import SvelteTranslation
from riftmap.source.languages.svelte.walker import SvelteWalker
from riftmap.source.languages.typescript.markup.blocks import Block, ByteRange, block_at, comment_at
from riftmap.source.languages.typescript.markup.component import ComponentParts, read_component
from riftmap.source.languages.typescript.markup.tags import MarkupTag, find_tags

_NO_HTML = re.compile(rb"\{|<!--|<(?:script|style)(?=[\s>])")


def read(path: str, written: bytes, needs: Needs) -> Parsed:
    """Parses and walks one file."""
    blocks: list[Block] = []
    comments: list[ByteRange] = []
    braces: list[ByteRange] = []
    position = 0
    while opening := _NO_HTML.search(written, position):
        if opening[0] == b"{":
            braces.append(ByteRange(opening.start(), min(closing_bracket(written, opening.start()) + 1, len(written))))
            position = braces[-1].end
        elif opening[0] == b"<!--":
            comments.append(comment_at(written, opening.start()))
            position = comments[-1].end
        else:
            blocks.append(block_at(written, opening.start()))
            position = blocks[-1].whole.end

    no_markup = list(merge(comments, (block.whole for block in blocks)))
    tags, errors = find_tags(written, [*braces, *no_markup])
    markup = _between(no_markup, written)
    translation = SvelteTranslation(written, braces)
    translation.begin(markup[0].start if markup else 0)
    scripts = []
    items: list[MarkupTag | Block] = [*tags, *blocks]
    for item in sorted(items, key=lambda item: item.whole.start if isinstance(item, Block) else item.start):
        if not isinstance(item, Block):
            translation.add_tag(item)
            continue
        translation.add_braces_before(item.whole.start)
        if item.name == "script" and not translation.open_parts:  # any other is an element of the page
            scripts.append(item)
    translation.add_braces_before(len(written))
    code = translation.finish(markup[-1].end - 1) if markup else b""
    return read_component(written, ComponentParts(scripts, markup, code, comments, errors), SvelteWalker)


def _between(ranges: list[ByteRange], written: bytes) -> list[ByteRange]:
    """The rest of the text, without white space at the ends of its parts."""
    rest = []
    for before, after in pairwise([ByteRange(0, 0), *ranges, ByteRange(len(written), len(written))]):
        text = written[before.end : after.start]
        if text.strip():
            rest.append(ByteRange(after.start - len(text.lstrip()), before.end + len(text.rstrip())))
    return rest
