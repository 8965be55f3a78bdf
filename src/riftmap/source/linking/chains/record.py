"""Follows every use in a file, and writes what it finds."""

from collections import defaultdict
from typing import NamedTuple

import msgspec

from riftmap.source.facts.outline import (
    ALIAS,
    DEFERRED,
    FIELD,
    IMPLIED,
    LOCAL,
    MACRO,
    METHOD,
    REEXPORTED,
    TYPE_ONLY,
    Import,
)
from riftmap.source.linking import kinds
from riftmap.source.linking.chains.notation import (
    IF_KNOWN,
    IMPORTED,
    OPERATION_MARKS,
    UNEVALUATED,
    UNKNOWN,
    ChainBody,
    Expression,
)
from riftmap.source.linking.chains.things import Instance, Many, Outside, Space, Symbol, Thing
from riftmap.source.linking.chains.world import World
from riftmap.source.linking.kinds import FOR_TYPES, IN_FUNCTION, WRITTEN
from riftmap.source.linking.writer import NONE, Writer, outside_callee
from riftmap.support.paths import folder_of


class Meaning(NamedTuple):
    """The arguments of `Writer.refer`."""

    target: int
    kind: int
    member: int = NONE


class Effects(NamedTuple):
    """What one expression amounts to."""

    meanings: list[Meaning]
    unresolved: list[str]
    references: int


def link_files(world: World) -> Writer:
    writer = Writer(world.numbering)
    decode = msgspec.msgpack.Decoder(ChainBody).decode
    world.forget_circles()
    for file, encoded in world.job.bodies.items():
        body = decode(encoded)
        writer.begin_file(file, world.package_of(file), body.units, len(body.expressions), world.language_of(file))
        for space in world.files[file]:
            _record_declaration(world, space, writer)
        FileUses(world, file, writer).record(body.expressions)
        writer.end_file()
    return writer


def _record_declaration(world: World, space: Space, writer: Writer) -> None:
    declaration, owner = space.declaration, space.owner
    entity = writer.declare(
        space.id,
        declaration,
        name=space.name,
        kind=space.kind,
        package=world.package_of(space.file),
        owner=owner.id,
        outer=space.outer.id if space.outer else NONE,
        local=owner is not space and (space.is_class or space.kind == "module"),
    )
    ancestors: list[Space] = []
    if space.is_class and space.kind != "interface" and (owner is space or declaration.flags & LOCAL):
        ancestors = [each for each in world.lineage(space)[1:] if each.kind != "interface"]
        for base in world.bases(space)[: len(declaration.bases)]:
            if isinstance(base, Space) and base.is_class:
                writer.extend(space.id, base.id)
            else:
                depth = world.outside_depth(base) if type(base) is Outside else 1
                entity.outside_depth = max(entity.outside_depth, depth)
    for symbol in space.symbols:
        member = symbol.member
        above = next((each.names[member.name] for each in ancestors if member.name in each.names), None)
        redefines = NONE
        if isinstance(above, Symbol) and member.role == METHOD == above.member.role and not member.flags & IMPLIED:
            redefines = world.overload(above, f"({len(member.parameters) - 1})").id
        writer.add_member(symbol.id, space.id, member, member.signature, world.counts_as(symbol), redefines)


def _conditions(line: Import | None) -> int:
    return (FOR_TYPES * bool(line.flags & TYPE_ONLY)) | (IN_FUNCTION * bool(line.flags & DEFERRED)) if line else 0


