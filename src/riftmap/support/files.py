"""Reading a file that the user named, and replacing one atomically."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from riftmap.support.errors import RiftmapError
from riftmap.support.text import decode, for_terminal

DRAFTS = ".riftmap-*.tmp"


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
    """The text of a regular file of at most `limit` bytes, in whatever encoding it was saved."""
    text = decode(read_bytes(path, limit))
    if text is None:
        raise RiftmapError(f"{path} is a binary file. Give a text file.")
    return text


def check_writable(path: Path) -> None:
    """Refuse an output before the work that would fill it."""
    if os.path.isdir(path):
        raise RiftmapError(f"Cannot write {path}: it is a folder. Name a file.")
    if not os.path.isdir(path.parent):
        raise RiftmapError(f"Cannot write {path}: there is no folder {path.parent}. Create it, or name another file.")
    needed = [path] if _is_stream(path) else [path.parent, *filter(os.path.exists, [path])]
    if not all(os.access(place, os.W_OK) for place in needed):
        raise RiftmapError(f"Cannot write {path}: permission denied. Name another file.")


def replace_file(path: Path, content: bytes | str | Iterable[bytes]) -> None:
    """Leave `path` holding either all of `content` or what it held before. A link is replaced, not followed."""
    check_writable(path)
    if isinstance(content, str):
        content = content.encode(errors="backslashreplace")
    chunks = [content] if isinstance(content, bytes) else content
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                if stream.isatty():
                    chunks = [for_terminal(b"".join(chunks).decode(errors="replace")).encode()]
                stream.writelines(chunks)
        else:
            swap_in(path, chunks)
    except BrokenPipeError:  # its reader has seen enough
        return
    except OSError as error:
        raise RiftmapError(f"Cannot write {path}: {error.strerror}. Free some space, or name another file.") from error


def _is_stream(path: Path) -> bool:
    """A device or a pipe, which a rename would destroy. Only the system's own links, as /dev/stdout, lead to one."""
    if not os.path.exists(path):
        return False
    if path.is_symlink():
        return os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return path.is_char_device() or path.is_fifo()


def swap_in(path: Path, chunks: Iterable[bytes], durable: bool = True) -> None:
    """Write a draft and rename it to `path`. A `durable` one is on the disk first, and so survives a power cut."""
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(6)))
    try:
        with draft.open("xb") as file:
            if path.is_file():
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
