"""From the figures of files to those of the entities in them."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from riftmap.metrics.history import FIGURES
from riftmap.model.code import CodeModel
from riftmap.model.kinds import FILE_KINDS

USED_WEIGHT = 2  # a change in an entity or in what it uses tells more than one in what uses it


def nested_lines(model: CodeModel) -> pl.Series:
    """Each class's lines with those of the classes inside it. A module has only the lines outside its classes."""
    return pl.Series("nested_loc", _contents(model) @ model.entities["loc"].to_numpy().astype(float))


def entity_figures(model: CodeModel, by_file: pl.DataFrame) -> pl.DataFrame:
    """For each entity, the `FIGURES` of its file, of which `recent_churn` is its share by lines; `shares_file` if that
    is under half; and `nearby_churn`, its own with that of the other files that it uses or that use it.

    `by_file` is in the order of the model's files.
    """
    entities, contents = model.entities, _contents(model)
    count, paths = entities.height, model.files["path"]
    file = entities["file"].replace_strict(paths, np.arange(len(paths))).to_numpy()
    lines = entities["loc"].to_numpy() + 1.0
    share = (contents @ lines) / np.bincount(file, lines)[file]

    edges = model.edges.filter(pl.col("kind") != "signature")
    source, target = edges["source"].to_numpy(), edges["target"].to_numpy()
    apart = file[source] != file[target]
    churn = by_file["recent_churn"].to_numpy()

    def around(ours: NDArray[np.integer], theirs: NDArray[np.integer]) -> NDArray[np.float64]:
        linked = contents @ _relation(ours[apart], file[theirs[apart]], (count, len(paths)))
        return np.asarray((linked > 0).sorted_indices() @ churn)

    nearby = USED_WEIGHT * (churn[file] * share + around(source, target)) + around(target, source)
    return (
        by_file[file]
        .select(FIGURES)
        .with_columns(recent_churn=churn[file] * share, shares_file=share < 0.5, nearby_churn=nearby)
    )


def _contents(model: CodeModel) -> csr_array:
    """Entities × entities: each with itself and, if it is a class, the classes inside it."""
    entities = model.entities.with_row_index("inner")
    nested = entities.filter(~pl.col("kind").gather(pl.col("outer")).is_in(FILE_KINDS))
    step = _relation(nested["outer"].to_numpy(), nested["inner"].to_numpy(), (entities.height, entities.height))
    contents = deeper = eye_array(entities.height, format="csr")
    while (deeper := deeper @ step).nnz:
        contents = contents + deeper
    return contents


def _relation(rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
