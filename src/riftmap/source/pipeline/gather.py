"""The facts of files: from the store where their content is known, from workers where it is not."""

import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

import msgspec

from riftmap.source.discovery.found import Discovery
from riftmap.source.facts.outline import FileFacts, Needs
from riftmap.source.languages import language_of
from riftmap.source.pipeline.extract import Batch, SourceFile, extract_batch
from riftmap.source.pipeline.frozen import FrozenTree
from riftmap.source.pipeline.store import FactStore
from riftmap.support.progress import progress_bar
from riftmap.support.workers import Workers

# Batches shrink towards the end: large ones keep workers from waiting, and small ones let them finish together.
LARGEST_BATCH, SMALLEST_BATCH = 1_500_000, 60_000
FILE_OVERHEAD = 2_000  # what a file costs by itself, in bytes of source
# Less source than this is read before worker processes could start.
PARALLEL_BYTES = 300_000

_UNREADABLE = FileFacts("unreadable", "it cannot be opened")


class Gatherer:
    """`parsed` lists the files that had to be parsed.

    `meanwhile` is called once with the files to read, if there is much to parse. All workers have started by then.
    """

    def __init__(
        self, tree: FrozenTree, found: Discovery, needs: Needs, store: FactStore, workers: Workers, progress: bool
    ) -> None:
        self.parsed: list[str] = []
        self.meanwhile: Callable[[Sequence[str]], object] | None = None
        self._tree = tree
        self._found = found
        self._needs = needs
        self._store = store
        self._workers = workers
        self._progress = progress
        self._facts: dict[str, FileFacts] = {}

    def key_of(self, path: str) -> str:
        """A file's name tells how to read it, and its folder does not."""
        options = "u" * (path in self._found.unmarked) + "p" * self._needs.promise
        if self._needs.inline_tests and (language := language_of(path)) and language.tests.inline:
            options += "t"
        return f"{self._tree.blob_id(path)} {options} {path.rpartition('/')[2]}"

    def facts_of(self, paths: Sequence[str]) -> dict[str, FileFacts]:
        missing = [path for path in paths if path not in self._facts]
        if self._store.has_facts:
            missing = [path for path in missing if not self._take_from_store(path)]
        if missing:
            self._gather(missing)
        return {path: self._facts[path] for path in paths}

    def _take_from_store(self, path: str) -> bool:
        known = self._store.get(self.key_of(path))
        if known is None or (self._needs.words and not known.words and not known.skipped):
            return False
        self._facts[path] = known
        return True

    def _gather(self, paths: list[str]) -> None:
        total = sum(self._found.sizes[path] + FILE_OVERHEAD for path in paths)
        is_small = total < PARALLEL_BYTES
        is_first = not self._facts
        # A small tree goes to one worker only if this process has its numeric libraries to load meanwhile.
        has_time = is_first and "polars" not in sys.modules and self._workers.are_forked
        run = map if is_small and not has_time else self._workers.map
        decoder = msgspec.msgpack.Decoder(dict[str, FileFacts])
        with progress_bar("Reading", len(paths), self._progress and not is_small) as advance:
            for encoded in run(extract_batch, self._batches(paths, total, is_small)):
                batch = decoder.decode(encoded)
                for path, facts in batch.items():
                    facts.content = self._tree.blob_id(path)
                    self._store.put(self.key_of(path), facts)
                self._facts |= batch
                advance(len(batch))
                if self.meanwhile and not is_small:
                    self.meanwhile(self._found.to_read())
                    self.meanwhile = None

    def _batches(self, paths: list[str], left: int, is_small: bool) -> Iterator[Batch]:
        files: list[SourceFile] = []
        weight = 0
        for file in self._source_files(paths):
            files.append(file)
            weight += len(file.data) + FILE_OVERHEAD
            if not is_small and weight >= min(LARGEST_BATCH, max(SMALLEST_BATCH, left // (4 * self._workers.count))):
                yield Batch(self._needs, files)
                left -= weight
                files = []
                weight = 0
        if files:
            yield Batch(self._needs, files)
        if is_small and not self._facts:
            import_module("riftmap.source.pipeline.vocabulary" if self._needs.words else "polars")

    def _source_files(self, paths: list[str]) -> Iterator[SourceFile]:
        """The largest first, so that no worker is left alone with one at the end."""
        ordered = sorted(paths, key=lambda path: -self._found.sizes[path])
        for path, data in zip(ordered, self._tree.read(ordered), strict=True):
            if data is None:
                self._facts[path] = _UNREADABLE
                continue
            known = self._store.get(self.key_of(path)) if self._store.has_facts else None
            if known is None:
                self.parsed.append(path)
            yield SourceFile(path, data, path in self._found.unmarked, known)
