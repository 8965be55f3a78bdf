"""From one file's bytes to its facts. Runs in workers."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from riftmap.source.facts import FileFacts, Needs
from riftmap.source.languages import reader_of
from riftmap.source.lines import code_lines, count_code, own_spans
from riftmap.source.syntax import first_error_line
from riftmap.source.words import count_words
from riftmap.support.depth import deep_recursion
from riftmap.support.text import decode
from riftmap.support.workers import paused_collector

MINIFIED_LINE_LENGTH = 400

_GENERATED = re.compile(
    rb"^\W*(?:@generated\b|<auto-?generated|(?:this (?:\w+ ){1,2}(?:is|was|has been) (?:an? )?)"
    rb"(?:\w+ly |auto-?|machine[- ])?generated\b|(?:code |file |automatically |auto-?)?generated (?:by|from)\b"
    rb"|auto-?generated (?:file|code)|a bison parser|a lexical scanner generated)"
    rb"|^\W+.*generated.*do not (?:edit|modify)|^\W+.*do not (?:edit|modify).*generated",
    re.IGNORECASE | re.MULTILINE,
)
_HEAD = re.compile(rb"(?:\s++|//[^\n]*+|#[^\n]*+|/\*.*?\*/|\"\"\".*?\"\"\")*+", re.DOTALL)


@contextmanager
def deep_work() -> Iterator[None]:
    with deep_recursion(), paused_collector():
        yield


def extract_batch(task: tuple[Needs, list[tuple[str, bytes]]]) -> bytes:
    needs, files = task
    with deep_work():
        return msgspec.msgpack.encode([extract(path, data, needs) for path, data in files])


def extract(path: str, data: bytes, needs: Needs) -> FileFacts:
    text = decode(data)
    if text is None:
        return FileFacts("binary")
    source = text.removeprefix("\ufeff").encode(errors="replace")
    if b"\r" in source:
        source = source.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not needs.generated and (marker := _generated_marker(path, source)):
        return FileFacts("generated", marker)
    read = reader_of(path)
    try:
        parsed = read(path, source, needs)
    except RecursionError:
        return FileFacts("too deep", "nested too deeply")
    except (AttributeError, IndexError, ValueError):  # the parser gave up, or left out a child that it promises
        return FileFacts("unreadable", "its syntax is too broken")
    lines = code_lines(parsed.source, parsed.comments)
    spans = own_spans(parsed.outline.declarations)
    facts = FileFacts(
        detail=f"line {first_error_line(parsed.root)}" if parsed.root.has_error else "",
        outline=msgspec.msgpack.encode(parsed.outline),
        body=msgspec.msgpack.encode(parsed.body),
        loc=count_code(lines),
        own_loc=[sum(count_code(lines[span]) for span in own) for own in spans],
    )
    if needs.words:
        facts.identifiers, facts.comments = count_words(parsed, lines, spans)
    return facts


def _generated_marker(path: str, source: bytes) -> str:
    """Only the comments that open a file can mark it."""
    head = match[0] if (match := _HEAD.match(source, 0, 4000)) else b""
    if (b"generated" in (lower := head.lower()) or b"bison" in lower) and _GENERATED.search(head):
        return "its first comment says so"
    if path.endswith("js") and len(source) > 2000 + MINIFIED_LINE_LENGTH * source.count(b"\n"):
        return "minified"
    return ""
