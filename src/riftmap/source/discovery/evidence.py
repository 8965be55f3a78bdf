"""Where the code contradicts a name. A product imports no tests, and a copy of a library does not use the product."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

import msgspec

from riftmap.model.tree import Tree
from riftmap.source.discovery.choose import Discovery, holds_tests
from riftmap.source.discovery.imports import ImportTargets, Named, targets_by_language
from riftmap.source.discovery.markers import is_test_code
from riftmap.source.discovery.suspicion import Rebuttal, Suspicion
from riftmap.source.facts.outline import DEFERRED, Declaration, FileFacts, Import, Outline
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import ImportStyle, language_of
from riftmap.support.paths import folder_of, folders_above
from riftmap.support.text import decode

# A vendored folder is judged by a sample of its files, since it may be larger than the product.
SAMPLE_FILES = 30
SAMPLE_FILE_BYTES = 200_000
SHARE_THAT_USES_PRODUCT = 0.2

_BY_IMPORT = (Rebuttal.IMPORT, Rebuttal.IMPORT_OR_NO_TEST)
# These stand beside the product, and do import its tests.
_TOOLING = re.compile(
    r"(?:^|/)(?:examples?|docs?|scripts?|tools|bench\w*|playground)/"
    r"|(?:^|[/.])(?:conf|config|stories|story|setup|noxfile|gulpfile|runtests)\.[^/]*$"
)
_ORDINARY_WORD = re.compile(r"(?i)\b(?:tests?|benchmarks?|fuzz)/$")
_WORD = re.compile(r"[\w-]+")

FactsOf = Callable[[Sequence[str]], Mapping[str, FileFacts]]


class _OnlyImports(msgspec.Struct, array_like=True):
    """The start of an `Outline`, for which its declarations need not be decoded."""

    declarations: msgspec.Raw
    imports: list[Import]


def hear_the_code(tree: Tree, found: Discovery, facts_of: FactsOf) -> None:
    """Lifts the suspicions in `found` that the code contradicts. `facts_of` parses files."""
    hearing = _Hearing(tree, found, facts_of)
    facts_of(found.to_read())
    for suspicion, paths in found.suspects_by_anchor(Rebuttal.USE_OF_PRODUCT).items():
        hearing.judge_copy(suspicion, paths)
    heard: set[str] = set()
    while witnesses := [path for path in found.product() if path not in heard and found.is_readable(path)]:
        heard.update(witnesses)
        hearing.follow_imports(facts_of(witnesses))


def may_be_heard(found: Discovery) -> list[str]:
    """The files whose content can decide what is read."""
    firm = Rebuttal.NONE
    closed = {
        path
        for path, signs in found.suspicions.items()
        if path not in found.also and any(sign.rebuttal is firm and sign.kind not in found.wanted for sign in signs)
    }
    return [path for path in found.sizes if path not in closed and found.is_readable(path)]


class _Hearing:
    def __init__(self, tree: Tree, found: Discovery, facts_of: FactsOf) -> None:
        self._tree = tree
        self._found = found
        self._facts_of = facts_of
        self._once_suspected = set(found.suspicions)
        self._holds_tests: dict[Suspicion, bool] = {}

    @cached_property
    def _targets(self) -> dict[str, ImportTargets]:
        return targets_by_language(self._found.sizes)

    def _named_by(self, line: Import, user: str) -> list[Named]:
        language = language_of(user)
        return self._targets[language.package].named_by(line, user) if language else []

    def judge_copy(self, suspicion: Suspicion, paths: list[str]) -> None:
        """What comes with a licence of its own is a copy. The rest is judged as a whole."""
        found, anchor = self._found, suspicion.anchor
        unlicensed = [
            path
            for path in paths
            if not any(folder.startswith(anchor) and folder in found.licensed for folder in folders_above(path))
        ]
        own = [path for path in unlicensed if found.suspicions.get(path) == [suspicion] and found.is_readable(path)]
        small = [path for path in own if 0 < found.sizes[path] <= SAMPLE_FILE_BYTES]
        sample = self._facts_of(small[:: len(small) // SAMPLE_FILES + 1])
        users = [path for path, facts in sample.items() if self._uses_product(path, facts, anchor)]
        is_about_vendors = anchor.lower().endswith("vendor/") and any(map(_declares_a_vendor, sample.values()))
        if is_about_vendors or len(users) >= max(1, SHARE_THAT_USES_PRODUCT * len(sample)):
            found.lift(unlicensed, [suspicion])

    def _uses_product(self, user: str, facts: FileFacts, anchor: str) -> bool:
        for line in _imports(facts):
            named = self._named_by(line, user)
            if any(target.path.startswith(anchor) for target in named):
                continue
            if any(target.path not in self._found.suspicions and _is_sure(target, user) for target in named):
                return True
        return self._names_a_class_around_it(user, facts)

    def _names_a_class_around_it(self, user: str, facts: FileFacts) -> bool:
        """C# needs no import for the classes of the namespaces around a file's own."""
        if not user.endswith(".cs"):
            return False
        words = set(_WORD.findall(decode(next(self._tree.read([user])) or b"") or ""))
        namespaces = {declaration.namespace for declaration in _declarations(facts)}
        around = {own[: dot.start()] for own in namespaces for dot in re.finditer(r"\.", own)}
        return any(not words.isdisjoint(self._csharp_classes.get(outer, ())) for outer in around)

    @cached_property
    def _csharp_classes(self) -> dict[str, set[str]]:
        """The product's, by namespace."""
        classes = defaultdict(set)
        for facts in self._facts_of(
            [path for path in self._found.product() if path.endswith(".cs") and self._found.is_readable(path)]
        ).values():
            for declaration in _declarations(facts):
                classes[declaration.namespace].add(declaration.name)
        return classes

    def follow_imports(self, witnesses: Mapping[str, FileFacts]) -> None:
        found = self._found
        cases = {signs[0] for signs in found.suspicions.values() if signs[0].rebuttal in _BY_IMPORT}
        first_words = {word for sign in cases for word in _WORD.findall(_own_name(sign.anchor))[:1]}
        imported: dict[str, set[Suspicion]] = {}
        for user, facts in witnesses.items() if cases else ():
            is_inside = user in self._once_suspected
            for line in _imports(facts):
                if is_inside or not first_words.isdisjoint(_WORD.findall(f"{line.module} {line.name}")):
                    for path, suspicion in self._contradicted(line, user):
                        imported.setdefault(path, set()).add(suspicion)
        paths = sorted(filter(found.is_readable, imported))
        for path, content in zip(paths, self._tree.read(paths), strict=True):
            is_test = is_test_code(plain_source(content or b"") or b"")
            for suspicion in imported[path]:
                found.lift(self._cleared(suspicion, path, is_test), [suspicion])

    def _cleared(self, suspicion: Suspicion, path: str, is_test: bool) -> list[str]:
        """The files that the product's import of `path` clears of a suspicion: none, that one, or its whole folder."""
        is_doubtful = suspicion.rebuttal is Rebuttal.IMPORT_OR_NO_TEST
        if suspicion.anchor == path:
            return [path] if is_doubtful or not is_test else []
        if is_test:
            return []
        inside = [other for other in self._found.sizes if other.startswith(suspicion.anchor)]
        if is_doubtful:
            return inside
        if suspicion.kind != "test":
            return [path]
        if suspicion not in self._holds_tests:
            self._holds_tests[suspicion] = holds_tests(self._tree, self._found, inside)
        if not self._holds_tests[suspicion]:
            return inside if _ORDINARY_WORD.search(suspicion.anchor) else [path]
        # Java and C# build their tests apart, so what imports those is a runner or a benchmark.
        language = language_of(path)
        return [] if language and language.imports is ImportStyle.NAMESPACE else [path]

    def _contradicted(self, line: Import, user: str) -> Iterator[tuple[str, Suspicion]]:
        named = self._named_by(line, user)
        suspicions = self._found.suspicions
        # If the product has such a file elsewhere, that is the one meant.
        product = {folder_of(target.path) for target in named if target.path not in suspicions}
        for target in named:
            if _TOOLING.search(user) or product - {folder_of(target.path)}:
                continue
            for suspicion in suspicions.get(target.path, ()):
                is_spelt = target.exact or len(target.root) < len(suspicion.anchor) or user.startswith(suspicion.anchor)
                # A function that runs the tests imports them when it is called.
                is_needed = not line.flags & DEFERRED or suspicion.rebuttal is Rebuttal.IMPORT_OR_NO_TEST
                if suspicion.rebuttal in _BY_IMPORT and is_spelt and is_needed:
                    yield target.path, suspicion


def _imports(facts: FileFacts) -> list[Import]:
    return msgspec.msgpack.decode(facts.outline, type=_OnlyImports).imports if facts.outline else []


def _own_name(anchor: str) -> str:
    return anchor.rstrip("/").rpartition("/")[2]


def _is_sure(target: Named, user: str) -> bool:
    """One word, such as `util.h`, may well mean a file outside the tree. Every C library asks for a `config.h`."""
    spelt = target.path.removeprefix(target.root)
    if spelt.endswith("config.h"):
        return False
    return target.exact or "/" in spelt or user.startswith(target.root) or target.root.endswith(("include/", "src/"))


def _declarations(facts: FileFacts) -> list[Declaration]:
    return msgspec.msgpack.decode(facts.outline, type=Outline).declarations if facts.outline else []


def _declares_a_vendor(facts: FileFacts) -> bool:
    return any(declaration.name.startswith("Vendor") for declaration in _declarations(facts))
