"""The model at the level of functions."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.kinds import FUNCTION_KINDS

IS_FUNCTION = pl.col("kind").is_in(FUNCTION_KINDS)


def function_references(model: CodeModel) -> pl.DataFrame:
    """The rows of `References.between_symbols` that lead to a function from another, or from code outside functions."""
    is_function = model.symbols.select(IS_FUNCTION).to_series()
    rows = model.references.between_symbols(pl.lit(is_function).gather(pl.col("member").clip(0)))
    return rows.filter(pl.col("source") != pl.col("target"))


def symbol_keys(model: CodeModel) -> pl.Series:
    """A name for each symbol that survives edits: its language, qualified name, signature and file.

    Symbols that agree in all four, such as a getter and its setter, are numbered in the order of their lines.
    """
    signature = pl.when(IS_FUNCTION).then(pl.format("({})", "signature")).otherwise(pl.lit(""))
    keys = model.symbols.select("line", key=pl.format("{} {}{} {}", "language", "name", signature, "file"))
    place = pl.col("line").rank("ordinal").over("key")
    return keys.select(
        pl.when(place > 1).then(pl.format("{} {}", "key", place)).otherwise("key").alias("key")
    ).to_series()
