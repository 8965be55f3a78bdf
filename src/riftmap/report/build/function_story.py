"""One function's story, and what source adds to a class's. Both are read from the model."""

from dataclasses import dataclass, replace

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import function_references, symbol_keys
from riftmap.report.build.function_names import signed_names
from riftmap.report.build.overrides import family_of
from riftmap.report.build.story import Explanation, FunctionSummary, Reading, Stretch

_MEANINGS = {
    "loc": "lines of code",
    "complexity": "cyclomatic complexity",
    "cognitive": "cognitive complexity",
    "nesting": "deepest nesting of control flow",
    "parameters": "declared parameters",
    "callers": "functions that use it",
    "callees": "functions that it uses",
}


@dataclass(frozen=True)
class FunctionLink:
    """The `other` end of some uses, and where those are: in `file`, on `lines`."""

    other: Stretch
    kind: str
    count: int
    file: str
    lines: tuple[int, ...]


@dataclass(frozen=True)
class HolderRisk:
    """The place of a function's class or module among the `ranked` ones."""

    name: str
    rank: int
    ranked: int
    flagged: bool
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class FunctionExplanation:
    """A function, method or constructor. `spans` has all its places, such as a declaration and a definition.

    callers           the uses whose target the compiler would take to be this function
    indirect_callers  the uses of what it overrides, which may end up here when the program runs
    overrides         what it overrides or implements, the nearest first
    overridden_by     what overrides it, directly or not
    tests             the uses in tests, which count as `callers` only if the tests are read as product
    warning           how much of the source was not read, if that is a real share
    """

    name: str
    key: str
    kind: str
    signature: str
    file: str
    line: int
    end_line: int
    spans: tuple[Stretch, ...]
    metrics: tuple[Reading, ...]
    callers: tuple[FunctionLink, ...]
    indirect_callers: tuple[FunctionLink, ...]
    callees: tuple[FunctionLink, ...]
    overrides: tuple[Stretch, ...]
    overridden_by: tuple[Stretch, ...]
    tests: tuple[FunctionLink, ...]
    holder: HolderRisk
    warning: str = ""


def tell_function(
    model: CodeModel, symbol: int, *, metrics: pl.DataFrame, ranking: pl.DataFrame, with_tests: CodeModel
) -> FunctionExplanation:
    """`metrics` has a row for each function, and `ranking` one for each entity."""
    own = model.symbols.row(symbol, named=True)
    graph = _CallGraph(model)
    family = family_of(model, symbol)
    risk = ranking.row(by_predicate=pl.col("row") == own["entity"] + 1, named=True)
    return FunctionExplanation(
        name=own["name"],
        key=symbol_keys(model)[symbol],
        kind=own["kind"],
        signature=own["signature"],
        file=own["file"],
        line=own["line"],
        end_line=own["end_line"],
        spans=_stretches(_spans(model, symbol), graph.names),
        metrics=_readings(metrics, symbol),
        callers=graph.links("source", pl.col("target") == symbol),
        indirect_callers=graph.links("source", pl.col("target").is_in(family.above) & _dispatches(model)),
        callees=graph.links("target", pl.col("source") == symbol),
        overrides=graph.places(family.above),
        overridden_by=graph.places(family.below),
        tests=_test_callers(graph if with_tests is model else _CallGraph(with_tests), own),
        holder=HolderRisk(risk["name"], risk["rank"], ranking.height, risk["flagged"], tuple(risk["reasons"])),
        warning=model.coverage.warning,
    )


