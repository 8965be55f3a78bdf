"""What the manifests say of a Cargo package."""

from msgspec import Struct


class CargoTarget(Struct):
    """`path` is that of the crate's root, from the repository's."""

    name: str
    path: str


class CargoPackage(Struct):
    """`programs` are the other targets that the manifest lists. Cargo finds more by their places.

    `dependencies` has, for each name that code can use, the folder of a package of the repository, or else None.
    `for_development` has the folders of the packages that it depends on only for its tests, examples and benchmarks.
    """

    folder: str
    library: CargoTarget
    programs: list[CargoTarget]
    dependencies: dict[str, str | None]
    for_development: list[str]
    is_edition_2015: bool
