import pytest
from gate_code import commit, entries, git, java

from riftmap import RiftmapError, check

CHAIN = java(a_A="b.B", b_B="c.C", c_C="d.D", d_D="")
RULES = {"riftmap.toml": "[[forbidden]]\nfrom = 'a'\nto = 'd'"}


@pytest.fixture
def root(project):
    """A repository on a branch that has just parted from main."""
    root = project(CHAIN | RULES)
    check(root, update_baseline=True)
    commit(root)
    git(root, "switch", "-c", "work")
    return root


@pytest.mark.parametrize("committed", [False, True])
def test_the_edge_that_closed_a_cycle_is_at_fault_even_if_another_is_cheaper_to_cut(root, project, committed):
    project(java(d_D="a.A a.A a.A"))
    if committed:
        commit(root)
    new = check(root).new
    assert len(new) == 8
    assert [found.place for found in new if found.leading] == ["d/D.java:3", "d/D.java:3"]
    assert [step.source for step in new[0].chain] == ["a", "b", "c"]


@pytest.mark.parametrize("loosened", ["", "exclude = 'a/'", "not even TOML"])
def test_a_branch_cannot_loosen_the_rules_of_its_target(root, project, loosened):
    project(java(a_A="d.D") | {"riftmap.toml": loosened})
    assert entries(check(root, baseline_from="main").new) == ["forbidden: a.A -> d.D"]


def test_a_branch_cannot_accept_its_own_findings(root, project):
    project(java(a_A="d.D"))
    check(root, update_baseline=True)
    commit(root)
    assert check(root).passed
    assert not check(root, baseline_from="main").passed


def test_a_target_without_a_baseline_makes_every_finding_new(project):
    commit(root := project(java(p_A="p.B", p_B="p.A")))
    verdict = check(root, baseline_from="main")
    assert len(verdict.new) == 2
    assert "There is no riftmap-baseline.json at main, so every finding is new." in verdict.notes


def test_the_change_that_brings_the_first_baseline_is_judged_against_where_it_started(project):
    commit(root := project(java(p_A="p.B", p_B="p.A")))
    check(root, update_baseline=True)
    verdict = check(root, baseline_from="main")
    assert (verdict.passed, len(verdict.known)) == (True, 2)
    check(project(java(p_C="p.D", p_D="p.C")), update_baseline=True)
    assert entries(check(root, baseline_from="main").new) == [
        "file-cycles: p/C.java -> p/D.java",
        "file-cycles: p/D.java -> p/C.java",
    ]


def test_a_folder_of_a_repository_has_its_own_rules_and_baseline(project):
    root = project({f"service/{path}": text for path, text in (java(a_A="d.D", d_D="") | RULES).items()})
    check(root / "service", update_baseline=True)
    commit(root)
    verdict = check(root / "service", baseline_from="main", since="main")
    assert (verdict.passed, len(verdict.known), verdict.folder) == (True, 1, "service/")


def test_since_lists_what_the_branch_added_and_not_what_its_target_did(root, project):
    git(root, "switch", "main")
    project(java(b_B=""))
    commit(root)
    git(root, "switch", "work")
    project(java(a_A="b.B c.C", c_New="d.D"))
    project({"d/D.java": "package d;\nimport org.pg.Driver;\npublic class D { Driver driver; }\n"})
    change = check(root, since="main").change
    assert change.files == ("a/A.java", "c/New.java", "d/D.java")
    assert [(link.source, link.line, link.scope) for link in change.dependencies] == [
        ("d.D", 2, "library"),
        ("a.A", 4, "package"),
        ("c.New", 3, "file"),
    ]


def test_a_renamed_package_adds_no_dependency(project):
    padding = "".join(f"// Line {number} of what git needs to see a rename.\n" for number in range(9))
    root = project({path: text + padding for path, text in CHAIN.items()})
    commit(root)
    (root / "c/C.java").unlink()
    project({path: text + padding for path, text in java(b_B="e.C", e_C="d.D").items()})
    assert check(root, since="main").change.dependencies == ()


def test_since_names_a_risky_class_only_if_its_own_text_changed(project):
    large = "class Large {\n" + "".join(f"  int m{n}(int x) {{ return x > {n} ? x : 0; }}\n" for n in range(30)) + "}\n"
    root = project(CHAIN | {"e/Two.java": f"package e;\nclass Small {{ }}\n{large}"})
    commit(root)
    project({"e/Two.java": f"package e;\n\n\nclass Small {{ int added; }}\n{large}"})
    assert "e.Large" not in [risky.name for risky in check(root, since="main").change.risky]
    project({"e/Two.java": f"package e;\nclass Small {{ }}\n{large.replace('> 7', '< 7')}"})
    first = check(root, since="main").change.risky[0]
    assert (first.name, first.rank, first.line) == ("e.Large", 1, 3)
    assert first.reasons


def test_since_a_commit_without_source_every_dependency_is_added(project):
    commit(root := project({"README": "Soon."}))
    project(CHAIN)
    assert len(check(root, since="main").change.dependencies) == 3


@pytest.mark.parametrize("option", ["since", "baseline_from"])
def test_a_shallow_clone_that_lacks_the_revision_says_how_to_get_it(root, tmp_path, option):
    commit(root)
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    with pytest.raises(RiftmapError, match=r"git fetch .*fetch-depth: 0"):
        check(tmp_path / "shallow", **{option: "origin/main"})


def test_the_baseline_of_a_revision_cannot_be_updated(root):
    with pytest.raises(RiftmapError, match="Drop it"):
        check(root, baseline_from="main", update_baseline=True)
