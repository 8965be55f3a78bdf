"""The pool, the cache's housekeeping and atomic writing, which the other promises rest on."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from worker_tasks import die_once, die_while_answering, square_unless_seven

from riftmap import RiftmapError
from riftmap.support.cache import UNUSED_SECONDS, Cache
from riftmap.support.files import replace_file
from riftmap.support.workers import Workers


def test_results_keep_their_order_and_no_worker_is_left():
    before = psutil.Process().children()
    with Workers(3) as workers:
        assert list(workers.map(abs, range(-50, 0))) == list(range(50, 0, -1))
    assert psutil.Process().children() == before


def test_a_tasks_error_reaches_the_caller():
    with Workers(2) as workers, pytest.raises(ValueError, match="invalid literal"):
        list(workers.map(int, ["1", "one"]))


@pytest.mark.parametrize("task", [die_once, die_while_answering])
def test_a_task_whose_worker_was_killed_is_done_again(tmp_path, task):
    with Workers(2) as workers:
        assert list(workers.map(task, [tmp_path / "a", tmp_path / "b"])) == ["a", "b"]


def test_a_task_that_kills_every_worker_is_an_error_and_no_endless_loop():
    with Workers(2) as workers, pytest.raises(RiftmapError, match="keep dying"):
        list(workers.map(signal.raise_signal, [signal.SIGKILL]))


def test_a_task_that_kills_every_worker_takes_no_other_with_it():
    with Workers(2) as workers:
        assert dict(workers.each(square_unless_seven, range(12))) == {n: None if n == 7 else n * n for n in range(12)}


def test_the_cache_drops_its_unused_slots_and_dead_drafts_but_no_other_file():
    cache = Cache()
    cache.store("old", "1", b"old")
    for name in (".riftmap-abc.tmp", "notes.txt"):
        (cache.folder / name).write_text("x")
    for file in cache.folder.iterdir():
        os.utime(file, (time.time() - UNUSED_SECONDS - 1,) * 2)
    cache.store("new", "1", b"new")
    assert (cache.load("old", "1"), cache.load("new", "1"), cache.load("new", "2")) == (None, b"new", None)
    assert [file.name for file in cache.folder.glob("*.*")] == ["notes.txt"]


def test_ctrl_c_in_the_middle_of_writing_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"half"
        raise KeyboardInterrupt

    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        replace_file(tmp_path / "out", chunks())
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "old")]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (tmp_path / "out").touch(0o600)
    replace_file(tmp_path / "out", "new")
    assert ((tmp_path / "out").stat().st_mode & 0o777, (tmp_path / "out").read_text()) == (0o600, "new")


def test_a_descriptors_name_is_written_through_even_if_a_file_is_behind_it(tmp_path):
    with (tmp_path / "out").open("w") as file:
        replace_file(tmp_path.parents[-1] / f"dev/fd/{file.fileno()}", "through")
    assert (tmp_path / "out").read_text() == "through"


def test_the_code_that_forked_workers_run_needs_no_polars():
    """In a child forked after Polars has run, it would wait for threads that are not there."""
    program = """
import sys, riftmap.source.pipeline.snapshot
from riftmap.source.languages import LANGUAGES, linker_of, reader_of
for name in "a.java a.py a.c a.cs a.ts".split(): reader_of(name)
for language in LANGUAGES: linker_of(language.package)
sys.exit("polars" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
