"""One project with all that it imports: first the properties, then the items, as MSBuild does it."""

import posixpath
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from riftmap.source.builds.build_xml import read_xml
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.csharp.msbuild.conditions import Holds, holds
from riftmap.source.languages.csharp.msbuild.globs import Glob, is_glob
from riftmap.source.languages.csharp.msbuild.properties import MAX_NESTING, UNKNOWN_TEXT, Properties, joined
from riftmap.support.paths import folder_of

_NAMES = re.compile(r"(?i).*\.(?:(?:cs|vb|fs)proj|props|targets|projitems)")
# Imports of the tools' and packages' own files, which name no project of the repository.
_OF_THE_TOOLS = re.compile(
    r"(?i)\$\((?:MSBuild(?:Tools|Bin|Extensions|SDKs)Path|VSToolsPath|\w*TargetsPath|NuGet|Pkg)"
    r"|(?:^|[\\/)])packages[\\/]|Microsoft\.[\w.]+\.(?:props|targets)$"
)


class BuildFiles:
    """MSBuild's files in a repository, each parsed once. They are often written where letter case does not count."""

    def __init__(self, files: SettingsFiles) -> None:
        self._files = files
        self.paths = [f"/{path}" for path in files.named(_NAMES)]
        self._spellings = {path.lower(): path for path in self.paths} | {path: path for path in self.paths}
        self._roots: dict[str, Element | None] = {}

    def spelling(self, path: str) -> str:
        """As the repository has it."""
        return self._spellings.get(path) or self._spellings.get(path.lower(), path)

    def exists(self, path: str) -> bool:
        """Whether the repository has such a file, in any letter case."""
        return UNKNOWN_TEXT not in path and self._files.text(self.spelling(path)[1:]) is not None

    def root(self, path: str, project: str) -> Element | None:
        """None for a file that is malformed, which counts if `project` has any source that is read."""
        if self._roots.get(path) is None:
            self._roots[path] = read_xml(self._files, path[1:], needed_by=project[1:])
        return self._roots[path]


@dataclass(frozen=True)
class BuildItem:
    """An element of an `ItemGroup`. `metadata` has its attributes and children, expanded, by names in lower case."""

    metadata: dict[str, str]
    is_certain: bool

    def listed(self, name: str) -> list[str]:
        """The parts of a list such as `Include="A;B"`."""
        return [part.strip() for part in self.metadata.get(name, "").split(";") if part.strip()]

    def says(self, name: str, value: str) -> bool:
        """Whether the metadata of that name is `value`, which is in lower case."""
        return self.metadata.get(name, "").strip().lower() == value


@dataclass(frozen=True)
class _ItemGroup:
    element: Element
    file: str
    around: Holds


class EvaluatedProject:
    """`is_complete` is false if a file that may hold references could not be read."""

    def __init__(self, path: str, files: BuildFiles) -> None:
        self.path = path
        self.folder = folder_of(path)
        self.properties = Properties(path, files.exists)
        self.is_complete = True
        self.sdks: list[str] = []
        self._files = files
        self._imported: set[str] = set()
        self._groups: list[_ItemGroup] = []
        self._import_nearest("Directory.Build.props")
        self._import(path, Holds.YES, depth=0)
        if self.properties.value("ImportDirectoryBuildTargets", only_certain=True).lower() != "false":
            self._import_nearest("Directory.Build.targets")

    def items(self, kind: str) -> list[BuildItem]:
        """Those of one kind, in order, unless their condition is sure to fail."""
        items = []
        for group in self._groups:
            elements = [element for element in group.element if element.tag.lower() == kind.lower()]
            if not elements:
                continue
            self.properties.enter(group.file)
            around = min(group.around, self._holds(group.element))
            for element in elements:
                if applies := min(around, self._holds(element)):
                    written = element.attrib | {child.tag: child.text or "" for child in element if self._holds(child)}
                    metadata = {name.lower(): self.properties.expand(text) for name, text in written.items()}
                    items.append(BuildItem(metadata, is_certain=applies == Holds.YES))
        return items

    def _holds(self, element: Element) -> Holds:
        return holds(element.get("Condition", ""), self.properties)

    def _import_nearest(self, name: str) -> None:
        if found := self.properties.file_above(self.folder, name):
            self._import(found, Holds.YES, depth=0)

    def _import(self, path: str, around: Holds, depth: int) -> None:
        path = self._files.spelling(path)
        if path in self._imported or not self._files.exists(path):
            return
        self._imported.add(path)
        root = self._files.root(path, self.path)
        if root is None:
            self.is_complete = False
        else:
            self.sdks += root.get("Sdk", "").split(";")
            self._read_children(root, path, around, depth)

    def _read_children(self, parent: Element, file: str, around: Holds, depth: int) -> None:
        if depth > MAX_NESTING:
            self.is_complete = False
            return
        for element in parent:
            self.properties.enter(file)
            if element.tag == "ItemGroup":  # its condition waits for the last value of every property
                self._groups.append(_ItemGroup(element, file, around))
            elif element.tag != "Target" and (applies := min(around, self._holds(element))):
                self._read(element, file, applies, depth + 1)

    def _read(self, element: Element, file: str, applies: Holds, depth: int) -> None:
        if element.tag == "PropertyGroup":
            for child in element:
                if is_set := min(applies, self._holds(child)):
                    self.properties.define(child.tag, child.text or "", is_certain=is_set == Holds.YES)
        elif element.tag == "Choose":
            for branch in element:
                self.properties.enter(file)
                is_taken = self._holds(branch)
                if min(applies, is_taken):
                    self._read_children(branch, file, min(applies, is_taken), depth)
                applies = min(applies, is_taken.negated())
        elif element.tag == "ImportGroup":
            self._read_children(element, file, applies, depth)
        elif element.tag == "Sdk" or "Sdk" in element.attrib:
            self.sdks.append(element.get("Sdk") or element.get("Name", ""))
        elif element.tag == "Import":
            self._read_import(element, file, applies, depth)

    def _read_import(self, element: Element, file: str, applies: Holds, depth: int) -> None:
        written = element.get("Project", "")
        may_be_missing = _OF_THE_TOOLS.search(written) or "exists" in element.get("Condition", "").lower()
        for name in filter(None, map(str.strip, self.properties.expand(written).split(";"))):
            path = joined(folder_of(file), name)
            if path.startswith(UNKNOWN_TEXT):  # such as `$(SolutionDir)`, which is a folder above
                path = self.properties.file_above(self.folder, posixpath.normpath(path[1:]).lstrip("/")) or path
            if is_glob(path) and UNKNOWN_TEXT not in path:
                for match in sorted(filter(Glob(path).matches, self._files.paths)):
                    self._import(match, applies, depth)
            elif self._files.exists(path):
                self._import(path, applies, depth)
            elif not may_be_missing:
                self.is_complete = False
