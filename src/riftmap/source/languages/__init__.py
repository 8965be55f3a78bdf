"""The table of languages.

Each package here has `syntax.read`, from one file's text to facts, and `linker.link`, from facts to links. One whose
linker needs the settings of a build also has `settings.read`, whose result comes to it as `Job.settings`.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import msgspec

if TYPE_CHECKING:
    from riftmap.source.facts import Needs
    from riftmap.source.links import Job, Links
    from riftmap.source.settings import SettingsFiles
    from riftmap.source.syntax import Parsed


class Language(NamedTuple):
    """Languages that share a `package` are linked together."""

    name: str
    package: str
    extensions: str


LANGUAGES = (
    Language("java", "java", "java"),
    Language("python", "python", "py pyi"),
    Language("c", "cfamily", "c h"),
    Language("cpp", "cfamily", "cc cpp cxx hh hpp hxx txx inl"),
    Language("csharp", "csharp", "cs"),
    Language("typescript", "typescript", "ts tsx mts cts"),
    Language("javascript", "typescript", "js jsx mjs cjs"),
)
_BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions.split()}


def language_of(path: str) -> Language | None:
    _, dot, extension = path.rpartition(".")
    return _BY_EXTENSION.get(extension.lower()) if dot else None


def reader_of(path: str) -> "Callable[[str, bytes, Needs], Parsed]":
    package = _BY_EXTENSION[path.rpartition(".")[2].lower()].package
    return import_module(f"{__name__}.{package}.syntax").read


def settings_of(package: str, files: "SettingsFiles") -> bytes:
    module = f"{__name__}.{package}.settings"
    return msgspec.msgpack.encode(import_module(module).read(files) if find_spec(module) else None)


def linker_of(package: str) -> "Callable[[Job], Links]":
    return import_module(f"{__name__}.{package}.linker").link
