"""The pipeline from a tree to a model: discover, extract, link, assemble."""

import functools
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

import msgspec

from riftmap.model.tree import UNSUPPORTED, Omission, Selection, Tree
from riftmap.source.builds.components import assign_components, read_components
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.discovery.choose import discover
from riftmap.source.discovery.evidence import hear_the_code, may_be_heard
from riftmap.source.discovery.unread import unread_source
from riftmap.source.facts.outline import FileFacts, Needs
from riftmap.source.languages import LANGUAGES, language_of, linker_of, settings_of
from riftmap.source.linking.links import Job, pack
from riftmap.source.pipeline.damage import harmless_files
from riftmap.source.pipeline.extract import deep_work
from riftmap.source.pipeline.gather import Gatherer, fingerprints
from riftmap.support.cache import Cache, code_version, digest
from riftmap.support.errors import RiftmapError
from riftmap.support.patterns import strict_patterns
from riftmap.support.workers import Workers, paused_collector

if TYPE_CHECKING:
    from riftmap.model.code import CodeModel

# Fewer bytes of facts than this are linked before a second worker could index them.
PARALLEL_LINK_BYTES = 200_000

_PARSERS = (
    "chardet",
    "identify",
    "tree-sitter",
    *(f"tree-sitter-{name}" for name in ["c", "c-sharp", "cpp", "java", "javascript", "python", "typescript"]),
)


class NoSource(RiftmapError):
    """The tree holds no file to read."""


class _Survey:
    """What is known of a tree before any source is parsed."""

    def __init__(self, tree: Tree, selection: Selection, also: Collection[str] = ()) -> None:
        self.tree = tree
        self.found = discover(tree, selection, also)
        self.candidates = may_be_heard(self.found)
        self.files = SettingsFiles(tree, self.candidates, strict_patterns(selection.exclude).match_file)
        self.components = read_components(self.files)
        packages = {language.package for language in map(language_of, self.candidates) if language}
        self.settings = {package: settings_of(package, self.files) for package in sorted(packages)}

    def digest(self) -> str:
        """Changes with everything that the model depends on, but for the content of the `candidates`."""
        choice = msgspec.msgpack.encode(self.found, order="deterministic")
        return digest(_reader_version(), self.tree.name, choice, self.files.digest())


def source_state(tree: Tree, selection: Selection) -> str:
    """Changes with everything that the model depends on. Nothing is parsed."""
    survey = _Survey(tree, selection)
    return digest(survey.digest(), *fingerprints(tree, survey.candidates).values())


@paused_collector()
def read_model(
    tree: Tree,
    selection: Selection,
    needs: Needs,
    workers: Workers,
    cache: Cache,
    progress: bool,
    also: Collection[str] = (),
) -> "CodeModel":
    """The files in `also` are read although the selection leaves them out."""
    survey = _Survey(tree, selection, also)
    found = survey.found
    slot = f"model {tree.key} {bool(also)}"
    version = setting = ""
    contents: dict[str, str] = {}
    if cache.enabled:
        version, setting, contents = _reader_version(), survey.digest(), fingerprints(tree, survey.candidates)
        if model := _cached_model(cache, slot, needs, digest(setting, *contents.values())):
            return model

    gatherer = Gatherer(tree, found, needs, workers, cache, version, progress)
    hear_the_code(tree, found, gatherer.facts_of)
    tried = gatherer.facts_of(found.to_read())
    gatherer.save()
    facts = {path: known for path, known in tried.items() if not known.skipped}
    skipped = found.omissions()
    skipped += [Omission(path, known.skipped, known.detail) for path, known in tried.items() if known.skipped]
    if not facts:
        raise NoSource(_nothing_to_read(tree, skipped))
    skipped += survey.files.malformed(facts)
    jobs = list(_jobs(survey, facts, skipped, needs, workers.count))
    parallel = sum(len(known.body) for known in facts.values()) >= PARALLEL_LINK_BYTES
    linked = list((workers.map if parallel else map)(link_job, _encoded(jobs)))
    workers.release()

    from riftmap.source.pipeline.assemble import assemble

    model = assemble(tree.name, facts, skipped, jobs, linked, needs)
    coverage = replace(model.coverage, unread=unread_source(tree, found, tried), harmless=harmless_files(model, facts))
    model = replace(model, coverage=coverage)
    if cache.enabled:
        from riftmap.source.pipeline.stored import dump_model

        parsed = contents | gatherer.fingerprints  # a file may have been edited in between
        cache.store(f"{slot} {needs}", digest(setting, *parsed.values()), dump_model(model))
    return model


def _cached_model(cache: Cache, slot: str, needs: Needs, state: str) -> "CodeModel | None":
    with_words = msgspec.structs.replace(needs, words=True)  # what a report left will do for any other command
    stored = cache.load(f"{slot} {needs}", state) or cache.load(f"{slot} {with_words}", state)
    if not stored:
        return None

    from riftmap.source.pipeline.stored import load_model

    model = load_model(stored)
    return model if needs.words else replace(model, words=None)


@functools.cache
def _reader_version() -> str:
    from importlib.metadata import version

    return digest(code_version("source", "git", "model", "support"), *map(version, _PARSERS))


def _encoded(jobs: list[Job]) -> Iterator[bytes]:
    yield from map(msgspec.msgpack.encode, jobs)
    import_module("riftmap.source.pipeline.assemble")  # Polars loads while the workers link


def link_job(encoded: bytes) -> bytes:
    with deep_work():
        job = msgspec.msgpack.decode(encoded, type=Job)
        return pack(linker_of(job.language)(job))


def _jobs(
    survey: _Survey, facts: dict[str, FileFacts], skipped: list[Omission], needs: Needs, workers: int
) -> Iterator[Job]:
    """Each language's files, shared out. Every job carries all of its language's outlines."""
    tree = survey.tree
    by_language: dict[str, list[str]] = {}
    for path in facts:
        if language := language_of(path):
            by_language.setdefault(language.package, []).append(path)
    for package, paths in sorted(by_language.items()):
        bodies = [facts[path].body for path in paths]
        left_out = [left.path for left in skipped if (other := language_of(left.path)) and other.package == package]
        assigned = assign_components(paths, package, survey.components)
        outlines = [facts[path].outline for path in paths]
        settings = survey.settings[package]
        # The promise dialect looks into the method bodies of ancestors, so one worker must have them all.
        shares = 1 if needs.promise or sum(map(len, bodies)) < PARALLEL_LINK_BYTES else workers
        # Neighbours use the same classes, so each share is a run of files. Rows then come in file order, too.
        ends = list(accumulate(map(len, bodies)))
        for _, files in groupby(range(len(paths)), key=lambda file: (ends[file] - 1) * shares // ends[-1]):
            own = {file: bodies[file] for file in files}
            yield Job(package, needs, tree.name, paths, assigned, outlines, own, settings, tree.prefix, left_out)


def _nothing_to_read(tree: Tree, skipped: list[Omission]) -> str:
    remedy = f"Give a folder with code in one of: {', '.join(language.title for language in LANGUAGES)}."
    if not skipped:
        return f"There is no supported source in {tree.name}. {remedy}"
    causes = Counter(f"in {left.detail}" if left.reason == UNSUPPORTED else left.reason for left in skipped)
    if any(left.reason != UNSUPPORTED for left in skipped):
        remedy = "Check --include and --exclude, or add --all-files."
    counts = ", ".join(f"{count:,} {cause}" for cause, count in causes.most_common())
    return f"No supported source in {tree.name} is left to read ({counts}). {remedy}"
