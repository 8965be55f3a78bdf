"""What a Cargo package is called. What it depends on is in the settings."""

import tomllib

from riftmap.source.builds.components import Description, as_table
from riftmap.source.builds.settings import SettingsFiles


def describe(files: SettingsFiles, path: str) -> Description:
    """From `Cargo.toml`."""
    return Description(as_table(tomllib.loads(files.text(path) or "").get("package")).get("name"))
