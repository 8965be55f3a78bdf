"""What unplugin-vue-components and unplugin-auto-import import: by their settings, or by the lists they write."""

import re
from collections.abc import Iterator

from riftmap.source.facts.outline import Import
from riftmap.source.languages.typescript.project.places import is_relative, place_in
from riftmap.source.languages.typescript.tools.builds import SCRIPT_ENDING, TAG, Build, ToolFiles, component_import
from riftmap.source.languages.typescript.tools.known import absolute, at, items_of, place_of, resolved, texts_of
from riftmap.source.languages.typescript.tools.patterns import matching
from riftmap.source.languages.typescript.tools.vite import VITE_CONFIG
from riftmap.support.paths import folder_of

_LIST = re.compile(r"(?:components|auto-imports?)\.d\.ts")
_LISTED = re.compile(
    r"""^[ \t]*+(?P<constant>const )?['"]?(?P<alias>[\w$-]+)['"]?: typeof import\(['"](?P<module>[^'"\n]+)['"]\)"""
    r"""(?:\[['"]|\.)(?P<name>[\w$]+)""",
    re.MULTILINE,
)
_SCRIPT = re.compile(rf"(?<!\.d){SCRIPT_ENDING}x?$")


def builds(tools: ToolFiles) -> Iterator[Build]:
    """The settings come first, since a list is only as new as the last build."""
    for config in tools.configurations(rf"{VITE_CONFIG}|vue\.config|webpack\.config"):
        for call in config.reader.calls:
            options = next(iter(call.arguments), None)
            if call.name.startswith("unplugin-vue-components") and "resolvers" not in call.name:
                yield Build(config.folder, provided=list(_components(options, config.folder, tools.sources)))
            elif call.name.startswith("unplugin-auto-import"):
                folders = [at(each, "glob") or each for each in items_of(at(options, "dirs"))]
                yield Build(config.folder, provided=exports_in(texts_of(folders), config.folder, tools.sources))
    for path, text in tools.files.named(_LIST).items():
        yield Build(tools.package_of(path), provided=[_import(line, path) for line in _LISTED.finditer(text)])


def exports_in(globs: list[str], folder: str, sources: list[str]) -> list[Import]:
    """All that the scripts export which `globs` name, or which lie directly in folders that they name."""
    places = [_from(folder, glob) for glob in globs]
    found = matching([*places, *(place + "/*" for place in places)], sources)
    return [Import(absolute(place), "*", "", 0) for place in found if _SCRIPT.search(place)]


def _import(line: re.Match[str], path: str) -> Import:
    module = absolute(place_in(folder_of(path), line["module"])) if is_relative(line["module"]) else line["module"]
    return Import(module, line["name"], line["alias"] if line["constant"] else TAG + line["alias"], 0)


def _from(folder: str, glob: str) -> str:
    """The glob from the repository's root."""
    return "!" * glob.startswith("!") + (place_of(resolved(absolute(folder), glob.removeprefix("!"))) or "..")


def _components(options: object, folder: str, sources: list[str]) -> Iterator[Import]:
    written = at(options, "dirs")
    folders = [_from(folder, each) for each in (["src/components"] if written is None else texts_of(written))]
    extensions = ",".join(texts_of(at(options, "extensions")) or ["vue"])
    files = ("/*" if at(options, "deep") is False else "/**/*") + ".{" + extensions + "}"
    globs = [_from(folder, glob) for glob in texts_of(at(options, "globs"))] or [each + files for each in folders]
    for place in matching(globs, sources):
        inner = next((place[len(each) + 1 :] for each in folders if place.startswith(each + "/")), None)
        names = (inner or "/".join(place.split("/")[-2:])).rpartition(".")[0].split("/")
        names = names[:-1] if names[-1].lower() == "index" and len(names) > 1 else names
        if at(options, "directoryAsNamespace") is True and inner:
            names = [name for name in names[:-1] if name not in texts_of(at(options, "globalNamespaces"))] + names[-1:]
            names = _collapsed(names) if at(options, "collapseSamePrefixes") is True else names
        else:
            names = names[-1:]
        yield component_import("-".join(names), place)


def _collapsed(names: list[str]) -> list[str]:
    """Without each name that the next one starts with."""
    following = [*names[1:], ""]
    return [name for name, after in zip(names, following, strict=True) if not after.lower().startswith(name.lower())]
