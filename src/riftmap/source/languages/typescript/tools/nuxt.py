"""Nuxt's aliases, and the components, composables and utilities that it imports by itself."""

import re
from collections.abc import Iterator

from riftmap.source.facts.outline import DEFERRED, Import
from riftmap.source.languages.typescript.tools.builds import (
    Build,
    BundlerAlias,
    ToolConfiguration,
    ToolFiles,
    component_import,
    folder_from,
)
from riftmap.source.languages.typescript.tools.known import absolute, at, items_of, text_or, texts_of
from riftmap.source.languages.typescript.tools.patterns import below
from riftmap.source.languages.typescript.tools.unplugin import exports_in
from riftmap.source.languages.typescript.tools.vite import aliases_in

VIRTUAL_MODULES = ("#imports", "#components")  # they export all that is provided

_SIGNS_OF_APP = ("app.vue", "assets/", "components/", "composables/", "layouts/", "middleware/", "pages/", "plugins/")
_COMPONENT_FOLDERS = ("~/components/islands", "~/components/global", "~/components")
_COMPONENT_ENDING = re.compile(r"(?:\.(?:client|server))?(?:\.(?:global|island))*(?<!\.d)\.(?:vue|m?[jt]sx?)$")
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[^\W_A-Z]+")
_GROUPING_FOLDER = re.compile(r"\([^/]*\)/")


def builds(tools: ToolFiles) -> Iterator[Build]:
    """An application also has what its layers provide."""
    configs = list(tools.configurations(r"nuxt\.config"))
    own = {config.folder: _build(config, tools) for config in configs}
    for config in configs:
        build = own[config.folder]
        extended = [folder_from(config.folder, path) for path in texts_of(config.values.get("extends"))]
        layers = [
            each for folder, each in own.items() if folder in extended or folder.startswith(build.folder + "layers/")
        ]
        server = text_or(config.values.get("serverDir"), "server")
        folders = [server + "/utils/**", *texts_of(at(config.values, "nitro", "imports", "dirs"))]
        yield Build(folder_from(config.folder, server), provided=exports_in(folders, config.folder, tools.sources))
        yield Build(build.folder, build.aliases, provided=[line for each in (build, *layers) for line in each.provided])


def _build(config: ToolConfiguration, tools: ToolFiles) -> Build:
    root = config.folder
    has_app = any(below(f"{root}app/{sign}", tools.sources) for sign in _SIGNS_OF_APP)
    source = folder_from(root, text_or(config.values.get("srcDir"), "app" if has_app else "."))
    defaults = {
        "~": source,
        "@": source,
        "~~": root,
        "@@": root,
        "#shared": root + "shared",
        "#server": root + "server",
    }
    build = Build(root, [BundlerAlias(name, [absolute(folder)]) for name, folder in defaults.items()])

    listed = aliases_in(config.values.get("alias")) + aliases_in(at(config.values, "vite", "resolve", "alias"))
    for alias in listed:
        alias.targets = [_located(target, build) for target in alias.targets]
    build.aliases = listed + build.aliases
    build.provided += _all_components(config.values.get("components"), source, build, tools.sources)
    build.provided += _functions(config, source, build, tools.sources)
    return build


def _located(path: str, build: Build) -> str:
    """Nuxt's own settings may use its aliases."""
    return next(iter(build.redirected(path) or ()), path)


def _functions(config: ToolConfiguration, source: str, build: Build, sources: list[str]) -> Iterator[Import]:
    for entry in items_of(at(config.values, "imports", "imports")):
        if name := text_or(at(entry, "name"), ""):
            yield Import(_located(text_or(at(entry, "from"), ""), build), name, text_or(at(entry, "as"), name), 0)
    if at(config.values, "imports", "scan") is not False:
        folders = ["composables", "utils", "~~/shared/utils", "~~/shared/types"]
        folders += ["stores"] * ("@pinia/nuxt" in texts_of(config.values.get("modules")))
        folders += texts_of(at(config.values, "imports", "dirs"))
        yield from exports_in([_located(folder, build) for folder in folders], source, sources)


def _all_components(setting: object, source: str, build: Build, sources: list[str]) -> Iterator[Import]:
    """A file belongs to the first of the folders that holds it."""
    entries = at(setting, "dirs") if isinstance(setting, dict) else setting
    seen: set[str] = set()
    for entry in _COMPONENT_FOLDERS if entries is None or entries is True else items_of(entries):
        if path := text_or(at(entry, "path") or entry, ""):
            folder = folder_from(source, _located(path, build))
            places = [place for place in below(folder, sources) if place not in seen]
            seen.update(places)
            yield from _components(entry, folder, places)


def _components(entry: object, folder: str, places: list[str]) -> Iterator[Import]:
    for place in filter(_COMPONENT_ENDING.search, places):
        *folders, stem = _GROUPING_FOLDER.sub("", _COMPONENT_ENDING.sub("", place[len(folder) :])).split("/")
        is_index = stem.lower() == "index"
        if at(entry, "pathPrefix") is False:
            stem = folders[-1] if is_index and folders else stem
            folders = []
        elif is_index:
            stem = ""
        name = _name(_WORD.findall("/".join([text_or(at(entry, "prefix"), ""), *folders])), _WORD.findall(stem))
        yield component_import(name, place)
        yield component_import("lazy-" + name, place, DEFERRED)


def _name(prefix: list[str], own: list[str]) -> str:
    """The words of the folders and then the file's own, without those that the file's name repeats."""
    lowered = [word.lower() for word in own]
    before = [word.lower() for word in prefix]
    repeated = (cut for cut in range(len(prefix)) if before[cut:] == lowered[: len(prefix) - cut])
    return "-".join(prefix[: next(repeated, len(prefix))] + own)
