"""Methods that compare each metric with its median."""

from typing import TYPE_CHECKING

import numpy as np

from riftmap.risk.clustering import steady
from riftmap.risk.sample import Flags, RiskVerdict, Sample
from riftmap.risk.scaling import scaled
from riftmap.risk.settings import RiskSettings
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    from sklearn import linear_model
else:
    linear_model = lazy_module("sklearn.linear_model")


def cla(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """CLA (Nam and Kim, 2015): the number of metrics above their median. Linear.

    Rows with equal counts form a group, and the upper half of the groups is flagged.
    """
    counts = _above_median(sample).sum(axis=1).astype(float)
    return RiskVerdict(counts, counts > np.median(np.unique(counts)), "many of its metrics are above their median")


def clami(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """CLAMI (Nam and Kim, 2015): a logistic regression on the metrics and rows that agree with CLA. Linear.

    The score is the regression's decision value. If no rows of one kind agree, the next best metrics are tried.
    """
    first = cla(sample, settings)
    contradicts = _above_median(sample) != first.flagged[:, None]
    violations = contradicts.sum(axis=0)
    values = scaled(sample.matrix(), "z-score")
    for count in np.unique(violations):
        kept = violations == count
        agreeing = ~contradicts[:, kept].any(axis=1)
        if len(np.unique(first.flagged[agreeing])) == 2:
            model = linear_model.LogisticRegression(max_iter=1000)
            with steady():
                model.fit(values[agreeing][:, kept], first.flagged[agreeing])
                score = model.decision_function(values[:, kept])
            return RiskVerdict(score, score > 0, "high in the metrics that best agree with the others")
    return first


def _above_median(sample: Sample) -> Flags:
    values = sample.matrix()
    return np.asarray(values > np.median(values, axis=0))
