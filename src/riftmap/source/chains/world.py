"""All modules and classes of one language, and how a chain is followed through them."""

from collections.abc import Callable
from typing import TypeVar

from riftmap.source.chains.notation import CLASS, FOREIGN, IMPORTED, INSTANCE_OF, SUPER_OF, UNKNOWN
from riftmap.source.chains.things import OUTSIDE, Instance, Many, Outside, Returns, Space, Symbol, Thing
from riftmap.source.facts import ALIAS, FIELD, LOCAL, PROPERTY, Import
from riftmap.source.links import Job

T = TypeVar("T")

_GIVE_AN_ITEM = frozenset(
    [
        "get",
        "pop",
        "at",
        "find",
        "findLast",
        "shift",
        "front",
        "back",
        "top",
        "popleft",
        "setdefault",
        "release",
        "value",
    ]
)
_GIVE_THE_ITEMS = frozenset(["values", "filter", "slice", "concat", "sort", "reverse", "toSorted", "copy"])


class World:
    """A language fills in what a bare name, an import and a module's member mean."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.outlines = job.outlines()
        self.files: list[list[Space]] = []
        self._active: set[object] = set()
        # Counts the circular definitions that were cut. What is worked out across a cut is not remembered, because it
        # would depend on where the circle was entered, and so on how the files were shared among the workers.
        self.cuts = 0
        declarations = members = 0
        for file, outline in enumerate(self.outlines):
            spaces: list[Space] = []
            for declaration in outline.declarations:
                space = Space(declaration, file, spaces[declaration.outer] if declaration.outer >= 0 else None)
                space.id, space.first_member = declarations, members
                space.symbols = [Symbol(member, space, members + at) for at, member in enumerate(declaration.members)]
                if space.outer and declaration.flags & LOCAL:
                    space.owner = space.outer.owner
                declarations, members = declarations + 1, members + len(space.symbols)
                spaces.append(space)
            self.files.append(spaces)

    def name_members(self, spaces: list[Space]) -> None:
        """Classes come before functions of the same name, and functions before variables."""
        for space in spaces:
            for symbol in space.symbols:
                known = space.names.get(symbol.member.name)
                if known is None or (isinstance(known, Symbol) and known.member.role == FIELD != symbol.member.role):
                    space.names[symbol.member.name] = symbol
            if space.outer and space.owner is space:
                space.name = f"{space.outer.name}.{space.declaration.name}"
                if not isinstance(space.outer.names.get(space.declaration.name), Space):
                    space.outer.names[space.declaration.name] = space

    def guarded(self, key: object, work: Callable[[], T]) -> T | None:
        if key in self._active:
            self.cuts += 1
            return None
        self._active.add(key)
        try:
            return work()
        finally:
            self._active.remove(key)

    def context(self, scope: Space) -> Space:
        """The space whose view of names is the same as that of `scope`."""
        return self.files[scope.file][0]

    def find(self, chain: str, context: Space) -> Thing:
        """What a chain names. For a variable that is its symbol; `settle` gives its value."""
        found = context.found
        if chain in found:
            return found[chain]
        cuts = self.cuts
        head, _, last = chain.rpartition(".")
        thing = self.apply(self.settle(self.find(head, context)), last, context) if head else self.root(last, context)
        if cuts == self.cuts:
            found[chain] = thing
        return thing

    def settle(self, thing: Thing) -> Thing:
        if type(thing) is Symbol and (thing.member.role == FIELD or thing.member.flags & PROPERTY):
            return self.value_of(thing)
        return thing

    def value_of(self, symbol: Symbol) -> Thing:
        """A variable's value, or a function's result."""
        chain = symbol.member.type
        if not chain:
            return None
        return self.guarded(symbol, lambda: self.settle(self.find(chain, self.context(symbol.home))))

    def through_alias(self, thing: Thing) -> Thing:
        """A name that is only another name for a class, a module or a function stands for that."""
        if type(thing) is Symbol and thing.member.flags & ALIAS:
            cuts, value = self.cuts, self.value_of(thing)
            if self.cuts != cuts:  # a circle; following it again from here would double the work at every link
                return None
            return value if isinstance(value, Space | Symbol) else thing
        return thing

    def root(self, root: str, context: Space) -> Thing:
        mark = root[:1]
        if mark in (UNKNOWN, FOREIGN):
            return OUTSIDE if mark == FOREIGN else None
        if mark == IMPORTED:
            return self.imported(self.outlines[context.file].imports[int(root[1:])], context.file)
        if mark in (INSTANCE_OF, CLASS, SUPER_OF):
            space = self.class_at(self.files[context.file][int(root[1:])])
            return space and (
                space if mark == CLASS else space.instance if mark == INSTANCE_OF else Instance(space, True)
            )
        return self.named(root, context)

    def class_at(self, space: Space) -> Space | None:
        return space

    def apply(self, value: Thing, operation: str, context: Space) -> Thing:
        mark = operation[:1]
        if mark in "*{>":
            return Many(mark, value)
        if value is None:
            return None
        if mark == "(":
            return self.call(value, operation)
        if mark == "!":
            return (
                value.instance
                if isinstance(value, Space) and value.is_class
                else None
                if type(value) is Symbol
                else value
            )
        if mark in "[~":
            return self.item(value, mark)
        if type(value) is Instance:
            return self.class_member(value.space, operation, value.skips_own)
        if isinstance(value, Space):
            return (
                self.class_member(value, operation) if value.is_class else self.module_member(value, operation, context)
            )
        if type(value) is Many:
            return self.container_member(value, operation, context)
        return Outside(f"{value.name}.{operation}") if type(value) is Outside and value.name else OUTSIDE

    def call(self, value: Thing, operation: str) -> Thing:
        if type(value) is Symbol:
            return self.value_of(value)
        if isinstance(value, Space):
            return value.instance if value.is_class else None
        return value.result if type(value) is Returns else None

    def item(self, value: Thing, mark: str) -> Thing:
        if type(value) is Many:
            return None if value.shape == "{" and mark == "~" else value.item
        return value if type(value) in (Space, Outside) and mark == "[" else None  # a generic class with its arguments

    def container_member(self, container: Many, name: str, context: Space) -> Thing:
        if container.shape == ">" and type(inner := self.apply(container.item, name, context)) in (Symbol, Space):
            return inner
        if name in _GIVE_AN_ITEM:
            return Returns(container.item)
        return Returns(Many("*", container.item)) if name in _GIVE_THE_ITEMS else OUTSIDE

    def bases(self, cls: Space) -> list[Thing]:
        if cls.bases is not None:
            return cls.bases
        cuts, context = self.cuts, self.context(cls.outer or cls)
        chains = cls.declaration.bases + cls.declaration.interfaces
        bases = self.guarded(cls, lambda: [self.settle(self.find(chain, context)) for chain in chains]) or []
        if cuts == self.cuts:
            cls.bases = bases
        return bases

    def lineage(self, cls: Space) -> list[Space]:
        """The class and its ancestors in the project. A shared ancestor comes after all of its heirs."""
        if cls.lineage is not None:
            return cls.lineage
        cuts = self.cuts
        parents = [base for base in self.bases(cls) if isinstance(base, Space) and base.is_class]
        above = self.guarded((cls,), lambda: [each for parent in parents for each in self.lineage(parent)]) or []
        lineage = [cls, *reversed({each: None for each in reversed(above) if each is not cls})]
        if cuts == self.cuts:
            cls.lineage = lineage
        return lineage

    def class_member(self, cls: Space, name: str, skips_own: bool = False) -> Thing:
        if not skips_own and name in cls.names:
            return cls.names[name]
        lineage = self.lineage(cls)
        for ancestor in lineage[1:]:
            if name in ancestor.names:
                return ancestor.names[name]
        is_open = any(type(base) is Outside for ancestor in lineage for base in self.bases(ancestor))
        return OUTSIDE if is_open or self.is_built_in(name) else None

    def is_built_in(self, member: str) -> bool:
        """Whether every object has a member of this name."""
        return False

    def outside_depth(self, base: Outside) -> int:
        """What an outside base class adds to the depth of inheritance."""
        return 1

    def constructor_of(self, cls: Space) -> Thing:
        return None

    def overload(self, symbol: Symbol, operation: str) -> Symbol:
        """The function that a call means, of those that share a name."""
        return symbol

    def flags(self, usual: int, target: Space, file: int) -> int:
        """The flags of an edge from `file` to `target`."""
        return usual

    def binding_of(self, root: str, context: Space) -> Import | None:
        """The import through which a chain's root is known, if any."""
        return self.outlines[context.file].imports[int(root[1:])] if root[0] == IMPORTED else None

    def named(self, name: str, context: Space) -> Thing:
        raise NotImplementedError

    def imported(self, line: Import, file: int) -> Thing:
        """What an import binds."""
        raise NotImplementedError

    def import_target(self, line: Import, file: int) -> Thing:
        """What an import depends on, or the outside library's name."""
        raise NotImplementedError

    def module_member(self, module: Space, name: str, context: Space) -> Thing:
        raise NotImplementedError

    def package_of(self, file: int) -> str:
        return self.job.paths[file].rpartition("/")[0]

    def language_of(self, file: int) -> str:
        return ""

    def import_kind(self, line: Import, file: int) -> int:
        """The kind of edge that an import makes when nothing uses it."""
        raise NotImplementedError

    def member_row(self, symbol: Symbol) -> tuple[int, int]:
        """The number of the member that a symbol counts as (-1 for none), and that member's complexity."""
        return symbol.id, symbol.member.complexity
