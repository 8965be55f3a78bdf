"""Gathers the promise dialect's columns while files are linked."""

from riftmap.source.languages.java.promise.columns import basic_columns, bytecode_columns, coupled_classes
from riftmap.source.languages.java.promise.compiled import Compiled, FileCompiler
from riftmap.source.languages.java.promise.inheritance import inheritance_columns
from riftmap.source.linking.nominal.classes import Class
from riftmap.source.linking.nominal.evaluate import Evaluation
from riftmap.source.linking.nominal.world import World
from riftmap.source.linking.writer import Writer


class PromiseMeasure:
    """The whole dialect waits for all files. The basic columns are settled file by file."""

    def __init__(self, world: World, writer: Writer) -> None:
        self.writer, self.whole = writer, world.job.needs.promise
        self.everything: dict[Class, Compiled] = {}
        declarations = (declaration for outline in world.outlines for declaration in outline.declarations)
        self.old = not any("<" in member.type for declaration in declarations for member in declaration.members)
        writer.links.premises = "without generics" if self.old else "with generics"

    def add(self, evaluation: Evaluation) -> None:
        for compiled in FileCompiler(evaluation, self.old).run():
            if self.whole:
                self.everything[compiled.cls] = compiled
            else:
                self._record(compiled)

    def finish(self) -> None:
        for compiled in self.everything.values():
            self._record(compiled)

    def _record(self, compiled: Compiled) -> None:
        coupled = coupled_classes(compiled)
        for cls in coupled:
            if cls.id >= 0:
                self.writer.couple_for_promise(compiled.cls.id, cls.id)
        if compiled.cls.outer is None:
            row = basic_columns(compiled, len(coupled), self.everything)
            if self.whole:
                row |= bytecode_columns(compiled) | inheritance_columns(compiled, self.everything)
            self.writer.links.promise.append(row)
