"""SvelteKit's `$lib` and `kit.alias`."""

from collections.abc import Iterator

from riftmap.source.languages.typescript.tools.builds import AliasRule, Build, BundlerAlias, ToolFiles
from riftmap.source.languages.typescript.tools.known import absolute, at, resolved, table_of, text_or
from riftmap.source.languages.typescript.tools.vite import VITE_CONFIG

GENERATED_MODULE = "/$types"  # the build writes one beside each route


def builds(tools: ToolFiles) -> Iterator[Build]:
    """The settings are in `svelte.config.js`, or are given to Vite's plugin, or are left at their defaults."""
    settings: dict[str, object] = dict.fromkeys(tools.users_of("@sveltejs/kit"))
    for config in tools.configurations(r"svelte\.config"):
        if "kit" in config.values:
            settings[config.folder] = config.values["kit"]
    for config in tools.configurations(VITE_CONFIG):
        for call in config.reader.calls:
            if call.name == "@sveltejs/kit/vite.sveltekit":
                settings[config.folder] = next(iter(call.arguments), None) or settings.get(config.folder)
    for folder, kit in settings.items():
        library = text_or(at(kit, "files", "lib"), text_or(at(kit, "files", "src"), "src") + "/lib")
        listed = {"$lib": library} | table_of(at(kit, "alias"))
        yield Build(folder, [_alias(name, listed, folder) for name, path in listed.items() if isinstance(path, str)])


def _alias(name: str, listed: dict[str, str], folder: str) -> BundlerAlias:
    target = resolved(absolute(folder), listed[name].removesuffix("/*"))
    if name.endswith("/*"):
        return BundlerAlias(name, [target + "/*"], AliasRule.WILDCARD)
    return BundlerAlias(name, [target], AliasRule.EXACT if name + "/*" in listed else AliasRule.PREFIX)
