"""Weka's ARFF, dense and sparse, with the liberties that public files take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from riftmap.support.errors import RiftmapError
from riftmap.tables.cells import Cells, check_size

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""{_QUOTED}|%.*|[{{}},'"]|[^\s{{}},%]+""")
_NEEDS_TOKENS = re.compile(r"""['"{}%]""")
_START = re.compile(r"(?:\s*+%[^\r\n]*+)*+\s*+@(?:relation|attribute)\b", re.IGNORECASE)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_BATCH_CELLS = 1_000_000


class _BadLine(Exception):
    """What is wrong with the current line."""


@dataclass(frozen=True)
class _Attribute:
    name: str
    nominal: bool
    default: str  # what a sparse row means by leaving it out


def is_arff(text: str) -> bool:
    """Whether the text starts, after any comments, with an ARFF declaration."""
    return _START.match(text) is not None


def read_arff(path: Path, text: str) -> Cells:
    """The cells, as text. A fault is reported with its line."""
    lines = re.split(r"\r\n?|\n", text)
    number = 0

    def content() -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(lines, 1):  # noqa: B007
            if (line := line.strip()) and not line.startswith("%"):
                yield line

    remaining = content()
    try:
        attributes = _attributes(path, remaining)
        check_size(path, sum(map(bool, lines[number:])), len(attributes))
        frame = _frame(remaining, attributes)
    except _BadLine as fault:
        raise RiftmapError(f"{path}, line {number:,}, {fault}") from None
    last = len(attributes) - 1
    return Cells(tuple(a.name for a in attributes), frame, ".", last if attributes[last].nominal else None)


def _attributes(path: Path, lines: Iterator[str]) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for line in lines:
        keyword = line.split(maxsplit=1)[0].lower()
        if keyword.rstrip(",").partition("%")[0] == "@data":
            if not attributes:
                raise _BadLine("starts the data before any @attribute. Declare the columns first.")
            return attributes
        if keyword == "@attribute":
            attributes.append(_attribute(_tokens(line)[1:]))
            check_size(path, 0, len(attributes))
        elif not keyword.startswith("@relation") and line.strip(","):
            raise _BadLine("is not @relation, @attribute or @data. Put @data before the rows, and % before comments.")
    raise _BadLine("ends the file before @data. Give the whole file.")


def _attribute(tokens: list[str]) -> _Attribute:
    if len(tokens) < 2:
        raise _BadLine("lacks the attribute's name or type. Write it as `@attribute loc numeric`.")
    name = _unquote(tokens[0])
    kind = tokens[1].lower()
    if kind == "relational":
        raise _BadLine("declares a relational attribute. Flatten the table first.")
    if kind == "{":
        first = tokens[2] if len(tokens) > 2 and tokens[2] not in (",", "}") else ""
        return _Attribute(name, True, _unquote(first))
    if kind in ("string", "date"):
        return _Attribute(name, False, "")
    if not kind.startswith(("numeric", "real", "integer")):
        raise _BadLine(f"has the unknown type {tokens[1][:40]!r}. Quote a name that holds spaces.")
    return _Attribute(name, False, "0")


def _frame(lines: Iterator[str], attributes: list[_Attribute]) -> pl.DataFrame:
    schema = {str(index): pl.String for index in range(len(attributes))}
    defaults = [attribute.default for attribute in attributes]
    frames = []
    batch = []
    for line in lines:
        if line.strip(","):
            batch.append(_sparse_row(line, defaults) if line.startswith("{") else _dense_row(line, len(defaults)))
        if len(batch) * len(defaults) >= _BATCH_CELLS:
            frames.append(pl.DataFrame(batch, schema, orient="row"))
            batch = []
    return pl.concat([*frames, pl.DataFrame(batch, schema, orient="row")])


def _dense_row(line: str, columns: int) -> list[str]:
    values = line.split(",")
    if len(values) != columns or _NEEDS_TOKENS.search(line):
        tokens = _tokens(line)
        if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):  # the row's weight
            del tokens[-3:]
        values = []
        previous = ","
        for token in tokens:
            if token in ("{", "}"):
                raise _BadLine("has a stray brace. Quote values that hold braces.")
            if token != "," or previous == ",":
                values.append("" if token == "," else _unquote(token))
            previous = token
        while len(values) > columns and not values[-1]:
            values.pop()
    if len(values) != columns:
        raise _BadLine(f"has {len(values):,} values for {columns:,} attributes. Write ? for a missing value.")
    return values


def _sparse_row(line: str, defaults: list[str]) -> list[str]:
    tokens = _tokens(line)
    if "}" not in tokens:
        raise _BadLine("lacks the closing brace of a sparse row. Add it.")
    end = tokens.index("}")
    pairs, rest = ([token for token in part if token != ","] for part in (tokens[1:end], tokens[end + 1 :]))
    if len(pairs) % 2 or "{" in pairs or (rest and (len(rest), rest[0], rest[-1]) != (3, "{", "}")):
        raise _BadLine("is not a sparse row. Write it as `{0 12, 3 yes}`.")
    values = defaults.copy()
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        if not re.fullmatch("[0-9]{1,9}", index) or int(index) >= len(values):
            raise _BadLine(f"has the index {index[:40]!r}. Use indices from 0 to {len(values) - 1}.")
        values[int(index)] = _unquote(value)
    return values


def _tokens(line: str) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(line):
        if match[0] in ("'", '"'):
            raise _BadLine("has a quotation mark that is not closed. Close it.")
        if not match[0].startswith("%"):
            tokens.append(match[0])
    return tokens


def _unquote(token: str) -> str:
    if not token.startswith(("'", '"')):
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])
