"""Whether a folder such as `vendor` holds copies of libraries. A copy does not use the product."""

import re
from collections import defaultdict
from collections.abc import Iterable

from riftmap.source.discovery.hearing import Hearing, declarations_in, imports_in
from riftmap.source.discovery.imports import NamedFile
from riftmap.source.discovery.suspicion import Rebuttal, Suspicion
from riftmap.source.facts.outline import FileFacts
from riftmap.source.languages import language_of, of_all
from riftmap.support.paths import folders_above
from riftmap.support.text import decode

# A vendored folder is judged by a sample of its files, since it may be larger than the product.
SAMPLE_FILES = 30
SAMPLE_FILE_BYTES = 200_000
SHARE_THAT_USES_PRODUCT = 0.2

_WORD = re.compile(r"[\w-]+")
_ROOTS = ("src/", *of_all(lambda language: language.imports.roots))
_ASKED_OF_USERS = of_all(lambda language: language.imports.asked_of_users)


class CopyJudge:
    """Lifts the suspicion from vendored folders that turn out to be the product's own."""

    def __init__(self, hearing: Hearing) -> None:
        self._hearing = hearing
        self._found = hearing.found
        self._classes: dict[str, dict[str, set[str]]] = {}

    def judge_all(self) -> None:
        """What comes with a licence of its own is a copy. The rest of each folder is judged as a whole."""
        for suspicion, paths in self._found.suspects_by_anchor(Rebuttal.USE_OF_PRODUCT).items():
            unlicensed = [path for path in paths if not self._is_licensed(path, suspicion.anchor)]
            if self._is_own_code(suspicion, unlicensed):
                self._found.lift(unlicensed, [suspicion])

    def _is_licensed(self, path: str, anchor: str) -> bool:
        return any(folder.startswith(anchor) and folder in self._found.licensed for folder in folders_above(path))

    def _is_own_code(self, suspicion: Suspicion, paths: list[str]) -> bool:
        found = self._found
        plain = [path for path in paths if found.suspicions.get(path) == [suspicion] and found.is_readable(path)]
        small = [path for path in plain if 0 < found.sizes[path] <= SAMPLE_FILE_BYTES]
        sample = self._hearing.facts_of(small[:: len(small) // SAMPLE_FILES + 1])
        users = [path for path, facts in sample.items() if self._uses_product(path, facts, suspicion.anchor)]
        is_about_vendors = suspicion.anchor.lower().endswith("vendor/") and _declare_a_vendor(sample.values())
        return is_about_vendors or len(users) >= max(1, SHARE_THAT_USES_PRODUCT * len(sample))

    def _uses_product(self, user: str, facts: FileFacts, anchor: str) -> bool:
        for line in imports_in(facts):
            named = self._hearing.targets.named_by(line, user)
            if any(target.path.startswith(anchor) for target in named):
                continue
            if any(target.path not in self._found.suspicions and _is_sure(target, user) for target in named):
                return True
        return self._names_a_class_around_it(user, facts)

    def _names_a_class_around_it(self, user: str, facts: FileFacts) -> bool:
        """For a language that needs no import for the classes of the namespaces around a file's own."""
        language = language_of(user)
        if language is None or not language.imports.sees_outer_namespaces:
            return False
        words = set(_WORD.findall(decode(next(self._hearing.tree.read([user])) or b"") or ""))
        namespaces = {declaration.namespace for declaration in declarations_in(facts)}
        around = {own[: dot.start()] for own in namespaces for dot in re.finditer(r"\.", own)}
        return any(not words.isdisjoint(self._product_classes(language.package)[outer]) for outer in around)

    def _product_classes(self, package: str) -> dict[str, set[str]]:
        """By namespace."""
        if package not in self._classes:
            readable = filter(self._found.is_readable, self._found.product())
            paths = [path for path in readable if (language := language_of(path)) and language.package == package]
            self._classes[package] = defaultdict(set)
            for facts in self._hearing.facts_of(paths).values():
                for declaration in declarations_in(facts):
                    self._classes[package][declaration.namespace].add(declaration.name)
        return self._classes[package]


def _is_sure(target: NamedFile, user: str) -> bool:
    """An import of one word, such as `util`, may well mean a file outside the tree."""
    spelt = target.path.removeprefix(target.root)
    if spelt.endswith(_ASKED_OF_USERS):
        return False
    return target.exact or "/" in spelt or user.startswith(target.root) or target.root.endswith(_ROOTS)


def _declare_a_vendor(files: Iterable[FileFacts]) -> bool:
    return any(declaration.name.startswith("Vendor") for facts in files for declaration in declarations_in(facts))
