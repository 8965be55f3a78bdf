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


class MarkedCode:
    """Frames with these columns.

    files    file and loaded: the node that stands for having loaded it
    symbols  those of the model, with symbol, own_name, is_function, is_entity, in_class, is_test, loaded and made:
             the node that stands for having an instance of its class, or its module as a value
    blocks   the marks whose lines are code of their own, with a node for that
    """

    def __init__(self, model: CodeModel, marks: pl.DataFrame) -> None:
        self.model = model
        self.marks = marks
        self.network = ReachNetwork(model.symbols.height)
        self._first_made = self.network.add_nodes(model.entities.height)
        self.blocks = self.network.with_nodes(self.marked(Mark.BLOCK, Mark.GROUP, Mark.SCRIPT), "node")
        # Where a type may lie in any file of a package, the package is loaded as a whole.
        unit = pl.when("spreads_types").then(pl.format("{} {}", "language", "package")).otherwise("path")
        files = model.files.select(file="path", unit=unit)
        self.files = files.join(self.network.nodes_for(files["unit"], "loaded"), "unit").drop("unit")
        symbols = model.symbols.join(self.files, "file", "left", maintain_order="left")
        symbol = pl.int_range(pl.len(), dtype=pl.Int32)
        self.symbols = symbols.with_columns(
            OWN_NAME,
            symbol=symbol,
            is_function=IS_FUNCTION,
            is_entity=symbol == pl.col("entity"),
            in_class=pl.lit(~model.entities["kind"].is_in(FILE_KINDS)).gather("entity"),
            is_test=pl.col("file").is_in(model.files.filter(role="test")["path"].implode())
            | innermost(self.marked(Mark.TEST_CODE), symbols).is_not_null(),
            made=self.made("entity"),
        )

    def made(self, entity: str) -> pl.Expr:
        """The node that stands for having the class or module in that column as a value."""
        return pl.col(entity) + self._first_made

    def of(self, symbol: str, fact: str) -> pl.Expr:
        """A column of `symbols`, for the symbol in another column."""
        return pl.lit(self.symbols[fact]).gather(pl.col(symbol))

    def marked(self, *marks: Mark) -> pl.DataFrame:
        return self.marks.filter(pl.col("mark").is_in([mark.value for mark in marks]))

    def has(self, symbol: str, *marks: Mark) -> pl.Expr:
        """Whether the symbol in a column has one of the marks."""
        return pl.col(symbol).is_in(self.marked(*marks)["symbol"].implode())

    def with_users(self, marks: pl.DataFrame) -> pl.DataFrame:
        """With user: the node of the block or else the symbol in which each mark lies."""
        return marks.with_columns(user=self._block_around(marks).fill_null(marks["symbol"]))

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
        user = pl.coalesce(self._block_around(uses), "function", field, "entity")
        return uses.select("expression", "file", "line", user=user)

    @cached_property
    def meanings(self) -> pl.DataFrame:
        """expression, kind, target (an entity), member and writes, without what only a type checker sees."""
        meanings = self.model.references.meanings.filter(~pl.col("type_only"))
        kind = pl.lit(pl.Series(EDGE_KINDS)).gather("kind")
        member = pl.when(pl.col("member") >= 0).then("member")
        return meanings.select("expression", "target", "writes", kind=kind, member=member).filter(
            pl.col("kind") != "signature"
        )

    @cached_property
    def references(self) -> pl.DataFrame:
        """The `meanings` with a user in place of the expression."""
        return self.uses.select("expression", "user").join(self.meanings, "expression").drop("expression").unique()

    def _block_around(self, places: pl.DataFrame) -> pl.Series:
        return self.blocks["node"].gather(innermost(self.blocks, places))
