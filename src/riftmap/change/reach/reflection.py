"""The steps to code that is found while the program runs: by a string, a computed name or a search for heirs."""

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark

# Any string may look like a part of a name. It leads to the used functions too only if this share is unused.
_UNUSED_SHARE = 1 / 3


def link_reflection(code: MarkedCode) -> None:
    """Adds them to the code's network."""
    _link_unused(code)
    _link_spelt(code)
    _link_plugins(code)


def computed_names(code: MarkedCode) -> pl.DataFrame:
    """user, file and own_name, for each function's name that fits a string such as `"visit_" + kind`."""
    names = code.symbols.filter("is_function").group_by("own_name").agg(is_unused=code.is_unused("symbol").all())
    marks = code.with_users(code.marked(Mark.NAME_START, Mark.NAME_END))
    fits = []
    name = pl.col("own_name").str
    for mark, is_in_place in ((Mark.NAME_START, name.starts_with), (Mark.NAME_END, name.ends_with)):
        texts = marks.filter(mark=mark.value)["text"].unique()
        found = names.with_columns(text=name.extract_many(texts.implode(), overlapping=True))
        fits.append(found.explode("text").filter(is_in_place(pl.col("text"))).with_columns(mark=pl.lit(mark.value)))
    is_family = pl.mean("is_unused").over("mark", "text") >= _UNUSED_SHARE
    return marks.join(pl.concat(fits).filter(pl.col("is_unused") | is_family), ["mark", "text"])


def _link_unused(code: MarkedCode) -> None:
    """To the members that no reference leads to."""
    network = code.network
    unused = code.symbols.filter(~pl.col("is_entity"), code.is_unused("symbol"))
    holders = code.marked(Mark.REFLECTS).select(user="symbol", entity=code.of("symbol", "entity"))
    heirs = code.supertypes.join(holders, left_on="supertype", right_on="entity").select("user", "entity")
    methods = pl.concat([holders, heirs]).unique().join(unused.filter("inheritable", "in_class"), "entity")
    network.link(methods, "user", "symbol", Cost.GUESS, gate="made")
    network.link(unused.filter(~pl.col("in_class"), ~code.has("symbol", Mark.CASE)), "made", "symbol", Cost.GUESS)
    is_private = (pl.col("kind") == "method") & ~pl.col("inheritable")
    holder = pl.when("in_class").then("made").otherwise("loaded")
    network.link(unused.filter(is_private | code.has("symbol", Mark.HIDDEN)), holder, "symbol", Cost.GUESS, loose=True)


def _link_spelt(code: MarkedCode) -> None:
    """A test that spells the name of a function as a rule replaces it, so only the product's strings lead to those."""
    spelt = code.with_users(code.marked(Mark.SPELLS))
    spelt = spelt.select("user", name=pl.col("text").str.replace_all("[:$]", "."), by_test=code.of("symbol", "is_test"))
    named = spelt.join(code.symbols, "name")
    code.network.link(named.filter("is_function", ~pl.col("by_test")), "user", "symbol", Cost.GUESS)
    classes = named.filter("is_entity", "in_class").select("user", "entity", "made")
    code.network.link(classes, "user", "made", Cost.GUESS)
    code.network.link(classes.join(code.symbols.filter(kind="constructor"), "entity"), "user", "symbol", Cost.GUESS)


def _link_plugins(code: MarkedCode) -> None:
    """A class that no code creates is made by a container, or by whoever looks for the heirs of its base."""
    created = code.references.filter(kind="create")["target"].drop_nulls().implode()
    uncreated = code.symbols.filter("in_class", ~pl.col("entity").is_in(created), ~pl.col("is_test"))
    constructors = uncreated.filter(kind="constructor").filter(code.is_unused("symbol").all().over("entity"))
    code.network.link(constructors, "made", "symbol", Cost.GUESS)
    heirs = code.supertypes.join(uncreated, "entity", "semi")
    code.network.link(heirs, code.made("supertype"), code.made("entity"), Cost.GUESS, loose=True)
