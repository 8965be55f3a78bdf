"""Reading a tree's configuration."""

import tomllib
from typing import Any

import msgspec
from msgspec import inspect

from riftmap.config.schema import FORMAT_VERSION, Config
from riftmap.model.tree import Tree
from riftmap.support.errors import RiftmapError, did_you_mean
from riftmap.support.text import decode

OWN_FILE, SHARED_FILE = "riftmap.toml", "pyproject.toml"
MAX_BYTES = 1_000_000


def load_config(tree: Tree) -> Config:
    """The settings at the root of a folder or a revision, or the defaults if it has none."""
    return find_config(tree)[1]


def find_config(tree: Tree) -> tuple[str | None, Config]:
    """The name of the file that holds the settings, if any does, and the settings."""
    own, shared = tree.read([OWN_FILE, SHARED_FILE])
    found = {}
    if own is not None:
        document = _document(OWN_FILE, own)
        found[OWN_FILE] = _tool_table(document) if set(document) == {"tool"} else document
    # Another tool's mistake in a file that never names riftmap is no reason to stop.
    if shared is not None and b"riftmap" in shared.replace(b"\0", b""):
        found[SHARED_FILE] = _tool_table(_document(SHARED_FILE, shared))
    if own is not None and found[OWN_FILE] is None:
        raise RiftmapError(f"{OWN_FILE}: unknown key 'tool'. Write riftmap's keys at the top of the file.")
    tables = [(file, table) for file, table in found.items() if table is not None]
    if len(tables) > 1:
        raise RiftmapError(f"Both {OWN_FILE} and [tool.riftmap] in {SHARED_FILE} hold settings. Keep one of them.")
    return (tables[0][0], _settings(*tables[0])) if tables else (None, Config())


def _document(file: str, data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise RiftmapError(f"{file} has {len(data):,} bytes; the limit is {MAX_BYTES:,}. Shorten it with wildcards.")
    text = decode(data) if data else ""
    if text is None:
        raise RiftmapError(f"{file} is a binary file. Save it as text.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RiftmapError(f"{file} is not valid TOML: {error}. Correct it.") from error


def _tool_table(document: dict[str, Any]) -> Any:
    tools = document.get("tool")
    return tools.get("riftmap") if isinstance(tools, dict) else None


def _settings(file: str, table: Any) -> Config:
    version = table.get("version") if isinstance(table, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise RiftmapError(f"{file} has format {version}, and this riftmap reads {FORMAT_VERSION}. Upgrade riftmap.")
    try:
        return msgspec.convert(_checked(table, inspect.type_info(Config), ""), Config)
    except msgspec.ValidationError as error:
        raise RiftmapError(f"{file}: {str(error).replace('`$.', '`').rstrip('.?')}. Correct that setting.") from error
    except RiftmapError as error:
        raise RiftmapError(f"{file}: {error}") from None


def _checked(value: Any, expected: inspect.Type, where: str) -> Any:
    """`value` with each lone item made a list where one is due. A misspelt key or choice gets a suggestion."""
    if isinstance(expected, inspect.VarTupleType):
        items = [value] if isinstance(value, str | dict) else value
        if isinstance(items, list):
            return [_checked(item, expected.item_type, f"{where}[{index}]") for index, item in enumerate(items)]
    elif isinstance(expected, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in expected.fields}
        for key in value:
            _require_known("key", key, list(fields), where)
        return {key: _checked(item, fields[key], f"{where}.{key}".lstrip(".")) for key, item in value.items()}
    elif isinstance(expected, inspect.LiteralType) and isinstance(value, str):
        _require_known("value", value, list(map(str, expected.values)), where)
    return value


def _require_known(what: str, word: str, known: list[str], where: str) -> None:
    if word not in known:
        place = f" in `{where}`" if where else ""
        hint = did_you_mean(word.lower(), known)
        raise RiftmapError(f"unknown {what} {word!r}{place}.{hint} Choose from: {', '.join(known)}.")
