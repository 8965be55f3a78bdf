"""Reads `go.mod` and `go.work`, which share one syntax."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

_TOKEN = re.compile(r"""//.*|"(?:[^"\\]|\\.)*+"|`[^`]*+`|=>|[()]|(?:(?!//|=>)[^\s()])++""")
_LOCAL_PATH = re.compile(r"\.\.?(?:[/\\]|$)")


class ModFile(Struct, frozen=True):
    """`uses` are a workspace's folders.

    `replaces` has the relative folder that stands in for a module, or nothing if something elsewhere does.
    """

    module: str
    requires: list[str]
    replaces: dict[str, str]
    uses: list[str]


class GoModule(Struct):
    """`linked` has the folder of each module that its workspace or a `replace` gives it, or None for one elsewhere."""

    path: str
    requires: list[str]
    linked: dict[str, str | None]


def joined(folder: str, relative: str) -> str:
    """The folder that a relative path leads to."""
    return (posixpath.normpath(folder + relative) + "/").removeprefix("./")


def read_modfile(text: str) -> ModFile:
    """Raises `ValueError` if it is malformed. Directives that bear on no import are passed over."""
    module = ""
    requires = []
    replaces = {}
    uses = []
    for number, verb, words in _directives(text):
        target = words[words.index("=>") + 1 :] if "=>" in words[1:] else []
        if (verb in ("module", "use") and len(words) != 1) or (verb == "require" and len(words) != 2):
            raise ValueError(f"line {number} is no valid `{verb}`")
        if verb == "module":
            module = words[0]
        elif verb == "require":
            requires.append(words[0])
        elif verb == "use":
            uses.append(words[0].replace("\\", "/"))
        elif verb == "replace":
            if not target:
                raise ValueError(f"line {number} is no valid `replace`")
            replaces[words[0]] = target[0].replace("\\", "/") if _LOCAL_PATH.match(target[0]) else ""
    return ModFile(module, requires, replaces, uses)


def _directives(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line, the verb and the other words of each. Those in a block have the block's verb."""
    block = ""
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        words = [token.strip('"`') for token in _TOKEN.findall(line) if not token.startswith("//")]
        if not words or words[1:] == ["(", ")"]:
            continue
        if block and words == [")"]:
            block = ""
        elif block:
            yield number, block, words
        elif words[1:] == ["("]:
            block = words[0]
        else:
            yield number, words[0], words[1:]
    if block:
        raise ValueError(f"a `{block}` block is not closed")
