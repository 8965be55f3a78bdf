"""Go's packages and the names in them. Where files for different builds define one name, each is a *variant* of it."""

from collections import Counter, defaultdict
from typing import TypeAlias

from msgspec import Struct

from riftmap.source.facts.outline import ALIAS, LOCAL, METHOD, Declaration, Import
from riftmap.source.languages.go.builds.constraints import can_build_with, is_in_usual_build
from riftmap.source.languages.go.builds.locate import PackageLocator
from riftmap.source.languages.go.builds.modfile import GoModule
from riftmap.source.languages.go.linking.standard import PREDECLARED, STUBS
from riftmap.source.languages.go.reading.declarations import GoWalker
from riftmap.source.languages.go.reading.mends import parse_go
from riftmap.source.languages.go.vocabulary.notation import is_dot_import, read_type
from riftmap.source.languages.go.vocabulary.predeclared import BASIC_TYPES, BUILT_IN_FUNCTIONS, is_exported, is_standard
from riftmap.source.linking.chains.things import Outside, Returns, Space, Symbol, Thing
from riftmap.source.linking.chains.world import ChainWorld
from riftmap.source.linking.job import Job
from riftmap.source.linking.writer import NONE
from riftmap.support.paths import folder_of

Declared: TypeAlias = Space | Symbol

BUILT_IN = Returns(Outside())
_TEST_ENDING = "_test.go"


class GoPackage(Space):
    """One of the project has `files`, and any other its import path for a name.

    One that `is_open` may have names that are not known: it is a library's, or some of its files are left out.
    """

    __slots__ = ("files", "is_open")

    def __init__(self, name: str, is_open: bool) -> None:
        super().__init__(Declaration(name, "namespace"))
        self.files: list[int] = []
        self.is_open = is_open


class GoFile(Struct):
    """`folder` starts at the repository's root. `imported` is filled when it is first needed."""

    package: GoPackage
    folder: str = ""
    constraint: str = ""
    is_test: bool = False
    imported: dict[str, GoPackage] | None = None


