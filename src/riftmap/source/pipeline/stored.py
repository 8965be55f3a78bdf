"""A model as bytes for the cache: Arrow for frames, plain buffers for matrices."""

import io
from dataclasses import fields

import msgspec
import numpy as np
import polars as pl

from riftmap.model.code import CodeModel, Words
from riftmap.model.coverage import Coverage


class _Stored(msgspec.Struct):
    name: str
    coverage: Coverage
    frames: dict[str, bytes]
    vocabulary: tuple[str, ...] | None
    matrices: list[tuple[bytes, bytes, bytes]]


def _arrow(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_ipc(buffer, compression="lz4")
    return buffer.getvalue()


def dump_model(model: CodeModel) -> bytes:
    values = {field.name: getattr(model, field.name) for field in fields(model)}
    frames = {name: _arrow(value) for name, value in values.items() if isinstance(value, pl.DataFrame)}
    stored = _Stored(model.name, model.coverage, frames, None, [])
    if model.words:
        stored.vocabulary = model.words.vocabulary
        for matrix in (model.words.identifiers, model.words.comments):
            data, indices, starts = (
                part.astype(np.int32).tobytes() for part in (matrix.data, matrix.indices, matrix.indptr)
            )
            stored.matrices.append((data, indices, starts))
    return msgspec.msgpack.encode(stored)


def load_model(blob: bytes) -> CodeModel:
    stored = msgspec.msgpack.decode(blob, type=_Stored)
    frames = {name: pl.read_ipc(io.BytesIO(data)) for name, data in stored.frames.items()}
    words = None
    if stored.vocabulary is not None:
        from scipy.sparse import csr_array

        shape = frames["entities"].height, len(stored.vocabulary)
        arrays = [tuple(np.frombuffer(part, np.int32).copy() for part in parts) for parts in stored.matrices]
        words = Words(stored.vocabulary, *(csr_array(parts, shape=shape) for parts in arrays))
    return CodeModel(name=stored.name, coverage=stored.coverage, words=words, **frames)
