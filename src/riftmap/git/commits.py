"""The commits that touch some kinds of file, under any name that those files have had, as far as a clone has them."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum

from riftmap.git import log
from riftmap.git.log import Commit
from riftmap.git.run import GitError, Isolated, git_version

_OBJECT_ID = re.compile(r"\b[0-9a-f]{40,64}\b")
_SUFFIX = re.compile(r"\.?[\w-]{0,40}\Z", re.ASCII)
_GARBLING_GIT = (2, 51, 1)  # prints pieces of a patch among the files, if it is to ignore white space too


class Lack(Enum):
    """The objects that a clone turned out not to have."""

    FILES = "old versions of files, so changes are counted but not their lines"
    FOLDERS = "old folders, so its history is read only as far as it goes"


def suffixes_of(paths: Iterable[str]) -> tuple[str, ...]:
    """Each path's extension, or else the end of its name. None has a character that is special in a pattern."""
    return tuple(sorted({found[0] for path in paths if (found := _SUFFIX.search(path.rpartition("/")[2]))}))


class LogReader:
    """Reads with `git`, whose folder holds a file `mailmap`. `lack` then says what the clone could not give."""

    def __init__(self, git: Isolated) -> None:
        self._git = git
        self.lack: Lack | None = None

    def commits(self, ids: Sequence[str], suffixes: tuple[str, ...]) -> list[Commit]:
        """Those of `ids` that touch a file with one of `suffixes`, or with a suffix that such a file has had.

        Git sees a rename only if it is asked for both names. Asking for all files would compare every lock file and
        image, so the few commits that seem to add or delete a file are searched for the other suffixes.
        """
        fresh = self._log(ids, suffixes, lines=True)
        found = {commit.id: commit for commit in fresh}
        while others := self._other_suffixes(fresh, suffixes):
            suffixes += others
            touching = [commit.id for commit in self._log(ids, others, "--no-renames")]
            fresh = self._log(touching, suffixes, lines=True)
            found |= {commit.id: commit for commit in fresh}
        return [found[id] for id in ids if id in found]

    def _other_suffixes(self, commits: Sequence[Commit], suffixes: tuple[str, ...]) -> tuple[str, ...]:
        suspects = [commit.id for commit in commits if any(edit.status in "AD" for edit in commit.edits.values())]
        renames = [edit for commit in self._log(suspects, (), "--diff-filter=R") for edit in commit.edits.values()]
        crossing = [edit for edit in renames if edit.path.endswith(suffixes) != edit.old_path.endswith(suffixes)]
        return suffixes_of(edit.old_path if edit.path.endswith(suffixes) else edit.path for edit in crossing)

    def _log(self, ids: Sequence[str], suffixes: Sequence[str], *options: str, lines: bool = False) -> list[Commit]:
        if not ids:
            return []
        if self.lack is None:
            try:
                if lines:
                    return self._log_with_lines(ids, suffixes)
                return list(log.parse_log(self._run(ids, suffixes, *log.FILES, *log.RENAMES, *options)))
            except GitError as error:
                self._require_missing_object(error)
            if lines:  # or else only a file of another kind is missing, such as a large image
                self.lack = Lack.FILES
        try:
            output = self._run(ids, suffixes, *log.FILES, *log.EXACT_RENAMES, *options)
        except GitError as error:
            self._require_missing_object(error)
            self.lack = Lack.FOLDERS
            output = error.output
        return list(log.parse_log(output))

    def _log_with_lines(self, ids: Sequence[str], suffixes: Sequence[str]) -> list[Commit]:
        if git_version() != _GARBLING_GIT:
            return list(log.parse_log(self._run(ids, suffixes, *log.FILES, *log.RENAMES, *log.LINES)))
        listed = list(log.parse_log(self._run(ids, suffixes, *log.FILES, *log.RENAMES)))
        return list(log.parse_log(self._run(ids, suffixes, *log.RENAMES, *log.LINES), listed))

    def _run(self, ids: Sequence[str], suffixes: Sequence[str], *options: str) -> bytes:
        feed = "".join(f"{id}\n" for id in ids).encode()
        return self._git.run("-c", "mailmap.file=mailmap", *log.arguments(suffixes, options), feed=feed)

    def _require_missing_object(self, error: GitError) -> None:
        """Any other failure, such as a lack of memory, says nothing about the clone."""
        named = _OBJECT_ID.search(str(error))
        if not named or b"missing" not in self._git.run("cat-file", "--batch-check", feed=f"{named[0]}\n".encode()):
            raise error
