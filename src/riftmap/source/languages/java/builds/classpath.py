"""The modules of a build, and the order in which one of them sees the others."""

import posixpath
from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from riftmap.support.paths import folders_above


class ModuleNeed(Struct, frozen=True):
    """A dependency of one module on another.

    folder        of the module that is needed, from the repository's root
    is_passed_on  whoever depends on the module is compiled against this one too
    is_for_tests  product code is not compiled against it
    excluded      the folders of modules that are not to come in through it
    """

    folder: str
    is_passed_on: bool
    is_for_tests: bool = False
    excluded: frozenset[str] = frozenset()


# What each module needs, by its folder.
Modules = dict[str, list[ModuleNeed]]


class Classpaths:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._positions: dict[str, dict[str, int]] = {}

    def module_of(self, path: str) -> str:
        """The folder of the module that holds a file."""
        return next((folder for folder in folders_above(path) if folder in self._modules), "")

    def position(self, module: str, other: str) -> int:
        """How early `other` comes on the classpath of `module`. All that are not on it share the last place."""
        if module not in self._positions:
            positions = self._positions[module] = {module: 0}
            needs = self._modules.get(module, [])
            self._extend(positions, [need for need in needs if not need.is_for_tests])
            self._extend(positions, [need for need in needs if need.is_for_tests])
        return self._positions[module].get(other, len(self._positions[module]))

    def has(self, module: str, other: str) -> bool:
        """Whether `other` is on the classpath of `module`."""
        return self.position(module, other) < len(self._positions[module])

    def _extend(self, positions: dict[str, int], needs: list[ModuleNeed]) -> None:
        """Nearer dependencies come first, and those at one distance in the order in which they are declared."""
        pending = deque((need.folder, need.excluded) for need in needs)
        while pending:
            folder, excluded = pending.popleft()
            if folder in positions:
                continue
            positions[folder] = len(positions)
            for need in self._modules.get(folder, []):
                if need.is_passed_on and need.folder not in excluded:
                    pending.append((need.folder, excluded | need.excluded))


def closest_folder(folders: Iterable[str], to: str) -> str | None:
    """Of the modules that answer to one name, the one that shares most of its path with the folder `to`."""
    parts = to.split("/")
    return max(folders, key=lambda folder: len(posixpath.commonprefix([parts, folder.split("/")])), default=None)
