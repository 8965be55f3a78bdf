"""What a clustering method is given and what it gives back."""

from dataclasses import dataclass

from scipy.sparse import csr_array

from riftmap.model.graph import Floats, Ints


@dataclass(frozen=True)
class ClusteringSettings:
    """The user's choices. None, or no features, means the method's own default."""

    ignore_folders: bool = False
    seed: int = 0
    resolution: float | None = None
    features: tuple[str, ...] = ()
    similarity: str | None = None
    count: int | None = None
    height: float | None = None


@dataclass(frozen=True)
class Merges:
    """A dendrogram as in SciPy: merge `i` joins the two nodes `pairs[i]` into node `leaves + i`."""

    pairs: Ints
    heights: Floats


@dataclass(frozen=True)
class Clustering:
    """A module for each unit, numbered from 0 without gaps, and how strongly the modules attract each other."""

    labels: Ints
    confidence: Floats
    attraction: csr_array
    merges: Merges | None = None
