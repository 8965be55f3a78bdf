"""What a Go file's expressions and imports depend on."""

from collections import defaultdict

from riftmap.source.facts.outline import ALIAS, FIELD, IMPLIED, Import
from riftmap.source.languages.go.linking.members import behind_pointer
from riftmap.source.languages.go.linking.packages import BUILT_IN, GoPackage
from riftmap.source.languages.go.linking.types import VARIABLE, GoType
from riftmap.source.languages.go.linking.values import GoWorld
from riftmap.source.languages.go.notation import KEY_MARK, TYPE_MARK, VALUE_MARK
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.follow import Follower, Meaning, _Mention
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.record import FileUses
from riftmap.source.linking.chains.things import Outside, Space, Symbol, Thing
from riftmap.source.linking.kinds import ACCESS, CALL, CREATE, EXTENDS, IMPLEMENTS, TYPE, WRITTEN
from riftmap.source.linking.writer import NONE, Writer, outside_callee

_ON_TYPES = (TYPE, CREATE, EXTENDS, IMPLEMENTS)


class GoFollower(Follower):
    """A use depends on each variant that can be built with it.

    A promoted member is used on the type that declares it, since `x.f` is short for `x.Embedded.f`.
    """

    world: GoWorld

    def __init__(self, world: GoWorld, file: int) -> None:
        super().__init__(world, file)
        self.used_packages: set[GoPackage] = set()  # of the project
        self.outside_names: dict[str, set[str]] = defaultdict(set)  # by import path

    def use_of_space(self, space: Space, mention: _Mention, qualifies: bool) -> list[Meaning]:
        if not space.is_class:
            return []
        if space.id < 0:
            return self.use_of_other(Outside(space.name), mention) if mention.kind != CALL else []
        meanings = []
        for variant in self.world.visible(space, self.file):
            if isinstance(variant, Symbol):
                meanings += self._use_of_variant(variant, mention, 0)
            else:
                meanings.append(self._use_of_type(variant, mention))
        if mention.kind == CREATE and space.kind == "struct":
            meanings.append(Meaning(NONE, CREATE, outside_callee(space.name, "")))
        return meanings

    def _use_of_type(self, space: Space, mention: _Mention) -> Meaning:
        kind = mention.kind if mention.kind in _ON_TYPES else TYPE
        if kind == IMPLEMENTS and space.kind != "interface":
            kind = EXTENDS
        elif kind == EXTENDS and space.kind != "interface":  # the one type that a constraint allows
            kind = TYPE
        return Meaning(space.id, kind | self._flags(space, mention))

    def use_of_member(self, symbol: Symbol, mention: _Mention, writes: int) -> list[Meaning]:
        declared = symbol.implementation or symbol
        if declared.id < 0:
            is_type = declared.member.flags & ALIAS
            return (
                [] if is_type else self.use_of_other(Outside(f"{declared.home.name}.{declared.member.name}"), mention)
            )
        is_key = mention.step.name[0] == KEY_MARK
        writes *= mention.is_last and not (is_key and declared.home.kind == "file")
        meanings = []
        for variant in self.world.visible(declared, self.file):
            if isinstance(variant, Symbol):
                meanings += self._use_of_variant(variant, mention, writes)
            else:
                meanings.append(self._use_of_type(variant, mention))
        return meanings

    def _use_of_variant(self, symbol: Symbol, mention: _Mention, writes: int) -> list[Meaning]:
        member = symbol.member
        flags = self._flags(symbol.home, mention)
        if member.flags & ALIAS:
            return self._use_of_alias(symbol, flags)
        kind = CALL if mention.call and member.role != FIELD else ACCESS
        number = NONE if member.flags & IMPLIED else symbol.id
        return [Meaning(symbol.home.id, kind | flags | writes, number), *self.signature_of(symbol)]

    def _use_of_alias(self, alias: Symbol, flags: int) -> list[Meaning]:
        """The file needs the alias, and through that the types behind it."""
        return [Meaning(alias.home.id, TYPE | flags), *self.signature_of(alias)]

    def _flags(self, target: Space, mention: _Mention) -> int:
        if mention.named:
            self.used_packages.add(self.world.places[target.file].package)
        return self.world.flags(mention.named, target, self.file)

    def use_of_other(self, thing: Thing, mention: _Mention) -> list[Meaning]:
        if thing is BUILT_IN:
            return []
        name = thing.name if type(thing) is Outside else ""
        if name and mention.named:
            package = name.rpartition(".")[0]
            self.outside_names[package].add(name)
        if mention.call is None and mention.kind != CREATE:
            return []
        return [
            Meaning(NONE, mention.kind, outside_callee(name, "") if name else outside_callee("", mention.step.name))
        ]

    def signature_of(self, symbol: Symbol) -> list[Meaning]:
        """Whoever uses a member depends on the project's types in its declaration."""
        if symbol.signature is None:
            chain = symbol.member.type
            is_declared = chain.startswith((VALUE_MARK, TYPE_MARK)) and "." not in chain
            heads = _own_heads(self.world.as_type(symbol)) if is_declared else []
            symbol.signature = tuple(dict.fromkeys(head.id for head in heads if head.owner is head))
        return [Meaning(target, kinds.SIGNATURE) for target in symbol.signature]

    def describe(self, mention: _Mention, position: int, context: Space) -> str:
        name = mention.step.name.lstrip(KEY_MARK)
        if not position:
            return name
        receiver = mention.receiver
        holder = behind_pointer(receiver).space if type(receiver) is GoType else receiver
        is_named = isinstance(holder, GoPackage) or (isinstance(holder, Space) and holder.id >= 0)
        return f"{holder.name if is_named and isinstance(holder, Space) and holder.name else UNKNOWN}.{name}"


def _own_heads(known: GoType) -> list[Space]:
    if not known.is_own or known.space.kind == VARIABLE:
        return []
    return [known.space] * (known.space.id >= 0) + [head for each in known.arguments for head in _own_heads(each)]


class GoFileUses(FileUses):
    """An import makes a reference of its own only if no name of its package is used."""

    world: GoWorld
    follower: GoFollower

    def __init__(self, world: GoWorld, file: int, writer: Writer) -> None:
        super().__init__(world, file, writer)
        self.follower = GoFollower(world, file)

    def record_import(self, line: Import) -> None:
        world = self.world
        writer = self.writer
        source = world.files[self.file][0].id
        folder = world.places[self.file].folder
        package = world.package_for(line.module, self.file)
        expression = writer.add_expression(0, line.line)
        writer.references += 1
        if package.files:
            if package not in self.follower.used_packages and (target := world.standing_for(package, self.file)):
                writer.refer(expression, source, target.id, kinds.IMPORT | WRITTEN)
        elif line.module.startswith(".") or not line.module:
            writer.leave_unresolved(expression, line.module)
        elif world.locator.is_library(line.module, folder):
            library = world.locator.library_of(line.module, folder)
            for name in sorted(self.follower.outside_names.get(line.module) or [line.module]):
                writer.use_library(expression, source, library, name)
