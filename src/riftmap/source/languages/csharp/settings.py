"""What MSBuild's project files say: which files each project compiles, and which other projects it sees."""

import posixpath
from dataclasses import dataclass

from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.facts.outline import Import
from riftmap.source.languages.csharp.msbuild.evaluation import BuildFiles, BuildItem, EvaluatedProject
from riftmap.source.languages.csharp.msbuild.globs import Glob, is_glob
from riftmap.source.languages.csharp.msbuild.properties import UNKNOWN_TEXT, joined
from riftmap.source.languages.csharp.msbuild.usings import project_usings
from riftmap.support.paths import folder_of


class CSharpProject(Struct):
    """Paths start with a slash, at the repository's root. Other projects are given by their place in the list.

    compiles_folder     it compiles the files below its folder without naming them
    included, removed   the paths and wildcards of its `Compile` items
    passed_on           those of its `references` that a project which references it sees too
    is_transitive       it sees what its references pass on
    may_see_any         some of its references cannot be known without a build
    """

    folder: str
    compiles_folder: bool
    included: list[str]
    removed: list[str]
    references: list[int]
    passed_on: list[int]
    is_transitive: bool
    may_see_any: bool
    usings: list[Import]


class CSharpSettings(Struct):
    """`loose_usings` are for files outside every project, by the folder of the nearest `Directory.Build` file."""

    projects: list[CSharpProject]
    loose_usings: dict[str, list[Import]]


@dataclass(frozen=True)
class _Reference:
    """`target` is the path of a project file, perhaps with wildcards, or else the name of an assembly or a package."""

    target: str
    is_path: bool
    is_passed_on: bool


def read(files: SettingsFiles) -> CSharpSettings:
    """The projects in and above the tree, and all that they reference."""
    build_files = BuildFiles(files)
    evaluated: dict[str, EvaluatedProject] = {}
    references: dict[str, list[_Reference]] = {}
    pending = [path for path in build_files.paths if path.lower().endswith("proj")]
    for path in pending:
        if path not in evaluated:
            evaluated[path] = EvaluatedProject(path, build_files)
            references[path] = _references(evaluated[path])
            named = (build_files.spelling(each.target) for each in references[path] if each.is_path)
            pending += filter(build_files.exists, named)
    index = _ProjectIndex(list(evaluated.values()))
    folders = {folder_of(path) for path in build_files.paths if "/directory.build." in path.lower()}
    return CSharpSettings(
        projects=[_describe(project, references[path], index) for path, project in evaluated.items()],
        loose_usings={folder: project_usings(EvaluatedProject(folder, build_files)) for folder in sorted(folders)},
    )


def _references(project: EvaluatedProject) -> list[_Reference]:
    references: dict[str, _Reference] = {}
    for item in project.items("ProjectReference"):
        if item.is_certain:
            for path in _paths(project, item, "remove"):
                references.pop(path, None)
        excluded = _paths(project, item, "exclude")
        updated = [path for path in _paths(project, item, "update") if path in references and _is_private(item)]
        if not item.says("referenceoutputassembly", "false"):
            for path in _paths(project, item, "include") + updated:
                if path not in excluded:
                    references[path] = _Reference(path, is_path=True, is_passed_on=not _is_private(item))
    # An assembly or a package may be one that the repository builds.
    for item in project.items("Reference") + project.items("PackageReference"):
        assemblies = [name.partition(",")[0] for name in item.listed("include") + item.listed("hintpath")]
        for assembly in assemblies:
            name = posixpath.basename(assembly.replace("\\", "/")).lower().removesuffix(".dll").removesuffix(".exe")
            references[name] = _Reference(name, is_path=False, is_passed_on=not _is_private(item))
    return list(references.values())


def _paths(project: EvaluatedProject, item: BuildItem, name: str) -> list[str]:
    """The paths of items are relative to the project, whichever file they are written in."""
    return [joined(project.folder, path) for path in item.listed(name)]


def _is_private(item: BuildItem) -> bool:
    return item.is_certain and any(assets.lower() in ("all", "compile") for assets in item.listed("privateassets"))


class _ProjectIndex:
    def __init__(self, projects: list[EvaluatedProject]) -> None:
        self._paths = [project.path for project in projects]
        self._by_path = {path.lower(): number for number, path in enumerate(self._paths)}
        self._by_file_name: dict[str, list[int]] = {}
        self._by_output: dict[str, list[int]] = {}
        for number, project in enumerate(projects):
            self._by_file_name.setdefault(posixpath.basename(project.path).lower(), []).append(number)
            for name in ("MSBuildProjectName", "AssemblyName", "PackageId"):
                self._by_output.setdefault(project.properties.value(name).lower(), []).append(number)
        self._by_output.pop(UNKNOWN_TEXT, None)

    def find(self, reference: _Reference) -> list[int]:
        """Every project that a reference may mean. A path that leads nowhere is known by its last name."""
        target = reference.target.lower()
        if not reference.is_path:
            return self._by_output.get(target, [])
        if target in self._by_path:
            return [self._by_path[target]]
        name = posixpath.basename(target)
        if not is_glob(name):
            named = self._by_file_name.get(name, [])
            return self._matching(target, named) or named
        return self._matching(target, list(range(len(self._paths))))

    def _matching(self, pattern: str, numbers: list[int]) -> list[int]:
        glob = Glob(pattern)
        return [number for number in numbers if glob.matches(self._paths[number])]


def _describe(project: EvaluatedProject, references: list[_Reference], index: _ProjectIndex) -> CSharpProject:
    compiled = project.items("Compile")
    included = [path for item in compiled for path in _paths(project, item, "include")]
    # A path that is wholly unknown is most often a file that the build writes.
    included = [path for path in included if path.strip(UNKNOWN_TEXT)]
    removed = [path for item in compiled if item.is_certain for path in _paths(project, item, "remove")]
    setting = project.properties.value
    lists_its_files = not any(project.sdks) and any(path.startswith(project.folder) for path in included)
    has_defaults = "false" not in (setting("EnableDefaultCompileItems").lower(), setting("EnableDefaultItems").lower())
    found = {reference: index.find(reference) for reference in references}
    return CSharpProject(
        folder=project.folder,
        compiles_folder=project.path.lower().endswith(".csproj") and has_defaults and not lists_its_files,
        included=included,
        removed=[path for path in removed if UNKNOWN_TEXT not in path],
        references=sorted({number for numbers in found.values() for number in numbers}),
        passed_on=sorted({number for each, numbers in found.items() if each.is_passed_on for number in numbers}),
        is_transitive=setting("DisableTransitiveProjectReferences", only_certain=True).lower() != "true",
        may_see_any=not project.is_complete,
        usings=project_usings(project),
    )
