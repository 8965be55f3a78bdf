"""Feature vectors: for each unit, how often it refers to each feature (Tonella and Potrich, 2005)."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from riftmap.structure.matrices import codes
from riftmap.structure.units import Units
from riftmap.support.errors import RiftmapError, choose

_TYPE_USES = ("type", "extends", "implements", "create", "annotation")


def types(units: Units) -> csr_array:
    """The code base's own types that the unit names."""
    assert units.model is not None
    edges = units.model.entity_edges.filter(pl.col("kind").is_in(_TYPE_USES))
    return _counts(units, edges["source"], edges["target"], edges["count"].to_numpy())


def calls(units: Units) -> csr_array:
    """The methods of other entities of the code base that the unit calls."""
    assert units.model is not None
    known = units.model.calls.filter(pl.col("callee") >= 0)
    foreign = known.filter(units.model.members["entity"].gather(known["callee"]) != known["entity"])
    return _counts(units, foreign["entity"], foreign["callee"], np.ones(foreign.height))


def identifiers(units: Units) -> csr_array:
    """The words of the unit's identifiers."""
    return units.words.identifiers


def comments(units: Units) -> csr_array:
    """The words of the unit's comments."""
    return units.words.comments


def links(units: Units) -> csr_array:
    """The units that it uses and, apart from those, the units that use it."""
    return hstack([units.uses, units.uses.T], format="csr")


FEATURES: dict[str, Callable[[Units], csr_array]] = {
    "types": types,
    "calls": calls,
    "identifiers": identifiers,
    "comments": comments,
    "links": links,
}


def feature_vectors(units: Units, names: Sequence[str] = ()) -> csr_array:
    """Units × the features that occur. By default types, calls and identifiers, or for a graph, links."""
    names = sorted(set(names)) or (["calls", "identifiers", "types"] if units.model else ["links"])
    makers = [choose("feature", name, FEATURES) for name in names]
    if units.model is None and names != ["links"]:
        raise RiftmapError("A graph file has only the feature links. Drop --features, or give a source tree.")
    vectors = hstack([make(units).astype(float) for make in makers], format="csr")
    return vectors[:, np.unique(vectors.indices)]


def _counts(units: Units, entities: pl.Series, features: pl.Series, counts: np.ndarray) -> csr_array:
    assert units.owner is not None
    places = units.owner[entities.to_numpy()], codes(features)
    return csr_array((counts.astype(float), places), shape=(len(units), features.n_unique()))
