"""The files of a tree, by the names that reports give them."""

from collections import defaultdict
from functools import cached_property
from pathlib import PurePosixPath

from riftmap.coverage.formats.go import MODULE_FILE
from riftmap.coverage.formats.records import Naming
from riftmap.model.code import CodeModel
from riftmap.model.tree import Tree
from riftmap.support.paths import folder_of, folders_above


class TreePlaces:
    """Files that are left out are among them, so that a test's coverage is not taken for that of its namesake.

    read      the files of the model
    left_out  the bare names of all others
    location  the tree's folder, as far as a path of another machine can be expected to repeat it
    """

    def __init__(self, model: CodeModel, tree: Tree) -> None:
        self._model = model
        self._tree = tree
        self.read = frozenset(model.files["path"])
        omitted = (left.path for left in model.coverage.skipped if not left.path.endswith("/"))
        self._all = {*tree.listing().sizes, *omitted}
        self.left_out = {PurePosixPath(path).name for path in self._all - self.read}
        self.location = tree.prefix or f"{tree.name}/"
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._all):
            for folder in folders_above(path):
                self._by_ending[path.removeprefix(folder)].append(path)

    def ending_in(self, ending: str) -> list[str]:
        """The files whose path ends in these whole names."""
        return self._by_ending.get(ending, [])

    def declaring(self, name: str, naming: Naming) -> list[str]:
        """The files that a package or an import path may mean. What one that is left out declares is not known."""
        declared = self._by_package if naming is Naming.PACKAGE else self._by_import
        return [*declared.get(name, []), *(path for path in self.ending_in(name) if path not in self.read)]

    @cached_property
    def beside(self) -> tuple[str, ...]:
        """Where the tree would be in the other folders of its repository: `packages/b/src/` for `packages/a/src/`."""
        prefix = self._tree.prefix
        return tuple(
            f"/{other}{prefix.removeprefix(own)}"
            for own in folders_above(prefix)[:-1]
            for other in self._tree.folders_in(folder_of(own[:-1]))
            if other != own
        )

    @cached_property
    def _by_package(self) -> dict[str, list[str]]:
        """By what a file declares, since Kotlin's need not lie in the folder of their package."""
        files = defaultdict(list)
        for path, package in self._model.files.select("path", "package").iter_rows():
            folder = "" if package.startswith("(") else package.replace(".", "/")
            files[PurePosixPath(folder, PurePosixPath(path).name).as_posix()].append(path)
        return files

    @cached_property
    def _by_import(self) -> dict[str, list[str]]:
        """The component of a Go file has its module's path for a name."""
        files = defaultdict(list)
        for path, module in self._model.files.select("path", "component").iter_rows():
            root = next((folder for folder in folders_above(path) if folder + MODULE_FILE in self._all), None)
            if root is not None:
                files[f"{module}/{path.removeprefix(root)}"].append(path)
        return files
