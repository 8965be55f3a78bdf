"""The rule overlap of Anwar, Rana, Shamail and Awais (2012)."""

import logging
from collections.abc import Iterable
from math import fsum

from riftmap.model.table import MetricTable
from riftmap.similarity.mining.rules import mine

log = logging.getLogger("riftmap")

RULES = 100

Side = tuple[tuple[str, int], ...]
RuleKey = tuple[Side, Side]
Strengths = dict[RuleKey, tuple[float, float]]


def rule_strengths(table: MetricTable) -> Strengths:
    """The support and confidence of the strongest rules on ten equal-width bins. Items are (metric, bin number)."""
    mined = mine(table, RULES, "equal-width")
    if mined.complete_above is not None:
        log.warning("%s: the rule search hit its bound at a support of %.3f.", table.name, mined.complete_above)
    strengths = {}
    for rule in mined.rules:
        left, right = (tuple(sorted((i.metric, i.bin) for i in side)) for side in (rule.antecedent, rule.consequent))
        strengths[left, right] = rule.support, rule.confidence
    return strengths


def overlap(ours: Strengths, theirs: Iterable[RuleKey]) -> tuple[float, float | None, float | None]:
    """The share of the rules that both sides have, and their mean support and confidence on our side."""
    theirs = list(theirs)
    shared = [ours[key] for key in theirs if key in ours]
    if not shared:
        return 0.0, None, None
    support, confidence = (fsum(values) / len(shared) for values in zip(*shared, strict=True))
    return len(shared) / max(len(ours), len(theirs)), support, confidence
