"""Anonymous and local classes. Their code belongs to the function around them."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from riftmap.source.facts.outline import FIELD


def functions_around(declarations: pl.DataFrame, members: pl.DataFrame) -> pl.Series:
    """For each declaration, the member whose code holds it, or -1."""
    local, outermost = _outermost_local_classes(declarations)
    classes = declarations[outermost].select(declaration="outer", start="line", local=pl.Series(local))
    functions = members.filter(pl.col("role") != FIELD).select("declaration", "counts_as", "line", "end_line")
    holders = classes.join(functions, "declaration").filter(pl.col("start").is_between("line", "end_line"))
    holders = holders.group_by("local").agg(pl.max("counts_as"))  # several functions may share a line
    around = np.full(declarations.height, -1, np.int32)
    around[holders["local"].to_numpy()] = holders["counts_as"].to_numpy()
    return pl.Series(around)


def decisions_inside(declarations: pl.DataFrame, members: pl.DataFrame, around: pl.Series) -> pl.Series:
    """For each member, the decisions in the local classes that it holds. `around` is from `functions_around`."""
    in_methods = np.bincount(members["declaration"], (members["complexity"] - 1).clip(0), declarations.height)
    in_class = in_methods + declarations["complexity"].to_numpy()
    is_held = (around >= 0).to_numpy()
    return pl.Series(np.bincount(around.to_numpy()[is_held], in_class[is_held], members.height)).cast(pl.Int32)


def _outermost_local_classes(declarations: pl.DataFrame) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each local class, and the outermost local class that it lies in, which may be itself."""
    outer = declarations["outer"].to_numpy()
    is_local = declarations["local"].to_numpy() & (outer >= 0)
    local = np.flatnonzero(is_local)
    outermost = local.copy()
    while (is_inner := is_local[outer[outermost]]).any():
        outermost[is_inner] = outer[outermost[is_inner]]
    return local, outermost
