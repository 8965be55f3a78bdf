"""Links, models and words as bytes for the cache: Arrow for frames, plain buffers for matrices."""

import io
from collections.abc import Mapping

import msgspec
import polars as pl

from riftmap.source.pipeline.relink import Linked


class _StoredLinks(msgspec.Struct):
    setting: str
    keys: list[str]
    premises: str
    tables: dict[str, memoryview]


def dump_links(languages: Mapping[str, Linked]) -> bytes:
    return msgspec.msgpack.encode(
        {
            package: _StoredLinks(linked.setting, linked.keys, linked.premises, _as_arrow(linked.tables))
            for package, linked in languages.items()
        }
    )


def load_links(blob: bytes) -> dict[str, Linked]:
    stored = msgspec.msgpack.decode(blob, type=dict[str, _StoredLinks])
    return {
        package: Linked(each.setting, each.keys, each.premises, _as_frames(each.tables))
        for package, each in stored.items()
    }


def _as_arrow(frames: Mapping[str, pl.DataFrame]) -> dict[str, memoryview]:
    return {name: frame.write_ipc(None, compression="lz4").getbuffer() for name, frame in frames.items()}


def _as_frames(buffers: Mapping[str, memoryview]) -> dict[str, pl.DataFrame]:
    return {name: pl.read_ipc(io.BytesIO(buffer)) for name, buffer in buffers.items()}
