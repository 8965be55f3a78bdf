"""Frames in place of table files, and functions in place of named methods."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from made_tables import project_frame

import riftmap
from riftmap import Analysis, RiftmapError


def as_pandas(frame):
    return pd.DataFrame(frame.to_dict(as_series=False))


@pytest.fixture(params=[pl.DataFrame.clone, pl.DataFrame.lazy, as_pandas, lambda f: as_pandas(f).convert_dtypes()])
def convert(request):
    return request.param


def test_a_frame_is_read_as_its_file_is(convert, tmp_path):
    frame = pl.DataFrame(
        {
            "id": [1, 2, 3],
            "Class": ["a", "b", "c"],
            "CountLineCode": [10, None, 30],
            "CBO": [1.5, float("nan"), 3.0],
            "wmc": ["1", "?", "3"],
            "isDefective": [True, False, None],
        }
    )
    frame.write_csv(tmp_path / "table.csv")
    read = Analysis(convert(frame)).table()
    saved = Analysis(tmp_path / "table.csv").table()
    assert (read.name, read.columns, read.labels.to_list()) == (saved.name, saved.columns, [True, False, None])
    assert read.metrics.equals(saved.metrics)
    assert read.rows.equals(saved.rows)


def test_every_workflow_takes_frames(convert, tmp_path):
    frames = {f"p-1.{number}": project_frame(number) for number in range(2)}
    for name, frame in frames.items():
        frame.write_csv(tmp_path / f"{name}.csv")
    given = {name: convert(frame) for name, frame in frames.items()}
    first = Analysis(given["p-1.0"])
    assert first.risk().equals(Analysis(tmp_path / "p-1.0.csv").risk())
    assert first.similar(given)["dataset"].to_list() == ["p-1.0", "p-1.1"]
    assert first.similar(given["p-1.1"])["dataset"].to_list() == ["table"]
    assert riftmap.evaluate(given).results.equals(riftmap.evaluate(tmp_path).results)
    assert riftmap.similarity_matrix(given).equals(riftmap.similarity_matrix(tmp_path))
    assert riftmap.build_catalogue(given, tmp_path / "own.catalogue")["dataset"].to_list() == list(frames)


def test_each_frame_of_a_list_is_a_project_of_its_own():
    assert riftmap.evaluate([project_frame(0), project_frame(1)]).results["project"].n_unique() == 2


@pytest.mark.parametrize("index_name", [None, "module"])
def test_a_pandas_index_names_the_rows_and_later_changes_do_not_count(index_name):
    frame = pd.DataFrame({"loc": [1.0, 2.0], "defects": [b"N", b"Y"]}, index=pd.Index(["a", "b"], name=index_name))
    analysis = Analysis(frame)
    frame.loc["a", "loc"] = 9
    table = analysis.table()
    assert table.rows["name"].to_list() == ["a", "b"]
    assert table.metrics["loc"].to_list() == [1, 2]
    assert table.labels.to_list() == [False, True]


def test_riftmaps_own_frames_are_tables(project):
    code = Analysis(project({"a.py": "class A:\n    def f(self): pass\nclass B(A): pass\n"}), workers=1)
    assert Analysis(code.metrics()).table().metrics["wmc"].sum() == 1
    assert "reasons" not in Analysis(code.risk()).table().metrics


def test_compare_takes_pandas():
    assignment = pd.DataFrame({"name": ["a", "b", "c"], "module": [1, 1, 2]})
    assert riftmap.compare(assignment, assignment).differences.is_empty()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Analysis(pl.DataFrame()), "no columns"),
        (lambda: Analysis(pd.DataFrame({"loc": []})).table(), "no rows"),
        (lambda: Analysis(pd.DataFrame(np.ones((3, 3)))).table(), "no header"),
        (lambda: Analysis(np.ones((3, 3))), "Give a path, or a Polars or pandas frame"),
        (lambda: Analysis(project_frame(0)).metrics(), "not source code"),
        (lambda: Analysis(project_frame(0)).modules(), "no modules"),
        (lambda: Analysis(project_frame(0), at="HEAD"), "not source code"),
        (lambda: riftmap.batch([project_frame(0)]), "Give paths"),
    ],
)
def test_what_a_frame_cannot_do_is_refused(ask, message):
    with pytest.raises(RiftmapError, match=message):
        ask()


def test_a_function_sees_only_metrics_and_is_measured_like_a_column_of_scores():
    seen = []

    def coupling(metrics):
        seen.extend(metrics.columns)
        return metrics["cbo"]

    frame = project_frame(0).with_columns(theirs=pl.col("cbo"))
    results = riftmap.evaluate(frame, [coupling, "blend"], score_columns="theirs").results
    assert results["method"].to_list() == ["coupling", "blend", "column theirs", "largest-first", "smallest-first"]
    assert results.drop("method").row(0) == results.drop("method").row(2)
    assert seen == Analysis(project_frame(0)).table().metrics.columns


def test_functions_get_distinct_names_and_may_answer_in_any_array():
    def blend(metrics):
        return metrics.select("cbo")

    methods = [lambda m: m["cbo"].to_numpy(), lambda m: m["cbo"].to_list(), lambda _: pl.col("cbo"), blend]
    results = riftmap.evaluate(project_frame(0), methods).results.head(4)
    assert results["method"].to_list() == ["lambda", "lambda 2", "lambda 3", "blend 2"]
    assert results["auc"].n_unique() == 1


def test_a_table_without_the_functions_metric_gets_a_note():
    tables = {"with": project_frame(0), "without": project_frame(1).drop("cbo")}
    notes = riftmap.evaluate(tables, lambda metrics: metrics["cbo"]).results.filter(method="lambda")["note"]
    assert "cbo" in notes[1]


@pytest.mark.parametrize("method", [lambda _: [1, 2], lambda _: None, lambda metrics: ["x"] * metrics.height])
def test_a_function_without_a_score_for_each_row_is_refused(method):
    with pytest.raises(RiftmapError, match="one number for each"):
        riftmap.evaluate(project_frame(0), method)
