"""The dependencies between Maven modules, with what each POM inherits from its parents."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from riftmap.source.builds.build_xml import child_text, read_xml
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.java.builds.classpath import ModuleNeed, Modules, closest_folder
from riftmap.support.paths import folder_of

MAX_PARENTS = 64
_MAX_PROPERTY_DEPTH = 8
_MAX_NAME_LENGTH = 1_000  # properties that repeat each other can grow without end
_PROPERTY = re.compile(r"\$\{(?:project\.|pom\.)?([^${}]+)\}")


class _Coordinates(NamedTuple):
    group: str
    artifact: str


@dataclass
class _Pom:
    """`lineage` is the POM's own root element and those of its parents, the nearest first."""

    folder: str
    lineage: list[Element]
    properties: dict[str, str] = field(default_factory=dict)

    def value(self, element: Element, name: str) -> str:
        """The text of a child, with the properties filled in."""
        text = child_text(element, name)
        for _ in range(_MAX_PROPERTY_DEPTH):
            if "${" not in text:
                break
            text = _PROPERTY.sub(lambda use: self.properties.get(use[1], use[0]), text)[:_MAX_NAME_LENGTH]
        return text

    def coordinates(self, element: Element) -> _Coordinates:
        return _Coordinates(group=self.value(element, "groupId"), artifact=self.value(element, "artifactId"))

    def inherited(self, path: str) -> list[Element]:
        return [element for project in self.lineage for element in project.iterfind(path)]


class _Reactor:
    """The POMs of a repository, by artifact and group."""

    def __init__(self, poms: list[_Pom]) -> None:
        self.by_folder = {pom.folder: pom for pom in poms}
        self._folders: dict[str, dict[str, list[str]]] = {}
        for pom in poms:
            group = pom.value(pom.lineage[0], "groupId") or pom.value(pom.lineage[0], "parent/groupId")
            artifact = pom.value(pom.lineage[0], "artifactId")
            self._folders.setdefault(artifact, {}).setdefault(group, []).append(pom.folder)

    def matching(self, group: str, artifact: str) -> list[str]:
        """A `*` matches any name, and so does a group that is not known."""
        artifacts = self._folders.values() if artifact == "*" else [self._folders.get(artifact, {})]
        return [
            folder
            for groups in artifacts
            for own_group, folders in groups.items()
            if group in (own_group, "*", "") or "${" in group + own_group
            for folder in folders
        ]

    def find(self, pom: _Pom, element: Element) -> str | None:
        """The folder of the module that an element of `pom` names."""
        return closest_folder(self.matching(*pom.coordinates(element)), pom.folder)


def read_maven_modules(files: SettingsFiles) -> Modules:
    """Every module that has a `pom.xml`."""
    projects = {folder_of(path): read_xml(files, path) for path in files.named(re.compile(r"pom\.xml"))}
    alone = [_with_properties(folder, [project]) for folder, project in projects.items() if project is not None]
    reactor = _Reactor(alone)
    poms = [_with_properties(pom.folder, _lineage(pom, reactor)) for pom in alone]
    reactor = _Reactor(poms)  # a name may hold a property that a parent defines
    return {pom.folder: _needs(pom, reactor) for pom in poms}


def _lineage(pom: _Pom, reactor: _Reactor) -> list[Element]:
    lineage = {pom.folder: pom.lineage[0]}
    while len(lineage) <= MAX_PARENTS and (parent := pom.lineage[0].find("parent")) is not None:
        folder = reactor.find(pom, parent)
        if folder is None or folder in lineage:
            break
        pom = reactor.by_folder[folder]
        lineage[folder] = pom.lineage[0]
    return list(lineage.values())


def _with_properties(folder: str, lineage: list[Element]) -> _Pom:
    pom = _Pom(folder, lineage)
    for defined in pom.inherited("properties/*"):
        pom.properties.setdefault(defined.tag, (defined.text or "").strip())
    for name in ("groupId", "artifactId"):
        of_parent = child_text(lineage[0], f"parent/{name}")
        pom.properties[f"parent.{name}"] = of_parent
        pom.properties[name] = child_text(lineage[0], name) or of_parent
    return pom


def _needs(pom: _Pom, reactor: _Reactor) -> list[ModuleNeed]:
    """Any profile may be the active one, so the dependencies of all of them count, after the others."""
    declared: dict[tuple[str, str], Element] = {}
    for dependency in pom.inherited("dependencies/*") + pom.inherited("profiles/*/dependencies/*"):
        if (folder := reactor.find(pom, dependency)) is not None:
            declared.setdefault((folder, pom.value(dependency, "type") or "jar"), dependency)
    if not declared:
        return []
    managed = {pom.coordinates(each): each for each in reversed(pom.inherited("dependencyManagement/dependencies/*"))}
    needs = []
    for (folder, _), dependency in declared.items():
        defaults = managed.get(pom.coordinates(dependency), dependency)
        scope = pom.value(dependency, "scope") or pom.value(defaults, "scope") or "compile"
        exclusions = dependency.findall("exclusions/*") or defaults.findall("exclusions/*")
        need = ModuleNeed(
            folder=folder,
            is_passed_on=scope == "compile" and pom.value(dependency, "optional") != "true",
            is_for_tests=scope in ("test", "runtime"),
            excluded=frozenset(other for each in exclusions for other in reactor.matching(*pom.coordinates(each))),
        )
        needs.append(need)
    return needs
