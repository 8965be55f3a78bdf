"""Starting riftmap as a user's shell does, and watching its processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

PATIENCE = 90  # seconds; only a hang takes so long


def command(*arguments, before=""):
    """`before` is Python code that runs first. As with the installed command, the current folder is not on the path."""
    program = f"import sys; del sys.path[0]\n{before}\nfrom riftmap.cli.app import main; main()"
    return [sys.executable, "-c", program, *map(str, arguments)]


def run(*arguments, before="", env=None, prefix=(), **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = {**os.environ, **(env or {})}
    line = [*prefix, *command(*arguments, before=before)]
    return subprocess.run(line, env=environment, encoding="utf-8", timeout=PATIENCE, check=False, **streams)


@contextmanager
def started(line, **options):
    """In a process group of its own, as under a shell. Whatever is left of the group is ended afterwards."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen(
        line, encoding="utf-8", start_new_session=True, preexec_fn=_hear_ctrl_c, **streams
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a test run in the background inherits SIG_IGN


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return found


def workers_of(process, count=2):
    """Waits until `process` has that many workers."""

    def find():
        assert process.poll() is None, process.communicate()
        with suppress(psutil.NoSuchProcess):
            own = psutil.Process(process.pid)
            children = [child for child in own.children() if child.num_threads() > 1 and child.name() != "git"]
            return children if len(children) >= count else None

    return eventually(find)


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            living += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return living


def snapshot(root):
    return {str(path.relative_to(root)): path.is_file() and path.read_bytes() for path in root.rglob("*")}


def write_java(root, classes, methods=4):
    """Packages that use each other, with enough variety for every part of a report."""
    for n in range(classes):
        other, body = (n * 7 + 3) % classes, ""
        for m in range(1 + (n * 5) % (2 * methods)):
            body += f"    int step{m}(int load{n % 9}) {{ return load{n % 9} > {m} ? next.step0({m}) : count++; }}\n"
        base = f" extends shop.p{(n - 1) % 5}.C{n - 1}" if n % 4 == 1 else ""
        file = root / f"shop/p{n % 5}/C{n}.java"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            f"package shop.p{n % 5};\npublic class C{n}{base} {{\n    shop.p{other % 5}.C{other} next;\n"
            f"    int count;\n{body}}}\n"
        )
    return root
