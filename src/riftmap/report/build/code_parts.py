"""The parts of a result that come from the code itself. Large ones are built column by column."""

import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.kinds import EDGE_KINDS, FILE_KINDS
from riftmap.model.levels import counts_by_default
from riftmap.model.tree import Omission
from riftmap.model.vocabulary import describe
from riftmap.report.build.scope import IS_USE, Scope
from riftmap.report.result import Edges, Entities, Files, Measure, Name, Omitted, ReportedCoverage, UnreadLanguage
from riftmap.support.text import printable

MOST_NAMES = 200

HISTORY_MEANINGS = {
    "changes": "commits to {} in three years",
    "changes_last_year": "commits to {} in one year",
    "fixes": "bug fixes to {} in three years",
    "authors": "authors of {} in three years",
    "days_since_change": "days from its last change to the analysed commit",
}


def files_part(model: CodeModel) -> Files:
    """Every file that was read, also with a focus."""
    return Files(**model.files.select(Files.__struct_fields__).to_dict(as_series=False))


def entities_part(model: CodeModel, scope: Scope, clustering: pl.DataFrame) -> Entities:
    """`clustering` has the module, confidence and folderless cluster of each entity of the report."""
    rows = model.entities.with_columns(file=_file_number(model), label=labels(model), in_focus=scope.in_focus)
    rows = rows[scope.kept].hstack(clustering).with_columns(pl.col("confidence").round(2))
    return Entities(**rows.select(Entities.__struct_fields__).to_dict(as_series=False))


def unit_words(model: CodeModel) -> tuple[str, str]:
    """What to call one and several entities. A stray script among classes does not count."""
    files = model.entities["kind"].is_in(FILE_KINDS).sum() / max(1, model.entities.height)
    if 0.02 < files < 0.98:
        return "class or file", "classes and files"
    return ("file", "files") if files > 0.5 else ("class", "classes")


def labels(model: CodeModel) -> pl.Series:
    """Short names. A file that stands for its folder keeps that folder."""
    owns_file = pl.col("kind").is_in(FILE_KINDS)
    name = pl.col("name")
    path = pl.col("file")
    keeps_folder = path.is_in(model.files.filter("stands_for_folder")["path"].implode())
    file = pl.when(keeps_folder).then(path.str.extract(r"((?:[^/]+/)?[^/]+)$")).otherwise(path.str.extract(r"([^/]+)$"))
    owner = name.filter(owns_file).first().over("file") + "."
    inside = pl.when(name.str.starts_with(owner)).then(owner).otherwise(pl.col("package") + ".")
    short = name.str.strip_prefix(inside).str.replace(r"^.*/", "")
    return model.entities.select(pl.when(owns_file).then(file).otherwise(short)).to_series()


def measures_part(scope: Scope, metrics: pl.DataFrame, history: pl.DataFrame | None) -> list[Measure]:
    """The native metrics of each entity and, if there is a history, its figures of change."""
    code = [Measure(column.name, "code", describe(column.name), _values(column)) for column in metrics[scope.kept]]
    if history is None:
        return code
    what = "its file" if history["shares_file"].any() else "its lines"
    kept = history[scope.kept]
    changes = [Measure(key, "history", text.format(what), _values(kept[key])) for key, text in HISTORY_MEANINGS.items()]
    return code + changes


def _values(column: pl.Series) -> list[int | float | None]:
    return (column.fill_nan(None).round(3) if column.dtype.is_float() else column).to_list()


def edges_part(model: CodeModel, scope: Scope, binding: pl.DataFrame) -> Edges:
    """`binding` holds the model's edges that can form a cycle."""
    pair = pl.col("source").cast(pl.Int64) * model.entities.height + pl.col("target")
    source, target = (model.entity_edges[end].to_numpy() for end in ("source", "target"))
    # Cycles count a use where it is written. A C++ method defined in another folder does not tie its class's folder.
    written_in = pl.col("file").replace_strict(model.files["path"], model.files["package"], return_dtype=pl.String)
    at_home = binding.filter(written_in == model.entities["package"].gather(binding["source"]))
    is_counted = counts_by_default(model, "package")
    firm = at_home.filter(is_counted).select(pair).to_series()
    tolerated = at_home.filter(~is_counted).select(pair).to_series()
    uses = (
        model.entity_edges.lazy()
        .with_columns(pair=pair, source=pl.Series(scope.position[source]), target=pl.Series(scope.position[target]))
        .filter(IS_USE & pl.Series(scope.in_focus[source] | scope.in_focus[target]))
        .with_columns(kind=pl.col("kind").cast(pl.Enum(EDGE_KINDS)).to_physical(), file=_file_number(model))
        .sort("pair", ~pl.col("written"), "kind", "file", "line")
        .group_by("pair", maintain_order=True)
        .agg(pl.first("source", "target", "kind", "file", "line"), pl.sum("count"))
        .with_columns(firm=pl.col("pair").is_in(firm.implode()).cast(pl.Int8))
        .with_columns(tolerated=pl.col("pair").is_in(tolerated.implode()).cast(pl.Int8))
    )
    return Edges(kinds=list(EDGE_KINDS), **uses.drop("pair").collect().to_dict(as_series=False))


def _file_number(model: CodeModel) -> pl.Expr:
    return pl.col("file").cast(pl.Enum(model.files["path"])).to_physical()


def coverage_part(model: CodeModel, notes: list[str]) -> ReportedCoverage:
    """What was read, left out and resolved, with the most used names and libraries."""
    coverage = model.coverage
    libraries = (
        model.externals.sort("file", "line").group_by(name="library").agg(pl.sum("count"), pl.first("file", "line"))
    )
    return ReportedCoverage(
        references=coverage.references,
        resolved=coverage.resolved,
        skipped=_omitted(coverage.skipped),
        partial=_omitted(coverage.partial),
        unresolved=_most_used(model.unresolved),
        unresolved_names=model.unresolved.height,
        libraries=_most_used(libraries),
        notes=[note for note in (coverage.caveat, *notes) if note],
        unread=[UnreadLanguage(each.language, each.files, round(each.share, 4)) for each in coverage.unread],
        warning=coverage.warning,
    )


def _omitted(omissions: tuple[Omission, ...]) -> list[Omitted]:
    """A file may have been left out because its name is not valid Unicode, which JSON cannot hold."""
    return [Omitted(printable(each.path), each.reason, printable(each.detail)) for each in omissions]


def _most_used(names: pl.DataFrame) -> list[Name]:
    most = names.sort("count", "name", descending=[True, False]).head(MOST_NAMES)
    return [Name(*row) for row in most.select(Name.__struct_fields__).iter_rows()]
