"""The table of ranking methods."""

from collections.abc import Callable

from riftmap.risk.methods.blend import blend, churn, largest_first, smallest_first
from riftmap.risk.methods.cuts import signed_spectral, spectral
from riftmap.risk.methods.medians import cla, clami
from riftmap.risk.methods.partitions import kmeans, quad_tree, seeded, x_means
from riftmap.risk.methods.prototypes import neural_gas, self_organising_map
from riftmap.risk.sample import RiskVerdict, Sample
from riftmap.risk.settings import RiskSettings

METHODS: dict[str, Callable[[Sample, RiskSettings], RiskVerdict]] = {
    "blend": blend,
    "largest-first": largest_first,
    "smallest-first": smallest_first,
    "churn": churn,
    "kmeans": kmeans,
    "cla": cla,
    "clami": clami,
    "spectral": spectral,
    "signed-spectral": signed_spectral,
    "xmeans": x_means,
    "quadtree": quad_tree,
    "som": self_organising_map,
    "neural-gas": neural_gas,
    "seeded": seeded,
}
