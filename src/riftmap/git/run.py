"""The one place that starts git.

Questions about names (HEAD, branches, remotes) must be put to the repository itself, so `ask` disarms what its
configuration could start. Everything that reads content goes through `isolated`: a scratch git folder that borrows
the objects and nothing else. There is then no filter, diff driver, hook or remote to reach, and no setting that could
change the output.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from riftmap.support.errors import RiftmapError

# Of the caller's GIT_ variables, these say where git is and whom it trusts. The rest redirect it, as in a hook.
_KEPT = ("GIT_EXEC_PATH", "GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM")
_GUARDS = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": ":",  # none, for a git too old to know the variable above; Windows may drop an empty value
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# Git is never given the null device, whose names Git for Windows accepts in some builds and settings and not in others.
# No hook can lie below a regular file, such as this one.
_DISARMED = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={Path(__file__).as_posix()}")
_EMPTY_FILE = "empty"
OLDEST_GIT = (2, 25)  # the first with `rev-parse --show-object-format`
_KNOWS_CONFIG_GLOBAL = (2, 32)
ASK_SECONDS = 60  # a configuration that includes a named pipe would hang git for ever


class GitError(RiftmapError):
    """Git is missing or refused. `output` is what it printed before it gave up."""

    def __init__(self, message: str, output: bytes = b"", status: int = 0) -> None:
        super().__init__(message)
        self.output = output
        self.status = status


def spelt(name: bytes) -> str:
    """A path as riftmap spells it everywhere: a byte that is not UTF-8 becomes an escape."""
    return name.decode(errors="backslashreplace")


def git_version() -> tuple[int, ...]:
    """Such as (2, 39, 5). Raises `GitError` if there is no git."""
    return _version_of(_program())


def ask(folder: Path, *arguments: str) -> str:
    """The answer of a command that reads only names and settings of the repository around `folder`."""
    trust = {name: value for name, value in os.environ.items() if name.startswith("GIT_CONFIG_")}
    return os.fsdecode(_run(folder, arguments, trust, timeout=ASK_SECONDS)).removesuffix("\n")


@dataclass(frozen=True)
class Isolated:
    """A scratch git folder."""

    home: Path

    def borrow(self, objects: Path) -> None:
        """Lets git read a repository's `objects` folder from here."""
        quoted = b"".join(b"\\%03o" % byte for byte in os.fsencode(objects.as_posix()))
        (self.home / "objects" / "info" / "alternates").write_bytes(b'"' + quoted + b'"\n')

    def run(self, *arguments: str, feed: bytes = b"", work_tree: Path | None = None) -> bytes:
        """Git's output. Neither the system's settings nor the user's apply."""
        empty = (self.home / _EMPTY_FILE).as_posix()
        variables = {
            "GIT_DIR": str(self.home),
            "GIT_CONFIG_GLOBAL": empty,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ATTR_NOSYSTEM": "1",
        }
        if work_tree:
            variables["GIT_WORK_TREE"] = str(work_tree)
        if git_version() < _KNOWS_CONFIG_GLOBAL:
            variables |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(self.home))
        settings = (f"core.attributesFile={empty}", f"core.bare={work_tree is None}", "core.longpaths=true")
        options = [part for setting in settings for part in ("-c", setting)]
        return _run(work_tree or self.home, (*options, *arguments), variables, feed)


@contextmanager
def isolated(object_format: str, shallow: Sequence[str]) -> Iterator[Isolated]:
    """A scratch git folder, without objects, that is removed afterwards. `shallow` lists where history is cut off."""
    with tempfile.TemporaryDirectory(prefix="riftmap-git-", ignore_cleanup_errors=True) as name:
        home = Path(name)
        for folder in ("objects/info", "refs", "info"):
            (home / folder).mkdir(parents=True)
        (home / _EMPTY_FILE).touch()
        (home / "HEAD").write_bytes(b"ref: refs/heads/none\n")
        if object_format != "sha1":
            (home / "config").write_text(
                f"[core]\nrepositoryFormatVersion=1\n[extensions]\nobjectFormat={object_format}"
            )
        if shallow:
            (home / "shallow").write_bytes("".join(f"{commit}\n" for commit in shallow).encode())
        yield Isolated(home)


def _run(
    folder: Path, arguments: Sequence[str], variables: Mapping[str, str], feed: bytes = b"", timeout: int | None = None
) -> bytes:
    if (version := git_version()) < OLDEST_GIT:
        found, needed = (".".join(map(str, numbers)) for numbers in (version, OLDEST_GIT))
        raise GitError(f"git {found} is too old. Install git {needed} or newer.")
    return _output([_program(), "-C", str(folder), *_DISARMED, *arguments], variables, feed, timeout)


def _program() -> str:
    """Only from PATH's absolute entries. Windows would first look in the current folder, which may be analysed code."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if program := shutil.which(os.path.join(folder, name)):
            return program
    raise GitError("git cannot be found. Install git, or put it on PATH.")


@cache
def _version_of(program: str) -> tuple[int, ...]:
    answer = _output([program, "--version"], {}, b"", ASK_SECONDS)
    numbers = re.search(rb"\d+\.\d+(?:\.\d+)?", answer)
    if not numbers:
        raise GitError("git does not tell its version. Check that `git --version` works.")
    return tuple(map(int, numbers[0].split(b".")))


def _output(command: Sequence[str], variables: Mapping[str, str], feed: bytes, timeout: int | None) -> bytes:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_") or name in _KEPT}
    try:
        done = subprocess.run(
            command, input=feed, capture_output=True, env={**inherited, **variables, **_GUARDS}, timeout=timeout
        )
    except OSError as error:
        raise GitError(f"git cannot be started ({error.strerror}). Install git, or put it on PATH.") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git gave no answer in {timeout} s. Check that `git status` works there.") from error
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines() or [
            f"nothing, and ends with status {done.returncode}"
        ]
        reason = next((line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")), lines[0])
        raise GitError(f"git says: {reason.rstrip('.')}.", done.stdout, done.returncode)
    return done.stdout
