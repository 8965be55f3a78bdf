"""What discovery has found: the source files of a tree, and what speaks against reading some of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from riftmap.model.tree import UNSUPPORTED, Omission, Tree
from riftmap.source.discovery.suspicion import Kind, Rebuttal, Suspicion
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import language_of
from riftmap.source.languages.others import other_language

MAX_FILE_BYTES = 16 << 20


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
        """Whether riftmap reads the file's language, and files of its size."""
        return language_of(path) is not None and self.sizes[path] <= MAX_FILE_BYTES

    def objection(self, path: str) -> Suspicion | None:
        """The first suspicion that keeps the file out."""
        signs = () if path in self.also else self.suspicions.get(path, ())
        return next((sign for sign in signs if sign.kind not in self.wanted), None)

    def chosen(self) -> list[str]:
        """The product, and what the options add to it."""
        return [path for path in self.sizes if path not in self.suspicions or not self.objection(path)]

    def to_read(self) -> list[str]:
        """The chosen files that can be read."""
        return list(filter(self.is_readable, self.chosen()))

    def may_be_heard(self) -> list[str]:
        """The files whose content can decide what is read: all but those that nothing could clear."""
        closed = {
            path
            for path, signs in self.suspicions.items()
            if path not in self.also
            and any(sign.rebuttal is Rebuttal.NONE and sign.kind not in self.wanted for sign in signs)
        }
        return [path for path in self.sizes if path not in closed and self.is_readable(path)]

    def language(self, path: str) -> str:
        """The title of the file's language, read or not. Empty if it is no source."""
        known = language_of(path)
        return known.title if known else self.scripts.get(path) or other_language(path)

    def omissions(self) -> list[Omission]:
        """All that is not read, and why."""
        objections = {path: self.objection(path) for path in self.suspicions}
        suspected = [Omission(path, sign.kind, sign.rule) for path, sign in objections.items() if sign]
        unreadable = [self._unreadable(path) for path in self.chosen() if not self.is_readable(path)]
        return self.skipped + suspected + unreadable

    def lift(self, paths: Iterable[str], lifted: Collection[Suspicion]) -> None:
        """Clears `paths` of these suspicions. Others stay."""
        for path in list(paths):
            remaining = [each for each in self.suspicions.pop(path, ()) if each not in lifted]
            if remaining:
                self.suspicions[path] = remaining

    def suspects_by_anchor(self, rebuttal: Rebuttal) -> dict[Suspicion, list[str]]:
        """The files under each suspicion that `rebuttal` can lift."""
        suspects = defaultdict(list)
        for path, suspicions in sorted(self.suspicions.items()):
            for suspicion in suspicions:
                if suspicion.rebuttal is rebuttal:
                    suspects[suspicion].append(path)
        return suspects

    def _unreadable(self, path: str) -> Omission:
        if language_of(path):
            return Omission(path, "too large", f"{self.sizes[path]:,} bytes; the limit is {MAX_FILE_BYTES:,}")
        language = self.language(path)
        return Omission(path, UNSUPPORTED, f"{language} without an extension" if path in self.scripts else language)


def sources_of(tree: Tree, found: Discovery, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Each path with its text, but for files that are too large. A binary file's is empty."""
    small = [path for path in paths if found.sizes[path] <= MAX_FILE_BYTES]
    for path, content in zip(small, tree.read(small), strict=True):
        yield path, plain_source(content or b"") or b""
