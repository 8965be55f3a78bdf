"""The steps to a member that a reference names, and to those that may run in its place."""

import re

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark

_CALLING_KINDS = ("call", "create", "render", "annotation", "macro", "generated")
_PLACEHOLDER = re.compile(r"""\{[^}]*\}|%s|["'] ?\+""")
_SHORTEST_CLUE = 3  # letters of a computed name


def link_calls(code: MarkedCode) -> None:
    """A field stands for its initialiser, so to read one is to use the functions that it holds."""
    uses = code.references.drop_nulls("member").filter(~pl.col("writes") | code.of("member", "is_function"))
    cost = pl.when(pl.col("kind").is_in(_CALLING_KINDS)).then(Cost.CALL).otherwise(Cost.INDIRECT)
    code.network.link(uses, "user", "member", cost)
    # Of the fields that one statement declares, only the last has its code.
    fields = code.symbols.filter(kind="field")
    code.network.link(fields, "symbol", pl.max("symbol").over("file", "line", "end_line"), Cost.NONE)
    _link_overriders(code, uses)
    _link_names(code, uses)
    _link_reflection(code)


def _link_overriders(code: MarkedCode, uses: pl.DataFrame) -> None:
    """A method has a slot, from which a call goes on to the overriders and their slots."""
    network = code.network
    pairs = pl.concat([code.overrides, _mixed_in(code)])
    slots = network.nodes_for(pairs["above"], "slot")
    network.link(uses.join(slots, left_on="member", right_on="above"), "user", "slot", Cost.NONE)
    overriders = pairs.join(slots, "above").select("slot", symbol="below")
    network.link(overriders.join(slots, left_on="symbol", right_on="above"), "slot", "slot_right", Cost.NONE)
    _link_if_made(code, overriders, "slot", Cost.INDIRECT)


def _mixed_in(code: MarkedCode) -> pl.DataFrame:
    """below and above: namesakes in two supertypes of a class that are no kin. Either may be the one that it has."""
    parents = code.model.edges.filter(pl.col("kind").is_in(["extends", "implements"])).unique(["source", "target"])
    heirs = parents.filter(pl.col("source").is_duplicated())["source"]
    methods = code.symbols.filter("inheritable").select("symbol", "own_name", "parameters", supertype="entity")
    inherited = code.supertypes.filter(pl.col("entity").is_in(heirs.implode())).join(methods, "supertype")
    pairs = inherited.join(inherited, ["entity", "own_name", "parameters"])
    pairs = pairs.select(entity="supertype", supertype="supertype_right", above="symbol", below="symbol_right").unique()
    kin = pl.concat([code.supertypes, code.supertypes.select(entity="supertype", supertype="entity")])
    strangers = pairs.filter(pl.col("entity") != pl.col("supertype")).join(kin, ["entity", "supertype"], "anti")
    return strangers.select("below", "above")


def _link_names(code: MarkedCode, uses: pl.DataFrame) -> None:
    """A member of an unknown or a structural type leads to all functions and globals of its name."""
    is_global = (pl.col("kind") == "field") & ~pl.col("in_class")
    bearers = code.symbols.filter(pl.col("is_function") | is_global, pl.col("kind") != "constructor")
    names = code.network.nodes_for(bearers["own_name"], "named")
    unknown = code.model.references.unknown.select("expression", own_name=pl.col("name").str.extract(r"([^.:]*)$"))
    structural = uses.with_columns(entity=code.of("member", "entity")).filter(code.has("entity", Mark.STRUCTURAL))
    asked = [
        code.uses.join(unknown, "expression").select("user", "own_name"),
        structural.select("user", own_name=code.of("member", "own_name")),
        _looked_up(code, names["own_name"]),
    ]
    code.network.link(pl.concat(asked).unique().join(names, "own_name"), "user", "named", Cost.NONE)
    _link_if_made(code, bearers.join(names, "own_name"), "named", Cost.GUESS)


def _looked_up(code: MarkedCode, names: pl.Series) -> pl.DataFrame:
    """user and own_name, for each name that fits a string such as `"visit_" + kind`."""
    rows = []
    for (text,), marks in code.with_users(code.marked(Mark.NAMES)).group_by("text"):
        parts = _PLACEHOLDER.sub("*", str(text)).rstrip("\"' ").split("*")
        clue = "".join(parts)
        if len(clue) >= _SHORTEST_CLUE and clue.isidentifier() and clue.isascii():
            fitting = names.filter(names.str.contains(f"^{'.*'.join(parts)}$")) if len(parts) > 1 else parts
            rows += [(user, name) for user in marks["user"] for name in fitting]
    return pl.DataFrame(rows, {"user": pl.Int32, "own_name": pl.String}, orient="row")


def _link_reflection(code: MarkedCode) -> None:
    """A function that nothing refers to may be called by a computed name."""
    network = code.network
    referred_to = code.references["member"].drop_nulls().implode()
    unused = code.symbols.filter("is_function", ~pl.col("symbol").is_in(referred_to))
    holders = code.marked(Mark.REFLECTS).select(user="symbol", entity=code.of("symbol", "entity"))
    heirs = code.supertypes.join(holders, left_on="supertype", right_on="entity").select("user", "entity")
    methods = pl.concat([holders, heirs]).unique().join(unused.filter("inheritable"), "entity")
    network.link(methods, "user", "symbol", Cost.GUESS, gate="made")
    network.link(unused.filter(~pl.col("in_class")), "made", "symbol", Cost.GUESS)
    is_private = ~pl.col("inheritable") | pl.col("own_name").str.starts_with("_")
    network.link(unused.filter(is_private, kind="method"), "made", "symbol", Cost.GUESS, loose=True)


def _link_if_made(code: MarkedCode, rows: pl.DataFrame, source: str, cost: Cost) -> None:
    """To each `symbol`, for the tests that make an instance of its class. Others may get one unseen."""
    code.network.link(rows, source, "symbol", cost, gate=code.of("symbol", "made"))
    code.network.link(rows, source, "symbol", Cost.GUESS, loose=True)
