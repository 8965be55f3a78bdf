import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from riftmap.structure.modules.methods.linkage import LINKAGES
from riftmap.structure.modules.methods.measures import MEASURES, similarities

CLOSE = 1e-5
rows = st.lists(st.sampled_from([0, 0, 1, 1, 2, 7]), min_size=6, max_size=6).filter(any)
tables = st.lists(rows, min_size=2, max_size=12).map(lambda table: np.array(table, dtype=float))


def naive(measure, x, y):
    if measure == "cosine":
        return x @ y / math.sqrt((x @ x) * (y @ y))
    a, b, c, d = (sum((x > 0) * 2 + (y > 0) == case) for case in (3, 2, 1, 0))
    return {"jaccard": a / (a + b + c), "matching": (a + d) / (a + b + c + d), "dice": 2 * a / (2 * a + b + c)}[measure]


def between(linkage, measure, one, other):
    if linkage == "combined":
        return naive(measure, one.sum(axis=0), other.sum(axis=0))
    rule = {"single": max, "complete": min, "average": np.mean}[linkage]
    return rule([naive(measure, x, y) for x in one for y in other])


@pytest.mark.parametrize("measure", MEASURES)
@given(table=tables)
def test_each_measure_follows_its_definition(measure, table):
    expected = [[naive(measure, x, y) for y in table] for x in table]
    np.testing.assert_allclose(similarities(csr_array(table), MEASURES[measure]), expected, atol=CLOSE)


def test_rare_and_common_features_give_the_same_products():
    table = np.random.default_rng(0).random((90, 200)) < np.linspace(0.005, 0.3, 200)
    expected = [naive("dice", table[0], row) for row in table]
    np.testing.assert_allclose(similarities(csr_array(table * 1.0), MEASURES["dice"])[0], expected, atol=CLOSE)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("linkage", ["single", "complete", "average", "combined"])
@given(table=tables)
def test_each_merge_joins_a_most_similar_pair_at_its_height(linkage, measure, table):
    merges = LINKAGES[linkage](csr_array(table), MEASURES[measure])
    clusters = {number: table[[number]] for number in range(len(table))}
    for step, ((left, right), height) in enumerate(zip(merges.pairs, merges.heights, strict=True)):
        best = max(between(linkage, measure, *pair) for pair in itertools.combinations(clusters.values(), 2))
        assert between(linkage, measure, clusters[left], clusters[right]) == pytest.approx(best, abs=CLOSE)
        assert height == pytest.approx(1 - best, abs=CLOSE)
        clusters[len(table) + step] = np.vstack([clusters.pop(left), clusters.pop(right)])
    assert len(clusters) == 1


def naive_splinter(similar, members):
    def mean(one, group):
        return np.mean([similar[one, other] for other in group if other != one])

    left = [min(members, key=lambda one: mean(one, members))]
    while len(rest := [one for one in members if one not in left]) > 1:
        gain, mover = max((mean(one, left) - mean(one, rest), one) for one in rest)
        if gain <= 0:
            break
        left.append(mover)
    return frozenset(left)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("seed", range(4))
def test_divisive_splits_the_least_cohesive_cluster_by_its_splinter_group(measure, seed):
    random = np.random.default_rng(seed)
    table = random.integers(1, 9, (14, 3000)) * (random.random((14, 3000)) < random.random(3000))
    similar = np.array([[naive(measure, x, y) for y in table] for x in table])
    merges = LINKAGES["divisive"](csr_array(table * 1.0), MEASURES[measure])
    nodes = [frozenset([leaf]) for leaf in range(len(table))]
    for left, right in merges.pairs:
        nodes.append(nodes[left] | nodes[right])

    def cohesion(cluster):
        return np.mean([similar[pair] for pair in itertools.combinations(cluster, 2)])

    clusters = {nodes[-1]}
    for left, right in merges.pairs[::-1]:
        whole = nodes[left] | nodes[right]
        assert cohesion(whole) == pytest.approx(min(cohesion(c) for c in clusters if len(c) > 1), abs=CLOSE)
        assert naive_splinter(similar, sorted(whole)) in (nodes[left], nodes[right])
        clusters = clusters - {whole} | {nodes[left], nodes[right]}
    assert len(clusters) == len(table)
