"""The tree of modules: which file is which module of which crate."""

import posixpath
import re
from collections.abc import Iterator

from riftmap.source.facts.outline import MACRO, Declaration, Import, Outline
from riftmap.source.languages.rust.linking.modules import (
    MACROS,
    TYPES,
    VALUES,
    Crate,
    GlobImport,
    NameEntry,
    RustModule,
)
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.languages.rust.vocabulary.cargo import CargoPackage
from riftmap.source.languages.rust.vocabulary.facts import DECLARES_MODULE, EXACT_PATH, EXPOSED, MACRO_USE, UNLIKELY
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.classes import MISSING, Class, Feature, TypeSystem
from riftmap.source.linking.nominal.register import ClassRegister
from riftmap.support.paths import folder_of, folders_above

_AUTOMATIC_TARGET = re.compile(r"src/main\.rs|build\.rs|(?:src/bin|examples|tests|benches)/[^/]+(?:/main)?\.rs")
_ROOT_FILES = ("lib.rs", "main.rs")
_PLACED_FILES = (*_ROOT_FILES, "mod.rs", "build.rs")
_ALL_NAMESPACES = TYPES | VALUES | MACROS


class ItemRegister(ClassRegister):
    """A Rust type has no parts and no twins, so a file's classes are made without a look at any other."""

    def __init__(self, job: Job, world: TypeSystem) -> None:
        super().__init__(job, world, lambda name, arity: name)
        self.files = [classes_of(self.outline(file), world, file) for file in range(len(job.paths))]
        for classes, first in zip(self.files, self.numbering.first_declaration, strict=False):
            for number, cls in enumerate(classes, first):
                cls.id = number
                cls.first_member = self.numbering.first_member[number]

    def classes_in(self, file: int) -> list[Class]:
        return self.files[file]


def classes_of(outline: Outline, world: TypeSystem, file: int = -1) -> list[Class]:
    """One for each declaration. A negative file is the library."""
    classes: list[Class] = []
    for declaration in outline.declarations:
        outer = classes[declaration.outer] if declaration.outer >= 0 else None
        cls = Class(world, declaration.name, declaration, outer)
        cls.file = file
        classes.append(cls)
        if outer:
            outer.nested.setdefault(declaration.name, cls)
    return classes


