"""webpack's `resolve.alias` and `resolve.modules`, also where Rspack, Vue CLI, CRACO and Next.js take them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from riftmap.source.languages.typescript.tools.builds import (
    SCRIPT_ENDING,
    AliasRule,
    Build,
    BundlerAlias,
    ToolConfiguration,
    ToolFiles,
    folders_in_repository,
)
from riftmap.source.languages.typescript.tools.data import BeyondLimits
from riftmap.source.languages.typescript.tools.known import FromLibrary, absolute, at, items_of, texts_of

_CONFIG = r"(?:[\w-]+\.)?(?:webpack|rspack)(?:[.-][\w-]+)*|(?:craco|next)\.config"
_IN_FOLDER = re.compile(rf"(?:^|/)webpack/[^/]+{SCRIPT_ENDING}$")
_CHAINED_ALIAS = re.compile(r"chain\.resolve\.alias(?:\.\w+)*\.set")


def builds(tools: ToolFiles) -> Iterator[Build]:
    """Vue CLI has `@` for `src`, with or without a file of settings."""
    in_folders = [path for path in tools.sources if "webpack/" in path and _IN_FOLDER.search(path)]
    in_folders = [path for path in in_folders if "resolve" in (tools.files.text(path) or "")]
    of_vue = list(tools.configurations(r"vue\.config"))
    configs = [*tools.configurations(_CONFIG), *(each for path in in_folders for each in tools.configurations_in(path))]
    for config in (*configs, *of_vue):
        with suppress(BeyondLimits):
            yield _build(config)
    for folder in (*(config.folder for config in of_vue), *tools.users_of("@vue/cli-service")):
        yield Build(folder, [BundlerAlias("@", [absolute(folder + "src")])])


def _build(config: ToolConfiguration) -> Build:
    values = config.values
    aliases = _aliases_in(at(values, "webpack", "alias"))
    modules: list[str] = []
    for given in (values, values.get("configureWebpack"), values.get("webpack"), at(values, "webpack", "configure")):
        # A function may change the settings that it is given, or return others.
        changed: dict[str, Any] = {"resolve": {"alias": {}, "modules": []}}
        resolve = at(config.reader.result_of(given, changed), "resolve") or changed["resolve"]
        aliases += _aliases_in(at(resolve, "alias"))
        modules += texts_of(at(resolve, "modules")) + texts_of(at(resolve, "root"))
    config.reader.result_of(values.get("chainWebpack"), FromLibrary("chain"))
    for call in config.reader.calls:
        if _CHAINED_ALIAS.fullmatch(call.name) and len(texts_of(call.arguments)) == 2:
            aliases += _aliases_in({call.arguments[0]: call.arguments[1]})
    names = [each for each in modules if not each.startswith("/") and "node_modules" not in each]
    return Build(config.folder, aliases, search_folders=folders_in_repository(modules), search_names=names)


def _aliases_in(setting: object) -> list[BundlerAlias]:
    if isinstance(setting, dict):
        return [_alias(name, targets) for name, targets in setting.items()]
    entries = (entry for entry in items_of(setting) if isinstance(at(entry, "name"), str))
    return [_alias(entry["name"] + "$" * (entry.get("onlyModule") is True), entry.get("alias")) for entry in entries]


def _alias(name: str, targets: object) -> BundlerAlias:
    if name.endswith("$"):
        return BundlerAlias(name[:-1], texts_of(targets), AliasRule.EXACT)
    return BundlerAlias(name, texts_of(targets), AliasRule.WILDCARD if "*" in name else AliasRule.PREFIX)
