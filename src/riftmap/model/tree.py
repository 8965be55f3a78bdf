"""A tree of files: a folder on disk, or a revision of a repository."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

UNSUPPORTED = "unsupported language"
# Why a folder is ignored although no line of git's says so.
INSTALLED = "installed packages"
VIRTUAL_ENVIRONMENT = "a virtual environment"


@dataclass(frozen=True, order=True, slots=True)
class Omission:
    """A file or folder that was left out or read only in part. A folder's path ends in a slash."""

    path: str
    reason: str
    detail: str = ""


@dataclass(frozen=True)
class Listing:
    """The size in bytes of each regular file, by relative path with forward slashes."""

    sizes: dict[str, int]
    omissions: tuple[Omission, ...] = ()


class Tree(Protocol):
    @property
    def name(self) -> str:
        """The root folder's own name."""

    @property
    def key(self) -> str:
        """Tells this tree's cache slots from those of other trees. Never shown."""

    @property
    def home(self) -> str:
        """The same for a folder and for its revisions, which share a store of facts. Never shown."""

    @property
    def prefix(self) -> str:
        """The way from the root of the repository around the tree to the tree: empty, or ending in a slash."""

    def listing(self) -> Listing: ...

    def blob_id(self, path: str) -> str | None:
        """Git's id of a file's content, if the tree knows that without reading the file."""

    def list_ignored(self, path: str) -> Listing:
        """What lies at a path that a listing names as ignored."""

    def read(self, paths: Iterable[str]) -> Iterator[bytes | None]:
        """The content of each path in turn, or None where it is missing or cannot be read."""

    def files_above(self) -> list[str]:
        """The files directly in the tree's folder and in those above it, by their paths from the repository's root."""

    def folders_in(self, folder: str) -> list[str]:
        """The folders directly in one of the repository, ignored or not. All paths start at the repository's root."""

    def read_in_repository(self, paths: Iterable[str]) -> Iterator[bytes | None]:
        """Like `read`, for paths from the repository's root."""

    def local_attributes(self) -> bytes:
        """The repository's `.git/info/attributes`."""


@dataclass(frozen=True)
class Selection:
    """Which files of a tree to read. Patterns follow the syntax of `.gitignore`."""

    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    with_tests: bool = False
    all_files: bool = False
