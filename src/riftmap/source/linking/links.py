"""What a linker is given, and what it returns.

Declarations and members are numbered through the files of one language in order, so every worker agrees on them.
"""

import posixpath
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Final, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct

from riftmap.model.kinds import EDGE_KINDS
from riftmap.source.builds.components import Component
from riftmap.source.facts.outline import Needs, Outline

T = TypeVar("T")

EXTENDS, IMPLEMENTS, CREATE, CALL, ACCESS, TYPE, ANNOTATION, EXPAND, INCLUDE, IMPORT, REEXPORT, SIGNATURE = range(
    len(EDGE_KINDS)
)
# Added to an edge's kind.
WRITTEN: Final = 16
FOR_TYPES: Final = 32
IN_FUNCTION: Final = 64

# The columns of each relation, which a linker extends one row at a time.
RELATIONS = {
    "edges": ("source", "target", "kind", "count", "file", "line"),
    "bases": ("entity", "base"),
    "members": ("id", "entity", "role", "inheritable", "complexity", "redefines"),
    "calls": ("entity", "member", "callee"),
    "accesses": ("entity", "member", "field", "write"),
    "promise_uses": ("entity", "used"),
}


class Job(Struct):
    """All files of a language, and the bodies of those that this worker is to link."""

    language: str
    needs: Needs
    root_name: str
    paths: list[str]
    components: list[Component]
    encoded_outlines: list[bytes]
    bodies: dict[int, bytes]
    encoded_settings: bytes
    prefix: str  # in front of a path, it gives the path from the repository's root, as settings have it
    left_out: list[str]

    def settings(self, kind: type[T]) -> T:
        """What the language's `settings.read` returned."""
        return msgspec.msgpack.decode(self.encoded_settings, type=kind)

    def outlines(self) -> list[Outline]:
        return list(map(msgspec.msgpack.Decoder(Outline).decode, self.encoded_outlines))

    def nearest(self, file: int, candidates: Sequence[T], file_of: Callable[[T], int]) -> T:
        """Of several definitions of a name: the one in this component, or in one that it depends on, or the closest."""
        if len(candidates) == 1:
            return candidates[0]
        here, path = self.components[file], self.paths[file].split("/")

        def closeness(candidate: T) -> tuple[bool, bool, int]:
            other = file_of(candidate)
            shared = posixpath.commonprefix([path, self.paths[other].split("/")])
            return self.components[other] == here, self.components[other].name in here.depends, len(shared)

        return max(candidates, key=closeness)

    def without_source_root(self, file: int) -> str:
        """A file's path without the `src` at the top of its component or of the tree."""
        path = self.paths[file]
        for root in (self.components[file].folder, ""):
            if path.startswith(root + "src/"):
                return root + path[len(root) + 4 :]
        return path


class Entity(Struct, array_like=True, gc=False):
    """A declaration. It is an entity if it is its own `owner`; otherwise its code belongs to that one."""

    id: int
    owner: int
    outer: int
    name: str
    kind: str
    file: int
    line: int
    end_line: int
    package: str
    complexity: int
    local: bool = False
    outside_depth: int = 0
    outside_methods: int = 0


class Links(Struct):
    entities: list[Entity] = []
    files: list[tuple[int, str, str]] = []  # file, package, language (empty if its extension tells)
    edges: list[int] = []
    bases: list[int] = []
    members: list[int] = []
    calls: list[int] = []
    accesses: list[int] = []
    promise_uses: list[int] = []
    promise: list[dict[str, float]] = []
    externals: list[tuple[int, str, str, int, int]] = []  # source, library, name, file, line
    unresolved: list[tuple[str, int, int, int]] = []  # name, count, file, line
    references: int = 0


class PackedLinks(Struct):
    """`Links` with each relation as a buffer of 32-bit integers."""

    rest: Links
    relations: dict[str, bytes]


def _integers(numbers: list[int]) -> bytes:
    return struct.pack(f"={len(numbers)}i", *numbers)


def pack(links: Links) -> bytes:
    relations = {name: _integers(getattr(links, name)) for name in RELATIONS}
    rest = msgspec.structs.replace(links, **{name: [] for name in RELATIONS})
    return msgspec.msgpack.encode(PackedLinks(rest, relations))


@lru_cache(maxsize=100_000)
def outside_code(*names: str) -> int:
    """Stands for a method that the project does not define. It is the same in every worker."""
    return -2 - (crc32(" ".join(names).encode()) >> 2)
