"""The cases of a suite, and the steps from each to its own code, its set-up and its fixtures."""

import polars as pl

from riftmap.change.reach.code import MarkedCode
from riftmap.change.reach.network import Cost
from riftmap.model.marks import Mark
from riftmap.support.paths import folder_of, folders_above

_CASE = ("file", "case", "line", "code", "entity")


def link_cases(code: MarkedCode) -> pl.DataFrame:
    """file, case (its name), line and node, in the order of the source. Call this after all other steps are made."""
    network = code.network
    _link_fixtures(code)
    cases = pl.concat([_functions(code), _blocks(code)])
    cases = pl.concat([cases, _whole_files(code, cases["file"])])
    cases = network.with_nodes(cases.sort("file", "line", "case", "code"), "node")
    _link_set_up(code, cases)
    network.link(cases, "node", "code", Cost.NONE)
    _link_groups(code, cases)
    return cases.select("file", "case", "line", "node", "code")


def _functions(code: MarkedCode) -> pl.DataFrame:
    """An inherited case is one of each heir too, at the heir's line, unless that overrides it."""
    own = code.symbols.filter("is_function", code.has("symbol", Mark.CASE)).select(
        "own_name", "file", "line", "entity", code="symbol"
    )
    inherited = code.supertypes.join(own.drop("file", "line"), left_on="supertype", right_on="entity").drop("supertype")
    inherited = inherited.join(own, ["entity", "own_name"], "anti").filter(code.of("entity", "is_test"))
    inherited = inherited.with_columns(file=code.of("entity", "file"), line=code.of("entity", "line"))
    cases = pl.concat([own, inherited], how="diagonal").filter(~code.has("entity", Mark.ABSTRACT))
    in_class = pl.format("{}.{}", code.of("entity", "own_name"), "own_name")
    return cases.with_columns(case=pl.when(code.of("entity", "in_class")).then(in_class).otherwise("own_name")).select(
        _CASE
    )


def _blocks(code: MarkedCode) -> pl.DataFrame:
    """A block's name starts with the titles of the groups around it."""
    blocks = code.blocks.filter(mark=Mark.BLOCK.value).select(
        "file", "line", "text", code="node", entity=code.of("symbol", "entity")
    )
    titles = _groups_around(code, blocks).group_by("code", maintain_order=True).agg("title")
    blocks = blocks.join(titles, "code", "left")
    case = pl.concat_str(pl.col("title").list.join(" > "), "text", separator=" > ", ignore_nulls=True)
    return blocks.with_columns(case=case).select(_CASE)


def _groups_around(code: MarkedCode, cases: pl.DataFrame) -> pl.DataFrame:
    """The cases' columns with group (a node) and title, for each group around each. The outermost comes first."""
    groups = code.blocks.filter(mark=Mark.GROUP.value)
    lines = groups.select(
        "file",
        group="node",
        title="text",
        first="line",
        line=pl.int_ranges("line", pl.col("end_line") + 1, dtype=pl.Int32),
    )
    return cases.join(lines.explode("line"), ["file", "line"]).sort("code", "first", "group")


def _link_groups(code: MarkedCode, cases: pl.DataFrame) -> None:
    code.network.link(_groups_around(code, cases), "node", "group", Cost.CALL)
    # A function that holds blocks is a suite, which runs for whoever calls it.
    code.network.link(code.blocks.filter(code.of("symbol", "is_function")), "symbol", "node", Cost.CALL)


def _whole_files(code: MarkedCode, with_cases: pl.Series) -> pl.DataFrame:
    """A file of tests in which no case is known is one nameless case, unless it is there for others."""
    edges = code.model.edges
    used = edges.filter(pl.col("file") != pl.col("target_file"))["target_file"]
    shared = code.marked(Mark.FIXTURE, Mark.FOLDER_SET_UP, Mark.TREE_SET_UP, Mark.CASE)["file"]
    others = pl.concat([with_cases, used, shared]).implode()
    symbols = code.symbols.filter("is_test", ~pl.col("file").is_in(others))
    symbols = symbols.filter(pl.col("file").is_in(edges["file"].implode()))
    files = code.network.with_nodes(symbols.group_by("file").agg(pl.min("entity")).sort("file"), "code")
    code.network.link(symbols.join(files, "file"), "code", "symbol", Cost.CALL)
    return files.with_columns(case=pl.lit(""), line=pl.lit(1, pl.Int32)).select(_CASE)


