"""A batch's index page, and the report of a metric table. Neither has a script."""

from collections.abc import Mapping
from html import escape
from urllib.parse import quote

import polars as pl

from riftmap.report.page.html import page_file, policy
from riftmap.support.text import counted, printable

RISKIEST, NEAREST = 25, 5

_STYLE = """
main { max-width: 1280px; margin: 0 auto; padding: 28px 20px; display: grid; gap: 18px; }
section { min-width: 0; padding: 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
section div { margin-top: 8px; overflow-x: auto; }
td { min-width: 7em; overflow-wrap: anywhere; }
td.number { min-width: 0; }
td:first-child a { overflow-wrap: normal; }
th { white-space: normal; vertical-align: bottom; }
th.number { white-space: normal; }
"""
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
_INDEX_MEANING = (
    "Flagged rows are where bugs are likeliest within one input; scores do not compare inputs. Modules are the groups "
    "that belong together in practice. Resolved is the share of names traced to a definition."
)
_RULES_MEANING = (
    "Support is the share of rows that meet both sides. Confidence is how often the rule holds where it applies, and "
    "lift how many times better than chance that is."
)
_SHARES = ("resolved", "support", "confidence")


def index_page(summary: pl.DataFrame, combined: str) -> str:
    failed, done = summary.filter(pl.col("error").is_not_null()), summary.filter(pl.col("error").is_null())
    lead = (
        f"{counted(done.height, 'report')}, {failed.height:,} failed. "
        f'<a href="{quote(combined)}">{escape(combined)}</a> has every class and row, with its rank and metrics.'
    )
    partial = done.drop_nulls("warning")
    sections = [
        _section("Read in part", "The figures below leave this code out.", partial, _titled("input", "warning"))
        * bool(len(partial)),
        _section("Failed", "A rerun tries these again.", failed, {"input": "Input", "error": "Why"})
        * bool(len(failed)),
        _section("Reports", _INDEX_MEANING, done, _INDEX_COLUMNS) * bool(len(done)),
    ]
    return _page(f"riftmap: {counted(summary.height, 'input')}", lead, sections)


def table_page(
    name: str, ranking: pl.DataFrame, nearest: pl.DataFrame, note: str, rules: pl.DataFrame | str, mapping: pl.DataFrame
) -> str:
    """The frames are those of `Analysis.risk`, `similar`, `rules` and `mapping`. `rules` may say why there are none."""
    why, strongest = (rules, pl.DataFrame()) if isinstance(rules, str) else (_RULES_MEANING, rules)
    flagged = int(ranking["flagged"].sum())
    lead = f'{counted(ranking.height, "row")}, {flagged:,} flagged as risky. <a href="../index.html">All inputs</a>'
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
            {
                "dataset": "Data set",
                **_titled("similarity", "verdict"),
                "metric_count": "Metrics compared",
                "credit": "Credit",
            },
        ),
        _section(
            "Strongest rules",
            why,
            strongest,
            {"antecedent": "If", "consequent": "Then", **_titled("support", "confidence", "lift")},
        ),
        _section("Columns", "What each column was taken for.", mapping, _titled(*mapping.columns)),
    ]
    return _page(name, lead, sections)


def _titled(*columns: str) -> dict[str, str]:
    return {column: column.replace("_", " ").capitalize() for column in columns}


def _page(title: str, lead: str, sections: list[str]) -> str:
    style = page_file("theme.css") + _STYLE
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy(style)}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{_text(title)}</title>\n<style>{style}</style>\n"
        f'<main>\n<header><h1>{_text(title)}</h1><p class="soft">{lead}</p></header>\n{"".join(sections)}</main>\n'
    )


def _section(title: str, meaning: str, rows: pl.DataFrame, headers: Mapping[str, str]) -> str:
    """Columns without a value are left out. An input links to its report."""
    columns = [column for column in headers if column in rows and rows[column].null_count() < rows.height]
    kinds = {column: ' class="number"' * rows[column].dtype.is_numeric() for column in columns}
    lines = ["".join(f'<th scope="col"{kinds[column]}>{_text(headers[column])}</th>' for column in columns)]
    for row in rows.iter_rows(named=True):
        cells = {column: _text(_cell(column, row[column])) for column in columns}
        if row.get("report"):
            cells["input"] = f'<a href="{quote(row["report"])}">{cells["input"]}</a>'
        lines.append("".join(f"<td{kinds[column]}>{cell}</td>" for column, cell in cells.items()))
    table = "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>" if columns else "None."
    heading = f'<h2>{title}</h2><p class="soft">{_text(meaning)}</p>'
    return f'<section>{heading}<div tabindex="0">{table}</div></section>\n'


def _cell(column: str, value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1%}" if column in _SHARES else f"{value:.2f}"
    if isinstance(value, list):
        return ("; " if column == "reasons" else ", ").join(value)
    return f"{value:,}" if isinstance(value, int) else str(value or "")


def _text(words: str) -> str:
    return escape(printable(words))
