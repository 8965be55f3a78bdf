"""A method's verdict as a ranked list, for a budget in lines too, and summed up to files, packages or components."""

import numpy as np
import polars as pl

from riftmap.risk.reasons import actions, reasons
from riftmap.risk.sample import FLAGGED_SHARE, LINES, Floats, Indices, Sample, Verdict, percentiles
from riftmap.support.errors import RiftmapError

EFFORT_POWER = 3
DEFAULT_BUDGET = 0.2


def for_effort(verdict: Verdict, lines: Floats | None, budget: float = DEFAULT_BUDGET) -> Verdict:
    """Risk for each line read. The rows that fit `budget` are flagged: a share of all lines, or above 1 a number.

    The median size is added to every row's, since opening a file costs something, however short it is.
    """
    if lines is None:
        raise RiftmapError(f"Ranking by effort needs each row's size. Add one of these columns: {', '.join(LINES)}.")
    if not budget > 0:
        raise RiftmapError(
            f"A budget of {budget} leaves nothing to read. Give a share such as 0.2, or a number of lines."
        )
    usual = max(float(np.median(lines)), 1)
    score = percentiles(verdict.score) ** EFFORT_POWER * usual / (lines + usual)
    order, flagged = order_of(score), np.zeros(len(score), dtype=bool)
    flagged[order] = lines[order].cumsum() <= (budget if budget > 1 else budget * lines.sum())
    return Verdict(score, flagged)


def order_of(score: Floats) -> Indices:
    """Highest first. Ties keep the order of the rows."""
    return pl.DataFrame({"score": -score}).select(pl.arg_sort_by("score", maintain_order=True)).to_series().to_numpy()


def ranked_rows(rows: pl.DataFrame, sample: Sample, verdict: Verdict, history: pl.DataFrame | None) -> pl.DataFrame:
    order = order_of(verdict.score)
    judged = rows.select("name", "file", *(["line"] if "line" in rows else []), "row").with_columns(
        score=verdict.score, flagged=verdict.flagged, action=actions(sample, verdict.flagged, history)
    )
    return _numbered(
        judged[order].with_columns(reasons=reasons(sample, verdict, history, order)), sample.lines(), order
    )


def sum_up(ranked: pl.DataFrame, rows: pl.DataFrame, level: str) -> pl.DataFrame:
    """One row for each file, package or component, unranked, with the `lines` of all its members.

    A file has the score, reasons and action of its riskiest entity. A package or component scores the number of its
    flagged members, plus the percentile of its riskiest one.
    """
    if level not in rows or rows[level].null_count():
        raise RiftmapError(f"Not every row names its {level}. Give source code, or a table with a `{level}` column.")
    members = ranked.join(rows.select("row", group=level), on="row", maintain_order="left")
    groups = members.with_columns(standing=percentiles(members["score"].to_numpy())).group_by(
        "group", maintain_order=True
    )
    lines, hits = pl.col("lines").sum(), pl.col("flagged").sum()
    if level == "file":
        files = groups.agg(pl.col("file", "row", "score", "reasons", "action").first(), lines, flagged=hits > 0)
        return files.rename({"group": "name"})
    summed = groups.agg(
        lines,
        score=hits + pl.col("standing").first(),
        count=pl.format("{} of its {} members flagged", hits, pl.len()),
        worst=pl.coalesce("name", pl.format("row {}", "row")).head(3),
    ).sort("score", descending=True, maintain_order=True)
    score = summed["score"].to_numpy()
    flagged = pl.lit(pl.Series((score >= 1) & (percentiles(score) >= min(1 - FLAGGED_SHARE, percentiles(score).max()))))
    return summed.select(
        "score",
        "lines",
        name="group",
        file=pl.lit(None, pl.String),
        row=pl.lit(None, rows["row"].dtype),
        flagged=flagged,
        reasons=pl.concat_list("count", "riskiest: " + pl.col("worst").list.join(", ")),
        action=pl.when(flagged)
        .then(pl.format("Start with {}.", pl.col("worst").list.first()))
        .otherwise(pl.lit("No action needed now.")),
    )


def ranked_groups(groups: pl.DataFrame, has_lines: bool, budget: float | None) -> pl.DataFrame:
    """The result of `sum_up` in order; with a `budget`, in order of risk for each line."""
    lines = groups["lines"].cast(pl.Float64).to_numpy() if has_lines else None
    verdict = Verdict(groups["score"].to_numpy(), groups["flagged"].to_numpy())
    if budget is not None:
        verdict = for_effort(verdict, lines, budget)
    order = order_of(verdict.score)
    return _numbered(groups.with_columns(score=verdict.score, flagged=verdict.flagged)[order], lines, order)


def _numbered(ordered: pl.DataFrame, lines: Floats | None, order: Indices) -> pl.DataFrame:
    sizes = (
        pl.lit(None, pl.Int64)
        if lines is None
        else pl.lit(pl.Series(lines[order])).round().cast(pl.Int64, strict=False)
    )
    sized = ordered.with_columns(rank=pl.int_range(1, pl.len() + 1), lines=sizes)
    place = ["name", "file", *(["line"] if "line" in ordered else []), "row"]
    judgement = ["score", "flagged", "reasons", "action"]
    return sized.select("rank", *place, *judgement, "lines", cumulative_lines=pl.col("lines").cum_sum())
