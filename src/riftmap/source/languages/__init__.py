"""The table of languages.

Each package here has `syntax.read`, from one file's text to facts, and `linker.link`, from facts to links. One whose
linker needs the settings of a build also has `settings.read`, whose result comes to it as `Job.settings`.
"""

from collections.abc import Callable
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import msgspec

if TYPE_CHECKING:
    from riftmap.source.builds.settings import SettingsFiles
    from riftmap.source.facts.outline import Needs
    from riftmap.source.facts.syntax import Parsed
    from riftmap.source.linking.job import Job
    from riftmap.source.linking.writer import Writer


class ImportStyle(Enum):
    """What an import names."""

    MODULE = "a file, by a dotted name"
    PATH = "a file, by its path"
    INCLUDE = "a file whose text is pasted in"
    NAMESPACE = "a namespace, which as a rule is a folder"


class Language(NamedTuple):
    """Languages that share a `package` are linked together. `title` is the name that people use."""

    name: str
    title: str
    package: str
    imports: ImportStyle
    extensions: str


LANGUAGES = (
    Language("java", "Java", "java", ImportStyle.NAMESPACE, "java"),
    Language("python", "Python", "python", ImportStyle.MODULE, "py pyi pyw"),
    Language("c", "C", "cfamily", ImportStyle.INCLUDE, "c h"),
    Language(
        "cpp", "C++", "cfamily", ImportStyle.INCLUDE, "cc cpp cxx c++ hh hpp hxx h++ txx inl ipp tcc tpp ino cppm ixx"
    ),
    Language("csharp", "C#", "csharp", ImportStyle.NAMESPACE, "cs"),
    Language("typescript", "TypeScript", "typescript", ImportStyle.PATH, "ts tsx mts cts"),
    Language("javascript", "JavaScript", "typescript", ImportStyle.PATH, "js jsx mjs cjs"),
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


def linker_of(package: str) -> "Callable[[Job], Writer]":
    return import_module(f"{__name__}.{package}.linker").link
