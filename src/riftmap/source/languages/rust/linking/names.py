"""What a name means in a module: through imports, globs, other crates and the prelude."""

from collections.abc import Iterator

from riftmap.source.facts.outline import Import, Outline
from riftmap.source.languages.rust.linking.modules import (
    MACROS,
    TYPES,
    VALUES,
    Crate,
    GlobImport,
    Item,
    PathStart,
    RustModule,
)
from riftmap.source.languages.rust.linking.tree import ItemRegister, ModuleTree, classes_of, renamed
from riftmap.source.languages.rust.vocabulary import facts
from riftmap.source.languages.rust.vocabulary.facts import EXPOSED, FROM_MACRO, MACRO_USE, UNLIKELY
from riftmap.source.linking.chains.circles import CircleGuard
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.classes import MISSING, OUTSIDE, Class, Feature
from riftmap.source.linking.nominal.world import NominalWorld

MAX_GLOB_ROUNDS = 8  # the path of a glob may start with a name that another glob brings, and so on

STANDARD_CRATES = ("std", "core", "alloc")
_BUILT_IN_CRATES = frozenset({*STANDARD_CRATES, "proc_macro", "test"})
_PRIMITIVES = frozenset("bool char f16 f32 f64 f128 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize".split())
_PRELUDE = _PRIMITIVES | frozenset(
    """AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default DoubleEndedIterator Drop Eq
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Hash Into IntoFuture IntoIterator Iterator Option
    Ord PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of
    align_of_val drop size_of size_of_val""".split()
)
_PRELUDE_VARIANTS = {"Some": "Option", "None": "Option", "Ok": "Result", "Err": "Result"}


