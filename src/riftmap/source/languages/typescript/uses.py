"""Writes a script's uses, where an import can lead to several files: by a glob, or one for each platform."""

from riftmap.source.facts.outline import Import
from riftmap.source.languages.typescript.walking.flags import GLOB
from riftmap.source.languages.typescript.world import ScriptWorld
from riftmap.source.linking.chains.body import Expression
from riftmap.source.linking.chains.follow import Meaning
from riftmap.source.linking.chains.record import FileUses
from riftmap.source.linking.chains.things import Space, Symbol, Thing


class ScriptUses(FileUses):
    """A file depends on what it uses in the build of any platform."""

    world: ScriptWorld

    def record(self, expressions: list[Expression]) -> None:
        super().record(expressions)
        if self.world.resolver.variants.platforms and self.uses_a_variant():
            builds = [ScriptUses(world, self.file, self.writer) for world in self.world.of_platforms]
            self.record_other_meanings(expressions, builds)
            self.record_other_imports(builds)

    def record_import(self, line: Import) -> None:
        if not line.flags & GLOB:
            super().record_import(line)
            return
        files = self.world.files
        expression = self.writer.add_expression(0, line.line)
        self.writer.references += 1
        for file in self.world.resolver.matching(line, self.file):
            self.record_own_import(line, files[file][0], expression, files[self.file][0])

    def uses_a_variant(self) -> bool:
        """Directly, or through a module that passes it on."""
        world = self.world
        imported = [world.module_for(line, self.file) for line in world.outlines[self.file].imports]
        things = (*imported, *self.follower.reached, *self.follower.reached_by_types)
        return any(_file_of(thing) in world.resolver.variants.varying for thing in things)

    def record_other_meanings(self, expressions: list[Expression], builds: list["ScriptUses"]) -> None:
        """What the expressions mean in `builds`, and do not here."""
        for number, expression in enumerate(expressions):
            source = self.world.files[self.file][expression.scope].id
            known = self.meanings_of(expression)
            for meaning in (meaning for build in builds for meaning in build.meanings_of(expression)):
                if meaning not in known and max(meaning.target, meaning.member) >= 0:
                    known.append(meaning)
                    self.writer.refer(number, source, meaning.target, meaning.kind, meaning.member)

    def meanings_of(self, expression: Expression) -> list[Meaning]:
        """In this build."""
        context = self.world.context(self.world.files[self.file][expression.scope])
        return self.follower.follow(expression, context).meanings

    def record_other_imports(self, builds: list["ScriptUses"]) -> None:
        """Those that lead to another file in one of `builds`."""
        for line in self.world.outlines[self.file].imports:
            known = {None, _file_of(self.world.import_target(line, self.file))}
            for build in builds:
                if (file := _file_of(build.world.import_target(line, self.file))) not in known:
                    known.add(file)
                    build.record_import(line)


def _file_of(thing: Thing) -> int | None:
    return thing.home.file if isinstance(thing, Symbol) else thing.file if isinstance(thing, Space) else None
