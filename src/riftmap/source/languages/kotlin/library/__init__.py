"""The little of Kotlin's libraries that types flow through. Each file is Kotlin, reduced to what linking needs.

A name in backticks lists several members of one shape. A type alias without parameters takes those of its class.
"""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from riftmap.source.facts.outline import Outline
from riftmap.source.languages.kotlin.reading.classes import read_file

STANDARD = "kotlin"
# Each file stands for all packages whose names start with that of its own.
_FILES = {STANDARD: "standard.txt", "kotlinx.coroutines": "coroutines.txt", "androidx": "compose.txt"}


@cache
def library_with(package: str) -> str:
    """The name of the library that has a package, or nothing."""
    return next((library for library in _FILES if f"{package}.".startswith(f"{library}.")), "")


@cache
def outline_of(library: str) -> Outline:
    """Its first declaration has its functions."""
    outline = read_file("library", Path(__file__).with_name(_FILES[library]).read_bytes()).outline
    for declaration in outline.declarations:
        declaration.members = [
            replace(member, name=name) for member in declaration.members for name in member.name.split(" ")
        ]
    return outline
