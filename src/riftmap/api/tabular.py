"""The metrics of a subject, whether it is source or a table file."""

import logging
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from riftmap.api.code import CodeQuestions
from riftmap.support.errors import RiftmapError

if TYPE_CHECKING:
    import polars as pl

    from riftmap.model.table import MetricTable

log = logging.getLogger("riftmap")


class TableQuestions(CodeQuestions):
    def table(
        self,
        dialect: Literal["native", "promise", "comparable"] = "native",
        *,
        name_column: str | None = None,
        label_column: str | None = None,
    ) -> "MetricTable":
        """The metrics of source in `dialect`, or those of a table file under their canonical names.

        A file's name and label columns are found unless they are given; "none" says that it has no such column.
        """
        if self.is_source:
            if name_column or label_column:
                raise RiftmapError(f"{self.path} is source code and has no columns. Name columns only for a table.")
            return self.source_table(dialect)
        if (name_column, label_column) not in self._file_tables:
            from riftmap.tables.mapping import mapping_note
            from riftmap.tables.read import read_table

            table = self._file_tables[name_column, label_column] = read_table(self.path, name_column, label_column)
            log.info("%s", mapping_note(table))
        return self._file_tables[name_column, label_column]

    def mapping(self, *, name_column: str | None = None, label_column: str | None = None) -> "pl.DataFrame":
        """What each column is taken for: column, role, metric and meaning."""
        from riftmap.tables.mapping import mapping_frame

        return mapping_frame(self.table(name_column=name_column, label_column=label_column))

    @cached_property
    def _file_tables(self) -> "dict[tuple[str | None, str | None], MetricTable]":
        return {}
