"""Finding a function, or else a class, by what a user types."""

import logging
import re
from dataclasses import dataclass
from posixpath import normpath

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, compact_signature, plain_signature, symbol_keys
from riftmap.report.build.class_names import MOST_CANDIDATES, ClassNames, first_few, fits_several
from riftmap.support.errors import RiftmapError

log = logging.getLogger("riftmap")

_IS_FIELD = pl.col("kind") == "field"  # a field does not count against a function of its name
_PLACE = re.compile(r"(?P<file>.+):(?P<line>[0-9]{1,9})")
_SIGNED = re.compile(r"(?P<name>.*?operator ?\(\)|[^(]+)\((?P<signature>.*)\)", re.DOTALL)


@dataclass(frozen=True)
class Chosen:
    """The symbol of one function, or else the entities of a class or a file."""

    function: int | None = None
    entities: tuple[int, ...] = ()


class SymbolNames:
    """The names and places of a model's functions, classes and files."""

    def __init__(self, model: CodeModel) -> None:
        entities = model.entities
        self._model = model
        self._symbols = model.symbols.with_columns(symbol_keys(model)).with_row_index("symbol")
        self._functions = self._symbols.filter(IS_FUNCTION).sort("name", "file", "line", maintain_order=True)
        self._classes = ClassNames(
            paths=model.files["path"].to_list(),
            skipped=model.coverage.skipped,
            names=entities["name"].to_list(),
            kinds=entities["kind"].to_list(),
            files=entities["file"].to_list(),
            lines=entities["line"].to_list(),
            packages=entities["package"].to_list(),
        )

    def choose(self, name: str) -> Chosen:
        """A class or a file comes before a function. Raises an error if nothing fits, or several things do."""
        classes = self._classes.match(name)
        is_class_place = classes is not None and _PLACE.fullmatch(name)
        functions = self._functions.clear() if is_class_place else self._matching(name)
        if classes is None and functions.height == 1:
            return Chosen(function=functions["symbol"][0])
        if classes is None and functions.is_empty():
            return Chosen(entities=(self._entity_around(name),))
        if classes is None:
            raise fits_several(name, self._labels(functions), functions.height)
        # A constructor has its class's name.
        rivals = functions.filter(pl.col("kind") != "constructor", pl.col("name").str.ends_with(_dotted(name)))
        if len(classes.labels) == 1 or rivals.is_empty():
            entities = classes.only(name)
            if rivals.height:
                log.info("A function has this name too. For that, give %s().", name)
            return Chosen(entities=tuple(entities))
        if not classes.is_exact and rivals.height == 1:
            return Chosen(function=rivals["symbol"][0])
        labels = [*classes.labels[: MOST_CANDIDATES // 2], *self._labels(rivals)][:MOST_CANDIDATES]
        raise fits_several(name, labels, len(classes.labels) + rivals.height)

    def _matching(self, typed: str) -> pl.DataFrame:
        """The functions that a key, a place or a name fits."""
        if (keyed := self._functions.filter(pl.col("key") == typed)).height:
            return keyed
        if place := _PLACE.fullmatch(typed):
            return self._innermost(self._functions, place)
        named = self._named(typed)
        signed = _SIGNED.fullmatch(typed.strip())
        if named.height or signed is None:
            return named
        return _with_signature(self._named(signed["name"].strip()), signed["signature"])

    def _named(self, name: str) -> pl.DataFrame:
        """Those with that name or else that ending, in that letter case or else any."""
        exact = (pl.col("name"), _dotted(name))
        folded = (pl.col("name").str.to_lowercase(), _dotted(name).lower())
        for own, wanted in (exact, folded):
            for fits in (own == wanted, own.str.ends_with(f".{wanted}") | own.str.ends_with(f"/{wanted}")):
                if (found := self._functions.filter(fits)).height:
                    return found
        return self._functions.clear()

    def _innermost(self, symbols: pl.DataFrame, place: re.Match[str]) -> pl.DataFrame:
        """Those of `symbols` with the shortest span around a line. One that starts there comes first."""
        line = int(place["line"])
        columns = (pl.col("symbol").cast(pl.UInt32), "file", "line", "end_line")
        spans = pl.concat([symbols.select(columns), self._model.parts.select(columns)], how="vertical_relaxed")
        around = spans.filter(
            pl.col("symbol").is_in(symbols["symbol"].implode()),
            pl.col("file") == self._path(place["file"]),
            pl.lit(line).is_between(pl.col("line"), pl.col("end_line")),
        )
        if (starting := around.filter(line=line)).height:
            around = starting
        length = pl.col("end_line") - pl.col("line")
        return symbols.filter(pl.col("symbol").is_in(around.filter(length == length.min())["symbol"].implode()))

    def _path(self, typed: str) -> str:
        wanted = normpath(typed.replace("\\", "/"))
        paths = self._classes.paths
        found = [wanted] if wanted in paths else [path for path in paths if path.endswith(f"/{wanted}")]
        if not found:
            raise self._classes.not_found(typed, functions=())
        if len(found) > 1:
            raise fits_several(typed, found[:MOST_CANDIDATES], len(found))
        return found[0]

    def _entity_around(self, typed: str) -> int:
        """The class or module around a place that lies in no function."""
        place = _PLACE.fullmatch(typed)
        if place is None:
            raise self._not_found(typed)
        around = self._innermost(self._symbols.head(self._model.entities.height), place)
        if around.is_empty():
            raise RiftmapError(f"No function or class lies at {typed}. Give another line, or only the file.")
        return int(around["symbol"][-1])

    def _labels(self, functions: pl.DataFrame) -> list[str]:
        """For each of the first few, the plainest thing to type that leads to it alone."""
        labels = []
        for function in functions.head(MOST_CANDIDATES).iter_rows(named=True):
            name = function["name"]
            ways = (name, f"{name}({function['signature']})", f"{function['file']}:{function['line']}")
            labels.append(next((way for way in ways if self._leads_to(way, function["symbol"])), function["key"]))
        return labels

    def _leads_to(self, typed: str, symbol: int) -> bool:
        return self._classes.match(typed) is None and self._matching(typed)["symbol"].to_list() == [symbol]

    def _not_found(self, typed: str) -> RiftmapError:
        signed = _SIGNED.fullmatch(typed.strip())
        if signed and (overloads := self._named(signed["name"].strip())).height:
            return RiftmapError(
                f"No overload fits {typed!r}. Give one of: {first_few(self._labels(overloads), overloads.height)}."
            )
        return self._classes.not_found(typed, self._functions["name"].to_list())


def signed_names(model: CodeModel) -> pl.Series:
    """Each symbol's name, and a function's signature with it if that tells it from others of the name."""
    is_overloaded = IS_FUNCTION & (pl.col("signature").n_unique().over("name", IS_FUNCTION.alias("is_function")) > 1)
    signed = pl.when(is_overloaded).then(pl.format("{}({})", "name", "signature")).otherwise("name")
    return model.symbols.select(signed.alias("name")).to_series()


def distinct_names(model: CodeModel) -> pl.Series:
    """Like `signed_names`, with the key where that name is still shared."""
    names = model.symbols.select(signed_names(model), "kind", symbol_keys(model))
    return names.select(pl.when(pl.struct("name", _IS_FIELD).is_unique()).then("name").otherwise("key")).to_series()


def _dotted(name: str) -> str:
    """C++ writes `Class::member`, and Javadoc `Class#member`. A private member of TypeScript keeps its `#`."""
    return re.sub(r"::|(?<=\w)#", ".", name.replace("\\", "/"))


def _with_signature(functions: pl.DataFrame, signature: str) -> pl.DataFrame:
    """Those with these parameter types; failing that, without regard to qualifiers and type arguments.

    Empty brackets fit any function, if none is without parameters. Anything fits where types are not recorded.
    """
    for spelt in (compact_signature, plain_signature):
        fits = [spelt(own) == spelt(signature) for own in functions["signature"]]
        if any(fits):
            return functions.filter(pl.Series(fits))
    if not signature.strip():
        return functions
    return functions.filter(pl.col("signature") == "", pl.col("parameters") > 0)
