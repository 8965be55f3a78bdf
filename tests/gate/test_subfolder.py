"""Checking a folder of a project whose settings lie above it."""

import pytest
from gate_code import commit, entries, java

from riftmap import Analysis, RiftmapError, check

RULES = "exclude = 'web/old/'\n[[forbidden]]\nfrom = ['web', 'jobs']\nto = 'db/'\n"


@pytest.fixture
def root(project):
    code = java(web_Page="db.Store", web_old_Form="db.Store", jobs_Job="db.Store", db_Store="", web_new_View="")
    commit(root := project(code | {"riftmap.toml": RULES}))
    return root


def test_the_rules_above_apply_and_only_the_folder_is_judged(root):
    verdict = check(root / "web")
    assert entries(verdict.new) == ["forbidden: web.Page -> db.Store"]
    assert (verdict.files, verdict.new[0].place, verdict.folder) == (2, "web/Page.java:3", "")


def test_options_start_at_the_checked_folder(root):
    assert check(root / "web", exclude=["/Page.java"]).passed


@pytest.mark.parametrize("baseline_from", [None, "HEAD"])
def test_the_projects_baseline_applies(root, baseline_from):
    check(root, update_baseline=True)
    commit(root)
    verdict = check(root / "web", baseline_from=baseline_from)
    assert (verdict.passed, len(verdict.known), verdict.stale) == (True, 1, ())


def test_an_update_accepts_nothing_outside_the_folder_and_drops_nothing_there(root):
    check(root / "web", update_baseline=True)
    assert entries(check(root).new) == ["forbidden: jobs.Job -> db.Store"]
    check(root / "jobs", update_baseline=True)
    assert check(root).passed


def test_a_baseline_that_the_folder_already_had_still_holds(project):
    commit(root := project({f"src/{path}": text for path, text in java(p_A="p.B", p_B="p.A").items()}))
    check(root / "src", update_baseline=True)
    project({"riftmap.toml": "cycles = 'file'"})
    verdict = check(root / "src")
    assert (verdict.passed, len(verdict.known)) == (True, 2)


def test_the_baseline_of_a_wider_folder_is_refused(project):
    root = project(java(p_A="p.B", p_B="p.A", q_C=""))
    check(root, update_baseline=True)
    with pytest.raises(RiftmapError, match="was made for its own folder"):
        check(root / "q", baseline=root / "riftmap-baseline.json")


def test_every_command_reads_the_settings_above_unless_they_leave_the_folder_out(root):
    assert Analysis(root / "web").model().files["path"].to_list() == ["Page.java", "new/View.java"]
    assert Analysis(root / "web/old").model().files["path"].to_list() == ["Form.java"]


def test_the_search_ends_at_the_repositorys_root(project):
    outer = project({"riftmap.toml": "not TOML", "inner/a.py": ""})
    assert check(outer / "inner").passed
    commit(outer)
    with pytest.raises(RiftmapError, match=r"\.\./riftmap.toml is not valid TOML"):
        check(outer / "inner")
    commit(outer / "inner")
    assert check(outer / "inner").passed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".riftmap.toml", RULES),
        ("Riftmap.TOML", RULES),
        ("riftmap.toml.txt", RULES),
        ("rift-map.toml", RULES),
        ("riftmap.config.toml", RULES),
        ("riftmap.yml", "exclude:\n  - old\n"),
        ("riftmap.json", '{"exclude": ["old"]}'),
        (".riftmaprc", "cycles = file"),
        ("setup.cfg", "[riftmap]\nexclude = old"),
        ("pyproject.toml", "[riftmap]\nexclude = 'old'"),
        ("pyproject.toml", "[[tools.riftmap.layers]]\norder = []"),
        ("pyproject.toml", "[tool.RiftMap]"),
        ("pyproject.toml", "[tool.ritfmap]"),
    ],
)
def test_misnamed_settings_are_refused(project, name, text):
    with pytest.raises(RiftmapError, match=rf"{name}.*(riftmap\.toml|\[tool\.riftmap\])"):
        check(project({"a.py": "", name: text}))


def test_riftmaps_own_output_is_not_taken_for_settings(project, cli):
    root = project({"a.py": "class A: ...", "riftmap.py": "exclude = 1", "roadmap.toml": "include = 1"})
    assert cli("report", root, "-o", root / "riftmap.json").returncode == 0
    assert check(root).passed
