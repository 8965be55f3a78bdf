"""The columns that need every class: noc, ca and cbo. Nested and anonymous classes count as classes of their own."""

import polars as pl


def add_totals(rows: pl.DataFrame, uses: pl.DataFrame, bases: pl.DataFrame) -> pl.DataFrame:
    mutual = uses.join(uses, left_on=["entity", "used"], right_on=["used", "entity"], how="semi")
    for name, column in {"noc": bases["base"], "ca": uses["used"], "mutual": mutual["entity"]}.items():
        counts = column.rename("entity").value_counts(name=name).cast({name: pl.Int64})
        rows = rows.join(counts, on="entity", how="left").with_columns(pl.col(name).fill_null(0))
    return rows.with_columns(cbo=pl.col("ca") + pl.col("ce") - pl.col("mutual")).drop("mutual")
