"""What Java's linker needs for a project that has Kotlin in it. A project without does not load this."""

import msgspec

from riftmap.source.languages.kotlin.linking.from_java import JavaBesideKotlin, JavaNames
from riftmap.source.languages.kotlin.linking.receivers import KotlinKnowledge
from riftmap.source.languages.kotlin.linking.run import KotlinEvaluation
from riftmap.source.languages.kotlin.linking.world import KotlinWorld
from riftmap.source.languages.kotlin.vocabulary.steps import KotlinBody
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.writer import Writer

_decode_body = msgspec.msgpack.Decoder(KotlinBody).decode


class MixedProject:
    """One world for the files of both languages."""

    def __init__(self, job: Job) -> None:
        self.world = KotlinWorld(job)
        self._knowledge = KotlinKnowledge(self.world)
        self._java_names = JavaNames(self.world)

    def evaluation_of(self, file: int, writer: Writer) -> FileEvaluation:
        """For a file in either language."""
        if self.world.is_kotlin[file]:
            return KotlinEvaluation(self._knowledge, file, writer, _decode_body(self.world.job.bodies[file]))
        return JavaBesideKotlin(self._knowledge, self._java_names, file, writer)
