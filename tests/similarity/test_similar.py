from math import log
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_tables import METRICS, project_frame, save_project, table_of

import riftmap
from riftmap import Analysis, RiftmapError
from riftmap.api.inputs.folders import is_table_folder
from riftmap.similarity.comparing import associations
from riftmap.similarity.comparing.closeness import scale_of, similarity
from riftmap.similarity.comparing.profiles import profile
from riftmap.similarity.measures import MEASURES


@pytest.fixture
def folder(tmp_path):
    for number, name in enumerate(["ash-1.0", "birch-1.0", "cedar-1.0", "douglas-1.0"]):
        save_project(tmp_path / "tables" / f"{name}.csv", number)
    return tmp_path / "tables"


@pytest.fixture
def birch(tmp_path):
    return save_project(tmp_path / "query.csv", 1, seed=9)


@pytest.mark.parametrize("method", ["pairs", "parthasarathy", "li"])
def test_other_classes_of_a_project_find_that_project(folder, birch, method):
    assert Analysis(birch).similar(folder, method)["dataset"][0] == "birch-1.0"


@pytest.mark.parametrize("method", MEASURES)
def test_a_copy_has_a_similarity_of_one(tmp_path, birch, method):
    pl.read_csv(birch)[::-1, ::-1].write_csv(tmp_path / "copy.csv")
    assert Analysis(birch).similar(tmp_path / "copy.csv", method)["similarity"].to_list() == [1]


def test_only_the_same_project_is_close(folder, birch):
    assert Analysis(birch).similar(folder)["verdict"].to_list() == ["close", "distant", "distant", "distant"]


def test_the_user_is_told_when_nothing_is_close(folder, tmp_path, cli):
    done = cli("similar", save_project(tmp_path / "elm.csv", 77), "--to", folder)
    assert "Nothing is close" in done.stderr
    assert f"compared on {', '.join(sorted(METRICS))}." in done.stdout


def test_labels_change_no_default_similarity(folder, birch):
    assert Analysis(birch).similar(folder).equals(Analysis(birch).similar(folder, label_column="none"))


def test_only_shared_metrics_are_compared_and_too_few_are_refused(folder, birch, tmp_path):
    save_project(folder / "narrow.csv", 2, metrics=METRICS[:5])
    tiny = save_project(folder / "tiny.csv", 1, metrics=METRICS[:3])
    analysis = Analysis(birch)
    found = analysis.similar(folder)
    assert found.filter(dataset="narrow")["metrics_compared"].to_list() == [sorted(METRICS[:5])]
    assert "tiny" not in found["dataset"]
    assert "Not compared, for too few shared metrics: tiny." in analysis.similarity_notes(folder)
    with pytest.raises(RiftmapError, match="shares too few metrics"):
        analysis.similar(tiny)
    with pytest.raises(RiftmapError, match="has 9 rows"):
        Analysis(save_project(tmp_path / "few.csv", 1, rows=9)).similar(folder)


def test_a_distance_counts_for_less_on_few_metrics_and_where_projects_are_all_alike():
    usual, alike = scale_of(np.array([0.2, 0.3, 0.4] * 30)), scale_of(np.array([0.1, 0.15, 0.2] * 30))
    assert similarity(0.12, usual, 4) < similarity(0.12, usual, 13)
    assert similarity(0.12, alike, 13) < 0.5 < similarity(0.12, usual, 13)


def test_a_table_is_not_compared_with_itself_in_its_own_folder(folder, caplog):
    (folder / "notes.csv").write_text("who,what\nKim,this\n")
    assert sorted(Analysis(folder / "ash-1.0.csv").similar(folder)["dataset"]) == [
        "birch-1.0",
        "cedar-1.0",
        "douglas-1.0",
    ]
    assert "notes.csv has no usable metric" in caplog.text


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 2, 3, 4, None])] * 4), max_size=30))
def test_a_profile_counts_the_rows_in_every_two_bins(rows):
    rows = [(0, 0, 0, 0), (4, 4, 4, 4)] * 16 + rows
    table = table_of(dict(zip("abcd", map(list, zip(*rows, strict=True)), strict=True)))
    cuts = {"a": (1.0,), "b": (0.0, 2.0, 3.0), "c": (2.0,), "d": (1.0, 2.0)}
    expected = np.zeros((4, 4))
    for _, b, _, d in rows:
        if b is not None and d is not None:
            expected[np.searchsorted(cuts["b"], b), np.searchsorted(cuts["d"], d)] += 1
    supports = profile(table, cuts).supports(["b", "d", "z"])
    assert supports[0] == pytest.approx(expected.ravel() / expected.sum())
    assert np.isnan(supports[1:]).all()


def test_the_measures_on_itemsets_follow_their_formulas():
    a, b, ab, c = map(frozenset, ("a", "b", "ab", "c"))
    ours, theirs = {a: 0.8, b: 0.6, ab: 0.5}, {a: 0.5, c: 0.4}
    assert associations.agreement(ours, theirs, 1) == pytest.approx(0.7 / 4)
    assert associations.agreement(ours, theirs, 5) == 0
    assert associations.maximal(ours) == {ab: 0.5}
    assert associations.information({ab: 0.5}, theirs) == pytest.approx(0.5 * log(1.5) * 0.5)


def test_with_too_many_itemsets_both_sides_are_cut_at_one_support(folder, birch, monkeypatch):
    monkeypatch.setattr(associations, "MAX_ITEMSETS", 10)
    assert Analysis(birch).similar(folder, "parthasarathy")["min_support"].min() > 0.2


