"""The plots of an evaluation or a backtest, as one SVG image."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle, product
from typing import NamedTuple

import polars as pl

from riftmap.support.text import printable


class _Stroke(NamedTuple):
    colour: str
    dashes: str


# Okabe and Ito's colours, which stay apart for colour-blind readers. Dashes tell further methods apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
_STYLES = [_Stroke(colour, dashes) for dashes, colour in product(("none", "7 3", "2 3"), _COLOURS)]
_CURVES = {"roc": ("ROC", "share of clean rows read"), "effort": ("Effort", "share of lines read")}
_MEASURES = {
    "auc": "ROC AUC",
    "effort_recall": "Recall in a fifth of the lines",
    "mcc": "MCC",
    "precision": "Precision",
    "recall": "Recall (TPR)",
    "f1": "F1",
}

# In pixels.
_WIDTH = 1040
_SQUARE = 300  # the side of a panel of curves
_LEFT = 210  # the room for the methods' names
_PANEL = 240  # the width of a measure's panel
_GAP = 36
_ROW = 22

_LONGEST_NAME = 28
_GRID = "#dddddd"


def plots(curves: pl.DataFrame, projects: pl.DataFrame) -> str:
    """`curves` has method, curve, x and y. `projects` has method and the measures, with a row for each project."""
    styles = dict(zip(projects["method"].unique(maintain_order=True), cycle(_STYLES)))
    parts = [*_legend(styles, left=810, top=50)]
    for place, curve in enumerate(_CURVES):
        parts += _curve_panel(curves.filter(curve=curve), curve, styles, 70 + place * (_SQUARE + 90), 40)
    top = max(_SQUARE + 130, 90 + _ROW * len(styles))
    step = _ROW * len(styles) + 70
    for place, measure in enumerate(_MEASURES):
        row, column = divmod(place, 3)
        left = _LEFT + column * (_PANEL + _GAP)
        parts += _spread_panel(projects, measure, styles, left, top + row * step, named=column == 0)
    height = top + 2 * step - 10
    if projects["project"].n_unique() > 1:
        parts.append(
            _text(_LEFT, height - 10, "A dot is a project, a box the middle half, and a bar the mean.", "start")
        )
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" role="img" '
    head += 'font-family="system-ui, sans-serif" font-size="12" fill="#222222"><title>Ranking methods compared</title>'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def _legend(styles: dict[str, _Stroke], left: int, top: int) -> Iterator[str]:
    for place, (method, style) in enumerate(styles.items()):
        y = top + place * _ROW
        yield _line([(left, y), (left + 28, y)], *style, width=2)
        yield _text(left + 36, y + 4, _short(method), "start")


def _curve_panel(points: pl.DataFrame, curve: str, styles: dict[str, _Stroke], left: int, top: int) -> Iterator[str]:
    title, across = _CURVES[curve]
    bottom = top + _SQUARE
    right = left + _SQUARE
    yield _text(left, top - 12, title, "start", 'font-weight="600"')
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        x = left + tick * _SQUARE
        y = bottom - tick * _SQUARE
        yield _line([(x, top), (x, bottom)], _GRID) + _line([(left, y), (right, y)], _GRID)
        yield _text(x, bottom + 16, f"{tick:g}") + _text(left - 6, y + 4, f"{tick:g}", "end")
    yield _line([(left, bottom), (right, top)], "#999999", "3 3")
    yield _text(left + _SQUARE / 2, bottom + 34, across)
    turned = f'transform="translate({left - 36} {top + _SQUARE / 2}) rotate(-90)"'
    yield _text(0, 0, "share of defective rows found", "middle", turned)
    for method, style in reversed(styles.items()):
        rows = points.filter(method=method).select("x", "y").iter_rows()
        yield _line([(left + x * _SQUARE, bottom - y * _SQUARE) for x, y in rows], *style, width=2)


def _spread_panel(
    projects: pl.DataFrame, measure: str, styles: dict[str, _Stroke], left: int, top: int, named: bool
) -> Iterator[str]:
    low = -1 if measure == "mcc" else 0
    bottom = top + _ROW * len(styles)

    def x(value: float) -> float:
        return left + (value - low) / (1 - low) * _PANEL

    yield _text(left, top - 8, _MEASURES[measure], "start", 'font-weight="600"')
    for quarter in range(5):
        tick = low + (1 - low) * quarter / 4
        yield _line([(x(tick), top), (x(tick), bottom)], _GRID) + _text(x(tick), bottom + 14, f"{tick:g}")
    for place, (method, (colour, _)) in enumerate(styles.items()):
        y = top + (place + 0.5) * _ROW
        values = projects.filter(method=method)[measure].drop_nulls()
        if named:
            yield _text(left - 10, y + 4, _short(method), "end")
        if len(values) >= 4:
            start, end = (x(values.quantile(share, "linear") or 0) for share in (0.25, 0.75))
            box = f'x="{start:.1f}" y="{y - 7}" width="{end - start:.1f}" height="14"'
            yield f'<rect {box} fill="{colour}" opacity=".2"/>'
        for value in values:
            yield f'<circle cx="{x(value):.1f}" cy="{y}" r="2.5" fill="{colour}" opacity=".6"/>'
        if len(values):
            mean = x(float(values.to_numpy().mean()))
            yield _line([(mean, y - 8), (mean, y + 8)], colour, width=3)


def _line(points: Sequence[tuple[float, float]], colour: str, dashes: str = "none", width: int = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'
    )


def _text(x: float, y: float, words: str, anchor: str = "middle", attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {attributes}>{escape(printable(words))}</text>'


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
