"""What the folders say about modules.

A small folder is most likely a module, or part of one. One that holds much of its source root is only a container.
"""

from collections import Counter
from dataclasses import dataclass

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


def read_layout(files: pl.DataFrame, area_share: float, block_files: float, small_files: float) -> FolderLayout:
    """An area is a topmost folder with at most `area_share` of its source root, or else a container's own files.

    A block is a topmost folder in an area with at most `block_files`, or else a folder's own files if they are as few.
    A folder of at most `small_files` is an area even in a small root.
    """
    rows = files.select(pl.col("file").str.replace(r"/?[^/]*$", ""), "package", "component").rows()
    roots = {row: repr((row[2], _source_root(row[0], row[1]))) for row in set(rows)}
    root_sizes = Counter(map(roots.__getitem__, rows))
    named = {row: (root if root_sizes[root] >= SMALLEST_ROOT else "", *_subject(row[0])) for row, root in roots.items()}
    folders = [named[row] for row in rows]
    own = Counter(folders)
    below: Counter[Folder] = Counter()
    for folder, count in own.items():
        for depth in range(1, len(folder) + 1):
            below[folder[:depth]] += count
    numbers: dict[Folder, int] = {}
    places = {}
    for folder in own:
        # The small roots are pooled, and measured against the whole system.
        limit = max(area_share * (below[folder[:1]] if folder[0] else len(rows)), min(small_files, len(rows) - 1))
        line = [(folder[:depth], below[folder[:depth]]) for depth in range(2, len(folder) + 1)]
        line.append(((*folder, "/"), own[folder]))
        fitting = [(part, size) for part, size in line if size <= limit * _allowance(own[part], size)]
        area = numbers.setdefault(fitting[0][0] if fitting else line[-1][0], len(numbers))
        whole = (part for part, size in fitting if size <= min(limit, block_files))
        block = next((numbers.setdefault(part, len(numbers)) for part in whole), -1)
        places[folder] = area, block, not fitting or fitting[0] == line[-1]
    areas, blocks, flat = np.array([places[folder] for folder in folders]).T
    return FolderLayout(areas, blocks, flat > 0)


def _allowance(own: int, size: int) -> float:
    """A folder with a good part of its files directly in it is more than a container, and may be larger."""
    return 1.5 if own >= max(size / 10, OWN_FILES) else 1


def _subject(folder: str) -> Folder:
    return tuple(part for part in folder.split("/") if part and part.lower() not in _ROLES)


def _source_root(folder: str, package: str) -> str:
    """The folder that the package's name starts from, in languages whose packages follow folders."""
    folder, tail = "/" + folder, "/" + package.replace(".", "/")
    return folder.removesuffix(tail) if folder.endswith(tail) else ""
