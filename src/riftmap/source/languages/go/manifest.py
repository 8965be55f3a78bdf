"""What a module is called, and which others it asks for."""

from riftmap.source.builds.components import Description
from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.go.builds.modfile import read_modfile


def describe(files: SettingsFiles, path: str) -> Description:
    """From `go.mod`."""
    modfile = read_modfile(files.text(path) or "")
    return Description(modfile.module, tuple(modfile.requires))
