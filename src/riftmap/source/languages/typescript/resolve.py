"""Which file a module specifier means: relative paths, `tsconfig.json` and workspace packages."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from riftmap.source.links import Job

_EXTENSIONS = (".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
_SOURCES = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx", ".jsx"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_NOT_JSON = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])')
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:(?:dist|lib|build|out|esm|cjs|types)/)+")
_CONFIG = re.compile(r"[tj]sconfig[\w.-]*\.json")


def _load(text: str) -> dict[str, Any]:
    """`tsconfig.json` allows comments and trailing commas."""
    try:
        document = json.loads(_TRAILING_COMMA.sub(r"\1", _NOT_JSON.sub(r"\1", text)))
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _strings(value: object) -> Iterator[str]:
    """The targets of an `exports` or `paths` entry, under any condition."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def _mapped(table: object, name: str) -> Iterator[str]:
    """An exact key wins, then the pattern with the longest part before its `*`."""
    if not isinstance(table, dict):
        return
    yield from _strings(table.get(name))
    for pattern in sorted((key for key in table if "*" in key), key=lambda key: -key.index("*")):
        before, _, after = pattern.partition("*")
        if name.startswith(before) and name[len(before) :].endswith(after):
            middle = name[len(before) : len(name) - len(after)]
            yield from (target.replace("*", middle) for target in _strings(table[pattern]))


def _join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def package_name(specifier: str) -> str:
    return "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])


class Resolver:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.by_path = {path: file for file, path in enumerate(job.paths)}
        self.documents = {path: _load(text) for path, text in job.settings(dict[str, str]).items()}
        self.packages: dict[str, str] = {}
        self.configs: dict[str, list[str]] = {}
        for path in sorted(self.documents, key=lambda path: (path.count("/"), len(path), path)):
            folder, name = posixpath.split(path)
            if name == "package.json" and isinstance(declared := self.documents[path].get("name"), str):
                self.packages.setdefault(declared, folder)
            elif _CONFIG.fullmatch(name):
                self.configs.setdefault(folder, []).append(path)
        self._found: dict[tuple[str, str], int | None] = {}

    def find(self, specifier: str, file: int) -> int | None:
        key = specifier, posixpath.dirname(self.job.paths[file])
        if key not in self._found:
            places = self._places(specifier.partition("?")[0], key[1])
            self._found[key] = next((found for place in places if (found := self._file_at(place)) is not None), None)
        return self._found[key]

    def is_ours(self, specifier: str) -> bool:
        return specifier.startswith((".", "/", "#", "@/", "~/")) or package_name(specifier) in self.packages

    def _file_at(self, place: str, through_package: bool = True) -> int | None:
        stem, extension = posixpath.splitext(place)
        index = _join(place, "index")
        candidates = [stem + other for other in _SOURCES.get(extension, (extension,))]
        for path in (*candidates, *(base + each for base in (place, index) for each in _EXTENSIONS)):
            if path in self.by_path:
                return self.by_path[path]
        entries = (
            self._in_package(place, ".") if through_package and _join(place, "package.json") in self.documents else ()
        )
        return next((found for entry in entries if (found := self._file_at(entry, False)) is not None), None)

    def _places(self, specifier: str, folder: str) -> Iterator[str]:
        if specifier.startswith("."):
            yield _join(folder, specifier)
            return
        above = [folder]
        while above[-1]:
            above.append(posixpath.dirname(above[-1]))
        for config in next((self.configs[place] for place in above if place in self.configs), ()):
            options = self._options(config, 0)
            base = options.get("baseUrl")
            if "paths" in options:
                home, paths = options["paths"]
                yield from (_join(_join(*base) if base else home, target) for target in _mapped(paths, specifier))
            if base:
                yield _join(_join(*base), specifier)
        if specifier.startswith("#"):
            for place in above:
                imports = self.documents.get(posixpath.join(place, "package.json"), {}).get("imports")
                yield from self._with_sources(place, list(_mapped(imports, specifier)))
        name = package_name(specifier)
        if name in self.packages:
            yield from self._in_package(self.packages[name], "." + specifier[len(name) :])

    def _options(self, config: str, depth: int) -> dict[str, tuple[str, Any]]:
        """`baseUrl` and `paths`, each with the folder of the file that sets it."""
        document, folder = self.documents.get(config, {}), posixpath.dirname(config)
        options: dict[str, tuple[str, Any]] = {}
        for parent in _strings(document.get("extends")) if depth < 8 else ():
            name = package_name(parent)
            path = (
                _join(self.packages[name], "." + (parent[len(name) :] or "/tsconfig"))
                if name in self.packages
                else _join(folder, parent)
            )
            options |= self._options(path.removesuffix(".json") + ".json", depth + 1)
        own = document.get("compilerOptions")
        for key, kind in (("baseUrl", str), ("paths", dict)):
            if isinstance(own, dict) and isinstance(own.get(key), kind):
                options[key] = folder, own[key]
        return options

    def _in_package(self, folder: str, subpath: str) -> Iterator[str]:
        package = self.documents.get(_join(folder, "package.json"), {})
        exports = package.get("exports")
        is_table = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
        targets = list(_mapped(exports if is_table else {".": exports}, subpath))
        if subpath == ".":
            targets += _strings([package.get(key) for key in ("source", "types", "typings", "module", "main")])
        return self._with_sources(folder, [*targets, subpath if subpath != "." else "index"])

    def _with_sources(self, folder: str, targets: list[str]) -> Iterator[str]:
        """A package names its build output, which a checkout does not have. Its source lies under `src`."""
        yield from (_join(folder, target) for target in targets)
        for target in targets:
            rest = _BUILD_FOLDER.sub("", target).removesuffix(".d.ts")
            yield from (_join(_join(folder, "src"), rest), _join(folder, rest))
