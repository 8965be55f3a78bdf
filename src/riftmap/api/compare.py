"""Comparing two assignments of entities to modules."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from riftmap.api.structure import StructureQuestions, UnitLevel
from riftmap.support.errors import RiftmapError

if TYPE_CHECKING:
    import polars as pl

    from riftmap.structure.modules.results import Agreement

Side: TypeAlias = "str | os.PathLike[str] | pl.DataFrame"

_VIEWS: dict[str, Callable[[StructureQuestions, UnitLevel], "pl.DataFrame"]] = {
    "modules": lambda code, level: code.modules(level),
    "folderless": lambda code, level: code.modules(level, ignore_folders=True),
    "packages": lambda code, level: code.declared_packages(level),
}


def compare(a: Side, b: "Side | None" = None, *, level: UnitLevel | None = None, **reading: Any) -> "Agreement":
    """MoJo, MoJoFM, ARI, a2a and the differences between `a` and the reference `b`.

    A side is a frame with the columns name and module, an assignment file (CSV, RSF or JSON), or a source tree. A
    tree stands for its recovered modules; `folderless:PATH` for those recovered without folders, and
    `packages:PATH` for its declared packages, which are the reference if `b` is left out. `level` is by default the
    one whose names an assignment uses, or else `class`. `reading` holds the options of `Analysis`.
    """
    from riftmap.structure.modules.agreement import compare_assignments

    opened: dict[Path, StructureQuestions] = {}
    first = _open(a, opened, reading)
    if b is None and not isinstance(first, tuple):
        raise RiftmapError("An assignment has no declared packages to compare with. Give a second side.")
    sides = [first, _open(b, opened, reading) if b is not None else ("packages", next(iter(opened.values())))]
    given = [side for side in sides if not isinstance(side, tuple)]
    chosen = level or (_level_of(given[0], *opened.values()) if given and opened else "class")
    left, right = (_keyed(_VIEWS[side[0]](side[1], chosen) if isinstance(side, tuple) else side) for side in sides)
    if not left["name"].is_in(right["name"].implode()).any():
        examples = " and ".join(repr(side["name"][0]) if side.height else "nothing" for side in (left, right))
        raise RiftmapError(f"The two sides share no name: they begin with {examples}. Name the entities alike.")
    return compare_assignments(left, right)


def _open(
    side: Side, opened: dict[Path, StructureQuestions], reading: dict[str, Any]
) -> "pl.DataFrame | tuple[str, StructureQuestions]":
    import polars as pl

    from riftmap.graphs.assignments import read_assignment

    if isinstance(side, pl.DataFrame):
        if not {"name", "module"} <= set(side.columns) or side.select("name", "module").null_count().row(0) != (0, 0):
            raise RiftmapError("An assignment needs the columns name and module, without nulls.")
        return side.cast({"name": pl.String, "module": pl.String})
    view, _, rest = os.fspath(side).partition(":")
    if view not in _VIEWS or not rest or os.path.exists(side):
        if not os.path.isdir(side) and Path(side).suffix.lower() != ".mdg":
            return read_assignment(Path(side))
        view, rest = "modules", os.fspath(side)
    return view, opened.setdefault(Path(rest), StructureQuestions(rest, **reading))


def _level_of(assignment: "pl.DataFrame", code: StructureQuestions) -> UnitLevel:
    if not code.is_source:
        return "class"
    model, names = code.model(words=True), assignment["name"].implode()
    return "file" if model.files["path"].is_in(names).sum() >= model.entities["name"].is_in(names).sum() else "class"


def _keyed(assignment: "pl.DataFrame") -> "pl.DataFrame":
    """Entities that share a name are told apart by their files."""
    import polars as pl

    name = pl.col("name").str.normalize()
    rows = assignment.select(name, "module", *{"file"} & set(assignment.columns)).unique(maintain_order=True)
    if "file" in rows.columns:
        with_file = pl.format("{} ({})", "name", "file").fill_null(pl.col("name"))
        rows = rows.with_columns(name=pl.when(pl.col("name").is_duplicated()).then(with_file).otherwise("name"))
    if (repeated := rows.filter(pl.col("name").is_duplicated())).height:
        raise RiftmapError(f"{repeated['name'][0]!r} is in two modules. Give each entity one.")
    return rows.select("name", "module")
