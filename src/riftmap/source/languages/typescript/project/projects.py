"""Which `tsconfig.json` governs a file, and from which source the compiler writes an output file."""

import posixpath
from collections.abc import Iterator

from riftmap.source.languages.typescript.project.tsconfig import CompilerProject
from riftmap.support.paths import folder_of, folders_above

_FOUND_BY_NAME = ("tsconfig.json", "jsconfig.json")


class CompilerProjects:
    """`sources` are the places of all files that are read."""

    def __init__(self, projects: list[CompilerProject], sources: list[str]) -> None:
        self._sources = sources
        self._by_path = {project.path: project for project in projects}
        self._by_folder: dict[str, list[CompilerProject]] = {}
        self._by_output: dict[str, list[CompilerProject]] = {}
        for project in sorted(projects, key=lambda project: (len(project.path), project.path)):
            self._by_folder.setdefault(folder_of(project.path), []).append(project)
            for output in project.outputs:
                self._by_output.setdefault(output, []).append(project)
        self._reaching_out = [project for project in projects if _reaches_out(project)]
        self._families: dict[str, list[CompilerProject]] = {}
        self._source_roots: dict[str, list[str]] = {}

    def governing(self, path: str) -> list[CompilerProject]:
        """The project that an editor would pick. A file that none lists may still be imported into one near it."""
        nearer: list[CompilerProject] = []
        for folder in folders_above(path):
            if folder not in self._by_folder:
                continue
            owner = next((project for project in self._family(folder) if project.includes(path)), None)
            if owner:
                # A project that lists its entry files takes in all that they import.
                return [*(each for each in nearer if each.files), owner, *nearer]
            nearer = nearer or sorted(self._by_folder[folder], key=lambda project: not project.includes(path))
        return [*(project for project in self._reaching_out if project.includes(path)), *nearer]

    def _family(self, folder: str) -> list[CompilerProject]:
        """The projects that the folder's own configuration refers to, directly or not, and then that one."""
        if folder not in self._families:
            own = [folder + name for name in _FOUND_BY_NAME if folder + name in self._by_path]
            paths = list(own)
            seen = set(own)
            for path in paths:
                fresh = [each for each in self._by_path[path].references if each in self._by_path and each not in seen]
                seen.update(fresh)
                paths += fresh
            self._families[folder] = [self._by_path[path] for path in paths[len(own) :] + own]
        return self._families[folder]

    def sources_of(self, output: str) -> Iterator[str]:
        """The places that `output` may be compiled from, still with its own extension."""
        for folder in folders_above(output + "/"):
            for project in self._by_output.get(folder, ()):
                for root in self._roots(project):
                    yield posixpath.normpath(root + output[len(folder) :])

    def _roots(self, project: CompilerProject) -> list[str]:
        """`rootDir`, or else what the inputs have in common. Inputs that are not read can move that upwards."""
        if project.root_dir is not None:
            return [project.root_dir]
        if project.path not in self._source_roots:
            home = folder_of(project.path)
            within = "" if _reaches_out(project) else home
            near = (path for path in self._sources if path.startswith(within))
            inputs = [path for path in near if not path.endswith(".d.ts") and project.includes(path)]
            common = folder_of(posixpath.commonprefix(inputs or [home]))
            above = [folder for folder in folders_above(common)[1:] if folder.startswith(home)]
            self._source_roots[project.path] = [common, *above]
        return self._source_roots[project.path]


def _reaches_out(project: CompilerProject) -> bool:
    return not all(place.startswith(folder_of(project.path)) for place in project.include + project.files)
