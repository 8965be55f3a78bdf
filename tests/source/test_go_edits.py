"""Go while its files are edited or broken at random, and its build constraints against a plain evaluation."""

from itertools import product
from random import Random

import pytest
from source.test_incremental import assert_same
from source.test_web_edits import broken, snapshot

from riftmap import Analysis
from riftmap.source.languages.go.builds.constraints import can_build_with

API = 'import "example.com/shop/api"\n'
DISK = 'import "example.com/shop/disk"\n'
VERSIONS = {
    "go.mod": ["module example.com/shop\n", "module example.com/shop\nrequire (\n example.com/lib v1.0.0\n)\n"],
    "api/store.go": [
        "package api\ntype Store interface { Get() *Item; Drop() }\n",
        "package api\ntype Store interface { Get() *Item }\n",
        "package api\n\ntype Store interface { Get() Item; Drop() }\n",
    ],
    "api/item.go": [
        "package api\ntype Item struct{ Size int }\nfunc (Item) Show() {}\n",
        "package api\ntype Item struct{ Next *Item; Size int }\nfunc (i Item) Show() { i.Next.Show() }\n",
        "package api\ntype Item struct{ Size int }\nfunc (Item) Hide() {}\nfunc init() {}\n",
    ],
    "disk/disk.go": [
        f"package disk\n{API}type Disk struct{{ base }}\nfunc (Disk) Get() *api.Item\nvar Usual = Open()\n",
        f"package disk\n{API}type Disk struct{{ base }}\nfunc (Disk) Get() api.Item\nvar Usual = Open()\n",
        f"package disk\n{API}type Disk struct{{ api.Store }}\nvar Usual Disk\n",
        'package disk\nimport api "example.com/lib"\ntype Disk struct{ base }\nfunc (Disk) Get() *api.Item\nvar Usual = Open()\n',
    ],
    "disk/base.go": [
        "package disk\ntype base struct{}\nfunc (base) Drop() {}\n",
        "package disk\ntype base struct{}\nfunc (base) Keep() {}\nfunc (base) Drop() { Open().Keep() }\n",
        "package disk\ntype base struct{}\nfunc (base) Keep() {}\n",
        "package disk\ntype base struct{}\nfunc (base) Keep() {}\nfunc init() {}\n",
    ],
    "disk/open.go": [
        "package disk\nfunc Open() Disk\n",
        "package disk\nfunc Open() *base\n",
        "//go:build linux\n\npackage disk\nfunc Open() Disk\n",
        "package other\nfunc Open() Disk\n",
    ],
    "disk/open_windows.go": ["package disk\n", "package disk\nfunc Open() Disk\n", "package disk\nfunc init() {}\n"],
    "cmd/main.go": [
        f"package main\n{DISK}func main() {{ d := disk.Usual; d.Get().Show(); d.Drop() }}\n",
        f"package main\n{DISK}func main() {{ for _, d := range []struct{{ disk.Disk }}{{}} {{ d.Get().Next.Show() }} }}\n",
        f"package main\n{DISK}func f[T any](t T) T {{ switch x := any(t).(type) {{ case int: x++ }} }}\nvar _ = f(disk.Usual).Get\n",
    ],
    "cmd/load.go": ['package main\nimport _ "example.com/shop/disk"\n', 'package main\nimport _ "example.com/shop/api"\n'],
}  # fmt: skip
FIRST = {path: versions[0] for path, versions in VERSIONS.items()}


@pytest.mark.parametrize("seed", range(3))
def test_a_patched_snapshot_equals_a_fresh_one(project, seed):
    random = Random(seed)
    files = dict(FIRST)
    patched = None
    for _ in range(30):
        path = random.choice(list(VERSIONS))
        files[path] = random.choice([version for version in VERSIONS[path] if version != files[path]])
        root = project(files)
        patched = snapshot(root, patched)
        assert_same(patched.model(), snapshot(root).model())


def test_an_edit_inside_a_function_links_one_file(project):
    first = snapshot(project(FIRST))
    first.model()
    second = snapshot(project({"cmd/main.go": FIRST["cmd/main.go"].replace("; d.Drop()", "")}), first)
    second.model()
    assert list(second.effort.linked) == ["cmd/main.go"]


def test_the_number_of_workers_changes_nothing(project, monkeypatch):
    for module in ("jobs", "link"):
        monkeypatch.setattr(f"riftmap.source.pipeline.{module}.PARALLEL_LINK_BYTES", 0)
    root = project(FIRST)
    assert_same(Analysis(root, workers=3, cache=False).model(), Analysis(root, workers=1, cache=False).model())


@pytest.mark.parametrize("seed", range(3))
def test_broken_files_stop_nothing(project, seed):
    random = Random(seed)
    files = {"go.mod": FIRST["go.mod"]}
    for number, (path, versions) in product(range(40), list(VERSIONS.items())[1:]):
        files[path.replace(".go", f"{number}.go")] = broken(random.choice(versions), random)
    model = snapshot(project(files)).model()
    assert (model.files.height, model.coverage.skipped) == (len(files) - 1, ())


def some_constraint(random, depth=3):
    if not depth or random.random() < 0.3:
        return random.choice(["linux", "windows", "unix", "arm64", "cgo", "purego"])
    shape = random.choice(["!({})", "({} && {})", "({} || {})", "{} && {}", "{} || {}"])
    return shape.format(some_constraint(random, depth - 1), some_constraint(random, depth - 1))


def holds(constraint, tags):
    return eval(constraint.replace("!", " not ").replace("&&", "and").replace("||", "or").strip(), {}, tags)


def test_two_files_fit_if_some_build_has_both():
    systems = [(True, False, True), (False, True, False), (False, False, True), (False, False, False)]
    names = ("linux", "windows", "unix", "arm64", "cgo", "purego")
    builds = [
        dict(zip(names, system + rest, strict=True)) for system in systems for rest in product((True, False), repeat=3)
    ]
    random = Random(0)
    for _ in range(200):
        one, other = some_constraint(random), some_constraint(random)
        assert can_build_with(one, other) == any(holds(one, tags) and holds(other, tags) for tags in builds)
