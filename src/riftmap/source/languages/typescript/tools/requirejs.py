"""Where RequireJS looks for a module's id. Its settings stand in the program, so they come with a file's outline."""

import posixpath
from collections.abc import Container, Iterator
from functools import cached_property

import msgspec
from msgspec import Struct

from riftmap.source.facts.outline import Outline
from riftmap.source.languages.typescript.project.places import place_in
from riftmap.source.languages.typescript.tools.known import at, items_of, table_of, text_or, texts_of
from riftmap.support.paths import folders_above


class LoaderNote(Struct):
    """What one call says: the id that a `define` gives to its file, or what `require.config` sets."""

    defines: str = ""
    base_url: str | None = None
    paths: dict[str, list[str]] = {}
    packages: dict[str, str] = {}  # the main module of each
    renamed: dict[str, str] = {}  # `map` for all modules

    def encoded(self) -> str:
        """As an item of `Outline.exports`."""
        return msgspec.json.encode(self).decode()


def note_of(settings: object) -> LoaderNote:
    """From the argument of `require.config`."""
    base_url = at(settings, "baseUrl")
    note = LoaderNote(base_url=base_url if isinstance(base_url, str) else None)
    note.paths = {name: texts_of(paths) for name, paths in table_of(at(settings, "paths")).items()}
    note.renamed = {name: new for name, new in table_of(at(settings, "map", "*")).items() if isinstance(new, str)}
    for package in items_of(at(settings, "packages")):
        if name := text_or(at(package, "name") or package, ""):
            note.packages[name] = text_or(at(package, "main"), "main").removesuffix(".js")
            note.paths[name] = texts_of(at(package, "location")) or [name]
    return note


class ModuleIds:
    """`baseUrl` starts at the page that loads the program. That is not known, so it may be in any folder above."""

    def __init__(self, places: list[str], outlines: list[Outline]) -> None:
        self._places = places
        self._outlines = outlines

    @cached_property
    def _notes(self) -> list[tuple[str, LoaderNote]]:
        files = zip(self._places, self._outlines, strict=True)
        return [
            (place, msgspec.json.decode(note, type=LoaderNote)) for place, own in files for note in own.exports or ()
        ]

    @cached_property
    def _configurations(self) -> list[tuple[str, LoaderNote]]:
        return [(place, note) for place, note in self._notes if not note.defines]

    @cached_property
    def _definers(self) -> dict[str, list[str]]:
        definers: dict[str, list[str]] = {}
        for place, note in self._notes:
            definers.setdefault(note.defines, []).append(place)
        return definers

    def places_of(self, name: str, folder: str) -> Iterator[str]:
        """Where an id that is written in `folder` may lead, the likeliest first."""

        def distance(place: str) -> int:
            return -len(posixpath.commonprefix([place.split("/"), folder.split("/")]))

        is_mapped = False
        for place, note in sorted(self._configurations, key=lambda each: distance(each[0])):
            paths = _mapped(note, name)
            if is_mapped and paths == [name]:  # the id is a library's, and no file of that name is meant
                continue
            is_mapped = is_mapped or paths != [name]
            for page in folders_above(place):
                base = place_in(page, (note.base_url or "").lstrip("/")) + "/"
                yield from (place_in(page, path[1:]) if path[:1] == "/" else place_in(base, path) for path in paths)
        yield from sorted(self._definers.get(name, []), key=distance)
        if not is_mapped:  # without settings, ids start in the folder of the first script
            yield from (place_in(above, name) for above in folders_above(folder))


def _mapped(note: LoaderNote, name: str) -> list[str]:
    """The longest start of the id that `map` or `paths` has is replaced."""
    if start := _longest_start(name, note.renamed):
        name = note.renamed[start] + name[len(start) :]
    if name in note.packages:
        name += "/" + note.packages[name]
    start = _longest_start(name, note.paths)
    return [path + name[len(start) :] for path in note.paths[start]] if start else [name]


def _longest_start(name: str, table: Container[str]) -> str:
    return next((start[:-1] for start in folders_above(name + "/") if start[:-1] in table), "")
