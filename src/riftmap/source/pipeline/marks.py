"""Finds the running signs of each language in a model's files."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.functions import IS_FUNCTION, OWN_NAME
from riftmap.model.spans import innermost
from riftmap.source.facts.text import plain_source
from riftmap.source.languages import language_named
from riftmap.source.pipeline.frozen import FrozenTree
from riftmap.source.spec.running import Extent, RunningSign

_SCHEMA = {"mark": pl.String, "file": pl.String, "line": pl.Int32, "end_line": pl.Int32, "text": pl.String}


class _Sighting(NamedTuple):
    mark: str
    file: str
    line: int
    end_line: int
    text: str
    is_for_head: bool


def read_marks(model: CodeModel, tree: FrozenTree) -> pl.DataFrame:
    """The frame that `model/marks.py` describes, in the order of the source."""
    files = model.files.select("path", "language", has_tests=pl.col("role") == "test")
    texts = {
        path: (plain_source(data or b"") or b"").decode(errors="replace")
        for path, data in zip(files["path"], tree.read(files["path"]), strict=True)
    }
    sightings = [
        sighting
        for path, language, has_tests in files.iter_rows()
        for sign in language_named(language).running
        if sign.extent is not Extent.NAME and _holds_in(sign, path, has_tests)
        for sighting in _search(sign, path, texts[path])
    ]
    symbols = model.symbols.select(
        OWN_NAME, "kind", "language", "file", "line", "end_line", symbol=pl.int_range(pl.len(), dtype=pl.Int32)
    )
    in_text = _with_symbols(
        pl.DataFrame(sightings, _SCHEMA | {"is_for_head": pl.Boolean}, orient="row"), symbols, texts
    )
    marks = pl.concat([in_text, *_by_name(symbols, files)], how="diagonal").select(*_SCHEMA, "symbol")
    return marks.sort("file", "line", "mark", "symbol", "text")


def _holds_in(sign: RunningSign, path: str, has_tests: bool) -> bool:
    is_in_named_file = not sign.files or re.fullmatch(sign.files, path.rpartition("/")[2]) is not None
    return is_in_named_file and (has_tests or not sign.in_tests)


def _by_name(symbols: pl.DataFrame, files: pl.DataFrame) -> Iterator[pl.DataFrame]:
    for (language,), functions in symbols.filter(IS_FUNCTION).group_by("language"):
        for sign in language_named(str(language)).running:
            if sign.extent is Extent.NAME:
                paths = [path for path, _, has_tests in files.iter_rows() if _holds_in(sign, path, has_tests)]
                names = list(filter(_compiled(sign.pattern).fullmatch, functions["own_name"].unique()))
                named = functions.filter(pl.col("own_name").is_in(names), pl.col("file").is_in(paths))
                yield named.with_columns(mark=pl.lit(sign.mark.value), text=pl.lit(""))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _search(sign: RunningSign, path: str, text: str) -> Iterator[_Sighting]:
    line = 1
    position = 0
    for match in _compiled(sign.pattern).finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        end = _block_end(text, match) if sign.extent is Extent.BLOCK else position
        said = next((group for group in match.groups() if group is not None), "")
        end_line = line + text.count("\n", position, end)
        yield _Sighting(sign.mark.value, path, line, end_line, said, sign.extent is Extent.HEAD)


def _block_end(text: str, match: re.Match[str]) -> int:
    """A place on the block's last line."""
    line_start = text.rfind("\n", 0, match.start()) + 1
    indent = _compiled(r"[ \t]*").match(text, line_start)
    assert indent
    # A line that is indented less than the first is inside a string, unless it closes the block around this one.
    same = re.escape(indent[0])
    outer = rf"|[ \t]{{0,{len(indent[0]) - 1}}}[}})]" if indent[0] else ""
    after = _compiled(rf"\n(?:{same}[^\s{{)}}\]`]{outer})").search(text, match.end())
    end = after.start() if after else len(text)
    while text[end - 1].isspace():
        end -= 1
    return end


def _with_symbols(sightings: pl.DataFrame, symbols: pl.DataFrame, texts: dict[str, str]) -> pl.DataFrame:
    """Without those that are meant for a head and lie in a body, where they belong to a local function or class."""
    holders = symbols.filter(pl.col("kind") != "field")
    around = innermost(holders, sightings)
    sightings = sightings.with_columns(
        holders.select(pl.col("symbol", "own_name", "line").gather(around)).rename({"line": "first_line"})
    ).drop_nulls("symbol")
    kept = []
    for (path,), rows in sightings.group_by("file"):
        lines = texts[str(path)].split("\n")
        facts = rows.select("is_for_head", "own_name", "first_line", "line").iter_rows()
        fits = [not for_head or not _is_named(name, lines, first, line) for for_head, name, first, line in facts]
        kept.append(rows.filter(pl.Series(fits)))
    return pl.concat([sightings.clear(), *kept])


def _is_named(name: str, lines: list[str], first: int, before: int) -> bool:
    """Whether the name is declared from the line `first` on and before another. One in an annotation does not count."""
    for number in range(first - 1, before - 1):
        start = lines[number].find(name)
        while start >= 0:
            after = lines[number][start + len(name) : start + len(name) + 1]
            if lines[number][start - 1 : start] in ("", " ", "\t", "*", "&") and not (after.isalnum() or after == "_"):
                return True
            start = lines[number].find(name, start + 1)
    return False
