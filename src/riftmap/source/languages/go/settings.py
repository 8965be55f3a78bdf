"""The modules and workspaces of a tree, and those above it."""

import re

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.go.builds.modfile import GoModule, ModFile, joined, read_modfile
from riftmap.support.paths import folder_of, folders_above

_MODULE = re.compile(r"go\.mod")
_WORKSPACE = re.compile(r"go\.work")


def read(files: SettingsFiles) -> dict[str, GoModule]:
    """By folder, from the repository's root."""
    modules = _read_all(files, _MODULE)
    workspaces = _read_all(files, _WORKSPACE)
    members = {folder: _members(folder, workspace, modules) for folder, workspace in workspaces.items()}
    settings = {}
    for folder, module in modules.items():
        linked = _replacements(folder, module)
        top = next((above for above in folders_above(folder) if above in workspaces), None)
        if top is not None and folder in members[top].values():
            linked |= _replacements(top, workspaces[top]) | members[top]
        settings[folder] = GoModule(module.module, module.requires, linked)
    return settings


def _read_all(files: SettingsFiles, name: re.Pattern[str]) -> dict[str, ModFile]:
    """By folder. A malformed file says nothing."""
    found = {}
    for path, text in files.named(name).items():
        try:
            found[folder_of(path)] = read_modfile(text)
        except ValueError as error:
            files.report_malformed(path, str(error))
    return found


def _members(folder: str, workspace: ModFile, modules: dict[str, ModFile]) -> dict[str, str | None]:
    used = (joined(folder, relative) for relative in workspace.uses)
    return {modules[member].module: member for member in used if member in modules}


def _replacements(folder: str, modfile: ModFile) -> dict[str, str | None]:
    return {path: joined(folder, relative) if relative else None for path, relative in modfile.replaces.items()}
