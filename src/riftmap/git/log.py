"""The arguments of `git log`, and the parser of its output."""

import re
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b

from msgspec import Struct

from riftmap.git.intent import is_mechanical
from riftmap.git.run import spelt
from riftmap.support.errors import RiftmapError

FORMAT = ("-z", "--format=%x01%H%x00%at %ct%x00%aN%x00%aE%x00%B", "--no-abbrev", "--no-walk=unsorted", "--raw")
RENAMES = ("-M", "-l3000")
EXACT_RENAMES = ("-M100%",)  # needs no file's content, which a partial clone lacks
MERGED = ("-c", "--no-renames")  # the files that a merge has taken from none of its parents as they were
MERGED_WITH_RENAMES = ("-c",)

_HEADER = re.compile(rb"\x01([0-9a-f]+)")
_RAW = re.compile(rb":[0-7]+ [0-7]+ ([0-9a-f]+) ([0-9a-f]+) ([ADMRT])\d*")
_RAW_OF_MERGE = re.compile(rb"::+(?:[0-7]{6} )+((?:[0-9a-f]{40,} )+)[ADMRT]+")


class UnreadableLog(RiftmapError):
    """Git succeeded, and printed something other than what was asked for."""

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"Cannot read the output of `git log`: {fault}. "
            "Put another release of git on PATH, and report this with the output of `git --version`."
        )


class FileEdit(Struct, array_like=True, gc=False):
    """`status` is git's letter, such as A, M, D or R. A blob is empty where there is no file."""

    status: str
    path: str
    old_path: str
    blob: str
    old_blob: str


class Commit(Struct, array_like=True, gc=False):
    """All that is kept of a commit. `time` is the author's, and `authors` has a number for the address and the name.

    A merge has an edit for each file that it makes anew and each parent. It `lacks_a_side` if a parent has no such
    file, perhaps because it knows it by another name.
    """

    id: str
    time: int
    committed: int
    authors: list[int]
    is_fix: bool
    is_mechanical: bool
    edits: list[FileEdit]
    is_merge: bool = False
    lacks_a_side: bool = False


def arguments(suffixes: Sequence[str], options: Sequence[str]) -> list[str]:
    """For the files whose paths end in one of `suffixes`, or else all. The commits are fed to it, one id a line."""
    return ["log", *FORMAT, *options, "--stdin", "--", *(f"*{suffix}" for suffix in suffixes)]


def parse_log(output: bytes, is_fix: Callable[[str], bool]) -> Iterator[Commit]:
    """The commits of `git log` with `FORMAT`, in its order. Raises `UnreadableLog` for anything else.

    Fields are told apart by their position, so no file name or message can pose as another record.
    """
    *whole, rest = output.split(b"\0")
    if rest.strip(b"\n"):
        raise UnreadableLog(f"it ends in {_text(rest[:60])!r}")
    fields = iter(whole)
    commit = None
    try:
        for token in fields:
            record = token.removeprefix(b"\n")  # a line feed announces a commit's files
            if header := _HEADER.fullmatch(record):
                if commit:
                    yield commit
                commit = _commit(header[1], fields, is_fix)
            elif commit and (raw := _RAW.fullmatch(record)):
                commit.edits.append(_edit(raw, fields))
            elif commit and (raw := _RAW_OF_MERGE.fullmatch(record)):
                _add_merged(commit, raw, spelt(next(fields)))
            elif record or not commit:  # a merge's files follow an empty field
                raise UnreadableLog(f"{_text(record[:60])!r} is no record")
    except StopIteration:
        raise UnreadableLog("it ends within a record") from None
    if commit:
        yield commit


def _commit(id: bytes, fields: Iterator[bytes], is_fix: Callable[[str], bool]) -> Commit:
    time, _, committed = next(fields).partition(b" ")
    name = _text(next(fields))
    email = _text(next(fields))
    message = _text(next(fields))
    return Commit(
        id=_text(id),
        time=_seconds(time),
        committed=_seconds(committed),
        authors=[_number(key) for key in (email, name) if key],
        is_fix=is_fix(message),
        is_mechanical=is_mechanical(name, email, message),
        edits=[],
    )


def _seconds(digits: bytes) -> int:
    return int(digits) if digits.isdigit() and len(digits) < 12 else 0


def _number(name: str) -> int:
    return int.from_bytes(blake2b(name.casefold().encode(), digest_size=6).digest())


def _edit(raw: re.Match[bytes], fields: Iterator[bytes]) -> FileEdit:
    old_blob, blob, status = raw.groups()
    old_path = next(fields)
    path = next(fields) if status == b"R" else old_path
    return FileEdit(status.decode(), spelt(path), spelt(old_path), _blob(blob), _blob(old_blob))


def _add_merged(commit: Commit, raw: re.Match[bytes], path: str) -> None:
    *parents, blob = map(_blob, raw[1].split())
    commit.is_merge = True
    if blob:
        commit.edits += [FileEdit("M", path, path, blob, parent) for parent in parents if parent]
        commit.lacks_a_side |= not all(parents)


def _blob(id: bytes) -> str:
    return id.decode() if id.strip(b"0") else ""


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
