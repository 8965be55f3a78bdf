"""The arguments of the one `git log` pass, and the parser of its output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from riftmap.git.run import spelt

FORMAT = ("-z", "--format=%x01%H%x00%at%x00%aN%x00%aE%x00%B", "--raw", "--no-abbrev", "--no-walk=unsorted")
WITH_LINES = ("--numstat", "--ignore-all-space", "--ignore-blank-lines", "-M", "-l3000")
WITHOUT_LINES = ("-M100%",)  # needs no file's content, which a partial clone lacks


@dataclass(slots=True)
class Edit:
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
    edits: dict[bytes, Edit] = field(default_factory=dict)


def arguments(patterns: Sequence[str], detail: Sequence[str] = WITH_LINES) -> list[str]:
    """The commits to show are fed to it, one id a line."""
    return ["log", *FORMAT, *detail, "--stdin", "--", *patterns]


def parse_log(output: bytes) -> Iterator[Commit]:
    """The commits of `git log` with `FORMAT`, in its order. A commit whose record is cut short ends the list.

    Fields are told apart by their position, so no file name or message can pose as another record.
    """
    fields = iter(output.split(b"\0")[:-1])
    commit = None
    try:
        for token in fields:
            if token.startswith(b"\x01"):
                if commit:
                    yield commit
                time, name, email, message = (next(fields), next(fields), next(fields), next(fields))
                seconds = int(time) if time.isdigit() and len(time) < 12 else 0
                commit = Commit(_text(token[1:]), seconds, _text(name), _text(email), _text(message))
            elif commit is None:
                return
            elif token.startswith((b":", b"\n:")):
                _, _, old_blob, blob, status = token.split()
                old_path = next(fields)
                path = next(fields) if status.startswith(b"R") else old_path
                commit.edits[path] = Edit(chr(status[0]), spelt(path), spelt(old_path), blob, old_blob)
            elif token.strip():
                added, deleted, path = token.lstrip(b"\n").split(b"\t", 2)
                if not path:  # a rename: both names follow
                    _, path = next(fields), next(fields)
                if edit := commit.edits.get(path):
                    edit.added, edit.deleted = _lines(added), _lines(deleted)
    except (StopIteration, ValueError):
        return
    if commit:
        yield commit


def _lines(count: bytes) -> int:
    """Git gives a dash for what it takes to be binary, such as UTF-16 source. That is still a change."""
    return int(count) if count.isdigit() and len(count) < 10 else 1


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
