"""Finds the running signs of each language in a model's files."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, OWN_NAME
from riftmap.model.kinds import FILE_KINDS
from riftmap.model.spans import innermost
from riftmap.source.languages import language_named
from riftmap.source.marks.text import IndentedText
from riftmap.source.spec.running import Extent, RunningSign

_SCHEMA = {"mark": pl.String, "file": pl.String, "line": pl.Int32, "end_line": pl.Int32, "text": pl.String}
_IN_SYMBOLS = (Extent.NAME, Extent.FILE)
_HOLDERS = {Extent.HEAD: IS_FUNCTION, Extent.TYPE_HEAD: ~IS_FUNCTION & ~pl.col("kind").is_in(["field", *FILE_KINDS])}


class _Sighting(NamedTuple):
    mark: str
    file: str
    line: int
    end_line: int
    text: str


def read_marks(model: CodeModel, sources: Sequence[bytes]) -> pl.DataFrame:
    """The frame that `model/marks.py` describes, in the order of the source. `sources` has each file's text."""
    files = model.files.select("path", "language", is_test=pl.col("role") == "test")
    texts = {
        path: IndentedText(source.decode(errors="replace")) for path, source in zip(files["path"], sources, strict=True)
    }
    symbols = model.symbols.select(
        OWN_NAME, "kind", "file", "line", "end_line", symbol=pl.int_range(pl.len(), dtype=pl.Int32)
    )
    sightings: dict[Extent, list[_Sighting]] = {extent: [] for extent in Extent if extent not in _IN_SYMBOLS}
    found = []
    for (language,), group in files.group_by("language"):
        for sign in language_named(language).running:
            paths = [path for path, _, is_test in group.iter_rows() if _holds_in(sign, path, is_test)]
            if sign.extent in _IN_SYMBOLS:
                found.append(_among(symbols.filter(pl.col("file").is_in(paths)), sign))
            else:
                sightings[sign.extent] += [each for path in paths for each in _search(sign, path, texts[path])]
    found += [_with_symbols(each, extent, symbols, texts) for extent, each in sightings.items()]
    marks = pl.concat(each.select(*_SCHEMA, "symbol") for each in found)
    return marks.sort("file", "line", "mark", "symbol", "text", "end_line")


def _holds_in(sign: RunningSign, path: str, is_test: bool) -> bool:
    is_in_named_file = not sign.files or _compiled(sign.files).fullmatch(path.rpartition("/")[2]) is not None
    return is_in_named_file and (is_test or not sign.in_tests)


def _among(symbols: pl.DataFrame, sign: RunningSign) -> pl.DataFrame:
    if sign.extent is Extent.FILE:
        chosen = symbols.filter(pl.col("kind").is_in(FILE_KINDS))
    else:
        functions = symbols.filter(IS_FUNCTION)
        names = list(filter(_compiled(sign.pattern).fullmatch, functions["own_name"].unique()))
        chosen = functions.filter(pl.col("own_name").is_in(names))
    return chosen.with_columns(mark=pl.lit(sign.mark.value), text=pl.lit(""))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _search(sign: RunningSign, path: str, indented: IndentedText) -> Iterator[_Sighting]:
    text = indented.text
    line = 1
    line_start = position = 0
    block_ends: dict[int, int] = {}
    for match in _compiled(sign.pattern).finditer(text):
        line += text.count("\n", position, match.start())
        line_start = max(line_start, text.rfind("\n", position, match.start()) + 1)
        position = match.start()
        if sign.extent is Extent.BLOCK and line not in block_ends:
            block_ends[line] = line + text.count("\n", position, indented.block_end(line_start, match.end()))
        said = next((group for group in match.groups() if group is not None), "")
        said = _compiled(sign.without).sub("", said) if sign.without else said
        yield _Sighting(sign.mark.value, path, line, block_ends.get(line, line), said)


def _with_symbols(
    sightings: list[_Sighting], extent: Extent, symbols: pl.DataFrame, texts: dict[str, IndentedText]
) -> pl.DataFrame:
    """Without those that are meant for a head and lie in a body, where they belong to a local function or class."""
    rows = pl.DataFrame(sightings, _SCHEMA, orient="row")
    holders = symbols.filter(_HOLDERS.get(extent, pl.col("kind") != "field"))
    around = holders.select("symbol", "own_name", first_line="line").select(pl.all().gather(innermost(holders, rows)))
    rows = rows.hstack(around).drop_nulls("symbol")
    if extent not in _HOLDERS:
        return rows
    heads = rows.select("symbol", "file", "own_name", "first_line").unique().iter_rows()
    ends = {symbol: texts[file].line_of_name(name, first) for symbol, file, name, first in heads}
    return rows.filter(pl.col("line") <= pl.col("symbol").replace_strict(ends, return_dtype=pl.Int32))
