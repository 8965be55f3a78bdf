"""Lack of cohesion in methods."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.support.pairs import lcom


def lack_of_cohesion(model: CodeModel, members: pl.DataFrame, ancestors: pl.DataFrame, methods: list[int]) -> list[int]:
    """Only an entity's own and inherited fields count."""
    uses = model.accesses.drop_nulls("member").select("entity", "member", "field").unique()
    uses = uses.with_columns(ancestor=members["entity"].gather(uses["field"]))
    own = uses.filter(pl.col("entity") == pl.col("ancestor"))
    inherited = uses.join(ancestors, on=["entity", "ancestor"], how="semi")
    by_method = pl.concat([own, inherited]).group_by("entity", "member").agg("field")
    field_sets = dict(by_method.group_by("entity").agg("field").iter_rows())
    return [lcom(count, field_sets.get(entity, ())) for entity, count in enumerate(methods)]
