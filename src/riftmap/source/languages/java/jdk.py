"""The table of JDK types that `scripts/make_jdk_table.py` writes: one outline for each package."""

from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import msgspec

from riftmap.source.facts.outline import Outline

TABLE = Path(__file__).with_name("jdk.zip")


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(TABLE.read_bytes()))  # in memory, because forked workers would share a file's position


@cache
def packages() -> frozenset[str]:
    return frozenset(_archive().namelist()) - {"modules"}


def outline_of(package: str) -> Outline:
    return msgspec.json.decode(_archive().read(package), type=Outline)


@cache
def exports() -> dict[str, list[str]]:
    """The packages that `import module` brings in, by module."""
    return msgspec.json.decode(_archive().read("modules"), type=dict[str, list[str]])
