"""The model's entities and symbols, from the linkers' declarations and members."""

from functools import cached_property

import numpy as np
import polars as pl

from riftmap.model.kinds import FILE_KINDS, ROLES
from riftmap.source.builds.components import ROOT
from riftmap.source.pipeline.local_classes import decisions_inside, functions_around
from riftmap.source.pipeline.tables import renumbered

_PLACE = ("file", "line", "end_line")
_MEASURES = ("loc", "complexity", "cognitive", "nesting", "parameters", "digest")


class SymbolTable:
    """`declarations` and `members` have one row for each number, and `files` one for each file's.

    Entities are the first symbols, so an entity's number is also that of its symbol. The members follow.
    """

    def __init__(self, declarations: pl.DataFrame, members: pl.DataFrame, files: pl.DataFrame) -> None:
        for _ in range(2):  # a local class in a method that is defined outside its class has an owner with an owner
            declarations = declarations.with_columns(pl.col("owner").gather(pl.col("owner")))
        self.declarations = declarations
        self._members = members
        self._files = files
        self._is_entity = declarations["declaration"] == declarations["owner"]
        self._is_symbol = ~declarations["local"].gather(members["declaration"]) & (members["role"] >= 0)
        self.entity_files = declarations["file"].filter(self._is_entity)
        # A last null makes -1 lead to null.
        self.entity_of = _ranks(self._is_entity).gather(declarations["owner"]).extend_constant(None, 1)
        self.symbol_of = (_ranks(self._is_symbol) + int(self._is_entity.sum())).extend_constant(None, 1)

    @cached_property
    def entities(self) -> pl.DataFrame:
        declared, members = self.declarations, self._members
        rows = declared.filter(self._is_entity)

        def total(declarations: pl.Series, values: pl.Series) -> pl.Series:
            owners = self.entity_of.gather(declarations).to_numpy()
            return pl.Series(np.bincount(owners, values.to_numpy(), rows.height)).cast(pl.Int32)

        loc = total(declared["declaration"], declared["loc"] * ~declared["local"])
        in_methods = total(members["declaration"], self._defined["complexity"] * (members["role"] >= 0))
        rows = rows.hstack(self._files.select("language", "component")[rows["file"]])
        return self._named(rows).select(
            *("name", "kind", *_PLACE, "language"),
            pl.col("package").replace("", ROOT),
            "component",
            # A class on one line with the class inside it still has a line.
            pl.max_horizontal(loc, (~pl.col("kind").is_in(FILE_KINDS)).cast(pl.Int32)).alias("loc"),
            (total(declared["declaration"], declared["complexity"]) + in_methods).alias("complexity"),
            self.entity_of.gather(rows["outer"]).alias("outer"),
            *("outside_depth", "outside_methods"),
        )

    def symbols(self) -> pl.DataFrame:
        types = self.entities.select(
            *("name", "kind", *_PLACE, "language", "loc", "complexity"),
            parent="outer",
            entity=pl.int_range(pl.len(), dtype=pl.Int32),
        )
        return pl.concat([types, self._member_symbols()], how="diagonal")

    def parts(self) -> pl.DataFrame:
        """Of the symbols that have several: partial classes, and members that are defined outside their class."""
        declared = self.declarations.filter(~pl.col("local"))
        classes = declared.select(*_PLACE, symbol=self.entity_of.gather(declared["owner"]))
        classes = classes.filter(~self.entities["kind"].gather(classes["symbol"]).is_in(FILE_KINDS))
        placed = self._members.filter(pl.col("line") > 0)
        members = placed.select(*_PLACE, symbol=self.symbol_of.gather(placed["counts_as"])).drop_nulls()
        rows = pl.concat([classes, members]).filter(pl.col("symbol").is_duplicated())
        return self._named(rows).select("symbol", *_PLACE).sort("symbol", "file", "line")

    def function_around(self, declarations: pl.Series) -> pl.Series:
        """The symbol of the function that holds each, if it is a local class."""
        return self.symbol_of.gather(self._functions_around).gather(declarations)

    @cached_property
    def _functions_around(self) -> pl.Series:
        return functions_around(self.declarations, self._members)

    @cached_property
    def _defined(self) -> pl.DataFrame:
        """The place and the measures of each member's code. C++ has that outside the class, in its first definition."""
        is_definition = (pl.col("counts_as") >= 0) & (pl.col("counts_as") != pl.col("member"))
        first = self._members.filter(is_definition).group_by("counts_as").agg(pl.min("member"))
        code = self._members["member"].clone().scatter(first["counts_as"], first["member"])
        return self._members.select(*_PLACE, *_MEASURES)[code]

    def _member_symbols(self) -> pl.DataFrame:
        inside = decisions_inside(self.declarations, self._members, self._functions_around)
        members = self._members.with_columns(self._defined).with_columns(local_complexity=inside)
        members = renumbered(members.filter(self._is_symbol), ["redefines"], self.symbol_of)
        entity = self.entity_of.gather(members["declaration"])
        holder = self.entities.select("name", "kind", "line", "language")[entity]
        # Java and C# give a constructor no name of its own.
        name = pl.when(pl.col("name") == "").then(holder["name"].str.extract(r"([^.]*)$")).otherwise("name")
        role = pl.lit(pl.Series(ROLES)).gather("role")
        kind = pl.when((role == "method") & holder["kind"].is_in(FILE_KINDS)).then(pl.lit("function")).otherwise(role)
        has_place = pl.col("line") > 0
        return self._named(members).select(
            *("file", "signature", "redefines", "local_complexity", *_MEASURES),
            name=pl.format("{}.{}", holder["name"], name),
            kind=kind,
            line=pl.when(has_place).then("line").otherwise(holder["line"]),
            end_line=pl.when(has_place).then("end_line").otherwise(holder["line"]),
            language=holder["language"],
            inheritable=pl.col("inheritable").cast(pl.Boolean),
            parent=entity,
            entity=entity,
        )

    def _named(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(file=self._files["path"].gather(rows["file"]))


def _ranks(kept: pl.Series) -> pl.Series:
    """Numbers the kept rows from 0; the others get null."""
    return pl.select(pl.when(kept).then(kept.cum_sum().cast(pl.Int32) - 1)).to_series()
