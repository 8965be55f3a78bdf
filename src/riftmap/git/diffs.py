"""Which lines differ between two versions of a file.

Git compares many pairs at once if each side is a tree. Its files are named by number, so no path can upset the parser.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from riftmap.git.log import UnreadableLog
from riftmap.git.run import Isolated
from riftmap.support.workers import usable_cores

_PAIRS_AT_ONCE = 1_000  # which bounds the size of a patch in memory
_OPTIONS = ("-p", "--unified=0", "--ignore-all-space", "--text", "--no-renames")
_HEAD = re.compile(rb"\n(?:diff --git a/(\d+) |@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@[^\n]*)")
_BLANK_LINES = re.compile(rb"(?:\n[-+][ \t\r\f\v\0]*+(?=\n)|\n\\[^\n]*+)*+\n(?![-+])")
_NUMBERS_IN_A_HUNK = 5


class BlobPair(NamedTuple):
    """The ids of two versions. The old one is empty for a new file."""

    old: str
    new: str


class Hunk(NamedTuple):
    """Each side's first line and its number of lines. A side without lines starts at the line after the gap."""

    old_start: int
    old_count: int
    new_start: int
    new_count: int
    is_blank: int  # it has only blank lines, which move the others and change nothing


class Difference(NamedTuple):
    """`hunks` are packed, since a history has many. The counts leave out hunks of blank lines."""

    added: int
    deleted: int
    hunks: bytes

    def unpacked(self) -> Iterator[Hunk]:
        """From the top of the file down."""
        numbers = iter(array("i", self.hunks))
        return map(Hunk, *[numbers] * _NUMBERS_IN_A_HUNK)


NO_DIFFERENCE = Difference(0, 0, b"")


def differences(git: Isolated, pairs: Sequence[BlobPair]) -> list[Difference]:
    """One for each pair, white space aside. Raises `GitError` if git lacks a version."""
    cores = usable_cores()
    size = max(50, min(_PAIRS_AT_ONCE, len(pairs) // (2 * cores)))
    batches = [pairs[start : start + size] for start in range(0, len(pairs), size)]
    with ThreadPoolExecutor(cores) as threads:
        return [each for found in threads.map(lambda batch: _compare(git, batch), batches) for each in found]


def store(git: Isolated, contents: Sequence[bytes]) -> list[str]:
    """Makes blobs in the scratch folder, to compare files that no commit has. Gives their ids."""
    names = [f"content-{number}" for number in range(len(contents))]
    for name, content in zip(names, contents, strict=True):
        (git.home / name).write_bytes(content)
    feed = "".join(f"{name}\n" for name in names).encode()
    return git.run("hash-object", "-w", "--no-filters", "--stdin-paths", feed=feed).decode().split()


def _compare(git: Isolated, pairs: Sequence[BlobPair]) -> list[Difference]:
    sides = zip(*pairs, strict=True)
    trees = ("".join(f"100644 blob {blob}\t{number}\n" for number, blob in enumerate(side) if blob) for side in sides)
    made = git.run("mktree", "--missing", "--batch", feed="".join(f"{tree}\n" for tree in trees).encode())
    return parse_patch(git.run("diff-tree", *_OPTIONS, *made.decode().split()), len(pairs))


def parse_patch(patch: bytes, files: int) -> list[Difference]:
    """A line of content starts with a sign, so it cannot pose as the head of a file or of a hunk."""
    patch = b"\n" + patch
    by_file: list[list[int]] = [[] for _ in range(files)]
    numbers = None
    for head in _HEAD.finditer(patch):
        file, old_start, old_count, new_start, new_count = head.groups(b"1")
        if head[1] and int(file) < files:
            numbers = by_file[int(file)]
        elif head[1] or numbers is None:
            raise UnreadableLog(f"{head[0][1:60].decode(errors='replace')!r} belongs to no file")
        else:
            old_lines = int(old_count)
            new_lines = int(new_count)
            is_blank = _BLANK_LINES.match(patch, head.end()) is not None
            numbers += (
                int(old_start) + (not old_lines),
                old_lines,
                int(new_start) + (not new_lines),
                new_lines,
                is_blank,
            )
    return [_difference(numbers) if numbers else NO_DIFFERENCE for numbers in by_file]


def _difference(numbers: list[int]) -> Difference:
    packed = Difference(0, 0, array("i", numbers).tobytes())
    changes = [hunk for hunk in packed.unpacked() if not hunk.is_blank]
    return Difference(sum(hunk.new_count for hunk in changes), sum(hunk.old_count for hunk in changes), packed.hunks)
