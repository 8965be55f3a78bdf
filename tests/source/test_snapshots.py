"""A snapshot is immutable, parses only what is new to the store, and links only what an edit can affect."""

import subprocess

import pytest
from clones import Clone

from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.model.tree import Selection
from riftmap.source.folder import Folder
from riftmap.source.pipeline.snapshot import Resources, Snapshot
from riftmap.support.cache import Cache

SHOP = {
    "shop/Cart.java": "package shop;\nclass Cart {\n  int total() { return new Tax().rate(); }\n}\n",
    "shop/Tax.java": "package shop; import java.util.Set;\nclass Tax {\n  int rate() { return 19; }\n}\n",
    "shop/Mail.java": "package shop;\nclass Mail {\n  void send() { }\n}\n",
    "tool.py": "def run(): ...\n",
}


def snapshot(root, earlier=None, cache=True, at=None):
    tree = Revision(Repository.around(root), at) if at else Folder(root)
    return Snapshot(tree, Selection(), Resources(Cache(cache), workers=1), earlier)


def effort(taken, **needs):
    taken.model(**needs)
    return sorted(taken.effort.parsed), sorted(taken.effort.linked)


@pytest.fixture
def root(project):
    root = project(SHOP)
    assert effort(snapshot(root)) == (sorted(SHOP), sorted(SHOP))
    return root


def test_an_unchanged_tree_is_neither_parsed_nor_linked_again(root):
    assert effort(snapshot(root)) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "linked"),
    [
        ("return 19;", "\n\nreturn new Mail().hashCode();", ["Tax"]),
        ("  int rate", "  void helper() { }\n  int rate", ["Tax"]),
        ("int rate()", "long rate()", ["Cart", "Tax"]),
        ("import ", "import java.util.List; import ", ["Tax"]),
        ("class Tax", "class Tax extends Mail", ["Cart", "Mail", "Tax"]),
    ],
    ids=["a body", "a new method", "a method in use", "an import", "a class's head"],
)
def test_an_edit_parses_one_file_and_links_what_it_can_affect(root, project, old, new, linked):
    project({"shop/Tax.java": SHOP["shop/Tax.java"].replace(old, new)})
    assert effort(snapshot(root)) == (["shop/Tax.java"], [f"shop/{name}.java" for name in linked])


def test_an_earlier_snapshot_serves_without_a_cache(project):
    first = snapshot(project(SHOP), cache=False)
    first.model()
    assert effort(snapshot(project({"tool.py": "x = 1\n"}), first, cache=False)) == (["tool.py"], ["tool.py"])


def test_a_file_that_moves_to_another_folder_is_not_parsed_again(root):
    (root / "tool.py").rename(root / "shop/tool.py")
    assert effort(snapshot(root)) == ([], ["shop/tool.py"])


@pytest.mark.parametrize("cache", [True, False])
def test_words_need_no_second_parse(project, cache):
    root = project(SHOP | {"mended.ts": "// the shape\nexport type * from './other';\nconst roundShape = 1;\n"})
    late, early = snapshot(root, cache=cache), snapshot(root, cache=False)
    parsed, _ = effort(late)
    assert effort(late, words=True)[0] == parsed
    words, expected = late.model(words=True).words, early.model(words=True).words
    assert words.vocabulary == expected.vocabulary
    assert (words.identifiers != expected.identifiers).nnz == (words.comments != expected.comments).nnz == 0


def test_a_revision_next_to_a_cached_tree_parses_only_the_files_that_differ(root):
    clone = Clone(root)
    first = clone.commit({})
    clone.commit({"shop/Mail.java": "package shop;\nclass Mail { }\n"})
    assert effort(snapshot(root, at=first)) == ([], [])
    assert effort(snapshot(root, at="HEAD")) == (["shop/Mail.java"], ["shop/Mail.java"])
    assert effort(snapshot(root))[0] == []


def test_a_files_content_is_known_by_gits_id(root):
    files = snapshot(root).model().files
    ids = subprocess.run(["git", "hash-object", *files["path"]], cwd=root, check=True, capture_output=True, text=True)
    assert files["content"].to_list() == ids.stdout.split()


def test_an_edit_between_two_questions_changes_no_answer(project):
    taken = snapshot(root := project(SHOP), cache=False)
    before = taken.model()
    project({"shop/Tax.java": "class Other { }", "new.py": ""})
    (root / "shop/Mail.java").unlink()
    for later in (taken.model(words=True), taken.promise_model()):
        assert later.symbols.equals(before.symbols)
        assert later.edges.equals(before.edges)


def test_tests_have_their_own_model_and_role(root, project):
    taken = snapshot(project({"tests/check.py": "import tool\ndef check(): tool.run()\n"}))
    assert set(taken.model().files["role"]) == {"product"}
    assert dict(taken.model_with_tests().files.select("path", "role").rows())["tests/check.py"] == "test"
    assert taken.effort.parsed == ["tests/check.py"]
