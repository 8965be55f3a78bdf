"""Files that belong in another existing package, with the evidence and what the move would disturb."""

from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from riftmap.model.code import CodeModel
from riftmap.model.graph import Ints, knots
from riftmap.model.kinds import FILE_KINDS
from riftmap.model.levels import counts_by_default
from riftmap.structure.cycles.find import binding_edges
from riftmap.structure.matrices import between_groups, codes, members_of, off_diagonal
from riftmap.structure.moves.belonging import WEIGHTS, Belonging, Candidates
from riftmap.structure.units import Units
from riftmap.support.text import counted

LEAST_SCORE = 0.12
COMPONENT_ODDS = 3  # against a move across components, whose borders are drawn on purpose
_COLUMNS = {
    "name": pl.String(),
    "file": pl.String(),
    "from": pl.String(),
    "to": pl.String(),
    "score": pl.Float64(),
    "evidence": pl.List(pl.String),
    "crosses_components": pl.Boolean(),
    "creates_cycle": pl.Boolean(),
    "line": pl.Int64(),
    "entity": pl.Int64(),
}


def find_moves(files: Units) -> pl.DataFrame:
    """One row for each file whose chance of belonging elsewhere is at least `LEAST_SCORE`, best first."""
    belonging = Belonging(files)
    homes = codes(files.rows["package"])
    names = files.rows["package"].unique().sort()
    placement = _Placement(belonging, homes)
    rows = []
    for file, package, score in ranked(belonging.candidates(homes, names), WEIGHTS).iter_rows():
        if score < LEAST_SCORE or not placement.allows(file, package):
            continue
        if crosses := placement.crosses_components(file, package):
            score = score / (score + COMPONENT_ODDS * (1 - score))
        if score >= LEAST_SCORE and (evidence := placement.evidence(file, package)):
            main = placement.main_entity(file)
            rows.append(
                {
                    "name": main.name,
                    "file": files.rows["file"][file],
                    "from": names[int(homes[file])],
                    "to": names[package],
                    "score": round(score, 3),
                    "evidence": evidence,
                    "crosses_components": crosses,
                    "creates_cycle": placement.creates_cycle(file, package),
                    "line": main.line,
                    "entity": main.number,
                }
            )
    return pl.DataFrame(rows, schema=_COLUMNS).sort("score", descending=True, maintain_order=True)


def ranked(candidates: Candidates, weights: dict[str, float]) -> pl.DataFrame:
    """file, package (its likeliest other one) and score (the chance that it is misplaced), best first."""
    pairs = pl.DataFrame({"file": candidates.files, "package": candidates.packages, "p": candidates.chances(weights)})
    others = pairs.filter(candidates.evidence["is_there"] == 0).sort("p", descending=True, maintain_order=True)
    best = others.group_by("file").agg(pl.col("package").first(), score=pl.col("p").sum().round(9))
    return best.sort(-pl.col("score"), "file")


def _files_of_spread_types(model: CodeModel) -> set[str]:
    """A type and its methods stay in one package, so none of their files can move by itself."""
    spreading = model.files.filter("spreads_types")["path"]
    places = model.parts.filter(pl.col("file").is_in(spreading.implode()))
    return set(places.filter(pl.col("file").n_unique().over("symbol") > 1)["file"])


class _MainEntity(NamedTuple):
    name: str
    line: int
    number: int | None


