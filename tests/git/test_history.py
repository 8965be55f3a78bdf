import polars as pl
import pytest
from clones import java
from hypothesis import given
from hypothesis import strategies as st

from riftmap.git import history as reader
from riftmap.git import log
from riftmap.git.intent import is_fix, is_mechanical
from riftmap.git.lineage import trace
from riftmap.git.repository import Repository
from riftmap.metrics.history import file_figures
from riftmap.support.cache import Cache


def figures(folder, *files, at=None):
    repository = Repository.around(folder)
    history = reader.read_history(repository, files, Cache(), at)
    return file_figures(history, pl.Series(files), repository.folder).to_dict(as_series=False)


def test_changes_fixes_authors_and_age_are_counted_from_the_analysed_commit(clone):
    clone.commit({"A.java": java("A")})
    clone.commit({"A.java": java("A", version=1)}, "Fix a crash", days=1200)
    clone.commit({"A.java": java("A", version=2)}, "Fix the sum", days=400, author="Bo <bo@example.org>")
    clone.commit({"README": "x"}, days=10)
    found = figures(clone.root, "A.java", "Untracked.java")
    assert found.pop("recent_churn") == [pytest.approx(1.289, abs=0.001), 0]
    assert {name: values[0] for name, values in found.items()} == {
        "file": "A.java",
        "changes": 2,
        "changes_last_year": 1,
        "fixes": 2,
        "fixes_last_year": 1,
        "authors": 2,
        "days_since_change": 10,
    }


def test_a_file_keeps_its_history_when_it_moves_into_the_analysed_folder(clone):
    clone.commit({"old/A.java": java("A", 9)})
    clone.commit({"old/A.java": java("A", 9, version=1)})
    clone.commit({"old/A.java": None, "new/A.java": java("A", 9, version=1)})
    clone.commit({"new/A.java": None, "new/B.java": java("A", 9, version=2)})
    clone.commit({"new/A.java": "class Other {}"})
    assert figures(clone.root / "new", "B.java", "A.java")["changes"] == [3, 1]


def test_an_edit_on_a_side_branch_follows_the_rename_on_main(clone):
    clone.commit({"A.java": java("A", 9)})
    clone.git("branch", "side")
    clone.commit({"A.java": None, "B.java": java("A", 9)})
    clone.git("checkout", "-q", "side")
    clone.commit({"A.java": java("A", 9, version=1)})
    clone.git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-edit", "side")
    assert figures(clone.root, "B.java")["changes"] == [2]


def test_the_mailmap_joins_authors_but_a_later_one_does_not_reach_back(clone):
    clone.commit({"A.java": java("A")})
    then = clone.commit({"A.java": java("A", version=1)}, author="Countess <al@example.org>")
    assert figures(clone.root, "A.java")["authors"] == [2]
    clone.commit({".mailmap": "Ada <ada@example.org> <al@example.org>\n"})
    assert figures(clone.root, "A.java")["authors"] == [1]
    assert figures(clone.root, "A.java", at=then)["authors"] == [2]


def test_bots_formatting_and_ignored_revisions_create_no_risk(clone):
    clone.commit({"A.java": java("A"), "B.java": java("B")})
    clone.commit({"A.java": java("A").replace("    ", "\t").replace("\n", "\r\n\r\n")}, "Tidy")
    clone.commit({"A.java": java("A", version=1)}, author="helper[bot] <1@example.org>")
    clone.commit({"A.java": java("A", version=2)}, "Reformat everything")
    listed = clone.commit({"A.java": java("A", version=3)})
    assert figures(clone.root, "A.java")["changes"] == [2]
    clone.write({".git-blame-ignore-revs": f"# A new style\n{listed.upper()}  # this one\n"})
    first, second = figures(clone.root, "A.java", "B.java")["recent_churn"]
    assert first == second


