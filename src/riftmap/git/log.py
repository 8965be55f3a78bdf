"""The arguments of `git log`, and the parser of its output."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from riftmap.git.run import spelt
from riftmap.support.errors import RiftmapError

FORMAT = ("-z", "--format=%x01%H%x00%at%x00%aN%x00%aE%x00%B", "--no-abbrev", "--no-walk=unsorted")
FILES = ("--raw",)
LINES = ("--numstat", "--ignore-all-space", "--ignore-blank-lines")
RENAMES = ("-M", "-l3000")
EXACT_RENAMES = ("-M100%",)  # needs no file's content, which a partial clone lacks

_HEADER = re.compile(rb"\x01([0-9a-f]+)")
_RAW = re.compile(rb":[0-7]+ [0-7]+ ([0-9a-f]+) ([0-9a-f]+) ([ADMRT])\d*")
_COUNTS = re.compile(rb"(\d{1,9}|-)\t(\d{1,9}|-)\t(.*)", re.DOTALL)


class UnreadableLog(RiftmapError):
    """Git succeeded, and printed something other than what was asked for."""

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"Cannot read the output of `git log`: {fault}. "
            "Put another release of git on PATH, and report this with the output of `git --version`."
        )


@dataclass(slots=True)
class FileEdit:
    """`status` is git's letter, such as A, M, D or R. Line counts leave out changes of white space."""

    status: str
    path: str
    old_path: str
    blob: bytes
    old_blob: bytes
    added: int = 0
    deleted: int = 0


@dataclass(slots=True)
class Commit:
    id: str
    time: int
    name: str
    email: str
    message: str
    edits: dict[bytes, FileEdit] = field(default_factory=dict)


def arguments(suffixes: Sequence[str], options: Sequence[str]) -> list[str]:
    """For the files whose paths end in one of `suffixes`, or else all. The commits are fed to it, one id a line."""
    return ["log", *FORMAT, *options, "--stdin", "--", *(f"*{suffix}" for suffix in suffixes)]


def parse_log(output: bytes, listed: Sequence[Commit] = ()) -> Iterator[Commit]:
    """The commits of `git log` with `FORMAT`, in its order. Raises `UnreadableLog` for anything else.

    `listed` are the commits of an earlier run with `FILES`, if this one has only their `LINES`.
    Fields are told apart by their position, so no file name or message can pose as another record.
    """
    *whole, rest = output.split(b"\0")
    if rest.strip(b"\n"):
        raise UnreadableLog(f"it ends in {_text(rest[:60])!r}")
    fields = iter(whole)
    earlier = {commit.id: commit for commit in listed}
    commit = None
    try:
        for token in fields:
            # A line feed announces a commit's files. A newer git then lists none if only white space changed.
            record = token.removeprefix(b"\n")
            if header := _HEADER.fullmatch(record):
                if commit:
                    yield commit
                commit = _commit(header[1], fields)
                commit = earlier.get(commit.id, commit)
            elif commit and (raw := _RAW.fullmatch(record)):
                _add_edit(commit, raw, fields)
            elif commit and (counts := _COUNTS.fullmatch(record)):
                _add_lines(commit, counts, fields)
            else:
                raise UnreadableLog(f"{_text(record[:60])!r} is no record")
    except StopIteration:
        raise UnreadableLog("it ends within a record") from None
    if commit:
        yield commit


def _commit(id: bytes, fields: Iterator[bytes]) -> Commit:
    time = next(fields)
    seconds = int(time) if time.isdigit() and len(time) < 12 else 0
    return Commit(_text(id), seconds, name=_text(next(fields)), email=_text(next(fields)), message=_text(next(fields)))


def _add_edit(commit: Commit, raw: re.Match[bytes], fields: Iterator[bytes]) -> None:
    old_blob, blob, status = raw.groups()
    old_path = next(fields)
    path = next(fields) if status == b"R" else old_path
    commit.edits[path] = FileEdit(status.decode(), spelt(path), spelt(old_path), blob, old_blob)


def _add_lines(commit: Commit, counts: re.Match[bytes], fields: Iterator[bytes]) -> None:
    added, deleted, path = counts.groups()
    if not path:  # a rename: the old name follows, and then the new
        next(fields)
        path = next(fields)
    if edit := commit.edits.get(path):
        edit.added = _lines(added)
        edit.deleted = _lines(deleted)
    elif (added, deleted) != (b"0", b"0"):
        raise UnreadableLog(f"{commit.id[:10]} has lines for {spelt(path)!r}, which it does not list")


def _lines(count: bytes) -> int:
    """Git gives a dash for what it takes to be binary, such as UTF-16 source. That is still a change."""
    return 1 if count == b"-" else int(count)


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
