"""Links Java files."""

from riftmap.source.languages.java.promise.measure import PromiseMeasure
from riftmap.source.languages.java.scopes import JavaWorld
from riftmap.source.linking.links import Job, Links
from riftmap.source.linking.nominal.evaluate import Evaluation
from riftmap.source.linking.nominal.record import link_file


def link(job: Job) -> Links:
    world, links = JavaWorld(job), Links()
    promise = PromiseMeasure(world, links) if job.needs.words or job.needs.promise else None
    for file in job.bodies:
        evaluation = link_file(Evaluation(world, file, links))
        if promise:
            promise.add(evaluation)
    if promise:
        promise.finish()
    return links
