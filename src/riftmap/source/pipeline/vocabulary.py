"""The files' word counts as matrices over one vocabulary."""

from itertools import chain

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from riftmap.model.code import Words
from riftmap.source.facts.outline import FileFacts, FileWords


def word_matrices(facts: list[FileFacts], entity_of_declaration: NDArray[np.int32], entities: int) -> Words:
    files = list(map(msgspec.msgpack.Decoder(FileWords).decode, (known.words for known in facts)))
    bags = [bag for file in files for bag in file.identifiers] + [bag for file in files for bag in file.comments]
    sizes = np.array([len(bag.counts) for bag in bags], dtype=np.int64)
    words = pl.Series([bag.words for bag in bags if bag.counts], dtype=pl.String).str.split(" ").explode().drop_nulls()
    vocabulary = words.unique().sort()
    columns = words.cast(pl.Enum(vocabulary)).to_physical().to_numpy().astype(np.int32)
    rows = np.repeat(np.concatenate([entity_of_declaration, entity_of_declaration + entities]), sizes).astype(np.int32)
    counts = np.fromiter(chain.from_iterable(bag.counts for bag in bags), np.int32, len(words))
    both = csr_array((counts, (rows, columns)), shape=(2 * entities, len(vocabulary)))
    return Words(tuple(vocabulary), both[:entities], both[entities:])
