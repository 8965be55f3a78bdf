"""Reading a file of a tree that may hold anything."""

import os
import stat
from pathlib import Path

MAX_BYTES = 512 << 20
_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


def read_regular(path: str | Path) -> bytes | None:
    """The content of a regular file. None for a link, a pipe, a device, a huge file or one that cannot be opened."""
    try:
        descriptor = os.open(path, _FLAGS)
    except (OSError, ValueError):
        return None
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_BYTES:
            return None
        with open(descriptor, "rb", buffering=0, closefd=False) as file:
            return file.read()
    except OSError:
        return None
    finally:
        os.close(descriptor)
