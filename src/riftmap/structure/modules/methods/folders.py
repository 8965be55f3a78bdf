"""What the folders say about modules.

A small folder is most likely a module, or part of one. One that holds much of its source root is only a container.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from riftmap.model.graph import Ints

Folder = tuple[str, ...]

SMALLEST_ROOT = 30
OWN_FILES = 12
# These tell a file's role, not its subject: net/include and net/src are one folder.
_ROLES = frozenset(["src", "source", "sources", "include", "includes", "inc", "test", "tests", "main", "impl"])


@dataclass(frozen=True)
class FolderLayout:
    """For each file:

    areas   the part of the tree that its module cannot leave
    blocks  the folder that it stays together with, or -1 where the folder is too large for that
    flat    whether its area is only a heap of files, which says nothing about them
    """

    areas: Ints
    blocks: Ints
    flat: np.ndarray


class _Subtree(NamedTuple):
    folder: Folder
    size: int  # in files


def read_layout(files: pl.DataFrame, area_share: float, block_files: float, small_files: float) -> FolderLayout:
    """An area is a topmost folder with at most `area_share` of its source root, or else a container's own files.

    A block is a topmost folder in an area with at most `block_files`, or else a folder's own files if they are as few.
    A folder of at most `small_files` is an area even in a small root.
    """
    folders = _folders_of(files)
    own = Counter(folders)
    below: Counter[Folder] = Counter()
    for folder, count in own.items():
        for depth in range(1, len(folder) + 1):
            below[folder[:depth]] += count
    numbers: dict[Folder, int] = {}
    places = {}
    for folder in own:
        # The small roots are pooled, and measured against the whole system.
        limit = max(area_share * (below[folder[:1]] if folder[0] else len(folders)), min(small_files, len(folders) - 1))
        line = [_Subtree(folder[:depth], below[folder[:depth]]) for depth in range(2, len(folder) + 1)]
        own_files = _Subtree((*folder, "/"), own[folder])
        fitting = [part for part in (*line, own_files) if part.size <= limit * _allowance(own[part.folder], part.size)]
        topmost = fitting[0] if fitting else own_files
        area = numbers.setdefault(topmost.folder, len(numbers))
        whole = (part.folder for part in fitting if part.size <= min(limit, block_files))
        block = next((numbers.setdefault(part, len(numbers)) for part in whole), -1)
        places[folder] = area, block, topmost == own_files
    areas, blocks, flat = np.array([places[folder] for folder in folders]).T
    return FolderLayout(areas, blocks, flat > 0)


def _folders_of(files: pl.DataFrame) -> list[Folder]:
    """For each file, a name for its source root (empty for a small one), and then the folders that tell its subject."""
    rows = files.select(pl.col("file").str.replace(r"/?[^/]*$", ""), "package", "component").rows()
    roots = {}
    subjects = {}
    for row in set(rows):
        folder, package, component = row
        roots[row] = repr((component, _source_root(folder, package)))
        subjects[row] = _subject(folder)
    root_sizes = Counter(roots[row] for row in rows)
    return [(roots[row] if root_sizes[roots[row]] >= SMALLEST_ROOT else "", *subjects[row]) for row in rows]


def _allowance(own: int, size: int) -> float:
    """A folder with a good part of its files directly in it is more than a container, and may be larger."""
    return 1.5 if own >= max(size / 10, OWN_FILES) else 1


def _subject(folder: str) -> Folder:
    return tuple(part for part in folder.split("/") if part and part.lower() not in _ROLES)


def _source_root(folder: str, package: str) -> str:
    """The folder that the package's name starts from, in languages whose packages follow folders."""
    folder = "/" + folder
    tail = "/" + package.replace(".", "/")
    return folder.removesuffix(tail) if folder.endswith(tail) else ""