class GoPackages(ChainWorld):
    """The stubs of the standard library are files after the project's. What they declare has no number."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.places: list[GoFile] = []
        self.variants: dict[Thing, list[Declared]] = {}  # only of names that have several
        self._libraries: dict[str, GoPackage] = {}
        self._targets: dict[tuple[str, str], GoPackage] = {}
        left_out = {folder_of(job.prefix + path) for path in job.left_out if not path.endswith(_TEST_ENDING)}
        packages: dict[str, dict[str, GoPackage]] = defaultdict(dict)
        for file, (path, outline) in enumerate(zip(job.paths, self.outlines, strict=True)):
            folder = folder_of(job.prefix + path)
            if outline.package not in packages[folder]:
                packages[folder][outline.package] = GoPackage(outline.package, is_open=folder in left_out)
            package = packages[folder][outline.package]
            package.files.append(file)
            constraint = outline.declarations[0].namespace
            self.places.append(GoFile(package, folder, constraint, is_test=path.endswith(_TEST_ENDING)))
        self.by_folder = {folder: max(own.values(), key=self._claim_to_folder) for folder, own in packages.items()}
        imports = {
            (self.places[file].folder, line.module) for file in range(len(job.paths)) for line in self.imports(file)
        }
        modules = job.settings(dict[str, GoModule])
        self.locator = PackageLocator(modules, left_out | set(packages), imports, job.root_name)
        for own in packages.values():
            for package in own.values():
                self._enter_names(package.files, package)
        self._name_entities()

    def imports(self, file: int) -> list[Import]:
        """In the order in which they are written."""
        return self.outlines[file].imports

    # Packages

    def _claim_to_folder(self, package: GoPackage) -> tuple[bool, int, bool]:
        """Beside its own package, a folder may hold external tests, and programs that no build includes."""
        places = [self.places[file] for file in package.files]
        built = Counter(not place.is_test and can_build_with("", place.constraint) for place in places)[True]
        return not package.name.endswith("_test"), built, package.name != "main"

    def package_of(self, file: int) -> str:
        """Its folder, with `_test` or the like for another package there. The one at the top goes by its own name."""
        place = self.places[file]
        chief = self.by_folder[place.folder]
        folder = super().package_of(file)
        if not folder and f"{self.job.prefix}{chief.name}/" not in self.by_folder:
            folder = chief.name
        if place.package is chief or not place.package.name:
            return folder
        return f"{folder}_{place.package.name.rpartition('_')[2]}".lstrip("_")

    def _name_entities(self) -> None:
        for file, path in enumerate(self.job.paths):
            spaces = self.files[file]
            spaces[0].name = self.job.without_source_root(file)
            package = self.package_of(file)
            if spaces[0].name != path:
                package = package.replace(folder_of(path)[:-1], folder_of(spaces[0].name)[:-1], 1)
            for space in spaces[1:]:
                if space.owner is space:
                    space.name = f"{package or self.places[file].package.name}.{space.declaration.name}"

    def package_for(self, import_path: str, file: int) -> GoPackage:
        """What an import in the file leads to."""
        folder = self.places[file].folder
        is_stub = file >= len(self.job.paths)
        if is_stub:
            return self.library(import_path)
        if (folder, import_path) not in self._targets:
            found = self.locator.folder_for(import_path, folder)
            self._targets[folder, import_path] = (
                self.by_folder[found] if found in self.by_folder else self.library(import_path)
            )
        return self._targets[folder, import_path]

    def library(self, import_path: str) -> GoPackage:
        """A package whose files are not read."""
        if import_path not in self._libraries:
            package = self._libraries[import_path] = GoPackage(import_path, is_open=True)
            if import_path in STUBS:
                self._read_stub(package)
        return self._libraries[import_path]

    def _read_stub(self, package: GoPackage) -> None:
        source, root = parse_go(f"package stub\n{STUBS[package.name]}\n".encode())
        outline = GoWalker(source).read_file(root)
        file = len(self.files)
        spaces = [Space(declaration, file) for declaration in outline.declarations]
        for space in spaces:
            space.name = f"{package.name}.{space.name}".rstrip(".")
            space.symbols = [Symbol(member, space, NONE) for member in space.declaration.members]
        self.outlines.append(outline)
        self.files.append(spaces)
        self.places.append(GoFile(package))
        self._enter_names([file], package)

    # Names

    def _enter_names(self, files: list[int], package: GoPackage) -> None:
        """The first variant of a name is the one that the usual build has. Variants of a type share their members."""
        files = sorted(files, key=lambda file: not is_in_usual_build(self.places[file].constraint))
        spaces = [space for file in files for space in self.files[file]]
        for space in spaces:
            if space.kind == "file":
                for symbol in space.symbols:
                    if symbol.member.name != "init":
                        self._enter(package, symbol.member.name, symbol)
            elif space.is_class:
                if not space.declaration.flags & LOCAL:
                    self._enter_type(package, space)
                self._enter_members(space, space)
        for space in spaces:
            if space.kind == "definition":
                self._join(package, space)

    def _enter(self, holder: Space, name: str, thing: Declared) -> None:
        first = holder.names.setdefault(name, thing) if name != "_" else thing
        if first is not thing and isinstance(first, Space | Symbol):
            self.variants[thing] = self.variants.setdefault(first, [first])
            self.variants[thing].append(thing)

    def _enter_type(self, package: GoPackage, space: Space) -> None:
        self._enter(package, space.declaration.name, space)
        space.names = self.first_variant(space).names

    def _enter_members(self, holder: Space, space: Space) -> None:
        for symbol in space.symbols:
            self._enter(holder, symbol.member.name, symbol)

    def _join(self, package: GoPackage, definition: Space) -> None:
        """Gives methods to their type. If its file is not read, the first of them stand for it."""
        owner = self.chosen(package.names.get(definition.declaration.name), definition.file)
        if isinstance(owner, Symbol) and owner.member.flags & ALIAS:
            owner = self.chosen(package.names.get(read_type(owner.member.type[1:]).head), definition.file)
        if not isinstance(owner, Space):
            owner = definition
            owner.kind = "type"
            owner.is_class = True
            self._enter_type(package, owner)
        for space in self.local_classes(definition):
            space.owner = owner
        definition.owner = owner
        self._enter_members(owner, definition)

    def local_classes(self, space: Space) -> list[Space]:
        """Those in a declaration, which follow it in its file."""
        spaces = self.files[space.file]
        start = end = space.id - spaces[0].id + 1
        while end < len(spaces) and spaces[end].declaration.flags & LOCAL and spaces[end].owner is space:
            end += 1
        return spaces[start:end]

    def first_variant(self, space: Space) -> Space:
        """The one that stands for all variants of a type."""
        variants = self.variants.get(space)
        return next(each for each in variants if isinstance(each, Space)) if variants else space

    def visible(self, thing: Declared, file: int) -> list[Declared]:
        """Those variants of a name that can be built with the file. Its own hides all others."""
        variants = self.variants.get(thing)
        if variants is None:
            return [thing] if self.can_see(file, file_of(thing)) else []
        seen = []
        for variant in variants:
            home = file_of(variant)
            if home == file:
                return [variant]
            if self.can_see(file, home):
                seen.append(variant)
        return seen

    def chosen(self, thing: Thing, file: int) -> Thing:
        """The variant that gives the name its type in the file."""
        if type(thing) is Symbol:  # as in `file_of`, to save a call in a hot method
            home = thing.home.file
        elif isinstance(thing, Space):
            home = thing.file
        else:
            return thing
        if thing not in self.variants:
            return thing if self.can_see(file, home) else None
        visible = self.visible(thing, file)
        return visible[0] if visible else None

    def can_see(self, file: int, other: int) -> bool:
        """Whether some build has both. A test is built only with the tests of its folder."""
        used = self.places[other]
        if not (used.constraint or used.is_test) or file == other:
            return True
        user = self.places[file]
        if used.is_test and not (user.is_test and user.folder == used.folder):
            return False
        return can_build_with(user.constraint, used.constraint)

    def imported_names(self, file: int) -> dict[str, GoPackage]:
        """The packages that the file's imports give a name to."""
        place = self.places[file]
        if place.imported is None:
            place.imported = {}
            for line in self.imports(file):
                package = self.package_for(line.module, file)
                if not is_dot_import(line) and line.alias != "_":
                    place.imported[line.alias or (package.name if package.files else line.name)] = package
        return place.imported

    def named(self, name: str, context: Space) -> Thing:
        file = context.file
        package = self.places[file].package
        imported = self.imported_names(file)
        if found := imported.get(name) or self.chosen(package.names.get(name), file):
            return found
        if name in BUILT_IN_FUNCTIONS:
            return BUILT_IN
        if found := self.library(PREDECLARED).names.get(name):
            return found
        if name in BASIC_TYPES:
            return Outside(name)
        return self._through_imports(name, file) or (Outside(f"{package.name}.{name}") if package.is_open else None)

    def _through_imports(self, name: str, file: int) -> Thing:
        """A name from a dot import, or that of a library's package which its path does not give away."""
        lines = self.imports(file)
        if not is_exported(name):
            nameless = [
                line.module for line in lines if not line.alias and not line.name and not is_standard(line.module)
            ]
            libraries = [package for path in nameless if not (package := self.package_for(path, file)).files]
            return max(libraries, key=lambda package: name in package.name.lower(), default=None)
        opened = [self.package_for(line.module, file) for line in lines if is_dot_import(line)]
        for package in opened:
            if found := self.chosen(package.names.get(name), file):
                return found
        return next((Outside(f"{package.name}.{name}") for package in opened if package.is_open), None)

    def module_member(self, module: Space, name: str, context: Space) -> Thing:
        found = self.chosen(module.names.get(name), context.file)
        is_open = isinstance(module, GoPackage) and module.is_open
        return found or (Outside(f"{module.name}.{name}") if is_open else None)

    def standing_for(self, package: GoPackage, file: int) -> Space | None:
        """The file that an import leads to if no name is used: the first with an `init`, or else the first."""
        seen = [self.files[other][0] for other in package.files if self.can_see(file, other)]
        return max(seen, key=has_init, default=None)


def file_of(thing: Declared) -> int:
    """The number of the file that declares it."""
    return thing.file if isinstance(thing, Space) else thing.home.file


def has_init(file: Space) -> bool:
    """Whether it has a function that runs when its package is imported."""
    return any(symbol.member.name == "init" and symbol.member.role == METHOD for symbol in file.symbols)
