"""What the default ranking reads, and how much each thing counts."""

from collections.abc import Mapping

from riftmap.risk.sample import LINES, Sample

# A signal is the first of its metrics that a table has.
SIGNALS = {
    "size": ("nested_loc", *LINES, "complexity", "wmc"),
    "coupling": ("uses", "ce", "cbo", "rfc", "unique_operands"),
    "change": ("recent_churn", "commits", "churn", "added_lines", "authors"),
    "nearby": ("nearby_churn",),
    "fixes": ("recent_fixes",),
    "functions": ("function_stakes",),
}
# benchmarks/risk_weights.py chooses the first four.
WEIGHTS = {"size": 3, "coupling": 2, "change": 6, "nearby": 3, "fixes": 2, "functions": 3}


def signal_weights(sample: Sample, weights: Mapping[str, float] = WEIGHTS) -> dict[str, float]:
    """The weight of each metric that the blend reads."""
    found = {name: weight for signal, weight in weights.items() if (name := sample.first(*SIGNALS[signal]))}
    return found or dict.fromkeys(sample.metrics.columns, 1)
