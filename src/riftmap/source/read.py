"""The pipeline from a tree to a model: discover, extract, link, assemble."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

import msgspec

from riftmap.model.tree import Omission, Selection, Tree
from riftmap.source.components import Component, assign_components, read_components
from riftmap.source.discover import discover
from riftmap.source.extract import deep_work
from riftmap.source.facts import FileFacts, Needs
from riftmap.source.gather import fingerprints, gather_facts
from riftmap.source.languages import LANGUAGES, language_of, linker_of, settings_of
from riftmap.source.links import Job, pack
from riftmap.source.patterns import strict_patterns
from riftmap.source.settings import SettingsFiles
from riftmap.support.cache import Cache, code_version, digest
from riftmap.support.errors import RiftmapError
from riftmap.support.workers import Workers, paused_collector

if TYPE_CHECKING:
    from riftmap.model.code import CodeModel

# Fewer bytes of facts than this are linked before a second worker could index them.
PARALLEL_LINK_BYTES = 200_000

_PARSERS = (
    "chardet",
    "tree-sitter",
    *(f"tree-sitter-{name}" for name in ["c", "c-sharp", "cpp", "java", "javascript", "python", "typescript"]),
)


@paused_collector()
def read_model(
    tree: Tree, selection: Selection, needs: Needs, workers: Workers, cache: Cache, progress: bool
) -> "CodeModel":
    found = discover(tree, selection)
    files = SettingsFiles(tree, found.paths, strict_patterns(selection.exclude).match_file)
    components = read_components(files)
    packages = {language.package for language in map(language_of, found.paths) if language}
    settings = {package: settings_of(package, files) for package in sorted(packages)}
    version = _reader_version() if cache.enabled else ""
    slot = f"model {tree.key} {needs}"
    setting = digest(version, tree.name, msgspec.msgpack.encode(found), files.digest()) if cache.enabled else ""
    if cache.enabled:
        state = digest(setting, *fingerprints(tree, found.paths))
        with_words = msgspec.structs.replace(needs, words=True)  # what a report left will do for any other command
        if stored := cache.load(slot, state) or cache.load(f"model {tree.key} {with_words}", state):
            from riftmap.source.stored import load_model

            model = load_model(stored)
            return model if needs.words else replace(model, words=None)

    all_facts, keys = gather_facts(tree, found.paths, needs, workers, cache, version, progress)
    facts = {path: known for path, known in zip(found.paths, all_facts, strict=True) if not known.skipped}
    skipped = found.skipped + [
        Omission(path, known.skipped, known.detail)
        for path, known in zip(found.paths, all_facts, strict=True)
        if known.skipped
    ]
    if not facts:
        raise RiftmapError(_nothing_to_read(tree, skipped))
    skipped += files.malformed
    jobs = list(_jobs(tree, facts, skipped, components, settings, needs, workers.count))
    parallel = sum(len(known.body) for known in facts.values()) >= PARALLEL_LINK_BYTES
    linked = list((workers.map if parallel else map)(link_job, _encoded(jobs)))
    workers.release()

    from riftmap.source.assemble import assemble

    model = assemble(tree.name, facts, skipped, jobs, linked, needs)
    if cache.enabled:
        from riftmap.source.stored import dump_model

        cache.store(slot, digest(setting, *keys), dump_model(model))
    return model


def source_state(tree: Tree, selection: Selection) -> str:
    """Changes with everything that the model depends on. Nothing is parsed."""
    found = discover(tree, selection)
    files = SettingsFiles(tree, found.paths, strict_patterns(selection.exclude).match_file)
    read_components(files)
    for package in sorted({language.package for language in map(language_of, found.paths) if language}):
        settings_of(package, files)
    chosen = msgspec.msgpack.encode((selection, found))
    return digest(_reader_version(), tree.name, chosen, files.digest(), *fingerprints(tree, found.paths))


def _reader_version() -> str:
    from importlib.metadata import version

    return digest(code_version("source", "model", "support"), *map(version, _PARSERS))


def _encoded(jobs: list[Job]) -> Iterator[bytes]:
    yield from map(msgspec.msgpack.encode, jobs)
    import_module("riftmap.source.assemble")  # Polars loads while the workers link


def link_job(encoded: bytes) -> bytes:
    with deep_work():
        job = msgspec.msgpack.decode(encoded, type=Job)
        return pack(linker_of(job.language)(job))


def _jobs(
    tree: Tree,
    facts: dict[str, FileFacts],
    skipped: list[Omission],
    components: list[Component],
    settings: dict[str, bytes],
    needs: Needs,
    workers: int,
) -> Iterator[Job]:
    """Each language's files, shared out. Every job carries all of its language's outlines."""
    by_language: dict[str, list[str]] = {}
    for path in facts:
        if language := language_of(path):
            by_language.setdefault(language.package, []).append(path)
    for package, paths in sorted(by_language.items()):
        bodies = [facts[path].body for path in paths]
        left_out = [left.path for left in skipped if (other := language_of(left.path)) and other.package == package]
        assigned = assign_components(paths, package, components)
        outlines = [facts[path].outline for path in paths]
        # The promise dialect looks into the method bodies of ancestors, so one worker must have them all.
        shares = 1 if needs.promise or sum(map(len, bodies)) < PARALLEL_LINK_BYTES else workers
        # Neighbours use the same classes, so each share is a run of files. Rows then come in file order, too.
        ends = list(accumulate(map(len, bodies)))
        for _, files in groupby(range(len(paths)), key=lambda file: (ends[file] - 1) * shares // ends[-1]):
            own = {file: bodies[file] for file in files}
            yield Job(
                package, needs, tree.name, paths, assigned, outlines, own, settings[package], tree.prefix, left_out
            )


def _nothing_to_read(tree: Tree, skipped: list[Omission]) -> str:
    if not skipped:
        names = ", ".join(language.name for language in LANGUAGES)
        return f"There is no supported source in {tree.name}. Give a folder with code in one of: {names}."
    reasons = ", ".join(f"{count} {reason}" for reason, count in sorted(Counter(s.reason for s in skipped).items()))
    return (
        f"No supported source in {tree.name} is left to read ({reasons}). "
        "Check --include and --exclude, or add --all-files."
    )
