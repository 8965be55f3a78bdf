"""Name lookup in C and C++: a file sees what it includes, and a call leads to where the function is defined."""

from riftmap.source.facts.outline import (
    ABSTRACT,
    FIELD,
    FORWARD,
    IN_BRACKETS,
    INTERNAL,
    LOADED,
    LOCAL,
    MACRO,
    OPENS_NAMESPACE,
    SPECIALISED,
    TYPED,
    UNSCOPED,
    Declaration,
    Import,
)
from riftmap.source.languages.cfamily.code import GLOBAL
from riftmap.source.languages.cfamily.includes import Includes
from riftmap.source.languages.cfamily.overloads import alike, taking
from riftmap.source.languages.cfamily.platform import OFTEN_REPLACED
from riftmap.source.languages.cfamily.units import NAMES_MODULE
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import Sign, steps_of
from riftmap.source.linking.chains.record import link_files
from riftmap.source.linking.chains.things import Instance, Outside, Space, Symbol, Thing
from riftmap.source.linking.chains.world import ChainWorld
from riftmap.source.linking.job import Job
from riftmap.source.linking.writer import NONE, Writer

_TRANSLATION_UNITS = (".c", ".cc", ".cpp", ".cxx", ".c++", ".ino", ".cppm", ".ixx", ".ccm", ".cxxm")


def link(job: Job) -> Writer:
    """Links a job's C and C++ files."""
    return link_files(CWorld(job))


class Namespace(Space):
    """All blocks of one name, in every file."""

    __slots__ = ("entries", "inner", "usings")

    def __init__(self, name: str, outer: "Namespace | None") -> None:
        super().__init__(Declaration(name, "namespace"), outer=outer)
        self.entries: dict[str, list[Space | Symbol]] = {}
        self.inner: dict[str, Namespace] = {}
        self.usings: list[Symbol] = []  # its `using namespace` directives


def _file_of(thing: Space | Symbol) -> int:
    return thing.file if isinstance(thing, Space) else thing.home.file


def _flags_of(thing: Space | Symbol) -> int:
    return thing.declaration.flags if isinstance(thing, Space) else thing.member.flags


def _without_usings(symbols: list[Symbol]) -> list[Symbol]:
    return [symbol for symbol in symbols if not symbol.member.flags & OPENS_NAMESPACE]


