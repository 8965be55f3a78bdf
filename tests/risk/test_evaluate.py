from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from riftmap import RiftmapError, evaluate, rerun_paper
from riftmap.api.evaluate import PAPER
from riftmap.model.releases import project_of
from riftmap.risk.costs import Costs
from riftmap.risk.evaluation.comparison import compare_methods
from riftmap.risk.evaluation.measures import MEASURES, measure
from riftmap.risk.methods import METHODS
from riftmap.risk.sample import RiskVerdict


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=30))
def test_the_measures_agree_with_scikit_learn(pairs):
    score, truth = (np.array(column) for column in zip((1, True), (4, False), *pairs, strict=True))
    flagged = score > 2
    found = measure(RiskVerdict(score.astype(float), flagged), truth, None)
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(truth, score))
    assert found["mcc"] == pytest.approx(metrics.matthews_corrcoef(truth, flagged))
    for name in ("precision", "recall", "f1", "accuracy"):
        assert found[name] == pytest.approx(getattr(metrics, f"{name}_score")(truth, flagged))


def test_effort_recall_and_false_alarms_follow_the_order():
    truth, lines = np.array([False, True, True, True]), np.array([10.0, 10, 1, 79])
    found = measure(RiskVerdict.of_ranking(np.array([4.0, 3, 2, 1])), truth, Costs.of(lines))
    assert (found["effort_recall"], found["false_alarms"]) == (1 / 3, 1)


def test_releases_are_averaged_within_their_project_beside_the_baselines(labelled, saved, tmp_path):
    for seed, name in enumerate(("ant-1.3", "ant-1.4", "e-learning")):
        saved(labelled(seed=seed), name)
    done = evaluate(tmp_path, ["blend", "cla"])
    first, second, third = done.results.filter(method="blend")["auc"]
    assert done.summary["method"].to_list() == ["blend", "cla", "largest-first", "smallest-first"]
    assert done.summary["auc"][0] == pytest.approx(((first + second) / 2 + third) / 2)
    assert [project_of(name) for name in ("groovy-1_6_BETA_1", "xerces-init", "KC1")] == ["groovy", "xerces", "KC1"]


def test_wins_and_wilcoxon_tests_favour_fewer_false_alarms():
    values = {"a": [2.0, 4, 6, 8, 10, 12, 7], "b": [1.0, 2, 3, 4, 5, 6, 7]}
    rows = [
        {"project": str(i), "method": m} | dict.fromkeys(MEASURES, v) for m in values for i, v in enumerate(values[m])
    ]
    tests = compare_methods(pl.DataFrame(rows)).select("measure", "wins", "ties", "losses", "p", "rank_biserial").rows()
    assert ("auc", 6, 1, 0, 2 / 64, 1) in tests
    assert ("false_alarms", 0, 1, 6, 2 / 64, -1) in tests


def test_an_outside_score_is_measured_and_no_method_sees_it(labelled, saved):
    table = labelled()
    plain = evaluate(saved(table), "cla").results
    done = evaluate(
        saved(table.with_columns(bugs=pl.col("bug") * 0.9, x=pl.col("bug"))), "cla", score_columns=["bugs", "x"]
    )
    assert done.results["auc"][:3].to_list() == [plain["auc"][0], pytest.approx(1), pytest.approx(1)]


def test_unknown_and_revealed_labels_are_not_measured(labelled, saved):
    table = labelled(100).with_columns(bug=pl.when(pl.int_range(100) >= 10).then("bug"))
    results = evaluate(saved(table), "seeded", reveal=20).results
    assert results.select("rows", "labelled").unique().rows() == [(100, 70)]


def test_a_degenerate_table_is_pointed_out(labelled, saved):
    row = evaluate(saved(labelled().with_columns(bug=0))).results.row(0, named=True)
    assert (row["auc"], row["note"]) == (None, "no row is defective")


def test_a_method_that_cannot_take_one_table_still_runs_on_the_rest(labelled, saved):
    static = saved(labelled().drop("commits"), "static")
    results = evaluate([static, saved(labelled())], "churn").results.filter(method="churn")
    assert results["auc"].is_null().to_list() == [True, False]
    with pytest.raises(RiftmapError, match="churn ran on no table"):
        evaluate(static, "churn")
    with pytest.raises(RiftmapError, match="no labels"):
        evaluate(saved(labelled().drop("bug")))


def test_the_paper_is_rerun_beside_its_published_figures(labelled, saved, tmp_path):
    saved(labelled(12), "ant-1.7")
    with pytest.raises(RiftmapError, match="lacks e-learning"):
        rerun_paper(tmp_path)
    for name in PAPER:
        saved(labelled(12), name)
    ant = rerun_paper(tmp_path).results.filter(dataset="ant-1.7").select("method", "published_accuracy")
    assert ant.rows()[:2] == [("kmeans/ck+inheritance", 0.56), ("kmeans/ck", 0.54)]


def test_a_name_stays_text_in_the_plots(labelled, saved, tmp_path, cli):
    table, plot = saved(labelled().with_columns(pl.col("loc").alias("<script>&"))), tmp_path / "plots.svg"
    done = cli("evaluate", table, "--score-column", "<script>&", "--effort", "--plot", plot)
    assert "blend by effort" in done.stdout
    assert "column <script>&" in ElementTree.parse(plot).getroot().itertext()


def test_history_can_be_hidden_from_the_methods(labelled, saved):
    hidden = evaluate(saved(labelled()), history=False).results
    assert hidden.equals(evaluate(saved(labelled().drop("commits"))).results)


def test_all_methods_are_those_that_a_table_allows(labelled, saved, caplog):
    table = saved(labelled(40).select("loc", "wmc", "cbo", "bug"))
    with caplog.at_level("INFO"):
        results = evaluate(table, "all", effort=True).results
    assert {name.removesuffix(" by effort") for name in results["method"]} == set(METHODS) - {"churn", "seeded"}
    assert results["auc"].null_count() == 0
    assert "Left out churn" in caplog.text
    with pytest.raises(RiftmapError, match="churn ran on no table"):
        evaluate(table, ["all", "churn"])
    with pytest.raises(RiftmapError, match="no metric 'nonsense'"):
        evaluate(table, "all", metrics="nonsense")


def test_a_stray_file_in_a_folder_is_named_and_stops_nothing(labelled, saved, tmp_path, caplog):
    evaluate(saved(labelled(), "good")).results.write_csv(tmp_path / "results.csv")
    strays = {
        "notes.csv": "who,what\nAda,tea\n",
        "empty.csv": "",
        "sizes.csv": "loc\n1\n",
        "odd.csv": "loc,bug\n1,eh\n",
    }
    for name, text in strays.items():
        (tmp_path / name).write_text(text)
    assert set(evaluate(tmp_path).results["dataset"]) == {"good"}
    assert [name for name in (*strays, "results.csv") if f"Left out: {tmp_path / name}" not in caplog.text] == []
    with pytest.raises(RiftmapError, match=r"odd\.csv: 'eh' in the column 'bug'"):
        evaluate([tmp_path, tmp_path / "odd.csv"])
