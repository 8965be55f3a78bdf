"""Metric tables from whatever users point at: files, folders of tables and source trees."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from riftmap.api.tabular import TableQuestions
from riftmap.support.errors import RiftmapError
from riftmap.support.text import counted

if TYPE_CHECKING:
    from riftmap.model.table import MetricTable

log = logging.getLogger("riftmap")

FEW_SCRIPTS = 10

Read = TypeVar("Read")

Paths: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


def gather_tables(paths: Sequence[Path], without: Path | None = None, **reading: Any) -> "list[MetricTable]":
    """A table for each file and source tree, and for each table in a folder of tables but `without`."""
    from riftmap.tables.read import read_table, table_files

    tables = []
    for path in paths:
        subject = TableQuestions(path, **reading)
        if not is_table_folder(path):
            tables.append(subject.source_table() if subject.is_source else read_table(path))
            continue
        others = [file for file in table_files(path) if not (without and file.exists() and file.samefile(without))]
        found = read_each(others, read_table)
        if not found:
            raise RiftmapError(f"{path} holds no other table that can be read. Give a folder of metric tables.")
        log.info("Read %s in %s.", counted(len(found), "table"), path)
        tables += found
    return tables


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
    from riftmap.tables.read import table_files

    return [*paths, *(file for path in paths for file in table_files(path))]


def is_table_folder(path: Path) -> bool:
    """Whether `path` is a folder with more tables than source files. A code base's nested fixtures do not count."""
    from riftmap.source.languages import language_of
    from riftmap.tables.read import table_files, visible_files

    tables = table_files(path) if path.is_dir() else []
    if not tables:
        return False
    sources = sum(language_of(file.name) is not None for file in visible_files(path))
    return sum(sources < FEW_SCRIPTS or table.parent == path for table in tables) > sources


def as_paths(paths: Paths) -> tuple[Path, ...]:
    return (Path(paths),) if isinstance(paths, str | os.PathLike) else tuple(map(Path, paths))
