"""A compiler's command line: its words, and where they tell the compiler to search for headers."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

_POSIX_WORD = re.compile(r"""(?:[^\s"'\\]++|\\.|"(?:[^"\\]++|\\.)*+"?|'[^']*+'?)++""", re.DOTALL)
_POSIX_QUOTING = re.compile(r"""\\(.)|"((?:[^"\\]++|\\.)*+)"?|'([^']*+)'?""", re.DOTALL)
# Backslashes are plain letters, except in a run that ends in a quote.
_WINDOWS_WORD = re.compile(r'(?:[^\s"\\]++|(?:\\\\)++|\\"?|"(?:[^"\\]++|(?:\\\\)++|\\"?)*+"?)++')
_WINDOWS_QUOTING = re.compile(r'(?<!\\)(\\*+)"')
_WINDOWS_PATH = re.compile(r'"?(?:[A-Za-z]:[\\/]|\\\\)')
_MICROSOFT_DRIVER = re.compile(r"(?i)(?:.*[\\/])?(?:cl|clang-cl|icl|icx-cl)(?:-\d+)?(?:\.exe)?|--driver-mode=cl")

# The list in `HeaderFlags` that each flag adds to. A flag comes before those that it starts with.
_FLAGS = {
    "-iquote": "quoted",
    "--include-directory-after": "after",
    "--include-directory": "plain",
    "-I": "plain",
    "-isystem-after": "after",
    "-isystem": "system",
    "-cxx-isystem": "system",
    "-external:I": "system",
    "-imsvc": "system",
    "-idirafter": "after",
    "-include-pch": "",
    "-include": "forced",
    "--include": "forced",
    "-imacros": "forced",
    "-FI": "forced",
}
_FLAG = re.compile(f"({'|'.join(_FLAGS)})=?(.*)", re.DOTALL)
_PASSERS = ("-Xclang", "-Xpreprocessor", "-Xcompiler")  # they hand the next word on


@dataclass
class HeaderFlags:
    """The values of `-iquote`, `-I`, `-isystem`, `-idirafter` and `-include`, or of their like, as they are written."""

    quoted: list[str] = field(default_factory=list)
    plain: list[str] = field(default_factory=list)
    system: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    forced: list[str] = field(default_factory=list)
    is_complete: bool = True  # every response file could be read


def is_from_windows(*texts: str) -> bool:
    """Whether any of these paths or commands starts with a drive, a server or Microsoft's compiler."""
    return any(_WINDOWS_PATH.match(text) or text.lower().startswith(("cl ", "cl.exe ")) for text in texts)


def absolute(directory: str, path: str) -> str:
    """With forward slashes and without `..`. A drive becomes a folder: `/C:/src`."""
    path = path.replace("\\", "/")
    drive_root = "/" if _WINDOWS_PATH.match(path) else ""
    return "/" + posixpath.normpath(posixpath.join(directory, drive_root + path)).lstrip("/")


def split_words(command: str, on_windows: bool) -> list[str]:
    """As a POSIX shell does it, or a Windows program. `shlex` is many times slower, and knows only the first."""
    if not any(mark in command for mark in "\"'\\"):
        return command.split()
    if on_windows:
        return [_WINDOWS_QUOTING.sub(_unquote_windows, word) for word in _WINDOWS_WORD.findall(command)]
    return [_POSIX_QUOTING.sub(_unquote_posix, word) for word in _POSIX_WORD.findall(command)]


def _unquote_windows(quoting: re.Match[str]) -> str:
    pairs, is_escaped = divmod(len(quoting[1]), 2)
    return "\\" * pairs + '"' * is_escaped


def _unquote_posix(quoting: re.Match[str]) -> str:
    escaped, in_double_quotes, in_single_quotes = quoting.groups("")
    return escaped + re.sub(r'\\(["\\])', r"\1", in_double_quotes) + in_single_quotes


def header_flags(words: list[str], response_file: Callable[[str], list[str] | None]) -> HeaderFlags:
    """`response_file` gives the words of the file that an `@name` stands for, or None if it cannot be read."""
    flags = HeaderFlags()
    takes_slashes = any(map(_MICROSOFT_DRIVER.fullmatch, words[:3]))  # a launcher such as ccache may come first
    expanded = _expand(words, response_file, flags)
    for word in expanded:
        flag = _FLAG.match(f"-{word[1:]}" if takes_slashes and word.startswith("/") else word)
        if flag and (name := _FLAGS[flag[1]]):
            getattr(flags, name).append(flag[2] or next(expanded, ""))
    return flags


def _expand(words: list[str], response_file: Callable[[str], list[str] | None], flags: HeaderFlags) -> Iterator[str]:
    pending = words[::-1]
    opened = set()
    while pending:
        word = pending.pop()
        if word.startswith("-Wp,"):
            pending += reversed(word.split(",")[1:])
        elif not word.startswith("@"):
            if word not in _PASSERS:
                yield word
        elif word not in opened:  # a second reading would add no folder
            opened.add(word)
            inner = response_file(word[1:])
            flags.is_complete &= inner is not None
            pending += reversed(inner or [])
