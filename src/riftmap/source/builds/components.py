"""Build units: the parts of a tree that a build file marks."""

from typing import Any, NamedTuple

from msgspec import Struct

from riftmap.support.paths import folder_of, folders_above

ROOT = "(root)"


class Component(Struct, frozen=True):
    """`folder` is empty or ends in a slash.

    `depends` holds the names of the packages that it asks for, unless its language has that in its settings.
    """

    name: str
    folder: str
    language: str
    depends: tuple[str, ...] = ()


class Description(NamedTuple):
    """What a build file says of its component. A `name` that is no text counts as none."""

    name: object = None
    depends: tuple[str, ...] = ()


def as_table(value: object) -> dict[str, Any]:
    """A table of a JSON or TOML document. Anything else in its place counts as an empty one."""
    return value if isinstance(value, dict) else {}


def assign_components(paths: list[str], language: str, components: list[Component]) -> list[Component]:
    """For each path the nearest component of its language, or else the nearest of any."""
    own = {component.folder: component for component in components if component.language == language}
    other = {component.folder: component for component in components}
    nearest: dict[str, Component] = {}
    for folder in set(map(folder_of, paths)):
        found = (table[place] for table in (own, other) for place in folders_above(folder) if place in table)
        nearest[folder] = next(found, Component(ROOT, "", language))
    return [nearest[folder_of(path)] for path in paths]
