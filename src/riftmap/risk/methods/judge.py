"""Running a method by its name."""

from collections.abc import Sequence

from riftmap.risk.methods import METHODS
from riftmap.risk.metric_sets import fullest_set, select_metrics
from riftmap.risk.sample import RiskVerdict, Sample
from riftmap.risk.scaling import DISTANCES, SCALINGS
from riftmap.risk.settings import RiskSettings
from riftmap.support.errors import choose


def judge(
    method: str, sample: Sample, settings: RiskSettings, metrics: str | Sequence[str] | None = None
) -> RiskVerdict:
    """Unless `metrics` are named, k-means sees the fullest of its paper's sets, and any other method sees all."""
    choose("scaling", settings.scaling, SCALINGS)
    choose("distance", settings.distance, DISTANCES)
    if metrics is None and method == "kmeans":
        metrics = fullest_set(sample)
    return choose("method", method, METHODS)(
        sample if settings.centroids else select_metrics(sample, metrics), settings
    )
