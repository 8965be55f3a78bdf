"""The association rules among a table's metrics."""

import logging

import polars as pl

from riftmap.model.table import MetricTable
from riftmap.similarity.mining.lessons import MIN_SUPPORT, defect_rules
from riftmap.similarity.mining.rules import (
    DISTINCT_CONFIDENCE,
    MIN_CONFIDENCE,
    RULE_SUPPORT,
    check_bounds,
    mine,
    side_text,
)
from riftmap.support.errors import RiftmapError

log = logging.getLogger("riftmap")


def rule_rows(
    table: MetricTable,
    top: int,
    *,
    bins: str = "quantile",
    min_support: float | None = None,
    min_confidence: float | None = None,
    distinct: bool = False,
    defects: bool = False,
) -> pl.DataFrame:
    """The strongest rules. `Analysis.rules` has the meanings of the options."""
    usual = (MIN_SUPPORT, 0.0) if defects else (RULE_SUPPORT, DISTINCT_CONFIDENCE if distinct else MIN_CONFIDENCE)
    support = usual[0] if min_support is None else min_support
    confidence = usual[1] if min_confidence is None else min_confidence
    if defects:
        check_bounds(top, support, confidence)
        if table.labels is None:
            raise RiftmapError(
                f"{table.name} has no labels to find defect rules in. Name the column with --label-column, "
                "or see other projects' rules with `riftmap similar --lessons`."
            )
        if bins != "quantile":
            raise RiftmapError("Defect rules take their limits from quantiles. Leave out --bins.")
        lessons = defect_rules(table, table.metrics.columns, top, support, confidence)
        rows = [(rule.text, "defective", rule.support, rule.confidence, rule.lift) for rule in lessons]
    else:
        mined = mine(table, top, bins, support, confidence, distinct)
        if mined.complete_above is not None:
            log.warning(
                "The search hit its bound: rules with a support of %.3f or less may be missing. "
                "Remove columns that repeat each other, or ask for fewer rules.",
                mined.complete_above,
            )
        rows = [
            (side_text(rule.antecedent), side_text(rule.consequent), rule.support, rule.confidence, rule.lift)
            for rule in mined.rules
        ]
    sides = ("antecedent", "consequent")
    shares = ("support", "confidence", "lift")
    schema = pl.Schema({**dict.fromkeys(sides, pl.String), **dict.fromkeys(shares, pl.Float64)})
    return pl.DataFrame(rows, schema, orient="row")
