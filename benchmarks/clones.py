"""Reading a clone without touching it."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def borrowed_clone(clone: Path) -> Iterator[str]:
    """A temporary clone, without a working tree, of the bare or full one in this folder or just below it."""
    objects = next(path for pattern in ("objects", "*/objects", "*/.git/objects") for path in clone.glob(pattern))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", objects.parent, folder], check=True)
        yield folder
