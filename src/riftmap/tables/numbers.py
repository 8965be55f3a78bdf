"""Cells to numbers, whichever way their decimals and thousands are marked."""

from dataclasses import dataclass

import polars as pl

_MISSING = r"(?i)^(|[?–—-]|na|n/a|n\.a\.|nan|null|none|#(n/a|div/0!|value!|num!|ref!))$"

# For each decimal mark: numbers that use it, and numbers that could only be using it.
_GROUPED = {".": r"^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$", ",": r"^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$"}
_DECIMAL = {".": r"^[-+]?\d*\.\d+([eE][-+]?\d+)?$", ",": r"^[-+]?\d*,\d+([eE][-+]?\d+)?$"}
_EITHER = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"


@dataclass(frozen=True)
class Numbers:
    """`values` is null where a cell is missing or is no number. `strays` holds the positions of the latter."""

    values: pl.Series
    strays: pl.Series


def without_missing(cells: pl.Series) -> pl.Series:
    """Null for every way of writing that a value is missing."""
    if cells.dtype != pl.String:
        return cells.fill_nan(None)
    text = cells.str.replace(r'^"(.*)"$', "$1") if cells.str.starts_with('"').any() else cells
    missing = text.str.contains(_MISSING).fill_null(False)
    return text.set(missing, None) if missing.any() else text


def decimal_marks(cells: pl.Series) -> set[str]:
    """The marks that some number in `cells` can only be using for its decimals."""
    if cells.dtype != pl.String:
        return {"."} if (cells % 1 != 0).any() else set()
    text = _compact(cells.filter(cells.str.contains("[.,]")))
    sure = text.filter(~text.str.contains(_EITHER))
    return {mark for mark in ".," if sure.str.contains(f"{_DECIMAL[mark]}|{_GROUPED[mark]}").any()}


def first_ambiguous(cells: pl.Series, marks: str) -> int | None:
    """The position of the first number such as 1,234 that holds one of `marks`."""
    if cells.dtype != pl.String:
        return None
    found = (cells.str.contains(_EITHER) & cells.str.contains(f"[{marks}]")).arg_true()
    return found[0] if len(found) else None


def to_numbers(cells: pl.Series, mark: str) -> Numbers:
    """`12%` is 0.12. An infinite value counts as missing."""
    values = cells.cast(pl.Float64, strict=False)
    if cells.dtype == pl.String and (mark == "," or values.null_count() > cells.null_count()):
        text = _compact(cells)
        ungrouped = text.str.replace_all("," if mark == "." else ".", "", literal=True)
        text = ungrouped.zip_with(text.str.contains(_GROUPED[mark]).fill_null(False), text)
        values = text.str.replace(mark, ".", literal=True).cast(pl.Float64, strict=False)
        values = (values / 100).round(12).zip_with(cells.str.ends_with("%").fill_null(False), values)
    strays = (values.is_null() & cells.is_not_null()).arg_true()
    finite = values.is_finite()
    return Numbers(values if finite.all() else values.set(~finite.fill_null(True), None), strays)


def _compact(text: pl.Series) -> pl.Series:
    ungrouped = text.str.replace_all(r"[\s'’](\d{3})\b", "$1")
    return ungrouped.str.replace(r"\s*%$", "").str.replace("−", "-", literal=True).str.strip_prefix("'")
