"""Recognising a class, a file or a package under a new name, by the words in its code. This needs no history.

A fingerprint is a b-bit MinHash (Li and König, 2010) of the set of words: the share of digits in which two agree
estimates the overlap of their sets. It is stored in baselines, so how it is computed may never change.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from hashlib import shake_128

import numpy as np

from riftmap.gate.baseline import Name
from riftmap.model.code import CodeModel
from riftmap.model.findings import Rename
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

_Span = tuple[str, int, int | None]


class Fingerprints:
    """Of the names in one model."""

    def __init__(self, model: CodeModel, tree: Tree) -> None:
        self._tree = tree
        self._spans: dict[Name, list[_Span]] = defaultdict(list)
        for name, file, first, last in model.entities.select("name", "file", "line", "end_line").iter_rows():
            self._spans["class", name].append((file, first - 1, last))
        for path, package, component in model.files.select("path", "package", "component").iter_rows():
            self._spans["file", path].append((path, 0, None))
            self._spans["package", package].append((path, 0, None))
            self._spans["component", component].append((path, 0, None))

    def __contains__(self, name: Name) -> bool:
        return name in self._spans

    def of(self, names: Iterable[Name]) -> dict[Name, str]:
        """Each file is read once. A name that the model lacks, such as a library's, gets no fingerprint."""
        wanted = defaultdict(list)
        for name in set(names):
            for file, first, last in self._spans.get(name, ()):
                wanted[file].append((name, first, last))
        lowest: dict[Name, np.ndarray] = {}
        for file, data in zip(wanted, self._tree.read(list(wanted)), strict=True):
            lines = (data or b"").replace(b"\0", b"").lower().splitlines()  # without zeros, UTF-16 reads as ASCII
            for name, first, last in wanted[file]:
                words = set(_WORD.findall(b" ".join(filter(_CODE_LINE.match, lines[first:last]))))
                words -= set(_WORD.findall(name[1].lower().encode(errors="replace")))
                hashes = np.frombuffer(b"".join(map(_hashes, words or [b""])), "<u4").reshape(-1, DIGITS).min(axis=0)
                lowest[name] = np.minimum(lowest.get(name, hashes), hashes)
        return {name: "".join(f"{value % 16:x}" for value in hashes.tolist()) for name, hashes in lowest.items()}


@lru_cache(maxsize=100_000)
def _hashes(word: bytes) -> bytes:
    return shake_128(word).digest(4 * DIGITS)


def overlap(mark: str, others: Collection[str]) -> np.ndarray:
    return _overlap(_digits([mark])[0], _digits(others))


def _digits(marks: Iterable[str]) -> np.ndarray:
    return np.frombuffer("".join(marks).encode(), np.uint8).reshape(-1, DIGITS)


def _overlap(digits: np.ndarray, others: np.ndarray) -> np.ndarray:
    agreeing = (others == digits).mean(axis=1)
    return np.asarray((agreeing - 1 / 16) / (1 - 1 / 16))  # one digit in 16 agrees by chance


def find_renames(gone: Mapping[Name, str], come: Mapping[Name, str]) -> list[Rename]:
    """Pairs names that left the code with names that are new to the baseline, one to one, the most alike first."""
    renames = []
    for level in sorted({level for level, _ in gone}):
        old, new = (sorted(name for each, name in names if each == level) for names in (gone, come))
        if not new:
            continue
        digits = _digits(come[level, name] for name in new)
        ends = np.array([_last_part(name, level) for name in new])
        pairs = []
        for name in old:
            alike = _overlap(_digits([gone[level, name]])[0], digits)
            same_end = ends == _last_part(name, level)
            near = np.flatnonzero(~same_end & (alike >= RENAMED))
            nearest = near[np.argsort(-alike[near], kind="stable")[:MAX_CANDIDATES]]
            for other in (*np.flatnonzero(same_end & (alike >= MOVED)), *nearest):
                pairs.append((-alike[other] - same_end[other], -_shared_parts(name, new[other]), name, new[other]))
        taken: set[str] = set()
        for _, _, before, after in sorted(pairs):
            if before not in taken and after not in taken:
                taken |= {before, after}
                renames.append(Rename(level, before, after))
    return sorted(renames)


def _last_part(name: str, level: str) -> str:
    return name.rpartition("/")[2].partition(".")[0] if level == "file" else _PARTS.split(name)[-1]


def _shared_parts(name: str, other: str) -> int:
    return len(set(_PARTS.split(name)) & set(_PARTS.split(other)))
