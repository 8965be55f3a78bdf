"""Methods that move prototypes towards rows drawn at random. Training costs the same for any number of rows."""

from collections.abc import Callable

import numpy as np

from riftmap.risk.clustering import nearest
from riftmap.risk.sample import Floats, RiskVerdict, Sample
from riftmap.risk.scaling import scaled
from riftmap.risk.settings import RiskSettings
from riftmap.risk.thresholds import label_by_thresholds

GRID = 5
PROTOTYPES = GRID * GRID
STEPS = 4_000


def self_organising_map(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Abaei, Rezaei and Selamat (2013): each unit of a 5 × 5 map is a cluster; label by limits."""
    places = np.indices((GRID, GRID)).reshape(2, -1).T
    apart = ((places[:, None] - places) ** 2).sum(axis=2)

    def pull(distances: Floats, progress: float) -> Floats:
        return np.asarray(np.exp(-apart[distances.argmin()] / (2 * _decay(GRID / 2, 0.3, progress) ** 2)))

    return _train(sample, settings, pull)


def neural_gas(sample: Sample, settings: RiskSettings) -> RiskVerdict:
    """Zhong, Khoshgoftaar and Seliya (2004): a prototype's step decays with its rank in distance from the row.

    Limits take the place of the paper's expert.
    """

    def pull(distances: Floats, progress: float) -> Floats:
        ranks = distances.argsort(kind="stable").argsort()
        return np.asarray(np.exp(-ranks / _decay(PROTOTYPES / 2, 0.01, progress)))

    return _train(sample, settings, pull)


def _train(sample: Sample, settings: RiskSettings, pull: Callable[[Floats, float], Floats]) -> RiskVerdict:
    points = scaled(sample.matrix(), settings.scaling)
    random = np.random.default_rng(settings.seed)
    prototypes = random.choice(points, PROTOTYPES)
    for step, point in enumerate(random.choice(points, STEPS)):
        offsets = point - prototypes
        progress = step / STEPS
        prototypes += _decay(0.5, 0.01, progress) * pull((offsets**2).sum(axis=1), progress)[:, None] * offsets
    return label_by_thresholds(sample, nearest(points, prototypes))


def _decay(start: float, end: float, progress: float) -> float:
    return float(start * (end / start) ** progress)
