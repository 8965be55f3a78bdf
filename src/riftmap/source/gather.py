"""The facts of every file: from the cache where its content is known, from workers where it is not."""

import sys
from collections.abc import Iterator
from importlib import import_module

import msgspec

from riftmap.model.tree import Tree
from riftmap.source.extract import extract_batch
from riftmap.source.facts import FileFacts, Needs
from riftmap.support.cache import Cache, digest
from riftmap.support.progress import progress_bar
from riftmap.support.workers import Workers

# Batches shrink towards the end: large ones keep workers from waiting, and small ones let them finish together.
LARGEST_BATCH, SMALLEST_BATCH = 1_500_000, 60_000
FILE_OVERHEAD = 2_000  # what a file costs by itself, in bytes of source
# Less source than this is read before worker processes could start.
PARALLEL_BYTES = 300_000


def fingerprints(tree: Tree, paths: list[str]) -> list[str]:
    """Changes with a file's path or content."""
    contents = zip(paths, tree.read(paths), strict=True)
    return [digest(path) if data is None else digest(path, data) for path, data in contents]


def gather_facts(
    tree: Tree, paths: list[str], needs: Needs, workers: Workers, cache: Cache, version: str, progress: bool
) -> tuple[list[FileFacts], list[str]]:
    """Each file's facts, and with a cache the fingerprint of the content that they came from."""
    slot = f"facts {tree.key} {needs}"
    stored = cache.load(slot, version)
    known = msgspec.msgpack.decode(stored, type=dict[str, FileFacts]) if stored else {}
    keys: dict[str, str] = {}
    facts: dict[str, FileFacts] = {}
    fresh: list[str] = []
    sizes = tree.listing().sizes
    total = sum(sizes[path] + FILE_OVERHEAD for path in paths)
    # The largest first, so that no worker is left alone with one at the end.
    ordered = sorted(paths, key=lambda path: -sizes[path])

    def batches() -> Iterator[tuple[Needs, list[tuple[str, bytes]]]]:
        batch, weight, left = [], 0, total
        for path, data in zip(ordered, tree.read(ordered), strict=True):
            if data is None:
                keys[path], facts[path] = digest(path), FileFacts("unreadable")
                continue
            keys[path] = digest(path, data) if cache.enabled else ""
            if keys[path] in known:
                facts[path] = known[keys[path]]
                continue
            fresh.append(path)
            batch.append((path, data))
            weight += len(data) + FILE_OVERHEAD
            if not is_small and weight >= min(LARGEST_BATCH, max(SMALLEST_BATCH, left // (4 * workers.count))):
                yield needs, batch
                batch, weight, left = [], 0, left - weight
        if batch:
            yield needs, batch
        if is_small:
            import_module("riftmap.source.vocabulary" if needs.words else "riftmap.source.assemble")

    # A small tree goes to one worker only if this process has its numeric libraries to load meanwhile.
    is_small = total < PARALLEL_BYTES
    run = map if is_small and ("polars" in sys.modules or not workers.are_forked) else workers.map
    decoder, done, shown = msgspec.msgpack.Decoder(list[FileFacts]), 0, 0
    with progress_bar("Reading", len(paths), progress) as advance:
        for encoded in run(extract_batch, batches()):
            for extracted in decoder.decode(encoded):
                facts[fresh[done]] = extracted
                done += 1
            advance(len(facts) - shown)
            shown = len(facts)
    if cache.enabled and (fresh or len(known) != len(paths)):
        cache.store(slot, version, msgspec.msgpack.encode({keys[path]: facts[path] for path in paths}))
    return [facts[path] for path in paths], [keys[path] for path in paths]
