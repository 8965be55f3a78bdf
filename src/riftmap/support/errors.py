"""The one error that users are meant to see."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class RiftmapError(Exception):
    """Bad input or usage. The message names the cause and the remedy."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or nothing."""
    near = get_close_matches(word, sorted(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def choose(what: str, name: str, choices: Mapping[str, T]) -> T:
    """The entry of a table of methods or formats that the user named."""
    if name not in choices:
        raise RiftmapError(f"Unknown {what} {name!r}.{did_you_mean(name, choices)} Choose from: {', '.join(choices)}.")
    return choices[name]
