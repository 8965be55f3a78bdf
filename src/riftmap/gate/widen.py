"""A rule holds for what the code uses, even if that is generated, vendored or excluded."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from riftmap.config.schema import Config
from riftmap.model.code import CodeModel

_IDENTITY = ("name", "file", "line")


def target_patterns(config: Config) -> list[str]:
    """The patterns for code that some other code may not use."""
    return [
        *(pattern for rule in config.forbidden for pattern in rule.targets),
        *(pattern for rule in config.layers for layer in rule.order for pattern in layer),
        *(pattern for rule in config.independent for pattern in rule.packages),
    ]


def with_targets(model: CodeModel, wider: CodeModel, judged: Collection[str]) -> CodeModel:
    """`model` with the entities of the further files that `wider` has read, and their edges in and out.

    Only those that are to be `judged` join its `files`. Its own edges stay: more files may change what a name means.
    """
    is_further = ~wider.entities["file"].is_in(model.files["path"].implode())
    entities = pl.concat([model.entities, wider.entities.filter(is_further)])
    numbers = entities.select(*_IDENTITY, number=pl.int_range(pl.len(), dtype=pl.Int32)).unique(_IDENTITY, keep="first")
    number = wider.entities.join(numbers, on=_IDENTITY, how="left", maintain_order="left")["number"]
    further = wider.edges.filter(is_further.gather(wider.edges["source"]) | is_further.gather(wider.edges["target"]))
    further = further.with_columns(source=number.gather(further["source"]), target=number.gather(further["target"]))
    externals = wider.externals.filter(pl.col("file").is_in(list(judged)))
    return replace(
        model,
        files=pl.concat([model.files, wider.files.filter(pl.col("path").is_in(list(judged)))]),
        entities=entities,
        edges=pl.concat([model.edges, further.drop_nulls(["source", "target"])]),
        externals=pl.concat([model.externals, externals.with_columns(source=number.gather(externals["source"]))]),
    )
