"""What recovery and comparison give."""

from dataclasses import dataclass

import polars as pl

STATUSES = ("differs", "only in A", "only in B")

_MEMBERS = pl.Schema(
    {
        "name": pl.String,
        "file": pl.String,
        "module": pl.String,
        "path": pl.String,
        "confidence": pl.Float64,
        "package": pl.String,
    }
)
_MODULES = pl.Schema(
    {
        "module": pl.String(),
        "path": pl.String(),
        "parent": pl.String(),
        "depth": pl.Int32(),
        "group": pl.Boolean(),
        "words": pl.List(pl.String),
        "size": pl.Int64(),
        "cohesion": pl.Float64(),
        "coupling": pl.Int64(),
        "confidence": pl.Float64(),
        "key_members": pl.List(pl.String),
        "packages": pl.List(pl.String),
    }
)
_LINKS = pl.Schema({"source": pl.String, "target": pl.String, "count": pl.Int64})


@dataclass(frozen=True)
class Architecture:
    """Recovered modules. Frames with these columns:

    members     name, file, module, path, confidence, package; one row for each entity, file or node, in the
                order of the model
    modules     one row for each module and each group of modules, every group before its contents:
                module (a unique name), path (the names from the top down, joined by slashes), parent (a group's
                path, or null), depth (0 at the top), group (true if it holds modules, not members), words (its most
                distinctive), size (members),
                cohesion (the share of its dependencies that stay inside), coupling (the other modules, or groups
                at its depth, that it uses or is used by), confidence (its members' mean), key_members, packages (its
                largest declared packages)
    links       source, target (paths of modules, never of groups), count (dependent pairs of members)
    dendrogram  for hierarchical methods, one row for each merge: node, left, right (a member's name or an earlier
                node), height (1 - similarity), size
    """

    method: str
    level: str
    members: pl.DataFrame
    modules: pl.DataFrame
    links: pl.DataFrame
    turbo_mq: float
    dendrogram: pl.DataFrame | None = None

    @classmethod
    def empty(cls, method: str, level: str) -> "Architecture":
        """No modules, with the usual columns."""
        return cls(
            method=method,
            level=level,
            members=pl.DataFrame(schema=_MEMBERS),
            modules=pl.DataFrame(schema=_MODULES),
            links=pl.DataFrame(schema=_LINKS),
            turbo_mq=0.0,
        )


@dataclass(frozen=True)
class Agreement:
    """How far assignment A is from the reference B, on the entities that both have.

    mojo        the fewest moves and joins that turn one into the other, in the cheaper direction
    mojofm      0 to 100, from A to B
    ari         adjusted Rand index: 1 when equal, about 0 by chance
    a2a         0 to 100; the one measure that counts entities on one side only
    differences name, status (`differs`, `only in A` or `only in B`), a, b (its module on each side)
    """

    mojo: int
    mojofm: float
    ari: float
    a2a: float
    shared: int
    modules_a: int
    modules_b: int
    differences: pl.DataFrame

    def summary(self) -> pl.DataFrame:
        """The figures as one row."""
        statuses = self.differences["status"]
        counts = {name.lower().replace(" ", "_"): int((statuses == name).sum()) for name in STATUSES}
        return pl.DataFrame([{name: value for name, value in vars(self).items() if name != "differences"} | counts])


@dataclass(frozen=True)
class Judgement:
    """The declared packages (A) against the default modules and against those recovered without folders (B).

    packages    package, files, cohesion (the share of its dependencies that stay inside); together and
                folderless_together (the largest share of its files in one module); most scattered files first
    """

    default: Agreement
    folderless: Agreement
    packages: pl.DataFrame
