"""Each function and class has the history of its own lines."""

import random
import re

import pytest
from clones import Clone

from riftmap import Analysis
from riftmap.git import commits
from riftmap.git.diffs import Hunk, parse_patch
from riftmap.git.log import UnreadableLog


def function(name, *values):
    body = "".join(f"    {name}_{place} = {value}\n" for place, value in enumerate(values))
    return f"def {name}():\n{body}    return {name}\n"


def module(**functions):
    return "\n\n".join(function(name, *values) for name, values in functions.items())


def history(root, *columns, level="function", **options):
    rows = Analysis(root, workers=1, **options).history(level).select("name", *columns).rows()
    return {name.rpartition(".")[2]: values[0] if len(values) == 1 else tuple(values) for name, *values in rows}


def test_a_function_has_its_own_changes_fixes_and_age(clone):
    clone.commit({"m.py": module(a=[1, 2], b=[1, 2])})
    first = clone.commit({"m.py": module(a=[1, 3], b=[1, 2])}, "Fix the sum", days=10)
    clone.commit({"m.py": module(a=[1, 3], b=[1, 2], c=[1])}, days=10)
    clone.commit({"README": "x"}, days=5)
    assert history(clone.root, "changes", "fixes", "age_days") == {"a": (2, 1, 25), "b": (1, 0, 25), "c": (1, 0, 5)}
    assert history(clone.root, "last_fixes")["a"] == [{"commit": first, "date": "2020-09-24"}]


def test_a_deletion_inside_a_function_is_a_change_of_it(clone):
    clone.commit({"m.py": module(a=[1, 2, 3], b=[1])})
    fix = clone.commit({"m.py": module(a=[1, 2, 3], b=[1]).replace("    a_1 = 2\n", "")}, "Fix a crash")
    assert history(clone.root, "last_fixes") == {"a": [{"commit": fix, "date": "2020-09-15"}], "b": []}


def test_a_fix_that_adds_a_function_is_no_fix_of_it(clone):
    clone.commit({"m.py": module(a=[1])})
    clone.commit({"m.py": module(a=[2], helper=[1])}, "Fix a crash")
    assert history(clone.root, "changes", "fixes") == {"a": (2, 1), "helper": (1, 0)}


def test_a_class_is_not_blamed_for_the_fixes_of_its_file(clone):
    def classes(version):
        return f"class Calm:\n    x = 1\n\n\nclass Busy:\n    y = {version}\n\n\nLIMIT = 1\n"

    for version in range(4):
        clone.commit({"m.py": classes(version)}, "Fix a crash")
    assert history(clone.root, "fixes", level="class") == {"m": 0, "Calm": 0, "Busy": 3}
    reasons = dict(Analysis(clone.root, workers=1).risk().select("name", "reasons").rows())
    assert "fixed 3 times in a year" in reasons["m.Busy"]
    assert not any("fixed" in reason or "changed" in reason for reason in reasons["m.Calm"])


def test_lines_are_followed_through_a_rename_and_a_merge(clone):
    clone.commit({"m.py": module(a=range(9), b=range(9))})
    clone.git("branch", "side")
    clone.commit({"m.py": None, "n.py": module(new=[1], a=range(9), b=range(9))})
    clone.git("checkout", "-q", "side")
    clone.commit({"m.py": module(a=range(9), b=[*range(8), 0])}, "Fix the end")
    clone.git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-edit", "side")
    assert history(clone.root, "changes", "fixes") == {"new": (1, 0), "a": (1, 0), "b": (2, 1)}


def test_a_cherry_pick_that_is_merged_back_is_one_fix(clone):
    clone.commit({"m.py": module(a=[1, 2], b=range(9))})
    clone.git("branch", "release")
    fix = clone.commit({"m.py": module(a=[1, 3], b=range(9))}, "Fix a crash")
    clone.commit({"m.py": module(a=[1, 3], b=[*range(8), 0])})
    clone.git("checkout", "-q", "release")
    clone.commit({"m.py": module(a=[1, 2], b=[9, *range(1, 9)])})
    clone.git("cherry-pick", fix)
    clone.git("checkout", "-q", "main")
    clone.git("merge", "-q", "--no-edit", "release")
    assert history(clone.root, "fixes") == {"a": 1, "b": 0}
    assert Analysis(clone.root, workers=1).file_history()["fixes"].to_list() == [1]


