"""The dependencies that files write, in a form that patterns can select from."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from riftmap.config.schema import Exemption
from riftmap.gate.patterns import matched_part
from riftmap.model.code import CodeModel
from riftmap.model.kinds import FILE_KINDS
from riftmap.support.errors import RiftmapError, did_you_mean

Mask = NDArray[np.bool_]
MAX_PATTERN = 500


class Uses:
    """Edges between sites. A site is an entity in one file, or an outside name; masks select sites.

    The first sites are the entities in their own files, in order. C++ adds more, with methods in other files.

    sites  name, file (for an outside name, its library), is_class, outside
    rows   tail and head (sites), source and target (their names), file, line, target_file,
           edge (the row of `model.edges`; null for an outside name)

    A site is `checked` if its file is among `model.files`. Other code of the project is there only to be used.
    """

    def __init__(self, model: CodeModel) -> None:
        entities = model.entities.select("name", "file", is_class=~pl.col("kind").cast(pl.String).is_in(FILE_KINDS))
        entities = entities.with_row_index("entity").with_columns(pl.col("entity").cast(pl.Int64), outside=False)
        place = (pl.col("source").cast(pl.Int64).alias("entity"), "file", "line")
        inner = model.edges.with_row_index("edge").filter("written")
        inner = inner.select(*place, "edge", head=pl.col("target").cast(pl.Int64))
        outer = model.externals.select(*place, "library", name=pl.coalesce("name", "library"))
        starts = pl.concat([inner.select("entity", "file"), outer.select("entity", "file")]).unique()
        elsewhere = starts.join(entities, on=["entity", "file"], how="anti").join(entities.drop("file"), on="entity")
        outside = outer.select("name", file="library", is_class=False, outside=True).unique().sort("name", "file")
        sites = pl.concat([entities, elsewhere.sort("entity", "file"), outside], how="diagonal").with_row_index("site")
        heads = sites.filter("outside").select("name", library="file", head=pl.col("site").cast(pl.Int64))
        rows = pl.concat(
            [inner, outer.join(heads, on=["name", "library"]).drop("name", "library")], how="diagonal_relaxed"
        )
        rows = rows.join(sites.select("entity", "file", tail="site"), on=["entity", "file"]).drop("entity")
        self.sites = sites.drop("site", "entity")
        self.rows = rows.sort("file", "line", "tail", "head", "edge").with_columns(
            source=pl.lit(sites["name"]).gather("tail"),
            target=pl.lit(sites["name"]).gather("head"),
            target_file=pl.lit(sites["file"]).gather("head"),
        )
        self.tails, self.heads = self.rows["tail"].to_numpy(), self.rows["head"].to_numpy()
        self.outside: Mask = self.sites["outside"].to_numpy()
        self.checked: Mask = self.sites["file"].is_in(model.files["path"].implode()).to_numpy() & ~self.outside

    def parts(self, pattern: str) -> pl.Series:
        """For each site, the start of its name or path that `pattern` matches, or null."""
        if not pattern.strip("./ ") or len(pattern) > MAX_PATTERN:
            raise RiftmapError(
                f"{pattern[:40]!r} is no pattern. Give a package, a class or a path, or ** for all code."
            )
        # Node takes `fs` and `node:fs` for the same module.
        return self.sites.select(matched_part(pattern.removeprefix("node:"))).to_series()

    def matching(self, patterns: Iterable[str]) -> Mask:
        """The sites, outside names among them, that any of `patterns` matches."""
        found = np.zeros(self.sites.height, bool)
        for pattern in patterns:
            found |= self.parts(pattern).is_not_null().to_numpy()
        return found

    def code(self, pattern: str, rule: str, must_be_checked: bool = False) -> Mask:
        """The project's own sites that `pattern` matches. A rule about nothing would always pass, so there are some."""
        found = self.matching([pattern])
        if (found & (self.checked if must_be_checked else ~self.outside)).any():
            return found & ~self.outside
        hint = (
            " It is an outside library: name it under `libraries`."
            if found[self.outside].any()
            else self._near(pattern)
        )
        raise RiftmapError(
            f"In the rule {rule!r}, {pattern!r} matches no code that was read.{hint} "
            "Correct the pattern; `riftmap metrics` lists the names and `riftmap files` what was left out."
        )

    def excused(self, exemptions: Sequence[Exemption]) -> Mask:
        """The rows that `exemptions` let pass."""
        found = np.zeros(self.rows.height, bool)
        for exemption in exemptions:
            sources, targets = self.ends(exemption)
            found |= sources[self.tails] & targets[self.heads]
        return found

    def ends(self, exemption: Exemption) -> tuple[Mask, Mask]:
        return self.matching(exemption.sources) & ~self.outside, self.matching(exemption.targets or ["**"])

    def _near(self, pattern: str) -> str:
        own = self.sites.filter(~pl.col("outside"))
        depth = 1 + pattern.count(".") + pattern.count("/")
        shape = ("/" if "/" in pattern else ".").join("*" * depth)
        ending = own.select(matched_part(f"**{'/' if '/' in pattern else '.'}{pattern}")).to_series().drop_nulls()
        if not ending.is_empty():
            return f" Did you mean {ending.min()!r}?"
        return did_you_mean(pattern, own.select(matched_part(shape)).to_series().drop_nulls().unique())
