"""Vite's `resolve.alias` and `root`. Vitest and electron-vite write them alike."""

from collections.abc import Iterator

from riftmap.source.languages.typescript.tools.builds import AliasRule, Build, BundlerAlias, ToolFiles, folder_from
from riftmap.source.languages.typescript.tools.known import RegExp, at, items_of, text_or

VITE_CONFIG = r"(?:[\w-]+\.)?vite(?:[.-][\w-]+)*\.config(?:[.-][\w-]+)*"

_VITEST_CONFIG = r"vitest(?:\.[\w-]+)*\.config"
_ELECTRON_PROCESSES = ("renderer", "main", "preload")


def builds(tools: ToolFiles) -> Iterator[Build]:
    """Those for tests come last."""
    for config in (*tools.configurations(VITE_CONFIG), *tools.configurations(_VITEST_CONFIG)):
        root = at(config.values, "root")
        start = folder_from(config.working_folder, root) if isinstance(root, str) else config.folder
        yield Build(config.folder, aliases_in(at(config.values, "resolve", "alias")), root=start)
        for process in _ELECTRON_PROCESSES:
            if aliases := aliases_in(at(config.values, process, "resolve", "alias")):
                yield Build(f"{config.folder}src/{process}/", aliases)


def aliases_in(setting: object) -> list[BundlerAlias]:
    """From an object, or from a list of objects with `find` and `replacement`."""
    if isinstance(setting, dict):
        return [_alias(find, replacement) for find, replacement in setting.items()]
    entries = (entry for entry in items_of(setting) if isinstance(at(entry, "find"), str | RegExp))
    return [_alias(entry["find"], entry.get("replacement")) for entry in entries]


def _alias(find: str | RegExp, replacement: object) -> BundlerAlias:
    target = text_or(replacement, "")
    if isinstance(find, RegExp):
        return BundlerAlias(find.source, [target] if isinstance(replacement, str) else [], AliasRule.REGEXP)
    if find.endswith("/") and target.endswith("/"):
        return BundlerAlias(find[:-1], [target[:-1]])
    return BundlerAlias(find, [target] if target else [])
