"""A repository's `History`, from one `git log` pass or from the cache."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec
import polars as pl

from riftmap.git import log
from riftmap.git.intent import is_fix
from riftmap.git.lineage import trace
from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.git.run import GitError
from riftmap.model.history import History
from riftmap.support.cache import Cache, code_version, digest
from riftmap.support.text import counted
from riftmap.support.workers import paused_collector

MAX_COMMITS = 100_000
_SIDE_FILES = (".mailmap", ".git-blame-ignore-revs")
_Stored = tuple[bytes, bytes, bytes, int]


def read_history(
    repository: Repository,
    files: Iterable[str],
    cache: Cache,
    at: str | None = None,
    after: str | None = None,
    fix_pattern: re.Pattern[str] | None = None,
) -> History:
    """The history of all files with the extensions of `files`, in the whole repository: files move between folders.

    It ends with the revision `at`, and then nothing later has any effect on it; by default it ends with HEAD.
    The revision `after` and its ancestors are left out. `fix_pattern` stands in for the built-in test for fixes.
    """
    tip = repository.resolve(at) if at else repository.head()
    if tip is None:
        return History.absent("The repository has no commits yet.")
    commits = [tip, f"^{repository.resolve(after)}"] if after else [tip]
    patterns = sorted({"*." + path.rpartition(".")[2] for path in files})
    mailmap, ignored = _side_files(repository, at)
    slot = f"history:{repository.root}:{patterns}:{bool(at)}:{bool(after)}"
    pattern = fix_pattern.pattern if fix_pattern else ""
    version = digest(code_version("git", "model"), *commits, mailmap, ignored, pattern, *repository.shallow)
    if blob := cache.load(slot, version):
        history = _unpack(blob)
    else:
        with paused_collector():
            history = _read(repository, commits, patterns, mailmap, ignored, fix_pattern)
        if not history.note:  # what is missing now may be downloaded later
            cache.store(slot, version, _pack(history))
    return replace(history, note=" ".join(filter(None, (_note_on_length(repository, history), history.note))))


def log_arguments(commits: Sequence[str], patterns: Sequence[str], detail: Sequence[str] = log.WITH_LINES) -> list[str]:
    return ["log", *log.FORMAT, *detail, f"--max-count={MAX_COMMITS}", "--full-history", *commits, "--", *patterns]


def _read(
    repository: Repository,
    commits: Sequence[str],
    patterns: Sequence[str],
    mailmap: bytes,
    ignored: bytes,
    fix_pattern: re.Pattern[str] | None,
) -> History:
    note = ""
    with repository.objects() as git:
        (git.home / "mailmap").write_bytes(mailmap)
        settings = ("-c", "mailmap.file=mailmap")
        try:
            output = git.run(*settings, *log_arguments(commits, patterns))
        except GitError:
            note = "This clone lacks old versions of files, so changes are counted but not their lines."
            try:
                output = git.run(*settings, *log_arguments(commits, patterns, log.WITHOUT_LINES))
            except GitError as error:
                output, note = error.output, "This clone lacks old folders, so its history is read only in part."
            note += " Nothing was downloaded; a full clone ranks better."
    # Where a shallow clone is cut off, a commit seems to create every file.
    cut = set(repository.shallow)
    found = [commit for commit in log.parse_log(output) if commit.id not in cut]
    listed = set(re.findall(r"[0-9a-f]{40,64}", re.sub("#.*", "", ignored.decode("latin-1").lower())))
    judge = (lambda message: bool(fix_pattern.search(message))) if fix_pattern else is_fix
    return History(*trace(found, listed, judge, has_lines=not note), repository.time_of(commits[0]), note)


def _side_files(repository: Repository, at: str | None) -> list[bytes]:
    if at:
        contents = Revision(replace(repository, prefix=""), at).read(_SIDE_FILES)
        return [content or b"" for content in contents]
    paths = (repository.root / name for name in _SIDE_FILES)
    return [path.read_bytes() if path.is_file() and not path.is_symlink() else b"" for path in paths]


def _note_on_length(repository: Repository, history: History) -> str:
    if history.commits.height >= MAX_COMMITS:
        return f"Only the newest {MAX_COMMITS:,} commits were read."
    if repository.shallow:
        commits = counted(history.commits.height, "commit")
        return f"This is a shallow clone, with {commits} of history; after `git fetch --unshallow` it ranks better."
    return ""


def _pack(history: History) -> bytes:
    frames = (frame.write_ipc(None).getvalue() for frame in (history.commits, history.edits, history.paths))
    return msgspec.msgpack.encode((*frames, history.time))


def _unpack(blob: bytes) -> History:
    commits, edits, paths, time = msgspec.msgpack.decode(blob, type=_Stored)
    return History(
        pl.read_ipc(io.BytesIO(commits)), pl.read_ipc(io.BytesIO(edits)), pl.read_ipc(io.BytesIO(paths)), time
    )
