"""Folders of table files."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from riftmap.source.languages import language_of
from riftmap.support.errors import RiftmapError
from riftmap.tables.read import table_files, visible_files

log = logging.getLogger("riftmap")

FEW_SCRIPTS = 10

Read = TypeVar("Read")


def read_each(files: Sequence[Path], read: Callable[[Path], Read]) -> list[Read]:
    """What `read` makes of the files of a folder. One that it refuses is named and left out."""
    found = []
    for file in files:
        try:
            found.append(read(file))
        except RiftmapError as error:
            log.warning("Left out: %s", error if str(file) in str(error) else f"{file}: {error}")
    return found


def with_their_tables(paths: Sequence[Path]) -> list[Path]:
    """`paths`, and the table files in those that are folders."""
    return [*paths, *(file for path in paths for file in table_files(path))]


def is_table_folder(path: Path) -> bool:
    """Whether `path` is a folder with more tables than source files. A code base's nested fixtures do not count."""
    tables = table_files(path) if path.is_dir() else []
    if not tables:
        return False
    sources = sum(language_of(file.name) is not None for file in visible_files(path))
    return sum(sources < FEW_SCRIPTS or table.parent == path for table in tables) > sources
