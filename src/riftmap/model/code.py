"""A linked code base. An entity is its row number in `CodeModel.entities`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import polars as pl

from riftmap.model.coverage import Coverage

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Words:
    """Counts of lower-case words, entities × vocabulary. No word comes from an import line or a qualifier."""

    vocabulary: tuple[str, ...]
    identifiers: "csr_array"
    comments: "csr_array"


@dataclass(frozen=True)
class CodeModel:
    """Frames with these columns:

    files       path, language, package, component, loc; sorted by path
    entities    name, kind, file, line, end_line, language, package, component, loc, complexity,
                outer (the entity around it, or null), outside_depth and outside_methods (what outside bases bring)
    edges       source, target, kind, count, file, line; written (the file writes the target's name),
                type_only and deferred (it exists only for type checking, or only inside a function)
    externals   source, library, name, count, file, line
    unresolved  name, count, file, line
    bases       entity (null for an anonymous or local class), base
    members     entity, role, inheritable, complexity, redefines (a member, or null); a member is its row number
    calls       entity, member (the caller, or null), callee (a member, or a negative code for an outside method)
    accesses    entity, member (the user, or null), field (a member), write
    promise     entity and those columns of the promise dialect that the reading gathered, for top-level Java types
    """

    name: str
    files: pl.DataFrame
    entities: pl.DataFrame
    edges: pl.DataFrame
    externals: pl.DataFrame
    unresolved: pl.DataFrame
    bases: pl.DataFrame
    members: pl.DataFrame
    calls: pl.DataFrame
    accesses: pl.DataFrame
    words: Words | None
    coverage: Coverage
    promise: pl.DataFrame = field(default_factory=pl.DataFrame)
