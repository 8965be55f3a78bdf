"""Where the code contradicts a name. A product imports no tests, and a copy of a library does not use the product."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from posixpath import basename

from riftmap.model.tree import Tree
from riftmap.source.discovery.choose import holds_tests
from riftmap.source.discovery.copies import CopyJudge
from riftmap.source.discovery.for_tests import suspect_test_modules
from riftmap.source.discovery.found import Discovery, sources_of
from riftmap.source.discovery.hearing import FactsOf, Hearing, imports_in
from riftmap.source.discovery.helpers import suspect_test_helpers
from riftmap.source.discovery.markers import is_test_code
from riftmap.source.discovery.suspicion import Rebuttal, Suspicion
from riftmap.source.facts.outline import DEFERRED, FOR_TESTS, FileFacts, Import
from riftmap.source.languages import language_of, of_all
from riftmap.support.paths import folder_of

_BY_IMPORT = (Rebuttal.IMPORT, Rebuttal.IMPORT_OR_NO_TEST)
# These stand beside the product, and do import its tests.
_TOOLING_NAMES = ("conf", "config", "runtests", *of_all(lambda language: language.project.tooling))
_TOOLING = re.compile(
    r"(?:^|/)(?:examples?|docs?|scripts?|tools|bench\w*|playground)/"
    rf"|(?:^|[/.])(?:{'|'.join(map(re.escape, _TOOLING_NAMES))})\.[^/]*$"
)
_ORDINARY_WORD = re.compile(r"(?i)\b(?:tests?|benchmarks?|fuzz)/$")
_WORD = re.compile(r"[\w-]+")


def hear_the_code(tree: Tree, found: Discovery, facts_of: FactsOf) -> None:
    """Lifts the suspicions in `found` that the code contradicts, and adds its own. `facts_of` parses files."""
    hearing = Hearing(tree, found, facts_of)
    import_judge = _ImportJudge(hearing)
    facts_of(found.to_read())  # in one go, so that all workers take part
    CopyJudge(hearing).judge_all()
    # A file that is cleared is product code, so its own imports are heard in the next round.
    heard: set[str] = set()
    while witnesses := [path for path in found.product() if path not in heard and found.is_readable(path)]:
        heard.update(witnesses)
        import_judge.follow_imports(facts_of(witnesses))
    suspect_test_modules(hearing)
    suspect_test_helpers(hearing)


class _ImportJudge:
    """Lifts the suspicion from what the product imports."""

    def __init__(self, hearing: Hearing) -> None:
        self._hearing = hearing
        self._found = hearing.found
        self._once_suspected = set(hearing.found.suspicions)
        self._holds_tests: dict[Suspicion, bool] = {}

    def follow_imports(self, witnesses: Mapping[str, FileFacts]) -> None:
        imported = self._imported_suspects(witnesses)
        paths = sorted(filter(self._found.is_readable, imported))
        for path, source in sources_of(self._hearing.tree, self._found, paths):
            is_test = is_test_code(source)
            for suspicion in imported[path]:
                self._found.lift(self._cleared(suspicion, path, is_test), [suspicion])

    def _imported_suspects(self, witnesses: Mapping[str, FileFacts]) -> dict[str, set[Suspicion]]:
        """The suspected files that `witnesses` import, each with the suspicions that this speaks against."""
        outermost = {signs[0] for signs in self._found.suspicions.values() if signs[0].rebuttal in _BY_IMPORT}
        if not outermost:
            return {}
        # From outside, an import must spell the anchor's name. That spares looking most of them up.
        first_words = {word for sign in outermost for word in _WORD.findall(basename(sign.anchor.rstrip("/")))[:1]}
        imported = defaultdict(set)
        for user, facts in witnesses.items():
            is_inside = user in self._once_suspected
            for line in imports_in(facts):
                if is_inside or not first_words.isdisjoint(_WORD.findall(f"{line.module} {line.name}")):
                    for path, suspicion in self._contradicted(line, user):
                        imported[path].add(suspicion)
        return imported

    def _contradicted(self, line: Import, user: str) -> Iterator[tuple[str, Suspicion]]:
        if line.flags & FOR_TESTS or _TOOLING.search(user):
            return
        named = self._hearing.targets.named_by(line, user)
        suspicions = self._found.suspicions
        product_folders = {folder_of(target.path) for target in named if target.path not in suspicions}
        for target in named:
            if product_folders - {folder_of(target.path)}:
                continue  # the product has such a file elsewhere, and that is the one meant
            for suspicion in suspicions.get(target.path, ()):
                is_spelt = target.exact or len(target.root) < len(suspicion.anchor) or user.startswith(suspicion.anchor)
                # A function that runs the tests imports them when it is called.
                is_needed = not line.flags & DEFERRED or suspicion.rebuttal is Rebuttal.IMPORT_OR_NO_TEST
                if suspicion.rebuttal in _BY_IMPORT and is_spelt and is_needed:
                    yield target.path, suspicion

    def _cleared(self, suspicion: Suspicion, path: str, is_test: bool) -> list[str]:
        """The files that the product's import of `path` clears of a suspicion: none, that one, or its whole folder."""
        is_doubtful = suspicion.rebuttal is Rebuttal.IMPORT_OR_NO_TEST
        language = language_of(path)
        if suspicion.anchor == path:
            is_imported_alone = not (language and language.imports.names_folders)  # else its folder's tests stay out
            return [path] if is_doubtful or (is_imported_alone and not is_test) else []
        if is_test:
            return []
        inside = [other for other in self._found.sizes if other.startswith(suspicion.anchor)]
        if is_doubtful:
            return inside
        if suspicion.kind != "test":
            return [path]
        if suspicion not in self._holds_tests:
            self._holds_tests[suspicion] = holds_tests(self._hearing.tree, self._found, inside)
        if not self._holds_tests[suspicion]:
            return inside if _ORDINARY_WORD.search(suspicion.anchor) else [path]
        return [] if language and language.tests.built_apart else [path]
