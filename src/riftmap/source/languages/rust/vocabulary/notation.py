"""Reads a type or a path as Rust writes it, such as `Box<dyn Iterator<Item = &'a Coin> + Send>` or `<T as Tax>::rate`.

References and lifetimes are left out, since no name's meaning depends on them.
"""

import re
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from riftmap.source.linking.nominal.notation import MAX_NAME_PARTS, MAX_NESTING

_TOKEN = re.compile(r"""'\w+(?:\s*[,+])?|"[^"]*"|(?:r#)?\w+|::|->|[^\s&]""")
_NOISE = frozenset({"mut", "const", "unsafe", "extern", "async", "?", "~"})
_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}
_NO_PATHS = frozenset({"_", "use", "true", "false"})
_KEYWORDS = _NOISE | _NO_PATHS | {"dyn", "impl", "for"}
_PLAIN_PATH = re.compile(r"(?:&(?:'\w+ )?(?:mut )?)?([A-Za-z_]\w*(?:::[A-Za-z_]\w*)*)")
_FUNCTION_TRAITS = frozenset({"fn", "Fn", "FnMut", "FnOnce"})


class TypeForm(Enum):
    """What the `parts` of a `Spelt` are."""

    PATH = auto()  # the type and the trait in `<T as Trait>`, as far as they are written
    TUPLE = auto()  # its items
    SLICE = auto()  # its item, and the constants in an array's length
    POINTER = auto()  # what it points to
    FUNCTION = auto()  # its result and its parameters
    BOUNDS = auto()  # the traits of `dyn`, of `impl` or of a type parameter
    BINDING = auto()  # what `Item = T` says of the associated type in `names`
    CONSTANT = auto()  # none: `names` is the path of a constant
    MACRO = auto()  # none: `names` is the path of a macro
    OTHER = auto()  # the constants in an expression


class Spelt(Struct, frozen=True, gc=False):
    """`arguments` has an item for each of the `names`. A path that starts with `::` has an empty first name."""

    form: TypeForm
    parts: tuple["Spelt", ...] = ()
    names: tuple[str, ...] = ()
    arguments: tuple[tuple["Spelt", ...], ...] = ()


_OTHER = Spelt(TypeForm.OTHER)


@lru_cache(maxsize=200_000)
def read_spelt(text: str) -> Spelt:
    """What cannot be read has the form OTHER."""
    if text.isidentifier() and text not in _NO_PATHS:
        return Spelt(TypeForm.PATH, (), (text,), ((),))
    if plain := _PLAIN_PATH.fullmatch(text):  # most are, and these need no tokens
        names = tuple(plain[1].split("::"))
        if len(names) < MAX_NAME_PARTS and _KEYWORDS.isdisjoint(names):
            return Spelt(TypeForm.PATH, (), names, ((),) * len(names))
    return _TypeReader(text).sum()


class _TypeReader:
    """The tokens are in reverse order, on top of an empty one."""

    def __init__(self, text: str) -> None:
        tokens = [token for token in _TOKEN.findall(text) if token[0] not in "'\"" and token not in _NOISE]
        self._tokens = ["", *reversed(tokens)]
        self._depth = 0

    def _take(self, token: str) -> bool:
        is_next = self._tokens[-1] == token
        if is_next:
            self._tokens.pop()
        return is_next

    def sum(self) -> Spelt:
        is_bounds = self._take("dyn") or self._take("impl")
        parts = [self._single()]
        while self._take("+"):
            parts.append(self._single())
        return Spelt(TypeForm.BOUNDS, tuple(parts)) if is_bounds or len(parts) > 1 else parts[0]

    def _single(self) -> Spelt:
        if self._depth > MAX_NESTING:
            return _OTHER
        self._depth += 1
        if self._take("for"):
            self._list("<")
        spelt = self._by_first_token(self._tokens[-1])
        self._depth -= 1
        return spelt

    def _by_first_token(self, token: str) -> Spelt:
        if token in ("dyn", "impl"):
            return self.sum()
        if token == "(":
            items = self._list("(")
            return items[0] if len(items) == 1 else Spelt(TypeForm.TUPLE, items)
        if self._take("["):
            item = self.sum()
            return Spelt(TypeForm.SLICE, (item, *self._constants_up_to("]")))
        if self._take("{"):
            return Spelt(TypeForm.OTHER, self._constants_up_to("}"))
        if self._take("*"):
            return Spelt(TypeForm.POINTER, (self._single(),))
        if self._take("<"):
            known = self.sum()
            parts = (known, self.sum()) if self._take("as") else (known,)
            self._take(">")
            self._take("::")
            return self._path(parts)
        return self._path(()) if token == "::" or (_is_name(token) and token not in _NO_PATHS) else _OTHER

    def _path(self, parts: tuple[Spelt, ...]) -> Spelt:
        tokens = self._tokens
        names = [""] if self._take("::") else []
        arguments: list[tuple[Spelt, ...]] = [()] * len(names)
        while _is_name(tokens[-1]) and len(names) < MAX_NAME_PARTS:
            names.append(tokens.pop())
            if tokens[-1] == "::" and tokens[-2] == "<":
                tokens.pop()
            arguments.append(self._list("<"))
            if not self._take("::"):
                break
        if not any(names):
            return _OTHER
        if self._take("!"):
            self._list(tokens[-1])
            return Spelt(TypeForm.MACRO, names=tuple(names))
        if tokens[-1] == "(":
            parameters = self._list("(")
            result = self._single() if self._take("->") else Spelt(TypeForm.TUPLE)
            return Spelt(TypeForm.FUNCTION if names[-1] in _FUNCTION_TRAITS else TypeForm.OTHER, (result, *parameters))
        return Spelt(TypeForm.PATH, parts, tuple(names), tuple(arguments))

    def _list(self, opening: str) -> tuple[Spelt, ...]:
        """Empty unless `opening` is next."""
        if opening not in _CLOSING or not self._take(opening):
            return ()
        tokens = self._tokens
        closing = _CLOSING[opening]
        items = []
        while tokens[-1] and not self._take(closing):
            item = self.sum()
            if self._take("=") or self._take(":"):  # after the name of an associated type, or of a parameter
                item = (
                    Spelt(TypeForm.BINDING, (self.sum(),), item.names) if opening == "<" and item.names else self.sum()
                )
            items.append(item)
            while tokens[-1] not in ("", closing) and tokens.pop() != ",":
                pass
        return tuple(items)

    def _constants_up_to(self, closing: str) -> tuple[Spelt, ...]:
        tokens = self._tokens
        constants = []
        while tokens[-1] and not self._take(closing):
            if not _is_name(tokens[-1]):
                tokens.pop()
                continue
            names = [tokens.pop()]
            while self._take("::") and _is_name(tokens[-1]):
                names.append(tokens.pop())
            if names[-1].isupper():
                constants.append(Spelt(TypeForm.CONSTANT, (), tuple(names), ((),) * len(names)))
        return tuple(constants)


def _is_name(token: str) -> bool:
    return token.removeprefix("r#").isidentifier()