def _link_fixtures(code: MarkedCode) -> None:
    """A name means the fixtures of the asker's file, or else of the nearest folder above, or else any."""
    fixtures = code.marked(Mark.FIXTURE).select(
        name=pl.when(pl.col("text") != "").then("text").otherwise(code.of("symbol", "own_name")),
        fixture="symbol",
        home="file",
    )
    asks = code.marked(Mark.ASKS).select("symbol", "file", name=pl.col("text").str.extract_all(r"\w+")).explode("name")
    pairs = asks.unique().join(fixtures, "name").filter(pl.col("symbol") != pl.col("fixture"))
    folder = pl.col("home").str.replace(r"[^/]*$", "")
    has_cases = pl.col("home").is_in(code.marked(Mark.CASE)["file"].implode())
    nearness = (
        pl.when(pl.col("home") == pl.col("file"))
        .then(pl.col("file").str.len_bytes().cast(pl.Int32))
        .when(pl.col("file").str.starts_with(folder) & ~has_cases)
        .then(folder.str.len_bytes().cast(pl.Int32))
        .otherwise(-1)
    )
    # A fixture may ask for one that the test's own file overrides, which the set-up of that file covers.
    pairs = pairs.with_columns(nearness=nearness).filter(
        pl.col("nearness") == pl.max("nearness").over("symbol", "name")
    )
    code.network.link(pairs, "symbol", "fixture", Cost.CALL)


def _link_set_up(code: MarkedCode, cases: pl.DataFrame) -> None:
    """Each entity has a node for all that runs around its cases. What nothing refers to, the framework must call."""
    network = code.network
    is_unused = ~pl.col("symbol").is_in(network.targets().implode())
    first = network.add_nodes(code.model.entities.height)
    around = pl.col("entity") + first
    network.link(cases, "node", around, Cost.CALL)
    symbols = code.symbols.filter("is_test")
    runs = (pl.col("kind") == "constructor") | ~pl.col("is_function") | code.has("symbol", Mark.SET_UP) | is_unused
    network.link(symbols.filter(runs, ~code.has("symbol", Mark.CASE)), around, "symbol", Cost.NONE)
    entities = symbols.filter(pl.col("symbol") == pl.col("entity"))
    network.link(entities, around, "made", Cost.NONE)
    network.link(entities, around, pl.col("parent") + first, Cost.NONE)
    network.link(
        entities.join(entities.filter(~pl.col("in_class")).select("file", module="entity"), "file"),
        around,
        pl.col("module") + first,
        Cost.NONE,
    )
    network.link(code.supertypes, around, pl.col("supertype") + first, Cost.NONE)
    _link_shared_set_up(code, cases.select("file", source=around).unique())


def _link_shared_set_up(code: MarkedCode, holders: pl.DataFrame) -> None:
    shared = code.marked(Mark.FOLDER_SET_UP, Mark.TREE_SET_UP)
    shared = shared.select("mark", "symbol", folder=pl.col("file").str.replace(r"[^/]*$", ""))
    folders = pl.DataFrame(
        [
            (path, folder, folder == folder_of(path))
            for path in holders["file"].unique()
            for folder in folders_above(path)
        ],
        {"file": pl.String, "folder": pl.String, "is_own": pl.Boolean},
        orient="row",
    )
    pairs = holders.join(folders, "file").join(shared, "folder")
    code.network.link(
        pairs.filter(pl.col("is_own") | (pl.col("mark") == Mark.TREE_SET_UP.value)), "source", "symbol", Cost.CALL
    )
