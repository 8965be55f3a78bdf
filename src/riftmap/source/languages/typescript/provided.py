"""Names that a file may use without an import, because a build imports them or the program registers them."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from riftmap.source.facts.outline import DEFERRED, Import
from riftmap.source.languages.typescript.resolve import Resolver
from riftmap.source.languages.typescript.tools.builds import TAG, Build, camel_case
from riftmap.source.languages.typescript.tools.known import absolute, place_of
from riftmap.source.linking.job import Job


class ProvidedNames:
    """`exports` has the names that each file exports."""

    def __init__(self, job: Job, resolver: Resolver, exports: Sequence[Collection[str]]) -> None:
        self._job = job
        self._resolver = resolver
        self._exports = exports
        self._by_build: dict[int, dict[str, Import]] = {}
        self._by_file: dict[int, list[dict[str, Import]]] = {}
        self._registering: dict[str, list[int]] = {}
        for file, names in enumerate(exports):
            for name in names:
                if name.startswith(TAG):
                    self._registering.setdefault(name, []).append(file)

    def import_of(self, name: str, file: int) -> Import | None:
        """The import that would give `file` the name. A registered component is looked up only when it is rendered."""
        if file not in self._by_file:
            self._by_file[file] = [self._table(build) for build in self._resolver.builds_of(file) if build.provided]
        for table in self._by_file[file]:
            if name in table:
                return table[name]
        if name not in self._registering:
            return None
        home = self._job.nearest(file, self._registering[name], lambda other: other)
        return Import(absolute(self._resolver.places[home]), name, name, 0, DEFERRED)

    def _table(self, build: Build) -> dict[str, Import]:
        if id(build) not in self._by_build:
            lines = [each for line in build.provided for each in self._one_by_one(line)]
            self._by_build[id(build)] = {line.alias: line for line in reversed(lines)}
        return self._by_build[id(build)]

    def _one_by_one(self, line: Import) -> list[Import]:
        """A default export goes by the name of its file, or of an index's folder."""
        if line.name != "*":
            return [line]
        file = self._resolver.by_place.get(place_of(line.module) or "")
        stem = line.module.rpartition(".")[0].removesuffix("/index").rpartition("/")[2]
        names = () if file is None else self._exports[file]
        return [replace(line, name=name, alias=camel_case(stem) if name == "default" else name) for name in names]