@pytest.mark.parametrize(("lines", "fixes"), [(10, 3), (80, 0)])
def test_what_is_left_of_a_large_removal_does_not_inherit_its_fixes(clone, lines, fixes):
    values = list(range(lines))
    clone.commit({"m.py": module(kept=[1], gone=values)})
    for version in (1, 2):
        values[5] = -version
        clone.commit({"m.py": module(kept=[1], gone=values)}, "Fix a crash")
    clone.commit({"m.py": module(kept=[1], gone=values).replace("    gone_7 = 7\n", "")}, "Fix by a deletion")
    clone.commit({"m.py": "def kept():\n    kept_0 = 1\n    return None\n"})
    assert history(clone.root, "fixes") == {"kept": fixes}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_uncommitted_edits_do_not_hand_a_history_to_the_neighbour(clone, line_end):
    clone.commit({"m.py": module(a=[1, 2], b=[1, 2])})
    clone.commit({"m.py": module(a=[1, 2], b=[1, 3])}, "Fix a crash")
    edited = module(top=[1, 2], a=[1, 2], between=[1], b=[1, 4, 5])
    clone.write({"m.py": edited.replace("\n", line_end), "untracked.py": module(other=[1])})
    expected = {"top": (0, 0), "a": (1, 0), "between": (0, 0), "b": (2, 1), "other": (0, 0)}
    assert history(clone.root, "changes", "fixes") == expected


def test_what_is_older_than_a_shallow_clone_has_no_age(clone, tmp_path):
    clone.commit({"m.py": module(a=[1, 2])})
    clone.commit({"m.py": module(a=[1, 3])})
    clone.commit({"m.py": module(a=[1, 4], b=[1])}, "Fix a crash")
    shallow = clone.copy(tmp_path / "shallow", "--depth=2")
    assert history(shallow.root, "fixes", "age_days") == {"a": (1, None), "b": (0, 0)}


def test_a_partial_clone_makes_no_claim_about_functions(clone, tmp_path):
    for version in range(3):
        clone.commit({"m.py": module(a=[version], b=[1])}, "Fix a crash")
    partial = clone.copy(tmp_path / "partial", "--filter=blob:none")
    analysis = Analysis(partial.root, workers=1)
    assert analysis.history().is_empty()
    assert analysis.risk(level="function")["fixes"].to_list() == [None, None]
    assert analysis.file_history()["fixes"].to_list() == [2]


def test_only_new_commits_are_read_and_the_result_is_that_of_a_fresh_reading(clone, monkeypatch):
    for version in range(4):
        clone.commit({"m.py": module(a=[version], b=[1]), "n.py": module(c=[version])}, "Fix a crash")
    history(clone.root, "changes")
    clone.commit({"m.py": module(a=[3], b=[2])})
    compared = []
    compare = commits.differences
    monkeypatch.setattr(commits, "differences", lambda git, pairs: compared.extend(pairs) or compare(git, pairs))
    extended = history(clone.root, "changes", "fixes")
    assert len(compared) == 1
    assert extended == history(clone.root, "changes", "fixes", cache=False) == {"a": (4, 3), "b": (2, 0), "c": (4, 3)}


@pytest.mark.parametrize("seed", range(6))
def test_the_changes_of_a_function_are_those_that_git_log_finds_for_its_lines(tmp_path, seed):
    chance = random.Random(seed)
    clone = Clone(tmp_path / "clone")
    bodies = {name: [f"    {name}_{line} = 0\n" for line in range(4)] for name in "abcd"}
    for version in range(12):
        for name in chance.sample(sorted(bodies), 2):
            body = bodies[name]
            start = chance.randrange(len(body))
            fresh = [f"    {name}_{version}_{line} = 1\n" for line in range(chance.randrange(3))]
            body[start : start + chance.randrange(2)] = fresh
        functions = (f"def {name}():\n{''.join(body)}    return {name}\n" for name, body in bodies.items())
        clone.commit({"m.py": "".join(functions)})
    for name, (line, end_line, changes) in history(clone.root, "line", "end_line", "changes").items():
        log = clone.git("log", "--format=commit %H", f"-L{line},{end_line}:m.py")
        assert changes == len(re.findall(r"^commit ", log, re.MULTILINE)), name


def test_a_line_of_a_file_cannot_pose_as_the_head_of_a_hunk():
    patch = b"diff --git a/1 b/1\n@@ -3 +3,2 @@ def f\n-@@ -9 +9 @@\n+diff --git a/0 b/0\n+x\n@@ -7,0 +9 @@\n+ \n"
    first, second = parse_patch(patch, 2)
    assert (first.added, second.added, second.deleted) == (0, 2, 1)
    assert list(second.unpacked()) == [Hunk(3, 1, 3, 2, False), Hunk(8, 0, 9, 1, True)]
    with pytest.raises(UnreadableLog):
        parse_patch(patch, 1)
