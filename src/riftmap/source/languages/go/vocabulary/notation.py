"""Go's types as text, and what Go adds to the notation of chains.

A type is a head with its arguments in angle brackets. It has no dot, so it can be the root of a chain.

    head    Cart         a name of the package, or a predeclared one     root    !type   a value of the type
            shop:Cart    a name of an imported package                           =type   the type itself
            %3           declaration 3 of the file                               >3      value 3 of the file's body
            $0<Set>      type parameter 0 of the type `Set`              step    (a;b)   a call, perhaps with arguments
            #0<Stringer> that of a function, with its constraint                 [a;b]   an index, or type arguments
            others       see `Shape`                                             >1      one of several results
                                                                                 +0  +1  what `range` yields
So `map[string][]*shop.Cart` is `map<string []<*<shop:Cart>>>`.                  :Name   a key in a composite literal

Arguments are chains with commas for dots. A chain leaves out `&` and `*`, since they change no member.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from msgspec import Struct

from riftmap.source.facts.outline import Import
from riftmap.source.linking.chains.body import ChainBody
from riftmap.source.linking.chains.notation import FOREIGN, MAX_CHAIN, UNKNOWN, or_unknown

# A flag of a `Member`: a field that is written as its type alone.
EMBEDDED: Final = 1 << 26

VALUE_MARK: Final = "!"
TYPE_MARK: Final = "="
NOTED_MARK: Final = ">"
KEY_MARK: Final = ":"
CALLED: Final = "()"  # the step after a name that is written with a call
OF_TYPE: Final = "$"
OF_FUNCTION: Final = "#"
DECLARED: Final = "%"

MAX_NESTING: Final = 32  # deeper type arguments are taken as unknown
MAX_TYPE: Final = 2000  # and so is a longer type

_TYPE_TOKEN = re.compile(r"[<>]|[^<> ]+")
_ARGUMENT_TOKEN = re.compile(r"[()\[\],;]|[^()\[\],;]+")


class Shape:
    """The heads of the types that have no name. No identifier is spelled like any of them."""

    POINTER: Final = "*"
    SLICE: Final = "[]"
    ARRAY: Final = "[n]"
    VARIADIC: Final = "[+]"
    MAP: Final = "map"
    CHANNEL: Final = "chan"
    FUNCTION: Final = "func"  # its arguments are two lists: parameters and results
    LIST: Final = "()"
    UNION: Final = "|"
    EMPTY_STRUCT: Final = "struct"
    EMPTY_INTERFACE: Final = "interface"


class TypeText(Struct, frozen=True, cache_hash=True, gc=False):
    """A type that has been read, with its names not yet looked up."""

    head: str
    arguments: tuple["TypeText", ...] = ()


class GoBody(ChainBody):
    """`values` are the chains that were too long to repeat in each use of a local variable."""

    values: list[str]


def is_dot_import(line: Import) -> bool:
    """Whether the package's names are the file's own."""
    return line.name == "*"


def is_declared_type(chain: str) -> bool:
    """Whether it is a type's text after a mark, and no more."""
    return chain[0] in (VALUE_MARK, TYPE_MARK) and "." not in chain


def compound(head: str, arguments: Sequence[str]) -> str:
    """The text of a type."""
    text = f"{head}<{' '.join(arguments)}>" if arguments else head
    return text if len(text) < MAX_TYPE else UNKNOWN


def function_of(parameters: Sequence[str], results: Sequence[str]) -> str:
    """The text of a function's type."""
    return compound(Shape.FUNCTION, (compound(Shape.LIST, parameters), compound(Shape.LIST, results)))


@lru_cache(maxsize=100_000)
def read_type(text: str) -> TypeText:
    """The reverse of `compound`."""
    return _read([">", *reversed(_TYPE_TOKEN.findall(text))], 0)


def _read(tokens: list[str], depth: int) -> TypeText:
    """Consumes one type from the end of `tokens`, which are in reverse order."""
    head = tokens.pop()
    arguments = []
    if tokens and tokens[-1] == "<":
        tokens.pop()
        while len(tokens) > 1 and tokens[-1] != ">":
            arguments.append(_read(tokens, depth + 1))
        tokens.pop()
    return TypeText(head, tuple(arguments)) if depth <= MAX_NESTING else TypeText(UNKNOWN)


def call_with_arguments(chain: str, arguments: Sequence[str]) -> str:
    """For a callee that may be generic."""
    return f"{chain}.({_packed(arguments)})"


def index_with_arguments(chain: str, arguments: Sequence[str]) -> str:
    """For a name that may be a generic function's or type's."""
    return f"{chain}.[{_packed(arguments)}]"


def _packed(arguments: Sequence[str]) -> str:
    if arguments.count(FOREIGN) == len(arguments):
        return ""
    text = ";".join(arguments).replace(".", ",")
    if len(text) < MAX_CHAIN * 3 // 4:
        return text
    longest = max(arguments, key=len)
    return _packed([UNKNOWN if each is longest else each for each in arguments]) if len(arguments) < 20 else ""


def arguments_in(step: str) -> list[str]:
    """The chains in the brackets of a call or an index."""
    if len(step) == 2:
        return []
    arguments = [""]
    depth = 0
    for token in _ARGUMENT_TOKEN.findall(step[1:-1]):
        depth += (token in "([") - (token in ")]")
        if token == ";" and not depth:
            arguments.append("")
        else:
            arguments[-1] += "." if token == "," and not depth else token
    return arguments


def result_of(chain: str, position: int) -> str:
    """One of the results of a call."""
    return f"{or_unknown(chain)}.>{position}"


def yielded_by(chain: str, position: int) -> str:
    """The first or second variable of a `range`. The first is also a map's key, and what a channel delivers."""
    return f"{or_unknown(chain)}.+{position}"


def key_in(chain: str, name: str, is_local: bool) -> str:
    """A struct's field or, in other literals, a name like any other. The step says if a local has that name."""
    return f"{or_unknown(chain)}.{KEY_MARK * (1 + is_local)}{name}"
