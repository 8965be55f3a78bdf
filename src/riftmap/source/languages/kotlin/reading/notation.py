"""Kotlin's types in the notation of `nominal/notation.py`, which knows no function types."""

import re
from functools import lru_cache

from riftmap.source.languages.kotlin.vocabulary.outline import FUNCTION_TYPE, MAX_FUNCTION_ARITY, RECEIVER_TYPE
from riftmap.source.linking.nominal.notation import MAX_NESTING, WILDCARD

_NOISE = re.compile(
    r"/\*.*?\*/|//[^\n]*|@[\w.:]+(?:\([^()]*\)(?!\s*->))?|\bcontext\([^()]*\)|\b(?:suspend|in|out|reified)\s"
    r"|(?:\w+|`[^`]*`)\s*:|&\s*[\w.]+|[?`]",
    re.DOTALL,
)
_TOKEN = re.compile(r"->|[\w$#]+|[<>(),.*]")
_PUNCTUATION = frozenset({"", "->", *"<>(),.*"})


def function_type_text(parameters: list[str], result: str, has_receiver: bool) -> str:
    """The receiver is the first of `parameters`."""
    if len(parameters) > MAX_FUNCTION_ARITY:
        return WILDCARD
    return f"{RECEIVER_TYPE if has_receiver else FUNCTION_TYPE}{len(parameters)}<{','.join([*parameters, result])}>"


@lru_cache(maxsize=100_000)
def plain_type(text: str) -> str:
    """Without annotations, variance and nullability."""
    return text if text.isidentifier() else _read_type(_tokens(text), 0)


def plain_types(listed: str) -> list[str]:
    """Those in a list in brackets, such as `<A, B>` or `(a: A, b: B)`."""
    return _read_list(_tokens(listed), 0)


def _tokens(text: str) -> list[str]:
    """In reverse order, and padded with empty strings."""
    return ["", "", *reversed(_TOKEN.findall(_NOISE.sub(" ", text)))]


def _read_type(tokens: list[str], depth: int) -> str:
    if depth > MAX_NESTING:
        return WILDCARD
    if tokens[-1] == "(":
        listed = _read_list(tokens, depth)
        if tokens[-1] == "->":
            return _read_function(listed, tokens, depth, has_receiver=False)
        text = listed[0] if listed else WILDCARD
    else:
        text = _read_name(tokens, depth)
    if tokens[-1] == "." and tokens[-2] == "(":
        tokens.pop()
        return _read_function([text, *_read_list(tokens, depth)], tokens, depth, has_receiver=True)
    return text


def _read_function(parameters: list[str], tokens: list[str], depth: int, has_receiver: bool) -> str:
    if tokens[-1] == "->":
        tokens.pop()
    return function_type_text(parameters, _read_type(tokens, depth + 1), has_receiver)


def _read_name(tokens: list[str], depth: int) -> str:
    parts = []
    while tokens[-1] not in _PUNCTUATION:
        name = tokens.pop()
        parts.append(f"{name}<{','.join(_read_list(tokens, depth))}>" if tokens[-1] == "<" else name)
        if tokens[-1] != "." or tokens[-2] == "(":
            break
        tokens.pop()
    return ".".join(parts) or WILDCARD


def _read_list(tokens: list[str], depth: int) -> list[str]:
    items = []
    while tokens[-1] and tokens.pop() not in (")", ">"):
        if tokens[-1] not in (")", ">"):
            items.append(_read_type(tokens, depth + 1))
        while tokens[-1] not in ("", ",", ")", ">"):
            tokens.pop()
    return items
