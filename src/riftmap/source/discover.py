"""Which files of a tree to read, and why the others are left out."""

from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from riftmap.model.tree import Omission, Selection, Tree
from riftmap.source.languages import language_of
from riftmap.source.layout import Layout
from riftmap.source.patterns import lenient_patterns, strict_patterns
from riftmap.support.text import decode

MAX_FILE_BYTES = 16 << 20

_OTHER_LANGUAGES = frozenset(
    [
        "astro",
        "clj",
        "cu",
        "dart",
        "erl",
        "ex",
        "f",
        "f90",
        "fs",
        "go",
        "groovy",
        "hs",
        "ipp",
        "jl",
        "kt",
        "lua",
        "m",
        "ml",
        "mm",
        "php",
        "pl",
        "pyx",
        "r",
        "razor",
        "rb",
        "rs",
        "scala",
        "svelte",
        "swift",
        "tcc",
        "tpp",
        "vb",
        "vue",
        "zig",
    ]
)


@dataclass(frozen=True)
class Discovery:
    paths: list[str]
    skipped: list[Omission]


def discover(tree: Tree, selection: Selection) -> Discovery:
    listing = tree.listing()
    layout = Layout(listing.sizes)
    include, exclude = strict_patterns(selection.include), strict_patterns(selection.exclude)
    attributed = _attributed(tree)
    wanted = {"test", "generated", "vendored"} if selection.all_files else {"test"} if selection.with_tests else set()

    def omission(path: str, size: int) -> Omission | None:
        if selection.include and not include.match_file(path):
            return Omission(path, "excluded", "matches no --include")
        if selection.exclude and exclude.match_file(path):
            return Omission(path, "excluded", "matches an --exclude")
        for kind in layout.kinds(path):
            if kind == "hidden" and not (selection.all_files or selection.include):
                return Omission(path, "ignored", "in a hidden folder")
            if kind != "hidden" and kind not in wanted:
                return Omission(path, kind, "by its path")
        for kind, patterns in attributed.items():
            if kind not in wanted and patterns.match_file(path):
                return Omission(path, kind, "by .gitattributes")
        if size > MAX_FILE_BYTES:
            return Omission(path, "too large", f"{size:,} bytes; the limit is {MAX_FILE_BYTES:,}")
        return None

    paths = []
    skipped = [left for left in listing.omissions if _could_be_source(left)]
    for path, size in sorted(listing.sizes.items()):
        if language_of(path):
            if left_out := omission(path, size):
                skipped.append(left_out)
            else:
                paths.append(path)
        elif "." in path and path.rpartition(".")[2].lower() in _OTHER_LANGUAGES:
            skipped.append(Omission(path, "unsupported language"))
    return Discovery(paths, skipped)


def _could_be_source(left: Omission) -> bool:
    return left.path.endswith("/") or left.reason == "link" or language_of(left.path) is not None


def _attributed(tree: Tree) -> dict[str, GitIgnoreSpec]:
    """The paths that the root's `.gitattributes` marks with `linguist-generated` or `linguist-vendored`."""
    lines: dict[str, list[str]] = {}
    for line in (decode(next(tree.read([".gitattributes"])) or b"") or "").splitlines():
        pattern, *attributes = line.split() or [""]
        for kind in ("generated", "vendored"):
            for attribute in attributes:
                if attribute.lstrip("-!").partition("=")[0] == f"linguist-{kind}" and not pattern.startswith("#"):
                    unset = attribute[0] in "-!" or attribute.endswith("=false")
                    lines.setdefault(kind, []).append("!" * unset + pattern)
    return {kind: lenient_patterns(patterns) for kind, patterns in lines.items()}
