"""Go's linker: what each file declares, what its types embed and satisfy, and what its code uses."""

from collections import defaultdict

import msgspec

from riftmap.source.facts.outline import LOCAL, METHOD
from riftmap.source.languages.go.linking.packages import has_init
from riftmap.source.languages.go.linking.satisfaction import Fit, Satisfaction
from riftmap.source.languages.go.linking.types import LIBRARY
from riftmap.source.languages.go.linking.uses import GoFileUses
from riftmap.source.languages.go.linking.values import GoWorld
from riftmap.source.languages.go.vocabulary.notation import GoBody
from riftmap.source.linking.chains.things import Space, Symbol
from riftmap.source.linking.job import Job
from riftmap.source.linking.writer import NONE, DeclarationRow, Writer
from riftmap.support.cache import digest

_decode = msgspec.msgpack.Decoder(GoBody).decode


def link(job: Job) -> Writer:
    """Links a job's Go files."""
    world = GoWorld(job)
    writer = Writer(world.numbering)
    fits: dict[int, list[Fit]] = defaultdict(list)
    for fit in Satisfaction(world).fits():
        fits[fit.declaration.file].append(fit)
    for file, encoded in job.bodies.items():
        body = _decode(encoded)
        world.noted = body.values
        writer.begin_file(file, world.package_of(file), body.units, len(body.expressions))
        for space in world.files[file]:
            _record_declaration(world, space, writer)
        for fit in fits.get(file, ()):
            _record_fit(fit, writer)
        GoFileUses(world, file, writer).record(body.expressions)
        writer.end_file()
    writer.links.premises = _premises(world, [fit for own in fits.values() for fit in own])
    return writer


def _premises(world: GoWorld, fits: list[Fit]) -> str:
    """An edit can change these for files that write none of its names: what satisfies what, and where imports lead."""
    starters = [str(file) for file in range(len(world.job.paths)) if has_init(world.files[file][0])]
    return digest(world.locator.root_path, " ".join(starters), *map(_spelt, fits))


def _record_declaration(world: GoWorld, space: Space, writer: Writer) -> None:
    owner = space.owner
    # The words of a `definition` count for its file. Those of methods beside their type are the type's.
    is_beside_type = space.kind == "definition" and owner.file == space.file
    row = writer.declare(
        space.id,
        space.declaration,
        name=space.name,
        kind=owner.kind if is_beside_type else space.kind,
        package=world.package_of(space.file),
        owner=owner.id,
        outer=space.outer.id if space.outer else NONE,
        local=bool(space.declaration.flags & LOCAL),
    )
    if space.kind == "struct":
        _record_bases(world, space, row, writer)
    may_hide = space.declaration.kind == "definition" and bool(world.embedded(world.as_type(owner), space.file))
    for symbol in space.symbols:
        redefines = _redefined(world, symbol) if may_hide else NONE
        writer.add_member(symbol.id, space.id, symbol.member, "", symbol.id, redefines)


def _record_bases(world: GoWorld, struct: Space, row: DeclarationRow, writer: Writer) -> None:
    """What a struct embeds is a base, unless it is an interface."""
    for base in dict.fromkeys(each.space for each in world.embedded(world.as_type(struct), struct.file)):
        if base.id >= 0 and not world.is_interface(base):
            writer.extend(struct.id, world.declarations_of(world.as_type(base), struct.file)[0].id)
        elif base.id < 0 and base.kind in (LIBRARY, "struct"):
            row.outside_depth = 1


def _redefined(world: GoWorld, symbol: Symbol) -> int:
    """The method of a base that a method hides."""
    home = symbol.home
    if symbol.member.role != METHOD:
        return NONE
    hidden = world.select(world.as_type(home.owner), symbol.member.name, home.file, first_level=1)
    return hidden.id if type(hidden) is Symbol and hidden.home.declaration.kind == "definition" else NONE


def _record_fit(fit: Fit, writer: Writer) -> None:
    writer.satisfy(fit.declaration.id, fit.interface.id)
    for method, wanted in fit.methods:
        writer.implement(method.id, wanted.id)


def _spelt(fit: Fit) -> str:
    """Without the numbers of members, which any edit may shift."""
    homes = [f"{method.home.id} {wanted.home.id} {wanted.member.name}" for method, wanted in fit.methods]
    return " ".join([str(fit.declaration.id), str(fit.interface.id), *homes])