class ModuleTree:
    """`modules` has what each class with names of its own is, and `macros` every `macro_rules!` by its name."""

    def __init__(self, job: Job, register: ItemRegister, world: TypeSystem) -> None:
        self.modules: dict[Class, RustModule] = {}
        self.macros: dict[str, list[Feature]] = {}
        self.libraries: dict[str, Crate] = {}  # by the folder of their package, or by their name if they have none
        self._job = job
        self._register = register
        self._world = world
        self._paths = [job.prefix + path for path in job.paths]
        self._files = {path: file for file, path in enumerate(self._paths)}
        self.packages = {package.folder: package for package in job.settings(list[CargoPackage])}
        self._folders: dict[str, RustModule] = {}  # by the folder of their own modules
        self._has_file_modules: set[RustModule] = set()
        self._place_all()

    def package_of(self, file: int) -> str:
        """The module that the file's folder is. For `shop.rs` beside `shop/`, that is the file's own."""
        module = self.modules[self._register.files[file][0]]
        if module not in self._has_file_modules and posixpath.basename(self._paths[file]) not in _PLACED_FILES:
            if module.outer is None:  # a crate of one file, such as an example
                return module.crate.prefix.rpartition(".")[0] or module.crate.prefix
            module = module.outer
        return module.cls.name if module.outer else module.crate.prefix

    def add_library(self, classes: list[Class]) -> RustModule:
        """The one module in which the standard library is described."""
        crate = Crate("", None)
        crate.root = RustModule(classes[0], None, crate)
        self._add_items(classes, crate.root)
        return crate.root

    def _place_all(self) -> None:
        for package in self.packages.values():
            if package.library.path in self._files:
                self._start_crate(self._files[package.library.path], package.library.name, package, is_library=True)
        for package in self.packages.values():
            for target in package.programs:
                if target.path in self._files and not self._is_placed(self._files[target.path]):
                    self._start_program(self._files[target.path], target.name, package)
        waiting = [file for file in range(len(self._paths)) if not self._is_placed(file)]
        declared = {found for file in waiting for found in self._declared_by(file) if found != file}
        for file in sorted(waiting, key=lambda file: (self._depth(file), file in declared)):
            if not self._is_placed(file):
                self._place_by_path(file, file in declared)

    def _is_placed(self, file: int) -> bool:
        return self._register.files[file][0] in self.modules

    def _depth(self, file: int) -> int:
        """A file that stands for its folder goes before the others in it."""
        path = self._paths[file]
        return path.count("/") - (posixpath.basename(path) in (*_ROOT_FILES, "mod.rs"))

    def _module_lines(self, file: int) -> list[Import]:
        return [line for line in self._register.outline(file).imports if line.flags & DECLARES_MODULE]

    def _declared_by(self, file: int) -> Iterator[int | None]:
        for line in self._module_lines(file):
            yield self._file_of(line, file, owns_folder=True)
            yield self._file_of(line, file, owns_folder=False)

    def _file_of(self, line: Import, file: int, owns_folder: bool) -> int | None:
        folder = folder_of(self._paths[file])
        path = posixpath.normpath(posixpath.join(folder, "" if owns_folder else line.name, line.module))
        if line.flags & EXACT_PATH:
            return self._files.get(path)
        return self._files.get(f"{path}.rs", self._files.get(f"{path}/mod.rs"))

    def _package_at(self, path: str) -> CargoPackage | None:
        return next((self.packages[above] for above in folders_above(path) if above in self.packages), None)

    def _place_by_path(self, file: int, is_declared: bool) -> None:
        """No `mod` line leads to it. It starts a crate, or else it is the module that its path suggests."""
        path = self._paths[file]
        folder, name = posixpath.split(path)
        package = self._package_at(path)
        has_main = any(member.name == "main" for member in self._register.outline(file).declarations[0].members)
        is_target = package is not None and _AUTOMATIC_TARGET.fullmatch(path.removeprefix(package.folder)) is not None
        if name == "lib.rs" and (package is None or package.folder not in self.libraries):
            self._start_crate(file, self._crate_name(folder_of(path), package), package, is_library=True)
        elif name in _ROOT_FILES or (not is_declared and (is_target or has_main)):
            self._start_program(file, "", package)
        elif name == "mod.rs" and self._starts_a_crate(folder_of(path)):
            self._start_crate(file, self._crate_name(folder_of(path), package), package)
        else:
            place = folder if name == "mod.rs" else path.rpartition(".")[0]
            outer = self._module_of_folder(folder_of(place))
            self._load(self._add_child(self._register.files[file][0], outer, posixpath.basename(place)))

    def _crate_name(self, folder: str, package: CargoPackage | None) -> str:
        if package:
            return package.library.name
        name = posixpath.basename(f"/{folder}".removesuffix("/").removesuffix("/src"))
        return (name or self._job.root_name).replace("-", "_")

    def _start_program(self, file: int, name: str, package: CargoPackage | None) -> None:
        """A binary has its own name. Other targets are named by their package and their place in it."""
        path = self._paths[file]
        base = package.folder if package else folder_of(path)
        place = path.removeprefix(base).rpartition(".")[0].removeprefix("src/").removesuffix("/main")
        own = self._crate_name(base, package)
        if not name and place.startswith("bin/"):
            name = place.removeprefix("bin/").replace("-", "_")
        elif not name:
            name = own if place == "main" else f"{own}.{place.replace('/', '.')}"
        has_namesake = name == own and (package.folder if package else own) in self.libraries
        self._start_crate(file, name, package, root_name=f"{name}.main" if has_namesake else name)

    def _start_crate(
        self, file: int, name: str, package: CargoPackage | None, is_library: bool = False, root_name: str = ""
    ) -> None:
        cls = self._register.files[file][0]
        root = self._add_root(cls, name, package, is_library)
        cls.name = root_name or name
        self._load(root, owns_folder=True)

    def _add_root(self, cls: Class, name: str, package: CargoPackage | None, is_library: bool) -> RustModule:
        crate = Crate(name, package)
        crate.root = self.modules[cls] = RustModule(cls, None, crate)
        if is_library:
            self.libraries.setdefault(package.folder if package else name, crate)
        return crate.root

    def _starts_a_crate(self, folder: str) -> bool:
        package = self._package_at(folder)
        if package:
            return folder in (package.folder, folder_of(package.library.path))
        return (
            not folder or f"/{folder}".endswith("/src/") or (folder == self._job.prefix and "/src/" not in f"/{folder}")
        )

    def _module_of_folder(self, folder: str) -> RustModule:
        """If no file that is read stands for the folder, a module is made up for it."""
        if folder not in self._folders:
            package = self._package_at(folder)
            cls = Class(self._world, self._crate_name(folder, package), Declaration("", facts.MODULE))
            if self._starts_a_crate(folder):
                is_library = package is not None and folder == folder_of(package.library.path)
                self._folders[folder] = self._add_root(cls, cls.name, package, is_library)
            else:
                outer = self._module_of_folder(folder_of(folder[:-1]))
                self._folders[folder] = self._add_child(cls, outer, posixpath.basename(folder[:-1]))
        return self._folders[folder]

    def _add_child(self, cls: Class, outer: RustModule, name: str, flags: int | None = None) -> RustModule:
        """Without `flags`, nothing declares it, and a module that is declared goes first."""
        flags = EXPOSED | MACRO_USE | UNLIKELY if flags is None else flags
        cls.name = _name_in(outer, name)
        module = self.modules[cls] = RustModule(cls, outer, outer.crate, flags)
        self._has_file_modules.add(outer)
        outer.add(name, NameEntry(cls, TYPES, flags))
        return module

    def _load(self, first: RustModule, owns_folder: bool = False) -> None:
        """Enters the items of a file, and then those of the files that it declares."""
        pending = [(first, owns_folder)]
        for module, is_owner in pending:
            file = module.cls.file
            path = self._paths[file]
            is_owner = is_owner or posixpath.basename(path) == "mod.rs"
            self._folders.setdefault(folder_of(path) if is_owner else f"{path.rpartition('.')[0]}/", module)
            classes = self._register.files[file]
            self._add_items(classes, module)
            for line in self._register.outline(file).imports:
                holder = self.modules.get(classes[int(line.scope)], module)
                if not line.flags & DECLARES_MODULE:
                    _add_import(line, holder)
                elif child := self._declared_module(line, holder, self._file_of(line, file, is_owner)):
                    pending.append((child, bool(line.flags & EXACT_PATH)))

    def _declared_module(self, line: Import, holder: RustModule, file: int | None) -> RustModule | None:
        """The module of a `mod` line, if its file has yet to be loaded."""
        if file is None:
            missing = Class(self._world, _name_in(holder, line.alias), Declaration("", MISSING))
            holder.add(line.alias, NameEntry(missing, TYPES, line.flags | UNLIKELY))
            return None
        cls = self._register.files[file][0]
        if cls in self.modules:
            holder.add(line.alias, NameEntry(cls, TYPES, line.flags))
            return None
        if not line.flags & facts.INCLUDES_FILE:
            return self._add_child(cls, holder, line.alias, line.flags)
        stem = posixpath.basename(self._paths[file]).rpartition(".")[0]
        module = self._add_child(cls, holder, stem, UNLIKELY | MACRO_USE)
        module.is_open = True
        holder.globs.append(GlobImport(module, EXPOSED))
        return module

    def _add_items(self, classes: list[Class], root: RustModule) -> None:
        self.modules[classes[0]] = root
        for cls in classes:
            declaration = cls.declaration
            if cls.outer:
                around = self.module_around(cls.outer)
                cls.name = _name_in(around, declaration.name) if declaration.name else around.cls.name
                if cls.kind in (facts.MODULE, facts.BLOCK, facts.ENUM):
                    self.modules[cls] = RustModule(cls, around, root.crate, declaration.flags)
                if declaration.name and cls.outer is around.cls:
                    namespaces = TYPES | VALUES * bool(declaration.flags & facts.IS_VALUE)
                    around.add(declaration.name, NameEntry(cls, namespaces, declaration.flags))
            if cls in self.modules and declaration.members:
                self._add_members(self.modules[cls])

    def _add_members(self, module: RustModule) -> None:
        for name, features in module.cls.features().items():
            for feature in features:
                flags = feature.member.flags
                if not flags & MACRO:
                    namespaces = TYPES | VALUES if flags & facts.FROM_MACRO or module.cls.kind == facts.ENUM else VALUES
                    module.add(name, NameEntry(feature, namespaces, flags))
                    continue
                self.macros.setdefault(name, []).append(feature)
                if flags & MACRO_USE:
                    module.crate.root.add(name, NameEntry(feature, MACROS, flags | EXPOSED))

    def module_around(self, scope: Class) -> RustModule:
        """The module or the block whose names the code in `scope` sees."""
        while scope.outer and scope.kind not in (facts.MODULE, facts.BLOCK):
            scope = scope.outer
        return self.modules[scope]


def _name_in(module: RustModule, name: str) -> str:
    return f"{module.cls.name if module.outer else module.crate.prefix}.{name.removeprefix('r#')}".lstrip(".")


def _add_import(line: Import, holder: RustModule) -> None:
    if line.flags & facts.EXTERN_CRATE:
        holder.add(line.alias or line.name, NameEntry(line, TYPES, line.flags))
        if holder.outer is None:
            holder.crate.externs.setdefault(line.alias or line.name, line)
        if line.flags & MACRO_USE:
            holder.crate.macro_sources.append(line)
    elif line.name != "*":
        holder.add(line.alias or line.name, NameEntry(line, _ALL_NAMESPACES, line.flags))
        if line.alias:
            holder.add(renamed(line.name), NameEntry(line, TYPES, line.flags))


def renamed(name: str) -> str:
    """Under this, a module has what it imports as something else. A trait is in scope by any name, even `_`."""
    return f"{name} as"
