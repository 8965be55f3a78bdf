"""Which column is the name, which the label, and which are details of a row and no measure of it."""

import re
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from riftmap.model.table import Role
from riftmap.model.vocabulary import Family, canonical, header_key
from riftmap.support.errors import RiftmapError, did_you_mean
from riftmap.tables.labels import holds_labels, is_label_header, preference, tells_outcome

NO_COLUMN = "none"
DETAILS = ("kind", "line", "end_line", "language", "package", "component")

_NAME = re.compile(r"(class|module|method|function|entity|long|full|qualified|unique)?(name)?\d?|nameduplicated\d")
_FILE = re.compile(r"file(name|path)?|path")
_NO_MEASURE = re.compile(
    r"(unnamed|column)\d+|(module|class|file|method|row|project|commit|entity)?id|index|row|rank|no|nr|#|"
    r"version|release|project|date|year|timestamp|startline|type|modifiers|constructor|hasjavadoc|"
)
_SAMPLE = 2_000


def assign_roles(
    path: Path,
    headers: Sequence[str],
    columns: Sequence[pl.Series],
    family: Family,
    class_column: int | None,
    name_column: str | None,
    label_column: str | None,
) -> list[Role]:
    """A role for each column. `metric` is provisional: the column may turn out to hold no numbers."""
    roles = [
        _role(header, cells, family, index == class_column)
        for index, (header, cells) in enumerate(zip(headers, columns, strict=True))
    ]
    label = _label_column(path, headers, columns, roles, label_column)
    if label is not None:
        roles[label] = "label"
    names = _likely_names(headers, columns, roles, family) if name_column is None else _find(path, headers, name_column)
    for index in [*_holding(roles, "name"), *_holding(roles, "file")[1:]]:
        roles[index] = "unused"
    if names:
        name = max(names, key=lambda index: (columns[index].dtype == pl.String, _variety(columns[index]), index))
        if roles[name] == "label":
            raise RiftmapError(f"{headers[name]!r} cannot be both the name and the label. Choose another column.")
        roles[name] = "name"
    return roles


def _label_column(
    path: Path, headers: Sequence[str], columns: Sequence[pl.Series], roles: Sequence[Role], wanted: str | None
) -> int | None:
    """Of several, one that is not empty, and then that with the likeliest header."""
    if wanted is None:
        labels = [index for index in _holding(roles, "other label") if tells_outcome(headers[index])]
    else:
        labels = _find(path, headers, wanted)
    return min(labels, key=lambda index: (_variety(columns[index]) == 0, preference(headers[index])), default=None)


def _likely_names(
    headers: Sequence[str], columns: Sequence[pl.Series], roles: Sequence[Role], family: Family
) -> list[int]:
    """The columns that are headed as names and vary. Without those and without files, the first that holds names."""
    names = [index for index in _holding(roles, "name") if _variety(columns[index]) > 1 or len(columns[index]) == 1]
    if names or "file" in roles:
        return names
    spare = (index for index, role in enumerate(roles) if role in ("metric", "unused"))
    return [index for index in spare if not canonical(headers[index], family) and _holds_names(columns[index])][:1]


def _holding(roles: Sequence[Role], role: Role) -> list[int]:
    return [index for index, held in enumerate(roles) if held == role]


def _variety(cells: pl.Series) -> int:
    return cells.head(_SAMPLE).drop_nulls().n_unique()


def detail_of(header: str) -> str | None:
    """Which of the `DETAILS` a header names, if any."""
    return next((detail for detail in DETAILS if header_key(detail) == header_key(header)), None)


def is_file_header(header: str) -> bool:
    """Whether a column with this header holds paths."""
    return _FILE.fullmatch(header_key(header)) is not None


def _role(header: str, cells: pl.Series, family: Family, is_class: bool) -> Role:
    key = header_key(header)
    if canonical(header, family):
        return "metric"
    if is_label_header(header) or holds_labels(header, cells, is_class):
        return "other label"
    if detail_of(header):
        return "detail"
    if _NO_MEASURE.fullmatch(key):
        return "unused"
    if is_file_header(header):
        return "file"
    return "name" if _NAME.fullmatch(key) and not key.isdigit() else "metric"


def _holds_names(cells: pl.Series) -> bool:
    sample = cells.head(_SAMPLE)
    if sample.dtype != pl.String:
        return False
    return sample.filter(sample.str.contains(r"\p{L}")).n_unique() > max(1, len(sample) / 2)


def _find(path: Path, headers: Sequence[str], wanted: str) -> list[int]:
    found = [index for index, header in enumerate(headers) if header == wanted]
    found = found or [index for index, header in enumerate(headers) if header_key(header) == header_key(wanted)]
    if not found and wanted.lower() != NO_COLUMN:
        raise RiftmapError(
            f"{path} has no column {wanted!r}.{did_you_mean(wanted, headers)} Its columns are: {listed(headers)}."
        )
    return found


def listed(headers: Sequence[str], most: int = 80) -> str:
    """Headers for a message: the first few, each cut short."""
    more = f" and {len(headers) - most:,} more" if len(headers) > most else ""
    return ", ".join(header[:60] for header in headers[:most]) + more
