"""Finds the running signs of each language in a model's files."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, OWN_NAME
from riftmap.model.kinds import FILE_KINDS
from riftmap.model.spans import innermost
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import language_named
from riftmap.source.pipeline.frozen import FrozenTree
from riftmap.source.spec.running import Extent, RunningSign

_SCHEMA = {"mark": pl.String, "file": pl.String, "line": pl.Int32, "end_line": pl.Int32, "text": pl.String}
_IN_SYMBOLS = (Extent.NAME, Extent.FILE)
_BEFORE_USE = tuple("@[\"'_(=")
_LONGEST_HEAD = 2_000  # lines, as with a long table of parameters
_DEEPEST_INDENT = 200


class _Sighting(NamedTuple):
    mark: str
    file: str
    line: int
    end_line: int
    text: str
    is_for_head: bool


def read_marks(model: CodeModel, tree: FrozenTree) -> pl.DataFrame:
    """The frame that `model/marks.py` describes, in the order of the source."""
    files = model.files.select("path", "language", is_test=pl.col("role") == "test")
    texts = {
        path: (plain_source(data or b"") or b"").decode(errors="replace")
        for path, data in zip(files["path"], tree.read(files["path"]), strict=True)
    }
    symbols = model.symbols.select(
        OWN_NAME, "kind", "file", "line", "end_line", symbol=pl.int_range(pl.len(), dtype=pl.Int32)
    )
    sightings: list[_Sighting] = []
    found = []
    for (language,), group in files.group_by("language"):
        for sign in language_named(language).running:
            paths = [path for path, _, is_test in group.iter_rows() if _holds_in(sign, path, is_test)]
            if sign.extent in _IN_SYMBOLS:
                found.append(_among(symbols.filter(pl.col("file").is_in(paths)), sign))
            else:
                sightings += [sighting for path in paths for sighting in _search(sign, path, texts[path])]
    rows = pl.DataFrame(sightings, _SCHEMA | {"is_for_head": pl.Boolean}, orient="row")
    marks = pl.concat([_with_symbols(rows, symbols, texts), *found], how="diagonal").select(*_SCHEMA, "symbol")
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


def _search(sign: RunningSign, path: str, text: str) -> Iterator[_Sighting]:
    line = 1
    line_start = position = 0
    block_ends: dict[int, int] = {}
    for match in _compiled(sign.pattern).finditer(text):
        line += text.count("\n", position, match.start())
        line_start = max(line_start, text.rfind("\n", position, match.start()) + 1)
        position = match.start()
        if sign.extent is Extent.BLOCK and line not in block_ends:
            block_ends[line] = line + text.count("\n", position, _block_end(text, line_start, match.end()))
        said = next((group for group in match.groups() if group is not None), "")
        yield _Sighting(sign.mark.value, path, line, block_ends.get(line, line), said, sign.extent is Extent.HEAD)


def _block_end(text: str, line_start: int, inside: int) -> int:
    """A place on the last line of the block that starts on a line, and goes on at least to the place `inside`.

    The next line with the same indent ends it, unless that starts with a bracket. One with less indent is taken to be
    inside a string, unless it closes the block around this one.
    """
    start = text[line_start : line_start + _DEEPEST_INDENT]
    indent = len(start) - len(start.lstrip(" \t"))
    closes_outer = rf"|[ \t]{{0,{indent - 1}}}[}})]" if indent else ""
    after = _compiled(rf"\n(?:[ \t]{{{indent}}}[^\s{{)}}\]`]{closes_outer})").search(text, inside)
    end = after.start() if after else len(text)
    while end > inside and text[end - 1].isspace():
        end -= 1
    return end


def _with_symbols(sightings: pl.DataFrame, symbols: pl.DataFrame, texts: dict[str, str]) -> pl.DataFrame:
    """Without those that are meant for a head and lie in a body, where they belong to a local function or class."""
    holders = symbols.filter(pl.col("kind") != "field")
    around = holders.select("symbol", "own_name", "kind", first_line="line").select(
        pl.all().gather(innermost(holders, sightings))
    )
    sightings = sightings.hstack(around).drop_nulls("symbol")
    kept = [sightings.filter(~pl.col("is_for_head"))]
    for (path,), rows in sightings.filter("is_for_head", ~pl.col("kind").is_in(FILE_KINDS)).group_by("file"):
        lines = texts[path].split("\n")
        heads = rows.select("own_name", "first_line").unique().iter_rows()
        ends = {(name, first): _line_of_name(name, lines, first) for name, first in heads}
        fits = [line <= ends[name, first] for name, first, line in rows["own_name", "first_line", "line"].iter_rows()]
        kept.append(rows.filter(pl.Series(fits)))
    return pl.concat(kept)


def _line_of_name(name: str, lines: list[str], first: int) -> int:
    """Where a declaration that starts on the line `first` has its name. One in an annotation does not count."""
    for number, line in enumerate(lines[first - 1 : first + _LONGEST_HEAD], first):
        for before, after in pairwise(line.split(name) if name else ()):
            if before[-1:] not in _BEFORE_USE and not before[-1:].isalnum() and _ends_word(after):
                return number
    return first


def _ends_word(after: str) -> bool:
    return not (after[:1].isalnum() or after.startswith(("_", "=", '"', "'")))
