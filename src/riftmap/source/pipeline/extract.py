"""From one file's bytes to its facts. Runs in workers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from riftmap.source.discovery.markers import generated_marker
from riftmap.source.facts.lines import code_lines, count_code, own_spans
from riftmap.source.facts.outline import FileFacts, Needs
from riftmap.source.facts.syntax import errors_in
from riftmap.source.facts.text import plain_source
from riftmap.source.facts.words import count_words
from riftmap.source.languages import reader_of
from riftmap.source.pipeline.damage import assess
from riftmap.support.depth import deep_recursion
from riftmap.support.workers import paused_collector


class SourceFile(NamedTuple):
    """An `unmarked` file is read even if it says that it is generated."""

    path: str
    data: bytes
    unmarked: bool


class Batch(NamedTuple):
    needs: Needs
    files: list[SourceFile]


@contextmanager
def deep_work() -> Iterator[None]:
    with deep_recursion(), paused_collector():
        yield


def extract_batch(batch: Batch) -> bytes:
    with deep_work():
        facts = {file.path: extract(file.path, file.data, batch.needs, file.unmarked) for file in batch.files}
        return msgspec.msgpack.encode(facts)


def extract(path: str, data: bytes, needs: Needs, unmarked: bool = False) -> FileFacts:
    source = plain_source(data)
    if source is None:
        return FileFacts("binary", "its bytes are no text")
    if not unmarked and (marker := generated_marker(path, source)):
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
        outline=msgspec.msgpack.encode(parsed.outline),
        body=msgspec.msgpack.encode(parsed.body),
        loc=count_code(lines),
        own_loc=[sum(count_code(lines[span]) for span in own) for own in spans],
    )
    if errors := errors_in(parsed.root):
        facts.detail = f"line {errors[0].start_point[0] + 1}"
        facts.damage = assess(parsed, errors, lines)
    if needs.words:
        facts.identifiers, facts.comments = count_words(parsed, lines, spans)
    return facts
