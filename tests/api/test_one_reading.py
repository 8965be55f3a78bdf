"""An analysis answers about one state of the code, whatever happens between two questions."""

import gc
import shutil
import weakref

import pytest

import riftmap
from riftmap import Analysis

FILES = {
    "shop/__init__.py": "",
    "shop/cart.py": "from shop import tax\n\nclass Cart:\n    def total(self):\n        return tax.rate()\n",
    "shop/tax.py": "def rate():\n    return 1\n",
    "shop/old.py": "from shop.cart import Cart\n\nclass Old(Cart):\n    pass\n",
    "tests/test_tax.py": "from shop.tax import rate\n\ndef test_rate():\n    assert rate()\n",
}


def answers(analysis):
    return {
        "report": riftmap.render_report(analysis.report(), "json"),
        "symbols": analysis.symbols().rows(),
        "history": analysis.file_history().rows(),
        "verdict": riftmap.render_verdict(riftmap.check(analysis), "json"),
        "function": riftmap.explain(analysis, "rate"),
        "config": analysis.config,
        "text": list(analysis.tree.read(["shop/tax.py", "shop/old.py"])),
    }


def change_everything(root, commit):
    (root / "shop/tax.py").write_text("from shop import cart\n\n\nclass Tax:\n    x = cart.Cart()\n")
    (root / "shop/old.py").unlink()
    (root / "shop/new.py").write_text("class New:\n    pass\n")
    (root / "riftmap.toml").write_text('exclude = ["shop/__init__.py"]\n')
    commit(root, "second", "2024-02-01")


@pytest.mark.parametrize("first", [Analysis.metrics, Analysis.config.fget, Analysis.tree.fget])
def test_edits_and_commits_after_the_first_question_change_no_answer(project, commit, first):
    root = project(FILES)
    commit(root, "first")
    expected = answers(Analysis(root, workers=1))
    analysis = Analysis(root, workers=1)
    first(analysis)
    change_everything(root, commit)
    assert answers(analysis) == expected


def test_a_refreshed_analysis_equals_a_new_one_and_parses_only_what_changed(project, commit):
    root = project(FILES)
    commit(root, "first")
    old = Analysis(root, workers=1, cache=False)
    before = old.metrics()
    change_everything(root, commit)
    fresh = old.refreshed()
    assert fresh.references().equals(Analysis(root, workers=1).references())
    assert sorted(fresh.snapshot.effort.parsed) == ["shop/new.py", "shop/tax.py"]
    assert fresh.config.exclude == ("shop/__init__.py",)
    assert fresh.file_history()["changes"].max() == 2
    assert old.metrics().equals(before)


def test_a_refreshed_analysis_lets_the_old_snapshot_go(project):
    analysis = Analysis(project(FILES), workers=1)
    analysis.metrics()
    old = weakref.ref(analysis.snapshot)
    analysis = analysis.refreshed()
    analysis.metrics()
    gc.collect()
    assert old() is None


def test_a_test_that_was_edited_later_does_not_join_the_older_product(project, caplog):
    root = project(FILES)
    analysis = Analysis(root, workers=1)
    analysis.metrics()
    (root / "tests/test_tax.py").write_text("def test_later():\n    pass\n")
    assert analysis.symbols(tests=True).filter(role="test").is_empty()
    assert "tests/test_tax.py, which changed" in caplog.text
    assert analysis.refreshed().symbols(tests=True)["name"].str.ends_with("test_later").any()


def test_check_and_explain_read_nothing_again(project):
    analysis = Analysis(project(FILES), workers=1, cache=False)
    analysis.model(words=True)
    parsed = list(analysis.snapshot.effort.parsed)
    shutil.rmtree(analysis.path / "shop")
    assert riftmap.check(analysis).files == 4
    assert riftmap.explain(analysis, "Cart").file == "shop/cart.py"
    assert analysis.snapshot.effort.parsed == [*parsed, "tests/test_tax.py"]


def test_an_updated_baseline_counts_for_the_same_analysis(project):
    analysis = Analysis(project({"a.py": "import b\n", "b.py": "import a\n"}), workers=1)
    assert not riftmap.check(analysis).passed
    riftmap.check(analysis, update_baseline=True)
    assert riftmap.check(analysis).passed


def test_a_trusted_configuration_leaves_the_analysis_as_it_was(project, commit):
    root = project({"a.py": "import b\n", "b.py": "import a\n"})
    commit(root, "first")
    (root / "riftmap.toml").write_text('exclude = ["b.py"]\n')
    analysis = Analysis(root, workers=1)
    assert not riftmap.check(analysis, baseline_from="first").passed
    assert analysis.config.exclude == ("b.py",)
    assert analysis.cycles() == ()


def test_an_analysis_takes_no_further_options(project):
    with pytest.raises(riftmap.RiftmapError, match="its own options"):
        riftmap.check(Analysis(project(FILES)), with_tests=True)


def test_a_table_file_is_read_once(tmp_path):
    (tmp_path / "t.csv").write_text("name,loc,cbo\na,1,2\nb,3,4\n")
    analysis = Analysis(tmp_path / "t.csv")
    analysis.table()
    (tmp_path / "t.csv").write_text("name,loc,cbo\nc,5,6\n")
    assert analysis.table(label_column="none").rows["name"].to_list() == ["a", "b"]
    assert analysis.refreshed().table().rows["name"].to_list() == ["c"]
