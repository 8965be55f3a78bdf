"""The functions and properties that a name can mean: in a class, and at the top level of a file."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from riftmap.source.facts.outline import CONSTRUCTOR, EXTENSION, FIELD, METHOD, PRIVATE, PROPERTY, PUBLIC, STATIC
from riftmap.source.languages.kotlin import library
from riftmap.source.languages.kotlin.linking.world import KotlinWorld, companion_of
from riftmap.source.languages.kotlin.outline import COMPANION, OBJECT
from riftmap.source.linking.nominal.classes import Class, Feature, Type


class Overloads(Struct, frozen=True, gc=False):
    functions: tuple[Feature, ...] = ()
    properties: tuple[Feature, ...] = ()


class Callables(Struct, frozen=True, gc=False):
    """Those of one name in one place. `holder` is the object that they are imported from."""

    plain: Overloads | None = None
    extensions: Overloads | None = None
    holder: Type | None = None


class InFile(NamedTuple):
    """What a name can mean anywhere in a file, the nearest first. `is_outside`: it is imported from a library."""

    places: tuple[Callables, ...] = ()
    is_imported: bool = False
    is_outside: bool = False


NOTHING = Callables()


def is_property(feature: Feature) -> bool:
    """And no function."""
    return feature.member.role == FIELD or bool(feature.member.flags & PROPERTY)


def _overloads(functions: list[Feature], properties: list[Feature]) -> Overloads | None:
    return Overloads(tuple(functions), tuple(properties)) if functions or properties else None


def _sorted_out(features: Iterable[Feature], getters: Iterable[Feature] = (), holder: Type | None = None) -> Callables:
    functions: list[Feature] = []
    properties = list(getters)
    extension_functions: list[Feature] = []
    extension_properties: list[Feature] = []
    for feature in features:
        if feature.member.flags & EXTENSION:
            (extension_properties if is_property(feature) else extension_functions).append(feature)
        elif feature.member.role != CONSTRUCTOR:
            (properties if is_property(feature) else functions).append(feature)
    plain = _overloads(functions, properties)
    extensions = _overloads(extension_functions, extension_properties)
    return Callables(plain, extensions, holder) if plain or extensions else NOTHING


def accessor_name(prefix: str, name: str) -> str:
    """Java's name for the getter or the setter of a property. `isOpen` has `isOpen` and `setOpen`."""
    if name.startswith("is") and not name[2:3].islower():
        return name if prefix == "get" else prefix + name[2:]
    return prefix + name[:1].upper() + name[1:]


class CallableIndex:
    def __init__(self, world: KotlinWorld) -> None:
        self._world = world
        self._members: dict[tuple[Class, str], Callables] = {}
        self._extension_names: dict[Class, frozenset[str]] = {}
        self._packages: dict[str, dict[str, list[Feature]]] = {}
        self._libraries: dict[tuple[str, str], Callables] = {}
        self._in_files: dict[tuple[str, int], InFile] = {}

    def members(self, cls: Class, name: str) -> Callables:
        """With those that it inherits. Java's getters are properties too."""
        found = self._members.get((cls, name))
        if found is None:
            is_kotlin = self._world.is_kotlin
            features: list[Feature] = []
            getters: list[Feature] = []
            for ancestor in cls.ancestors():
                table = ancestor.features()
                if is_kotlin[ancestor.file]:
                    features += table.get(name, ())
                elif table:
                    own = [each for each in table.get(name, ()) if not each.member.flags & PRIVATE]
                    features += own
                    if not any(each.member.role == FIELD and each.member.flags & PUBLIC for each in features):
                        getters += _getters(ancestor, name)
            is_declared = any(is_property(each) and is_kotlin[each.owner.file] for each in features)
            found = _sorted_out(features, () if is_declared else getters) if features or getters else NOTHING
            self._members[cls, name] = found
        return found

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
        found = self._in_files.get((name, file))
        if found is None:
            world = self._world
            imports = world.kotlin_imports(file)
            explicit = imports.explicit.get(name, ())
            places: list[Callables] = []
            hidden: list[Callables] = []
            if explicit:
                self._add(places, hidden, [(line.module, line.name) for line in explicit], file)
            if name in self._package(imports.package):
                self._add(places, hidden, [(imports.package, name)], file)
            if imports.stars:
                self._add(places, hidden, [(container, name) for container in imports.stars], file)
            places += (self._in_library(library.STANDARD, name), *hidden)
            is_outside = any(not world.is_own_container(line.module, file) for line in explicit)
            places = [place for place in places if place is not NOTHING]
            found = self._in_files[name, file] = InFile(tuple(places), bool(explicit), is_outside)
        return found

    def in_package(self, package: str, name: str, file: int) -> InFile:
        """For a name that is written in full."""
        places: list[Callables] = []
        self._add(places, places, [(package, name)], file)
        return InFile(tuple(places), is_imported=True, is_outside=package not in self._world.own_packages)

    def declared_in(self, package: str, name: str) -> list[Feature]:
        return self._package(package).get(name, [])

    def _add(self, places: list[Callables], hidden: list[Callables], paths: list[tuple[str, str]], file: int) -> None:
        """`hidden` gets those that the build does not seem to show to the file. They are the last resort."""
        world = self._world
        features: list[Feature] = []
        others: list[Callables] = []
        for container, name in paths:
            if container in world.own_packages:
                features += self._package(container).get(name, ())
            elif container.islower():
                others.append(self._in_library(library.library_with(container), name))
            elif holder := world.by_name(container, file):
                others.append(self._imported_members(holder, name))
        if features:
            visible = [each for each in features if not each.member.flags & PRIVATE or each.owner.file == file]
            ranks = {each: world.closeness(file, each.owner.file, each.member.flags) for each in visible}
            visible.sort(key=ranks.__getitem__)
            places.append(_sorted_out(each for each in visible if not ranks[each].is_hidden))
            hidden.append(_sorted_out(each for each in visible if ranks[each].is_hidden))
        places += others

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

    def _in_library(self, name_of_library: str, name: str) -> Callables:
        found = self._libraries.get((name_of_library, name))
        if found is None:
            features = self._world.library_file(name_of_library).features().get(name, ()) if name_of_library else ()
            found = self._libraries[name_of_library, name] = _sorted_out(features)
        return found


def _getters(cls: Class, name: str) -> list[Feature]:
    """Kotlin also reads some of the JDK's plain methods as properties, such as `size` and `ordinal`."""
    table = cls.features()
    named = table.get(accessor_name("get", name)) or table.get(name if cls.id < 0 else "get" + name.upper()) or []
    return [
        each
        for each in named
        if each.member.role == METHOD and not each.member.parameters and not each.member.flags & (PRIVATE | STATIC)
    ]