class _Placement:
    """The files as they lie now."""

    def __init__(self, belonging: Belonging, homes: Ints) -> None:
        self._belonging = belonging
        self._files = belonging.files
        self._homes = homes
        assert self._files.model is not None and self._files.owner is not None
        self._model = self._files.model
        self._owner = self._files.owner
        self._members = members_of(homes)
        self._titles = self._files.rows["title"].to_list()
        self._paths = self._files.rows["file"].to_list()
        self._is_front = self._files.rows["is_front"].to_list()
        self._bound = _files_of_spread_types(self._model)
        self._is_routed = self._files.rows["is_routed"].to_list()
        self._users = belonging.files.uses.T.tocsr()

    def allows(self, file: int, package: int) -> bool:
        """The package has files of this type and none of this name, and the file is not all there is of its own.

        A router's pages stay where they are, and nothing joins them.
        """
        title = self._titles[file]
        suffix = PurePosixPath(self._paths[file]).suffix
        members = self._members[package]
        own_folder = self._paths[file].removesuffix(suffix) + "/"  # in Rust, `cart.rs` is the head of `cart/`
        return (
            not self._is_front[file]
            and not any(self._paths[member].startswith(own_folder) for member in self._members[self._homes[file]])
            and self._paths[file] not in self._bound
            and not self._is_routed[file]
            and sum(not self._is_front[member] for member in self._members[self._homes[file]]) > 1
            and all(self._titles[member] != title for member in members)
            and any(self._paths[member].endswith(suffix) and not self._is_routed[member] for member in members)
        )

    def evidence(self, file: int, package: int) -> list[str]:
        """What speaks for the move. Like words alone are no reason, so without a dependency or a name there is none."""
        home = self._homes[file]
        found: list[str] = []
        for matrix, verb in (
            (self._belonging.files.uses, "uses"),
            (self._users, "is used by"),
            (self._files.title_neighbours, "is named like"),
            (self._files.word_neighbours, "shares words with"),
        ):
            span = slice(matrix.indptr[file], matrix.indptr[file + 1])
            near = matrix.indices[span][np.argsort(-matrix.data[span], kind="stable")]
            there = near[self._homes[near] == package]
            here = int((self._homes[near] == home).sum())
            if len(there) > here and (found or matrix is not self._files.word_neighbours):
                example = self._titles[there[0]] + ", …" * (len(there) > 1)
                found.append(f"{verb} {counted(len(there), 'file')} there ({example}), {here or 'none'} here")
        parents = self._belonging.supertypes[[file]].indices
        inherited = [
            f"derives from {self._titles[parent]} there" for parent in parents if self._homes[parent] == package
        ]
        return inherited[:1] + found

    def main_entity(self, file: int) -> _MainEntity:
        """The entity that stands for the file."""
        return self._main_entities.get(file, _MainEntity(name=self._paths[file], line=1, number=None))

    @cached_property
    def _main_entities(self) -> dict[int, _MainEntity]:
        entities = self._model.entities.with_row_index("number").with_columns(unit=self._owner)
        namesake = pl.col("name").str.extract(r"([^.]*)$") == self._files.rows["title"].gather(self._owner)
        keys = ~pl.col("kind").is_in(FILE_KINDS), pl.col("outer").is_not_null(), ~namesake, -pl.col("loc").cast(int)
        main = entities.sort(*keys, "number").unique("unit", keep="first")
        return {unit: _MainEntity(*row) for unit, *row in main.select("unit", *_MainEntity._fields).iter_rows()}

    def crosses_components(self, file: int, package: int) -> bool:
        components = self._files.rows["component"]
        return components[file] not in components.gather(self._members[package]).to_list()

    def creates_cycle(self, file: int, package: int) -> bool:
        """Whether the move adds a dependency between packages that lies on a cycle."""
        uses, users, before = self._binding
        used, using = (self._homes[m.indices[m.indptr[file] : m.indptr[file + 1]]] for m in (uses, users))
        tails = []
        heads = []
        changes = []
        for place, change in ((self._homes[file], -1), (package, 1)):
            tails += [np.full(len(used), place), using]
            heads += [used, np.full(len(using), place)]
            changes += [change] * (len(used) + len(using))
        after = before + csr_array((changes, (np.concatenate(tails), np.concatenate(heads))), before.shape)
        knot = knots(after)
        new = ((after > 0) > (before > 0)).tocoo()
        return bool(((knot[new.row] == knot[new.col]) & (new.row != new.col)).any())

    @cached_property
    def _binding(self) -> tuple[csr_array, csr_array, csr_array]:
        edges = binding_edges(self._model).filter(counts_by_default(self._model, "package"))
        ends = self._files.numbers(edges["file"]), self._files.numbers(edges["target_file"])
        uses = off_diagonal(csr_array((np.ones(edges.height, dtype=bool), ends), shape=self._users.shape)) * 1.0
        return uses, uses.T.tocsr(), between_groups(uses, self._homes)
