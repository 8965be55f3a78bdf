"""What a linker is given."""

import posixpath
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec
from msgspec import Struct

from riftmap.source.builds.components import Component
from riftmap.source.facts.outline import Needs, Outline

T = TypeVar("T")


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
