import itertools

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from riftmap import RiftmapError, compare

pairs = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=6)


def frame(modules, names=None):
    return pl.DataFrame({"name": list(names or map(str, range(len(modules)))), "module": list(modules)})


def blocks(labels):
    return frozenset(frozenset(i for i, own in enumerate(labels) if own == label) for label in set(labels))


def fewest_steps(start, goal):
    """A breadth-first search over moves and joins."""
    frontier = {blocks(start)}
    for steps in range(len(start)):
        if blocks(goal) in frontier:
            return steps
        for state in list(frontier):
            for one, other in itertools.permutations([*state, frozenset()], 2):
                for part in [*({item} for item in one), *([one] if other else [])]:
                    frontier.add(frozenset(filter(None, state - {one, other} | {one - part, other | part})))
    raise AssertionError("every partition is within reach")


@given(pairs)
def test_mojo_is_the_fewest_moves_and_joins(pairs):
    a, b = zip(*pairs, strict=True)
    assert compare(frame(a), frame(b)).mojo == min(fewest_steps(a, b), fewest_steps(b, a))


@given(pairs)
def test_ari_agrees_with_scikit_learn(pairs):
    a, b = zip(*pairs, strict=True)
    assert compare(frame(a), frame(b)).ari == pytest.approx(adjusted_rand_score(b, a))


@given(pairs)
def test_the_entities_that_differ_are_the_fewest_under_any_pairing_of_modules(pairs):
    a, b = map(np.array, zip(*pairs, strict=True))
    fewest = min((np.array(pairing)[a] != b).sum() for pairing in itertools.permutations(range(3)))
    assert compare(frame(a), frame(b)).differences.height == fewest


def test_mojofm_is_relative_to_the_farthest_assignment():
    assert compare(frame("aaaaaa"), frame("xxyyzz")).mojofm == 0
    assert compare(frame("xxyyzz"), frame("aaaaaa")).mojofm == pytest.approx(60)
    assert compare(frame("a"), frame("b")).mojofm == 100


def test_entities_on_one_side_are_listed_and_lower_only_a2a():
    result = compare(frame("mmnn", "abcd"), frame("xxyz", "abce"))
    assert (result.mojo, result.ari, result.shared) == (0, 1, 3)
    assert result.a2a == pytest.approx(100 * (1 - 5 / 21))
    assert result.differences.rows() == [("d", "only in A", "n", None), ("e", "only in B", None, "z")]


def test_sides_without_a_common_name_are_refused():
    with pytest.raises(RiftmapError, match="share no name: they begin with 'a' and 'b'"):
        compare(frame("m", "a"), frame("m", "b"))


def test_the_command_compares_files_of_different_formats(project, cli_rows):
    root = project({"a.csv": "name,module\nx,1\ny,1\nz,2\n", "b.rsf": "contain m x\ncontain n y\ncontain n z\n"})
    row = cli_rows("compare", root / "a.csv", root / "b.rsf").row(0, named=True)
    assert (row["mojo"], row["differs"], row["only_in_a"]) == (1, 1, 0)
