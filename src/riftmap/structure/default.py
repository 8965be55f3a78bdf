"""The default method: communities of a graph that blends dependencies, words and folders."""

from riftmap.structure.communities import leiden, margins
from riftmap.structure.matrices import between_groups, tf_idf
from riftmap.structure.neighbours import nearest
from riftmap.structure.settings import Clustering, Settings
from riftmap.structure.units import Units


def blended(units: Units, settings: Settings) -> Clustering:
    words = tf_idf(units.words.identifiers)
    graph = units.links + nearest(words, 10)
    graph = (graph + graph.T).tocsr()
    labels = leiden(graph, settings.resolution or 1.5, settings.seed)
    return Clustering(labels, margins(graph, labels), between_groups(graph, labels))
