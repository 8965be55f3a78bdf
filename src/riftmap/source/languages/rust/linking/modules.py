"""Crates and modules, with the names that each declares or imports."""

from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import Import
from riftmap.source.languages.rust.vocabulary.cargo import CargoPackage
from riftmap.source.languages.rust.vocabulary.facts import BLOCK, FROM_MACRO, UNLIKELY
from riftmap.source.linking.nominal.classes import Class, Feature

# The three namespaces, as bits.
TYPES: Final = 1
VALUES: Final = 2
MACROS: Final = 4

# A module, a type or a trait; or a function, a constant, a variant or a macro.
Item: TypeAlias = Class | Feature


class PathStart(NamedTuple):
    """What the first `length` names of a path come to. The others are members of that type."""

    item: Item | None
    length: int


class Crate:
    """`prefix` starts the names of its modules, and `externs` has the crates that its root declares."""

    def __init__(self, prefix: str, package: CargoPackage | None) -> None:
        self.prefix = prefix
        self.package = package
        self.root: RustModule
        self.externs: dict[str, Import] = {}
        self.macro_sources: list[Import] = []  # those with `#[macro_use]`


class NameEntry(Struct, gc=False):
    """One meaning of a name in a module. `namespaces` are those in which it may have it."""

    meaning: Item | Import
    namespaces: int
    flags: int


class GlobImport(Struct, gc=False):
    """`use source::*`"""

    source: "RustModule"
    flags: int


class RustModule:
    """A module, a block with items, or the variants of an enum. `outer` is the module around it."""

    __slots__ = (
        *("cls", "crate", "entries", "flags", "found", "globs", "in_sight", "is_open", "outer", "outside_glob"),
        *("paths", "reach"),
    )

    def __init__(self, cls: Class, outer: "RustModule | None", crate: Crate, flags: int = 0) -> None:
        self.cls = cls
        self.outer = outer
        self.crate = crate
        self.flags = flags
        self.is_open = cls.kind == BLOCK  # it sees the names of the module around it
        self.entries: dict[str, list[NameEntry]] = {}
        self.globs: list[GlobImport] = []
        self.outside_glob = ""  # the first path outside the project of which it imports all
        # What has been worked out: the modules that its globs reach, its members, and what names and paths mean.
        self.reach: dict[RustModule, int] | None = None
        self.found: dict[tuple[str, int], Item | None] = {}
        self.in_sight: dict[tuple[str, int], Item | None] = {}
        self.paths: dict[tuple[tuple[str, ...], int], PathStart] = {}

    def add(self, name: str, entry: NameEntry) -> None:
        """Of namesakes, that of the usual build goes first, and an item before an import."""
        entries = self.entries.setdefault(name, [])
        entries.append(entry)
        if len(entries) > 1 and _rank(entry) < _rank(entries[-2]):
            entries.sort(key=_rank)

    def forget_meanings(self) -> None:
        """For when globs have been added."""
        self.reach = None
        self.found.clear()
        self.in_sight.clear()
        self.paths.clear()

    def take_apart(self) -> None:
        """Ends its circles of references, so that it is freed at once."""
        self.forget_meanings()
        self.globs.clear()
        del self.crate

    def named(self) -> "RustModule":
        """What `self` means in a path."""
        module = self
        while module.is_open and module.outer:
            module = module.outer
        return module

    def lies_in(self, other: "RustModule") -> bool:
        """If so, it sees the private items of `other`."""
        module: RustModule | None = self
        while module and module is not other:
            module = module.outer
        return module is other


def _rank(entry: NameEntry) -> tuple[int, int, bool]:
    return (
        type(entry.meaning) is Feature and bool(entry.flags & FROM_MACRO),
        entry.flags & UNLIKELY,
        type(entry.meaning) is Import,
    )