def test_the_overlap_ignores_units_and_gives_the_querys_support(tmp_path, birch):
    pl.read_csv(birch).with_columns(pl.col(METRICS) * 4).write_csv(tmp_path / "scaled.csv")
    analysis = Analysis(birch)
    row = analysis.similar(tmp_path / "scaled.csv", "overlap").row(0, named=True)
    rules = analysis.rules(bins="equal-width")
    assert row["similarity"] == 1
    assert (row["support"], row["confidence"]) == pytest.approx(
        (rules["support"].mean(), rules["confidence"].mean()), abs=1e-6
    )


def test_lessons_name_the_rows_that_match_and_take_one_release_of_a_project(folder, birch):
    save_project(folder / "birch-2.0.csv", 1, seed=2)
    lessons = Analysis(birch).lessons(folder, nearest=2)
    assert [name[:5] == "birch" for name in lessons["dataset"].unique(maintain_order=True)] == [True, False]
    query = pl.read_csv(birch).with_row_index("row", 1)
    for rule, matches, rows, names in lessons.select("rule", "matches", "rows", "names").rows():
        expected = query.sql(f"select * from self where {rule}")
        assert (matches, sorted(rows), set(names)) == (
            expected.height,
            expected["row"].to_list(),
            set(expected["name"]),
        )


def test_several_tables_give_a_symmetric_matrix_and_a_heat_map(folder, tmp_path, cli_rows):
    save_project(folder / "<b>&.csv", 1, metrics=METRICS[:3])
    matrix = cli_rows("similar", folder, "--heat-map", tmp_path / "map.svg")
    cells = matrix[1:, 2:].to_numpy()
    assert matrix["dataset"].to_list() == matrix.columns[1:]
    assert (cells == cells.T).all() and (cells.diagonal() == 1).all()
    assert matrix["<b>&"].count() == 0
    titles = [title.text for title in ElementTree.parse(tmp_path / "map.svg").iterfind(".//{*}title")]
    assert len(titles) == 25 and "<b>& and ash-1.0: too few shared metrics" in titles


def test_tables_of_one_name_stay_apart_in_a_matrix(tmp_path):
    paths = [save_project(tmp_path / str(number) / "class.csv", number) for number in (1, 2)]
    assert riftmap.similarity_matrix(paths).columns == ["dataset", "class (other)", "class (other) 2"]


def test_a_code_base_with_many_csv_fixtures_is_not_a_folder_of_tables(project):
    tables = {f"data/{at}.csv": "" for at in range(30)}
    assert is_table_folder(project(tables | {"plot.py": ""}, "study"))
    assert not is_table_folder(project(tables | {f"m{at}.py": "" for at in range(12)}, "code"))


def java_classes(root, seed, count=60):
    files = {}
    for at, (methods, fields, uses) in enumerate(project_frame(seed, rows=count).select("wmc", "noc", "ce").rows()):
        members = [f"public void m{number}() {{}}" for number in range(int(methods))]
        members += [f"private int f{number};" for number in range(int(fields))]
        members += [f"C{(at + step) % count} u{step};" for step in range(int(uses))]
        base = f"extends C{at - 1}" if at % (2 + seed) else ""
        files[f"{root}/s{seed}/C{at}.java"] = f"package s{seed}; class C{at} {base} {{ {' '.join(members)} }}"
    return files


def test_two_code_bases_are_compared_on_their_native_metrics(project):
    ours, same, other = (project(java_classes("src", seed), name) for seed, name in ((1, "a"), (1, "b"), (2, "c")))
    found = Analysis(ours).similar([other, same])
    assert found.select("dataset", "verdict").rows() == [("b", "close"), ("c", "distant")]
    assert "fields" in found["metrics_compared"][0]


def test_a_source_root_is_recognised_beside_other_code(project, tmp_path):
    core = Analysis(project(java_classes("src", 1), "core")).metrics("promise")
    core.write_csv(tmp_path / "core.csv")
    riftmap.build_catalogue(tmp_path / "core.csv", tmp_path / "own.catalogue")
    analysis = Analysis(project(java_classes("src", 1) | java_classes("contrib/x", 2, 90), "whole"))
    assert analysis.similar(tmp_path / "own.catalogue").select("verdict", "part").rows() == [("close", "src")]
    assert "is for the classes under src." in analysis.similarity_notes(tmp_path / "own.catalogue")[0]


def test_java_source_meets_the_built_in_catalogue_in_the_promise_dialect(project):
    analysis = Analysis(project(java_classes("src", 1)))
    found = analysis.similar().filter(family="jureczko")
    assert {"npm", "dam"} <= set(found["metrics_compared"][0])
    assert found["credit"][0] == "Jureczko and Madeyski, 2010"
    assert not any("nobody has tested" in note for note in analysis.similarity_notes())


def test_other_languages_are_told_what_a_match_means(project):
    classes = (
        f"class C{at}({f'C{at - 1}' if at % 3 else ''}):\n    x = 1\n"
        + "".join(f"    def m{number}(self): return C{number}()\n" for number in range(at % 5))
        for at in range(20)
    )
    notes = Analysis(project({"shapes.py": "".join(classes)})).similarity_notes()
    assert any("nobody has tested" in note for note in notes)
    assert any("only 20 rows" in note for note in notes)
