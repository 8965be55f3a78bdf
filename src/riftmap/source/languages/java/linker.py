"""Links Java files, and Kotlin's with them."""

from typing import TYPE_CHECKING

from riftmap.source.languages.java.promise.measure import PromiseMeasure
from riftmap.source.languages.java.scopes import JavaWorld
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.evaluation.record import link_file
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.writer import Writer
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from riftmap.source.languages.kotlin import linker as kotlin
else:
    kotlin = lazy_module("riftmap.source.languages.kotlin.linker")


def link(job: Job) -> Writer:
    """Links the files whose bodies the job has."""
    is_java = [path[-5:].lower() == ".java" for path in job.paths]
    mixed = None if all(is_java) else kotlin.MixedProject(job)
    world = mixed.world if mixed else JavaWorld(job)
    writer = Writer(world.register.numbering)
    is_measured = (job.needs.words or job.needs.promise) and any(is_java)
    promise = PromiseMeasure(world, writer) if is_measured else None
    for file in job.bodies:
        evaluation = mixed.evaluation_of(file, writer) if mixed else FileEvaluation(world, file, writer)
        link_file(evaluation)
        if promise and is_java[file]:
            promise.add(evaluation)
    if promise:
        promise.finish()
    world.close()
    return writer
