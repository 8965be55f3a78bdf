"""What a tool's settings add to the language, in one shape for all tools."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.facts.outline import Import
from riftmap.source.languages.typescript.project.packages import Packages
from riftmap.source.languages.typescript.project.places import as_folder
from riftmap.source.languages.typescript.tools.data import MAX_STEPS, BeyondLimits, DataReader
from riftmap.source.languages.typescript.tools.known import absolute, place_of, resolved
from riftmap.source.languages.typescript.tools.patterns import compiled
from riftmap.support.paths import folder_of, folders_above

SCRIPT_ENDING = r"\.[cm]?[jt]s"
TAG = "#"  # in front of a component's name, it makes the name that only a template's tag can use

_GROUP_REFERENCE = re.compile(r"\$([1-9&])")
_WORD_START = re.compile(r"(?:^|-)(\w)")


class AliasRule(IntEnum):
    """Which specifiers an alias stands for."""

    PREFIX = 0  # its name, and any path below that
    EXACT = 1
    WILDCARD = 2  # its `*` stands for any text
    REGEXP = 3


class BundlerAlias(Struct):
    """`targets` are specifiers or absolute paths, to be tried in turn. Without any, the module is left out."""

    name: str
    targets: list[str]
    rule: AliasRule = AliasRule.PREFIX

    def applied(self, specifier: str) -> list[str] | None:
        """What the specifier becomes. None if the alias is not for it."""
        if self.rule is AliasRule.REGEXP:
            pattern = compiled(self.name)
            match = pattern and pattern.search(specifier)
            return [_replaced(match, target) for target in self.targets] if match else None
        if self.rule is AliasRule.WILDCARD:
            before, _, after = self.name.partition("*")
            if not specifier.startswith(before) or not specifier[len(before) :].endswith(after):
                return None
            return [each.replace("*", specifier[len(before) :].removesuffix(after), 1) for each in self.targets]
        if specifier == self.name or (self.rule is AliasRule.PREFIX and specifier.startswith(self.name + "/")):
            return [target + specifier[len(self.name) :] for target in self.targets]
        return None


class Build(Struct):
    """One configuration. It holds in its `folder`, in its package, and wherever its aliases lead."""

    folder: str
    aliases: list[BundlerAlias] = []
    root: str | None = None  # the folder in which a specifier such as `/src/main` starts
    search_folders: list[str] = []  # where a bare specifier is looked for
    search_names: list[str] = []  # the same, for folders that may lie in any folder above the importing file
    provided: list[Import] = []  # what it imports into a file that uses the alias; for `*`, all that a module exports

    def redirected(self, specifier: str) -> list[str] | None:
        """By the first alias that is for the specifier, if any is."""
        return next((found for alias in self.aliases if (found := alias.applied(specifier)) is not None), None)


class ToolConfiguration(NamedTuple):
    """What a file of settings states. `reader` has the calls that it makes, and follows its functions."""

    folder: str
    working_folder: str  # that of its package
    values: dict[str, Any]
    reader: DataReader


class ToolFiles:
    """The settings that are scripts."""

    def __init__(self, files: SettingsFiles, packages: Packages) -> None:
        self.files = files
        self.packages = packages
        self.sources = sorted(files.sources)
        self._read: dict[str, list[ToolConfiguration]] = {}

    def configurations(self, name: str) -> Iterator[ToolConfiguration]:
        """Those in the files whose names match a pattern, up to their extension."""
        for path in self.files.named(re.compile(f"(?:{name}){SCRIPT_ENDING}")):
            yield from self.configurations_in(path)

    def configurations_in(self, path: str) -> list[ToolConfiguration]:
        """At least one, even if the file states nothing that can be read."""
        if path not in self._read:
            package = self.package_of(path)
            reader = DataReader(self.files.text, package)
            try:
                found = reader.configurations(path)
            except BeyondLimits:
                self.files.report_malformed(path, f"it takes more than {MAX_STEPS:,} steps to read")
                found = []
            self._read[path] = [ToolConfiguration(folder_of(path), package, each, reader) for each in found or [{}]]
        return self._read[path]

    def package_of(self, path: str) -> str:
        """The folder of the nearest `package.json`, or else the file's own."""
        return next((package.folder for package in self.packages.around(path)), folder_of(path))

    def users_of(self, library: str) -> list[str]:
        """The folders of the packages that depend on it."""
        return [folder for folder, manifest in self.packages.by_folder.items() if library in manifest.dependencies]


class Builds:
    """Tells which builds a file takes part in."""

    def __init__(self, builds: list[Build], packages: Packages) -> None:
        self._packages = packages
        self._by_folder: dict[str, list[Build]] = {}
        self._by_package: dict[str, list[Build]] = {}
        self._by_reach: dict[str, list[Build]] = {}
        for build in builds:
            self._by_folder.setdefault(build.folder, []).append(build)
            for package in packages.around(build.folder)[:1]:
                self._by_package.setdefault(package.folder, []).append(build)
        for together in self._by_folder.values():  # a bundler and its plugins
            targets = [target for build in together for alias in build.aliases for target in alias.targets]
            for folder in dict.fromkeys(folders_in_repository(targets)):
                self._by_reach.setdefault(folder, []).extend(together)

    def governing(self, folder: str) -> list[Build]:
        """The nearest first. A build whose settings lie elsewhere in the package counts as the package's."""
        above = folders_above(folder)
        own_package = [package.folder for package in self._packages.around(folder)[:1]]
        builds = []
        for each in above:
            builds += self._by_folder.get(each, [])
            builds += self._by_package.get(each, []) if each in own_package else []
        builds += [build for each in above for build in self._by_reach.get(each, [])]
        return list({id(build): build for build in builds}.values())


def folders_in_repository(paths: Iterable[str]) -> list[str]:
    """The folders that absolute paths name."""
    return [as_folder(place) for path in paths if (place := place_of(resolved(path))) is not None]


def folder_from(start: str, path: str) -> str:
    """The folder that a setting names, from the folder `start`. That one, if it lies outside the repository."""
    return next(iter(folders_in_repository([resolved(absolute(start), path)])), start)


def pascal_case(name: str) -> str:
    """`date-picker` and `datePicker` both stand for the component `DatePicker`."""
    return _WORD_START.sub(lambda start: start[1].upper(), name)


def camel_case(name: str) -> str:
    """`datePicker` for `date-picker`."""
    return name[:1] + pascal_case(name)[1:]


def component_import(name: str, place: str, flags: int = 0) -> Import:
    """What a build adds to a file whose template has the tag."""
    return Import(absolute(place), "default", TAG + pascal_case(name), 0, flags)


def _replaced(match: re.Match[str], replacement: str) -> str:
    """As JavaScript's `replace` has it."""

    def group(reference: re.Match[str]) -> str:
        number = 0 if reference[1] == "&" else int(reference[1])
        return match[number] or "" if number <= match.re.groups else reference[0]

    return match.string[: match.start()] + _GROUP_REFERENCE.sub(group, replacement) + match.string[match.end() :]
