"""How far a test's names speak of the code that it reaches."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+")
# Without their last s.
_EMPTY_WORDS = frozenset({"test", "spec", "index", "init", "mod"})


@lru_cache(maxsize=100_000)
def words_of(name: str) -> frozenset[str]:
    """In lower case, and without an s at the end."""
    return frozenset(word.lower().removesuffix("s") for word in _WORD.findall(name)) - _EMPTY_WORDS


def topic_of(path: str) -> frozenset[str]:
    """The words of a file's name, or of its folder's if that name says nothing."""
    folder, _, name = path.rpartition("/")
    return words_of(name.rpartition(".")[0]) or words_of(folder.rpartition("/")[2])


def file_likeness(test_file: str, file: str) -> float:
    """From 0 to 1, which `test_cart.py` has with `cart.py`."""
    one = topic_of(test_file)
    other = topic_of(file)
    return len(one & other) / max(1, len(one | other))


def case_likeness(case: str, function: str) -> float:
    """The share of the words in a function's own name that a case's name has."""
    wanted = words_of(function.rpartition(".")[2])
    return len(wanted & words_of(case)) / max(1, len(wanted))
