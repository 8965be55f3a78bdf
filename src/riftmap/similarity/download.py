"""Fetching a public table from its pinned address."""

import hashlib
import logging
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from riftmap.similarity.catalogue import MAX_BYTES, DataSet
from riftmap.support.errors import RiftmapError
from riftmap.support.files import read_bytes
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import pooch
else:
    pooch = lazy_module("pooch")

TIMEOUT_SECONDS = 30


def download(dataset: DataSet, folder: Path, mirror: str | None = None) -> Path:
    """Saves the original as `folder/family/file`, unless it is there already. A mirror has the same layout.

    The file appears only when it is whole and has the pinned SHA-256. Another file of its name is never replaced.
    """
    source = dataset.source
    if source is None:
        raise RiftmapError(f"{dataset.name} has no public address. Name a data set of the built-in catalogue.")
    target = folder / dataset.family / source.file
    if target.exists():
        if hashlib.sha256(read_bytes(target, MAX_BYTES)).hexdigest() != source.sha256:
            raise RiftmapError(f"{target} exists and is not the original. Move it away, or name another folder.")
        return target
    address = f"{mirror.rstrip('/')}/{quote(dataset.family)}/{quote(source.file)}" if mirror else source.address
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        fetch = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
        pooch.retrieve(address, f"sha256:{source.sha256}", source.file, target.parent, downloader=fetch)
    except OSError as error:  # the errors of requests are among these
        raise RiftmapError(f"Cannot download {source.file}: {error}. Check the network and the folder.") from error
    except ValueError as error:
        raise RiftmapError(
            f"What came for {source.file} does not have the pinned SHA-256, and was not kept. Try another mirror."
        ) from error
    return target
