"""Answers that are dear to work out, and stay the same from one run to the next."""

import io
from collections.abc import Callable

import polars as pl

from riftmap.api.inputs.subject import Subject
from riftmap.support.cache import code_version, digest


def kept_frame(
    subject: Subject, name: str, inputs: Callable[[], str], work_out: Callable[[], pl.DataFrame]
) -> pl.DataFrame:
    """From the cache, if `inputs` gives the same digest as when it was stored."""
    cache = subject.cache
    if not cache.enabled:
        return work_out()
    slot = f"{name} {subject.snapshot.tree.key} {subject.selection}"
    version = digest(code_version(""), inputs())
    if blob := cache.load(slot, version):
        return pl.read_ipc(io.BytesIO(blob))
    frame = work_out()
    cache.store(slot, version, frame.write_ipc(None).getvalue())
    return frame
