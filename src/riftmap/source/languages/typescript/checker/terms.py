"""Terms: the types and values that a row of steps cannot spell. A term is a kind and its parts, mostly chains.

A term's number is a checksum of its text. So an edit elsewhere in the file changes no chain, and equal terms are one.
"""

from collections.abc import Iterable
from typing import Final
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from riftmap.source.facts.outline import Declaration, Member
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.body import ChainBody

# The kinds, each with its parts.
UNION: Final = "|"  # the alternatives
INTERSECTION: Final = "&"  # the types, of which the first that has a member declares it
LAYERS: Final = ","  # values, of which the first that has a member hides the others'
OBJECT: Final = "{"  # the number of the declaration around it, then each member's name and value
MAPPED: Final = "m"  # the number of the declaration, the key's type parameter, the type whose keys it has, the value
TUPLE: Final = "["  # the items
FUNCTION: Final = "f"  # its type parameters with spaces between them, its result, its parameters
REST: Final = "r"  # the type of `...rest`
GUARD: Final = "g"  # the `T` of `x is T`
TYPE_PARAMETER: Final = "t"  # its name, bound and default
APPLIED: Final = "<"  # the name of a generic type, its type arguments
INDEXED: Final = "i"  # the object and the key
CONDITIONAL: Final = "?"  # what is checked, the pattern, the type parameters that this infers, both results
CALLED: Final = "c"  # a function, its type arguments as one part, its arguments
CREATED: Final = "n"  # the same for `new`
GUARDED: Final = "w"  # the result of a call, and the value that it has tested
DISCRIMINATED: Final = "d"  # the name of a member, what it is known to be, and the value that has it
UNWRAPPED: Final = "u"  # the name of a member, and a value that gives way to that member if it declares one
PLATFORM: Final = "p"  # the name of a type of the platform, whatever the file has declared

# Members that have no name. No chain can ask for them, since it would read these as operations.
ANY_NAME: Final = "[]"  # `[key: string]: T`
ANY_PLACE: Final = "[0]"  # `[index: number]: T`
CALL_SIGNATURE: Final = "()"
CONSTRUCT_SIGNATURE: Final = "(new)"
SUPERTYPES: Final = "(extends)"  # what a class extends and implements, with type arguments

_BETWEEN_PARTS = "\r"  # which no source text has
BETWEEN_TYPES: Final = "\t,"  # in one part


def type_named(name: str) -> str:
    """The member that holds the definition of a type alias. A value may have the same name."""
    return f"(type {name})"


class ScriptBody(ChainBody):
    """`terms` has the text of each term, by its chain."""

    terms: dict[str, str]


class _TermsOfBody(Struct, array_like=True, gc=False):
    expressions: Raw
    units: Raw
    terms: dict[str, str]


_decode_body = msgspec.msgpack.Decoder(_TermsOfBody).decode


class TermTable:
    """The terms of one file."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def add(self, *parts: str) -> str:
        """Takes a kind and its parts, and gives the term's chain."""
        text = _BETWEEN_PARTS.join(parts)
        number = crc32(text.encode())
        while self.texts.setdefault(chain := notation.term(number), text) != text:
            number += 1
        return chain

    def parts_of(self, chain: str) -> list[str]:
        """The kind comes first. For a chain that is no term, it is empty."""
        return self.texts.get(chain, "").split(_BETWEEN_PARTS)

    def publish(self, declarations: list[Declaration]) -> None:
        """Puts the terms that other files can reach into the outline, each once.

        A member keeps those that it alone needs in `depends`, so that relinking sees which names its type depends on.
        The others are part of the module's head, and an edit that touches them relinks everything.
        """
        owners: dict[str, Member] = {}
        shared: list[str] = []
        for declaration in declarations:
            shared += notation.terms_in(
                " ".join(declaration.bases + declaration.interfaces + declaration.type_parameters)
            )
            for member in declaration.members:
                waiting = notation.terms_in(" ".join((member.type, *member.parameters, *member.type_parameters)))
                while waiting:
                    chain = waiting.pop()
                    if chain not in owners:
                        owners[chain] = member
                        waiting += notation.terms_in(self.texts.get(chain, ""))
                    elif owners[chain] is not member:
                        shared.append(chain)
        of_module = self._closure(shared)
        own: dict[int, list[str]] = {}
        for chain, member in owners.items():
            if chain not in of_module:
                own.setdefault(id(member), []).append(chain)
        for declaration in declarations if own else ():
            for member in declaration.members:
                member.depends = self._entries(own.get(id(member), ()))
        declarations[0].type_parameters = self._entries(sorted(of_module))

    def _closure(self, waiting: list[str]) -> set[str]:
        reached = set()
        while waiting:
            chain = waiting.pop()
            if chain not in reached:
                reached.add(chain)
                waiting += notation.terms_in(self.texts.get(chain, ""))
        return reached

    def _entries(self, chains: Iterable[str]) -> tuple[str, ...]:
        return tuple([chain + _BETWEEN_PARTS + self.texts[chain] for chain in chains if chain in self.texts])


def read_terms(declarations: list[Declaration], body: bytes | None) -> TermTable:
    """All terms of a file whose body is at hand, and else those that it has published."""
    table = TermTable()
    if body:
        table.texts = _decode_body(body).terms
        return table
    of_members = (entry for declaration in declarations for member in declaration.members for entry in member.depends)
    for entry in (*declarations[0].type_parameters, *of_members):
        chain, _, text = entry.partition(_BETWEEN_PARTS)
        table.texts[chain] = text
    return table
