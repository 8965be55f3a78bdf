"""What a package uses only for its tests, examples and benchmarks. Cargo builds those last, and so allows a circle."""

from collections.abc import Collection

from riftmap.source.languages.rust.linking.tree import ItemRegister, ModuleTree
from riftmap.source.linking.kinds import IN_FUNCTION
from riftmap.source.linking.writer import NONE, Writer


class CargoWriter(Writer):
    """A use of a package that only development dependencies lead to is deferred, and so makes no cycle."""

    def __init__(self, register: ItemRegister, tree: ModuleTree) -> None:
        super().__init__(register.numbering)
        self._packages = tree.packages
        packages = (tree.modules[classes[0]].crate.package for classes in register.files)
        self._of_file = [package.folder if package else None for package in packages]
        self._of_declaration: list[str | None] = []
        self._of_member: list[str | None] = []
        for folder, classes in zip(self._of_file, register.files, strict=True):
            self._of_declaration += [folder] * len(classes)
            self._of_member += [folder] * sum(len(cls.declaration.members) for cls in classes)
        self._late_by_folder: dict[str | None, set[str]] = {None: set()}
        self._late: set[str] = set()

    def enter_package_of(self, file: int) -> None:
        """Before the file is begun."""
        folder = self._of_file[file]
        if folder is not None and folder not in self._late_by_folder:
            late = self._with_dependencies(self._packages[folder].for_development)
            self._late_by_folder[folder] = late and late - self._with_dependencies([folder])
        self._late = self._late_by_folder[folder]

    def _with_dependencies(self, folders: Collection[str]) -> set[str]:
        """All that is built for their products."""
        reached = set(folders)
        pending = list(folders)
        while pending:
            package = self._packages.get(pending.pop())
            if package is None:  # a workspace that is no package
                continue
            for folder in package.dependencies.values():
                if folder is not None and folder not in reached and folder not in package.for_development:
                    reached.add(folder)
                    pending.append(folder)
        return reached

    def refer(self, expression: int, source: int, target: int, kind: int, member: int = NONE) -> None:
        if self._late and (member >= 0 or target >= 0):
            home = self._of_member[member] if member >= 0 else self._of_declaration[target]
            kind |= IN_FUNCTION * (home in self._late)
        if target >= 0 or member != NONE:  # as in `Writer`, to save a call in the hottest method
            self._meanings += expression, source, target, member, kind
