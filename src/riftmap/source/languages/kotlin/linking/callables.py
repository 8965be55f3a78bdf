"""The functions and properties that a name can mean: in a class, and at the top level of a file."""

from collections.abc import Iterable

from msgspec import Struct

from riftmap.source.facts.outline import EXTENSION, FIELD, METHOD, PRIVATE, PROPERTY, PUBLIC, STATIC, Import
from riftmap.source.languages.kotlin import library
from riftmap.source.languages.kotlin.linking.world import KotlinWorld, companion_of
from riftmap.source.languages.kotlin.vocabulary.accessors import property_name
from riftmap.source.languages.kotlin.vocabulary.outline import COMPANION, KOTLIN_CLASS, OBJECT, WITHDRAWN
from riftmap.source.linking.nominal.classes import Class, Feature, Type


class Overloads(Struct, frozen=True, gc=False):
    functions: tuple[Feature, ...] = ()
    properties: tuple[Feature, ...] = ()


class Callables(Struct, frozen=True, gc=False):
    """Those of one name in one place. `holder` is the object that they are imported from."""

    plain: Overloads | None = None
    extensions: Overloads | None = None
    holder: Type | None = None


class InFile(Struct, frozen=True, gc=False):
    """What a name can mean anywhere in a file, the nearest first. `is_outside`: it is imported from a library."""

    places: tuple[Callables, ...] = ()
    is_imported: bool = False
    is_outside: bool = False


class _Sight(Struct):
    """What a file's imports show. `starred` are the project's packages. `names` has all but the classes' members."""

    names: set[str]
    explicit: dict[str, list[Import]]
    package: dict[str, list[Feature]]
    starred: list[dict[str, list[Feature]]]
    starred_libraries: list[str]
    starred_classes: list[str]
    found: dict[str, InFile]


NOTHING = Callables()
_NOWHERE = InFile()
_ADDS_NOTHING = ("", library.STANDARD)  # a star import from an unknown library, or from the one that is always in sight
_MEMBERS_OF_ANY = ("equals", "hashCode", "toString")  # no `wait` and no `notify`
_JDK_PROPERTIES = frozenset({"size", "length", "values", "name", "ordinal"})


def is_property(feature: Feature) -> bool:
    """And no function."""
    return feature.member.role == FIELD or bool(feature.member.flags & PROPERTY)


def _overloads(functions: list[Feature], properties: list[Feature]) -> Overloads | None:
    return Overloads(tuple(functions), tuple(properties)) if functions or properties else None


def _sorted_out(features: Iterable[Feature], name: str = "") -> Callables:
    """Given the `name`, a getter of Java's counts as a property."""
    functions: list[Feature] = []
    properties: list[Feature] = []
    getters: list[Feature] = []
    fields: list[Feature] = []  # those of Java's that are not public
    extension_functions: list[Feature] = []
    extension_properties: list[Feature] = []
    for feature in features:
        member = feature.member
        if member.flags & WITHDRAWN:
            continue
        if member.flags & EXTENSION:
            (extension_properties if is_property(feature) else extension_functions).append(feature)
        elif is_property(feature):
            (properties if member.flags & (PUBLIC | STATIC) else fields).append(feature)
        elif member.role == METHOD:
            if not name or member.name == name:
                functions.append(feature)
            if name and not member.parameters and (member.name != name or _reads_as_property(feature)):
                getters.append(feature)
    plain = _overloads(functions, properties + getters + fields)
    extensions = _overloads(extension_functions, extension_properties)
    return Callables(plain, extensions) if plain or extensions else NOTHING


def _reads_as_property(method: Feature) -> bool:
    """Java's `isOpen()` does, and so do a few of the JDK's plain methods."""
    name = method.member.name
    if method.owner.declaration.flags & KOTLIN_CLASS or method.member.flags & STATIC:
        return False
    return (name.startswith("is") and name[2:3].isupper()) or (method.id < 0 and name in _JDK_PROPERTIES)


