"""Joins the linkers' results into one model, with entities, members and files numbered through all languages."""

from dataclasses import dataclass

import msgspec
import numpy as np
import polars as pl

from riftmap.model.code import CodeModel
from riftmap.model.coverage import Coverage
from riftmap.model.kinds import EDGE_KINDS, FILE_KINDS, ROLES
from riftmap.model.tree import Omission
from riftmap.source.builds.components import ROOT
from riftmap.source.facts.outline import FileFacts, Needs
from riftmap.source.languages import language_of
from riftmap.source.linking.links import FOR_TYPES, IN_FUNCTION, RELATIONS, WRITTEN, Entity, Job, PackedLinks

_DECLARATION_COLUMNS = ("id", "owner", "outer", "source", "target", "entity", "base", "used")
_MEMBER_COLUMNS = ("member", "callee", "field", "redefines")
_ENTITY_SCHEMA = {
    field.name: {int: pl.Int32, str: pl.String, bool: pl.Boolean}[field.type]
    for field in msgspec.structs.fields(Entity)
}
_TUPLE_SCHEMAS = {
    "files": {"file": pl.Int32, "package": pl.String, "language": pl.String},
    "externals": {"source": pl.Int32, "library": pl.String, "name": pl.String, "file": pl.Int32, "line": pl.Int32},
    "unresolved": {"name": pl.String, "count": pl.Int32, "file": pl.Int32, "line": pl.Int32},
}


def _frames(links: PackedLinks) -> dict[str, pl.DataFrame]:
    frames = {
        name: pl.DataFrame(
            dict(zip(columns, np.frombuffer(links.relations[name], np.int32).reshape(-1, len(columns)).T, strict=True))
        )
        for name, columns in RELATIONS.items()
    }
    frames["members"] = frames["members"].rename({"id": "member"})
    frames["entities"] = pl.DataFrame(
        list(map(msgspec.structs.astuple, links.rest.entities)), _ENTITY_SCHEMA, orient="row"
    )
    for name, schema in _TUPLE_SCHEMAS.items():
        frames[name] = pl.DataFrame(getattr(links.rest, name), schema, orient="row")
    if links.rest.promise:
        frames["promise"] = pl.DataFrame(links.rest.promise).cast({"entity": pl.Int32})
    return frames


def _concatenate(jobs: list[Job], linked: list[PackedLinks], paths: list[str]) -> dict[str, pl.DataFrame]:
    """Each language counts from 0. Here its numbers move past those of the languages before it."""
    number_of = {path: number for number, path in enumerate(paths)}
    pieces: dict[str, list[pl.DataFrame]] = {}
    starts: dict[str, tuple[int, int]] = {}
    declarations = members = 0
    for job, links in zip(jobs, linked, strict=True):
        first_declaration, first_member = starts.setdefault(job.language, (declarations, members))
        shifts = dict.fromkeys(_DECLARATION_COLUMNS, first_declaration) | dict.fromkeys(_MEMBER_COLUMNS, first_member)
        files = pl.Series([number_of[path] for path in job.paths], dtype=pl.Int32)
        frames = _frames(links)
        for name, frame in frames.items():
            shifted = [
                pl.when(pl.col(column) >= 0).then(pl.col(column) + shift).otherwise(column)
                for column, shift in shifts.items()
                if shift and column in frame.columns
            ]
            frame = frame.with_columns(file=files.gather(frame["file"])) if "file" in frame.columns else frame
            pieces.setdefault(name, []).append(frame.with_columns(shifted))
        declarations += frames["entities"].height
        members += frames["members"].height
    return {name: pl.concat(frames) for name, frames in pieces.items()}


