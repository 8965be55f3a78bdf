"""What every format comes down to."""

import math
import posixpath
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from riftmap.support.errors import RiftmapError

MAX_LINE = 2**31 - 1
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/|file:")


class Naming(Enum):
    """How a report spells its files."""

    PATH = auto()
    PACKAGE = auto()  # the JVM's package, with slashes, and the file's name
    IMPORT = auto()  # Go's import path and the file's name


class FunctionHit(NamedTuple):
    """A tool's own record of a function."""

    name: str
    line: int
    ran: bool


class BlockHit(NamedTuple):
    """Lines that run together, with the blank lines and comments between them."""

    line: int
    end_line: int
    ran: bool


@dataclass
class FileHits:
    """What was measured of one file. A line may be listed many times, and is covered if it ever `ran`.

    tests        those that ran each line; None unless the report names tests
    may_overrun  the compiler gives inlined code lines past the file's end
    """

    ran: "array[int]" = field(default_factory=lambda: array("i"))
    missed: "array[int]" = field(default_factory=lambda: array("i"))
    blocks: set[BlockHit] = field(default_factory=set)
    functions: set[FunctionHit] = field(default_factory=set)
    tests: dict[int, list[str]] | None = None
    may_overrun: bool = False

    def add_line(self, line: int, ran: bool) -> None:
        """Tools give line 0 to code that has no place."""
        if line > 0:
            (self.ran if ran else self.missed).append(line)

    def add(self, other: "FileHits") -> None:
        """Takes in another measurement of the same file."""
        self.ran = array("i", {*self.ran, *other.ran})
        self.missed = array("i", {*self.missed, *other.missed})
        self.may_overrun |= other.may_overrun
        self.blocks |= other.blocks
        self.functions |= other.functions
        if other.tests is not None:
            self.tests = self.tests or {}
            for line, names in other.tests.items():
                self.tests.setdefault(line, []).extend(names)

    def stated_lines(self) -> frozenset[int]:
        """The lines that the report gives by number, without those inside a block."""
        ends = (line for block in self.blocks for line in (block.line, block.end_line))
        return frozenset((*self.ran, *self.missed, *ends))

    def lines(self) -> dict[int, bool]:
        """Whether each measured line ran. Ask only when the blocks are known to lie within the file."""
        missed = dict.fromkeys((*self.missed, *self._in_blocks(ran=False)), False)
        return missed | dict.fromkeys((*self.ran, *self._in_blocks(ran=True)), True)

    def _in_blocks(self, ran: bool) -> Iterator[int]:
        reached = 0
        for block in sorted(block for block in self.blocks if block.ran == ran):
            yield from range(max(block.line, reached + 1), block.end_line + 1)
            reached = max(reached, block.end_line)


@dataclass
class Measurement:
    """A report, or a part of one whose paths belong together. Each relative path starts at one of the `roots`.

    `mixed` has the paths that came twice with different lines, as they do where several projects' reports were joined.
    """

    naming: Naming = Naming.PATH
    roots: list[str] = field(default_factory=list)
    files: dict[str, FileHits] = field(default_factory=dict)
    mixed: set[str] = field(default_factory=set)

    def file(self, path: str) -> FileHits:
        """The hits of a path as the report writes it, which are empty at first."""
        return self.files.setdefault(_plain(path), FileHits())

    def add_whole(self, path: str, hits: FileHits) -> None:
        """Takes in a measurement of all of a file."""
        known = self.file(path)
        if (lines := known.stated_lines()) and lines != hits.stated_lines():
            self.mixed.add(_plain(path))
        known.add(hits)

    def spellings(self, path: str) -> list[str]:
        """The full paths that a key of `files` may stand for."""
        if not self.roots or _ABSOLUTE.match(path):
            return [path]
        return list(dict.fromkeys(_plain(f"{root or '.'}/{path}") for root in self.roots))


def line_number(text: str) -> int:
    """Raises `ValueError` for anything else."""
    if abs(number := int(text)) > MAX_LINE:
        raise ValueError(text)
    return number


def has_run(count: str) -> bool:
    """Some tools write `1.0` or `1e+06`, and a counter that overflows is negative. Raises `ValueError`."""
    if math.isnan(number := float(count)):
        raise ValueError(count)
    return number != 0


def without_machine(test: str) -> str:
    """A test's name. If it starts with an absolute path, the folders are dropped."""
    file, separator, case = test.partition("::")
    file = file.replace("\\", "/")
    return (posixpath.basename(file) if _ABSOLUTE.match(file) else file) + separator + case


def malformed(path: Path, why: str, line: int = 0) -> RiftmapError:
    """The refusal of a report that is in a known format, but broken."""
    place = f"{path}, line {line}" if line else path
    return RiftmapError(f"{place}: {why}. Write the coverage report again.")


def _plain(path: str) -> str:
    return posixpath.normpath(re.sub(r"[\\/]+", "/", path.strip()))
