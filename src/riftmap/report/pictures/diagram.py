"""The package diagram of recovered modules: which boxes and arrows to draw."""

import re
from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from riftmap.support.text import counted

MAX_BOXES = 30
ARROWS_A_BOX = 2
FEW_ARROWS = 30
KEY_MEMBERS = 2
_FILE_NAME = re.compile(r"^[^.]*\.(c|cc|cs|[ch]pp|[ch]xx|h|hh|java|py|[cm]?[jt]sx?)$")


@dataclass(frozen=True)
class Box:
    """A module, or a group that is shown closed, or one that is open and has `children`."""

    id: str
    title: str
    details: tuple[str, ...]
    children: tuple["Box", ...]


@dataclass(frozen=True)
class Arrow:
    """`against` marks the lighter arrow of two boxes that use each other."""

    source: str
    target: str
    count: int
    against: bool


@dataclass(frozen=True)
class Diagram:
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    caption: str


def plan_diagram(modules: pl.DataFrame, links: pl.DataFrame, level: str, depth: int | None = None) -> Diagram:
    """`depth` levels of an architecture's modules; by default as many as give at most `MAX_BOXES` boxes."""
    depth = depth or _deepest_that_fits(modules)
    shown = modules.filter(pl.col("depth") < depth)
    ids = {path: f"m{number}" for number, path in enumerate(shown["path"], 1)}
    inside: dict[str | None, list[Box]] = defaultdict(list)
    for row in reversed(shown.to_dicts()):
        size = counted(row["size"], "member" if level == "class" else level)
        members = map(short_name, row["key_members"][:KEY_MEMBERS])
        details = (f"{size}, cohesion {row['cohesion']:.0%}", *members)
        inside[row["parent"]].insert(0, Box(ids[row["path"]], row["module"], details, tuple(inside[row["path"]])))
    box = pl.col("source", "target").str.split("/").list.head(depth).list.join("/")
    between = links.with_columns(box).filter(pl.col("source") != pl.col("target"))
    between = between.group_by("source", "target").agg(pl.col("count").sum()).sort(-pl.col("count"), "source", "target")
    counts = {(source, target): count for source, target, count in between.iter_rows()}
    heaviest = (pl.int_range(pl.len()).over("source") < ARROWS_A_BOX) | pl.col("target").is_first_distinct()
    drawn = between.filter(heaviest) if between.height > FEW_ARROWS else between
    arrows = tuple(
        Arrow(ids[source], ids[target], count, count < counts.get((target, source), 0))
        for source, target, count in drawn.iter_rows()
    )
    caption = "An arrow counts dependent pairs of members. A dashed one runs against a heavier one."
    if drawn.height < between.height:
        caption += f" Only the heaviest of each box are drawn: {drawn.height:,} of {between.height:,}."
    return Diagram(tuple(inside[None]), arrows, caption)


def short_name(name: str) -> str:
    """A member's name without its folder or package."""
    base = name.rpartition("/")[2]
    return base if base != name or _FILE_NAME.search(base) else base.rpartition(".")[2]


def _deepest_that_fits(modules: pl.DataFrame) -> int:
    def boxes(depth: int) -> int:
        return modules.filter(pl.col("depth") < depth, (pl.col("depth") == depth - 1) | ~pl.col("group")).height

    return max((d for d in range(1, modules["depth"].n_unique() + 1) if boxes(d) <= MAX_BOXES), default=1)
