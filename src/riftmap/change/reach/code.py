"""A model with its marks, as the nodes that all steps share."""

from functools import cached_property

import polars as pl

from riftmap.change.reach.network import ReachNetwork
from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, OWN_NAME
from riftmap.model.kinds import EDGE_KINDS, FILE_KINDS
from riftmap.model.marks import Mark
from riftmap.model.overrides import override_pairs, supertypes
from riftmap.model.spans import innermost

_ROW = pl.int_range(pl.len(), dtype=pl.Int32)


class MarkedCode:
    """Frames with these columns.

    symbols  those of the model, with symbol, own_name, is_function, in_class, is_test and made (the node that stands
             for an instance of its class; null outside classes)
    blocks   the marks of blocks and groups, with a node for the code on their lines
    """

    def __init__(self, model: CodeModel, marks: pl.DataFrame) -> None:
        self.model = model
        self.marks = marks
        self.network = ReachNetwork(model.symbols.height)
        self._first_instance = self.network.add_nodes(model.entities.height)
        in_class = pl.lit(~model.entities["kind"].is_in(FILE_KINDS)).gather("entity")
        self.symbols = model.symbols.with_columns(
            OWN_NAME,
            symbol=_ROW,
            is_function=IS_FUNCTION,
            in_class=in_class,
            is_test=pl.col("file").is_in(model.files.filter(role="test")["path"].implode()),
            made=pl.when(in_class).then(self.made("entity")),
        )
        self.blocks = self.network.with_nodes(self.marked(Mark.BLOCK, Mark.GROUP), "node")

    def made(self, entity: str) -> pl.Expr:
        """The node that stands for an instance of the class in that column."""
        return pl.col(entity) + self._first_instance

    def of(self, symbol: str, column: str) -> pl.Expr:
        """A fact about the symbol in a column."""
        return pl.lit(self.symbols[column]).gather(pl.col(symbol))

    def marked(self, *marks: Mark) -> pl.DataFrame:
        return self.marks.filter(pl.col("mark").is_in([mark.value for mark in marks]))

    def has(self, symbol: str, *marks: Mark) -> pl.Expr:
        """Whether the symbol in a column has one of the marks."""
        return pl.col(symbol).is_in(self.marked(*marks)["symbol"].implode())

    @cached_property
    def overrides(self) -> pl.DataFrame:
        return override_pairs(self.model)

    @cached_property
    def supertypes(self) -> pl.DataFrame:
        return supertypes(self.model)

    @cached_property
    def uses(self) -> pl.DataFrame:
        """expression, file, line and user: the node of the block, function, field or else entity whose code it is."""
        references = self.model.references
        uses = references.uses.with_columns(file=references.paths.gather(references.uses["file"]))
        fields = self.symbols.filter(kind="field")
        field = fields["symbol"].gather(innermost(fields, uses))
        user = pl.coalesce(self.blocks["node"].gather(innermost(self.blocks, uses)), "function", field, "entity")
        return uses.select("expression", "file", "line", user=user)

    @cached_property
    def references(self) -> pl.DataFrame:
        """user, kind, target (an entity), member and writes, for all that happens when the code runs."""
        meanings = self.model.references.meanings.filter(~pl.col("type_only"))
        meanings = meanings.select(
            *("expression", "target", "writes"),
            kind=pl.lit(pl.Series(EDGE_KINDS)).gather("kind"),
            member=pl.when(pl.col("member") >= 0).then("member"),
        ).filter(pl.col("kind") != "signature")
        return self.uses.select("expression", "user").join(meanings, "expression").drop("expression").unique()