def test_a_squashed_feature_counts_in_full_and_a_sweep_for_less(clone):
    names = [f"F{number}" for number in range(80)]
    clone.commit({"Alone.java": java("Alone")})
    clone.commit({f"{name}.java": java(name) for name in names}, days=0)
    alone, squashed = figures(clone.root, "Alone.java", "F0.java")["recent_churn"]
    assert squashed == alone
    clone.commit({"Alone.java": java("Alone", version=1)}, days=0)
    clone.commit({f"{name}.java": java(name, version=1) for name in names}, days=0)
    edited, swept = figures(clone.root, "Alone.java", "F0.java")["recent_churn"]
    assert swept - squashed == pytest.approx((edited - alone) / 2)


def test_the_cut_of_a_shallow_clone_is_no_change(clone, tmp_path):
    clone.commit({"A.java": java("A"), "B.java": java("B")})
    for version in (1, 2):
        clone.commit({"A.java": java("A", version=version)})
    shallow = clone.copy(tmp_path / "shallow", "--depth=2")
    assert figures(shallow.root, "A.java", "B.java")["changes"] == [1, 0]
    assert "shallow" in reader.read_history(Repository.around(shallow.root), ["A.java"], Cache()).note
    shallow.git("fetch", "-q", "--unshallow")
    assert figures(shallow.root, "A.java", "B.java")["changes"] == [3, 1]


def test_a_wrong_date_hides_no_earlier_commit(clone, monkeypatch):
    monkeypatch.setattr(reader, "MIN_COMMITS", 1)
    for version, days in enumerate((1, -9000, 9001)):
        clone.commit({"A.java": java("A", version=version)}, days=days)
    assert figures(clone.root, "A.java")["changes"] == [2]


def test_the_cache_gives_the_same_history_until_there_is_a_new_commit(clone, monkeypatch):
    clone.commit({"A.java": java("A")})
    cold = figures(clone.root, "A.java")
    with monkeypatch.context() as patch:
        patch.delattr(reader, "_read")
        assert figures(clone.root, "A.java") == cold
    clone.commit({"A.java": java("A", version=1)})
    assert figures(clone.root, "A.java")["changes"] == [2]


def test_a_repository_without_commits_has_no_history(clone):
    assert figures(clone.root, "A.java")["changes"] == [0]


def test_names_and_messages_cannot_pose_as_records(clone):
    names = ("\x01abc.java", ":100644 100644 a b M.java", "1\t2\t.java", "\n:é.java")
    clone.commit(dict.fromkeys(names, "a\n"), "\x01abc\n\n:100644 100644 a b M\n1\t2\tx")
    assert figures(clone.root, *names)["changes"] == [1, 1, 1, 1]


PIECES = [b"\x01id", b"7", b"a", b"", b"\n:1 1 a b M", b":1 1 a b R9", b":1 1 a b A", b"1\t2\ta", b"-\t-\t", b"\xff"]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_output_parses_to_edits_of_known_commits(pieces):
    found = list(log.parse_log(b"\0".join([b"\x01id", b"7", b"n", b"e", b"m", *pieces])))
    commits, edits, _ = trace(found, (), is_fix, has_lines=False)
    assert commits.height == len(found)
    assert (edits["commit"] < commits.height).all()


@pytest.mark.parametrize(
    ("message", "fix", "mechanical"),
    [
        ("Fixed #123 -- Kept the order of filters.", True, False),
        ("fix(editor): keep the selection", True, False),
        ("Keep the order\n\nPR: 1234", True, False),
        ("Fix date formatting", True, False),
        ("Fix black screen with black bars", True, False),
        ("Format dates in the user's locale", False, False),
        ("Add a prefix to debug fixtures", False, False),
        ("Fix typo", False, False),
        ("Fix formatting", False, True),
        ("style: sort members", False, True),
        ("Refs #33476 -- Reformatted code with Black.", False, True),
        ("Run clang-format on everything", False, True),
        ("chore: format code (#12)", False, True),
        ("Update copyright years", False, True),
    ],
)
def test_a_message_tells_fixes_and_formatting(message, fix, mechanical):
    formatting = is_mechanical("Abbot Talbot", "talbot@example.org", message)
    assert (is_fix(message) and not formatting, formatting) == (fix, mechanical)
