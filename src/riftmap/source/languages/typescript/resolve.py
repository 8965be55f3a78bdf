"""Which file a module specifier means, in the order in which the TypeScript compiler searches."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from riftmap.source.languages.typescript.project.packages import Packages, best_match, mapped_targets, package_name
from riftmap.source.languages.typescript.project.places import as_folder, is_relative, place_in
from riftmap.source.languages.typescript.project.projects import CompilerProjects
from riftmap.source.languages.typescript.project.tsconfig import CompilerProject
from riftmap.source.languages.typescript.settings import ScriptSettings
from riftmap.source.linking.job import Job
from riftmap.support.paths import folder_of

_EXTENSIONS = (".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
_SOURCES = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx", ".ts", ".jsx"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_DECLARATION = re.compile(r"\.d\.([cm]?)ts$")
_BUILT_EXTENSION = re.compile(r"\.(?:d\.[cm]?ts|[cm]?js)$")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:(?:dist|lib|build|out|es|esm|cjs|types)/)+")
_MEANS_A_FOLDER = re.compile(r"(?:^|/)\.{0,2}$")


class Resolver:
    """Files that lie in one folder, belong to the same projects and load modules alike share one `ModuleSearch`."""

    def __init__(self, job: Job) -> None:
        settings = job.settings(ScriptSettings)
        self.places = [job.prefix + path for path in job.paths]
        self.by_place = {place: file for file, place in enumerate(self.places)}
        self.packages = Packages(settings.manifests)
        self.projects = CompilerProjects(settings.projects, self.places)
        self._by_file: dict[tuple[int, bool], ModuleSearch] = {}
        self._shared: dict[tuple[object, ...], ModuleSearch] = {}

    def find(self, specifier: str, file: int, is_required: bool) -> int | None:
        """The file that `file` gets for `specifier`, by `require` or else by `import`."""
        found = self._search(file, is_required).find(specifier)
        if found is not None and not self.places[file].endswith(("ts", "tsx")):
            # JavaScript loads the code that a declaration file describes.
            return self.by_place.get(_as_script(self.places[found]), found)
        return found

    def is_ours(self, specifier: str, file: int) -> bool:
        """Whether a specifier that leads to no file still means the project's code, and not a library."""
        if specifier.startswith((".", "/", "#", "@/", "~/")):
            return True
        return self.packages.linked(package_name(specifier), folder_of(self.places[file])) is not None

    def _search(self, file: int, is_required: bool) -> "ModuleSearch":
        if (file, is_required) not in self._by_file:
            place = self.places[file]
            projects = self.projects.governing(place)
            mode = "require" if is_required or place.endswith(".cts") else "import"
            key = folder_of(place), mode, *(project.path for project in projects)
            if key not in self._shared:
                self._shared[key] = ModuleSearch(self, folder_of(place), projects, mode)
            self._by_file[file, is_required] = self._shared[key]
        return self._by_file[file, is_required]


class ModuleSearch:
    """Resolves specifiers from one folder. A place that ends in a slash can only be a folder."""

    def __init__(self, resolver: Resolver, folder: str, projects: list[CompilerProject], mode: str) -> None:
        self._resolver = resolver
        self._packages = resolver.packages
        self._folder = folder
        self._projects = projects
        self._suffixes = [*(projects[0].suffixes if projects else ()), ""]
        self._conditions = frozenset(["types", "node", "default", mode, *(projects[0].conditions if projects else ())])
        self._found: dict[str, int | None] = {}

    def find(self, specifier: str) -> int | None:
        if specifier not in self._found:
            self._found[specifier] = self._first(self._places(specifier.partition("?")[0]))
        return self._found[specifier]

    def _first(self, places: Iterable[str], through_package: bool = True) -> int | None:
        for place in places:
            for candidate in self._with_sources(place):
                found = None if place.endswith("/") else self._as_file(candidate)
                if found is None:
                    found = self._as_folder(candidate, through_package)
                if found is not None:
                    return found
        return None

    def _with_sources(self, place: str) -> Iterator[str]:
        place = posixpath.normpath(place)
        yield place
        yield from self._resolver.projects.sources_of(_as_script(place))

    def _as_file(self, place: str) -> int | None:
        stem, written = posixpath.splitext(place)
        by_place = self._resolver.by_place
        for base, extensions in ((stem, _SOURCES.get(written, (written,))), (place, _EXTENSIONS)):
            for extension in extensions:
                for suffix in self._suffixes:
                    if base + suffix + extension in by_place:
                        return by_place[base + suffix + extension]
        return None

    def _as_folder(self, place: str, through_package: bool) -> int | None:
        folder = as_folder(place)
        manifest = self._packages.by_folder.get(folder) if through_package else None
        if manifest is None:
            return self._as_file(folder + "index")
        return self._first(_in_package(folder, [*manifest.entries, "index"]), through_package=False)

    def _places(self, specifier: str) -> Iterator[str]:
        ending = "/" if _MEANS_A_FOLDER.search(specifier) else ""
        if is_relative(specifier):
            place = place_in(self._folder, specifier)
            yield place + ending
            for project in self._projects:
                yield from (other + ending for other in _in_other_roots(place, project.root_dirs))
            return
        for project in self._projects:
            if match := best_match(project.paths, specifier):
                pattern, star = match
                yield from (target.replace("*", star, 1) or "./" for target in project.paths[pattern])
            elif project.base_url is not None:
                yield place_in(project.base_url, specifier) + ending
        if not specifier.startswith("#"):
            yield from self._through_package(specifier)
            return
        for manifest in self._packages.around(self._folder):
            if manifest.imports is not None:
                targets = mapped_targets(manifest.imports, specifier, self._conditions)
                yield from _in_package(manifest.folder, [target for target in targets if is_relative(target)])
                for target in targets:
                    yield from self._through_package(target)
                break

    def _through_package(self, specifier: str) -> Iterator[str]:
        name = package_name(specifier)
        home = self._packages.linked(name, self._folder)
        if home is None:
            return
        subpath = "." + specifier.removeprefix(name)
        manifest = self._packages.by_folder.get(home)
        targets = mapped_targets(manifest.exports, subpath, self._conditions) if manifest else []
        yield from _in_package(home, targets)
        yield from [home or "./"] if subpath == "." else _in_package(home, [subpath])


def _as_script(place: str) -> str:
    return _DECLARATION.sub(r".\1js", place)


def _in_other_roots(place: str, roots: list[str]) -> list[str]:
    """`rootDirs` are one folder to the compiler."""
    own = max((root for root in roots if (place + "/").startswith(root)), key=len, default=None)
    return [] if own is None else [place_in(root, place[len(own) :]) for root in roots if root != own]


def _in_package(folder: str, targets: list[str]) -> Iterator[str]:
    """A package names its build output. If no `outDir` explains that, a bundler has made it, mostly from `src`."""
    yield from (place_in(folder, target) for target in targets)
    for target in targets:
        rest = _BUILT_EXTENSION.sub("", _BUILD_FOLDER.sub("", target))
        yield place_in(folder + "src/", rest)
        yield place_in(folder, rest)
