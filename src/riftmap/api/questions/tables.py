"""The metrics of a subject, whether it is source or a table."""

import logging
from dataclasses import replace

import polars as pl

from riftmap.api.inputs.options import Dialect
from riftmap.api.inputs.subject import Subject, remembered
from riftmap.api.questions.code import source_table
from riftmap.model.table import MetricTable
from riftmap.support.errors import RiftmapError
from riftmap.tables.mapping import mapping_frame, mapping_note
from riftmap.tables.read import to_table

log = logging.getLogger("riftmap")


def table(
    subject: Subject, name_column: str | None = None, label_column: str | None = None, dialect: Dialect = "native"
) -> MetricTable:
    """The metrics of source in `dialect`, or those of a table under their canonical names."""
    if not subject.is_source:
        return _announced_table(subject, name_column, label_column)
    if name_column or label_column:
        raise RiftmapError(f"{subject.path} is source code and has no columns. Name columns only for a table.")
    return source_table(subject, dialect)


def mapping(subject: Subject, name_column: str | None, label_column: str | None) -> pl.DataFrame:
    """What each column is taken for."""
    return mapping_frame(table(subject, name_column, label_column))


def given_table(subject: Subject, name_column: str | None = None, label_column: str | None = None) -> MetricTable:
    """The table of a file or a frame, without a note on how it was read."""
    return replace(to_table(subject.path, subject.cells, name_column, label_column), name=subject.table_name)


@remembered
def _announced_table(subject: Subject, name_column: str | None, label_column: str | None) -> MetricTable:
    found = given_table(subject, name_column, label_column)
    log.info("%s", mapping_note(found))
    return found
