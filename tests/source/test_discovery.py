import pytest
from fates import CODE, fates, read_files, rule_for

from riftmap import Analysis, RiftmapError


@pytest.mark.parametrize(
    ("path", "fate"),
    [
        ("tests/helper.py", "test"),
        ("app/test_cart.py", "test"),
        ("src/test/java/A.java", "test"),
        ("Shop.Tests/A.cs", "test"),
        ("web/cart.spec.ts", "test"),
        ("db/table_test.cc", "test"),
        ("src/main/java/org/test/Runner.java", "read"),
        ("src/main/java/CartTest.java", "read"),
        ("app/contest.py", "read"),
        ("third_party/zlib/zip.c", "vendored"),
        ("web/jquery.min.js", "generated"),
        ("api/cart_pb2.py", "generated"),
        ("build/lib/app.py", "generated"),
        ("app/build/steps.py", "read"),
        ("build/release.py", "read"),
        ("build/plan.ts", "read"),
        ("build/plan.d.ts", "generated"),
        ("web/main.bundle.js", "read"),
        ("lib/main_test.go", "test"),
        (".tox/site.py", "ignored"),
        ("lib/main.swift", "unsupported language"),
    ],
)
def test_a_file_is_judged_by_its_path_and_the_build_layout(project, path, fate):
    assert fates(project({"main.py": CODE, "pyproject.toml": "", path: ""}))[path] == fate


def test_a_package_that_helps_with_tests_is_product_code(project):
    files = dict.fromkeys(("web/__init__.py", "web/test/__init__.py", "web/test/client.py"), CODE)
    assert set(fates(project(files)).values()) == {"read"}


def test_options_bring_tests_and_the_rest_back_but_never_ignored_files(project):
    root = project(
        {".gitignore": "secret.py", **dict.fromkeys(("a.py", "secret.py", "tests/t.py", "vendor/v.py"), CODE)}
    )

    assert read_files(root, with_tests=True) == {"a.py", "tests/t.py"}
    assert read_files(root, all_files=True) == {"a.py", "tests/t.py", "vendor/v.py"}
    assert read_files(root, all_files=True, include=["tests/", "vendor"], exclude=["v.py"]) == {"tests/t.py"}


INCLUDE_TREE = {
    ".gitignore": "out/\nsecret.py\n",
    "app/main.py": CODE,
    "app/client.py": "# @generated\n" + CODE,
    "app/api_pb2.py": CODE,
    "app/tests/test_main.py": CODE,
    "stubs/one.py": "# @generated\n" + CODE,
    "third_party/fork/core.py": CODE,
    "third_party/fork/tests/test_core.py": CODE,
    "out/made.py": CODE,
    "secret.py": CODE,
    ".hooks/hook.py": CODE,
}


@pytest.mark.parametrize(
    ("pattern", "brought_back"),
    [
        ("*.py", []),
        ("**/*.py", []),
        ("app/**/*.py", []),
        ("app/c*", ["app/client.py"]),
        ("app/client.py", ["app/client.py"]),
        ("*_pb2.py", ["app/api_pb2.py"]),
        ("app/tests/", ["app/tests/test_main.py"]),
        ("stubs/**", ["stubs/one.py"]),
        ("third_party/fork/**", ["third_party/fork/core.py"]),
        ("out/**", ["out/made.py"]),
        ("secret.py", ["secret.py"]),
        (".hooks", [".hooks/hook.py"]),
    ],
)
def test_an_include_brings_back_what_it_names_and_no_more(project, pattern, brought_back):
    assert read_files(project(INCLUDE_TREE), include=["app/", pattern]) == {"app/main.py", *brought_back}


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("app/client.py", "its first comment says “@generated”"),
        ("app/api_pb2.py", "its name ends in _pb2.py"),
        ("app/tests/test_main.py", "in a folder named tests"),
        ("third_party/fork/core.py", "in a folder named third_party"),
        ("secret.py", ".gitignore:2 has secret.py"),
        ("stubs/one.py", "matches the exclude pattern stubs"),
    ],
)
def test_each_omission_names_its_rule(project, path, rule):
    assert rule_for(path, project(INCLUDE_TREE), exclude=["stubs", "docs"]) == rule


def test_binary_huge_and_broken_files_are_listed_and_do_not_stop_the_run(project):
    files = {
        "a.py": CODE,
        "blob.py": bytes(range(256)) * 9,
        "broken.py": "class A: ...\ndef (:\n",
        "huge.py": b"#" * (17 << 20),
    }
    root = project(files)
    assert fates(root) == {"a.py": "read", "blob.py": "binary", "broken.py": "syntax error", "huge.py": "too large"}
    assert "broken.A" in Analysis(root).metrics()["name"]


@pytest.mark.parametrize(
    ("files", "hint"),
    [({"notes.txt": ""}, "Give a folder with code"), ({"tests/a.py": CODE}, "1 test"), ({"a.swift": ""}, "1 in Swift")],
)
def test_a_folder_with_nothing_to_read_is_refused_with_the_cause(project, files, hint):
    with pytest.raises(RiftmapError, match=hint):
        Analysis(project(files)).metrics()


def test_one_source_file_can_be_analysed_alone(project):
    root = project({"a.py": "class A: ...", "b.py": CODE})
    assert Analysis(root / "a.py").metrics()["name"].sort().to_list() == ["a", "a.A"]
