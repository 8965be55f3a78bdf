"""The first choice of files: by the options, git's attributes and names. `evidence` then hears the code."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from pathspec import GitIgnoreSpec

from riftmap.model.tree import UNSUPPORTED, Listing, Omission, Selection, Tree
from riftmap.source.discovery.includes import Include, specific_includes
from riftmap.source.discovery.layout import TEST_FILE, Layout
from riftmap.source.discovery.linguist import Linguist
from riftmap.source.discovery.markers import generated_marker, is_test_code
from riftmap.source.discovery.other_languages import other_language, script_language
from riftmap.source.discovery.suspicion import Kind, Rebuttal, Suspicion
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import language_of
from riftmap.support.paths import folder_of, folders_above
from riftmap.support.patterns import strict_patterns

MAX_FILE_BYTES = 16 << 20

_TEST_MARK = re.compile(r"^test_|[._](?:test|spec)(?=\.)")
_LICENCE = re.compile(r"(?i)(?:.*[._-])?(?:licen[cs]e|copying|copyright)(?:[._-].*)?")


@dataclass
class Discovery:
    """Changes as suspicions are lifted.

    sizes       every source file that the options allow, in any language
    suspicions  those of them that seem not to be the product's own, with the signs of that
    skipped     what is left out whatever the code says
    unmarked    files to read although their text may say that they are generated
    scripts     the language of each script without an extension
    wanted      the kinds that the options ask for all the same
    also        files to read whatever speaks against them
    licensed    the folders that hold a licence
    """

    sizes: dict[str, int] = field(default_factory=dict)
    suspicions: dict[str, list[Suspicion]] = field(default_factory=dict)
    skipped: list[Omission] = field(default_factory=list)
    unmarked: set[str] = field(default_factory=set)
    scripts: dict[str, str] = field(default_factory=dict)
    wanted: set[Kind] = field(default_factory=set)
    also: frozenset[str] = frozenset()
    licensed: set[str] = field(default_factory=set)

    def product(self) -> list[str]:
        """In any language."""
        return [path for path in self.sizes if path not in self.suspicions]

    def is_readable(self, path: str) -> bool:
        return language_of(path) is not None and self.sizes[path] <= MAX_FILE_BYTES

    def objection(self, path: str) -> Suspicion | None:
        """The first suspicion that keeps the file out."""
        signs = () if path in self.also else self.suspicions.get(path, ())
        return next((sign for sign in signs if sign.kind not in self.wanted), None)

    def chosen(self) -> list[str]:
        """The product, and what the options add to it."""
        return [path for path in self.sizes if path not in self.suspicions or not self.objection(path)]

    def to_read(self) -> list[str]:
        return list(filter(self.is_readable, self.chosen()))

    def language(self, path: str) -> str:
        known = language_of(path)
        return known.title if known else self.scripts.get(path) or other_language(path)

    def omissions(self) -> list[Omission]:
        objections = {path: self.objection(path) for path in self.suspicions}
        suspected = [Omission(path, sign.kind, sign.rule) for path, sign in objections.items() if sign]
        unreadable = [self._unreadable(path) for path in self.chosen() if not self.is_readable(path)]
        return self.skipped + suspected + unreadable

    def lift(self, paths: Iterable[str], lifted: Collection[Suspicion]) -> None:
        for path in list(paths):
            remaining = [each for each in self.suspicions.pop(path, ()) if each not in lifted]
            if remaining:
                self.suspicions[path] = remaining

    def suspects_by_anchor(self, rebuttal: Rebuttal) -> dict[Suspicion, list[str]]:
        suspects = defaultdict(list)
        for path, suspicions in sorted(self.suspicions.items()):
            for suspicion in suspicions:
                if suspicion.rebuttal is rebuttal:
                    suspects[suspicion].append(path)
        return suspects

    def _unreadable(self, path: str) -> Omission:
        if language_of(path):
            return Omission(path, "too large", f"{self.sizes[path]:,} bytes; the limit is {MAX_FILE_BYTES:,}")
        return Omission(path, UNSUPPORTED, self.language(path) + " without an extension" * (path in self.scripts))


def discover(tree: Tree, selection: Selection, also: Collection[str] = ()) -> Discovery:
    """The files in `also` are read whatever speaks against them."""
    includes = specific_includes(selection.include)
    wanted = {place for path in also for place in (path, *folders_above(path))}
    listing = _with_ignored(tree, lambda path: path in wanted or any(each.reaches_into(path) for each in includes))
    layout, linguist, options = Layout(listing.sizes), Linguist(tree), _Options(selection)
    skipped = [left for left in listing.omissions if _could_be_source(left)]
    found = Discovery(skipped=skipped, wanted=options.wanted, also=frozenset(also))
    found.scripts = _scripts(tree, listing, layout)
    for path, size in listing.sizes.items():
        if not found.language(path):
            if _LICENCE.fullmatch(path.rpartition("/")[2]):
                found.licensed.add(folder_of(path))
            continue
        if path not in also and (rule := options.excluding(path)):
            found.skipped.append(Omission(path, "excluded", rule))
            continue
        found.sizes[path] = size
        verdicts = linguist.verdicts(path)
        signs = [sign for sign in layout.suspicions(path) if sign.kind not in verdicts]
        signs += filter(None, verdicts.values())
        if signs:
            found.suspicions[path] = signs
        if selection.all_files or path in also or ("generated" in verdicts and verdicts["generated"] is None):
            found.unmarked.add(path)
    _lift_what_holds_no_test(tree, found)
    for include in includes:
        _bring_back(tree, found, include)
    return found


class _Options:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._include: GitIgnoreSpec = strict_patterns(selection.include)
        self._exclude: GitIgnoreSpec = strict_patterns(selection.exclude)
        self.wanted: set[Kind] = {"test"} if selection.with_tests else set()
        if selection.all_files:
            self.wanted = {"test", "generated", "vendored", "ignored"}

    def excluding(self, path: str) -> str:
        """The option that leaves the file out, if any does."""
        if self._selection.include and not self._include.match_file(path):
            return "matches no include pattern"
        if not (self._selection.exclude and self._exclude.match_file(path)):
            return ""
        pattern = next(each for each in reversed(self._selection.exclude) if strict_patterns([each]).match_file(path))
        return f"matches the exclude pattern {pattern}"


def _with_ignored(tree: Tree, is_asked_for: Callable[[str], bool]) -> Listing:
    sizes, omissions = dict(tree.listing().sizes), []
    pending = list(tree.listing().omissions)
    while pending:
        left = pending.pop()
        if left.reason == "ignored" and is_asked_for(left.path):
            inside = tree.list_ignored(left.path)
            sizes |= inside.sizes
            pending += inside.omissions
        else:
            omissions.append(left)
    return Listing(dict(sorted(sizes.items())), tuple(sorted(omissions)))


def _could_be_source(left: Omission) -> bool:
    """A link may lead to a folder."""
    return left.path.endswith("/") or left.reason == "link" or bool(language_of(left.path) or other_language(left.path))


def _scripts(tree: Tree, listing: Listing, layout: Layout) -> dict[str, str]:
    bare = [path for path in listing.sizes if "." not in path.rpartition("/")[2]]
    paths = [path for path in bare if listing.sizes[path] <= MAX_FILE_BYTES and not layout.suspicions(path)]
    languages = (script_language(content or b"") for content in tree.read(paths))
    return {path: language for path, language in zip(paths, languages, strict=True) if language}


def _sources(tree: Tree, found: Discovery, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    small = [path for path in paths if found.sizes[path] <= MAX_FILE_BYTES]
    for path, content in zip(small, tree.read(small), strict=True):
        yield path, plain_source(content or b"") or b""


def holds_tests(tree: Tree, found: Discovery, paths: Collection[str]) -> bool:
    if any(TEST_FILE.fullmatch(path.rpartition("/")[2]) for path in paths):
        return True
    return any(is_test_code(source) for _, source in _sources(tree, found, paths))


def _lift_what_holds_no_test(tree: Tree, found: Discovery) -> None:
    """A name that products use too needs a test behind it."""
    for suspicion, paths in found.suspects_by_anchor(Rebuttal.IMPORT_OR_NO_TEST).items():
        witnesses = [path for path in paths if _speaks_for(suspicion, path, found)]
        if witnesses and not holds_tests(tree, found, witnesses):
            found.lift(paths, [suspicion])


def _speaks_for(suspicion: Suspicion, path: str, found: Discovery) -> bool:
    """A folder's own tests say nothing about it: a folder of them, Django's `tests.py`, `a.test.ts` beside `a.ts`."""
    if any(other != suspicion and other.anchor.endswith("/") for other in found.suspicions[path]):
        return False
    name = path.rpartition("/")[2]
    subject = folder_of(path) + _TEST_MARK.sub("", name)
    return path == suspicion.anchor or not (name == "tests.py" or (subject != path and subject in found.sizes))


def _bring_back(tree: Tree, found: Discovery, include: Include) -> None:
    """Lifts what the pattern spells out, and what would otherwise leave it nothing to match."""
    matched = [path for path in found.sizes if include.matches(path) and language_of(path)]
    kinds_of = [{suspicion.kind for suspicion in found.suspicions.get(path, ())} for path in matched]
    shared = set.intersection(*kinds_of) if matched else set()
    for path in matched:
        spelt = {each.kind for each in found.suspicions.get(path, ()) if include.spells(each.anchor)}
        lifted = shared | spelt
        found.lift([path], [each for each in found.suspicions.get(path, ()) if each.kind in lifted])
        if "generated" in lifted or include.spells(path):
            found.unmarked.add(path)
    remaining = [path for path in matched if not found.objection(path)]
    if all(generated_marker(path, source) for path, source in _sources(tree, found, remaining)):
        found.unmarked.update(remaining)
