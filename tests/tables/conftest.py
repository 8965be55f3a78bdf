import pytest

from riftmap.tables.read import read_table


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a file and reads it as a table."""

    def run(content, name="table.csv", **columns):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **columns)

    return run
