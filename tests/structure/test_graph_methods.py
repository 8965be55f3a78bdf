import itertools

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from riftmap import Analysis, RiftmapError, render_modules
from riftmap.model.graph import Graph
from riftmap.structure.modules.methods import hierarchy
from riftmap.structure.modules.methods.settings import ClusteringSettings
from riftmap.structure.modules.nesting import MOST, nest
from riftmap.structure.modules.recover import METHODS, Recovery


def cliques(count, size=5):
    inside = (f"g{g}n{a} g{g}n{b}\n" for g in range(count) for a, b in itertools.permutations(range(size), 2))
    return "".join([*inside, *(f"g{g}n0 g{g + 1}n1\n" for g in range(count - 1))])


def groups(members):
    return sorted(sorted(part["name"]) for part in members.partition_by("module"))


@pytest.fixture
def graph(project):
    return lambda text: Analysis(project({"graph.mdg": text}) / "graph.mdg")


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_cliques_that_hang_together_by_one_edge(graph, method):
    members = graph(cliques(4)).modules(method=method)
    assert groups(members) == [[f"g{g}n{n}" for n in range(5)] for g in range(4)]
    assert members["confidence"].min() > 0.5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("text", "expected"), [("", []), ("a", [["a"]]), ("a a\nb\nc", [["a"], ["b"], ["c"]])])
def test_empty_one_node_and_edgeless_graphs_work(graph, method, text, expected):
    found = graph(text).architecture(method=method)
    assert groups(found.members) == expected
    assert render_modules(found, "mermaid").count("[") == len(expected)


def test_an_empty_result_has_the_columns_of_a_full_one(project):
    root = project({"empty.mdg": "", "full.mdg": "a b"})
    empty, full = (Analysis(root / name).architecture() for name in ("empty.mdg", "full.mdg"))
    assert all(getattr(empty, part).schema == getattr(full, part).schema for part in ("members", "modules", "links"))


def partitions(size):
    if size == 0:
        return [[]]
    return [[*head, label] for head in partitions(size - 1) for label in range(max(head, default=-1) + 2)]


@settings(max_examples=15)
@given(st.lists(st.sampled_from([0, 0, 0, 1, 1, 4]), min_size=36, max_size=36))
def test_mq_reaches_the_optimum_of_small_graphs(weights):
    matrix = np.reshape(weights, (6, 6)) * (1 - np.eye(6))

    def quality(labels):
        masks = [np.array(labels) == label for label in set(labels)]
        return sum(2 * matrix[m][:, m].sum() / max(matrix[m].sum() + matrix[:, m].sum(), 1) for m in masks)

    found = Recovery(Graph("g", tuple("abcdef"), csr_array(matrix))).architecture("class", "mq", ClusteringSettings())
    assert found.turbo_mq == pytest.approx(max(map(quality, partitions(6))))


def test_a_dendrogram_is_cut_by_count_or_by_height(graph):
    code = graph(cliques(4))
    assert code.modules(method="average", count=2)["module"].n_unique() == 2
    assert code.modules(method="average", count=99)["module"].n_unique() == 20
    assert code.modules(method="average", height=0)["module"].n_unique() == 20
    assert code.modules(method="average", height=1)["module"].n_unique() == 1
    assert code.architecture(method="average").dendrogram.select("node", "size").row(-1) == ("#19", 20)


@pytest.mark.parametrize("similarity", ["cosine", "jaccard", "matching", "dice"])
def test_nodes_with_empty_vectors_are_not_lumped_together(graph, similarity):
    members = graph(cliques(1, 3) + "x\ny\n").modules(method="complete", similarity=similarity, count=1)
    assert groups(members) == [["g0n0", "g0n1", "g0n2"], ["x"], ["y"]]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"count": 3}, "default takes no --count"),
        ({"method": "complete", "count": 3, "height": 0.5}, "only one"),
        ({"method": "complete", "features": "calls"}, "only the feature links"),
        ({"method": "complet"}, "Did you mean 'complete'"),
        ({"resolution": float("nan")}, "Give a resolution"),
    ],
)
def test_choices_that_cannot_be_heeded_are_refused(graph, choices, message):
    with pytest.raises(RiftmapError, match=message):
        graph("a b").modules(**choices)


def test_too_many_entities_for_a_dendrogram_are_refused(graph, monkeypatch):
    monkeypatch.setattr(hierarchy, "MAX_UNITS", 4)
    with pytest.raises(RiftmapError, match="at most 4 entities, and here are 5"):
        graph(cliques(1)).modules(method="single")


@pytest.mark.parametrize(("size", "density"), [(21, 1), (300, 0), (300, 0.004), (300, 0.2)])
def test_no_level_of_the_nesting_is_crowded(size, density):
    ties = np.random.default_rng(0).random((size, size)) < density
    levels = [np.zeros(size, dtype=int), *nest(csr_array((ties | ties.T) * 1.0), np.ones(size))]
    assert len(set(levels[1])) >= 5
    assert len(set(levels[-1])) == size
    assert len(levels) <= 5
    for above, below in itertools.pairwise(levels):
        assert np.bincount([parent for parent, _ in set(zip(above, below, strict=True))]).max() <= MOST


def test_summaries_add_up_and_names_are_unique(graph):
    found = graph(cliques(45)).architecture(method="mq")
    leaves = found.modules.filter(~pl.col("group"))
    assert found.modules["module"].is_unique().all()
    assert dict(leaves.select("path", "size").rows()) == dict(found.members.group_by("path").len().rows())
    assert found.modules.filter(depth=0)["size"].sum() == 225
    assert set(leaves.select("cohesion", "coupling").rows()) == {(round(40 / 41, 3), 1), (round(40 / 42, 3), 2)}
    assert found.links["count"].sum() == 44
