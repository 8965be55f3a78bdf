"""Build units, from build files read as data."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

from msgspec import Struct

from riftmap.source.settings import SettingsFiles

ROOT = "(root)"


class Component(Struct, frozen=True):
    """`folder` is empty or ends in a slash. `depends` holds the names of what it depends on."""

    name: str
    folder: str
    language: str
    depends: tuple[str, ...] = ()


_Described = tuple[object, list[str]]


def _maven(text: str) -> _Described:
    project = ElementTree.fromstring(text)
    needed = project.iterfind("{*}dependencies/{*}dependency/{*}artifactId")
    return project.findtext("{*}artifactId"), [(artifact.text or "").strip() for artifact in needed]


def _gradle(text: str) -> _Described:
    projects = re.findall(r"""project\s*\(\s*(?:path\s*[:=]\s*)?["']:?([\w:.-]+)["']""", text)
    return None, [project.rpartition(":")[2] for project in projects]


def _npm(text: str) -> _Described:
    package = json.loads(text)
    groups = ("dependencies", "devDependencies", "peerDependencies")
    return package.get("name"), [name for group in groups for name in package.get(group, ())]


def _pyproject(text: str) -> _Described:
    document = tomllib.loads(text)
    project: dict[str, Any] = document.get("project") or document.get("tool", {}).get("poetry", {})
    return project.get("name"), [re.split(r"[^\w.-]", line)[0] for line in project.get("dependencies", ())]


def _setuptools(text: str) -> _Described:
    name = re.search(r"""\bname\s*=\s*["']([\w.-]+)["']""", text)
    return name and name[1], []


def _msbuild(text: str) -> _Described:
    references = (item.get("Include", "") for item in ElementTree.fromstring(text).iterfind(".//{*}ProjectReference"))
    return None, [posixpath.basename(reference.replace("\\", "/")).removesuffix(".csproj") for reference in references]


_READERS: dict[str, tuple[str, Callable[[str], _Described]]] = {
    "pom.xml": ("java", _maven),
    "build.gradle": ("java", _gradle),
    "build.gradle.kts": ("java", _gradle),
    "package.json": ("typescript", _npm),
    "pyproject.toml": ("python", _pyproject),
    "setup.py": ("python", _setuptools),
    ".csproj": ("csharp", _msbuild),
}
_BUILD_FILE = re.compile("|".join([r".*\.csproj", *map(re.escape, _READERS)]))


def _build_kind(path: str) -> str:
    return ".csproj" if path.endswith(".csproj") else path.rpartition("/")[2]


def is_build_file(path: str) -> bool:
    return _build_kind(path) in _READERS


def read_components(files: SettingsFiles) -> list[Component]:
    """The components inside the tree. A build file that cannot be understood still marks one."""
    components: dict[tuple[str, str], Component] = {}
    for place, text in sorted(files.named(_BUILD_FILE).items()):
        if not place.startswith(files.prefix):
            continue
        path = place.removeprefix(files.prefix)
        folder = path[: path.rfind("/") + 1]
        language, describe = _READERS[_build_kind(path)]
        try:
            name, depends = describe(text.lstrip())
        except (ValueError, SyntaxError, AttributeError, TypeError, RecursionError) as error:
            name, depends = None, []
            files.report_malformed(place, str(error))
        if path.endswith(".csproj"):
            name = posixpath.basename(path).removesuffix(".csproj")
        if not isinstance(name, str) or not name.strip():
            name = posixpath.basename(folder[:-1]) or ROOT
        if any(other.name == name and other.folder != folder for other in components.values()):
            name = folder[:-1] or ROOT
        components.setdefault((folder, language), Component(name.strip(), folder, language, tuple(map(str, depends))))
    return list(components.values())


def assign_components(paths: list[str], language: str, components: list[Component]) -> list[Component]:
    """For each path the nearest component of its language, or else the nearest of any."""
    own = {component.folder: component for component in components if component.language == language}
    other = {component.folder: component for component in components}
    nearest: dict[str, Component] = {}
    for folder in {path[: path.rfind("/") + 1] for path in paths}:
        above = [*reversed([folder[: cut.end()] for cut in re.finditer("/", folder)]), ""]
        found = (table[place] for table in (own, other) for place in above if place in table)
        nearest[folder] = next(found, Component(ROOT, "", language))
    return [nearest[path[: path.rfind("/") + 1]] for path in paths]