class FileUses:
    def __init__(self, world: World, file: int, writer: Writer) -> None:
        self.world, self.file, self.writer = world, file, writer
        self.reached: set[Thing] = set()
        self.reached_by_types: set[Thing] = set()
        # For each import of a library, the full names that the file uses through it.
        self.library_names: dict[tuple[str, str, int], set[str]] = defaultdict(set)

    def record(self, expressions: list[Expression]) -> None:
        world, writer = self.world, self.writer
        spaces = world.files[self.file]
        known: dict[tuple[Space, str, int, int], Effects] = {}
        for number, expression in enumerate(expressions):
            scope = spaces[expression.scope]
            context = world.context(scope)
            key = context, expression.chain, expression.written, expression.kind
            if key not in known:
                known[key] = self.follow(expression.chain, expression.written, expression.kind, context)
            effects = known[key]
            writer.references += effects.references * writer.counts[number]
            for target, kind, member in effects.meanings:
                writer.refer(number, scope.id, target, kind, member)
            for name in effects.unresolved:
                writer.leave_unresolved(number, name)
        self.record_imports(spaces[0])

    def record_imports(self, module: Space) -> None:
        world, writer = self.world, self.writer
        for line in world.outlines[self.file].imports:
            target = world.import_target(line, self.file)
            kind = world.import_kind(line, self.file)
            expression = writer.add_expression(0, line.line)
            writer.references += 1
            if target is None:
                writer.leave_unresolved(expression, f"{line.module} {line.name}".strip())
            elif type(target) is Outside:
                for name in self.outside_names(line) if target.name else ():
                    writer.use_library(expression, module.id, target.name, name)
            elif isinstance(target, Space | Symbol):
                entity = target.home if isinstance(target, Symbol) else target
                flags = WRITTEN | _conditions(line) | FOR_TYPES * world.imports_a_type(line, self.file)
                is_always_an_edge = kind == kinds.INCLUDE or line.flags & REEXPORTED
                if entity.id < 0 or (not is_always_an_edge and self.is_used(target, flags)):
                    continue
                if isinstance(target, Symbol) and self.is_front_above(entity.file):
                    kind = kinds.ACCESS  # unlike an import of the front file as a whole, this needs it to have run
                writer.refer(expression, module.id, entity.id, kind | flags)

    def is_used(self, target: Thing, flags: int) -> bool:
        """Whether a use stands for an import of `target`. One in a type cannot stand for an import that runs."""
        is_erased = bool(flags & FOR_TYPES) or self.world.erases_unused_imports
        return target in self.reached or (is_erased and target in self.reached_by_types)

    def outside_names(self, line: Import) -> list[str]:
        """The names used through an import, and the imported one unless they all say more."""
        imported = self.world.outside_name(line)
        used = self.library_names.get((line.module, line.name, line.line), set())
        return sorted(used if any(name.startswith(imported + ".") for name in used) else used | {imported})

    def is_front_above(self, other: int) -> bool:
        paths = self.world.job.paths
        return self.world.is_front(other) and paths[self.file].startswith(folder_of(paths[other]))

    def follow(self, chain: str, written: int, use: int, context: Space) -> Effects:
        world = self.world
        operations = chain.split(".")
        meanings: list[Meaning] = []
        unresolved: list[str] = []
        references, first, last = 0, len(operations) - written, len(operations) - 1
        prefix = ".".join(operations[:first])
        before = world.find(prefix, context) if first else None
        line = None if first else world.binding_of(operations, context)
        # The file itself names the target for as long as the chain runs through modules and classes alone.
        named = 0 if first else WRITTEN | _conditions(line)
        if named and world.is_for_types(operations, line, context, is_evaluated=not use & UNEVALUATED):
            named |= FOR_TYPES
        for_types = use & FOR_TYPES
        use_kind = use & ~(kinds.WRITES | IF_KNOWN | UNEVALUATED | FOR_TYPES)
        library_name = ""
        for position in range(first, last + 1):
            operation = operations[position]
            prefix = f"{prefix}.{operation}" if position else operation
            thing = world.find(prefix, context)
            if operation[:1] not in OPERATION_MARKS:
                references += 1
                receiver = world.settle(before)
                while type(receiver) is Many and receiver.shape == ">" and type(thing) is Symbol:
                    receiver = receiver.item
                holder = (
                    receiver.space if type(receiver) is Instance else receiver if isinstance(receiver, Space) else None
                )
                call = operations[position + 1] if position < last and operations[position + 1][:1] == "(" else ""
                kind = use_kind if position >= last - bool(call) or for_types else kinds.ACCESS
                if call and kind == kinds.ACCESS:
                    kind = kinds.CALL
                if named and type(thing) in (Space, Symbol):
                    is_module = isinstance(thing, Space) and not thing.is_class  # only what it holds can be a type
                    by_types = for_types or (named & FOR_TYPES and not is_module)
                    (self.reached_by_types if by_types else self.reached).add(thing)
                if isinstance(thing, Space):
                    # What only qualifies a module or a class is not itself used.
                    if position == last or (
                        thing.is_class and not self.qualifies(prefix, operations[position + 1], context)
                    ):
                        flags = for_types | world.flags(named, thing, self.file)
                        meanings.append(Meaning(thing.id, _kind_for_class(kind) | flags))
                    if call and type(constructor := world.constructor_of(thing)) is Symbol:
                        constructor = world.overload(constructor, call)
                        meanings.append(Meaning(NONE, kinds.CREATE, self.member_number(constructor)))
                        meanings += self.signature_of(constructor)
                elif type(thing) is Symbol:
                    thing = world.overload(thing, call) if call else thing
                    target = holder if holder and holder.is_class else thing.home
                    kind = kinds.EXPAND if thing.member.flags & MACRO else kind
                    flags = for_types | world.flags(named, target, self.file) | use & kinds.WRITES * (position == last)
                    meanings.append(Meaning(target.id, kind | flags, self.member_number(thing)))
                    meanings += self.signature_of(thing)
                else:
                    callee = outside_callee(thing.name if type(thing) is Outside else "", operation) if call else NONE
                    meanings.append(Meaning(holder.id if holder else NONE, kind | for_types | named, callee))
                    if line and type(thing) is Outside and (not position or library_name):
                        library_name = world.name_in_library(thing) or library_name
                    if thing is None:
                        unresolved.append(self.describe(operation, position, holder, context))
            if not isinstance(thing, Space):
                named = 0
            before = thing
        if line and library_name:
            self.library_names[line.module, line.name, line.line].add(library_name)
        if use & IF_KNOWN:
            references, unresolved = 0, []
        return Effects(meanings, unresolved, references)

    def qualifies(self, prefix: str, following: str, context: Space) -> bool:
        return following[:1] not in OPERATION_MARKS and isinstance(
            self.world.find(f"{prefix}.{following}", context), Space
        )

    def describe(self, operation: str, position: int, holder: Space | None, context: Space) -> str:
        if position:
            return f"{holder.name if holder else UNKNOWN}.{operation}"
        line = self.world.binding_of([operation], context) if operation[0] == IMPORTED else None
        return f"{line.module} {line.name}".strip() if line else operation

    def member_number(self, symbol: Symbol) -> int:
        """A function that nobody defined counts as an outside one."""
        member = symbol.member
        if member.role == FIELD:
            return NONE if member.flags & (IMPLIED | ALIAS) else self.first_declaration(symbol).id
        number = NONE if member.flags & IMPLIED else self.world.counts_as(symbol)
        return outside_callee("", member.name) if number == NONE else number

    def signature_of(self, symbol: Symbol) -> list[Meaning]:
        world = self.world
        if symbol.signature is None:
            context = world.context(symbol.home)
            declared = [world.find(chain, context) for chain in symbol.member.parameters if chain[0] != UNKNOWN]
            symbol.signature = tuple({each.space.id: None for each in declared if type(each) is Instance})
        return [Meaning(target, kinds.SIGNATURE) for target in symbol.signature]

    def first_declaration(self, field: Symbol) -> Symbol:
        """A subclass that assigns an inherited attribute uses its ancestor's field, not a new one."""
        if field.home.is_class:
            for ancestor in reversed(self.world.lineage(field.home)):
                known = ancestor.names.get(field.member.name)
                if type(known) is Symbol and known.member.role == FIELD:
                    return known
        return field


def _kind_for_class(kind: int) -> int:
    return kinds.CREATE if kind == kinds.CALL else kinds.TYPE if kind == kinds.ACCESS else kind
