"""The same input gives the same bytes, whatever the workers, the hash seed, the start method or the cache."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from gate_code import commit
from running import run, snapshot

from riftmap import Analysis, render_report

OTHER_LANGUAGES = {
    "app/__init__.py": "",
    "app/orders.py": "from app.mail import Sender\nclass Order(Sender):\n    def pay(self): return self.send()\n",
    "app/mail.py": "import app.orders\nclass Sender:\n    def send(self): return app.orders.Order()\n",
    "web/cart.ts": "import { Item } from './item';\nexport class Cart { add(item: Item) { item.price(); } }\n",
    "web/item.ts": "export class Item { price() { return 1; } }\n",
    "native/pool.h": "struct Pool { int take(); };\n",
    "native/pool.cc": '#include "pool.h"\nint Pool::take() { return 1; }\n',
    "desk/View.cs": "namespace Desk { class View { Model model; } class Model { } }\n",
}


def report(root, **reading):
    return render_report(Analysis(root, **reading).report(), "json")


def start_method(name):
    return f"import multiprocessing; multiprocessing.set_start_method({name!r})"


@pytest.fixture(scope="module")
def serial(large):
    return report(large, cache=False, workers=1)


@pytest.mark.parametrize(("workers", "method"), [(2, "spawn"), (3, "fork"), (2, "forkserver")])
def test_workers_and_start_methods_change_nothing(large, serial, workers, method):
    env = {"POLARS_MAX_THREADS": str(workers + 2)}
    done = run("report", large, "--format", "json", "--workers", workers, before=start_method(method), env=env)
    assert done.stdout == serial, done.stderr


def test_any_executor_can_stand_in_for_the_workers(large, serial):
    with ThreadPoolExecutor(3) as threads:
        assert report(large, cache=False, executor=threads) == serial


@pytest.mark.parametrize(
    "arguments", [("report", "-o", "-"), ("check", "--format", "json"), ("deps", "--format", "csv")]
)
def test_the_hash_seed_the_locale_and_the_folders_place_change_nothing(small, project, tmp_path, arguments):
    commit(project(OTHER_LANGUAGES, "shop"))
    copy = shutil.copytree(small, tmp_path / "elsewhere/shop")
    one = run(arguments[0], small, *arguments[1:], "--no-cache", env={"PYTHONHASHSEED": "1", "TZ": "UTC"})
    changed = {"PYTHONHASHSEED": "2", "TZ": "Asia/Tokyo", "LC_ALL": "C", "POLARS_MAX_THREADS": "7"}
    other = run(arguments[0], ".", *arguments[1:], "--no-cache", env=changed, cwd=copy)
    assert "shop" in one.stdout, one.stderr
    assert one.stdout == other.stdout


def test_a_cached_run_follows_edits_renames_and_deletions(small, project):
    commit(project(OTHER_LANGUAGES, "shop"))

    def edit_keeping_size_and_time():
        file = small / "shop/p0/C0.java"
        status = file.stat()
        file.write_text(file.read_text().replace("shop.p3.C3 ", "shop.p1.C6 "))
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))

    steps = [
        lambda: None,
        edit_keeping_size_and_time,
        lambda: (small / "app/mail.py").rename(small / "app/post.py"),
        lambda: (small / "shop/p2").rename(small / "shop/moved"),
        lambda: (small / "shop/p1/C1.java").unlink(),
        lambda: (small / ".gitignore").write_text("moved/"),
        lambda: commit(small),
        lambda: (small / ".gitattributes").write_text("**/p4/* linguist-generated"),
        lambda: (small / "riftmap.toml").write_text("exclude = 'web/'"),
    ]
    seen = set()
    for step in steps:
        step()
        cold = report(small, cache=False)
        assert report(small) == report(small) == cold
        seen.add(cold)
    assert len(seen) == len(steps)


def flip_a_byte(file):
    data = bytearray(file.read_bytes())
    data[random.Random(1).randrange(len(data))] ^= 1
    file.write_bytes(data)


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-9]),
    "one bit": flip_a_byte,
    "deleted": lambda file: file.unlink(),
    "a folder": lambda file: (file.unlink(), file.mkdir()),
    "a named pipe": lambda file: (file.unlink(), os.mkfifo(file)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_changes_nothing(small, private_cache, damage):
    commit(small)
    expected = report(small)
    files = [path for path in private_cache.rglob("*") if path.is_file()]
    assert files
    for file in files:
        DAMAGE[damage](file)
    assert report(small) == report(small) == expected


def test_a_read_only_cache_changes_nothing(small, private_cache, unprivileged):
    report(small)
    (small / "shop/p1/C1.java").unlink()
    before = snapshot(private_cache)
    for path in private_cache.rglob("*"):
        path.chmod(0o500)
    assert run("report", small, "--format", "json", prefix=unprivileged).stdout == report(small, cache=False)
    assert snapshot(private_cache) == before


def test_a_cache_folder_that_cannot_exist_changes_nothing(small, monkeypatch):
    monkeypatch.setenv("RIFTMAP_CACHE_DIR", str(small / "shop/p0/C0.java/cache"))
    assert report(small) == report(small, cache=False)
