"""Commits as frames: files are followed through renames, and authors through their names and addresses."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from riftmap.git.commits import ReadLog, pair_key
from riftmap.git.diffs import NO_DIFFERENCE, Difference
from riftmap.git.log import Commit, FileEdit
from riftmap.model.history import COMMITS, EDITS, PATHS

MERGE = -1  # in place of a commit's number


class FileVersion(NamedTuple):
    """What a commit made of a file."""

    commit: int
    edit: FileEdit
    difference: Difference


@dataclass(frozen=True)
class Lineage:
    """The first three are those of a `History`. `versions` has each file's, the oldest first."""

    commits: pl.DataFrame
    edits: pl.DataFrame
    paths: pl.DataFrame
    versions: dict[int, list[FileVersion]]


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
        self._known: dict[int, int] = {}

    def number(self, commit: Commit) -> int:
        number = next((self._known[key] for key in commit.authors if key in self._known), len(self._known))
        for key in commit.authors:
            self._known.setdefault(key, number)
        return number


class _Originals:
    """A cherry-pick keeps its author, its date and its files, and is committed at another time."""

    def __init__(self) -> None:
        self._first: dict[tuple[object, ...], tuple[int, int]] = {}

    def of(self, commit: Commit, number: int) -> int:
        key = (commit.time, *commit.authors, *(edit.path for edit in commit.edits))
        first, committed = self._first.setdefault(key, (number, commit.committed))
        return number if committed == commit.committed else first


def trace(log: ReadLog, suffixes: tuple[str, ...], ignored: Container[str], has_lines: bool) -> Lineage:
    """For the files whose path has ever ended in one of `suffixes`.

    Merges, deletions, pure renames and changes of white space or mode are no edits.
    """
    files = _Files()
    authors = _Authors()
    originals = _Originals()
    commits: list[tuple[str, int, int, bool, bool, int]] = []
    edits = []
    versions = defaultdict(list)
    wanted: set[int] = set()
    for commit in filter(None, reversed(log.commits.values())):
        number = MERGE if commit.is_merge else len(commits)
        if not commit.is_merge:
            is_mechanical = commit.is_mechanical or commit.id in ignored
            original = originals.of(commit, number)
            commits.append((commit.id, commit.time, authors.number(commit), commit.is_fix, is_mechanical, original))
        for edit in commit.edits:
            file = files.follow(edit)
            if edit.path.endswith(suffixes) or edit.old_path.endswith(suffixes):
                wanted.add(file)
            if not edit.blob or edit.blob == edit.old_blob:
                continue
            difference = log.differences.get(pair_key(edit), NO_DIFFERENCE)
            versions[file].append(FileVersion(number, edit, difference))
            if not commit.is_merge and (difference.added or difference.deleted or not has_lines):
                edits.append((number, file, difference.added, difference.deleted, edit.status == "A"))
    paths = [
        (path, file, first)
        for first, known in ((False, files.latest), (True, files.first))
        for path, file in known.items()
    ]
    is_wanted = pl.col("file").is_in(list(wanted))
    return Lineage(
        commits=pl.DataFrame(commits, COMMITS, orient="row"),
        edits=pl.DataFrame(edits, EDITS, orient="row").filter(is_wanted),
        paths=pl.DataFrame(paths, PATHS, orient="row").filter(is_wanted),
        versions=versions,
    )
