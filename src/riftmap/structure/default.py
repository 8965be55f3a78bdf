"""The default method: communities of a graph that blends dependencies, words and folders."""

from riftmap.structure.communities import leiden, margins
from riftmap.structure.matrices import between_groups
from riftmap.structure.settings import Clustering, Settings
from riftmap.structure.units import Units


def blended(units: Units, settings: Settings) -> Clustering:
    graph = units.links + units.word_neighbours
    graph = (graph + graph.T).tocsr()
    labels = leiden(graph, settings.resolution or 1.5, settings.seed)
    return Clustering(labels, margins(graph, labels), between_groups(graph, labels))
