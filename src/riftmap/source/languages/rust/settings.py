"""Cargo's packages: where their crates start, and what the names of other crates mean in them."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from riftmap.source.builds.components import as_table
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.rust.vocabulary.cargo import CargoPackage, CargoTarget
from riftmap.support.paths import folder_of, folders_above

_MANIFEST = re.compile(r"Cargo\.toml")
# Of two entries with one name, the later wins.
_DEVELOPMENT_TABLES = ("dev_dependencies", "dev-dependencies")
_PRODUCT_TABLES = ("build_dependencies", "build-dependencies", "dependencies")


def read(files: SettingsFiles) -> list[CargoPackage]:
    """The packages in the tree and above it."""
    documents = {}
    for path, text in files.named(_MANIFEST).items():
        try:
            documents[folder_of(path)] = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            files.report_malformed(path, str(error))
    manifests = _CargoManifests(documents)
    return [manifests.package(folder) for folder, document in documents.items() if "package" in document]


class _CargoManifests:
    """Each is known by its folder."""

    def __init__(self, documents: dict[str, dict[str, Any]]) -> None:
        self._documents = documents
        self._folder_by_name = {self._name(folder): folder for folder in reversed(documents)}

    def package(self, folder: str) -> CargoPackage:
        root = self._workspace_root(folder)
        edition = self._table(folder, "package").get("edition", "2015")
        if isinstance(edition, dict):
            edition = self._table(root, "workspace", "package").get("edition")
        for_development = dict(self._dependencies(folder, root, _DEVELOPMENT_TABLES))
        for_product = dict(self._dependencies(folder, root, _PRODUCT_TABLES))
        late = set(for_development.values()) - set(for_product.values())
        return CargoPackage(
            folder=folder,
            library=self._library(folder),
            programs=list(self._programs(folder)),
            dependencies=for_development | for_product,
            for_development=sorted(place for place in late if place is not None),
            is_edition_2015=edition == "2015",
        )

    def _table(self, folder: str | None, *keys: str) -> dict[str, Any]:
        table = {} if folder is None else self._documents.get(folder, {})
        for key in keys:
            table = as_table(table.get(key))
        return table

    def _name(self, folder: str) -> str:
        return _text(self._table(folder, "package"), "name")

    def _library(self, folder: str) -> CargoTarget:
        table = self._table(folder, "lib")
        name = _text(table, "name") or self._name(folder)
        return CargoTarget(_as_identifier(name), posixpath.normpath(folder + (_text(table, "path") or "src/lib.rs")))

    def _programs(self, folder: str) -> Iterator[CargoTarget]:
        for kind in ("bin", "example", "test", "bench"):
            listed = self._table(folder).get(kind)
            for target in map(as_table, listed if isinstance(listed, list) else ()):
                if path := _text(target, "path"):
                    name = _as_identifier(_text(target, "name")) if kind == "bin" else ""
                    yield CargoTarget(name, posixpath.normpath(folder + path))
        if script := _text(self._table(folder, "package"), "build"):
            yield CargoTarget("", posixpath.normpath(folder + script))

    def _workspace_root(self, folder: str) -> str | None:
        if stated := _text(self._table(folder, "package"), "workspace"):
            return _folder_at(folder, stated)
        return next((above for above in folders_above(folder) if "workspace" in self._table(above)), None)

    def _dependencies(self, folder: str, root: str | None, kinds: tuple[str, ...]) -> Iterator[tuple[str, str | None]]:
        platforms = [self._table(folder), *map(as_table, self._table(folder, "target").values())]
        for kind in kinds:
            for platform in platforms:
                for key, entry in as_table(platform.get(kind)).items():
                    yield self._dependency(key, as_table(entry), folder, root)

    def _dependency(self, key: str, entry: dict[str, Any], folder: str, root: str | None) -> tuple[str, str | None]:
        if not entry.get("workspace"):
            place = self._place(key, entry, folder, root)
        elif root is None:  # only a part of the workspace is here
            place = self._folder_by_name.get(key)
        else:
            entry = self._table(root, "workspace", "dependencies", key)
            place = self._place(key, entry, root, root)
        if place is None or place not in self._documents:
            return _as_identifier(key), None
        return _as_identifier(key) if "package" in entry else self._library(place).name, place

    def _place(self, key: str, entry: dict[str, Any], folder: str, root: str | None) -> str | None:
        """The folder that a dependency names, or that a patch puts in place of a registry's package."""
        if path := _text(entry, "path"):
            return _folder_at(folder, path)
        patched_in = folder if root is None else root
        for patches in self._table(patched_in, "patch").values():
            if path := _text(as_table(as_table(patches).get(_text(entry, "package") or key)), "path"):
                return _folder_at(patched_in, path)
        return None


def _text(table: dict[str, Any], key: str) -> str:
    value = table.get(key)
    return value if isinstance(value, str) else ""


def _as_identifier(name: str) -> str:
    return name.replace("-", "_")


def _folder_at(folder: str, path: str) -> str:
    return f"{posixpath.normpath(folder + path)}/".removeprefix("./")
