"""Links TypeScript and JavaScript, and the components of Vue and Svelte."""

from riftmap.source.languages.typescript.uses import ScriptUses
from riftmap.source.languages.typescript.world import ScriptWorld
from riftmap.source.linking.chains.record import link_files
from riftmap.source.linking.job import Job
from riftmap.source.linking.writer import Writer


def link(job: Job) -> Writer:
    """Links a job's files."""
    return link_files(ScriptWorld(job), ScriptUses)
