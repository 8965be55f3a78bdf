"""Labelling clusters by published limits, the step that the surveyed clustering methods share."""

import numpy as np

from riftmap.risk.sample import Floats, Indices, RiskVerdict, Sample

CLASS_LIMITS = {"wmc": 20, "dit": 5, "cbo": 14}  # Aziz et al.
PROCEDURE_LIMITS = {  # Catal, Sevim and Diri
    "loc": 65,
    "complexity": 10,
    "unique_operators": 25,
    "unique_operands": 40,
    "operators": 125,
    "operands": 70,
}


def published_limits(sample: Sample) -> dict[str, int]:
    """The limits for the sample's unit, on the metrics that it has."""
    limits = PROCEDURE_LIMITS if sample.unit == "procedure" else CLASS_LIMITS
    return {name: limit for name, limit in limits.items() if sample.first(name)}


def excess(sample: Sample, clusters: Indices) -> Floats:
    """For each row, how far its cluster's centre is past the limit that it passes most, as a share of that limit.

    Where no metric has a published limit, each column's upper quartile is its limit.
    """
    if published := published_limits(sample):
        values = Sample(sample.metrics.select(*published)).matrix()
        limits = units = np.array(list(published.values()), dtype=float)
    else:
        values = sample.matrix()
        limits = np.quantile(values, 0.75, axis=0)
        units = np.where(limits > 0, limits, np.maximum(np.ptp(values, axis=0), 1))
    return np.asarray(cluster_means((values - limits) / units, clusters).max(axis=1).round(12)[clusters])


def label_by_thresholds(sample: Sample, clusters: Indices) -> RiskVerdict:
    """Flags the rows of each cluster whose centre passes a limit."""
    score = excess(sample, clusters)
    return RiskVerdict(score, score > 0, "in a cluster whose centre passes a limit")


def cluster_means(values: Floats, clusters: Indices, count: int = 0) -> Floats:
    """One row for each cluster; zeros for an empty one."""
    sums = np.column_stack([np.bincount(clusters, column, count) for column in values.T])
    return sums / np.maximum(np.bincount(clusters, minlength=count), 1)[:, None]