class NameWorld(NominalWorld):
    """What the project does not declare is a class of the kind OUTSIDE, with its full name.

    `library` is the description of the standard library.
    """

    WIDENINGS = {}  # noqa: RUF012
    register: ItemRegister

    def __init__(self, job: Job, library: Outline) -> None:
        super().__init__(job)
        self.root = self.made("", OUTSIDE)
        self.register = ItemRegister(job, self)
        self.tree = ModuleTree(job, self.register, self)
        self.library_classes = classes_of(library, self)
        self.library = self.tree.add_library(self.library_classes)
        self._guard = CircleGuard()
        self._homes: dict[str, list[RustModule]] = {}  # of each name, among the modules that are imported whole
        self._link_globs()

    def close(self) -> None:
        """The modules and all that is remembered of types are part of the knot."""
        for module in self.tree.modules.values():
            module.take_apart()
        super().close()
        vars(self).clear()

    def imports_of(self, file: int) -> Iterator[tuple[Import, RustModule]]:
        """Its `use` and `extern crate` lines, each with the module that holds it."""
        classes = self.register.files[file]
        for line in self.register.outline(file).imports:
            if not line.flags & facts.DECLARES_MODULE:
                yield line, self.tree.module_around(classes[int(line.scope)])

    def _link_globs(self) -> None:
        files = range(len(self.job.paths))
        waiting = [(line, module) for file in files for line, module in self.imports_of(file) if line.name == "*"]
        waiting.sort(key=lambda glob: glob[0].flags & UNLIKELY)
        for _ in range(MAX_GLOB_ROUNDS):
            self._index_globs()
            sources = [self.glob_source(line, module) for line, module in waiting]
            left = []
            for (line, module), source in zip(waiting, sources, strict=True):
                if source in self.tree.modules:
                    module.globs.append(GlobImport(self.tree.modules[source], line.flags))
                else:
                    module.outside_glob = module.outside_glob or _outside_name(source)
                    left.append((line, module))
            if len(left) == len(waiting):
                break
            waiting = left
        self._index_globs()

    def _index_globs(self) -> None:
        self._homes = {}
        self._guard.forget_circles()
        sources: dict[RustModule, None] = {}
        for module in self.tree.modules.values():
            module.forget_meanings()
            sources.update(dict.fromkeys([glob.source for glob in module.globs]))
        for source in sources:
            for name in source.entries:
                self._homes.setdefault(name, []).append(source)

    def glob_source(self, line: Import, module: RustModule) -> Class | None:
        """The module or the enum of which a line imports all."""
        item = self._imported_path(tuple(line.module.split("::")) if line.module else ("crate",), module, TYPES)
        if not isinstance(item, Class):
            return None
        described = self.library_twin(item)
        return described if described in self.tree.modules else item

    def library_twin(self, cls: Class) -> Class:
        """The description of a type of the standard library, or else the class itself."""
        described = self.described(cls)
        return described if isinstance(described, Class) else cls

    def described(self, item: Class) -> Item | None:
        """What the library says of a name outside the project. A type of another crate is taken to be like it."""
        if item.kind != OUTSIDE:
            return None
        crate, _, name = item.name.rpartition(".")
        entries = self.library.entries.get(name)
        if entries is None or not (name[0].isupper() or crate.partition(".")[0] in STANDARD_CRATES):
            return None
        meaning = entries[0].meaning
        return None if isinstance(meaning, Import) else meaning

    # Paths

    def walk(self, names: tuple[str, ...], module: RustModule, namespace: int) -> PathStart:
        """Follows a path for as long as it runs through modules. Its last name is looked up in `namespace`."""
        start = module.paths.get((names, namespace))
        if start is None:
            cuts = self._guard.cuts
            start = self._walk(names, module, namespace)
            if cuts == self._guard.cuts:
                module.paths[names, namespace] = start
        return start

    def _walk(self, names: tuple[str, ...], module: RustModule, namespace: int) -> PathStart:
        last = len(names) - 1
        length = 1
        if names[0]:
            item = self._first(names[0], module, TYPES if last else namespace, is_qualifier=last > 0)
        elif not last:  # a bare `::`, in a broken file
            item = None
        else:
            item = self._after_root(names[1], module.crate, TYPES if last > 1 else namespace)
            length = 2
        while length <= last and isinstance(item, Class):
            name = names[length]
            if item.kind == facts.MODULE:
                inner = self.tree.modules[item]
                item = (
                    self._super_of(inner)
                    if name == "super"
                    else self.member_of_module(inner, name, TYPES if length < last else namespace)
                )
            elif item.kind in (OUTSIDE, MISSING) and not _is_type_name(item.name):
                if length == 1 and names[0] in _PRIMITIVES and not _is_type_name(name):
                    break
                item = self.made(f"{item.name}.{name}", item.kind)
            else:
                break
            length += 1
        return PathStart(item, length)

    def _first(self, name: str, module: RustModule, namespace: int, is_qualifier: bool) -> Item | None:
        if name == "crate":
            return module.crate.root.cls
        if name == "self":
            return module.named().cls
        if name == "super":
            return self._super_of(module)
        item = self.in_sight(name, module, namespace)
        if item is None and is_qualifier and not _is_type_name(name):
            return self._after_root(name, module.crate, namespace)
        return item

    def _super_of(self, module: RustModule) -> Class | None:
        outer = module.named().outer
        return outer.named().cls if outer else None

    def _after_root(self, name: str, crate: Crate, namespace: int) -> Item | None:
        """In the edition of 2015, `::name` is in the crate's root. Later it is another crate."""
        item: Item | None = None if crate.package and crate.package.is_edition_2015 else self._extern_crate(name, crate)
        item = item or self.member_of_module(crate.root, name, namespace) or self._extern_crate(name, crate)
        return item or self.made(name, OUTSIDE)

    def _extern_crate(self, name: str, crate: Crate) -> Class | None:
        line = crate.externs.get(name)
        return self._declared_crate(line, crate) if line else self._dependency(name, crate)

    def _declared_crate(self, line: Import, crate: Crate) -> Class:
        if line.name == "self":
            return crate.root.cls
        return self._dependency(line.name, crate) or self.made(line.name, OUTSIDE)

    def _dependency(self, name: str, crate: Crate) -> Class | None:
        package = crate.package
        place: str | None = name
        if package:
            place = package.dependencies.get(name, package.folder if name == package.library.name else None)
        library = None if place is None else self.tree.libraries.get(place)
        if library and library is not crate:
            return library.root.cls
        is_known = name in _BUILT_IN_CRATES or (package is not None and name in package.dependencies)
        return self.made(name, OUTSIDE) if is_known else None

    # Names

    def in_sight(self, name: str, module: RustModule, namespace: int) -> Item | None:
        """What a name without a qualifier means."""
        key = name, namespace
        if key in module.in_sight:
            return module.in_sight[key]
        cuts = self._guard.cuts
        item: Item | None = self._macro_in_sight(name, module) if namespace == MACROS else None
        around: RustModule | None = module
        while around and item is None:
            item = self.member_of_module(around, name, namespace)
            around = around.outer if around.is_open else None
        if item is None or _is_guess(item):
            item = (
                self._from_preludes(name, module, namespace) or item or self._from_outside_glob(name, module, namespace)
            )
        if cuts == self._guard.cuts:
            module.in_sight[key] = item
        return item

    def _from_preludes(self, name: str, module: RustModule, namespace: int) -> Item | None:
        crate = module.crate
        if namespace == MACROS:
            sources = (self.tree.modules.get(self._declared_crate(line, crate)) for line in crate.macro_sources)
            return next(filter(None, (self.member_of_module(each, name, MACROS) for each in sources if each)), None)
        if namespace == TYPES and (extern := self._extern_crate(name, crate)):
            return extern
        if name in _PRELUDE_VARIANTS:
            return self.library.cls.nested[_PRELUDE_VARIANTS[name]].features()[name][0]
        return self.made(f"std.{name}", OUTSIDE) if name in _PRELUDE else None

    def is_in_prelude(self, outside: Class) -> bool:
        """Whether code has it without asking for a library."""
        return outside.name.removeprefix("std.") in _PRELUDE

    def _from_outside_glob(self, name: str, module: RustModule, namespace: int) -> Class | None:
        """A name that nothing in the project has, where a library's names are imported whole."""
        named = module.named()
        paths = (each.outside_glob for each in (module, named, *self._reach(named)))
        path = next(filter(None, paths), "")
        return self.made(f"{path}.{name}", OUTSIDE) if path and (namespace == VALUES or _is_type_name(name)) else None

    def _macro_in_sight(self, name: str, module: RustModule) -> Feature | None:
        """A `macro_rules!` holds in its module, and `#[macro_use]` on that carries it outwards. The nearest wins."""
        by_extent: dict[RustModule, Feature] = {}
        for macro in sorted(self.tree.macros.get(name, ()), key=lambda macro: macro.member.flags & UNLIKELY):
            extent = self.tree.modules[macro.part]
            by_extent.setdefault(extent, macro)
            while extent.flags & MACRO_USE and extent.outer:
                extent = extent.outer
                by_extent.setdefault(extent, macro)
        around: RustModule | None = module
        while around and around not in by_extent:
            around = around.outer
        return by_extent[around] if around else None

    def member_of_module(self, module: RustModule, name: str, namespace: int) -> Item | None:
        """What `module::name` means."""
        key = name, namespace
        if key in module.found:
            return module.found[key]
        cuts = self._guard.cuts
        item = self._own(module, name, namespace, sees_private=True) if name in module.entries else None
        if module.globs and name in self._homes and (item is None or _is_guess(item)):
            reach = self._reach(module)
            for home in sorted([home for home in self._homes[name] if home in reach], key=reach.__getitem__):
                found = self._own(home, name, namespace, sees_private=home.is_open or module.lies_in(home))
                if found and not _is_guess(found):
                    item = found
                    break
                item = item or found
        if cuts == self._guard.cuts:
            module.found[key] = item
        return item

    def _reach(self, module: RustModule) -> dict[RustModule, int]:
        """The modules whose names come to it through globs, numbered from the nearest."""
        if module.reach is None:
            order = [module]
            reach = module.reach = {}
            for current in order:
                for glob in current.globs:
                    is_new = glob.source not in reach and glob.source is not module
                    if is_new and (glob.flags & EXPOSED or module.lies_in(current)):
                        reach[glob.source] = len(order)
                        order.append(glob.source)
        return module.reach

    def _own(self, module: RustModule, name: str, namespace: int, sees_private: bool) -> Item | None:
        for entry in module.entries[name]:
            if entry.namespaces & namespace and (sees_private or entry.flags & EXPOSED):
                meaning = entry.meaning
                item = self.imported(meaning, module, namespace) if isinstance(meaning, Import) else meaning
                if item:
                    return item
        return None

    def imported(self, line: Import, module: RustModule, namespace: int) -> Item | None:
        """What an import of one name binds in a namespace."""
        if line.flags & facts.EXTERN_CRATE:
            return self._declared_crate(line, module.crate)
        names = (*line.module.removesuffix("::").split("::"), line.name) if line.module else (line.name,)
        return self._guard.guarded((id(line), namespace), lambda: self._imported_path(names, module, namespace))

    def all_imported(self, line: Import, module: RustModule) -> list[Item]:
        """The same in every namespace. Most lines name a module of the project, which is then looked up once."""
        namespaces = (TYPES, VALUES, MACROS)
        is_2015 = module.crate.package is not None and module.crate.package.is_edition_2015
        if line.module and not is_2015 and not line.module.endswith("::"):
            names = tuple(line.module.split("::"))
            source, length = self.walk(names, module, TYPES)
            if length == len(names) and isinstance(source, Class) and source.kind == facts.MODULE:
                inner = self.tree.modules[source]
                found = [self.member_of_module(inner, line.name, namespace) for namespace in namespaces]
                if any(found):
                    return list(dict.fromkeys(filter(None, found)))
        return list(dict.fromkeys(filter(None, [self.imported(line, module, each) for each in namespaces])))

    def _imported_path(self, names: tuple[str, ...], module: RustModule, namespace: int) -> Item | None:
        package = module.crate.package
        is_local_macro = len(names) == 1 and namespace == MACROS
        if (
            package
            and package.is_edition_2015
            and names[0] not in ("", "crate", "self", "super")
            and not is_local_macro
        ):
            names = ("", *names)
        item, length = self.walk(names, module, namespace)
        if item is None and len(names) == 1 and namespace == TYPES and names[0] not in self.tree.macros:
            return self._after_root(names[0], module.crate, namespace)
        if length == len(names) or not isinstance(item, Class):
            return item
        holder = self.library_twin(item)
        if holder in self.tree.modules:  # an enum
            return self.member_of_module(self.tree.modules[holder], names[length], namespace)
        return self.made(".".join([item.name, *names[length:]]), item.kind) if item.id < 0 else None

    def sees_trait(self, trait: Class, scope: Class) -> bool:
        """Whether the trait's methods can be called in `scope`."""
        module = self.tree.module_around(scope)
        name = trait.declaration.name.rpartition(".")[2]
        found = (self.in_sight(each, module, TYPES) for each in (name, renamed(name)))
        return any(isinstance(item, Class) and self.library_twin(item) is trait for item in found)


def _is_type_name(path: str) -> bool:
    """Of a name outside the project, only the spelling tells."""
    return path.rpartition(".")[2][:1].isupper()


def _outside_name(cls: Class | None) -> str:
    return cls.name if cls and cls.kind == OUTSIDE else ""


def _is_guess(item: Item) -> bool:
    return isinstance(item, Feature) and bool(item.member.flags & FROM_MACRO)
