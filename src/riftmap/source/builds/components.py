"""Build units, from build files read as data."""

import json
import posixpath
import re
import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from riftmap.source.builds.build_xml import child_text, read_xml
from riftmap.source.builds.settings import SettingsFiles
from riftmap.support.paths import folder_of, folders_above

ROOT = "(root)"


class Component(Struct, frozen=True):
    """`folder` is empty or ends in a slash.

    `depends` holds the names of the packages that an npm or Python package asks for. What a Java module or a C# project
    sees is in the settings of those languages.
    """

    name: str
    folder: str
    language: str
    depends: tuple[str, ...] = ()


class _Manifest(NamedTuple):
    name: object = None
    depends: tuple[str, ...] = ()


def _maven(files: SettingsFiles, path: str) -> _Manifest:
    project = read_xml(files, path)
    return _Manifest() if project is None else _Manifest(child_text(project, "artifactId"))


def _gradle(files: SettingsFiles, path: str) -> _Manifest:
    return _Manifest()


def _npm(files: SettingsFiles, path: str) -> _Manifest:
    package = json.loads(files.text(path) or "")
    if not isinstance(package, dict):
        raise ValueError("not an object")
    groups = [package.get(group) for group in ("dependencies", "devDependencies", "peerDependencies")]
    return _Manifest(package.get("name"), tuple(name for group in groups for name in _table(group)))


def _pyproject(files: SettingsFiles, path: str) -> _Manifest:
    document = tomllib.loads(files.text(path) or "")
    project = _table(document.get("project") or _table(document.get("tool")).get("poetry"))
    requirements = project.get("dependencies", [])
    if not isinstance(requirements, list | dict):
        raise ValueError("`dependencies` is not a list")
    return _Manifest(project.get("name"), tuple(re.split(r"[^\w.-]", str(line))[0] for line in requirements))


def _setuptools(files: SettingsFiles, path: str) -> _Manifest:
    name = re.search(r"""\bname\s*=\s*["']([\w.-]+)["']""", files.text(path) or "")
    return _Manifest(name and name[1])


def _msbuild(files: SettingsFiles, path: str) -> _Manifest:
    return _Manifest(posixpath.basename(path).removesuffix(".csproj"))


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


_READERS: dict[str, tuple[str, Callable[[SettingsFiles, str], _Manifest]]] = {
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
    """Whether a file of this name marks a component."""
    return _build_kind(path) in _READERS


def read_components(files: SettingsFiles) -> list[Component]:
    """The components inside the tree. A build file that cannot be understood still marks one."""
    components: dict[tuple[str, str], Component] = {}
    folder_by_name: dict[str, str] = {}
    for path in sorted(files.named(_BUILD_FILE)):
        if not path.startswith(files.prefix):
            continue
        folder = folder_of(path).removeprefix(files.prefix)
        language, describe = _READERS[_build_kind(path)]
        try:
            manifest = describe(files, path)
        except (ValueError, RecursionError) as error:
            manifest = _Manifest()
            files.report_malformed(path, str(error))
        if (folder, language) in components:
            continue
        name = manifest.name.strip() if isinstance(manifest.name, str) else ""
        name = name or posixpath.basename(folder[:-1]) or ROOT
        if folder_by_name.get(name, folder) != folder:
            name = folder[:-1] or ROOT
        folder_by_name.setdefault(name, folder)
        components[folder, language] = Component(name, folder, language, manifest.depends)
    return list(components.values())


def assign_components(paths: list[str], language: str, components: list[Component]) -> list[Component]:
    """For each path the nearest component of its language, or else the nearest of any."""
    own = {component.folder: component for component in components if component.language == language}
    other = {component.folder: component for component in components}
    nearest: dict[str, Component] = {}
    for folder in set(map(folder_of, paths)):
        found = (table[place] for table in (own, other) for place in folders_above(folder) if place in table)
        nearest[folder] = next(found, Component(ROOT, "", language))
    return [nearest[folder_of(path)] for path in paths]
