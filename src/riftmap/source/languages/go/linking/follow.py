"""What one Go expression amounts to: the types, files and members that each of its written names uses."""

from collections import defaultdict

from riftmap.source.facts.outline import ALIAS, FIELD, IMPLIED
from riftmap.source.languages.go.linking.members import behind_pointer
from riftmap.source.languages.go.linking.packages import BUILT_IN, GoPackage
from riftmap.source.languages.go.linking.types import GoType, own_types_in
from riftmap.source.languages.go.linking.values import GoWorld
from riftmap.source.languages.go.vocabulary.notation import CALLED, KEY_MARK, is_declared_type
from riftmap.source.linking.chains.body import Expression
from riftmap.source.linking.chains.follow import Effects, Follower, Meaning
from riftmap.source.linking.chains.notation import UNKNOWN, head_of, last_name
from riftmap.source.linking.chains.things import Outside, Space, Symbol, Thing
from riftmap.source.linking.kinds import ACCESS, CALL, CREATE, EXTENDS, IMPLEMENTS, SIGNATURE, TYPE, WRITES, WRITTEN
from riftmap.source.linking.writer import NONE, outside_callee


class GoFollower(Follower):
    """Follows the expressions of one file. A use depends on each variant that can be built with it.

    A promoted member is used on the type that declares it, since `x.f` is short for `x.Embedded.f`. A use is `named` if
    only packages and types stand before it.
    """

    world: GoWorld

    def __init__(self, world: GoWorld, file: int) -> None:
        super().__init__(world, file)
        self.used_packages: set[GoPackage] = set()  # of the project
        self.outside_names: dict[str, set[str]] = defaultdict(set)  # by import path
        self._package = world.places[file].package

    def follow(self, expression: Expression, context: Space) -> Effects:
        """Its written steps are names and calls."""
        effects = Effects([], [])
        steps = expression.chain.rsplit(".", expression.written)
        named = len(steps) == expression.written
        chain = "" if named else steps.pop(0)
        last = len(steps) - 1
        for position, step in enumerate(steps):
            chain = f"{chain}.{step}" if chain else step
            if step == CALLED:
                named = False
                continue
            kind = expression.kind if position == last else CALL if steps[position + 1] == CALLED else ACCESS
            thing = self.world.find(chain, context)
            effects.references += 1
            if type(thing) is GoPackage:
                continue
            if type(thing) is Symbol:
                is_map_key = step[0] == KEY_MARK and thing.home.kind == "file"
                self._use(thing.implementation or thing, ACCESS if is_map_key else kind, named, effects.meanings)
                named = False
            elif type(thing) is Space:
                self._use(thing, kind, named, effects.meanings)
            elif thing is not BUILT_IN:
                self._use_outside(thing.name if type(thing) is Outside else "", step, kind, named, effects.meanings)
                named = False
                if thing is None:
                    effects.unresolved.append(self._describe(chain, context))
        return effects

    def _use(self, declared: Space | Symbol, kind: int, named: bool, meanings: list[Meaning]) -> None:
        if declared.id < 0:
            self._use_stub(declared, kind, named, meanings)
            return
        world = self.world
        for variant in world.visible(declared, self.file) if declared in world.variants else (declared,):
            home = variant.home if isinstance(variant, Symbol) else variant
            package = world.places[home.file].package
            if named:
                self.used_packages.add(package)
            # A file needs no import for its own package, so each use of that counts as written.
            flags = WRITTEN if named or package is self._package else 0
            if isinstance(variant, Symbol):
                meanings.append(_use_of_member(variant, kind, flags))
                if variant.signature != ():  # most have none, and this is a hot path
                    meanings += self.signature_of(variant)
            else:
                meanings.append(Meaning(variant.id, _kind_of_use(variant, kind) | flags))
        if kind == CREATE and isinstance(declared, Space) and declared.kind == "struct":
            meanings.append(Meaning(NONE, CREATE, outside_callee(declared.name, "")))

    def _use_stub(self, declared: Space | Symbol, kind: int, named: bool, meanings: list[Meaning]) -> None:
        """A call of a type is a conversion, and has no callee."""
        if isinstance(declared, Space):
            self._use_outside(declared.name, "", TYPE if kind == CALL else kind, named, meanings)
        elif not declared.member.flags & ALIAS:
            self._use_outside(f"{declared.home.name}.{declared.member.name}", "", kind, named, meanings)

    def _use_outside(self, full_name: str, step: str, kind: int, named: bool, meanings: list[Meaning]) -> None:
        """A callee is told by its full name, or else by its own."""
        if full_name and named:
            self.outside_names[head_of(full_name)].add(full_name)
        if kind in (CALL, CREATE):
            meanings.append(Meaning(NONE, kind, outside_callee(full_name, "" if full_name else step)))

    def signature_of(self, symbol: Symbol) -> list[Meaning]:
        """Whoever uses a member depends on the project's types in its declaration."""
        if symbol.signature is None:
            heads = own_types_in(self.world.as_type(symbol)) if is_declared_type(symbol.member.type) else []
            symbol.signature = tuple([head.id for head in dict.fromkeys(heads) if head.owner is head])
        return [Meaning(target, SIGNATURE) for target in symbol.signature]

    def _describe(self, chain: str, context: Space) -> str:
        """How a name that leads nowhere is listed."""
        name = last_name(chain).lstrip(KEY_MARK)
        if not head_of(chain):
            return name
        receiver: Thing = self.world.settle(self.world.find(head_of(chain), context))
        holder = behind_pointer(receiver).space if type(receiver) is GoType else receiver
        if isinstance(holder, Space) and holder.name and (holder.id >= 0 or isinstance(holder, GoPackage)):
            return f"{holder.name}.{name}"
        return f"{UNKNOWN}.{name}"


def _use_of_member(symbol: Symbol, kind: int, flags: int) -> Meaning:
    """The user of an alias needs the file that declares it."""
    member = symbol.member
    if member.flags & ALIAS:
        return Meaning(symbol.home.id, TYPE | flags)
    own_kind = CALL if kind == CALL and member.role != FIELD else ACCESS | kind & WRITES
    return Meaning(symbol.home.id, own_kind | flags, NONE if member.flags & IMPLIED else symbol.id)


def _kind_of_use(used: Space, kind: int) -> int:
    """A struct extends what it embeds, but for an interface. An interface that lists one type only constrains it."""
    if kind == IMPLEMENTS:
        return IMPLEMENTS if used.kind == "interface" else EXTENDS
    if kind == EXTENDS:
        return EXTENDS if used.kind == "interface" else TYPE
    return CREATE if kind == CREATE else TYPE
