"""What an edit did to a file's outline."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from riftmap.source.facts.outline import Declaration, Import, Member, Outline


class OutlineEdit(NamedTuple):
    """`members` were added, removed or changed, and `rebound` has the names whose imports were.

    `places` has, for each former member, its place among the file's members now, or None if it is gone.
    """

    members: list[tuple[Declaration, Member]]
    rebound: set[str]
    imports_differ: bool
    places: list[int | None]


def edit_between(old: Outline, new: Outline) -> OutlineEdit | None:
    """None if more has changed than members and imports of single names."""
    old_imports, new_imports = _without_lines(old.imports), _without_lines(new.imports)
    before, after = _by_bound_name(old_imports), _by_bound_name(new_imports)
    rebound = {name for name in before | after if before.get(name) != after.get(name)}
    # A file without imports may be a script, whose names are global.
    if _frame(old) != _frame(new) or "" in rebound or bool(old.imports) != bool(new.imports):
        return None
    return OutlineEdit(list(_changed_members(old, new)), rebound, old_imports != new_imports, _places_now(old, new))


def _frame(outline: Outline) -> Outline:
    """What is left without imports, members, lines and measures."""
    declarations = [replace(each, members=[], line=0, end_line=0, complexity=0) for each in outline.declarations]
    return replace(outline, declarations=declarations, imports=[])


def _without_lines(imports: list[Import]) -> list[Import]:
    return [replace(each, line=0) for each in imports]


def _by_bound_name(imports: list[Import]) -> dict[str, list[Import]]:
    """Wildcards, includes and other imports that bind no single name are under the empty one."""
    groups: dict[str, list[Import]] = {}
    for line in imports:
        groups.setdefault("" if line.name == "*" else line.alias or line.name, []).append(line)
    return groups


def _interface(member: Member) -> bytes:
    return msgspec.msgpack.encode(
        replace(member, complexity=0, line=0, end_line=0, loc=0, cognitive=0, nesting=0, digest=0, head_end=0)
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
