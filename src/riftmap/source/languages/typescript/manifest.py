"""What an npm package is called, and which others it asks for."""

import json

from riftmap.source.builds.components import Description, as_table
from riftmap.source.builds.settings import SettingsFiles

_GROUPS = ("dependencies", "devDependencies", "peerDependencies")


def describe(files: SettingsFiles, path: str) -> Description:
    """From `package.json`."""
    package = json.loads(files.text(path) or "")
    if not isinstance(package, dict):
        raise ValueError("not an object")
    return Description(package.get("name"), tuple(name for group in _GROUPS for name in as_table(package.get(group))))
