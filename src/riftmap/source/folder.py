"""A folder on disk as a `Tree`. Links are never followed."""

import os
import stat
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from riftmap.model.tree import Listing, Omission
from riftmap.source.patterns import IgnoreFile
from riftmap.support.text import decode

MAX_READ_BYTES = 512 << 20
_NOT_CONTENT = frozenset({".git", ".hg", ".svn", "__pycache__"})
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class _Rules(NamedTuple):
    """An ignore file. It sees a path of the tree as `prefix + path[skip:]`."""

    patterns: IgnoreFile
    prefix: str
    skip: int


def _ignored(path: str, rules: tuple[_Rules, ...]) -> bool:
    for patterns, prefix, skip in reversed(rules):
        if (verdict := patterns.verdict(prefix + path[skip:])) is not None:
            return verdict
    return False


def _read_regular(path: str | Path) -> bytes | None:
    try:
        with open(os.open(path, _OPEN_FLAGS), "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            return file.read() if stat.S_ISREG(status.st_mode) and status.st_size <= MAX_READ_BYTES else None
    except (OSError, ValueError):
        return None


def _read_inside(folder: Path, path: str) -> bytes | None:
    place = Path(os.path.realpath(folder / path)) if "\0" not in path else folder
    return _read_regular(place) if place.is_relative_to(folder) else None


def _load_rules(file: str | Path, prefix: str, skip: int) -> tuple[_Rules, ...]:
    data = _read_regular(file)
    return (_Rules(IgnoreFile((decode(data) or "").splitlines()), prefix, skip),) if data else ()


class Folder:
    """Given a file, the tree holds that file alone."""

    def __init__(self, path: Path) -> None:
        path = path.resolve()
        self._root, self._only = (path, "") if path.is_dir() else (path.parent, path.name)
        self.name = _presentable(self._root.name)
        self.key = str(path)
        self._places: dict[str, str] = {}

    def listing(self) -> Listing:
        return self._listing

    def read(self, paths: Iterable[str]) -> Iterator[bytes | None]:
        for path in paths:
            if path in self._places:
                yield _read_regular(self._places[path])
            else:
                yield _read_inside(self._root, path)

    @cached_property
    def prefix(self) -> str:
        return "".join(f"{_presentable(part)}/" for part in self._root.relative_to(self._top).parts)

    def files_above(self) -> list[str]:
        folders = [folder for folder in self._root.parents if folder.is_relative_to(self._top)]
        files = (file for folder in folders for file in folder.iterdir() if not file.is_dir())
        return sorted(_presentable(file.relative_to(self._top).as_posix()) for file in files)

    def read_in_repository(self, paths: Iterable[str]) -> Iterator[bytes | None]:
        return (_read_inside(self._top, path) for path in paths)

    @cached_property
    def _top(self) -> Path:
        return next((top for top in (self._root, *self._root.parents) if os.path.exists(top / ".git")), self._root)

    @cached_property
    def _listing(self) -> Listing:
        if self._only:
            self._places[_presentable(self._only)] = self.key
            return Listing({_presentable(self._only): os.stat(self.key).st_size})
        sizes: dict[str, int] = {}
        omissions: list[Omission] = []
        pending = [(str(self._root), "", self._repository_rules())]
        while pending:
            place, folder, rules = pending.pop()
            try:
                entries = {entry.name: entry for entry in os.scandir(place) if entry.name not in _NOT_CONTENT}
                statuses = {name: entry.stat(follow_symlinks=False) for name, entry in entries.items()}
            except OSError as error:
                omissions.append(Omission(folder or "./", "unreadable", error.strerror or ""))
                continue
            if folder and "pyvenv.cfg" in entries:
                omissions.append(Omission(folder, "ignored", "a virtual environment"))
                continue
            if ".gitignore" in entries:
                rules += _load_rules(entries[".gitignore"].path, "", len(folder))
            for name, status in statuses.items():
                is_folder = stat.S_ISDIR(status.st_mode)
                path = folder + _presentable(name) + "/" * is_folder
                if rules and _ignored(path, rules):
                    omissions.append(Omission(path, "ignored", "by .gitignore"))
                elif name == "node_modules":
                    omissions.append(Omission(path, "ignored", "installed packages"))
                elif is_folder:
                    pending.append((entries[name].path, path, rules))
                elif stat.S_ISREG(status.st_mode):
                    sizes[path], self._places[path] = status.st_size, entries[name].path
                else:
                    omissions.append(Omission(path, "link" if stat.S_ISLNK(status.st_mode) else "not a regular file"))
        return Listing(dict(sorted(sizes.items())), tuple(sorted(omissions)))

    def _repository_rules(self) -> tuple[_Rules, ...]:
        """The rules that reach the root from the repository around it, unless they ignore the root itself."""
        folders = [self._root, *self._root.parents]
        top = next((index for index, folder in enumerate(folders) if os.path.exists(folder / ".git")), None)
        if top is None:
            return ()
        files = [(folders[top], ".git/info/exclude"), *((folder, ".gitignore") for folder in folders[top:0:-1])]
        rules: tuple[_Rules, ...] = ()
        for folder, name in files:
            rules += _load_rules(folder / name, "".join(f"{part}/" for part in self._root.relative_to(folder).parts), 0)
        if any(
            ignore.verdict(prefix[: cut + 1])
            for ignore, prefix, _ in rules
            for cut, mark in enumerate(prefix)
            if mark == "/"
        ):
            return ()
        return rules


def _presentable(name: str) -> str:
    """Bytes of a name that are not UTF-8 are spelt out."""
    return name if name.isascii() else os.fsencode(name).decode(errors="backslashreplace")
