"""Which file a module specifier means, in the order in which the TypeScript compiler and then the bundlers search."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from riftmap.source.facts.outline import REQUIRED, Import, Outline
from riftmap.source.languages.typescript.project.packages import Packages, best_match, mapped_targets, package_name
from riftmap.source.languages.typescript.project.places import as_folder, is_relative, place_in
from riftmap.source.languages.typescript.project.projects import CompilerProjects
from riftmap.source.languages.typescript.project.tsconfig import CompilerProject
from riftmap.source.languages.typescript.settings import ScriptSettings
from riftmap.source.languages.typescript.tools.builds import Build, Builds
from riftmap.source.languages.typescript.tools.globs import files_matching
from riftmap.source.languages.typescript.tools.known import absolute, place_of
from riftmap.source.languages.typescript.tools.react_native import SUFFIXES, PlatformFiles
from riftmap.source.languages.typescript.tools.requirejs import ModuleIds
from riftmap.source.languages.typescript.walking.flags import AMD_ID, BY_URL
from riftmap.source.linking.job import Job
from riftmap.support.paths import folder_of, folders_above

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

    def __init__(self, job: Job, outlines: list[Outline], platform: str) -> None:
        settings = job.settings(ScriptSettings)
        self.places = [job.prefix + path for path in job.paths]
        self.by_place = {place: file for file, place in enumerate(self.places)}
        self.packages = Packages(settings.manifests)
        self.projects = CompilerProjects(settings.projects, self.places)
        self.builds = Builds(settings.builds, self.packages)
        self.variants = PlatformFiles(self.places, self.packages)
        self.module_ids = ModuleIds(self.places, outlines)
        self._platform = platform
        self._by_file: dict[tuple[int, bool], ModuleSearch] = {}
        self._shared: dict[tuple[object, ...], ModuleSearch] = {}

    def find(self, line: Import, file: int) -> int | None:
        """The file that `file` gets for an import."""
        search = self._search(file, bool(line.flags & REQUIRED))
        if line.flags & BY_URL:
            return search.find_by_url(line.module)
        found = search.find_by_id(line.module) if line.flags & AMD_ID else search.find(line.module)
        if found is not None and not self.places[file].endswith(("ts", "tsx")):
            # JavaScript loads the code that a declaration file describes.
            return self.by_place.get(_as_script(self.places[found]), found)
        return found

    def matching(self, line: Import, file: int) -> list[int]:
        """The other files that a glob names."""
        search = self._search(file, is_required=False)
        found = files_matching(line, search.locate, self._sorted_places)
        return [self.by_place[place] for place in found if place != self.places[file]]

    def builds_of(self, file: int) -> list[Build]:
        """Those that it takes part in, the nearest first."""
        return self._search(file, is_required=False).builds

    def is_ours(self, specifier: str, file: int) -> bool:
        """Whether a specifier that leads to no file still means the project's code, and not a library."""
        if specifier.startswith((".", "/", "#", "@/", "~/")):
            return True
        targets = _redirected(specifier, self.builds_of(file))
        if any(place_of(target) and "node_modules" not in target for target in targets):
            return True
        return self.packages.linked(package_name(specifier), folder_of(self.places[file])) is not None

    @cached_property
    def _sorted_places(self) -> list[str]:
        return sorted(self.places)

    def _search(self, file: int, is_required: bool) -> "ModuleSearch":
        if (file, is_required) not in self._by_file:
            place = self.places[file]
            projects = self.projects.governing(place)
            mode = "require" if is_required or place.endswith(".cts") else "import"
            platform = self.variants.building(file, self._platform)
            key = folder_of(place), mode, platform, *(project.path for project in projects)
            if key not in self._shared:
                self._shared[key] = ModuleSearch(self, folder_of(place), projects, mode, platform)
            self._by_file[file, is_required] = self._shared[key]
        return self._by_file[file, is_required]


