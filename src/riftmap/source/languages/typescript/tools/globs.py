"""The files that Vite's `import.meta.glob` and webpack's `require.context` name."""

import re
from collections.abc import Callable, Iterable

from riftmap.source.facts.outline import Import
from riftmap.source.languages.typescript.project.places import as_folder, place_in
from riftmap.source.languages.typescript.tools.patterns import below, compiled, escaped, matching

_PLAIN_FOLDERS = re.compile(r"(?:(?:[^*?\[{(\\/]|\\.)*+/)*+")
_LEFT_OUT_BY_A_REQUEST = re.compile(r"\.[cm]?[jt]sx?$")


def files_matching(line: Import, locate: Callable[[str], Iterable[str]], places: list[str]) -> list[str]:
    """Of the sorted `places`. `locate` tells where the folder at the start of a glob may be."""
    globs = []
    start = ""
    for written in line.module.split("\n"):
        glob = written.removeprefix("!")
        folders = _PLAIN_FOLDERS.findall(glob)[0]
        if not glob.startswith("**"):
            starts = (as_folder(place_in("", place)) for place in locate(folders.replace("\\", "") or "./"))
        else:  # anywhere in the project
            starts = (as_folder(place_in("", place)) for place in ([""] if glob != written else locate("/")))
        start = next((each for each in starts if below(each, places)), "../")
        globs.append("!" * (glob != written) + escaped(start) + glob[len(folders) :])
    found = matching(globs, places)
    return [place for place in found if _passes(line.scope, "./" + place[len(start) :])] if line.scope else found


def _passes(test: str, request: str) -> bool:
    """A context offers a script with and without its extension, and an index as its folder too."""
    source, _, flags = test[1:].rpartition("/")
    pattern = compiled(source, flags)
    bare = _LEFT_OUT_BY_A_REQUEST.sub("", request)
    return pattern is not None and any(map(pattern.search, (request, bare, bare.removesuffix("/index"))))