def with_source(story: Explanation, model: CodeModel, entities: list[int], metrics: pl.DataFrame) -> Explanation:
    """The story of some `entities`, with their places and functions. `metrics` has a row for each function."""
    names = signed_names(model)
    held = metrics.with_columns(name=names.gather(metrics["symbol"]))
    held = held.filter(model.symbols["entity"].gather(metrics["symbol"]).is_in(entities))
    held = held.sort("complexity", "cognitive", "loc", descending=True, maintain_order=True)
    rows = held.select("name", "file", "line", "loc", "complexity", "cognitive").iter_rows(named=True)
    subject = next(entity for entity in entities if _is_subject(model, entity, story))
    spans = _stretches(_spans(model, subject), names)
    interfaces = model.satisfies.filter(symbol=subject)["interface"].to_list()
    types = model.satisfies.filter(interface=subject)["symbol"].to_list()
    return replace(
        story,
        spans=spans,
        functions=tuple(FunctionSummary(**row) for row in rows),
        satisfies=_stretches(_main_spans(model, interfaces), names),
        satisfied_by=_stretches(_main_spans(model, types), names),
    )


class _CallGraph:
    def __init__(self, model: CodeModel) -> None:
        self.model = model
        self.names = signed_names(model)
        self._references = function_references(model)

    def links(self, far_end: str, wanted: pl.Expr) -> tuple[FunctionLink, ...]:
        """One for each symbol at the far end, kind and file, in the order of the source."""
        rows = self._references.filter(wanted).group_by(far_end, "kind", "file")
        merged = rows.agg(pl.sum("count"), pl.col("lines").explode().unique().sort())
        merged = merged.sort("file", pl.col("lines").list.first(), far_end, "kind")
        return tuple(
            FunctionLink(other, row["kind"], row["count"], row["file"], tuple(row["lines"]))
            for other, row in zip(self.places(merged[far_end].to_list()), merged.iter_rows(named=True), strict=True)
        )

    def is_in_test(self) -> pl.Series:
        """For each use."""
        return self.model.roles_at(self._references["file"], self._references["lines"].list.first()) == "test"

    def places(self, symbols: list[int]) -> tuple[Stretch, ...]:
        return _stretches(_main_spans(self.model, symbols), self.names)


def _dispatches(model: CodeModel) -> pl.Expr:
    """False for an overrider's use of what it overrides, which is as a rule a call through `super`."""
    return pl.lit(model.symbols["redefines"]).gather(pl.col("source")).ne_missing(pl.col("target"))


def _test_callers(graph: _CallGraph, function: dict[str, object]) -> tuple[FunctionLink, ...]:
    """The function is found again by its place, since tests can change a module's name."""
    symbols = graph.model.symbols.with_row_index("symbol")
    same = symbols.filter(**{column: function[column] for column in ("file", "line", "kind", "signature")})
    same = same.filter(pl.col("name").str.ends_with("." + str(function["name"]).rpartition(".")[2]))
    if same.height > 1:  # else its code may differ, by the statements that only its tests have
        same = same.filter(digest=function["digest"])
    wanted = pl.col("target").is_in(same["symbol"].to_list()) & graph.is_in_test()
    return graph.links("source", wanted)


def _readings(metrics: pl.DataFrame, symbol: int) -> tuple[Reading, ...]:
    own = metrics.row(by_predicate=pl.col("symbol") == symbol, named=True)
    return tuple(
        Reading(metric, own[metric], (metrics[metric] < own[metric]).sum() / metrics.height, meaning)
        for metric, meaning in _MEANINGS.items()
    )


def _is_subject(model: CodeModel, entity: int, story: Explanation) -> bool:
    own = model.entities.row(entity, named=True)
    return (own["name"], own["line"]) == (story.subject.name, story.subject.line)


def _main_spans(model: CodeModel, symbols: list[int]) -> pl.DataFrame:
    numbers = pl.Series("symbol", symbols, dtype=pl.Int32)
    return model.symbols[numbers].select(numbers, "file", "line", "end_line")


def _spans(model: CodeModel, symbol: int) -> pl.DataFrame:
    parts = model.parts.filter(symbol=symbol).select("symbol", "file", "line", "end_line")
    return parts if parts.height else _main_spans(model, [symbol])


def _stretches(spans: pl.DataFrame, names: pl.Series) -> tuple[Stretch, ...]:
    return tuple(Stretch(names[symbol], file, line, end_line) for symbol, file, line, end_line in spans.iter_rows())
