"""Settings under a wrong name. To pass over them would let a gate pass without its rules."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from riftmap.config.schema import Config
from riftmap.model.tree import Tree
from riftmap.support.errors import RiftmapError
from riftmap.support.paths import relative_to
from riftmap.support.text import decode

OWN_FILE, SHARED_FILE = "riftmap.toml", "pyproject.toml"

_SETTINGS_NAME = re.compile(
    r"(?i)[._]?(?P<stem>.+?)(?:[._-]?(?:rc|config|settings))?(?:\.(?:to?ml|ya?ml|json|ini|cfg|conf))?(?:\.txt)?"
)
_OTHER_TOOLS_FILES = ("setup.cfg", "tox.ini")
_SECTION = re.compile(r"(?im)^\[(?:tool[:.])?riftmap\b")
_KEYS = "|".join(Config.__struct_encode_fields__[1:]).replace("-", "[-_]")  # every format has a `version`
_SETTING = re.compile(rf"""(?m)(?:^|\{{)[ \t\["']*(?:tool\.riftmap\.)?(?:{_KEYS})["']?\s*[=:\]]""")
_OUTPUT = re.compile(r'"format": ?"riftmap-|^jobs:', re.MULTILINE)


def refuse_misnamed_file(tree: Tree, files: Sequence[str]) -> None:
    """`files` lie in one folder that has no settings under a right name."""
    names = {path: path.rpartition("/")[2] for path in files}
    doubtful = [path for path, name in names.items() if name in _OTHER_TOOLS_FILES or _resembles_own_file(name)]
    for path, content in zip(doubtful, tree.read_in_repository(doubtful), strict=True):
        text = decode((content or b"")[:10_000]) or ""
        shown = relative_to(tree.prefix, path)
        if names[path] in _OTHER_TOOLS_FILES:
            if _SECTION.search(text):
                raise RiftmapError(f"riftmap does not read its section in {shown}. Move the settings to {OWN_FILE}.")
        elif _SETTING.search(text) and not _OUTPUT.search(text):
            raise RiftmapError(f"{shown} holds settings that would not be read. Write them as TOML in {OWN_FILE}.")


def refuse_misnamed_table(file: str, document: dict[str, Any]) -> None:
    """`document` is a `pyproject.toml`."""
    tables = list(document)
    tables += [f"{key}.{name}" for key, inner in document.items() if _is_tools(key, inner) for name in inner]
    for table in tables:
        if table != "tool.riftmap" and _resembles_riftmap(table.rpartition(".")[2]):
            raise RiftmapError(f"{file} has a table [{table}], which would not be read. Name it [tool.riftmap].")


def _is_tools(key: str, value: Any) -> bool:
    return key.lower() in ("tool", "tools") and isinstance(value, dict)


def _resembles_own_file(name: str) -> bool:
    parts = _SETTINGS_NAME.fullmatch(name)
    return parts is not None and _resembles_riftmap(parts["stem"])


def _resembles_riftmap(word: str) -> bool:
    return len(word) < 10 and SequenceMatcher(None, word.lower(), "riftmap").ratio() >= 0.85
