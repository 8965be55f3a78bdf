"""The user's choices for a ranking method."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from riftmap.risk.centroids import Centroids


@dataclass(frozen=True)
class RiskSettings:
    """`known` holds the few labels that the user passes to the seeded method, by the index of their row.

    `centroids` are those of an earlier run of k-means, to use in place of fitting new ones.
    """

    scaling: str = "min-max"
    distance: str = "euclidean"
    seed: int = 0
    known: Mapping[int, bool] = field(default_factory=dict)
    centroids: Centroids | None = None
