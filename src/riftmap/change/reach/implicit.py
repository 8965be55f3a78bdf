"""The steps that no call shows: what comes with an instance, with loading a file, and with a framework."""

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark

# Inside a function, `extends` and `implements` come from a local class.
_MAKING_KINDS = ("create", "render", "annotation", "extends", "implements")
_NAMING_KINDS = ("type", "load", "relation")
_IS_GLOBAL_CODE = ~pl.col("in_class") & ~pl.col("is_function")


def link_implicit(code: MarkedCode) -> None:
    """Adds them to the code's network."""
    _link_making(code)
    _link_initialisers(code)
    _link_modules(code)
    _link_protocols(code)
    _link_loading(code)
    _link_discovered(code)
    _link_registries(code)
    _link_entrances(code, Mark.REQUESTS, Mark.HANDLER)
    _link_entrances(code, Mark.LAUNCHES, Mark.MAIN, Mark.SCRIPT)


def _link_making(code: MarkedCode) -> None:
    """Whoever names a class may have it made, by a factory, a container or a zero value."""
    network = code.network
    references = code.references
    made = code.made("target")
    constructors = code.symbols.filter(kind="constructor")
    making = references.filter(pl.col("kind").is_in(_MAKING_KINDS), code.of("target", "in_class"))
    network.link(making, "user", made, Cost.CALL)
    network.link(constructors, "symbol", "made", Cost.NONE)
    named = references.filter(pl.col("kind").is_in(_NAMING_KINDS), pl.col("member").is_null())
    network.link(named, "user", made, Cost.GUESS)
    network.link(named.join(constructors, left_on="target", right_on="entity"), "user", "symbol", Cost.GUESS)
    on_members = references.filter(pl.col("member").is_not_null(), code.of("target", "in_class"))
    network.link(on_members, "user", made, Cost.GUESS, loose=True)
    network.link(code.supertypes, code.made("entity"), code.made("supertype"), Cost.NONE)
    network.link(references.filter(kind="reexport"), code.made("user"), made, Cost.NONE)


def _link_initialisers(code: MarkedCode) -> None:
    """A class's own code and its fields run before any of its members, and its bases' plain constructors with it."""
    network = code.network
    symbols = code.symbols.filter("in_class")
    network.link(symbols.filter("is_entity"), "made", "symbol", Cost.CALL)
    network.link(symbols, "symbol", "entity", Cost.CALL)
    initialisers = symbols.filter((pl.col("kind") == "field") | code.has("symbol", Mark.INITIALISER))
    network.link(initialisers, "entity", "symbol", Cost.CALL)
    plain = symbols.filter(kind="constructor", parameters=0).select("symbol", supertype="entity")
    network.link(code.supertypes.join(plain, "supertype"), code.made("entity"), "symbol", Cost.INDIRECT)


def _link_modules(code: MarkedCode) -> None:
    """What a module offers without a symbol, as with `export default wrap(f)`, lies in its own code."""
    network = code.network
    is_used = pl.col("kind").is_in(["access", "call", "create", "render"])
    uses = code.references.filter(is_used, pl.col("member").is_null(), ~code.of("target", "in_class"))
    network.link(uses, "user", "target", Cost.INDIRECT)
    network.link(uses.filter(code.has("target", Mark.COMPONENT)), "user", code.made("target"), Cost.CALL)
    network.link(code.symbols.filter(code.has("entity", Mark.COMPONENT)), "made", "symbol", Cost.CALL)


def _link_protocols(code: MarkedCode) -> None:
    """To the methods that the language or a library calls on an instance, and to their overriders."""
    network = code.network
    methods = code.symbols.filter("in_class", "is_function", ~code.has("symbol", Mark.CASE, Mark.FIXTURE))
    called = methods.filter(
        code.has("symbol", Mark.IMPLICIT, Mark.REGISTERED) | pl.col("overrides_outside") | _is_hook(code)
    )
    network.link(called, "made", "symbol", Cost.GUESS)
    network.link(called.join(code.slots, left_on="symbol", right_on="above"), "made", "slot", Cost.INDIRECT)


