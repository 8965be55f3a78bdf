"""What `compile_commands.json` says: where the compiler searches for the headers of each file."""

import posixpath
import re
from collections import Counter
from functools import cache, cached_property

import msgspec
from msgspec import Struct

from riftmap.source.builds.settings import SettingsFiles
from riftmap.source.languages.cfamily.commands import HeaderFlags, absolute, header_flags, is_from_windows, split_words
from riftmap.support.paths import folder_of, folders_above

_NAME = "compile_commands.json"
_BUILD_FOLDER = r"(?i:[._]?build(?:dir|s|[-_.][^/]*)?|cmake-build-[^/]*|out|[^/]*[-_]build)"
_IN_BUILD_FOLDER = re.compile(rf"((?:[^/]+/)*?){_BUILD_FOLDER}/(?:[^/]+/){{0,2}}{re.escape(_NAME)}")
_TRAILING_COMMA = re.compile(r",\s*\]\Z")  # what joining the fragments of `clang -MJ` leaves, and clang's tools accept
_INSTALLED = ("/usr/", "/opt/", "/nix/", "/Library/", "/Applications/")


class SearchPath(Struct, frozen=True):
    """The folders of one command, in the order of the search. Paths start at the repository's root.

    quoted       searched for `"name"` only, and first
    bracketed    searched for both forms
    after        searched after the platform's own headers
    forced       the names of headers that are included before the first line
    is_complete  no folder of the repository can be missing from it
    """

    quoted: tuple[str, ...] = ()
    bracketed: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    forced: tuple[str, ...] = ()
    is_complete: bool = False
    ignores_case: bool = False


class CompileCommands(Struct):
    """`by_file` gives a file's place in `search_paths`, since many files share one."""

    search_paths: list[SearchPath]
    by_file: dict[str, int]


class _DatabaseEntry(Struct):
    file: str
    directory: str = ""
    command: str = ""
    arguments: list[str] = []


def read(files: SettingsFiles) -> CompileCommands:
    """Of several commands for one file, the first one in the nearest database counts."""
    numbers: dict[SearchPath, int] = {}
    by_file: dict[str, int] = {}
    for path, project in _databases(files).items():
        text = _TRAILING_COMMA.sub("]", (files.text(path) or "").rstrip())
        try:
            entries = msgspec.json.decode(text, type=list[_DatabaseEntry])
        except msgspec.DecodeError as error:
            files.report_malformed(path, str(error), needed_by=project + _NAME)
            continue
        database = _Database(files, folder_of(path), project, entries)
        for entry in entries:
            source = database.source_of(entry)
            if source is not None and source not in by_file:
                by_file[source] = numbers.setdefault(database.search_path(entry), len(numbers))
    return CompileCommands(list(numbers), by_file)


def _databases(files: SettingsFiles) -> dict[str, str]:
    """The path of each database, with the folder of the project that it was made for."""
    found = {}
    for project in folders_above(files.prefix):
        for folder in (project, *_build_folders(files, project)):
            if files.text(folder + _NAME) is not None:
                found[folder + _NAME] = project
    for path in files.named(re.compile(re.escape(_NAME))):
        in_build = _IN_BUILD_FOLDER.fullmatch(path)
        found.setdefault(path, in_build[1] if in_build else folder_of(path))
    nearest_first = sorted(found.items(), key=lambda database: -database[1].count("/"))
    return {path: project for path, project in nearest_first if files.governs_source(project + _NAME)}


def _build_folders(files: SettingsFiles, project: str) -> list[str]:
    """Such as `build/`, `build/Debug/` and `out/build/x64/`. They are usually ignored, and so in no listing."""
    first = [path for path in files.folders_in(project) if re.fullmatch(_BUILD_FOLDER, path[len(project) : -1])]
    second = [path for folder in first for path in files.folders_in(folder)]
    third = [path for folder in second if folder.endswith("/build/") for path in files.folders_in(folder)]
    return first + second + third


class _Database:
    """It may come from another machine, so where the project lay is worked out from the files that it names."""

    def __init__(self, files: SettingsFiles, folder: str, project: str, entries: list[_DatabaseEntry]) -> None:
        self._files = files
        self._folder = folder
        self._project = project
        self._entries = entries
        self._on_windows = any(is_from_windows(entry.directory, entry.file, entry.command) for entry in entries)
        self._sources = {self._folded(path): path for path in files.sources if path.startswith(project)}
        self._place = cache(self._find_place)
        self._response_file = cache(self._read_response_file)

    def source_of(self, entry: _DatabaseEntry) -> str | None:
        """The file that an entry compiles, if that is read."""
        place = self._place(self._directory(entry), entry.file)
        return None if place is None else self._sources.get(self._folded(place))

    def search_path(self, entry: _DatabaseEntry) -> SearchPath:
        directory = self._directory(entry)
        words = entry.arguments or split_words(entry.command, self._on_windows)
        flags = header_flags(words, lambda name: self._response_file(directory, name))

        def places(names: list[str]) -> list[str]:
            found = (self._place(directory, name) for name in names)
            return list(dict.fromkeys(place for place in found if place is not None))

        system = places(flags.system)
        after = places(flags.after)
        # A folder that is also given as a system folder keeps its place among those.
        plain = [folder for folder in places(flags.plain) if folder not in system + after]
        return SearchPath(
            quoted=tuple(places(flags.quoted)),
            bracketed=(*plain, *system),
            after=tuple(after),
            forced=tuple(self._forced_header(directory, name) for name in flags.forced),
            is_complete=bool(words) and self._is_complete(directory, flags),
            ignores_case=self._on_windows,
        )

    def _forced_header(self, directory: str, name: str) -> str:
        """It is searched in the working directory first. A leading slash stands for the repository's root."""
        source = self._sources.get(self._folded(self._place(directory, name) or ""))
        return f"/{source}" if source else name.replace("\\", "/").lstrip("/")

    def _is_complete(self, directory: str, flags: HeaderFlags) -> bool:
        """A folder elsewhere may be the project under another name, unless libraries are installed there."""
        return flags.is_complete and all(
            self._place(directory, name) is not None or name.startswith(_INSTALLED)
            for name in flags.plain + flags.system + flags.after
        )

    def _directory(self, entry: _DatabaseEntry) -> str:
        return absolute(f"/{self._folder}", entry.directory)

    def _folded(self, path: str) -> str:
        return path.lower() if self._on_windows else path

    @cached_property
    def _root(self) -> list[str] | None:
        """The names in the project's path as the database has it: the start that leaves most files to be found."""
        votes: Counter[str] = Counter()
        for entry in self._entries:
            path = self._folded(absolute(self._directory(entry), entry.file))
            roots = reversed(folders_above(path)[:-1])
            votes.update(root for root in roots if self._folded(self._project) + path[len(root) :] in self._sources)
        return max(votes, key=votes.__getitem__).split("/")[:-1] if votes else None

    def _find_place(self, directory: str, path: str) -> str | None:
        """Where a path of the database lies in the repository, if it does."""
        if self._root is None:
            return None
        names = absolute(directory, path).rstrip("/").split("/")
        shared = len(posixpath.commonprefix([self._root, list(map(self._folded, names))]))
        above = self._project.split("/")[:-1]
        steps_up = len(self._root) - shared
        if steps_up > len(above):
            return None
        return "/".join(above[: len(above) - steps_up] + names[shared:])

    def _read_response_file(self, directory: str, name: str) -> list[str] | None:
        place = self._place(directory, name)
        text = self._files.text(place) if place else None
        return None if text is None else split_words(text, self._on_windows)
