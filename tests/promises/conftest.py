import os
import shutil

import pytest
from running import write_java


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """Enough source for workers to start, and to be caught at their work. Tests leave it as it is."""
    return write_java(tmp_path_factory.mktemp("large") / "shop", classes=200, methods=80)


@pytest.fixture
def small(tmp_path):
    return write_java(tmp_path / "shop", classes=30)


@pytest.fixture
def unprivileged():
    """What to put before a command so that permissions hold for it, even under root."""
    if os.geteuid():
        return ()
    if not shutil.which("setpriv"):
        pytest.skip("root ignores permissions, and there is no setpriv to change that")
    return ("setpriv", "--bounding-set=-dac_override,-dac_read_search")
