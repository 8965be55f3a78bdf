"""MSBuild's properties, and the expansion of `$(...)`.

Paths are absolute, with the repository's root as `/`. What only a real build could know expands to `UNKNOWN_TEXT`.
"""

import posixpath
import re
from collections.abc import Callable

from riftmap.support.paths import folder_of, folders_above

UNKNOWN_TEXT = "\0"  # XML cannot hold it
MAX_TEXT = 100_000  # properties that repeat each other can grow without end
MAX_NESTING = 32

# What is expanded holds no other `$(`, and brackets only around a function's arguments.
_INNERMOST = re.compile(r"[$@%]\(((?:[^()$]++|\([^()$]*+\))*+)\)")
_STATIC_CALL = re.compile(r"\[[\w.]+\]::(\w+)\((.*)\)", re.DOTALL)
_METHOD_CALL = re.compile(r"([\w-]+)\.(\w+)\((.*)\)", re.DOTALL)
_TESTS_OF_TEXT: dict[str, Callable[[str, str], bool]] = {
    "contains": str.__contains__,
    "startswith": str.startswith,
    "endswith": str.endswith,
    "equals": str.__eq__,
}


def joined(folder: str, *parts: str) -> str:
    """A path in MSBuild's spelling, made absolute. One that starts with something unknown stays so."""
    parts = tuple(part.replace("\\", "/") for part in parts)
    if parts and parts[0].startswith(UNKNOWN_TEXT):
        return posixpath.join(*parts)
    return "/" + posixpath.normpath(posixpath.join(folder, *parts)).lstrip("/")


class Properties:
    """Those of one project. `exists` tells whether there is a file at a path."""

    def __init__(self, project: str, exists: Callable[[str], bool]) -> None:
        self.folder = folder_of(project)
        self.exists = exists
        self._doubtful: set[str] = set()
        self._values = {
            "msbuildprojectfullpath": project,
            "msbuildprojectdirectory": posixpath.dirname(project),
            "msbuildprojectfile": posixpath.basename(project),
            "msbuildprojectname": posixpath.splitext(posixpath.basename(project))[0],
            "msbuildprojectextension": posixpath.splitext(project)[1],
            "projectdir": self.folder,
        }

    def enter(self, file: str) -> None:
        """Says which file the text to come stands in."""
        self._values["msbuildthisfilefullpath"] = file
        self._values["msbuildthisfiledirectory"] = folder_of(file)
        self._values["msbuildthisfile"] = posixpath.basename(file)
        self._values["msbuildthisfilename"] = posixpath.splitext(posixpath.basename(file))[0]

    def define(self, name: str, text: str, is_certain: bool) -> None:
        """A value that is set under a condition that may not hold is used in paths, but decides no condition."""
        value = self.expand(text.strip())
        if is_certain and self.expand(text.strip(), only_certain=True) == value:
            self._doubtful.discard(name.lower())
        else:
            self._doubtful.add(name.lower())
        self._values[name.lower()] = value

    def value(self, name: str, only_certain: bool = False) -> str:
        """A property that no file defines may come from the SDK, the environment or the command line."""
        if only_certain and name.lower() in self._doubtful:
            return UNKNOWN_TEXT
        return self._values.get(name.lower(), UNKNOWN_TEXT)

    def expand(self, text: str, only_certain: bool = False) -> str:
        """Fills in properties, and the functions that builds use to find files."""
        for _ in range(MAX_NESTING):
            text, count = self._expand_innermost(text, only_certain)
            if not count:
                return UNKNOWN_TEXT if "$(" in text else text
        return UNKNOWN_TEXT

    def _expand_innermost(self, text: str, only_certain: bool) -> tuple[str, int]:
        room = MAX_TEXT

        def fill(use: re.Match[str]) -> str:
            nonlocal room
            value = self._evaluate(use[1].strip(), only_certain) if use[0].startswith("$") else UNKNOWN_TEXT
            room -= len(value)
            return value if room >= 0 else UNKNOWN_TEXT

        return _INNERMOST.subn(fill, text)

    def _evaluate(self, expression: str, only_certain: bool) -> str:
        if call := _STATIC_CALL.fullmatch(expression):
            return self._call(call[1].lower(), _arguments(call[2]))
        if call := _METHOD_CALL.fullmatch(expression):
            subject = self.value(call[1], only_certain)
            test = _TESTS_OF_TEXT.get(call[2].lower())
            arguments = _arguments(call[3])
            if test and len(arguments) == 1 and UNKNOWN_TEXT not in subject + arguments[0]:
                return str(test(subject, arguments[0]))
        return self.value(expression, only_certain)

    def _call(self, function: str, arguments: list[str]) -> str:
        match function, arguments:
            case "getpathoffileabove", [name]:
                return self.file_above(self.value("MSBuildThisFileDirectory"), name)
            case "getpathoffileabove", [name, start]:
                return self.file_above(start, name)
            case "getdirectorynameoffileabove", [start, name]:
                found = self.file_above(start, name)
                return found.removesuffix(f"/{name}") or ("/" if found else "")
            case "normalizepath" | "getfullpath", _:
                return joined(self.folder, *arguments)
            case "normalizedirectory", _:
                return joined(self.folder, *arguments) + "/"
            case "combine", _:
                return posixpath.join(*arguments)
            case "ensuretrailingslash", [path]:
                return path.rstrip("/\\") + "/"
        return UNKNOWN_TEXT

    def file_above(self, start: str, name: str) -> str:
        """The nearest file of this name in the folder `start` or above it, or nothing."""
        if UNKNOWN_TEXT in start + name:
            return UNKNOWN_TEXT
        # The name keeps `/..` from being taken for the root.
        inside = posixpath.normpath("root/" + posixpath.join(self.folder, start.replace("\\", "/")))
        if not f"{inside}/".startswith("root/"):
            return ""
        places = (f"/{folder}{name}" for folder in folders_above(f"{inside}/".removeprefix("root/")))
        return next(filter(self.exists, places), "")


def _arguments(text: str) -> list[str]:
    return [argument.strip().strip("'\"`") for argument in text.split(",")]
