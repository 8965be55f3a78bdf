"""Which other files an edit can affect.

A file's links depend on its own facts and on the *outlines* of the others. An edit inside a function leaves the outline
as it was. One that adds, removes or changes plain members can affect only the files that write one of their names, or a
name whose type depends on one. After any other edit, the whole language is linked again.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from riftmap.source.facts.outline import ABSTRACT, CONSTRUCTOR, IMPLIED, Declaration, FileFacts, Member, Outline

MAX_NAMES = 100  # to search for more would take about as long as to link

# Code uses constructors, operators and the members of these kinds by position or by syntax, without their names.
_UNNAMED_USE = frozenset({"record", "delegate"})
_PLAIN_NAME = re.compile(r"(?!__)[\w$]+")

_decode = msgspec.msgpack.Decoder(Outline).decode


class Reach(NamedTuple):
    """`files` are to be linked again, and so are the heirs of the classes in `with_heirs`.

    `kept` has, for each member of an edited file, its place among that file's members now, or None if it has changed.
    """

    files: set[int]
    with_heirs: set[int]
    kept: dict[int, list[int | None]]


def reach_of(edited: Mapping[int, FileFacts], now: Sequence[FileFacts]) -> Reach | None:
    """`edited` has the former facts of the files that changed. None if any file may be affected."""
    reach = Reach(set(edited), set(), {})
    names: set[str] = set()
    for file, before in edited.items():
        old, new = _decode(before.outline), _decode(now[file].outline)
        if _frame(old) != _frame(new):
            return None
        reach.kept[file] = _places_now(old, new)
        for declaration, member in _changed_members(old, new):
            if not _is_used_by_name(declaration, member):
                return None
            names.add(member.name)
            reach.with_heirs.add(file)
    tainted = _with_dependent_names(names, now)
    if tainted is None:
        return None
    if tainted:
        mention = _any_of(tainted)
        reach.files.update(file for file, facts in enumerate(now) if mention(facts.body) or mention(facts.outline))
    return reach


def _frame(outline: Outline) -> Outline:
    """What is left without members, lines and measures."""
    declarations = [replace(each, members=[], line=0, end_line=0, complexity=0) for each in outline.declarations]
    return replace(outline, declarations=declarations, imports=[replace(each, line=0) for each in outline.imports])


def _interface(member: Member) -> bytes:
    return msgspec.msgpack.encode(
        replace(member, complexity=0, line=0, end_line=0, loc=0, cognitive=0, nesting=0, digest=0)
    )


def _by_name(declaration: Declaration) -> dict[str, list[bytes]]:
    """The order of overloads counts, since the first that fits is taken."""
    groups: dict[str, list[bytes]] = {}
    for member in declaration.members:
        groups.setdefault(member.name, []).append(_interface(member))
    return groups


def _changed_members(old: Outline, new: Outline) -> Iterator[tuple[Declaration, Member]]:
    for before, after in zip(old.declarations, new.declarations, strict=True):
        groups_before, groups_after = _by_name(before), _by_name(after)
        changed = {name for name in groups_before | groups_after if groups_before.get(name) != groups_after.get(name)}
        if [name for name in groups_before if name not in changed] != [
            name for name in groups_after if name not in changed
        ]:
            changed = set(groups_before | groups_after)
        yield from ((after, member) for member in (*before.members, *after.members) if member.name in changed)


def _places_now(old: Outline, new: Outline) -> list[int | None]:
    def identities(outline: Outline) -> Iterator[tuple[int, str, int]]:
        for scope, declaration in enumerate(outline.declarations):
            seen: dict[str, int] = {}
            for member in declaration.members:
                seen[member.name] = seen.get(member.name, 0) + 1
                yield scope, member.name, seen[member.name]

    places = {identity: place for place, identity in enumerate(identities(new))}
    return list(map(places.get, identities(old)))


def _is_used_by_name(declaration: Declaration, member: Member) -> bool:
    """A lambda implements an abstract method without naming it, and `new` calls a constructor so."""
    if member.role == CONSTRUCTOR or member.flags & (ABSTRACT | IMPLIED) or declaration.kind in _UNNAMED_USE:
        return False
    return _PLAIN_NAME.fullmatch(member.name) is not None


def _with_dependent_names(names: set[str], now: Sequence[FileFacts]) -> set[str] | None:
    """Adds the members whose inferred type or value mentions one of `names`, and so on. None if it leads too far."""
    tainted = set(names)
    latest = names
    while latest:
        if len(tainted) > MAX_NAMES:
            return None
        mention = _any_of(latest)
        found: set[str] = set()
        for outline in (_decode(facts.outline) for facts in now if mention(facts.outline)):
            dependent = _dependent_names(outline, latest)
            if dependent is None:
                return None
            found |= dependent
        latest = found - tainted
        tainted |= latest
    return tainted


def _dependent_names(outline: Outline, names: set[str]) -> set[str] | None:
    def mentions(texts: Iterable[str]) -> bool:
        return not names.isdisjoint(re.findall(r"[\w$]+", " ".join(texts)))

    imports = [line for line in outline.imports if line.name in names]
    found = {line.alias for line in imports if line.alias}
    for declaration in outline.declarations:
        if mentions([*declaration.bases, *declaration.interfaces, declaration.namespace]):
            return None
        for member in declaration.members:
            types = (member.type, *member.parameters, *member.depends)
            # A chain may refer to an import by its number.
            if mentions(types) or (imports and any(re.search(r"\W\d", text) for text in types)):
                if not _is_used_by_name(declaration, member):
                    return None
                found.add(member.name)
    return found


def _any_of(names: Iterable[str]) -> Callable[[bytes], bool]:
    """A test of encoded facts. A longer name that holds one of `names` passes too, which only costs time."""
    encoded = [name.encode() for name in names]
    return lambda facts: any(name in facts for name in encoded)
