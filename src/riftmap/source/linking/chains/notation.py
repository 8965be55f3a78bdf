"""An expression as a chain: a root and the steps from it, joined by dots, such as `Shop.().stock.[]`.

A local variable is replaced by the chain that gives its value. A dotted name is a chain as it stands. Chains are text,
since that is quick to build, compare and store. Only this module knows how they are spelled.

    root    ?      not known                    step    (2)   a call, perhaps with its number of arguments
            '      of a built-in type                   !     from a type to a value of it
            %3     declaration 3 of the file            []    an item, by index or key
            @3     an instance of it                    +     an item, by iteration
            ^3     `super` in it                        *     from a value to a sequence of such values
            &3     import 3 of the file                 {}    ... to a mapping with such values
            <name  a name after `struct`                >     ... to a smart pointer, which passes every member on
            `3     term 3 of the file                   :2    from a function to the value of its parameter 2
            name   any other name                       name  a member

A term is what a language says in more than a row of steps, such as a union of types; its own world reads it. There,
`'round` is one built-in value, and `[2]` the item in one place.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import Final, NamedTuple

from msgspec import Struct

UNKNOWN: Final = "?"
FOREIGN: Final = "'"
MAX_CHAIN: Final = 400


class Sign(Enum):
    """What a step is."""

    NAME = auto()
    # Roots.
    UNKNOWN = auto()
    FOREIGN = auto()
    DECLARATION = auto()
    THIS = auto()
    SUPER = auto()
    IMPORT = auto()
    TAG = auto()
    TERM = auto()
    # Operations.
    CALL = auto()
    VALUE = auto()
    ITEM = auto()
    EACH = auto()
    SEQUENCE = auto()
    MAPPING = auto()
    POINTER = auto()
    PARAMETER = auto()


_NUMBERED_ROOTS = {"%": Sign.DECLARATION, "@": Sign.THIS, "^": Sign.SUPER, "&": Sign.IMPORT, "`": Sign.TERM}
_OTHER_ROOTS = {UNKNOWN: Sign.UNKNOWN, FOREIGN: Sign.FOREIGN}
_OPERATIONS = {
    "(": Sign.CALL,
    "!": Sign.VALUE,
    "[": Sign.ITEM,
    "+": Sign.EACH,
    "*": Sign.SEQUENCE,
    "{": Sign.MAPPING,
    ">": Sign.POINTER,
}
_ANY_OPERATION = re.compile(r"\.[(!\[+*{>]")
_ANY_IMPORT = re.compile(r"&\d")
_ANY_TERM = re.compile(r"`\d+")
_NOT_PLAIN = re.compile(r"""^(?:[?'"%@^&<=(!\[+*{>]|[`:]\d|$)|[. ]""")
_ESCAPED_DOT = r"\x2e"


class ChainStep(Struct, frozen=True, gc=False):
    """`number` is that of a declaration, an import, a term or a parameter, or a call's number of arguments."""

    sign: Sign
    name: str
    number: int = 0
    is_operation: bool = False
    is_call: bool = False


class OwnField(NamedTuple):
    """What `this.name` says. `scope` is the declaration of the class."""

    scope: int
    name: str


# Roots


def declared(scope: int) -> str:
    """A declaration of this file."""
    return f"%{scope}"


def this_in(scope: int) -> str:
    """An instance of a declaration of this file. Not known if `scope` is negative."""
    return f"@{scope}" if scope >= 0 else UNKNOWN


def super_in(scope: int) -> str:
    """Like `this_in`, with the members of the ancestors alone."""
    return f"^{scope}" if scope >= 0 else UNKNOWN


def imported(number: int) -> str:
    """What an import of this file binds."""
    return f"&{number}"


def term(number: int) -> str:
    """A term of this file."""
    return f"`{number}"


def literal(text: str) -> str:
    """The one built-in value that is written so."""
    return FOREIGN + as_name(text)


def tagged(name: str) -> str:
    """A name after `struct`, `union` or `enum`, which only a class can answer to."""
    return "<" + name


def as_name(text: str) -> str:
    """Any string as a name in a chain. One that would read as something else is quoted, with its dots escaped."""
    return '"' + text.replace(".", _ESCAPED_DOT) + '"' if _NOT_PLAIN.search(text) else text


def as_written(name: str) -> str:
    """Undoes `as_name`."""
    return name[1:-1].replace(_ESCAPED_DOT, ".") or name if name.startswith('"') else name


def dotted(names: Iterable[str]) -> str:
    """Each name is a member of the one before."""
    return ".".join(names)


# Steps


def member_of(chain: str, name: str) -> str:
    """A chain that has grown too long is taken as not known."""
    return f"{chain if len(chain) < MAX_CHAIN else UNKNOWN}.{name or UNKNOWN}"


def call_of(chain: str, arguments: int | str = "") -> str:
    """Only a language that chooses among overloads needs to give the number of arguments."""
    return f"{chain if len(chain) < MAX_CHAIN else UNKNOWN}.({arguments})"


def value_of_type(chain: str) -> str:
    """From a type to a value of it."""
    return chain + ".!"


def type_of_value(chain: str) -> str:
    """Undoes `value_of_type`, and leaves any other chain as it is."""
    return chain.removesuffix(".!")


def item_of(chain: str) -> str:
    """By index or key."""
    return chain + ".[]"


def item_at(chain: str, place: int) -> str:
    """The item in one place of a tuple."""
    return f"{chain}.[{place}]"


def parameter_of(chain: str, place: int) -> str:
    """What a function is given in that place."""
    return f"{chain}.:{place}"


def each_of(chain: str) -> str:
    """By iteration."""
    return chain + ".+"


def sequence_of(chain: str) -> str:
    """A built-in sequence of such values."""
    return chain + ".*"


def mapping_to(chain: str) -> str:
    """A built-in mapping with such values."""
    return chain + ".{}"


def pointer_to(chain: str) -> str:
    """A smart pointer to such a value."""
    return chain + ".>"


def with_root(chain: str, root: str) -> str:
    """The same steps from another chain."""
    _, dot, steps = chain.partition(".")
    return root + dot + steps


# Reading


def is_known(chain: str) -> bool:
    """Whether its root is."""
    return chain[0] != UNKNOWN


def can_lead_into_project(chain: str) -> bool:
    """Whether its root is neither unknown nor built in."""
    return chain[0] != UNKNOWN and chain[0] != FOREIGN


def or_unknown(chain: str) -> str:
    """The chain, if it is worth keeping."""
    return chain if chain[0] != UNKNOWN and len(chain) < MAX_CHAIN else UNKNOWN


def is_import_or_declaration(chain: str) -> bool:
    """Whether it is such a root and no more."""
    return chain[0] in "&%" and "." not in chain


def is_term(chain: str) -> bool:
    """Whether its root is."""
    return chain[0] == "`"


def is_of_this(chain: str) -> bool:
    """Whether its root is an instance of a declaration."""
    return chain[0] == "@"


def terms_in(text: str) -> list[str]:
    """The terms that the chains in a text have for their roots."""
    return _ANY_TERM.findall(text)


def place_of(item: ChainStep) -> str:
    """What `item_at` was given, as a name. Empty for any item."""
    return item.name[1:-1]


def literal_name(root: ChainStep) -> str:
    """What `literal` was given, as a name. Empty for any built-in value."""
    return root.name[1:]


def has_import(text: str) -> bool:
    """Whether any chain in the text has an import for its root."""
    return _ANY_IMPORT.search(text) is not None


def has_only_names(chain: str) -> bool:
    """Whether no step is an operation."""
    return _ANY_OPERATION.search(chain) is None


def has_call(chain: str) -> bool:
    """Whether any step is a call."""
    return ".(" in chain


def length_of(chain: str) -> int:
    """Its number of steps, with the root."""
    return chain.count(".") + 1


def root_of(chain: str) -> str:
    """The chain without its steps."""
    return chain.partition(".")[0]


def head_of(chain: str) -> str:
    """The chain without its last step. Empty for a root."""
    return chain.rpartition(".")[0]


def last_name(chain: str) -> str:
    """Its last step as text, to be compared with a name."""
    return chain.rpartition(".")[2]


def import_number(chain: str) -> int | None:
    """The import that the chain is, if it is no more than that."""
    return int(chain[1:]) if chain[0] == "&" and chain[1:].isdecimal() else None


def own_field(chain: str) -> OwnField | None:
    """The field that the chain is, if it is one of `this`."""
    holder, _, name = chain.rpartition(".")
    return OwnField(int(holder[1:]), name) if chain[0] == "@" and holder[1:].isdecimal() else None


def steps_of(chain: str) -> list[ChainStep]:
    """The root comes first."""
    return list(map(_step, chain.split(".")))


def split_last(chain: str) -> tuple[str, ChainStep]:
    """As `head_of`, with the last step."""
    head, _, last = chain.rpartition(".")
    return head, _step(last)


def starts_of(chain: str) -> list[str]:
    """The chain up to and including each of its steps."""
    starts = [chain]
    while "." in chain:
        chain = chain.rpartition(".")[0]
        starts.append(chain)
    starts.reverse()
    return starts


@lru_cache(maxsize=100_000)
def _step(text: str) -> ChainStep:
    mark = text[:1]
    rest = text[1:]
    if mark == "(":
        given = rest.removesuffix(")")
        count = int(given) if given.isdecimal() else 0
        return ChainStep(Sign.CALL, text, count, is_operation=True, is_call=True)
    if mark == ":" and rest.isdecimal():
        return ChainStep(Sign.PARAMETER, text, int(rest), is_operation=True)
    if mark in _OPERATIONS or not mark:
        return ChainStep(_OPERATIONS.get(mark, Sign.UNKNOWN), text, is_operation=True)
    if mark in _NUMBERED_ROOTS and rest.isdecimal():
        return ChainStep(_NUMBERED_ROOTS[mark], text, int(rest))
    if mark == "<":
        return ChainStep(Sign.TAG, rest)
    return ChainStep(_OTHER_ROOTS.get(mark, Sign.NAME), text)
