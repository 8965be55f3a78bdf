import io
import os
import socket
import subprocess
import sys
import textwrap

import polars as pl
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("RIFTMAP_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """A mock that is missed must fail its test before anything leaves the machine."""
    look_up = socket.getaddrinfo

    def only_local(host, *rest, **options):
        assert host in ("localhost", "127.0.0.1"), f"a test tried to reach {host}"
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_local)


@pytest.fixture
def project(tmp_path):
    """Writes {path: source} under one folder and returns the folder."""

    def write(files, name="project"):
        root = tmp_path / name
        root.mkdir(exist_ok=True)
        for path, content in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
            (root / path).write_bytes(data)
        return root

    return write


@pytest.fixture
def cli():
    """Runs the command in a process of its own."""

    def run(*arguments, env=None, cwd=None):
        command = [sys.executable, "-m", "riftmap", *map(str, arguments)]
        environment = {**os.environ, **(env or {})}
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=cwd, check=False)

    return run


@pytest.fixture
def cli_rows(cli):
    """Runs a listing command and returns its rows."""

    def run(*arguments):
        done = cli(*arguments, "--format", "csv")
        assert done.returncode == 0, done.stderr
        return pl.read_csv(io.StringIO(done.stdout), infer_schema_length=None)

    return run