class CWorld(ChainWorld):
    """With `is_tag`, a method looks for a name that follows `struct`, `union` or `enum`."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.includes = Includes(job, self.outlines)
        self.sees = self.includes.sees
        self.header_folders = {path.split("/")[-2] for path in job.paths if "/" in path}
        self.everything = Namespace("", None)
        # For a block, its namespace. For a definition or a class with a qualified name, what the qualifier names.
        self.joined: dict[Space, Space] = {}
        self.overloads: dict[Symbol, list[Symbol]] = {}
        self.counterpart: dict[Symbol, Symbol] = {}
        self.known_names: set[str] = set()
        self.class_names: set[str] = set()
        self._seen: dict[tuple[Namespace, str, bool, int], Thing] = {}
        self._chosen: dict[tuple[Symbol, int], Symbol] = {}
        self.only_cpp = not any(path.endswith(".c") for path in job.paths) and any(
            o.package == "cpp" for o in self.outlines
        )
        later: dict[Space, None] = {}
        for file, spaces in enumerate(self.files):
            spaces[0].name = job.without_source_root(file)
            for space in spaces:
                if space.kind == "definition" or space.declaration.namespace or space.outer in later:
                    later[space] = None
                else:
                    self.register(space)
        for space in sorted(later, key=lambda space: not space.is_class):
            self.join(space)
        self._seen.clear()
        self._chosen.clear()
        for spaces in self.files:
            for space in spaces:
                space.found.clear()
                space.bases = space.lineage = None

    def register(self, space: Space) -> None:
        """Joins a block to its namespace, or enters a class in the scope around it."""
        around = self.joined.get(space.outer, space.outer) if space.outer else None
        if not space.is_class:
            namespace = self.everything
            if isinstance(around, Namespace):
                name = f"{around.name}.{space.name}".lstrip(".")
                namespace = around.inner.setdefault(space.name, Namespace(name, around))
            self.joined[space] = namespace
            self.add_symbols(namespace, space.symbols)
        elif around:
            self.add_class(space, around)

    def add_class(self, cls: Space, around: Space) -> None:
        """Names a class and its members."""
        own = cls.declaration.name
        cls.name = f"{around.name}.{own}".lstrip(".")
        self.add_symbols(cls, cls.symbols)
        if cls.declaration.flags & UNSCOPED:
            self.add_symbols(around, cls.symbols)
        if cls.declaration.flags & LOCAL:
            return
        self.known_names.add(own)
        self.class_names.add(own)
        if isinstance(around, Namespace):
            around.entries.setdefault(own, []).append(cls)
        elif not isinstance(around.names.get(own), Space):
            around.names[own] = cls

    def add_symbols(self, space: Space, symbols: list[Symbol]) -> None:
        """Enters functions and variables in a namespace or a class."""
        if isinstance(space, Namespace):
            for symbol in symbols:
                if symbol.member.flags & OPENS_NAMESPACE:
                    space.usings.append(symbol)
                else:
                    space.entries.setdefault(symbol.member.name, []).append(symbol)
            self.known_names.update(symbol.member.name for symbol in symbols)
            return
        for symbol in _without_usings(symbols):
            first = space.names.setdefault(symbol.member.name, symbol)
            if first is not symbol and isinstance(first, Symbol):
                self.overloads.setdefault(first, [first]).append(symbol)

    def join(self, space: Space) -> None:
        """Places what is defined under a qualified name: `void A::f() {}` or `class A::B {}`."""
        qualifier = space.declaration.namespace if space.is_class else space.name
        outer = space.outer or space
        if not qualifier:
            self.register(space)
            return
        target = self.settle(self.find(qualifier, outer))
        if space.is_class:
            self.add_class(space, target if isinstance(target, Space) else self.joined.get(outer, outer))
            space.outer = target if isinstance(target, Space) and target.is_class else outer
            return
        if isinstance(target, Space):
            self.joined[space] = target
        space.owner = target.owner if isinstance(target, Space) and target.is_class else outer.owner
        if isinstance(target, Namespace):
            self.add_symbols(target, space.symbols)
        elif isinstance(target, Space):
            for symbol in _without_usings(space.symbols):
                self.pair_with_declaration(symbol, target)

    def pair_with_declaration(self, definition: Symbol, cls: Space) -> None:
        """Finds the member that a method outside its class defines."""
        first = cls.names.setdefault(definition.member.name, definition)
        if first is definition or not isinstance(first, Symbol):
            return
        declared = self.overloads.get(first, [first])
        fitting = alike(definition, declared)
        found = next((each for each in fitting if each not in self.counterpart), (fitting or declared)[0])
        self.counterpart[definition] = found
        self.counterpart.setdefault(found, definition)

    def counts_as(self, symbol: Symbol) -> int:
        if symbol.home.is_class:
            return symbol.id
        if declared := self.counterpart.get(symbol):
            return declared.id
        return NONE if symbol.member.flags & ABSTRACT else symbol.id

    def context(self, scope: Space) -> Space:
        return scope

    def class_at(self, space: Space) -> Space | None:
        return space if space.is_class else self.joined.get(space)

    def tagged(self, name: str, context: Space) -> Thing:
        return self.named(name, context, is_tag=True)

    def named(self, name: str, context: Space, is_tag: bool = False) -> Thing:
        if name == GLOBAL:
            return self.everything
        scope: Space | None = context
        is_open = False
        while scope:
            meant = self.joined.get(scope, scope)
            if isinstance(meant, Namespace):
                if (found := self.in_namespaces(meant, name, is_tag, context.file)) is not None:
                    return found
                break
            if meant.is_class:
                found = self.class_member(meant, name)
                if isinstance(found, Space) or (isinstance(found, Symbol) and not is_tag):
                    return found
                if meant.declaration.name == name and not is_tag:
                    return meant
                is_open |= found is not None
            scope = meant.outer
        leaves = self.includes.visible[context.file] & self.includes.leaves_project
        return Outside(name) if is_open or (leaves and name not in self.class_names) or name[:2] == "__" else None

    def in_namespaces(self, innermost: Namespace, name: str, is_tag: bool, file: int) -> Thing:
        """From the innermost namespace outwards."""
        namespace: Space | None = innermost
        while isinstance(namespace, Namespace):
            if (found := self.in_namespace(namespace, name, is_tag, file)) is not None:
                return found
            namespace = namespace.outer
        return None

    def in_namespace(self, namespace: Namespace, name: str, is_tag: bool, file: int) -> Thing:
        """Like `search`, but the work is done once."""
        if name in namespace.inner and not is_tag:
            return namespace.inner[name]
        if name not in self.known_names and not namespace.usings:
            return None
        key = namespace, name, is_tag, file
        cuts = self.cuts
        if key in self._seen:
            return self._seen[key]
        found = self.guarded(key, lambda: self.search(namespace, name, is_tag, file))
        if cuts == self.cuts:
            self._seen[key] = found
        return found

    def search(self, namespace: Namespace, name: str, is_tag: bool, file: int) -> Thing:
        """In the namespace, and then in those that its `using` directives open, however many those open in turn."""
        pending = [namespace]
        searched = set()
        while pending:
            current = pending.pop()
            if current in searched:
                continue
            searched.add(current)
            inner = None if is_tag else current.inner.get(name)
            if (found := inner or self.declared_in(current, name, is_tag, file)) is not None:
                return found
            for using in reversed(current.usings):
                if self.sees(file, using.home.file) and (opened := self.opened_by(using)):
                    pending.append(opened)
        return None

    def declared_in(self, namespace: Namespace, name: str, is_tag: bool, file: int) -> Thing:
        """Among the namespace's own names."""
        entries = namespace.entries.get(name, [])
        if is_tag:
            entries = [entry for entry in entries if isinstance(entry, Space)]
        if entries and (found := self.choose(entries, name, is_tag, namespace, file)):
            meant = self.through_alias(found)
            return meant if not isinstance(meant, Space) or meant.id < 0 or self.sees(file, meant.file) else found
        return None

    def opened_by(self, using: Symbol) -> Namespace | None:
        """The namespace that a `using namespace` directive names."""
        names = [step.name for step in steps_of(using.member.type) if step.name != GLOBAL]
        scope: Space | None = self.joined.get(using.home, self.everything)
        while scope:
            found: Space | None = scope
            for part in names:
                found = found.inner.get(part) if isinstance(found, Namespace) else None
            if isinstance(found, Namespace):
                return found
            scope = self.joined.get(scope.outer, scope.outer) if scope.outer else None
        return None

    def choose(self, entries: list[Space | Symbol], name: str, is_tag: bool, namespace: Namespace, file: int) -> Thing:
        """Of the declarations of one name, the definition that `file` gets."""
        visible = [entry for entry in entries if self.sees(file, _file_of(entry))]
        if not visible and (around := self.includes.seen_by_includers(file)):
            visible = [entry for entry in entries if around >> _file_of(entry) & 1]
        complete = [
            entry for entry in visible if isinstance(entry, Space) or not entry.member.flags & (ABSTRACT | FORWARD)
        ]
        if complete:
            best = min(map(self.rank, complete))
            return self.job.nearest(file, [entry for entry in complete if self.rank(entry) == best], _file_of)
        if not visible and not is_tag and name in OFTEN_REPLACED and self.uses_c_library(file):
            return None
        # Only a declaration is in sight, or none, as old C allows for functions and tags. The linker finds the rest.
        wants_class = is_tag or any(isinstance(e, Symbol) and e.member.flags & FORWARD for e in visible)
        defined = [entry for entry in entries if self.is_linkable(entry, wants_class, bool(visible))]
        internal = [entry for entry in entries if _flags_of(entry) & INTERNAL]
        if visible and all(_flags_of(entry) & INTERNAL for entry in visible):
            # No other translation unit can define it. A header may leave that to the file that includes it.
            defined = [entry for entry in defined if self.sees(_file_of(entry), file)]
        elif internal:
            defined = [entry for entry in defined if not self.is_internal(entry, internal)]
        if defined and (visible or wants_class or namespace is self.everything):
            return self.job.nearest(file, defined, _file_of)
        return visible[0] if visible else None

    def uses_c_library(self, file: int) -> bool:
        """Whether a file includes outside headers, in a project that is not itself a C library."""
        includes = self.includes
        return bool(includes.visible[file] & includes.leaves_project) and "stdlib.h" not in includes.by_name

    def rank(self, entry: Space | Symbol) -> int:
        """The lowest wins: a function, a class, a variable, a specialisation, a macro."""
        if isinstance(entry, Space):
            return 3 if entry.declaration.flags & SPECIALISED else 1
        return 0 if entry.member.role != FIELD else 4 if entry.member.flags & MACRO else 2

    def is_linkable(self, entry: Space | Symbol, wants_class: bool, is_declared: bool) -> bool:
        """Whether it is a definition that a file can use without seeing it."""
        if isinstance(entry, Space):
            return wants_class
        member = entry.member
        is_object = member.role != FIELD or (is_declared and bool(member.flags & TYPED))
        return is_object and not wants_class and not member.flags & (ABSTRACT | INTERNAL)

    def is_internal(self, definition: Space | Symbol, internal: list[Space | Symbol]) -> bool:
        """Whether it is `static`, or in an unnamed namespace, by its own words or by an earlier declaration."""
        if isinstance(definition, Space):
            return definition in internal
        file = definition.home.file
        earlier = [each.member for each in internal if isinstance(each, Symbol) and self.sees(file, each.home.file)]
        if self.outlines[file].package == "c":
            return bool(earlier)
        # In C++ they may be overloads. One that is still waiting for its body gets it here.
        same = [member for member in earlier if member.parameters == definition.member.parameters]
        declared = sum(bool(member.flags & ABSTRACT) for member in same)
        return declared > len(same) - declared

    def module_member(self, module: Space, name: str, context: Space) -> Thing:
        return (
            self.in_namespace(module, name, is_tag=False, file=context.file) if isinstance(module, Namespace) else None
        )

    def class_member(self, cls: Space, name: str, skips_own: bool = False) -> Thing:
        return self.through_alias(super().class_member(cls, name, skips_own))

    def item(self, value: Thing, sign: Sign) -> Thing:
        if type(value) is not Instance:
            return super().item(value, sign)
        operator = self.class_member(value.space, "operator[]")
        return self.value_of(operator) if isinstance(operator, Symbol) else value if sign is Sign.ITEM else None

    def overload(self, symbol: Symbol, arguments: int) -> Symbol:
        if symbol in self.overloads:
            return next(iter(taking(arguments, self.overloads[symbol])), symbol)
        if symbol.member.role == FIELD or len(symbol.member.parameters) == arguments:
            return symbol
        if (symbol, arguments) not in self._chosen:
            self._chosen[symbol, arguments] = self.free_overload(symbol, arguments)
        return self._chosen[symbol, arguments]

    def free_overload(self, found: Symbol, arguments: int) -> Symbol:
        """Lookup has `found` a function by its name alone. Its overloads are declared where its own file can see."""
        file = found.home.file
        namespace = self.joined.get(found.home)
        if not isinstance(namespace, Namespace):
            return found
        entries = namespace.entries.get(found.member.name, ())
        functions = [entry for entry in entries if isinstance(entry, Symbol) and entry.member.role != FIELD]
        fitting = taking(arguments, [each for each in functions if self.sees(file, each.home.file)])
        if not fitting or alike(found, fitting):  # only its prototype has the defaults
            return found
        declared = fitting[0]
        defined = [
            each
            for each in functions
            if not each.member.flags & ABSTRACT
            and (not each.member.flags & INTERNAL or self.sees(file, each.home.file))
        ]
        definitions = alike(declared, defined) if declared.member.flags & ABSTRACT else []
        return self.job.nearest(file, definitions, _file_of) if definitions else declared

    def constructor_of(self, cls: Space) -> Thing:
        return cls.names.get(self.constructor_name)  # it is not inherited

    def flags(self, usual: int, target: Space, file: int) -> int:
        if not usual or target.id < 0 or self.sees(file, target.file):
            return usual
        if target.is_class:  # it is only declared forward, and not needed to compile the file
            return usual | kinds.FOR_TYPES
        # A header or a module that uses what it declares is in no cycle with the file that defines it.
        is_interface = self.outlines[file].exports or not self.job.paths[file].lower().endswith(_TRANSLATION_UNITS)
        return 0 if is_interface else usual

    def import_target(self, line: Import, file: int) -> Thing:
        found = self.includes.find(line, file)
        if found is not None:
            return self.files[found][0]
        if line.flags & NAMES_MODULE:
            library = line.module.partition(".")[0]
            return None if ":" in line.module else Outside(library)
        library, is_in_folder, _ = line.module.lstrip("./").partition("/")
        is_generated = is_in_folder and library in self.header_folders and library != "sys"
        return Outside(library) if (line.flags & IN_BRACKETS or is_in_folder) and not is_generated else None

    def import_kind(self, line: Import, file: int) -> int:
        return kinds.LOAD if line.flags & LOADED else kinds.IMPORT if line.flags & NAMES_MODULE else kinds.INCLUDE

    def language_of(self, file: int) -> str:
        return "cpp" if self.only_cpp else self.outlines[file].package
