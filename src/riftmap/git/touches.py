"""Which commits have touched which lines of a revision's files."""

from array import array

import numpy as np
import polars as pl

from riftmap.git.lineage import MERGE, FileVersion, Lineage
from riftmap.git.lines import BEYOND, VersionStep, touched_places
from riftmap.git.revision import Revision
from riftmap.model.history import TOUCHES
from riftmap.support.cache import digest


class TouchFinder:
    """`traced` keeps each file's result by all that it depends on, and takes over from `earlier` what still holds."""

    def __init__(self, earlier: dict[str, bytes]) -> None:
        self._earlier = earlier
        self.traced: dict[str, bytes] = {}

    def touches(self, lineage: Lineage, anchor: Revision, goes_forward: bool) -> pl.DataFrame:
        """The frame of a `History`. The `anchor` comes after the commits, or before them if it `goes_forward`."""
        files = []
        results = []
        commits = []  # of all files' steps, and then of what lies beyond each file's
        first_steps = []
        for path, file in lineage.paths.filter(first=goes_forward).select("path", "file").iter_rows():
            blob = anchor.blob_id(path.removeprefix(anchor.prefix)) if path.startswith(anchor.prefix) else None
            if blob:
                versions = lineage.versions.get(file, [])
                versions = versions if goes_forward else versions[::-1]
                files.append(file)
                results.append(self._trace(blob, versions, goes_forward))
                commits.append(BEYOND)
                first_steps.append(len(commits))
                commits += [version.commit for version in versions]
        step, first, last = np.frombuffer(b"".join(results), np.int32).reshape(-1, 3).T
        sizes = [len(result) // (3 * 4) for result in results]
        commit = np.array(commits, np.int64)[np.repeat(np.array(first_steps, np.intp), sizes) + step]
        columns = {"commit": commit, "file": np.repeat(files, sizes), "first": first, "last": last}
        return pl.DataFrame(columns).with_columns(pl.col("commit").replace(BEYOND, None)).cast(TOUCHES)

    def _trace(self, anchor: str, versions: list[FileVersion], goes_forward: bool) -> bytes:
        key = digest(
            anchor, "".join(f"{each.edit.old_blob} {each.edit.blob} {each.commit == MERGE}" for each in versions)
        )
        if key not in self._earlier:
            steps = [_step(version, goes_forward) for version in versions]
            self._earlier[key] = array("i", touched_places(anchor, steps, goes_forward)).tobytes()
        self.traced[key] = self._earlier[key]
        return self.traced[key]


def _step(version: FileVersion, goes_forward: bool) -> VersionStep:
    edit = version.edit
    near, far = (edit.old_blob, edit.blob) if goes_forward else (edit.blob, edit.old_blob)
    return VersionStep(near, far, version.difference, is_change=version.commit != MERGE)
