"""Which other files an edit can affect.

A file's links depend on its own facts and on the *outlines* of the others. An edit inside a function leaves the outline
as it was. One of plain members or named imports can affect only the files that write one of their names, or a name
whose type depends on one. After any other edit, the whole language is linked again.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from riftmap.source.facts.outline import ABSTRACT, CONSTRUCTOR, IMPLIED, Declaration, FileFacts, Member, Outline
from riftmap.source.linking.chains.notation import has_import
from riftmap.source.pipeline.edits import OutlineEdit, edit_between

MAX_NAMES = 100  # to search for more would take about as long as to link

# Code uses constructors, operators and the members of these kinds by position or by syntax, without their names.
_UNNAMED_USE = frozenset({"record", "delegate"})
_PLAIN_NAME = re.compile(r"(?!__)[\w$]+")

Spellings = Sequence[Callable[[str], Iterable[str]]]  # each gives the other names of a member

_decode = msgspec.msgpack.Decoder(Outline).decode


class Reach(NamedTuple):
    """`files` are to be linked again, and so are the heirs of the classes in `with_heirs`.

    `kept` has the `OutlineEdit.places` of each edited file.
    """

    files: set[int]
    with_heirs: set[int]
    kept: dict[int, list[int | None]]


def reach_of(
    edited: Mapping[int, FileFacts], now: Sequence[FileFacts], imports_are_private: bool, spellings: Spellings
) -> Reach | None:
    """`edited` has the former facts of the files that changed. None if any file may be affected."""
    reach = Reach(set(edited), set(), {})
    names: set[str] = set()
    for file, before in edited.items():
        outline = _decode(now[file].outline)
        edit = edit_between(_decode(before.outline), outline)
        if edit is None or (members := _members_affected(edit, outline)) is None:
            return None
        reach.kept[file] = edit.places
        if members:
            reach.with_heirs.add(file)
        names |= members if imports_are_private else members | edit.rebound
    tainted = _with_dependent_names(names, now, spellings)
    if tainted is None:
        return None
    if tainted:
        mention = _any_of(tainted)
        reach.files.update(file for file, facts in enumerate(now) if mention(facts.body) or mention(facts.outline))
    return reach


def _members_affected(edit: OutlineEdit, outline: Outline) -> set[str] | None:
    """The names of the edited file's members that have changed, or whose types may mean something else now."""
    dependent = _dependent_members(outline, edit.rebound, edit.imports_differ)
    if dependent is None or not all(_is_used_by_name(*changed) for changed in edit.members):
        return None
    return dependent | {member.name for _, member in edit.members}


def _is_used_by_name(declaration: Declaration, member: Member) -> bool:
    """A lambda implements an abstract method without naming it, and `new` calls a constructor so."""
    if member.role == CONSTRUCTOR or member.flags & (ABSTRACT | IMPLIED) or declaration.kind in _UNNAMED_USE:
        return False
    return _PLAIN_NAME.fullmatch(member.name) is not None


def _with_dependent_names(names: set[str], now: Sequence[FileFacts], spellings: Spellings) -> set[str] | None:
    """Adds the members whose inferred type or value mentions one of `names`, and so on. None if it leads too far."""
    latest = _in_all_spellings(names, spellings)
    tainted = set(latest)
    while latest:
        if len(tainted) > MAX_NAMES:
            return None
        mention = _any_of(latest)
        found: set[str] = set()
        for outline in (_decode(facts.outline) for facts in now if mention(facts.outline)):
            imports = [line for line in outline.imports if line.name in latest]
            dependent = _dependent_members(outline, latest, bool(imports))
            if dependent is None:
                return None
            found |= dependent | {line.alias for line in imports if line.alias}
        latest = _in_all_spellings(found, spellings) - tainted
        tainted |= latest
    return tainted


def _in_all_spellings(names: set[str], spellings: Spellings) -> set[str]:
    return names | {other for spell in spellings for name in names for other in spell(name)}


def _dependent_members(outline: Outline, names: set[str], any_import: bool) -> set[str] | None:
    """Those whose types mention one of `names` or, if asked, an import by its number. None if a class's head does."""

    def depend(*texts: str) -> bool:
        text = " ".join(texts)
        return not names.isdisjoint(re.findall(r"[\w$]+", text)) or (any_import and has_import(text))

    found = set()
    for declaration in outline.declarations:
        if depend(*declaration.bases, *declaration.interfaces, *declaration.type_parameters, declaration.namespace):
            return None
        for member in declaration.members:
            if depend(member.type, *member.parameters, *member.type_parameters, *member.depends):
                if not _is_used_by_name(declaration, member):
                    return None
                found.add(member.name)
    return found


def _any_of(names: Iterable[str]) -> Callable[[bytes], bool]:
    """A test of encoded facts. A longer name that holds one of `names` passes too, which only costs time."""
    encoded = [name.encode() for name in names]
    return lambda facts: any(name in facts for name in encoded)
