"""The facts of files: from the cache where their content is known, from workers where it is not."""

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module

import msgspec

from riftmap.model.tree import Tree
from riftmap.source.discovery.choose import Discovery
from riftmap.source.facts.outline import FileFacts, Needs
from riftmap.source.pipeline.extract import Batch, SourceFile, extract_batch
from riftmap.support.cache import Cache, digest
from riftmap.support.progress import progress_bar
from riftmap.support.workers import Workers

# Batches shrink towards the end: large ones keep workers from waiting, and small ones let them finish together.
LARGEST_BATCH, SMALLEST_BATCH = 1_500_000, 60_000
FILE_OVERHEAD = 2_000  # what a file costs by itself, in bytes of source
# Less source than this is read before worker processes could start.
PARALLEL_BYTES = 300_000


def fingerprints(tree: Tree, paths: list[str]) -> dict[str, str]:
    """For each file, a digest that changes with its path or content."""
    return {path: _fingerprint(path, data) for path, data in zip(paths, tree.read(paths), strict=True)}


def _fingerprint(path: str, data: bytes | None) -> str:
    return digest(path) if data is None else digest(path, data)


class Gatherer:
    """Parses each file at most once. With a cache, `fingerprints` tells which content the facts came from."""

    def __init__(
        self, tree: Tree, found: Discovery, needs: Needs, workers: Workers, cache: Cache, version: str, progress: bool
    ) -> None:
        self.fingerprints: dict[str, str] = {}
        self._tree = tree
        self._found = found
        self._needs = needs
        self._workers = workers
        self._cache = cache
        self._version = version
        self._progress = progress
        self._slot = f"facts {tree.key} {needs}"
        stored = cache.load(self._slot, version)
        self._stored = msgspec.msgpack.decode(stored, type=dict[str, FileFacts]) if stored else {}
        self._facts: dict[str, FileFacts] = {}
        self._keys: dict[str, str] = {}

    def facts_of(self, paths: Sequence[str]) -> dict[str, FileFacts]:
        if missing := [path for path in paths if path not in self._facts]:
            self._gather(missing)
        return {path: self._facts[path] for path in paths}

    def save(self) -> None:
        """Replaces the cached facts of this tree with those that were asked for."""
        if self._cache.enabled and set(self._keys.values()) != self._stored.keys():
            entries = {self._keys[path]: facts for path, facts in self._facts.items()}
            self._cache.store(self._slot, self._version, msgspec.msgpack.encode(entries))

    def _gather(self, paths: list[str]) -> None:
        known_before = len(self._facts)
        total = sum(self._found.sizes[path] + FILE_OVERHEAD for path in paths)
        is_small = total < PARALLEL_BYTES
        # A small tree goes to one worker only if this process has its numeric libraries to load meanwhile.
        stays_here = is_small and (known_before or "polars" in sys.modules or not self._workers.are_forked)
        run = map if stays_here else self._workers.map
        decoder = msgspec.msgpack.Decoder(dict[str, FileFacts])
        with progress_bar("Reading", len(paths), self._progress and not known_before) as advance:
            shown = known_before
            for encoded in run(extract_batch, self._batches(paths, total, is_small)):
                self._facts |= decoder.decode(encoded)
                advance(len(self._facts) - shown)
                shown = len(self._facts)

    def _batches(self, paths: list[str], left: int, is_small: bool) -> Iterator[Batch]:
        files: list[SourceFile] = []
        weight = 0
        for file in self._unknown(paths):
            files.append(file)
            weight += len(file.data) + FILE_OVERHEAD
            if not is_small and weight >= min(LARGEST_BATCH, max(SMALLEST_BATCH, left // (4 * self._workers.count))):
                yield Batch(self._needs, files)
                left -= weight
                files, weight = [], 0
        if files:
            yield Batch(self._needs, files)
        if is_small and not self._facts:
            import_module(
                "riftmap.source.pipeline.vocabulary" if self._needs.words else "riftmap.source.pipeline.assemble"
            )

    def _unknown(self, paths: list[str]) -> Iterator[SourceFile]:
        """The largest first, so that no worker is left alone with one at the end."""
        ordered = sorted(paths, key=lambda path: -self._found.sizes[path])
        for path, data in zip(ordered, self._tree.read(ordered), strict=True):
            unmarked = path in self._found.unmarked
            self.fingerprints[path] = _fingerprint(path, data) if self._cache.enabled else ""
            self._keys[path] = f"{self.fingerprints[path]} {unmarked}"
            if data is None:
                self._facts[path] = FileFacts("unreadable", "it cannot be opened")
            elif self._keys[path] in self._stored:
                self._facts[path] = self._stored[self._keys[path]]
            else:
                yield SourceFile(path, data, unmarked)
