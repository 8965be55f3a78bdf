"""Which file an `#include` means, without a build."""

import json
import posixpath
import shlex

from riftmap.source.facts import PUBLIC, Import, Outline
from riftmap.source.links import Job

_PLATFORM = frozenset(
    [
        "assert",
        "complex",
        "ctype",
        "dirent",
        "dlfcn",
        "endian",
        "err",
        "errno",
        "fcntl",
        "fenv",
        "float",
        "fnmatch",
        "getopt",
        "glob",
        "grp",
        "iconv",
        "inttypes",
        "io",
        "langinfo",
        "libgen",
        "limits",
        "locale",
        "malloc",
        "math",
        "memory",
        "netdb",
        "poll",
        "process",
        "pthread",
        "pwd",
        "regex",
        "sched",
        "search",
        "semaphore",
        "setjmp",
        "signal",
        "stdarg",
        "stdatomic",
        "stdbool",
        "stddef",
        "stdint",
        "stdio",
        "stdlib",
        "string",
        "strings",
        "syslog",
        "termios",
        "threads",
        "time",
        "unistd",
        "utime",
        "wchar",
        "wctype",
        "windows",
    ]
)
_SEARCH_FLAGS = ("-iquote", "-isystem", "-idirafter", "-I", "/I")


class Includes:
    """`visible[f]` has a bit for each file whose declarations `f` can see."""

    def __init__(self, job: Job, outlines: list[Outline]) -> None:
        self.job = job
        self.by_path = {path: file for file, path in enumerate(job.paths)}
        self.by_name: dict[str, list[int]] = {}
        for file, path in enumerate(job.paths):
            self.by_name.setdefault(path.rpartition("/")[2].lower(), []).append(file)
        self.search_paths = _search_paths(job, self.by_path)
        self.every_search_path = list(dict.fromkeys(path for paths in self.search_paths.values() for path in paths))
        self._found: dict[tuple[str, int, str | int], int | None] = {}
        direct = [[self.find(line, file) for line in outline.imports] for file, outline in enumerate(outlines)]
        self.direct = [[other for other in included if other is not None] for included in direct]
        self.visible = _closure(self.direct)
        self.leaves_project = sum(1 << file for file, included in enumerate(direct) if None in included)
        self._includers: dict[int, int] = {}
        for file, included in enumerate(self.direct):
            for other in included:
                self._includers[other] = self._includers.get(other, 0) | self.visible[file]

    def seen_by_includers(self, file: int) -> int:
        """A header may rely on what the files that include it have included."""
        return self._includers.get(file, 0)

    def find(self, line: Import, file: int) -> int | None:
        folder = self.job.paths[file].rpartition("/")[0]
        key = line.module, line.flags, file if file in self.search_paths else folder
        if key not in self._found:
            self._found[key] = self._search(line.module, bool(line.flags & PUBLIC), file, folder)
        return self._found[key]

    def _search(self, name: str, in_brackets: bool, file: int, folder: str) -> int | None:
        for place in [folder] * (not in_brackets) + self.search_paths.get(file, self.every_search_path):
            if (found := self.by_path.get(posixpath.normpath(posixpath.join(place, name)))) is not None:
                return found
        is_platform = name.startswith("sys/") or name.removesuffix(".h") in _PLATFORM
        if in_brackets and (is_platform or file in self.search_paths):
            return None
        tail = "/" + posixpath.normpath(name).replace("../", "")
        named = self.by_name.get(tail.rpartition("/")[2].lower(), ())
        paths = self.job.paths
        # Code that is built on Windows may spell a name in another letter case.
        candidates = [other for other in named if f"/{paths[other]}".endswith(tail)] or [
            other for other in named if f"/{paths[other]}".lower().endswith(tail.lower()) and not in_brackets
        ]
        # A build most often searches the folders above a file, and their `include` folders.
        bases = {other: f"/{paths[other]}"[: -len(tail)].removesuffix("/include") + "/" for other in candidates}
        candidates = [other for other in candidates if f"/{folder}/".startswith(bases[other])] or candidates
        return self.job.nearest(file, candidates, lambda other: other) if candidates else None


def _closure(direct: list[list[int]]) -> list[int]:
    """Takes files after those that they include, and repeats only as long as a cycle adds something."""
    order, seen = [], set()
    for start in range(len(direct)):
        stack = [(start, False)]
        while stack:
            file, is_done = stack.pop()
            if is_done:
                order.append(file)
            elif file not in seen:
                seen.add(file)
                stack += [(file, True), *((other, False) for other in direct[file])]
    visible = [1 << file for file in range(len(direct))]
    changed = True
    while changed:
        changed = False
        for file in order:
            before = visible[file]
            for other in direct[file]:
                visible[file] |= visible[other]
            changed |= visible[file] != before
    return visible


def _search_paths(job: Job, by_path: dict[str, int]) -> dict[int, list[str]]:
    """The folders that `compile_commands.json` gives each file, relative to the tree. It may come from elsewhere."""
    text = job.settings(str)
    found = {}
    try:
        for entry in json.loads(text):
            directory = entry.get("directory", "").replace("\\", "/")
            parts = posixpath.normpath(posixpath.join(directory, entry["file"].replace("\\", "/"))).split("/")
            cut = next((cut for cut in range(len(parts)) if "/".join(parts[cut:]) in by_path), None)
            if cut is None:
                continue
            root = "/".join([*parts[:cut], ""])
            words = entry.get("arguments") or shlex.split(entry["command"].replace("\\\\", "/"))
            folders = (posixpath.normpath(posixpath.join(directory, given)) + "/" for given in _searched(words))
            found[by_path["/".join(parts[cut:])]] = [each[len(root) :] for each in folders if each.startswith(root)]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
    return found


def _searched(words: list[str]) -> list[str]:
    folders = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if flag := next((flag for flag in _SEARCH_FLAGS if word.startswith(flag)), None):
            folders.append((word[len(flag) :] or following).replace("\\", "/"))
    return folders
