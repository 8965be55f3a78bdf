"""`at` reads the code, the configuration and the history of a revision."""

import shutil

import pytest

import riftmap
from riftmap import Analysis, RiftmapError

THEN = {
    "riftmap.toml": 'exclude = ["skipped.py"]\n',
    "skipped.py": "class Skipped: pass\n",
    "gone/deep/a.py": "import b\nclass A: x = b.B\n",
    "gone/deep/b.py": "import a\nclass B: x = a.A\n",
    "kept.py": "class Kept:\n    def f(self): pass\n",
    "table.csv": "name,loc\na,1\n",
}


@pytest.fixture
def root(project, commit, tmp_path):
    root = project(THEN)
    commit(root, "then")
    shutil.copytree(root, tmp_path / "copy" / root.name)
    shutil.rmtree(root / "gone")
    (root / "riftmap.toml").unlink()
    (root / "kept.py").write_text("class Later: pass\n")
    commit(root, "now", "2024-05-01")
    (root / "dirty.py").write_text("class Dirty: pass\n")
    return root


@pytest.mark.parametrize("at", ["then", "HEAD~1", "2024-03-01"])
@pytest.mark.parametrize("path", ["", "gone/deep", "gone/deep/a.py", "kept.py"])
def test_a_revision_gives_the_report_that_its_checkout_gave(root, tmp_path, at, path):
    checkout = Analysis(tmp_path / "copy" / root.name / path, workers=1)
    assert Analysis(root / path, at=at, workers=1).report() == checkout.report()


@pytest.mark.parametrize(
    "command", ["metrics", "deps", "files", "modules", "cycles", "risk", "compare", "check", "explain", "report"]
)
def test_a_command_reads_a_folder_that_is_gone(root, tmp_path, cli, command):
    more = {"explain": ["A"], "report": ["--format", "md"]}.get(command, [])
    then = cli(command, "gone", *more, "--at", "then", cwd=root)
    checkout = cli(command, "gone", *more, cwd=tmp_path / "copy" / root.name)
    assert then.returncode in (0, 1), then.stderr
    assert (then.returncode, then.stdout) == (checkout.returncode, checkout.stdout)


def test_a_name_is_resolved_once(root, commit):
    analysis = Analysis(root, at="HEAD", workers=1)
    commit(root, "later", "2024-06-01")
    assert "dirty.Dirty" not in analysis.metrics()["name"]
    assert "dirty.Dirty" in analysis.refreshed().metrics()["name"]


def test_the_gate_takes_the_revisions_baseline_and_change(project, commit):
    root = project({"a.py": "import b\n", "b.py": "import a\n", "c.py": "class C:\n    x = 1\n"})
    commit(root, "start")
    riftmap.check(root, update_baseline=True, workers=1)
    (root / "c.py").rename(root / "d.py")
    (root / "e.py").write_text("import a\n")
    commit(root, "accepted")
    (root / "f.py").write_text("import a\n")
    commit(root, "later")
    assert not riftmap.check(root, at="start", workers=1).passed
    verdict = riftmap.check(root, at="accepted", since="start", baseline_from="HEAD", workers=1)
    assert verdict.passed
    assert verdict.change.files == ("d.py", "e.py")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("risk table.csv --at then", "not source code"),
        ("modules kept.py --input-format rsf --at then", "not source code"),
        ("check . --update-baseline --at then", "Drop --at, or --update-baseline"),
        ("metrics gone --at now", "gone does not exist at now"),
        ("metrics dirty.py --at now", "dirty.py does not exist at now"),
        ("metrics . --at never", "no revision 'never'"),
        ("metrics . --at 2020-01-01", "history starts after"),
        ("report result.json --at then", "not source code"),
        ("datasets --at then", "Only --build"),
    ],
)
def test_what_has_no_revision_is_refused(root, cli, arguments, message):
    done = cli(*arguments.split(), cwd=root)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_folder_outside_git_has_no_revision(project):
    with pytest.raises(RiftmapError, match="not in a git working tree"):
        Analysis(project({"a.py": ""}), at="HEAD")
