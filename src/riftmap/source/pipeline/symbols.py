"""The model's entities and symbols, from the linkers' declarations and members."""

from functools import cached_property

import numpy as np
import polars as pl

from riftmap.model.kinds import FILE_KINDS, ROLES
from riftmap.source.builds.components import ROOT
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
        declared, members = self.declarations, self._members
        is_part = ~pl.col("local") & (pl.col("kind") != "namespace")
        classes = declared.filter(is_part).select(
            *_PLACE, symbol=self.entity_of.gather(declared.filter(is_part)["owner"])
        )
        classes = classes.filter(~pl.lit(self.entities["kind"]).gather("symbol").is_in(FILE_KINDS))
        written = members.filter(pl.col("line") > 0)
        functions = written.select(*_PLACE, symbol=self.symbol_of.gather(written["counts_as"])).drop_nulls()
        rows = pl.concat([classes, functions]).filter(pl.len().over("symbol") > 1)
        return self._named(rows).select("symbol", *_PLACE).sort("symbol", "file", "line")

    @cached_property
    def function_around(self) -> pl.Series:
        """For each declaration, the symbol of the function that it lies in, if it is a local class."""
        declared = self.declarations
        is_local, outer = declared["local"].to_numpy(), declared["outer"].to_numpy()
        local = np.flatnonzero(is_local & (outer >= 0))
        outermost = local.copy()
        while (is_inner := is_local[outer[outermost]] & (outer[outer[outermost]] >= 0)).any():
            outermost[is_inner] = outer[outermost[is_inner]]
        classes = pl.DataFrame({"local": local, "declaration": outer[outermost], "at": declared["line"][outermost]})
        around = classes.join(
            self._members.select("declaration", "counts_as", "line", "end_line", "role"), "declaration"
        )
        is_function = (pl.col("role") != ROLES.index("field")) & pl.col("at").is_between(
            pl.col("line"), pl.col("end_line")
        )
        around = around.filter(is_function).group_by("local").agg(pl.max("counts_as"))
        nothing = pl.Series([None], dtype=pl.Int32).new_from_index(0, declared.height)
        return nothing.scatter(around["local"], self.symbol_of.gather(around["counts_as"]))

    @cached_property
    def _defined(self) -> pl.DataFrame:
        """The place and the measures of each member's code. C++ has that outside the class, in its first definition."""
        numbers, counts_as = self._members["member"].to_numpy(), self._members["counts_as"].to_numpy()
        definitions = np.flatnonzero((counts_as != numbers) & (counts_as >= 0))[::-1]
        code = numbers.copy()
        code[counts_as[definitions]] = definitions
        return self._members.select(*_PLACE, *_MEASURES)[code]

    def _member_symbols(self) -> pl.DataFrame:
        members = self._members.with_columns(self._defined).filter(self._is_symbol)
        entity = self.entity_of.gather(members["declaration"])
        holder = self.entities.select("name", "kind", "line", "language")[entity]
        role = pl.lit(pl.Series(ROLES)).gather("role")
        is_unplaced = pl.col("line") == 0
        # Java and C# give a constructor no name of its own.
        own_name = pl.when(pl.col("name") == "").then(holder["name"].str.extract(r"([^.]*)$")).otherwise("name")
        return self._named(renumbered(members, ["redefines"], self.symbol_of)).select(
            pl.format("{}.{}", holder["name"], own_name).alias("name"),
            pl.when((role == "method") & holder["kind"].is_in(FILE_KINDS))
            .then(pl.lit("function"))
            .otherwise(role)
            .alias("kind"),
            "file",
            *(pl.when(is_unplaced).then(holder["line"]).otherwise(column).alias(column) for column in _PLACE[1:]),
            holder["language"],
            *("signature", "redefines", *_MEASURES),
            pl.col("inheritable").cast(pl.Boolean),
            parent=entity,
            entity=entity,
            local_complexity=self._local_complexity()[self.entities.height :],
        )

    def _local_complexity(self) -> pl.Series:
        """For each symbol, the decisions in the local classes that it holds."""
        declared, members = self.declarations, self._members
        decisions = (members["complexity"] - 1).clip(0).to_numpy()
        in_class = (
            np.bincount(members["declaration"].to_numpy(), decisions, declared.height)
            + declared["complexity"].to_numpy()
        )
        holders = self.function_around
        is_held = holders.is_not_null().to_numpy()
        symbols = self.entities.height + int(self._is_symbol.sum())
        return pl.Series(np.bincount(holders.drop_nulls().to_numpy(), in_class[is_held], symbols)).cast(pl.Int32)

    def _named(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.with_columns(file=self._files["path"].gather(rows["file"]))


def _ranks(kept: pl.Series) -> pl.Series:
    """Numbers the kept rows from 0; the others get null."""
    return pl.select(pl.when(kept).then(kept.cum_sum().cast(pl.Int32) - 1)).to_series()
