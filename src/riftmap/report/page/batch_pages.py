"""A batch's index page, and the report of a metric table. Neither has a script."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

from riftmap.report.page.rendering import render, stylesheet
from riftmap.support.text import counted

RISKIEST = 25
NEAREST = 5
STYLES = ("theme", "batch")

_INDEX_COLUMNS = {
    "input": "Input",
    "kind": "Kind",
    "lines": "Lines of code",
    "rows": "Classes or rows",
    "flagged": "Flagged",
    "modules": "Modules",
    "packages_in_cycles": "Packages in cycles",
    "resolved": "Resolved",
    "riskiest": "Riskiest",
    "nearest": "Nearest data set",
    "verdict": "Match",
}
_NEAREST_COLUMNS = {
    "dataset": "Data set",
    "similarity": "Similarity",
    "verdict": "Verdict",
    "metric_count": "Metrics compared",
    "credit": "Credit",
}
_INDEX_MEANING = (
    "Flagged rows are where bugs are likeliest within one input; scores do not compare inputs. Modules are the groups "
    "that belong together in practice. Resolved is the share of names traced to a definition."
)
_RULES_MEANING = (
    "Support is the share of rows that meet both sides. Confidence is how often the rule holds where it applies, and "
    "lift how many times better than chance that is."
)
_SHARES = ("resolved", "support", "confidence")


class _PageCell(NamedTuple):
    text: str
    is_number: bool
    link: str | None = None


class _PageSection(NamedTuple):
    title: str
    meaning: str
    headers: list[_PageCell]
    rows: list[list[_PageCell]]


def index_page(summary: pl.DataFrame, combined: str) -> str:
    """`summary` has a row for each input. `combined` is the name of the file with the rows of all of them."""
    failed = summary.filter(pl.col("error").is_not_null())
    done = summary.filter(pl.col("error").is_null())
    partial = done.drop_nulls("warning")
    sections = [
        _section("Read in part", "The figures below leave this code out.", partial, _titled("input", "warning")),
        _section("Failed", "A rerun tries these again.", failed, {"input": "Input", "error": "Why"}),
        _section("Reports", _INDEX_MEANING, done, _INDEX_COLUMNS),
    ]
    return render(
        "batch_index.html",
        style=stylesheet(*STYLES),
        title=f"riftmap: {counted(summary.height, 'input')}",
        reports=counted(done.height, "report"),
        failed=f"{failed.height:,}",
        combined=combined,
        sections=[section for section in sections if section.rows],
    )


def table_page(
    name: str, ranking: pl.DataFrame, nearest: pl.DataFrame, note: str, rules: pl.DataFrame | str, mapping: pl.DataFrame
) -> str:
    """The frames are those of `Analysis.risk`, `similar`, `rules` and `mapping`. `rules` may say why there are none."""
    why, strongest = (rules, pl.DataFrame()) if isinstance(rules, str) else (_RULES_MEANING, rules)
    sections = [
        _section(
            "Where bugs are likeliest",
            "Ranked by the metrics alone, with no bug labels. A score orders the rows and is no probability.",
            ranking.head(RISKIEST),
            _titled("rank", "name", "row", "score", "reasons"),
        ),
        _section(
            "Nearest public data sets",
            f"Similarity runs from 0 to 1 and compares how the metrics are spread. {note}",
            nearest.head(NEAREST),
            _NEAREST_COLUMNS,
        ),
        _section(
            "Strongest rules",
            why,
            strongest,
            {"antecedent": "If", "consequent": "Then", **_titled("support", "confidence", "lift")},
        ),
        _section("Columns", "What each column was taken for.", mapping, _titled(*mapping.columns)),
    ]
    return render(
        "batch_table.html",
        style=stylesheet(*STYLES),
        title=name,
        rows=counted(ranking.height, "row"),
        flagged=f"{ranking['flagged'].sum():,}",
        sections=sections,
    )


def _titled(*columns: str) -> dict[str, str]:
    return {column: column.replace("_", " ").capitalize() for column in columns}


def _section(title: str, meaning: str, frame: pl.DataFrame, headers: Mapping[str, str]) -> _PageSection:
    """Columns without a value are left out. An input links to its report."""
    columns = [column for column in headers if column in frame and frame[column].null_count() < frame.height]
    is_number = {column: frame[column].dtype.is_numeric() for column in columns}
    rows = []
    for row in frame.iter_rows(named=True):
        links = {"input": row.get("report")}
        rows.append([_PageCell(_text(column, row[column]), is_number[column], links.get(column)) for column in columns])
    return _PageSection(title, meaning, [_PageCell(headers[column], is_number[column]) for column in columns], rows)


def _text(column: str, value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1%}" if column in _SHARES else f"{value:.2f}"
    if isinstance(value, list):
        return ("; " if column == "reasons" else ", ").join(value)
    return f"{value:,}" if isinstance(value, int) else str(value or "")
