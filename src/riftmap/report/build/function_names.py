"""What people call a function."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, symbol_keys


def distinct_names(model: CodeModel) -> pl.Series:
    """For each symbol, the shortest of these that no other has: its name, that with its signature, or its key.

    A field does not count against a function of its name.
    """
    name = pl.col("name")
    signed = pl.when(IS_FUNCTION).then(pl.format("{}({})", name, "signature")).otherwise(name)
    is_field = pl.col("kind") == "field"
    shortest = (
        pl.when(pl.struct(name, is_field).is_unique())
        .then(name)
        .when(pl.struct(signed.alias("signed"), is_field).is_unique())
        .then(signed)
        .otherwise(symbol_keys(model))
    )
    return model.symbols.select(shortest.alias("name")).to_series()
