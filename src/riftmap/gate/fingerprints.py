"""Recognising a class, a file or a package under a new name, by the words in its code. This needs no history.

A fingerprint is a b-bit MinHash (Li and König, 2010) of the set of words: the share of digits in which two agree
estimates the overlap of their sets. It is stored in baselines, so how it is computed may never change.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from hashlib import shake_128
from typing import NamedTuple

import numpy as np

from riftmap.model.code import CodeModel
from riftmap.model.findings import LevelName, Rename
from riftmap.model.kinds import Level
from riftmap.model.tree import Tree

DIGITS = 48
RENAMED = 0.6  # the overlap that shows a rename
MOVED = 0.35  # the overlap that is enough when the last part of the name stayed
MAX_CANDIDATES = 20  # under another last part, so that a host of like files costs no quadratic memory
UNCHANGED = 0.85  # above this a stored fingerprint is kept, so that the baseline's diff stays small

# In every language a comment's line starts with punctuation. Licence headers would make all small files alike.
_CODE_LINE = re.compile(rb"\s*\w")
_WORD = re.compile(rb"\w+")
_PARTS = re.compile(r"[./]")


class _LineSpan(NamedTuple):
    file: str
    lines: slice


class _Match(NamedTuple):
    """An old and a new name that may be one thing's. The best match sorts first."""

    unlikeness: float
    unshared: int
    old: str
    new: str


class Fingerprints:
    """Of the names in one model."""

    def __init__(self, model: CodeModel, tree: Tree) -> None:
        self._tree = tree
        self._spans: dict[LevelName, list[_LineSpan]] = defaultdict(list)
        for name, file, first, last in model.entities.select("name", "file", "line", "end_line").iter_rows():
            self._spans[LevelName("class", name)].append(_LineSpan(file, slice(first - 1, last)))
        for path, package, component in model.files.select("path", "package", "component").iter_rows():
            whole = _LineSpan(path, slice(None))
            self._spans[LevelName("file", path)].append(whole)
            self._spans[LevelName("package", package)].append(whole)
            self._spans[LevelName("component", component)].append(whole)

    def __contains__(self, name: LevelName) -> bool:
        return name in self._spans

    def of(self, names: Iterable[LevelName]) -> dict[LevelName, str]:
        """Each file is read once. A name that the model lacks, such as a library's, gets no fingerprint."""
        wanted = defaultdict(list)
        for name in set(names):
            for span in self._spans.get(name, ()):
                wanted[span.file].append((name, span.lines))
        lowest: dict[LevelName, np.ndarray] = {}
        for file, data in zip(wanted, self._tree.read(list(wanted)), strict=True):
            lines = (data or b"").replace(b"\0", b"").lower().splitlines()  # without zeros, UTF-16 reads as ASCII
            for name, own in wanted[file]:
                hashes = _lowest_hashes(lines[own], name.name)
                lowest[name] = np.minimum(lowest.get(name, hashes), hashes)
        return {name: "".join(f"{value % 16:x}" for value in hashes.tolist()) for name, hashes in lowest.items()}


def _lowest_hashes(lines: list[bytes], name: str) -> np.ndarray:
    """The words of the name itself do not count, since a rename changes them."""
    words = set(_WORD.findall(b" ".join(filter(_CODE_LINE.match, lines))))
    words -= set(_WORD.findall(name.lower().encode(errors="replace")))
    hashes = np.frombuffer(b"".join(map(_hashes, words or [b""])), "<u4").reshape(-1, DIGITS)
    return np.asarray(hashes.min(axis=0))


@lru_cache(maxsize=100_000)
def _hashes(word: bytes) -> bytes:
    return shake_128(word).digest(4 * DIGITS)


def overlap(mark: str, others: Collection[str]) -> np.ndarray:
    """The share of words that one fingerprint's code seems to have in common with that of each other."""
    return _overlap(_digits([mark])[0], _digits(others))


def _digits(marks: Iterable[str]) -> np.ndarray:
    return np.frombuffer("".join(marks).encode(), np.uint8).reshape(-1, DIGITS)


def _overlap(digits: np.ndarray, others: np.ndarray) -> np.ndarray:
    agreeing = (others == digits).mean(axis=1)
    return np.asarray((agreeing - 1 / 16) / (1 - 1 / 16))  # one digit in 16 agrees by chance


def find_renames(gone: Mapping[LevelName, str], come: Mapping[LevelName, str]) -> list[Rename]:
    """Pairs names that left the code with names that are new to the baseline, one to one, the most alike first."""
    renames = []
    for level in sorted({name.level for name in gone}):
        taken: set[str] = set()
        for match in sorted(_matches(_at_level(gone, level), _at_level(come, level), level)):
            if match.old not in taken and match.new not in taken:
                taken |= {match.old, match.new}
                renames.append(Rename(level, match.old, match.new))
    return sorted(renames)


def _at_level(marks: Mapping[LevelName, str], level: Level) -> dict[str, str]:
    return {name.name: marks[name] for name in sorted(marks) if name.level == level}


def _matches(gone: Mapping[str, str], come: Mapping[str, str], level: Level) -> Iterator[_Match]:
    if not come:
        return
    names = list(come)
    digits = _digits(come.values())
    ends = np.array([_last_part(name, level) for name in names])
    for old, mark in gone.items():
        alike = _overlap(_digits([mark])[0], digits)
        same_end = ends == _last_part(old, level)
        near = np.flatnonzero(~same_end & (alike >= RENAMED))
        nearest = near[np.argsort(-alike[near], kind="stable")[:MAX_CANDIDATES]]
        for other in (*np.flatnonzero(same_end & (alike >= MOVED)), *nearest):
            new = names[other]
            yield _Match(
                unlikeness=-alike[other] - same_end[other], unshared=-_shared_parts(old, new), old=old, new=new
            )


def _last_part(name: str, level: str) -> str:
    return name.rpartition("/")[2].partition(".")[0] if level == "file" else _PARTS.split(name)[-1]


def _shared_parts(name: str, other: str) -> int:
    return len(set(_PARTS.split(name)) & set(_PARTS.split(other)))
