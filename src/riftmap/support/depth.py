"""A generous recursion limit, for as long as any thread needs it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A level of nesting takes one to four frames. Calls between Python functions use no C stack.
MAX_FRAMES = 24_000

_lock = threading.Lock()
_limits_before: list[int] = []


@contextmanager
def deep_recursion() -> Iterator[None]:
    """The last thread to leave restores the limit, which keeps parsers written in C from overflowing the stack."""
    with _lock:
        _limits_before.append(sys.getrecursionlimit())
        sys.setrecursionlimit(MAX_FRAMES)
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_limits_before.pop())
