"""Where Python's packages lie."""

from msgspec import Struct


class ImportRoot(Struct):
    """What lies in `folder` is imported as part of `package`, which is empty at the top of the import path."""

    folder: str
    package: str


class PythonSettings(Struct):
    """`packages_above` are the names of the packages that hold the analysed folder, the outermost first."""

    roots: list[ImportRoot]
    packages_above: list[str]
