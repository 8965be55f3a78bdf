import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from riftmap.model.graph import knots
from riftmap.structure.cycles.feedback import feedback_edges

NODES = 15
ends = st.tuples(st.integers(0, NODES - 1), st.integers(0, NODES - 1)).filter(lambda pair: pair[0] != pair[1])


def acyclic(pairs):
    graph = csr_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(NODES, NODES))
    return connected_components(graph, connection="strong")[0] == NODES


@given(st.dictionaries(ends, st.integers(1, 9), min_size=30))
def test_the_cuts_break_every_cycle_and_none_is_spare(edges):
    pairs = np.array(list(edges))
    cut = feedback_edges(NODES, *pairs.T, np.array(list(edges.values()), dtype=float))
    assert acyclic(pairs[~cut])
    assert not any(acyclic(np.vstack([pairs[~cut], pair])) for pair in pairs[cut])


@pytest.mark.parametrize("size", [1, 9, 64, 65])
def test_knots_are_the_strongly_connected_components_at_any_size(size):
    graph = csr_array(np.random.default_rng(size).random((size, size)) < 1.5 / size)
    found, expected = knots(graph), connected_components(graph, connection="strong")[1]
    assert ((found == found[:, None]) == (expected == expected[:, None])).all()


def test_small_cycles_get_the_cheapest_cuts_there_are():
    random, paid, least = np.random.default_rng(0), 0, 0
    orders = np.array(list(itertools.permutations(range(6))))
    for _ in range(100):
        tails, heads = np.nonzero((random.random((6, 6)) < 0.4) & ~np.eye(6, dtype=bool))
        costs = random.integers(1, 20, len(tails)) * 1.0
        paid += costs[feedback_edges(6, tails, heads, costs)].sum()
        least += ((orders[:, tails] > orders[:, heads]) @ costs).min()
    assert paid == least


def test_a_ring_is_cut_at_its_cheapest_edge():
    for seed in range(20):
        costs = np.random.default_rng(seed).permutation(9) + 1.0
        assert costs[feedback_edges(9, np.arange(9), (np.arange(9) + 1) % 9, costs)].tolist() == [1]