def _as_kotlin_sees(cls: Class) -> dict[str, list[Feature]]:
    """The members of a Java class. `getName` and `getURL` are also under `name` and `url`."""
    table: dict[str, list[Feature]] = {}
    for name, features in cls.features().items():
        for feature in features:
            member = feature.member
            if not member.flags & PRIVATE:
                table.setdefault(name, []).append(feature)
                if member.role == METHOD and not member.parameters and name.startswith("get"):
                    table.setdefault(property_name(name), []).append(feature)
    return table


class CallableIndex:
    def __init__(self, world: KotlinWorld) -> None:
        self._world = world
        self._members: dict[tuple[Class, str], Callables] = {}
        self._extension_names: dict[Class, frozenset[str]] = {}
        self._packages: dict[str, dict[str, list[Feature]]] = {}
        self._libraries: dict[str, dict[str, Callables]] = {}
        self._tables: dict[Class, list[dict[str, list[Feature]]]] = {}  # of its ancestors
        self._java_tables: dict[Class, dict[str, list[Feature]]] = {}
        self._sights: dict[int, _Sight] = {}
        self._standard = {name: InFile((place,)) for name, place in self._library(library.STANDARD).items()}

    def members(self, cls: Class, name: str) -> Callables:
        """With those that it inherits."""
        found = self._members.get((cls, name))
        if found is None:
            tables = self._tables.get(cls)
            if tables is None:
                tables = self._tables[cls] = [table for table in map(self._own_table, cls.ancestors()) if table]
            features = [feature for table in tables if name in table for feature in table[name]]
            found = self._members[cls, name] = _sorted_out(features, name) if features else NOTHING
        return found

    def _own_table(self, cls: Class) -> dict[str, list[Feature]]:
        if self._world.is_kotlin[cls.file]:
            return cls.features()
        if cls not in self._java_tables:
            table = self._java_tables[cls] = _as_kotlin_sees(cls)
            if cls is self._world.root:
                self._java_tables[cls] = {name: table[name] for name in _MEMBERS_OF_ANY if name in table}
        return self._java_tables[cls]

    def static_members(self, cls: Class, name: str) -> Overloads | None:
        """Java's, and the entries of an enum."""
        plain = self.members(cls, name).plain
        if plain is None:
            return None
        functions = [each for each in plain.functions if each.member.flags & STATIC]
        return _overloads(functions, [each for each in plain.properties if each.member.flags & STATIC])

    def extension_names(self, cls: Class) -> frozenset[str]:
        """Of the extensions that are its members. Most classes have none."""
        names = self._extension_names.get(cls)
        if names is None:
            declarations = (each.declaration for each in cls.ancestors() if self._world.is_kotlin[each.file])
            members = (member for declaration in declarations for member in declaration.members)
            names = self._extension_names[cls] = frozenset(each.name for each in members if each.flags & EXTENSION)
        return names

    def in_file(self, name: str, file: int) -> InFile:
        """Explicit imports come first, then the file's package, star imports and the standard library."""
        sight = self._sights.get(file) or self._sight_of(file)
        if name not in sight.names and not sight.starred_classes:  # most are not
            return self._standard.get(name, _NOWHERE)
        found = sight.found.get(name)
        if found is None:
            found = sight.found[name] = self._in_sight(name, sight, file)
        return found

    def _in_sight(self, name: str, sight: _Sight, file: int) -> InFile:
        explicit = sight.explicit.get(name, ())
        places: list[Callables] = []
        hidden: list[Callables] = []
        for line in explicit:
            self._add_from(line.module, line.name, file, places, hidden)
        if name in sight.package:
            self._add(sight.package[name], file, places, hidden)
        if sight.starred and (starred := [each for table in sight.starred if name in table for each in table[name]]):
            self._add(starred, file, places, hidden)
        for container in sight.starred_libraries + sight.starred_classes:
            self._add_from(container, name, file, places, hidden)
        places += self._standard.get(name, _NOWHERE).places
        is_outside = False
        for line in explicit:
            is_outside = is_outside or not self._world.is_own_container(line.module, file)
        return InFile(tuple([place for place in places + hidden if place is not NOTHING]), bool(explicit), is_outside)

    def _sight_of(self, file: int) -> _Sight:
        own_packages = self._world.own_packages
        imports = self._world.kotlin_imports(file)
        others = [star for star in imports.stars if star not in own_packages]
        package = self._package(imports.package)
        starred = [self._package(star) for star in imports.stars if star in own_packages]
        libraries = [star for star in others if star.islower() and library.library_with(star) not in _ADDS_NOTHING]
        in_libraries = [self._library(library.library_with(star)) for star in libraries]
        sight = self._sights[file] = _Sight(
            names=set(imports.explicit).union(package, *starred, *in_libraries),
            explicit=imports.explicit,
            package=package,
            starred=starred,
            starred_libraries=libraries,
            starred_classes=[star for star in others if not star.islower()],
            found={},
        )
        return sight

    def in_package(self, package: str, name: str, file: int) -> InFile:
        """For a name that is written in full."""
        places: list[Callables] = []
        self._add_from(package, name, file, places, places)
        return InFile(tuple(places), is_imported=True, is_outside=package not in self._world.own_packages)

    def declared_in(self, package: str, name: str) -> list[Feature]:
        return self._package(package).get(name, [])

    def _add_from(self, container: str, name: str, file: int, places: list[Callables], hidden: list[Callables]) -> None:
        if container in self._world.own_packages:
            self._add(self.declared_in(container, name), file, places, hidden)
        elif container.islower():
            places.append(self.in_library(library.library_with(container), name))
        elif holder := self._world.by_name(container, file):
            places.append(self._imported_members(holder, name))

    def _add(self, features: list[Feature], file: int, places: list[Callables], hidden: list[Callables]) -> None:
        """`hidden` gets those that the build does not seem to show to the file. They are the last resort."""
        visible = [each for each in features if not each.member.flags & PRIVATE or each.owner.file == file]
        if len(visible) == 1:  # the usual case needs no ranks
            is_hidden = self._world.closeness(file, visible[0].owner.file, visible[0].member.flags).is_hidden
            (hidden if is_hidden else places).append(_sorted_out(visible))
        elif visible:
            ranks = {each: self._world.closeness(file, each.owner.file, each.member.flags) for each in visible}
            visible.sort(key=ranks.__getitem__)
            shown = sum(not rank.is_hidden for rank in ranks.values())
            places.append(_sorted_out(visible[:shown]))
            if shown < len(visible):
                hidden.append(_sorted_out(visible[shown:]))

    def _imported_members(self, holder: Class, name: str) -> Callables:
        if holder.kind not in (OBJECT, COMPANION):
            if static := self.static_members(holder, name):
                return Callables(static, holder=holder.as_name)
            holder = companion_of(holder) or holder
        found = self.members(holder, name) if holder.kind in (OBJECT, COMPANION) else NOTHING
        return NOTHING if found is NOTHING else Callables(found.plain, found.extensions, holder.plain)

    def _package(self, package: str) -> dict[str, list[Feature]]:
        table = self._packages.get(package)
        if table is None:
            table = self._packages[package] = {}
            for cls in self._world.file_classes(package):
                for name, features in cls.features().items():
                    table.setdefault(name, []).extend(features)
        return table

    def in_library(self, name_of_library: str, name: str) -> Callables:
        return self._library(name_of_library).get(name, NOTHING) if name_of_library else NOTHING

    def _library(self, name: str) -> dict[str, Callables]:
        if name not in self._libraries:
            table = self._world.library_file(name).features()
            self._libraries[name] = {each: _sorted_out(features) for each, features in table.items()}
        return self._libraries[name]
