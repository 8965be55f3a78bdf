import pytest
from clones import Clone, java

from riftmap import RiftmapError, backtest

BUSY = [f"C{number}" for number in range(6)]


@pytest.fixture
def clone(tmp_path):
    """Six of twenty equal classes change before v1, and are fixed twice each after it."""
    clone = Clone(tmp_path / "clone")
    clone.commit({f"src/C{number}.java": java(f"C{number}") for number in range(20)})
    clone.commit({f"src/{name}.java": java(name, version=1) for name in BUSY})
    clone.git("tag", "v1")
    clone.commit({"src/C0.java": None, "src/moved/C0.java": java("C0", version=1)}, "Move")
    for version in (2, 3):
        for name in BUSY:
            path = "src/moved/C0.java" if name == "C0" else f"src/{name}.java"
            clone.commit({path: java(name, version=version)}, "Fix a crash")
    clone.commit({"src/C9.java": java("C9", version=1)}, "ABC-12 Add a feature")
    return clone


def test_later_fixes_label_files_under_their_old_names(clone):
    clone.write({"src/C1.java": "unsaved work"})
    done = backtest(clone.root / "src", "v1", workers=1)
    assert done.fixes == 12
    assert sorted(done.ranking.filter("defective")["file"]) == [f"{name}.java" for name in BUSY]
    aucs = dict(done.results.select("method", "auc").iter_rows())
    assert (aucs["blend"], aucs["size alone"], aucs["churn alone"]) == pytest.approx((1, 0.5, 1))
    assert clone.git("status", "--porcelain") == "M src/C1.java"


def test_later_commits_change_no_ranking(clone):
    before = backtest(clone.root, "v1", workers=1).ranking.drop("defective")
    ignored = clone.git("rev-parse", "v1")
    clone.commit({"src/C7.java": java("C7", 50, uses=["C8"]), "src/C8.java": None}, "Fix more", days=900)
    clone.commit({".git-blame-ignore-revs": ignored, ".gitignore": "C3.java", "riftmap.toml": 'exclude = ["C4.java"]'})
    assert backtest(clone.root, "v1", workers=1).ranking.drop("defective").equals(before)


def test_too_few_fixes_are_refused(clone):
    with pytest.raises(RiftmapError, match="Only 8 commits"):
        backtest(clone.root, "v1", until="HEAD~5", workers=1)


def test_a_pattern_says_what_a_fix_is(clone):
    assert backtest(clone.root, "v1", fix_pattern=r"crash|abc-\d+", workers=1).fixes == 13
    with pytest.raises(RiftmapError, match="no regular expression"):
        backtest(clone.root, "v1", fix_pattern="(")


def test_a_list_of_defective_classes_stands_in_for_the_fixes(clone, tmp_path, cli_rows):
    (tmp_path / "bugs.csv").write_text("name\n" + "".join(f"C{number}\n" for number in range(10, 15)))
    rows = cli_rows("backtest", clone.root, "--at", "v1", "--labels", tmp_path / "bugs.csv")
    assert rows.select("labelled", "defective").row(0) == (20, 5)
    assert rows["auc"][0] == pytest.approx(0.3)
