"""Whatever ends a run, it leaves no process, no half-written file and no damage to what was there."""

import os
import signal
import subprocess

import pytest
from running import PATIENCE, alive, command, eventually, run, snapshot, started, workers_of

SPAWN = "import multiprocessing; multiprocessing.set_start_method('spawn')"
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/report.html").write_text("The last report")
    return tmp_path / "out/report.html"


def untouched(output):
    return snapshot(output.parent) == {"report.html": b"The last report"}


@pytest.mark.parametrize("before", ["", SPAWN], ids=["default", "spawn"])
def test_ctrl_c_ends_the_run_quietly(large, output, before):
    with started(command("report", large, "-o", output, "--workers", 2, before=before)) as process:
        workers = workers_of(process)
        workers[0].suspend()  # so that the run cannot finish first
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert (process.returncode, alive(workers)) == (130, [])
    assert untouched(output)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("before", ["", SPAWN], ids=["default", "spawn"])
def test_workers_do_not_outlive_a_killed_parent(large, output, before, ending):
    with started(command("report", large, "-o", output, "--workers", 2, before=before)) as process:
        workers = workers_of(process)
        process.send_signal(ending)
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
        eventually(lambda: not alive(workers))
    assert untouched(output)


def test_a_cancelled_job_leaves_no_draft(small, output):
    cancel = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)"
    assert run("report", small, "-o", output, before=cancel).returncode == 143
    assert untouched(output)


def test_a_killed_workers_files_are_read_again(large):
    arguments = ("deps", large, "--format", "csv", "--workers", 2, "--no-cache")
    with started(command(*arguments)) as process:
        workers_of(process)[0].kill()
        listing, _ = process.communicate(timeout=PATIENCE)
    assert (process.returncode, listing) == (0, run(*arguments).stdout)


def test_a_full_disk_leaves_the_last_report_and_no_draft(small, output, private_cache):
    done = run("report", small, "-o", output, before=FULL_DISK)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(f"riftmap: Cannot write {output}: ")
    assert untouched(output)
    assert not list(private_cache.rglob("*.tmp"))


def test_a_full_disk_leaves_the_last_baseline(small):
    run("check", small, "--update-baseline", "--exclude", "p0")
    before = snapshot(small)
    assert run("check", small, "--update-baseline", before=FULL_DISK).returncode == 2
    assert snapshot(small) == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no device that is always full")
def test_a_full_disk_behind_standard_output_is_one_message(small):
    with open("/dev/full", "w") as full:
        done = run("metrics", small, "--format", "csv", stdout=full)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("riftmap: ")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [("deps", "--format", "csv"), ("metrics",), ("report", "-o", "-"), ("check",)])
def test_a_closed_pipe_is_quiet(small, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(arguments[0], small, *arguments[1:], stdout=writer)
    os.close(writer)
    assert done.stderr == run(arguments[0], small, *arguments[1:]).stderr


def test_two_runs_at_once_share_a_cache_and_an_output(small, output):
    line = command("report", small, "-o", output)
    with started(line, stdout=subprocess.DEVNULL) as one, started(line, stdout=subprocess.DEVNULL) as other:
        assert (one.wait(PATIENCE), other.wait(PATIENCE)) == (0, 0)
    expected = run("report", small, "-o", "-", "--no-cache").stdout
    assert snapshot(output.parent) == {"report.html": expected.encode()}
    assert run("report", small, "-o", "-").stdout == expected


def test_an_interruption_while_the_pool_starts_its_threads_does_not_hang(large, output):
    interrupt = """
import os, threading, time
parent, start, threads = os.getpid(), threading.Thread.start, []
def interrupted(thread):
    if os.getpid() != parent:
        return start(thread)
    if not threads:  # the first waits for work last, so the second would take its order to stop
        work = thread.run
        thread.run = lambda: (time.sleep(0.3), work())
    start(thread)
    threads.append(thread)
    if len(threads) == 2:
        raise KeyboardInterrupt
threading.Thread.start = interrupted
"""
    assert run("report", large, "-o", output, "--workers", 2, before=interrupt).returncode == 130
    assert untouched(output)
