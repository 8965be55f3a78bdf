"""Ignore files and attributes mean what they mean to git."""

import tempfile
from pathlib import Path

import pytest
from clones import Clone
from fates import CODE, fates, read_files, rule_for
from hypothesis import given, settings
from hypothesis import strategies as st

from riftmap.git.repository import Repository
from riftmap.git.revision import Revision
from riftmap.source.discovery.linguist import Linguist
from riftmap.source.folder import Folder
from riftmap.support.patterns import seen_from_inside, seen_from_outside, strict_patterns

PATHS = ("a.py", "ab.c", "a b.py", "out/a.py", "out/deep/b.c", "lib/out/a.py", "lib/b.py", "lib/deep/x/a.py")
PATTERNS = ("*.py", "a.py", "out/", "/out", "out/*", "out/deep", "*", "*/", "a?.[ch]", "lib/**", "**/deep", "*/out/")
PATTERNS += ("lib/**/a.py", "**/deep/**", "/*.py")
patterns = st.sampled_from(PATTERNS)
ignore_lines = st.lists(patterns | patterns.map("!".__add__) | st.just("#a.py"), max_size=4)
words = st.sampled_from(
    ["linguist-generated", "-linguist-generated", "!linguist-generated", "linguist-generated=false", "made", "-made"]
)
attribute_lines = st.lists(
    st.tuples(patterns | st.sampled_from(["[attr]made", '"a b.py"', '"\\141.py"', "!a.py", "#"]), words, words).map(
        " ".join
    ),
    max_size=4,
)


@settings(max_examples=25)
@given(ignore_lines, ignore_lines, st.sets(st.sampled_from(PATHS), max_size=2))
def test_the_files_listed_are_those_that_git_tracks_or_does_not_ignore(top, nested, tracked):
    with tempfile.TemporaryDirectory() as folder:
        clone = Clone(folder)
        clone.write(dict.fromkeys(PATHS, "") | {".gitignore": "\n".join(top), "lib/.gitignore": "\n".join(nested)})
        clone.git("add", "--force", "--", *tracked)
        expected = clone.git("-c", "core.excludesFile=", "ls-files", "-z", "-co", "--exclude-standard")
        assert set(Folder(Path(folder)).listing().sizes) == set(expected.split("\0")[:-1])


@settings(max_examples=60)
@given(attribute_lines, attribute_lines, attribute_lines)
def test_attributes_are_those_that_git_gives(top, nested, local):
    with tempfile.TemporaryDirectory() as folder:
        clone = Clone(folder)
        files = {".gitattributes": top, "lib/.gitattributes": nested, ".git/info/attributes": local}
        clone.write(dict.fromkeys(PATHS, "") | {name: "\n".join(lines) for name, lines in files.items()})
        answers = clone.git("check-attr", "-z", "linguist-generated", "--", *PATHS).split("\0")[2::3]
        whole, part = Linguist(Folder(Path(folder))), Linguist(Folder(Path(folder, "lib")))
        for path, answer in zip(PATHS, answers, strict=True):
            expected = {} if answer == "unspecified" else {"generated": answer == "set"}
            assert {kind: bool(sign) for kind, sign in whole.verdicts(path).items()} == expected
            if path.startswith("lib/"):
                assert {kind: bool(sign) for kind, sign in part.verdicts(path[4:]).items()} == expected


@settings(max_examples=150)
@given(st.lists(patterns, max_size=3), st.sampled_from(["lib/", "out/", "lib/deep/"]))
def test_patterns_say_the_same_from_another_folder(lines, folder):
    inner = [path.removeprefix(folder) for path in PATHS if path.startswith(folder)]
    given, inside = strict_patterns(lines), strict_patterns(seen_from_inside(lines, folder))
    outside = strict_patterns(seen_from_outside(lines, folder))
    assert [inside.match_file(path) for path in inner] == [given.match_file(folder + path) for path in inner]
    assert [outside.match_file(folder + path) for path in inner] == [given.match_file(path) for path in inner]


def test_rules_from_above_apply_unless_they_ignore_the_folder_that_was_named(project):
    files = dict.fromkeys(("sub/a.py", "sub/old_a.py", "sub/keep/old_b.py", "sub/out/c.py"), CODE)
    root = Clone(project(files | {".gitignore": "old_*\n/sub/out/\n[\n", "sub/keep/.gitignore": "!old_b.py"})).root
    assert fates(root / "sub") == {"a.py": "read", "keep/old_b.py": "read", "old_a.py": "ignored", "out/": "ignored"}
    assert rule_for("old_a.py", root / "sub") == "../.gitignore:1 has old_*"
    assert fates(root / "sub/out") == {"c.py": "read"}


def test_a_virtual_environment_is_left_out_unless_it_is_tracked(tmp_path):
    clone = Clone(tmp_path)
    clone.commit({"core/pyvenv.cfg": "", "core/tax.py": CODE})
    clone.write({"env/pyvenv.cfg": "", "env/site.py": CODE})
    assert fates(clone.root) == {"core/tax.py": "read", "env/": "ignored"}


def test_a_repository_inside_another_has_its_own_rules(tmp_path):
    outer = Clone(tmp_path)
    outer.write({".gitignore": "*.py\n"})
    inner = Clone(tmp_path / "inner")
    inner.commit({"kept.py": CODE})
    inner.write({".gitignore": "kept.py\nscratch.py\n", "scratch.py": CODE, "new.py": CODE})
    assert read_files(tmp_path) == {"inner/kept.py", "inner/new.py"}


def test_a_linked_worktree_shares_the_rules_in_the_git_folder(tmp_path):
    clone = Clone(tmp_path / "main")
    clone.commit({"a.py": CODE, "stub.py": CODE})
    clone.write({".git/info/exclude": "scratch.py\n", ".git/info/attributes": "stub.py linguist-generated\n"})
    clone.git("worktree", "add", "-q", tmp_path / "linked")
    (tmp_path / "linked/scratch.py").write_text(CODE)
    assert fates(tmp_path / "linked") == {"a.py": "read", "stub.py": "generated", "scratch.py": "ignored"}


@pytest.mark.parametrize("as_revision", [False, True])
def test_attributes_overrule_names_and_comments(tmp_path, as_revision):
    clone = Clone(tmp_path)
    attributes = "app/stub.py linguist-vendored\n*_pb2.py -linguist-generated\napp/vendor/** linguist-vendored=false\n"
    files = dict.fromkeys(["app/stub.py", "app/a_pb2.py", "app/vendor/b.py"], "# @generated\n" + CODE)
    clone.commit(files | {".gitattributes": attributes})
    tree = Revision(Repository.around(tmp_path / "app"), "HEAD") if as_revision else None
    assert fates(tmp_path / "app", tree=tree) == {"stub.py": "vendored", "a_pb2.py": "read", "vendor/b.py": "generated"}
    assert rule_for("stub.py", tmp_path / "app", tree=tree) == "../.gitattributes:1 sets linguist-vendored"
