"""The steps that no call shows: what comes with an instance, with loading a file, and with a framework."""

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark
from riftmap.model.spans import innermost


def link_implicit(code: MarkedCode) -> None:
    """Call this after `link_calls`, since it asks what nothing refers to."""
    _link_reflection(code)
    _link_instances(code)
    _link_protocols(code)
    _link_registered(code)
    _link_loading(code)
    _link_entrances(code, Mark.REQUESTS, Mark.HANDLER)
    _link_entrances(code, Mark.LAUNCHES, Mark.MAIN)


def _link_instances(code: MarkedCode) -> None:
    network = code.network
    symbols = code.symbols
    on_classes = code.references.filter(code.of("target", "in_class"))
    network.link(
        on_classes.filter(pl.col("kind").is_in(["create", "render", "annotation"])),
        "user",
        code.made("target"),
        Cost.CALL,
    )
    named = on_classes.filter(pl.col("kind").is_in(["type", "load", "relation"]), pl.col("member").is_null())
    network.link(named, "user", code.made("target"), Cost.GUESS)
    constructors = symbols.filter(kind="constructor")
    network.link(constructors, "symbol", "made", Cost.NONE)
    network.link(named.join(constructors, left_on="target", right_on="entity"), "user", "symbol", Cost.GUESS)
    # A class whose instances come from where no reference shows is known by the use of its members.
    network.link(on_classes.drop_nulls("member"), "user", code.made("target"), Cost.GUESS, loose=True)
    network.link(code.supertypes, code.made("entity"), code.made("supertype"), Cost.NONE)
    plain = code.supertypes.join(constructors.filter(parameters=0), left_on="supertype", right_on="entity")
    network.link(plain, code.made("entity"), "symbol", Cost.INDIRECT)
    # Initialisers
    in_classes = symbols.filter("in_class")
    network.link(in_classes.filter(pl.col("symbol") == pl.col("entity")), "made", "symbol", Cost.CALL)
    network.link(in_classes, "symbol", "entity", Cost.CALL)
    network.link(in_classes.filter(kind="field"), "entity", "symbol", Cost.CALL)


def _link_protocols(code: MarkedCode) -> None:
    """Methods that the language or a library calls on an instance."""
    methods = code.symbols.filter("in_class", "is_function")
    overriding = innermost(code.marked(Mark.OVERRIDES), methods).is_not_null()
    overrides_outside = (pl.lit(overriding) | code.has("symbol", Mark.OVERRIDES)) & ~pl.col("symbol").is_in(
        code.overrides["below"].implode()
    )
    has_outside_base = (code.model.entities["outside_depth"] > 0).arg_true().cast(pl.Int32)
    opened = code.marked(Mark.OPEN).filter(pl.col("symbol").is_in(has_outside_base.implode()))["symbol"]
    heirs = code.supertypes.filter(pl.col("supertype").is_in(opened.implode()))["entity"]
    is_open = pl.col("entity").is_in(pl.concat([opened, heirs]).implode()) & pl.col("inheritable")
    called = methods.filter(code.has("symbol", Mark.IMPLICIT, Mark.REGISTERED) | overrides_outside | is_open)
    code.network.link(called, "made", "symbol", Cost.GUESS)


def _link_reflection(code: MarkedCode) -> None:
    """A computed name may be that of any method in the class or its heirs that nothing refers to."""
    holders = code.marked(Mark.REFLECTS).select(user="symbol", supertype=code.of("symbol", "entity"))
    classes = pl.concat(
        [
            holders.select("user", entity="supertype"),
            holders.join(code.supertypes, "supertype").select("user", "entity"),
        ]
    )
    unused = code.symbols.filter(
        "inheritable", ~pl.col("symbol").is_in(code.references["member"].drop_nulls().implode())
    )
    code.network.link(classes.join(unused, "entity"), "user", "symbol", Cost.GUESS, gate="made")


def _link_registered(code: MarkedCode) -> None:
    """From the `app` of `@app.command()` to the function below that line."""
    meanings = code.model.references.meanings.filter(pl.col("member") >= 0).select("expression", "member")
    holders = code.marked(Mark.REGISTERED).join(code.uses, ["file", "line"]).join(meanings, "expression")
    code.network.link(holders, "member", "symbol", Cost.GUESS)


def _link_loading(code: MarkedCode) -> None:
    """Whoever runs any of a file's code has loaded that file, and those that it imports."""
    network = code.network
    files = network.with_nodes(code.model.files.select(file="path"), "loaded")
    symbols = code.symbols.join(files, "file")
    network.link(symbols, "symbol", "loaded", Cost.GUESS, loose=True)
    runs = (~pl.col("in_class") & ~pl.col("is_function")) | code.has("symbol", Mark.AT_LOAD, Mark.REGISTERED)
    network.link(symbols.filter(runs), "loaded", "symbol", Cost.GUESS, loose=True)
    imports = code.model.edges.filter("written", ~pl.col("type_only")).select("file", "target_file").unique()
    imports = imports.join(files, "file").join(files, left_on="target_file", right_on="file", suffix="_next")
    network.link(imports, "loaded", "loaded_next", Cost.CALL, loose=True)


def _link_entrances(code: MarkedCode, knock: Mark, entrance: Mark) -> None:
    """For ways in that go through a string or another process."""
    network = code.network
    door = pl.lit(network.add_nodes(1))
    knocks = code.marked(knock)
    knocks = knocks.with_columns(user=pl.coalesce(code.blocks["node"].gather(innermost(code.blocks, knocks)), "symbol"))
    network.link(knocks, "user", door, Cost.GUESS, loose=True)
    entrances = code.marked(entrance).filter(~code.of("symbol", "is_test"))
    network.link(entrances, door, "symbol", Cost.GUESS, loose=True)
    network.link(entrances, door, code.of("symbol", "made"), Cost.GUESS, loose=True)
    fields = code.symbols.filter(kind="field").join(entrances, left_on="entity", right_on="symbol", how="semi")
    network.link(fields, door, "symbol", Cost.GUESS, loose=True)
