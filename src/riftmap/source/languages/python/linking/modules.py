"""Python's rules for imports and global names."""

import builtins
import sys
from collections.abc import Iterator

from riftmap.source.facts.outline import BINDS_LOCALLY, BINDS_TOP, FIELD, Declaration, Import
from riftmap.source.languages.python.linking.naming import module_names
from riftmap.source.languages.python.linking.scripts import sibling_imports
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import ChainStep, last_name
from riftmap.source.linking.chains.things import OUTSIDE, Outside, Space, Symbol, Thing
from riftmap.source.linking.chains.world import ChainWorld
from riftmap.source.linking.job import Job

_BUILT_IN = frozenset(dir(builtins)) | {"reveal_type", "WindowsError", "PythonFinalizationError"}


class PythonModules(ChainWorld):
    """Finds modules by their dotted names, and names in modules."""

    constructor_name = "__init__"

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.modules: dict[str, list[Space]] = {}
        self.by_path: dict[str, Space] = {}
        self._imported: dict[tuple[str, int], Thing] = {}
        self.stubs: dict[Space, Space] = {}
        self.bindings: list[dict[str, list[Import]]] = []
        for file, name in enumerate(module_names(job, self.outlines)):
            module = self.files[file][0]
            module.name = name
            self.name_members(self.files[file])
            self.bindings.append({})
            for line in self.outlines[file].imports:
                if not line.flags & BINDS_LOCALLY:
                    self.bindings[file].setdefault(line.alias, []).append(line)
            stem = job.paths[file].rpartition(".")[0]
            if stem in self.by_path:  # `.py` sorts before `.pyi`
                self.join_stub(self.by_path[stem], module)
            else:
                self.by_path[stem] = module
                self.modules.setdefault(name, []).append(module)
        # A name that no module binds or lists need not be sought through stars.
        self.bound_names = {name for spaces in self.files for name in spaces[0].names}.union(
            *self.bindings, *(outline.exports or () for outline in self.outlines)
        )
        for name in list(self.modules):
            while (name := name.rpartition(".")[0]) and name not in self.modules:
                self.modules[name] = [Space(Declaration(name, "module"))]  # a namespace package
        top_names = [spaces[0].name.partition(".")[0] for spaces in self.files]
        self.sibling_imports = sibling_imports(job.paths, self.outlines, top_names)

    def top_classes(self) -> Iterator[Space]:
        """Those that stand directly in a module."""
        return (cls for spaces in self.files for cls in spaces[1:] if cls.outer is spaces[0] and cls.owner is cls)

    def stated(self, space: Space, name: str) -> str:
        """The string that a field is given, if a framework reads it."""
        field = space.names.get(name)
        return field.member.depends[0] if isinstance(field, Symbol) and field.member.depends else ""

    def join_stub(self, real: Space, stub: Space) -> None:
        """A stub beside its module adds types and missing names, but no entities."""
        self.stubs[real] = stub
        for space in self.files[stub.file]:
            twin = real if space is stub else space.outer and space.outer.owner.names.get(space.declaration.name)
            if isinstance(twin, Space):
                space.owner = twin
                for name, thing in space.names.items():
                    known = twin.names.setdefault(name, thing) if space.is_class else twin.names.get(name)
                    if isinstance(known, Symbol) and isinstance(thing, Symbol) and known is not thing:
                        known.stub = thing

    def value_of(self, symbol: Symbol) -> Thing:
        return super().value_of(symbol.stub or symbol)

    def is_front(self, file: int) -> bool:
        return self.job.paths[file].rpartition("/")[2].startswith("__init__.")

    def package_of(self, file: int) -> str:
        name = self.files[file][0].name
        return name if self.is_front(file) else name.rpartition(".")[0]

    def module_named(self, name: str, file: int) -> Space | None:
        """The nearest module of a full name."""
        twins = self.modules.get(name)
        return self.job.nearest(file, twins, lambda twin: twin.file) if twins else None

    def module_for(self, written: str, file: int) -> Thing:
        """The module that an import in `file` means, or the library."""
        if (written, file) not in self._imported:
            self._imported[written, file] = self.search_module(written, file)
        return self._imported[written, file]

    def search_module(self, written: str, file: int) -> Thing:
        """Like `module_for`, without remembering."""
        name = written.lstrip(".")
        folder = self.job.paths[file].split("/")[:-1]
        if level := len(written) - len(name):
            package = self.package_of(file).split(".")
            anchor = package[: len(package) - level + 1] if level <= len(package) else []
            by_name = self.module_named(".".join(filter(None, (*anchor, name))), file)
            return self.module_at(folder[: max(len(folder) - level + 1, 0)], name) or by_name or self.folder(written)
        top = name.partition(".")[0]
        # A script sees the files beside it.
        if "/".join([*folder, "__init__"]) not in self.by_path or top in self.sibling_imports.get(file, ()):
            sibling = self.module_at(folder, name)
            if sibling and sibling.file != file and top not in sys.stdlib_module_names:
                return sibling
        found = self.module_named(name, file)
        first = self.module_named(top, file)
        if first is None or (top in sys.stdlib_module_names and not self.shadows_library(first, file)):
            return Outside(name)
        return found or (Outside(name) if first.id < 0 else None)

    def shadows_library(self, module: Space, file: int) -> bool:
        """Whether a module with a name from the standard library is the one that `file` gets."""
        return module.id >= 0 and self.job.components[module.file] == self.job.components[file]

    def folder(self, written: str) -> Space | None:
        """`from . import x` in a folder that has no name of its own."""
        return Space(Declaration("", "module")) if written == "." else None

    def module_at(self, folder: list[str], name: str) -> Space | None:
        """The module that a dotted name leads to from a folder."""
        stem = [*folder, *filter(None, name.split("."))]
        return self.by_path.get("/".join([*stem, "__init__"])) or (self.by_path.get("/".join(stem)) if name else None)

    def imported(self, line: Import, file: int) -> Thing:
        module = self.module_for(line.module.partition(".")[0] if line.flags & BINDS_TOP else line.module, file)
        if line.name in ("", "*") or module is None:
            return module
        if type(module) is not Space:
            return Outside(f"{line.module}.{line.name}")
        # A package that imports its own submodule must not find the name that the import is about to bind.
        if module.file == file and (submodule := self.submodule(module, line.name, file)):
            return submodule
        context = self.files[file][0]
        key = file, line.module, line.name
        found = self.remembered(key, context, lambda: self.module_member(module, line.name, context))
        if found is None and module.id < 0 and not line.module.startswith("."):
            return Outside(self.outside_name(line))  # libraries share a namespace package, such as `google.cloud`
        return found

    def outside_name(self, line: Import) -> str:
        return f"{line.module}.{line.name}" if line.name else line.module

    def name_in_library(self, thing: Outside) -> str:
        return thing.name

    def import_target(self, line: Import, file: int) -> Thing:
        module = self.module_for(line.module, file)
        target = module if line.name in ("", "*") else self.imported(line, file)
        if isinstance(target, Space | Symbol):
            return target
        if type(module) is Space and module.id >= 0:
            return module
        return Outside(line.module.partition(".")[0]) if type(target) is Outside else None

    def import_kind(self, line: Import, file: int) -> int:
        return kinds.REEXPORT if self.is_front(file) and not line.flags & BINDS_LOCALLY else kinds.IMPORT

    def submodule(self, package: Space, name: str, file: int) -> Space | None:
        """The module of that name in a package's folder."""
        if package.id >= 0 and not self.is_front(package.file):
            return None
        beside = self.module_at(self.job.paths[package.file if package.id >= 0 else file].split("/")[:-1], name)
        by_name = self.module_named(f"{package.name}.{name}".lstrip("."), file)
        return beside or by_name if package.id >= 0 or not package.name else by_name

    def global_name(self, module: Space, name: str) -> Thing:
        """What a name means at the top of a module, built-in names aside."""
        return self.own_name(module, name) or self.through_stars(module, name, self.bindings[module.file].get("", []))

    def own_name(self, module: Space, name: str) -> Thing:
        """A class or function, else an import, else a variable (often the fallback of a failed import)."""
        own = module.names.get(name)
        if isinstance(own, Space):
            return own.owner
        if isinstance(own, Symbol) and own.member.role != FIELD:
            return own
        found = [self.imported(line, module.file) for line in self.bindings[module.file].get(name, ())]
        if ours := next((thing for thing in found if isinstance(thing, Space | Symbol)), None):
            return ours
        if any(thing is not None for thing in found):
            return next(thing for thing in found if thing is not None)
        return self.through_alias(own)

    def through_stars(self, module: Space, name: str, stars: list[Import]) -> Thing:
        """The last `*` that brings the name wins."""
        if not stars or name not in self.bound_names:
            return None
        seen = {module}
        waiting = [self.module_for(line.module, module.file) for line in stars]
        listing_it: list[Space] = []
        while waiting:
            source = waiting.pop()
            if type(source) is Space and source.id >= 0 and source not in seen and self.exports(source, name):
                seen.add(source)
                if found := self.own_name(source, name):
                    return found
                if self.outlines[source.file].exports:
                    listing_it.append(source)
                waiting += [
                    self.module_for(line.module, source.file) for line in self.bindings[source.file].get("", ())
                ]
        return next(filter(None, (self.submodule(source, name, source.file) for source in listing_it)), None)

    def exports(self, module: Space, name: str) -> bool:
        """Whether `import *` takes the name from the module."""
        listed = self.outlines[module.file].exports
        return name in (listed or ()) or ((listed is None or "*" in listed) and not name.startswith("_"))

    def module_member(self, module: Space, name: str, context: Space) -> Thing:
        if module.id < 0:
            return self.submodule(module, name, context.file)
        found = self.global_name(module, name)
        if found is None:
            found = self.submodule(module, name, context.file)
        if found is None and module in self.stubs:
            found = self.global_name(self.stubs[module], name)
        return OUTSIDE if found is None and self.is_built_in(name) else found

    def named(self, name: str, context: Space) -> Thing:
        found = self.global_name(context, name)
        if found is not None:
            return found
        if name in _BUILT_IN or self.is_built_in(name):
            return Outside(name)
        stars = (self.module_for(line.module, context.file) for line in self.bindings[context.file].get("", ()))
        return OUTSIDE if any(type(source) is Outside for source in stars) else None

    def is_built_in(self, member: str) -> bool:
        return member.startswith("__") and member.endswith("__")

    def outside_depth(self, base: Outside) -> int:
        return int(base.name != "object")

    def call(self, value: Thing, step: ChainStep, context: Space) -> Thing:
        """By convention, a library's name with a capital is a class. It stands for its instances too."""
        if type(value) is Outside and last_name(value.name)[:1].isupper():
            return value
        return super().call(value, step, context)