@dataclass(frozen=True)
class _Numbering:
    """From the linkers' numbers to the model's. A last null makes -1 map to null."""

    paths: pl.Series
    entity: pl.Series
    member: pl.Series

    def apply(self, frame: pl.DataFrame) -> pl.DataFrame:
        tables = dict.fromkeys(_DECLARATION_COLUMNS, self.entity) | dict.fromkeys(_MEMBER_COLUMNS, self.member)
        for column in tables.keys() & frame.columns:
            old = frame[column]
            frame = frame.with_columns(old.zip_with(old < -1, tables[column].gather(old.clip(-1))))
        return frame

    def name_files(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame.with_columns(file=self.paths.gather(frame["file"]))


def _ranks(kept: pl.Series) -> pl.Series:
    """Numbers the kept rows from 0; the others get null."""
    return pl.select(pl.when(kept).then(kept.cum_sum().cast(pl.Int32) - 1)).to_series()


def assemble(
    name: str, facts: dict[str, FileFacts], skipped: list[Omission], jobs: list[Job], packed: list[bytes], needs: Needs
) -> CodeModel:
    linked = [msgspec.msgpack.decode(blob, type=PackedLinks) for blob in packed]
    frames = _concatenate(jobs, linked, list(facts))
    ordered_facts = [facts[path] for job in {job.language: job for job in jobs}.values() for path in job.paths]
    own_loc = pl.Series([loc for known in ordered_facts for loc in known.own_loc], dtype=pl.Int32)
    declared = frames["entities"].sort("id").with_columns(loc=own_loc)
    for _ in range(2):  # a local class in a method that is defined outside its class has an owner with an owner
        declared = declared.with_columns(pl.col("owner").gather(pl.col("owner")))
    members = frames["members"].sort("member")
    kept_members = ~declared["local"].gather(members["entity"]) & (members["role"] >= 0)
    numbering = _Numbering(
        pl.Series(list(facts), dtype=pl.String),
        _ranks(declared["id"] == declared["owner"]).gather(declared["owner"]).extend_constant(None, 1),
        _ranks(kept_members).extend_constant(None, 1),
    )
    files = _files(frames["files"], facts, jobs)
    entities = _entities(declared, members, files, numbering)
    local_child = declared["local"].gather(frames["bases"]["entity"])
    bases = numbering.apply(frames["bases"]).with_columns(entity=pl.when(~local_child).then("entity"))
    unresolved = (
        frames["unresolved"].sort("file", "line").group_by("name").agg(pl.sum("count"), pl.first("file", "line"))
    )
    externals = numbering.apply(frames["externals"]).drop_nulls().sort("file", "line")
    externals = externals.group_by("source", "library", "name").agg(
        pl.len().alias("count").cast(pl.Int32), pl.first("file", "line")
    )
    references = sum(links.rest.references for links in linked)
    words = None
    if needs.words:
        from riftmap.source.pipeline.vocabulary import word_matrices

        # The words of a method that is defined outside its class stay with the file that they are in.
        speaker = declared["outer"].zip_with(declared["kind"] == "definition", declared["id"])
        words = word_matrices(ordered_facts, numbering.entity.gather(speaker).to_numpy(), entities.height)
    return CodeModel(
        name=name,
        files=files,
        entities=entities,
        edges=_edges(frames["edges"], numbering),
        externals=numbering.name_files(externals.sort("source", "name", "library")),
        unresolved=numbering.name_files(unresolved.sort("count", "name", descending=[True, False])),
        bases=bases.filter(pl.col("entity").ne_missing(pl.col("base"))).sort("entity", "base"),
        members=numbering.apply(members.filter(kept_members)).select(
            "entity",
            pl.lit(pl.Series(ROLES)).gather(pl.col("role")).alias("role"),
            pl.col("inheritable").cast(pl.Boolean),
            "complexity",
            "redefines",
        ),
        calls=numbering.apply(frames["calls"]).drop_nulls("callee"),
        accesses=numbering.apply(frames["accesses"]).drop_nulls("field").cast({"write": pl.Boolean}),
        promise=_promise(frames, numbering),
        words=words,
        coverage=Coverage(
            skipped=tuple(sorted(skipped)),
            partial=tuple(
                Omission(path, "syntax error", known.detail) for path, known in facts.items() if known.detail
            ),
            references=references,
            resolved=references - int(unresolved["count"].sum()),
            languages=tuple(files["language"].unique().sort()),
        ),
    )


def _files(linked: pl.DataFrame, facts: dict[str, FileFacts], jobs: list[Job]) -> pl.DataFrame:
    component_of = {
        path: component.name for job in jobs for path, component in zip(job.paths, job.components, strict=True)
    }
    linked = linked.sort("file")
    languages = [told or (language_of(path) or ("",))[0] for path, told in zip(facts, linked["language"], strict=True)]
    return pl.DataFrame(
        {
            "path": list(facts),
            "language": languages,
            "package": linked["package"].replace("", ROOT),
            "component": [component_of[path] for path in facts],
            "loc": pl.Series([known.loc for known in facts.values()], dtype=pl.Int32),
        }
    )


def _entities(
    declared: pl.DataFrame, members: pl.DataFrame, files: pl.DataFrame, numbering: _Numbering
) -> pl.DataFrame:
    entities = declared.filter(pl.col("id") == pl.col("owner"))

    def total(declarations: pl.Series, values: pl.Series) -> pl.Series:
        owners = numbering.entity.gather(declarations).to_numpy()
        return pl.Series(np.bincount(owners, values.to_numpy(), entities.height)).cast(pl.Int32)

    loc = total(declared["id"], declared["loc"] * ~declared["local"])
    entities = entities.hstack(files.select("language", "component")[entities["file"]])
    return numbering.name_files(entities).select(
        *("name", "kind", "file", "line", "end_line", "language"),
        pl.col("package").replace("", ROOT),
        "component",
        # A class on one line with the class inside it still has a line.
        pl.max_horizontal(loc, (~pl.col("kind").is_in(FILE_KINDS)).cast(pl.Int32)).alias("loc"),
        (total(declared["id"], declared["complexity"]) + total(members["entity"], members["complexity"])).alias(
            "complexity"
        ),
        numbering.entity.gather(entities["outer"]).alias("outer"),
        *("outside_depth", "outside_methods"),
    )


def _edges(edges: pl.DataFrame, numbering: _Numbering) -> pl.DataFrame:
    keys, pair = ("source", "target", "kind", "file", "type_only", "deferred"), ("file", "target")
    kind = pl.col("kind")
    uses = (
        numbering.apply(edges)
        .lazy()
        .filter(pl.col("source") != pl.col("target"))
        .group_by("source", "target", "kind", "file")
        .agg(pl.sum("count"), pl.min("line"))
        .with_columns(
            kind=kind % WRITTEN,
            written=kind & WRITTEN > 0,
            type_only=kind & FOR_TYPES > 0,
            deferred=kind & IN_FUNCTION > 0,
        )
        .collect()
        .lazy()
    )
    # A use of a class that the file names elsewhere counts as written, under the firmest of those conditions.
    firmest_first = uses.filter("written").sort("type_only", "deferred")
    named = firmest_first.group_by(pair).agg(pl.first("written", "type_only", "deferred"))
    implied = uses.filter(~pl.col("written")).drop("written", "type_only", "deferred").join(named, on=pair, how="left")
    merged = (
        pl.concat([uses.filter("written"), implied.fill_null(False)])
        .group_by(keys)
        .agg(pl.sum("count"), pl.min("line"), pl.any("written"))
        .sort(keys)
        .with_columns(kind=pl.lit(pl.Series(EDGE_KINDS)).gather(kind))
        .select("source", "target", "kind", "count", "file", "line", "written", "type_only", "deferred")
    )
    return numbering.name_files(merged.collect())


def _promise(frames: dict[str, pl.DataFrame], numbering: _Numbering) -> pl.DataFrame:
    if "promise" not in frames:
        return pl.DataFrame(schema={"entity": pl.Int32})
    from riftmap.source.languages.java.promise.totals import add_totals

    return numbering.apply(add_totals(frames["promise"], frames["promise_uses"], frames["bases"])).sort("entity")
