"""The dependencies between Gradle projects, as far as the text of the scripts shows them. No script is run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.java.builds.classpath import ModuleNeed, Modules, closest_folder
from riftmap.support.paths import folder_of, folders_above

_SCRIPT = re.compile(r"(.+)\.gradle(?:\.kts)?")
_STRING = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+\''''
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//.*|/\*[\s\S]*?(?:\*/|\Z)")
_PROJECT = r"""\bproject\s*+\(?\s*+(?:path\s*+[:=]\s*+)?["'](?P<path>[^"'\n]*+)["']"""
_TOKEN = re.compile(
    rf"{_PROJECT}(?:\s*+\)\s*+(?P<opens>\{{))?"
    r"|\bprojects(?P<accessor>(?:\.\w++)++)"
    r"|\b(?P<block>subprojects|allprojects|dependencies|constraints)\s*+\{"
    r"""|["']?\b(?P<configuration>\w*(?:[aA]pi|[iI]mplementation|[cC]ompile|[rR]untime|Processor)(?:Only)?)\b["']?"""
    rf"|(?P<brace>[{{}}])|{_STRING}"
)
_INCLUDE = re.compile(r"""\binclude\s*+\(?((?:\s*+["'][^"'\n]*+["']\s*+,?)++)""")
_PROJECT_DIR = re.compile(rf"""{_PROJECT}\s*+\)\s*+\.projectDir\s*+=[^"'\n]*+["'](?P<folder>[^"'\n]*+)["']""")
_PROJECT_NAME = re.compile(rf"""{_PROJECT}\s*+\)\s*+\.name\s*+=\s*+["'](?P<name>[^"'\n]*+)["']""")
_PASSED_ON = frozenset({"api", "compileOnlyApi", "compile"})
_FOR_PRODUCT = _PASSED_ON | {"implementation", "compileOnly", ""}


def _key(names: list[str]) -> str:
    """The same for `:foo-bar:baz`, `:foo_bar:baz` and their accessor, `projects.fooBar.baz`."""
    return ":".join(re.sub("[-_]", "", name).lower() for name in names if name)


class _Build:
    """The projects under one settings file. `folders` has the folder of each, by its `_key`."""

    def __init__(self, root: str, settings: str, script_folders: list[str]) -> None:
        self.root = root
        self.folders = {_key(folder.removeprefix(root).split("/")): folder for folder in [root, *script_folders]}
        for listed in _INCLUDE.findall(settings):
            for path in re.findall(r"""["']([^"'\n]*)["']""", listed):
                self.folders[_key(re.split("[:/]", path))] = self._inside(path.replace(":", "/"))
        for moved in _PROJECT_DIR.finditer(settings):
            place = re.sub(r"\$\{[^{}]*\}|\$[\w.]+", "", moved["folder"])  # `$rootDir/libs/core`
            self.folders[_key(moved["path"].split(":"))] = self._inside(place)
        for renamed in _PROJECT_NAME.finditer(settings):
            names = renamed["path"].split(":")
            if folder := self.folders.get(_key(names)):
                self.folders[_key([*names[:-1], renamed["name"]])] = folder
        self._keys = {folder: key for key, folder in self.folders.items()}
        self._by_last_name: dict[str, list[str]] = {}
        for folder in self._keys:
            self._by_last_name.setdefault(_key(folder.split("/")[-2:]), []).append(folder)

    def _inside(self, place: str) -> str:
        return f"{posixpath.normpath(f'/{self.root}{place}')}/".lstrip("/")

    def at_path(self, path: str, current: str) -> str | None:
        """The folder of the project that `project(path)` means in the one in the folder `current`."""
        names = path.split(":")
        start = [] if path.startswith(":") else self._keys.get(current, "").split(":")
        return self.folders.get(_key(start + names), self._named(names[-1], current))

    def at_accessor(self, accessor: str, current: str) -> str | None:
        """The same for what follows `projects`."""
        names = accessor.removesuffix(".path").removesuffix(".dependencyProject").split(".")
        return self.folders.get(_key(names), self._named(names[-1], current))

    def _named(self, name: str, current: str) -> str | None:
        """The settings may compute where a project lies. Its folder most often has its name."""
        return closest_folder(self._by_last_name.get(_key([name]), []), current)


@dataclass(frozen=True)
class _Block:
    """`projects` are the folders of those that a block of a script configures."""

    projects: list[str]
    is_dependencies: bool = False


def read_gradle_modules(files: SettingsFiles) -> Modules:
    """Every project that has a build script or that a settings file includes."""
    settings: dict[str, str] = {}
    scripts: dict[str, str] = {}
    for path, text in files.named(_SCRIPT).items():
        folder = folder_of(path)
        name = _SCRIPT.sub(r"\1", posixpath.basename(path))
        if name in ("settings", "build", posixpath.basename(folder[:-1])):
            table = settings if name == "settings" else scripts
            table[folder] = table.get(folder, "") + _STRING_OR_COMMENT.sub(r"\1", text) + "\n"
    by_root: dict[str, list[str]] = {root: [] for root in settings}
    for folder in scripts:
        by_root.setdefault(next((root for root in folders_above(folder) if root in settings), ""), []).append(folder)
    modules: Modules = {}
    for root, folders in by_root.items():
        build = _Build(root, settings.get(root, ""), folders)
        for folder in build.folders.values():
            modules.setdefault(folder, [])
        for folder in folders:
            for project, need in _needs(scripts[folder], folder, build):
                modules.setdefault(project, []).append(need)
    return modules


def _needs(script: str, folder: str, build: _Build) -> Iterator[tuple[str, ModuleNeed]]:
    """Each dependency that a script declares, after the folder of the project that it is for."""
    blocks = [_Block([folder])]
    configuration = ""
    for token in _TOKEN.finditer(script):
        around = blocks[-1]
        needed = None
        if token["path"] is not None:
            needed = build.at_path(token["path"], folder)
        elif token["accessor"]:
            needed = build.at_accessor(token["accessor"], folder)
        if token["opens"] and not around.is_dependencies:
            blocks.append(_Block([] if needed is None else [needed]))
        elif token["opens"] or token["brace"] == "{":
            blocks.append(around)
        elif token["block"]:
            blocks.append(_open_block(token["block"], around, folder, build))
            configuration = ""
        elif token["brace"] and len(blocks) > 1:
            blocks.pop()
        configuration = token["configuration"] or configuration
        if needed is not None and around.is_dependencies:
            need = ModuleNeed(needed, configuration in _PASSED_ON, is_for_tests=configuration not in _FOR_PRODUCT)
            yield from ((project, need) for project in around.projects)


def _open_block(name: str, around: _Block, folder: str, build: _Build) -> _Block:
    if name == "dependencies":
        return _Block(around.projects, is_dependencies=True)
    if name == "constraints":  # they only choose versions
        return _Block([], is_dependencies=True)
    below = [other for other in dict.fromkeys(build.folders.values()) if other.startswith(folder)]
    return _Block([other for other in below if other != folder or name == "allprojects"])
