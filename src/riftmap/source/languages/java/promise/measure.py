"""Gathers the promise dialect's columns while files are linked."""

from riftmap.source.languages.java.promise.columns import basic_columns, bytecode_columns, coupled_classes
from riftmap.source.languages.java.promise.compiled import Compiled, FileCompiler
from riftmap.source.languages.java.promise.inheritance import inheritance_columns
from riftmap.source.linking.nominal.classes import Class
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.nominal.world import NominalWorld
from riftmap.source.linking.writer import Writer


class PromiseMeasure:
    """The whole dialect waits for all files. The basic columns are settled file by file."""

    def __init__(self, world: NominalWorld, writer: Writer) -> None:
        self.writer = writer
        self.whole = world.job.needs.promise
        self.everything: dict[Class, Compiled] = {}
        # Files are decoded only until the first generic type turns up.
        outlines = map(world.register.outline, range(len(world.job.paths)))
        declarations = (declaration for outline in outlines for declaration in outline.declarations)
        self.old = not any("<" in member.type for declaration in declarations for member in declaration.members)
        writer.links.premises = "without generics" if self.old else "with generics"

    def add(self, evaluation: FileEvaluation) -> None:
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
