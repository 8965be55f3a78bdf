import numpy as np
from clones import Clone, java
from hypothesis import given
from hypothesis import strategies as st

from riftmap import Analysis, backtest
from riftmap.risk.costs import Costs

NESTED = "class Outer {\n" + "".join(java(f"Inner{number}", 10) for number in range(8)) + "}\n"
FILES = {"Outer.java": NESTED} | {f"Plain{number}.java": java(f"Plain{number}") for number in range(20)}


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 99)), min_size=1, max_size=12), st.randoms())
def test_the_first_rows_cost_the_lines_that_any_of_them_holds(parts, random):
    own = np.array([lines for lines, _ in parts], dtype=float)
    outer = np.array([pick % (at + 1) - 1 for at, (_, pick) in enumerate(parts)])

    def held(part):
        return {part}.union(*(held(inner) for inner in np.flatnonzero(outer == part)))

    rows = np.array(random.sample(range(len(parts)), random.randint(1, len(parts))))
    costs = Costs(own, outer, rows)
    assert costs.sizes.tolist() == [own[list(held(row))].sum() for row in rows]
    read = [set().union(*map(held, rows[: at + 1])) for at in range(len(rows))]
    assert costs.charges(np.arange(len(rows))).cumsum().tolist() == [own[list(each)].sum() for each in read]


def test_a_class_costs_its_nested_classes_and_no_line_is_paid_twice(project):
    analysis = Analysis(project(FILES), workers=1)
    total = sum(text.count("\n") for text in FILES.values())
    rows = analysis.risk(budget=100)
    assert rows.filter(name="Outer").select("lines", "flagged").row(0) == (NESTED.count("\n"), False)
    assert rows["cumulative_lines"][-1] == total
    assert analysis.risk(budget=total)["flagged"].all()
    assert analysis.risk(level="package")["lines"].sum() == total


def test_a_backtest_charges_nested_classes_to_the_class_that_is_read_first(tmp_path):
    clone = Clone(tmp_path / "clone")
    clone.commit(FILES)
    labels = dict.fromkeys(["Outer", "Plain0", "Plain1", "Plain2", "Plain3"], True)
    results = backtest(clone.root, "HEAD", labels=labels, workers=1).results
    assert results.filter(method="size alone").select("false_alarms", "effort_recall").row(0) == (0, 0)
