"""The order in which Cargo builds crates. It decides which `impl` blocks code sees, and what can make a cycle."""

from collections.abc import Iterable, Mapping

from riftmap.source.languages.rust.linking.modules import Crate
from riftmap.source.languages.rust.linking.tree import ItemRegister, ModuleTree
from riftmap.source.languages.rust.vocabulary.cargo import CargoPackage
from riftmap.source.linking.kinds import IN_FUNCTION
from riftmap.source.linking.writer import NONE, Writer


class BuildOrder:
    """A package is known by its folder."""

    def __init__(self, tree: ModuleTree) -> None:
        self._packages: Mapping[str, CargoPackage] = tree.packages
        self._libraries = set(tree.libraries.values())
        self._for_product: dict[str, set[str]] = {}
        self._for_development: dict[str, set[str]] = {}

    def sees(self, user: Crate, other: Crate) -> bool:
        """Whether `other` is built first. Without their manifests, nothing speaks against it."""
        if user is other or user.package is None or other.package is None:
            return True
        folder = other.package.folder
        is_needed = folder in self.for_product(user.package) or folder in self.for_development(user.package)
        return is_needed and other in self._libraries

    def for_product(self, package: CargoPackage) -> set[str]:
        """The package, and all that its product needs."""
        if package.folder not in self._for_product:
            self._for_product[package.folder] = self._with_dependencies([package.folder])
        return self._for_product[package.folder]

    def for_development(self, package: CargoPackage) -> set[str]:
        """What only its tests, examples and benchmarks need. Those are built last, so Cargo allows a circle here."""
        if package.folder not in self._for_development:
            needed = self._with_dependencies(package.for_development)
            self._for_development[package.folder] = needed and needed - self.for_product(package)
        return self._for_development[package.folder]

    def _with_dependencies(self, folders: Iterable[str]) -> set[str]:
        pending = list(folders)
        reached = set(pending)
        while pending:
            package = self._packages.get(pending.pop())
            if package is None:  # a workspace that is no package
                continue
            for folder in package.dependencies.values():
                if folder is not None and folder not in reached and folder not in package.for_development:
                    reached.add(folder)
                    pending.append(folder)
        return reached


class CargoWriter(Writer):
    """A use of a package that is needed only for development is deferred, and so makes no cycle."""

    def __init__(self, register: ItemRegister, tree: ModuleTree, order: BuildOrder) -> None:
        super().__init__(register.numbering)
        self._order = order
        self._packages = [tree.modules[classes[0]].crate.package for classes in register.files]
        self._declaration_homes: list[str | None] = []
        self._member_homes: list[str | None] = []
        for package, classes in zip(self._packages, register.files, strict=True):
            home = [package.folder if package else None]
            self._declaration_homes += home * len(classes)
            self._member_homes += home * sum(len(cls.declaration.members) for cls in classes)
        self._deferred: set[str] = set()

    def enter_package_of(self, file: int) -> None:
        """Before the file is begun."""
        package = self._packages[file]
        self._deferred = self._order.for_development(package) if package else set()

    def refer(self, expression: int, source: int, target: int, kind: int, member: int = NONE) -> None:
        if self._deferred and (member >= 0 or target >= 0):
            home = self._member_homes[member] if member >= 0 else self._declaration_homes[target]
            kind |= IN_FUNCTION * (home in self._deferred)
        if target >= 0 or member != NONE:  # as in `Writer`, to save a call in the hottest method
            self._meanings += expression, source, target, member, kind
