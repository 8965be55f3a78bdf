"""`tsconfig.json` and `jsconfig.json`, each merged with what it extends."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.typescript.project.documents import read_json
from riftmap.source.languages.typescript.project.packages import (
    Packages,
    describe_manifest,
    mapped_targets,
    package_name,
)
from riftmap.source.languages.typescript.project.places import as_folder, is_relative, matches_any, place_in
from riftmap.support.paths import folder_of, folders_above, relative_to

MAX_EXTENDS = 100

_CONFIG = re.compile(r"[tj]sconfig(?:[.-][\w.-]*)?\.json")
_CONFIG_DIR = "${configDir}"
_CONDITIONS = frozenset({"node", "require", "types", "default"})
# Frameworks write a configuration into a hidden folder, such as `.nuxt`, and a checkout does not have it.
_BUILD_PRODUCT = re.compile(r"(?:^|/)(?:\.\w[^/]*|node_modules|dist|build|out|_*generated_*)/")


class CompilerProject(Struct):
    """What one configuration means. Its paths are places, and `include` and `exclude` are globs for files."""

    path: str
    base_url: str | None
    paths: dict[str, list[str]]
    root_dirs: list[str]
    root_dir: str | None
    outputs: list[str]
    suffixes: list[str]
    conditions: list[str]
    files: list[str]
    include: list[str]
    exclude: list[str]
    references: list[str]

    def includes(self, path: str) -> bool:
        """Whether the project compiles the file, going by `files`, `include` and `exclude`."""
        return path in self.files or (matches_any(self.include, path) and not matches_any(self.exclude, path))


# In these two shapes, null takes back what an extended file has set.
class _CompilerOptions(Struct, rename="camel"):
    base_url: str | UnsetType | None = UNSET
    paths: dict[str, list[str]] | UnsetType | None = UNSET
    root_dirs: list[str] | UnsetType | None = UNSET
    root_dir: str | UnsetType | None = UNSET
    out_dir: str | UnsetType | None = UNSET
    declaration_dir: str | UnsetType | None = UNSET
    module_suffixes: list[str] | UnsetType | None = UNSET
    custom_conditions: list[str] | UnsetType | None = UNSET


class _ProjectReference(Struct):
    path: str


class _ConfigFile(Struct, rename="camel"):
    extends: str | list[str] | None = None
    compiler_options: _CompilerOptions | None = None
    files: list[str] | UnsetType | None = UNSET
    include: list[str] | UnsetType | None = UNSET
    exclude: list[str] | UnsetType | None = UNSET
    references: list[_ProjectReference] | None = None


class _Option(Struct):
    """A value, and the folder of the file that sets it."""

    value: Any
    folder: str


def read_projects(files: SettingsFiles, packages: Packages) -> list[CompilerProject]:
    """Those that are named like a configuration, and those that they refer to."""
    reader = _ConfigReader(files, packages)
    projects: dict[str, CompilerProject] = {}
    for first in sorted(files.named(_CONFIG), key=lambda path: not files.governs_source(path)):
        waiting = [first]
        for path in waiting:
            if path not in projects and files.text(path) is not None:
                projects[path] = reader.project(path, needed_by=first)
                waiting += projects[path].references
    return list(projects.values())


class _ConfigReader:
    def __init__(self, files: SettingsFiles, packages: Packages) -> None:
        self._files = files
        self._packages = packages
        # A fault counts only if a project with source needs the file, so each file is read once for either case.
        self._merged: dict[tuple[str, bool], dict[str, _Option]] = {}

    def project(self, path: str, needed_by: str) -> CompilerProject:
        folder = folder_of(path)
        options = {name: each for name, each in self._options([path], needed_by).items() if each.value is not None}

        def locate(written: str, start: str) -> str:
            if written.startswith(_CONFIG_DIR):
                return place_in(folder, "./" + written.removeprefix(_CONFIG_DIR))
            return place_in(start, written)

        def values(name: str) -> list[Any]:
            value = options[name].value if name in options else []
            return [value] if isinstance(value, str) else value

        def places(name: str) -> list[str]:
            return [locate(written, options[name].folder) for written in values(name)]

        base_url = next(iter(places("base_url")), None)
        aliases = options.get("paths", _Option({}, folder))
        outputs = places("out_dir") + places("declaration_dir")
        include = places("include") if {"include", "files"} & options.keys() else [place_in(folder, "**")]
        exclude = places("exclude") if "exclude" in options else outputs
        references = [place_in(folder, each.path) for each in values("references")]
        return CompilerProject(
            path=path,
            base_url=base_url,
            paths={
                pattern: [locate(target, base_url or aliases.folder) + "/" * target.endswith("/") for target in targets]
                for pattern, targets in aliases.value.items()
            },
            root_dirs=list(map(as_folder, places("root_dirs"))),
            root_dir=next(map(as_folder, places("root_dir")), None),
            outputs=list(map(as_folder, outputs)),
            suffixes=values("module_suffixes"),
            conditions=values("custom_conditions"),
            files=places("files"),
            include=list(map(_file_glob, include)),
            exclude=[place_in(glob, "**") for glob in exclude],
            references=[each if each.endswith(".json") else place_in(each, "tsconfig.json") for each in references],
        )

    def _options(self, trail: list[str], needed_by: str) -> dict[str, _Option]:
        """Of the last file in `trail`, which the files before it extend."""
        path = trail[-1]
        key = path, self._files.governs_source(needed_by)
        if key in self._merged:
            return self._merged[key]
        config = read_json(self._files, path, _ConfigFile, needed_by)
        options: dict[str, _Option] = {}
        for written in [config.extends] if isinstance(config.extends, str) else config.extends or []:
            parent = self._extended(written, path, needed_by)
            if parent in trail or len(trail) > MAX_EXTENDS:
                why = f"`extends` runs in a circle, or through more than {MAX_EXTENDS} files"
                self._files.report_malformed(path, why, needed_by)
            elif parent is not None:
                options |= self._options([*trail, parent], needed_by)
        own = msgspec.structs.asdict(config) | msgspec.structs.asdict(config.compiler_options or _CompilerOptions())
        options |= {name: _Option(value, folder_of(path)) for name, value in own.items() if value is not UNSET}
        self._merged[key] = options
        return options

    def _extended(self, written: str, path: str, needed_by: str) -> str | None:
        """A package that is not installed is no fault, nor is a file that a build has yet to write."""
        folder = folder_of(path)
        if not is_relative(written):
            return self._first_present(self._in_packages(written, folder))
        place = place_in(folder, written)
        found = self._first_present([place, place + ".json", place_in(place, "tsconfig.json")])
        if found is None and not _BUILD_PRODUCT.search(relative_to(folder, place)):
            self._files.report_malformed(path, f"it extends {written}, which is not in the repository", needed_by)
        return found

    def _in_packages(self, specifier: str, folder: str) -> Iterator[str]:
        name = package_name(specifier)
        subpath = "." + specifier.removeprefix(name)
        linked = self._packages.linked(name, folder)
        installed = [f"{above}node_modules/{name}/" for above in folders_above(folder)]
        for home in installed if linked is None else [linked]:
            manifest = self._packages.by_folder.get(home)
            manifest = manifest or describe_manifest(home, read_json(self._files, home + "package.json", dict))
            targets = mapped_targets(manifest.exports, subpath, _CONDITIONS)
            targets += [manifest.tsconfig] if subpath == "." else [subpath]
            for target in filter(None, targets):
                yield place_in(home, target.removesuffix(".json") + ".json")
            yield place_in(home, subpath + "/tsconfig.json")

    def _first_present(self, places: Iterable[str]) -> str | None:
        inside = (place for place in places if not place.startswith(("../", "/")))
        return next((place for place in inside if self._files.text(place) is not None), None)


def _file_glob(written: str) -> str:
    """A last part without a wildcard may be a folder, which stands for all below it."""
    return written if {"*", "?"} & set(written.rpartition("/")[2]) else place_in(written, "**")
