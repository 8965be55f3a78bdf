"""The steps that references make: calls, values, overriders and names."""

import re

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark

_RUNS_IT = ("call", "create", "render", "annotation", "macro", "generated")
_PLACEHOLDER = re.compile(r"""\{[^}]*\}|%s|["'] ?\+""")
_SHORTEST_CLUE = 3  # letters of a computed name


def link_calls(code: MarkedCode) -> None:
    """To the member that each reference names, and to those that may run in its place."""
    is_called = pl.col("kind").is_in(_RUNS_IT)
    uses = code.references.drop_nulls("member").filter(~(pl.col("writes") & ~code.of("member", "is_function")))
    uses = uses.with_columns(cost=pl.when(is_called).then(Cost.CALL).otherwise(Cost.INDIRECT))
    code.network.link(uses, "user", "member", pl.col("cost"))
    _link_overriders(code, uses)
    _link_names(code, uses)


def _link_overriders(code: MarkedCode, uses: pl.DataFrame) -> None:
    """A method has a slot, from which a call goes on to each overrider whose class has an instance."""
    network = code.network
    pairs = pl.concat([code.overrides, _mixed_in(code)])
    slots = network.with_nodes(
        pl.DataFrame({"member": pl.concat([pairs["above"], pairs["below"]]).unique().sort()}), "slot"
    )
    network.link(uses.join(slots, "member"), "user", "slot", Cost.NONE)
    pairs = pairs.join(slots, left_on="above", right_on="member").join(
        slots, left_on="below", right_on="member", suffix="_below"
    )
    network.link(pairs, "slot", "slot_below", Cost.NONE)
    _link_if_made(code, pairs.select("slot", symbol="below"), "slot", Cost.INDIRECT)


def _mixed_in(code: MarkedCode) -> pl.DataFrame:
    """Namesakes in two supertypes of a class that are no kin: either may be the one that its instances have."""
    methods = code.symbols.filter("inheritable").select("symbol", "own_name", "parameters", supertype="entity")
    direct = (
        code.model.edges.filter(pl.col("kind").is_in(["extends", "implements"])).select("source", "target").unique()
    )
    heirs = direct.filter(pl.col("source").is_duplicated())["source"]
    inherited = code.supertypes.filter(pl.col("entity").is_in(heirs.implode())).join(methods, "supertype")
    pairs = inherited.join(inherited, ["entity", "own_name", "parameters"], suffix="_other").filter(
        pl.col("supertype") != pl.col("supertype_other")
    )
    pairs = pairs.select(entity="supertype", supertype="supertype_other", above="symbol", below="symbol_other").unique()
    kin = pl.concat([code.supertypes, code.supertypes.select(entity="supertype", supertype="entity")])
    return pairs.join(kin, ["entity", "supertype"], "anti").select("below", "above")


def _link_names(code: MarkedCode, uses: pl.DataFrame) -> None:
    """A member of an unknown or a structural type leads to all functions of its name."""
    network = code.network
    functions = code.symbols.filter(pl.col("is_function"), pl.col("kind") != "constructor")
    names = network.with_nodes(functions.select("own_name").unique().sort("own_name"), "named")
    unknown = code.model.references.unknown.select("expression", own_name=pl.col("name").str.extract(r"([^.:]*)$"))
    structural = uses.with_columns(entity=code.of("member", "entity")).filter(code.has("entity", Mark.STRUCTURAL))
    asked = [
        code.uses.join(unknown, "expression").select("user", "own_name"),
        structural.select("user", own_name=code.of("member", "own_name")),
        _looked_up(code, names["own_name"]),
    ]
    network.link(pl.concat(asked).unique().join(names, "own_name"), "user", "named", Cost.NONE)
    functions = functions.join(names, "own_name")
    _link_if_made(code, functions.filter("in_class"), "named", Cost.GUESS)
    network.link(functions.filter(~pl.col("in_class")), "named", "symbol", Cost.GUESS, loose=True)


def _looked_up(code: MarkedCode, names: pl.Series) -> pl.DataFrame:
    """user and own_name, for each name that fits a string such as `"visit_" + kind`."""
    rows = []
    for (text,), marks in code.marked(Mark.NAMES).group_by("text"):
        parts = _PLACEHOLDER.sub("*", str(text)).rstrip("\"' ").split("*")
        if len("".join(parts)) >= _SHORTEST_CLUE and all(re.fullmatch(r"\w*", part) for part in parts):
            fitting = names.filter(names.str.contains(f"^{'.*'.join(parts)}$"))
            rows += [(user, name) for user in marks["symbol"] for name in fitting]
    return pl.DataFrame(rows, {"user": pl.Int32, "own_name": pl.String}, orient="row")


def _link_if_made(code: MarkedCode, rows: pl.DataFrame, source: str, cost: Cost) -> None:
    """To each `symbol`, for the tests that make an instance of its class."""
    code.network.link(rows, source, "symbol", cost, gate=code.of("symbol", "made"))
    code.network.link(rows, source, "symbol", Cost.GUESS, loose=True)
