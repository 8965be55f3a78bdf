"""The patterns with which rules name code."""

import re

import polars as pl

_WILDCARDS = re.compile(r"(\*\*[./]?|\*)")


def matched_part(pattern: str, name: str = "name", path: str = "file") -> pl.Expr:
    """The start of the column `name`, or else of `path`, that `pattern` matches; null if it matches neither.

    A pattern covers what it names and all below it. `*` stays within one part of a name, and `**` spans any number.
    """
    pattern = pattern.removeprefix("./").rstrip("/")
    return pl.coalesce(pl.col(name).str.extract(_regex(pattern, "./")), pl.col(path).str.extract(_regex(pattern, "/")))


def _regex(pattern: str, separators: str) -> str:
    meanings = {"*": f"[^{separators}]*", "**": ".*?", "**.": r"(?:.*?\.)??", "**/": "(?:.*?/)??"}
    body = "".join(meanings.get(piece) or pl.escape_regex(piece) for piece in _WILDCARDS.split(pattern))
    return f"(?s)^({body})(?:[{separators}]|$)"
