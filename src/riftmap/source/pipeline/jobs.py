"""Sharing the files of a language out among linkers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

import msgspec

from riftmap.source.facts.outline import FileFacts
from riftmap.source.languages import linker_of
from riftmap.source.linking.job import Job
from riftmap.source.pipeline.extract import deep_work
from riftmap.support.cache import digest

# Fewer bytes of facts than this are linked before a second worker could index them.
PARALLEL_LINK_BYTES = 200_000


@dataclass(frozen=True)
class LanguageInput:
    """All that the links of one language depend on. `setting` is its job without outlines or bodies."""

    setting: Job
    facts: Sequence[FileFacts]
    keys: list[str]  # of the facts, in their store

    @property
    def setting_digest(self) -> str:
        return digest(msgspec.msgpack.encode(self.setting))

    def weight(self, files: Collection[int]) -> int:
        return sum(map(self._weight_of, files))

    def _weight_of(self, file: int) -> int:
        """A byte of declarations takes about half as long to link as a byte of code."""
        facts = self.facts[file]
        return len(facts.body) + len(facts.outline) // 2

    def jobs(self, files: Collection[int], workers: int) -> Iterator[Job]:
        """Every job carries all outlines, and a share of the bodies of `files`."""
        outlines = [facts.outline for facts in self.facts]
        # The promise dialect looks into the method bodies of ancestors, so one worker must have them all.
        shares = 1 if self.setting.needs.promise or self.weight(files) < PARALLEL_LINK_BYTES else workers
        # Neighbours use the same classes, so each share is a run of files. Rows then come in file order, too.
        ordered = sorted(files)
        ends = dict(zip(ordered, accumulate(map(self._weight_of, ordered)), strict=True))
        total = self.weight(files)
        for _, share in groupby(ordered, key=lambda file: (ends[file] - 1) * shares // total):
            bodies = {file: self.facts[file].body for file in share}
            yield msgspec.structs.replace(self.setting, encoded_outlines=outlines, bodies=bodies)


def link_job(encoded: bytes) -> bytes:
    """Runs in a worker."""
    with deep_work():
        job = msgspec.msgpack.decode(encoded, type=Job)
        return linker_of(job.language)(job).packed()