def _is_hook(code: MarkedCode) -> pl.Expr:
    """Whether a method may be what a library's base class or interface asks for, where no keyword says so."""
    has_outside_base = pl.lit(code.model.entities["outside_depth"] > 0).gather(code.of("symbol", "entity"))
    opened = _with_heirs(code, code.marked(Mark.OPEN).filter(has_outside_base)["symbol"])
    mixins = code.supertypes.filter(pl.col("entity").is_in(opened.implode()))["supertype"]
    listed = code.marked(Mark.IMPLEMENTS).select(entity="symbol", own_name=pl.col("text").str.extract_all(r"\w+"))
    listed = listed.explode("own_name").drop_nulls()
    outside = listed.join(code.symbols.filter("is_entity", "in_class"), "own_name", "anti")["entity"]
    doubtful = pl.concat([mixins, _with_heirs(code, outside)])
    is_doubtful = pl.col("entity").is_in(doubtful.implode()) & code.is_unused("symbol") & ~pl.col("overrides_inside")
    return pl.col("inheritable") & (pl.col("entity").is_in(opened.implode()) | is_doubtful)


def _with_heirs(code: MarkedCode, classes: pl.Series) -> pl.Series:
    return pl.concat([classes, code.supertypes.filter(pl.col("supertype").is_in(classes.implode()))["entity"]])


def _link_loading(code: MarkedCode) -> None:
    """Whoever runs any of a file's code has loaded that file, and those that it imports."""
    network = code.network
    network.link(code.symbols, "symbol", "loaded", Cost.GUESS)
    imports = code.model.edges.filter("written", ~pl.col("type_only")).select("file", "target_file").unique()
    imports = imports.join(code.files, "file").join(code.files, left_on="target_file", right_on="file")
    network.link(imports, "loaded", "loaded_right", Cost.CALL)
    is_implicit = (code.has("symbol", Mark.IMPLICIT) | pl.col("overrides_outside")) & ~pl.col("in_class")
    runs = _IS_GLOBAL_CODE | is_implicit | code.has("symbol", Mark.AT_LOAD, Mark.REGISTERED)
    network.link(code.symbols.filter(runs), "loaded", "symbol", Cost.GUESS, loose=True)


def _link_discovered(code: MarkedCode) -> None:
    """From all tests to what a framework finds by itself in their family of languages."""
    network = code.network
    symbols = code.symbols.join(network.nodes_for(code.files["family"], "framework"), "family")
    network.link(symbols.filter("is_test", "is_entity"), "symbol", "framework", Cost.REMOTE, loose=True)
    found = pl.when("is_entity").then("made").otherwise("symbol")
    network.link(symbols.filter(code.has("symbol", Mark.DISCOVERED)), "framework", found, Cost.NONE, loose=True)


def _link_registries(code: MarkedCode) -> None:
    """From a global to the code that stores functions in it when a file is loaded, for the tests that load that file.

    That is a module's statement such as `HANDLERS["a"] = f` or `set_compiler(f)`, or `f` itself below `@app.command()`.
    """
    is_global = ~code.of("member", "in_class") & ~code.of("member", "is_function")
    references = code.references.drop_nulls("member")
    of_globals = references.filter(is_global).select("writes", holder="member", member="user")
    is_start = (_IS_GLOBAL_CODE & pl.col("is_entity")) | code.has("symbol", Mark.AT_LOAD)
    starts = code.symbols.filter(is_start, ~pl.col("is_test")).select("symbol")
    at_load = starts.join(references, left_on="symbol", right_on="user")
    decorators = code.marked(Mark.REGISTERED).join(code.uses, ["file", "line"]).join(code.meanings, "expression")
    stores = [
        at_load.filter(is_global).select("symbol", holder="member"),
        at_load.filter(kind="call").join(of_globals.filter("writes"), "member").select("symbol", "holder"),
        decorators.select("symbol", holder="member"),
        decorators.join(of_globals, "member").select("symbol", "holder"),
    ]
    code.network.link(pl.concat(stores), "holder", "symbol", Cost.GUESS, gate=code.of("symbol", "loaded"))


def _link_entrances(code: MarkedCode, knock: Mark, *ways_in: Mark) -> None:
    """A test that sends a request may reach any handler, and one that starts a program any main function."""
    network = code.network
    door = pl.lit(network.add_nodes(1))
    network.link(code.with_users(code.marked(knock)).filter(code.is_in_suite("symbol")), "user", door, Cost.REMOTE)
    entrances = code.with_users(code.marked(*ways_in)).filter(~code.of("symbol", "is_test"))
    network.link(entrances, door, "user", Cost.NONE)
    network.link(entrances.filter(code.of("symbol", "in_class")), door, code.of("symbol", "made"), Cost.NONE)
