"""The `package.json` files of a repository, and which of them a package manager would link for a name."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.typescript.project.documents import read_json
from riftmap.source.languages.typescript.project.places import as_folder, is_relative, matches_any, place_in
from riftmap.source.languages.typescript.project.versions import satisfies
from riftmap.support.paths import folder_of, folders_above

_MANIFEST = re.compile(r"package\.json")
_WORKSPACE_FILE = re.compile(r"pnpm-workspace\.yaml|lerna\.json|rush\.json")
_PNPM_PACKAGES = re.compile(r"""^["']?packages["']? *:(.*(?:\n(?:[ \t#\]-].*)?$)*)""", re.MULTILINE)
_YAML_ITEM = re.compile(r"""#.*|"([^"\n]*)"|'([^'\n]*)'|([^\s,\[\]-][^\s,\]]*)""")
_PATH_PROTOCOL = re.compile(r"(?:file|link|portal):|workspace:(?=\.)")
_ALIAS = re.compile(r"(?:npm:|workspace:(?=.+@))(?P<name>@?[^@]+)@?(?P<range>.*)")
# Of several groups that name a package, the last says what is installed.
_DEPENDENCY_GROUPS = ("peerDependencies", "devDependencies", "dependencies", "optionalDependencies")
_ENTRY_FIELDS = ("source", "types", "typings", "module", "main")
_NODE_MODULES = frozenset(
    """assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
    events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
    string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib""".split()
)


class Manifest(Struct):
    """One `package.json`. `workspace` is the folder of the workspace that it is a member of, if any."""

    folder: str
    name: str
    version: str
    dependencies: dict[str, str]
    entries: list[str]
    exports: Any
    imports: Any
    tsconfig: str
    workspace: str | None = None


class _Lerna(Struct):
    packages: list[str] | None = None


class _RushProject(Struct, rename="camel"):
    project_folder: str


class _Rush(Struct):
    projects: list[_RushProject] = []


def package_name(specifier: str) -> str:
    """The specifier without its path inside the package."""
    return "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])


def read_manifests(files: SettingsFiles) -> list[Manifest]:
    """Outer ones come first."""
    manifests = []
    workspaces: dict[str, list[str]] = {}
    for path in files.named(_MANIFEST):
        document = read_json(files, path, dict)
        manifests.append(describe_manifest(folder_of(path), document))
        listed = document.get("workspaces")
        workspaces[folder_of(path)] = _texts(listed.get("packages") if isinstance(listed, dict) else listed)
    for path, text in files.named(_WORKSPACE_FILE).items():
        workspaces.setdefault(folder_of(path), []).extend(_member_globs(files, path, text))
    for manifest in manifests:
        roots = (root for root in folders_above(manifest.folder) if root in workspaces)
        manifest.workspace = next((root for root in roots if _is_member(manifest, root, workspaces[root])), None)
    return manifests


def describe_manifest(folder: str, document: dict[str, Any]) -> Manifest:
    """As in npm, a field of the wrong type counts as missing."""

    def text(field: str) -> str:
        return value if isinstance(value := document.get(field), str) else ""

    groups = [group for field in _DEPENDENCY_GROUPS if isinstance(group := document.get(field), dict)]
    return Manifest(
        folder=folder,
        name=text("name"),
        version=text("version"),
        dependencies={name: wanted for group in groups for name, wanted in group.items() if isinstance(wanted, str)},
        entries=list(filter(None, map(text, _ENTRY_FIELDS))),
        exports=_targets_only(document.get("exports")),
        imports=_targets_only(document.get("imports")),
        tsconfig=text("tsconfig"),
    )


def _targets_only(value: object) -> object:
    if isinstance(value, dict):
        return {key: _targets_only(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_targets_only(inner) for inner in value]
    return value if isinstance(value, str) else None


def _texts(value: object) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def _member_globs(files: SettingsFiles, path: str, text: str) -> list[str]:
    if path.endswith("lerna.json"):
        return read_json(files, path, _Lerna).packages or ["packages/*"]
    if path.endswith("rush.json"):
        return [project.project_folder for project in read_json(files, path, _Rush).projects]
    listed = _PNPM_PACKAGES.search(text.replace("\r", ""))
    return list(filter(None, map("".join, _YAML_ITEM.findall(listed[1])))) if listed else []


def _is_member(manifest: Manifest, root: str, globs: list[str]) -> bool:
    globs = [re.sub(r"\{[^{}/]*\}", "*", glob) for glob in globs]
    wanted = [place_in(root, glob) for glob in globs if not glob.startswith("!")]
    unwanted = [place_in(root, glob[1:]) for glob in globs if glob.startswith("!")]
    place = place_in(manifest.folder, ".")
    return matches_any(wanted, place) and not matches_any(unwanted, place)


class KeyMatch(NamedTuple):
    """A key of a table, and what its `*` stands for."""

    key: str
    star: str


def best_match(table: dict[str, Any], name: str) -> KeyMatch | None:
    """The key of `paths`, `exports` or `imports` that applies to `name`."""
    if name in table:
        return KeyMatch(name, star="*")
    patterns = [key for key in table if "*" in key]
    for pattern in sorted(patterns, key=lambda key: (-key.index("*"), -len(key))):
        before, _, after = pattern.partition("*")
        if name.startswith(before) and name[len(before) :].endswith(after):
            return KeyMatch(pattern, star=name[len(before) : len(name) - len(after)])
    return None


def mapped_targets(table: object, name: str, conditions: frozenset[str]) -> list[str]:
    """Where `exports` or `imports` sends a name. What meets the conditions is first, as a bundler may set others."""
    if not (isinstance(table, dict) and any(key.startswith((".", "#")) for key in table)):
        table = {".": table}
    match = best_match(table, name)
    if match is None:
        return []
    targets = [*_targets(table[match.key], conditions), *_targets(table[match.key], None)]
    return [target.replace("*", match.star) for target in dict.fromkeys(targets)]


def _targets(value: object, conditions: frozenset[str] | None) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if conditions is None or key in conditions]
    if isinstance(value, list):
        for inner in value:
            yield from _targets(inner, conditions)
    elif isinstance(value, str):
        yield value


class Packages:
    """A package that merely has a library's name is not that library: something must link it."""

    def __init__(self, manifests: list[Manifest]) -> None:
        self.by_folder = {manifest.folder: manifest for manifest in manifests}
        self._by_name: dict[str, list[Manifest]] = {}
        for manifest in manifests:
            if manifest.name:
                self._by_name.setdefault(manifest.name, []).append(manifest)

    def around(self, folder: str) -> list[Manifest]:
        """The packages that hold `folder`, the nearest first."""
        return [self.by_folder[above] for above in folders_above(folder) if above in self.by_folder]

    def linked(self, name: str, folder: str) -> str | None:
        """The folder of the package that `name` means to a file in `folder`. None if it comes from outside."""
        around = self.around(folder)
        if around and around[0].name == name and around[0].exports is not None:
            return around[0].folder
        named = self._by_name.get(name, [])
        user = next((manifest for manifest in around if name in manifest.dependencies), None)
        if user is None:
            return None if name in _NODE_MODULES else _undeclared(named, around, folder)
        wanted = user.dependencies[name]
        if is_relative(wanted) or _PATH_PROTOCOL.match(wanted):
            path = _PATH_PROTOCOL.sub("", wanted, count=1)
            return None if path.endswith((".tgz", ".tar.gz", ".tar")) else as_folder(place_in(user.folder, path))
        alias = _ALIAS.match(wanted)
        if alias:
            named = self._by_name.get(alias["name"], [])
        members = _members(named, folder)
        if wanted.startswith("workspace:"):
            return next((manifest.folder for manifest in members or named), None)
        versions = alias["range"] if alias else wanted
        return next((member.folder for member in members if satisfies(member.version, versions)), None)


def _members(named: list[Manifest], folder: str) -> list[Manifest]:
    """Those in a workspace that holds `folder`, the innermost workspace first."""
    members = [each for each in named if each.workspace is not None and folder.startswith(each.workspace)]
    return sorted(members, key=lambda member: -len(member.workspace or ""))


def _undeclared(named: list[Manifest], around: list[Manifest], folder: str) -> str | None:
    """A workspace offers its members to all. Without one, only a name that is no accident leads to a package."""
    if members := _members(named, folder):
        return members[0].folder
    for manifest in named:
        is_outermost = bool(around) and manifest is around[-1]
        # The workspace that joins two packages may lie above the folder that is read.
        is_apart = not any(manifest.folder.startswith(other.folder) for other in around)
        if manifest.name.startswith("@") or is_outermost or (is_apart and manifest.workspace is None and around):
            return manifest.folder
    return None
