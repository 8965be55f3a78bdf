"""The repository around a path: its commits, its revisions and its web address."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from riftmap.git.remote import web_address
from riftmap.git.run import GitError, Isolated, ask, isolated, spelt

_DEEPEN = "This is a shallow clone: run `git fetch --unshallow`, or check out with `fetch-depth: 0`."


class NoRepository(GitError):
    """The path lies in no working tree."""


@dataclass(frozen=True)
class Repository:
    """`prefix` is the analysed folder below `root`: empty, or ending in a slash. `shallow` has the cut-off commits."""

    root: Path
    prefix: str
    git_folder: Path
    object_format: str
    shallow: tuple[str, ...]

    @classmethod
    def around(cls, path: Path) -> "Repository":
        """The repository of a folder, or of a file's folder. Raises `GitError`, which says why there is none."""
        folder = (path if path.is_dir() else path.parent).resolve()
        missing = NoRepository(f"{path} is not in a git working tree. Give a folder of a clone.")
        if not any((parent / ".git").exists() for parent in (folder, *folder.parents)):
            raise missing
        try:
            answer = ask(folder, "rev-parse", "--is-inside-work-tree", "--show-object-format", "--git-common-dir")
        except GitError as error:
            if "dubious ownership" in str(error):
                remedy = "If you trust it, add it to git's `safe.directory` setting."
                raise GitError(f"git refuses the repository, which another user owns. {remedy}") from error
            raise missing if "not a git repository" in str(error) else error from None
        inside, object_format, common = answer.split("\n", 2)
        if inside != "true":
            raise missing
        prefix = ask(folder, "rev-parse", "--show-prefix")
        git_folder = (folder / common).resolve()
        cut = git_folder / "shallow"
        shallow = tuple(cut.read_text(errors="replace").split()) if cut.is_file() else ()
        return cls((folder, *folder.parents)[prefix.count("/")], prefix, git_folder, object_format, shallow)

    @property
    def folder(self) -> str:
        """`prefix` as it is spelt in the paths of a `History`."""
        return spelt(os.fsencode(self.prefix))

    @contextmanager
    def objects(self) -> Iterator[Isolated]:
        """Git, with this repository's objects and none of its settings. It knows commits by their ids only."""
        with isolated(self.object_format, self.shallow) as git:
            git.borrow(self.git_folder / "objects")
            yield git

    def promisor_packs(self) -> list[str]:
        """The names of the packs that a partial clone has downloaded so far. A full clone has none."""
        return sorted(pack.name for pack in (self.git_folder / "objects" / "pack").glob("*.promisor"))

    def head(self) -> str | None:
        """The id of the checked-out commit, or None before the first commit."""
        return self._commit("HEAD")

    def resolve(self, revision: str) -> str:
        """The id of the commit that a branch, a tag or any other revision names."""
        if commit := self._commit(revision):
            return commit
        remedy = _DEEPEN if self.shallow else "Give a branch, a tag or a commit that `git log` shows, or fetch it."
        raise GitError(f"The repository has no revision {revision!r}. {remedy}")

    def resolve_moment(self, moment: str) -> str:
        """Like `resolve`, but a date such as 2024-06-30 means the last commit of HEAD's own line up to that day."""
        if not re.fullmatch(r"\d{4}-\d\d-\d\d", moment) or self._commit(moment):
            return self.resolve(moment)
        try:
            end = datetime.fromisoformat(f"{moment}T23:59:59Z").timestamp()
        except ValueError as error:
            raise GitError(f"{moment} is no date. Write it as year-month-day.") from error
        with self.objects() as git:
            found = git.run("rev-list", "-1", "--first-parent", f"--min-age={max(end, 0):.0f}", self.resolve("HEAD"))
        if not found:
            raise GitError(f"The history starts after {moment}. {_DEEPEN if self.shallow else 'Give a later date.'}")
        return found.decode().strip()

    def time_of(self, commit: str) -> int:
        """When a commit was made, in seconds."""
        with self.objects() as git:
            return int(git.run("log", "-1", "--format=%ct", commit, "--").strip() or 0)

    def merge_base(self, revision: str, other: str = "HEAD") -> str:
        """The id of the newest commit that both revisions descend from."""
        commits = self.resolve(revision), self.resolve(other)
        try:
            with self.objects() as git:
                return git.run("merge-base", *commits).decode().strip()
        except GitError as error:
            remedy = _DEEPEN if self.shallow else "Give a revision from the same history."
            raise GitError(f"{revision!r} and {other!r} have no commit in common. {remedy}") from error

    def web_address(self) -> str | None:
        """Such as `https://github.com/apache/ant`, from `origin` or else the first remote. Never with credentials."""
        with suppress(GitError):
            entries = ask(self.root, "config", "--null", "--get-regexp", r"^remote\..*\.url$").split("\0")
            remotes = dict(entry.partition("\n")[::2] for entry in entries)
            return web_address(remotes.get("remote.origin.url") or next(iter(remotes.values())))
        return None

    def _commit(self, revision: str) -> str | None:
        if revision.startswith(("-", "^")) or "\0" in revision:
            return None
        try:  # in two steps, because `:/text` would take the suffix for a part of its text
            named = ask(self.root, "rev-parse", "--verify", "--quiet", revision)
            return ask(self.root, "rev-parse", "--verify", "--quiet", named + "^{commit}")
        except GitError:
            return None
