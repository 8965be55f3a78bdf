"""Files that belong in another existing package."""

import polars as pl

from riftmap.structure.units import Units

_COLUMNS = {
    "name": pl.String(),
    "file": pl.String(),
    "from": pl.String(),
    "to": pl.String(),
    "score": pl.Float64(),
    "evidence": pl.List(pl.String),
    "crosses_components": pl.Boolean(),
    "creates_cycle": pl.Boolean(),
    "line": pl.Int64(),
    "entity": pl.Int64(),
}


def find_moves(files: Units) -> pl.DataFrame:
    return pl.DataFrame(schema=_COLUMNS)
