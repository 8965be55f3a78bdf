"""Reading a file that the user named, and replacing one atomically."""

import os
import secrets
import shutil
import stat
from pathlib import Path

from riftmap.support.errors import RiftmapError
from riftmap.support.text import decode


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a regular file of at most `limit` bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RiftmapError(f"{path} is not a regular file. Give the path of a file.")
        if status.st_size > limit:
            raise RiftmapError(f"{path} has {status.st_size:,} bytes; the limit is {limit:,}. Give a smaller file.")
        return path.read_bytes()
    except OSError as error:
        raise RiftmapError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error


def read_text(path: Path, limit: int) -> str:
    text = decode(read_bytes(path, limit))
    if text is None:
        raise RiftmapError(f"{path} is a binary file. Give a text file.")
    return text


def check_writable(path: Path) -> None:
    """Refuse an output before the work that would fill it."""
    if path.is_dir():
        raise RiftmapError(f"Cannot write {path}: it is a folder. Name a file.")
    if not path.parent.is_dir():
        raise RiftmapError(f"Cannot write {path}: there is no folder {path.parent}. Create it, or name another file.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise RiftmapError(f"Cannot write {path}: permission denied. Name another file.")


def replace_file(path: Path, content: bytes | str) -> None:
    """Leave `path` holding either all of `content` or what it held before. A link is replaced, not followed."""
    check_writable(path)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    draft = path.with_name(f".riftmap-{secrets.token_hex(6)}.tmp")
    try:
        if path.is_char_device() or path.is_fifo():  # such as /dev/null, which a rename would destroy
            path.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            if path.is_file():
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RiftmapError(f"Cannot write {path}: {error.strerror}. Free some space, or name another file.") from error
