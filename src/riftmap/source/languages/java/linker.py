"""Links Java files."""

import msgspec

from riftmap.source.languages.java.promise.measure import PromiseMeasure
from riftmap.source.languages.java.scopes import JavaWorld
from riftmap.source.links import Job, Links
from riftmap.source.nominal.evaluate import Evaluation
from riftmap.source.nominal.record import record_declarations, record_uses
from riftmap.source.nominal.steps import Body


def link(job: Job) -> Links:
    world, links, decode = JavaWorld(job), Links(), msgspec.msgpack.Decoder(Body).decode
    promise = PromiseMeasure(world, links) if job.needs.words or job.needs.promise else None
    for file, encoded in job.bodies.items():
        evaluation = Evaluation(world, file, decode(encoded), links)
        evaluation.run()
        record_declarations(world, file, links)
        record_uses(evaluation)
        if promise:
            promise.add(evaluation)
    if promise:
        promise.finish()
    return links
