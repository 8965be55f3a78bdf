"""Questions about the code as it is written: its files, dependencies and metrics."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from riftmap.api.subject import Subject
from riftmap.model.kinds import Level
from riftmap.support.errors import RiftmapError, choose

if TYPE_CHECKING:
    import polars as pl

    from riftmap.model.table import MetricTable

_LEVELS = dict.fromkeys(("class", "file", "package", "component"))


def render_graph(edges: "pl.DataFrame", format: str) -> str:
    """The rows of `Analysis.deps` as the text of an RSF, MDG, DOT or GraphML file."""
    from riftmap.report.pictures.graph_files import write_graph

    return write_graph(edges, format)


class CodeQuestions(Subject):
    def metrics(
        self, dialect: Literal["native", "promise"] = "native", *, level: Literal["class", "function"] = "class"
    ) -> "pl.DataFrame":
        """One row for each entity or function, largest first. The promise dialect covers top-level Java types."""
        if choose("level", level, {"class": False, "function": True}):
            if dialect != "native":
                raise RiftmapError("Only the native dialect has functions. Drop --dialect or --level.")
            model = self.model()

            from riftmap.metrics.functions import function_metrics

            rows = function_metrics(model).drop("symbol")
            return rows.sort("loc", "name", "file", "line", descending=[True, False, False, False], maintain_order=True)
        choose("dialect", dialect, dict.fromkeys(("native", "promise")))
        table = self.source_table(dialect)
        rows = table.rows.select("name", "kind", "file", "line", "language", "package", "component")
        rows = rows.hstack(table.metrics.rename({"bytecode_loc": "loc"}, strict=False))
        return rows.sort("loc", "name", "file", "line", descending=[True, False, False, False], maintain_order=True)

    def deps(self, level: Level | Literal["function"] = "class") -> "pl.DataFrame":
        """source, target, kind, count, and the file and line of the first use; the most used first."""
        from riftmap.model.levels import edges_at, merge_edges

        choose("level", level, {"function": None, **_LEVELS})
        model = self.model()
        if level == "function":
            from riftmap.model.functions import function_edges

            return function_edges(model).sort("count", descending=True, maintain_order=True)
        edges = merge_edges(edges_at(model, level), "source", "target", "kind", flags=True)
        return edges.sort("count", descending=True, maintain_order=True)

    def external_deps(self, level: Level | Literal["function"] = "class") -> "pl.DataFrame":
        """Like `deps`, with an outside library as each target."""
        import polars as pl

        from riftmap.model.levels import merge_edges, sources_at

        if level == "function":
            raise RiftmapError("Outside libraries are known by class and file. Give another --level.")
        choose("level", level, _LEVELS)
        model = self.model()
        uses = model.externals.with_columns(source=sources_at(model, level, model.externals), kind=pl.lit("import"))
        edges = merge_edges(uses.rename({"library": "target"}), "source", "target", "kind")
        return edges.sort("count", descending=True, maintain_order=True)

    def libraries(self) -> "pl.DataFrame":
        """Each outside library, with the number of files that use it and its first use."""
        import polars as pl

        uses = self.model().externals.sort("file", "line").group_by("library")
        found = uses.agg(pl.n_unique("file").alias("files"), pl.sum("count"), pl.first("file", "line"))
        return found.sort("files", "library", descending=[True, False])

    def unresolved(self) -> "pl.DataFrame":
        """The names that could not be traced. `?.name` is a member of a value whose type is unknown."""
        return self.model().unresolved

    def files(self) -> "pl.DataFrame":
        """What became of each file: path, status (`partial`, `skipped` or `read`), reason and detail."""
        import polars as pl

        model = self.model()
        partial = {omission.path for omission in model.coverage.partial}
        rows = [(left.path, "partial", left.reason, left.detail) for left in model.coverage.partial]
        rows += [(left.path, "skipped", left.reason, left.detail) for left in model.coverage.skipped]
        rows += [(path, "read", "", "") for path in model.files["path"] if path not in partial]
        return pl.DataFrame(rows, dict.fromkeys(("path", "status", "reason", "detail"), pl.String), orient="row")

    def source_table(self, dialect: Literal["native", "promise", "comparable"] = "native") -> "MetricTable":
        """`comparable` has those columns of the promise dialect that need no second pass over the source."""
        if dialect == "native":
            return self._native_table
        model = self._told(self.snapshot.promise_model()) if dialect == "promise" else self.model(words=True)

        from riftmap.metrics.promise import promise_table

        return promise_table(model)

    @cached_property
    def _native_table(self) -> "MetricTable":
        model = self.model()  # before the imports below, so that workers are forked from a small process

        from riftmap.metrics.native import native_table

        return native_table(model)
