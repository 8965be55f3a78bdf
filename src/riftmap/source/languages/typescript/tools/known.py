"""The values that a script states, and the functions of Node.js that settings use to put them together.

A value is a string, a boolean, a list, a dictionary, one of the classes here, or None if only a run could tell it.
"""

import posixpath
from collections.abc import Callable
from typing import Any, NamedTuple

ROOT = "/<repository>"  # stands for the repository's own place in an absolute path

_MERGED_LEVELS = 4
_PATH_LIBRARIES = ("path", "pathe", "upath")
_KEEP_THEIR_ARGUMENT = frozenset({"fileURLToPath", "pathToFileURL", "normalizePath", "slash", "realpathSync"})


class RegExp(NamedTuple):
    """A regular expression, as JavaScript writes it."""

    source: str
    flags: str = ""


class FromLibrary(NamedTuple):
    """Something of a library or of the platform, by its dotted name."""

    name: str


def absolute(place: str) -> str:
    """A place or a folder as settings compute it."""
    return posixpath.normpath(f"{ROOT}/{place}")


def place_of(path: str) -> str | None:
    """Undoes `absolute`. None for any other text."""
    return path[len(ROOT) + 1 :] or "." if (path + "/").startswith(ROOT + "/") else None


def resolved(start: str, *paths: str) -> str:
    """As `path.resolve` has it."""
    return posixpath.normpath(posixpath.join(start, *paths))


def at(value: object, *keys: str) -> Any:
    """What lies under these keys of nested dictionaries, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def items_of(value: object) -> list[Any]:
    """For a setting that takes one value or a list of them."""
    return value if isinstance(value, list) else [] if value is None else [value]


def texts_of(value: object) -> list[str]:
    """The strings among `items_of`."""
    return [each for each in items_of(value) if isinstance(each, str)]


def text_or(value: object, default: str) -> str:
    """For a setting that is one string."""
    return value if isinstance(value, str) else default


def table_of(value: object) -> dict[str, Any]:
    """Empty for anything but a dictionary."""
    return value if isinstance(value, dict) else {}


def merged(first: object, second: object, charge: Callable[[int], None], levels: int = _MERGED_LEVELS) -> object:
    """As the tools merge two configurations. `charge` is told the work."""
    if isinstance(first, list) and isinstance(second, list):
        charge(len(first) + len(second))
        return first + second
    if levels and isinstance(first, dict) and isinstance(second, dict):
        charge(len(first) + len(second))
        return first | {key: merged(first.get(key), value, charge, levels - 1) for key, value in second.items()}
    return first if second is None else second


def path_from(function: str, texts: list[str], here: str, working_folder: str) -> str | None:
    """What a library's function makes of paths. `here` is the folder of the file that calls it."""
    library = function.partition(".")[0]
    name = function.rpartition(".")[2]
    if function == "process.cwd":
        return working_folder
    if not texts:
        return working_folder if function == "path.resolve" else None
    if name in _KEEP_THEIR_ARGUMENT:
        return texts[0]
    if name == "URL":
        return resolved(posixpath.dirname(texts[-1]), texts[0]) + "/" * texts[0].endswith(("/", "."))
    if function in ("require.resolve", "import.meta.resolve"):
        return resolved(here, texts[0]) if texts[0].startswith(".") else texts[0]
    if function == "@nuxt/kit.createResolver.resolve":
        return resolved(here, *texts)
    if library not in _PATH_LIBRARIES:
        return None
    if name == "resolve":
        return resolved(working_folder, *texts)
    if name in ("join", "normalize"):
        return posixpath.normpath("/".join(texts)) + "/" * texts[-1].endswith("/")
    return posixpath.dirname(texts[0].rstrip("/")) if name == "dirname" else None


def converted(function: str, value: object) -> object:
    """What `Object.keys`, `Object.entries` and `Object.fromEntries` give."""
    if function == "Object.fromEntries":
        pairs = (pair for pair in items_of(value) if isinstance(pair, list) and len(pair) == 2)
        return {key: item for key, item in pairs if isinstance(key, str)}
    if function == "Object.keys":
        return list(table_of(value))
    return [[key, item] for key, item in table_of(value).items()]
