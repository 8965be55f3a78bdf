"""What a distribution is called, and which others it asks for."""

import re
import tomllib

from riftmap.source.builds.components import Description, as_table
from riftmap.source.builds.settings import SettingsFiles

_NAME_IN_SETUP = re.compile(r"""\bname\s*=\s*["']([\w.-]+)["']""")


def describe(files: SettingsFiles, path: str) -> Description:
    """From `pyproject.toml`, or from the text of `setup.py`."""
    text = files.text(path) or ""
    if path.endswith("setup.py"):
        name = _NAME_IN_SETUP.search(text)
        return Description(name and name[1])
    document = tomllib.loads(text)
    project = as_table(document.get("project") or as_table(document.get("tool")).get("poetry"))
    requirements = project.get("dependencies", [])
    if not isinstance(requirements, list | dict):
        raise ValueError("`dependencies` is not a list")
    return Description(project.get("name"), tuple(re.split(r"[^\w.-]", str(line))[0] for line in requirements))
