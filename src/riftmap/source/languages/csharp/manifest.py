"""What MSBuild calls a project. What it sees is in `settings`."""

import posixpath

from riftmap.source.builds.components import Description
from riftmap.source.builds.settings import SettingsFiles


def describe(files: SettingsFiles, path: str) -> Description:
    """A project goes by the name of its file."""
    return Description(posixpath.basename(path).removesuffix(".csproj"))
