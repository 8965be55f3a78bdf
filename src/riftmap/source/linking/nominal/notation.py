"""Reads a type as Java or C# writes it, such as `Map<String, List<? extends Coin>>[]`."""

import re
from functools import lru_cache
from typing import NamedTuple

_NOISE = re.compile(r"/\*.*?\*/|//[^\n]*|@[\w.]+\s*\([^()]*\)|\bglobal\s*::", re.DOTALL)
_TOKEN = re.compile(r"@[\w.]+|[\w$#]+|[<>(),.\[\]?]")
_ANNOTATION = re.compile(r"@[\w.]+(?=\s+[\w@?\[])")
_LOCAL_NUMBER = re.compile(r"#\d+")
_LOOSE_SPACE = re.compile(r"(?<=[<(\[.,]) | (?=[<>)\[\].,])")
_PREFIXES = frozenset({"extends", "super", "ref", "readonly", "scoped", "in", "out"})
TUPLE = "()"
WILDCARD = "?"
ROOT_CLASS = "#"  # `Object`, where the code does not write it
MAX_NESTING = 32  # deeper type arguments are taken as unknown
MAX_NAME_PARTS = 256  # a longer dotted name is not looked up


class TypeParameter(NamedTuple):
    """An outline has it as `T`, or as `T:Bound&Bound`."""

    name: str
    bounds: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.name}:{'&'.join(self.bounds)}" if self.bounds else self.name


@lru_cache(maxsize=10_000)
def read_type_parameter(text: str) -> TypeParameter:
    """The reverse of `TypeParameter.text`."""
    name, _, bounds = text.partition(":")
    return TypeParameter(name, tuple(bounds.split("&")) if bounds else ())


def local_class_name(name: str, declaration: int) -> str:
    """Types are text, and two methods may each have a class of one name. So the text also tells its declaration."""
    return f"{name}#{declaration}"


class Written(NamedTuple):
    """`names` are the dotted parts, with the number of type arguments of each in `arities`. A wildcard has none."""

    names: tuple[str, ...]
    arities: tuple[int, ...]
    arguments: tuple["Written", ...] = ()
    dimensions: int = 0
    # Types that the text mentions besides: annotations, and the arguments of an outer type.
    others: tuple["Written", ...] = ()


@lru_cache(maxsize=200_000)
def tidy(text: str) -> str:
    """One or more types as they are shown: on one line, evenly spaced, without comments and annotations."""
    if text.isidentifier():
        return text
    bare = _LOCAL_NUMBER.sub("", _ANNOTATION.sub(" ", _NOISE.sub(" ", text)))
    return _LOOSE_SPACE.sub("", " ".join(bare.split())).replace(",", ", ")


@lru_cache(maxsize=200_000)
def read_type(text: str) -> Written:
    """What cannot be read has no names, like a wildcard."""
    if text.isidentifier():
        return Written((text,), (0,))
    tokens = _TOKEN.findall(_NOISE.sub(" ", text))
    annotations = tuple(read_type(token[1:]) for token in tokens if token[0] == "@")
    written = _read(["", "", *(token for token in reversed(tokens) if token[0] != "@")])
    return written._replace(others=written.others + annotations)


def _read(tokens: list[str], depth: int = 0) -> Written:
    """Consumes one type from the end of `tokens`, which are in reverse order and padded with empty strings."""
    if depth > MAX_NESTING:
        return Written((), ())
    while tokens[-1] == "?" or (tokens[-1] in _PREFIXES and tokens[-2] != "."):
        tokens.pop()
    names: list[str] = []
    arities: list[int] = []
    arguments: tuple[Written, ...] = ()
    others: tuple[Written, ...] = ()
    if tokens[-1] == "(":
        names.append(TUPLE)
        arities.append(0)
        arguments = _read_list(tokens, ")", depth)
    while tokens[-1] not in "<>(),.[]?":
        names.append(tokens.pop())
        others += arguments
        arguments = _read_list(tokens, ">", depth) if tokens[-1] == "<" else ()
        arities.append(len(arguments))
        if tokens[-1] != ".":
            break
        tokens.pop()
    dimensions = 0
    while tokens[-1] in ("[", "?"):
        if tokens.pop() == "[":
            dimensions += 1
            while tokens[-1] and tokens.pop() != "]":
                pass
    return Written(tuple(names), tuple(arities), arguments, min(dimensions, MAX_NESTING), others)


def _read_list(tokens: list[str], close: str, depth: int) -> tuple[Written, ...]:
    items = []
    while tokens[-1] and tokens.pop() != close:
        items.append(_read(tokens, depth + 1))
        while tokens[-1] not in ("", ",", close):  # the name of a tuple's item
            tokens.pop()
    return tuple(items)
