"""Which C# files see each other: those that one project compiles, and those of the projects that it references.

A set of projects is an integer with a bit for each.
"""

from riftmap.source.facts.outline import GLOBAL_USING, Import, Outline
from riftmap.source.languages.csharp.msbuild.globs import Glob, is_glob
from riftmap.source.languages.csharp.settings import CSharpProject, CSharpSettings
from riftmap.source.linking.job import Job
from riftmap.support.paths import folders_above

EVERY_PROJECT = -1


class Projects:
    """For each file, `homes` has the projects that it is part of, and `reach` those whose types it may name.

    Nothing is known of a file outside every project, so it sees all files and all see it.
    """

    def __init__(self, job: Job, outlines: list[Outline]) -> None:
        settings = job.settings(CSharpSettings)
        self._projects = settings.projects
        paths = [f"/{job.prefix}{path}" for path in job.paths]
        compilers = _Compilers(self._projects)
        self._owners = owners = [compilers.owners(path) for path in paths]
        reach = {numbers: self._reach(numbers) if numbers else EVERY_PROJECT for numbers in set(owners)}
        self.reach = [reach[numbers] for numbers in owners]
        self.homes = [
            _bits({*numbers, *compilers.enclosing(path)}) if numbers else EVERY_PROJECT
            for path, numbers in zip(paths, owners, strict=True)
        ]
        # The files outside every project share their global directives with the rest of their component.
        units = [numbers or (component.folder,) for numbers, component in zip(owners, job.components, strict=True)]
        written: dict[int | str, list[Import]] = {number: [*each.usings] for number, each in enumerate(self._projects)}
        for own_units, outline in zip(units, outlines, strict=True):
            for unit in own_units:
                written.setdefault(unit, []).extend(line for line in outline.imports if line.flags & GLOBAL_USING)
        shared = {own_units: [line for unit in own_units for line in written[unit]] for own_units in set(units)}
        self.global_usings = [shared[own_units] for own_units in units]
        for file, path in enumerate(paths):
            if not owners[file]:
                folders = (folder for folder in folders_above(path) if folder in settings.loose_usings)
                self.global_usings[file] = self.global_usings[file] + settings.loose_usings.get(next(folders, ""), [])

    def sees(self, file: int, other: int) -> bool:
        """A negative number stands for the class library."""
        return file < 0 or other < 0 or bool(self.reach[file] & self.homes[other])

    def always_compile(self, file: int, along_with: int) -> bool:
        """Whether every project that compiles the second file compiles the first."""
        return bool(self._owners[along_with]) and set(self._owners[along_with]).issubset(self._owners[file])

    def _reach(self, owners: tuple[int, ...]) -> int:
        own = [self._projects[number] for number in owners]
        pending = [number for project in own if project.is_transitive for number in project.references]
        followed = set(pending)
        for number in pending:
            passed_on = set(self._projects[number].passed_on) - followed
            followed |= passed_on
            pending += passed_on
        if any(self._projects[number].may_see_any for number in (*owners, *followed)):
            return EVERY_PROJECT
        return _bits({*owners, *followed, *(number for project in own for number in project.references)})


def _bits(numbers: set[int]) -> int:
    return sum(1 << number for number in numbers)


class _Compilers:
    """Finds the projects that compile a file."""

    def __init__(self, projects: list[CSharpProject]) -> None:
        self._by_folder: dict[str, list[int]] = {}
        self._by_path: dict[str, list[int]] = {}
        self._globs: dict[str, list[tuple[Glob, int]]] = {}
        self._removed = [[Glob(path) for path in project.removed] for project in projects]
        for number, project in enumerate(projects):
            if project.compiles_folder:
                self._by_folder.setdefault(project.folder, []).append(number)
            for path in project.included:
                if is_glob(path):
                    glob = Glob(path)
                    self._globs.setdefault(glob.folder, []).append((glob, number))
                else:
                    self._by_path.setdefault(path.lower(), []).append(number)

    def owners(self, path: str) -> tuple[int, ...]:
        """The nearest projects around it, and those that include it. A removed file that none includes stays put."""
        globs = (entry for folder in folders_above(path.lower()) for entry in self._globs.get(folder, ()))
        including = self._by_path.get(path.lower(), []) + [number for glob, number in globs if glob.matches(path)]
        nearest = next((self._by_folder[folder] for folder in folders_above(path) if folder in self._by_folder), [])
        kept = [number for number in nearest if not self._removes(number, path)]
        return tuple(sorted({*including, *kept} or nearest))

    def enclosing(self, path: str) -> list[int]:
        """A project also takes in the files of another that lies inside its folder, unless it removes them."""
        around = (number for folder in folders_above(path) for number in self._by_folder.get(folder, ()))
        return [number for number in around if not self._removes(number, path)]

    def _removes(self, number: int, path: str) -> bool:
        return any(glob.matches(path) for glob in self._removed[number])
