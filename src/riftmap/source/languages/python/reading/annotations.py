"""Python's type annotations as uses and as the chain of the value that they describe."""

import re
from functools import lru_cache

from riftmap.source.linking import kinds
from riftmap.source.linking.chains import notation
from riftmap.source.linking.chains.notation import UNKNOWN
from riftmap.source.linking.chains.walker import ChainWalker

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|(?<![\w.])[^\W\d][\w.]*+(?!\s*=)|[\[\],|()]|#[^\n]*""")
_DOTS = re.compile(r"\.+")
_TRANSPARENT = frozenset(
    [
        "Optional",
        "Union",
        "Annotated",
        "Final",
        "ClassVar",
        "Required",
        "NotRequired",
        "ReadOnly",
        "Awaitable",
        "InitVar",
    ]
)
_SEQUENCES = frozenset(
    [
        "list",
        "List",
        "set",
        "Set",
        "frozenset",
        "FrozenSet",
        "tuple",
        "Tuple",
        "deque",
        "Deque",
        "Sequence",
        "MutableSequence",
        "Collection",
        "AbstractSet",
        "Iterable",
        "Iterator",
        "Generator",
        "AsyncIterable",
        "AsyncIterator",
        "AsyncGenerator",
    ]
)
_MAPPINGS = frozenset(["dict", "Dict", "Mapping", "MutableMapping", "defaultdict", "DefaultDict", "OrderedDict"])


def read_annotation(walker: ChainWalker, text: str, line: int) -> str:
    """Works on the text, so that an annotation in a string reads like any other."""
    if text.isidentifier():
        return UNKNOWN if text == "None" else _simple(walker, text, line)
    tokens = list(_tokens(text))
    chain = _union(walker, tokens, line)
    while tokens:
        tokens.pop()
        _union(walker, tokens, line)
    return chain


@lru_cache(maxsize=10_000)  # a project repeats few annotations
def _tokens(text: str) -> tuple[str, ...]:
    """Last first, without comments and stray dots."""
    tokens = (token for token in reversed(_TOKEN.findall(text)) if token[0] != "#")
    return tuple(token if token[0] in "\"'" else _DOTS.sub(".", token).strip(".") for token in tokens)


def _simple(walker: ChainWalker, name: str, line: int) -> str:
    chain = walker.use_text(name, line, kinds.TYPE)
    if notation.last_name(name) in ("Any", "Self"):
        return notation.this_in(walker.this) if name.endswith("Self") else UNKNOWN
    return notation.value_of_type(chain)


def _union(walker: ChainWalker, tokens: list[str], line: int) -> str:
    """The first alternative that is not None."""
    chain = _single(walker, tokens, line)
    while tokens and tokens[-1] == "|":
        tokens.pop()
        other = _single(walker, tokens, line)
        chain = other if chain == UNKNOWN else chain
    return chain


def _single(walker: ChainWalker, tokens: list[str], line: int) -> str:
    if tokens and tokens[-1][0] in "\"'":
        return read_annotation(walker, tokens.pop()[1:-1], line)
    name = tokens.pop() if tokens and tokens[-1] not in "[],|()" else "None"
    chain = UNKNOWN if name in ("None", "True", "False") else _simple(walker, name, line)
    if not tokens or tokens[-1] not in "[(":
        return chain
    last = notation.last_name(name)
    arguments: list[str] = []
    holds_data = last == "Literal" or (tokens[-1] == "(" and name != "None")
    while tokens and tokens.pop() not in "])":
        if tokens and tokens[-1][0] in "\"'" and (holds_data or (last == "Annotated" and arguments)):
            continue  # this string is a value, and the loop drops it
        arguments.append(_union(walker, tokens, line))
    known = [argument for argument in arguments if argument != UNKNOWN]
    if not known:
        return chain
    if last in _TRANSPARENT or name == "None":
        return known[0]
    if last in ("type", "Type"):
        return notation.type_of_value(known[0])
    if last in _SEQUENCES and (last.lower() != "tuple" or len(set(known)) == 1):
        return notation.sequence_of(known[0])
    return notation.mapping_to(arguments[-1]) if last in _MAPPINGS else chain
