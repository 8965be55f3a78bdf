"""A similarity matrix as an SVG heat map."""

from collections.abc import Sequence
from html import escape

from riftmap.support.text import printable

LONGEST_NAME = 40
FIGURES_UP_TO = 24
_CHARACTER = 7.2  # the width of a monospaced letter at 12 pixels
_PALE = (247, 251, 255)
_DEEP = (8, 60, 130)
_LEGEND_STEPS = 10


def to_svg(names: Sequence[str], cells: Sequence[Sequence[float | None]]) -> str:
    """Darker is more alike, and grey is not comparable. Small matrices show their figures; every cell has a tooltip."""
    labels = [printable(name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…") for name in names]
    side = 38 if len(names) <= FIGURES_UP_TO else 15
    margin = round(max(map(len, labels)) * _CHARACTER) + 20
    end = margin + side * len(names)
    labels = [escape(label).replace("\ufffe", "").replace("\uffff", "") for label in labels]
    parts = []
    for row, label in enumerate(labels):
        middle = margin + side * row + side // 2 + 4
        parts.append(f'<text x="{margin - 6}" y="{middle}" text-anchor="end">{label}</text>')
        parts.append(f'<text transform="translate({middle} {margin - 6}) rotate(-90)">{label}</text>')
        for column, value in enumerate(cells[row]):
            x = margin + side * column
            y = margin + side * row
            tip = f"{label} and {labels[column]}: {'too few shared metrics' if value is None else f'{value:.3f}'}"
            box = f'x="{x}" y="{y}" width="{side - 1}" height="{side - 1}"'
            parts.append(f'<rect {box} fill="{_colour(value)}"><title>{tip}</title></rect>')
            if value is not None and len(names) <= FIGURES_UP_TO:
                ink = "#fff" if value > 0.6 else "#111"
                parts.append(f'<text class="figure" x="{x + side // 2}" y="{y + 23}" fill="{ink}">{value:.2f}</text>')
    width = max(end + 16, 470)
    height = end + 50
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="monospace" font-size="12" role="img" aria-label="Similarity matrix">\n'
        "<style>.figure { text-anchor: middle; pointer-events: none }</style>\n"
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join([*parts, *_legend(end + 18)]) + "\n</svg>\n"
    )


def _legend(y: int) -> list[str]:
    shades = [(110 + 14 * step, step / _LEGEND_STEPS) for step in range(_LEGEND_STEPS + 1)]
    boxes = [f'<rect x="{x}" y="{y}" width="14" height="14" fill="{_colour(v)}"/>' for x, v in [*shades, (310, None)]]
    words = ((16, "similarity 0"), (270, "1"), (330, "not comparable"))
    return [*boxes, *(f'<text x="{x}" y="{y + 11}">{text}</text>' for x, text in words)]


def _colour(value: float | None) -> str:
    if value is None:
        return "#d4d4d4"
    share = min(value, 1)
    return "#" + "".join(f"{round(pale + (deep - pale) * share):02x}" for pale, deep in zip(_PALE, _DEEP, strict=True))
