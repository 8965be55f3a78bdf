"""What became of a table's columns, for people to check."""

import polars as pl

from riftmap.model.table import MetricTable, Role
from riftmap.model.vocabulary import FAMILIES, METRICS, header_key
from riftmap.support.text import counted
from riftmap.tables.roles import listed

_MEANINGS = {
    "name": "names the row",
    "file": "the row's file",
    "label": "says whether the row is defective",
    "other label": "tells of defects, so it is kept out of the metrics",
    "detail": "describes the row",
    "unused": "holds no metric",
}


def mapping_frame(table: MetricTable) -> pl.DataFrame:
    """column, role, metric and meaning, for each column of the file or each metric of source."""
    columns = [(c.header, c.role, c.metric) for c in table.columns] or [(m, "metric", m) for m in table.metrics.columns]
    rows = [(header, role, metric, _meaning(role, metric)) for header, role, metric in columns]
    return pl.DataFrame(rows, dict.fromkeys(("column", "role", "metric", "meaning"), pl.String), orient="row")


def mapping_note(table: MetricTable) -> str:
    """The mapping in a few sentences."""

    def headers(role: Role) -> list[str]:
        return [c.header or f"column {at}" for at, c in enumerate(table.columns, 1) if c.role == role]

    title = next((f" ({family.title})" for family in FAMILIES if family.name == table.family), "")
    size = f"{counted(table.rows.height, 'row')} and {counted(table.metrics.width, 'metric')}"
    names = headers("name") or headers("file")
    notes = [f"Read {table.name}{title}: {size}.", f"Name: {names[0] if names else 'none'}."]
    if table.labels is None:
        notes.append("Label: none.")
    else:
        unknown = f", {table.labels.null_count():,} unknown" if table.labels.null_count() else ""
        notes.append(f"Label: {listed(headers('label'))} ({table.labels.sum():,} defective{unknown}).")
    renamed = [c for c in table.columns if c.metric and header_key(c.metric) != header_key(c.header)]
    renamed.sort(key=lambda column: column.header.lower() not in METRICS)  # those whose names mislead come first
    if renamed:
        notes.append(f"Read as: {listed([f'{c.header} → {c.metric}' for c in renamed], 6)}.")
    if left_out := headers("other label") + headers("unused"):
        notes.append(f"Not metrics: {listed(left_out, 8)}.")
    return " ".join(notes)


def _meaning(role: str, metric: str | None) -> str:
    if metric is None:
        return _MEANINGS[role]
    return METRICS[metric].description if metric in METRICS else "not in the vocabulary; kept under its own name"
