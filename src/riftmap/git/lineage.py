"""Commits to a `History`: files are followed through renames, and authors through their names and addresses."""

from collections.abc import Callable, Container, Sequence

import polars as pl

from riftmap.git.intent import is_mechanical
from riftmap.git.log import Commit, FileEdit
from riftmap.model.history import COMMITS, EDITS, PATHS


class _Files:
    """Numbers files, going forward in time."""

    def __init__(self) -> None:
        self.latest: dict[str, int] = {}
        self.first: dict[str, int] = {}
        self._left: set[str] = set()  # a side branch may still edit a file under the name that it has left
        self._count = 0

    def follow(self, edit: FileEdit) -> int:
        if edit.old_path not in self.latest or (edit.status == "A" and edit.path in self._left):
            self.latest[edit.old_path] = self._count
            if edit.status != "A":
                self.first[edit.old_path] = self._count
            self._count += 1
        file = self.latest[edit.path] = self.latest[edit.old_path]
        if edit.status == "R":
            self._left.add(edit.old_path)
        if edit.status in "AR":
            self._left.discard(edit.path)
        return file


class _Authors:
    """Numbers authors. A known address or a known name is the same person."""

    def __init__(self) -> None:
        self._known: dict[str, int] = {}

    def number(self, commit: Commit) -> int:
        keys = [key.casefold() for key in (commit.email, commit.name) if key]
        number = next((self._known[key] for key in keys if key in self._known), len(self._known))
        for key in keys:
            self._known.setdefault(key, number)
        return number


def trace(
    newest_first: Sequence[Commit],
    suffixes: tuple[str, ...],
    ignored: Container[str],
    is_fix: Callable[[str], bool],
    has_lines: bool,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The `commits`, `edits` and `paths` of a `History`, for the files whose path has ever ended in one of `suffixes`.

    Deletions, pure renames and changes of white space or mode are no edits.
    """
    files = _Files()
    authors = _Authors()
    commits = []
    edits = []
    wanted: set[int] = set()
    for number, commit in enumerate(reversed(newest_first)):
        mechanical = commit.id in ignored or is_mechanical(commit.name, commit.email, commit.message)
        commits.append((commit.time, authors.number(commit), is_fix(commit.message), mechanical))
        for edit in commit.edits.values():
            is_change = edit.blob != edit.old_blob and (edit.added or edit.deleted or not has_lines)
            if edit.status == "M" and not is_change:  # only some releases of git list these
                continue
            file = files.follow(edit)
            if edit.path.endswith(suffixes) or edit.old_path.endswith(suffixes):
                wanted.add(file)
            if is_change and edit.status != "D":
                edits.append((number, file, edit.added, edit.deleted, edit.status == "A"))
    paths = [
        (path, file, first)
        for first, known in ((False, files.latest), (True, files.first))
        for path, file in known.items()
    ]
    is_wanted = pl.col("file").is_in(list(wanted))
    return (
        pl.DataFrame(commits, COMMITS, orient="row"),
        pl.DataFrame(edits, EDITS, orient="row").filter(is_wanted),
        pl.DataFrame(paths, PATHS, orient="row").filter(is_wanted),
    )
