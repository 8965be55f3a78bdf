"""The default ranking, and the single measures that any ranking has to beat."""

from collections.abc import Mapping

import numpy as np

from riftmap.risk.sample import Floats, RiskVerdict, Sample
from riftmap.risk.settings import RiskSettings
from riftmap.risk.signals import SIGNALS, WEIGHTS, signal_weights
from riftmap.support.errors import RiftmapError

# An interface changes along with the code behind it, and the bug is in that code.
DECLARATION_FACTOR = 0.8


def blend(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """A weighted mean of percentiles within each language. Costs a sort for each signal.

    A table with none of the signals gets the plain mean over all of its metrics.
    """
    score = blended(sample, WEIGHTS)
    # Percentiles hide how far the busiest rows are ahead, which matters once risk is set against lines.
    change = np.maximum(_alone(sample, "change"), 0) if sample.first(*SIGNALS["change"]) else np.zeros_like(score)
    return RiskVerdict.of_ranking(score, stake=score**1.5 * np.sqrt(1 + change / (change.mean() or 1)))


def blended(sample: Sample, by_signal: Mapping[str, float]) -> Floats:
    """A missing value counts as the median."""
    weights = signal_weights(sample, by_signal)
    total = sum(weight * np.nan_to_num(sample.standing(name).percentile, nan=0.5) for name, weight in weights.items())
    return np.asarray(total / sum(weights.values()) * np.where(sample.only_declares(), DECLARATION_FACTOR, 1))


def largest_first(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Size alone (ManualDown in Zhou et al., 2018). Costs one sort."""
    return RiskVerdict.of_ranking(_alone(sample, "size"))


def smallest_first(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Size alone, reversed (ManualUp in Zhou et al., 2018). Only effort-aware recall flatters it. Costs one sort."""
    return RiskVerdict.of_ranking(0 - _alone(sample, "size"))


def churn(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Change alone. Costs one sort."""
    return RiskVerdict.of_ranking(_alone(sample, "change"))


def _alone(sample: Sample, signal: str) -> Floats:
    if name := sample.first(*SIGNALS[signal]):
        return Sample(sample.metrics.select(name)).matrix()[:, 0]
    raise RiftmapError(f"This method needs a measure of {signal}: one of {', '.join(SIGNALS[signal])}. Use another.")
