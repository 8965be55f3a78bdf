"""Links Java files."""

from riftmap.source.languages.java.promise.measure import PromiseMeasure
from riftmap.source.languages.java.scopes import JavaWorld
from riftmap.source.linking.job import Job
from riftmap.source.linking.nominal.evaluation.record import link_file
from riftmap.source.linking.nominal.evaluation.run import FileEvaluation
from riftmap.source.linking.writer import Writer


def link(job: Job) -> Writer:
    """Links the files whose bodies the job has."""
    world = JavaWorld(job)
    writer = Writer(world.register.numbering)
    promise = PromiseMeasure(world, writer) if job.needs.words or job.needs.promise else None
    for file in job.bodies:
        evaluation = FileEvaluation(world, file, writer)
        link_file(evaluation)
        if promise:
            promise.add(evaluation)
    if promise:
        promise.finish()
    world.close()
    return writer
