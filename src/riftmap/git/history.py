"""A repository's `History`, from `git log` or from the cache."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec
import polars as pl

from riftmap.git.commits import Lack, LogReader, suffixes_of
from riftmap.git.intent import is_fix
from riftmap.git.lineage import trace
from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.git.run import Isolated
from riftmap.model.history import DAY, WINDOW_DAYS, History
from riftmap.support.cache import Cache, code_version, digest
from riftmap.support.text import counted
from riftmap.support.workers import paused_collector

MIN_COMMITS = 2_000
MAX_COMMITS = 100_000
_SIDE_FILES = (".mailmap", ".git-blame-ignore-revs")
_Stored = tuple[bytes, bytes, bytes, int, str]


def read_history(
    repository: Repository,
    files: Iterable[str],
    cache: Cache,
    at: str | None = None,
    after: str | None = None,
    fix_pattern: re.Pattern[str] | None = None,
) -> History:
    """The history of all files with the extensions of `files`, in the whole repository: files move between folders.

    A file that once had another extension is followed under that too.
    It ends with the revision `at`, and then nothing later has any effect on it; by default it ends with HEAD.
    The revision `after` and its ancestors are left out. `fix_pattern` stands in for the built-in test for fixes.
    """
    tip = repository.resolve(at) if at else repository.head()
    if tip is None:
        return History.absent("The repository has no commits yet.")
    after = repository.resolve(after) if after else None
    suffixes = suffixes_of(files)
    side_files = _side_files(repository, at)
    slot = f"history:{repository.root}:{suffixes}:{bool(at)}:{bool(after)}"
    asked = (tip, after or "", fix_pattern.pattern if fix_pattern else "")
    version = digest(code_version("git", "model"), *asked, *side_files, *repository.shallow)
    if blob := cache.load(slot, version):
        return _unpack(blob)
    with paused_collector():
        history, whole = _read(repository, tip, after, suffixes, side_files, fix_pattern)
    if whole:  # what a partial clone lacks now, it may download later
        cache.store(slot, version, _pack(history))
    return history


def history_state(repository: Repository, at: str | None = None) -> str:
    """Changes with all that `read_history` takes from the repository, and with its web address."""
    clone = (repository.prefix, repository.shallow, repository.promisor_packs(), repository.web_address())
    return digest(at or repository.head() or "", repr(clone), *_side_files(repository, at))


def recent_commits(git: Isolated, tip: str, after: str | None, now: int) -> list[str]:
    """Newest first, without merges: all commits since `after`, or else those of the window and at least `MIN_COMMITS`.

    Older ones would weigh next to nothing. Git's own `--since` would stop at the first commit with a wrong date.
    """
    span = [tip, f"^{after}"] if after else [tip]
    listed = git.run("rev-list", "--timestamp", "--no-merges", "--date-order", *span, "--").decode().split()
    start = 0 if after else now - WINDOW_DAYS * DAY
    dated = enumerate(zip(listed[::2], listed[1::2], strict=True))
    return [commit for place, (time, commit) in dated if place < MIN_COMMITS or int(time) >= start]


def _read(
    repository: Repository,
    tip: str,
    after: str | None,
    suffixes: tuple[str, ...],
    side_files: Sequence[bytes],
    fix_pattern: re.Pattern[str] | None,
) -> tuple[History, bool]:
    """The history, and whether the clone had all that it needs."""
    mailmap, ignore_revs = side_files
    now = repository.time_of(tip)
    cut = set(repository.shallow)
    with repository.objects() as git:
        (git.home / "mailmap").write_bytes(mailmap)
        # Where a shallow clone is cut off, a commit seems to create every file.
        commits = [commit for commit in recent_commits(git, tip, after, now) if commit not in cut]
        reader = LogReader(git)
        found = reader.commits(commits[:MAX_COMMITS], suffixes)
    notes = [_lack_note(repository, reader.lack)] if reader.lack else []
    if len(commits) > MAX_COMMITS:
        notes.append(f"Only the newest {MAX_COMMITS:,} commits were read.")
    if cut:
        length = counted(len(commits), "commit") if commits else "no commits"
        notes.append(f"This is a shallow clone, with {length} of history; `git fetch --unshallow` gets the rest.")
    ignored = set(re.findall("[0-9a-f]{40,64}", re.sub("#.*", "", ignore_revs.decode("latin-1").lower())))
    judge = (lambda message: bool(fix_pattern.search(message))) if fix_pattern else is_fix
    frames = trace(found, suffixes, ignored, judge, has_lines=not reader.lack)
    return History(*frames, now, " ".join(notes)), not reader.lack


def _lack_note(repository: Repository, lack: Lack) -> str:
    if repository.promisor_packs():
        return f"This partial clone lacks {lack.value}. Nothing was downloaded; a full clone ranks better."
    return f"This repository lacks {lack.value}. `git fsck` lists what is missing."


def _side_files(repository: Repository, at: str | None) -> list[bytes]:
    if at:
        contents = Revision(replace(repository, prefix=""), at).read(_SIDE_FILES)
        return [content or b"" for content in contents]
    paths = (repository.root / name for name in _SIDE_FILES)
    return [path.read_bytes() if path.is_file() and not path.is_symlink() else b"" for path in paths]


def _pack(history: History) -> bytes:
    frames = (frame.write_ipc(None).getvalue() for frame in (history.commits, history.edits, history.paths))
    return msgspec.msgpack.encode((*frames, history.time, history.note))


def _unpack(blob: bytes) -> History:
    *frames, time, note = msgspec.msgpack.decode(blob, type=_Stored)
    commits, edits, paths = (pl.read_ipc(io.BytesIO(frame)) for frame in frames)
    return History(commits, edits, paths, time, note)