class ModuleSearch:
    """Resolves specifiers from one folder. A place that ends in a slash can only be a folder."""

    def __init__(
        self, resolver: Resolver, folder: str, projects: list[CompilerProject], mode: str, platform: str
    ) -> None:
        self.builds = resolver.builds.governing(folder)
        self._resolver = resolver
        self._packages = resolver.packages
        self._folder = folder
        self._projects = projects
        self._platform_suffixes = SUFFIXES[platform] if resolver.variants.varying else ("",)
        self._suffixes = [*(projects[0].suffixes if projects else ()), ""]
        self._conditions = frozenset(["types", "node", "default", mode, *(projects[0].conditions if projects else ())])
        self._found: dict[str, int | None] = {}
        self._found_by_id: dict[str, int | None] = {}

    def find(self, specifier: str) -> int | None:
        """For an `import` or a `require`."""
        if specifier not in self._found:
            self._found[specifier] = self._first(self._places(specifier.partition("?")[0]))
        return self._found[specifier]

    def find_by_url(self, path: str) -> int | None:
        """Unlike an import, a URL of a folder does not stand for its index."""
        path = re.split(r"(?<=.)[?#]", path)[0]
        places = [] if _MEANS_A_FOLDER.search(path) else [place_in(self._folder, path), *self._places(path)]
        return self._first_file(source for place in places for source in self._with_sources(place))

    def find_by_id(self, name: str) -> int | None:
        """As RequireJS does, or else as a bundler does that takes AMD."""
        if name not in self._found_by_id:
            places = () if is_relative(name) else self._resolver.module_ids.places_of(name, self._folder)
            found = self._first_file(places)
            self._found_by_id[name] = self.find(name) if found is None else found
        return self._found_by_id[name]

    def locate(self, folder: str) -> Iterator[str]:
        """The places that the folder at the start of a glob may be. It ends in a slash."""
        yield from self._places(folder)
        if folder.startswith("/"):  # without settings, the root is where the tool is run
            yield from (place_in(package.folder, "." + folder) for package in self._packages.around(self._folder)[:1])
            yield from (place_in(above, "." + folder) for above in reversed(folders_above(self._folder)))

    def _first_file(self, places: Iterable[str]) -> int | None:
        return next((file for file in map(self._as_file, places) if file is not None), None)

    def _first(self, places: Iterable[str], through_package: bool = True) -> int | None:
        by_place = self._resolver.by_place
        for place in places:
            for candidate in self._with_sources(place):
                found = None if place.endswith("/") else self._as_file(candidate)
                if found is None:
                    found = self._as_folder(candidate, through_package)
                if found is None:  # Vue CLI and Nuxt let an import leave out the extension of a component too
                    found = by_place.get(candidate + ".vue", by_place.get(candidate + "/index.vue"))
                if found is not None:
                    return found
        return None

    def _with_sources(self, place: str) -> Iterator[str]:
        place = posixpath.normpath(place)
        yield place
        yield from self._resolver.projects.sources_of(_as_script(place))

    def _as_file(self, place: str) -> int | None:
        for suffix in self._platform_suffixes:
            if (found := self._with_extension(place + suffix)) is not None:
                return found
        return None

    def _with_extension(self, place: str) -> int | None:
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
        if own := place_of(specifier):
            yield own + ending
            return
        if is_relative(specifier):
            place = place_in(self._folder, specifier)
            yield place + ending
            for project in self._projects:
                yield from (other + ending for other in _in_other_roots(place, project.root_dirs))
            yield from self._through_builds(specifier)
            return
        for project in self._projects:
            if match := best_match(project.paths, specifier):
                pattern, star = match
                yield from (target.replace("*", star, 1) or "./" for target in project.paths[pattern])
            elif project.base_url is not None:
                yield place_in(project.base_url, specifier) + ending
        yield from self._through_builds(specifier)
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

    def _through_builds(self, specifier: str) -> Iterator[str]:
        """A bundler's settings come after the compiler's, which say the same wherever both speak."""
        for target in _redirected(specifier, self.builds):
            if place := place_of(target):
                yield place
            elif is_relative(target):
                yield place_in(self._folder, target)
            else:
                yield from self._in_roots(target)
                yield from self._through_package(target)
        if not is_relative(specifier):
            yield from self._in_roots(specifier)

    def _in_roots(self, specifier: str) -> Iterator[str]:
        for build in self.builds:
            if specifier.startswith("/"):
                yield from [] if build.root is None else [place_in(build.root, "." + specifier)]
            else:
                named = [place_in(above, name) for name in build.search_names for above in folders_above(self._folder)]
                yield from (place_in(folder, specifier) for folder in (*build.search_folders, *named))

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


def _redirected(specifier: str, builds: list[Build]) -> list[str]:
    """By the nearest builds that have an alias for it. Several in one folder may each have their own."""
    found = [(build.folder, targets) for build in builds if (targets := build.redirected(specifier)) is not None]
    nearest = [target for folder, targets in found if folder == found[0][0] for target in targets]
    # The tools start a relative target at the importing file. Where that finds nothing, the settings' folder was meant.
    return nearest + [absolute(found[0][0] + target) for target in nearest if is_relative(target)]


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
