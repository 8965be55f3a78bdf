"""Finding and reading a tree's configuration."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import inspect

from riftmap.config.misnamed import OWN_FILE, SHARED_FILE, refuse_misnamed_file, refuse_misnamed_table
from riftmap.config.schema import FORMAT_VERSION, Config
from riftmap.model.tree import Tree
from riftmap.support.errors import RiftmapError, did_you_mean
from riftmap.support.paths import folder_of, folders_above, relative_to
from riftmap.support.patterns import seen_from_inside, strict_patterns
from riftmap.support.text import decode

MAX_BYTES = 1_000_000
_NAME = re.compile(rb"(?i)\brift.?map|\[tool\.ri")


@dataclass(frozen=True)
class Configured:
    """The settings in force for a tree, as their file has them.

    file   its path from the tree, or None if there is none
    below  the way from the file's folder down to the tree: empty, or ending in a slash
    """

    config: Config = field(default_factory=Config)
    file: str | None = None
    below: str = ""


def load_config(tree: Tree) -> Config:
    """The settings for a folder or a revision, with `include` and `exclude` as patterns for the tree's own paths."""
    found = find_config(tree)
    include = seen_from_inside(found.config.include, found.below)
    exclude = seen_from_inside(found.config.exclude, found.below)
    return msgspec.structs.replace(found.config, include=include, exclude=exclude)


def find_config(tree: Tree) -> Configured:
    """The nearest settings, from the tree's folder up to the repository's root.

    Settings above that leave the whole tree out are not meant for it.
    """
    files = tree.files_above()
    for folder in folders_above(tree.prefix):
        own = [path for path in files if folder_of(path) == folder]
        if found := _in_folder(tree, folder, own):
            return found if _covers(found) else Configured()
        refuse_misnamed_file(tree, own)
    return Configured()


def _covers(found: Configured) -> bool:
    if found.below and strict_patterns(found.config.exclude).match_file(found.below):
        return False
    return not found.config.include or bool(seen_from_inside(found.config.include, found.below))


def _in_folder(tree: Tree, folder: str, files: list[str]) -> Configured | None:
    own_file = relative_to(tree.prefix, folder + OWN_FILE)
    shared_file = relative_to(tree.prefix, folder + SHARED_FILE)
    own, shared = tree.read_in_repository([folder + OWN_FILE, folder + SHARED_FILE])
    tables = {}
    if own is not None:
        tables[own_file] = _own_table(own_file, _document(own_file, own))
    elif folder + OWN_FILE in files:
        raise RiftmapError(f"Cannot read {own_file}. Make it a regular, readable file; links are not followed.")
    # Another tool's mistake in a file that never names riftmap is no reason to stop.
    if shared is not None and _NAME.search(shared.replace(b"\0", b"")):
        document = _document(shared_file, shared)
        refuse_misnamed_table(shared_file, document)
        if (table := _tool_table(document)) is not None:
            tables[shared_file] = table
    if len(tables) > 1:
        raise RiftmapError(f"Both {own_file} and [tool.riftmap] in {shared_file} hold settings. Keep one of them.")
    for file, table in tables.items():
        return Configured(_settings(file, table), file, tree.prefix.removeprefix(folder))
    return None


def _own_table(file: str, document: dict[str, Any]) -> Any:
    table = _tool_table(document) if set(document) == {"tool"} else document
    if table is None:
        raise RiftmapError(f"{file}: unknown key 'tool'. Write riftmap's keys at the top of the file.")
    return table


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
    if isinstance(expected, inspect.UnionType):  # with None, which TOML cannot write
        return _checked(value, expected.types[0], where)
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
