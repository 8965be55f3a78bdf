import pytest
from running import write_java


@pytest.fixture
def inputs(tmp_path):
    """Two code bases of the same name, and a table."""
    table = tmp_path / "in/=bugs.csv"
    trees = [write_java(tmp_path / "in/one/src", classes=12), write_java(tmp_path / "in/two/src", classes=20)]
    rows = "".join(f"<b>C{n},{n % 7 + 1},{n % 5},{n * 9 + 3},{n},{n % 2}\n" for n in range(30))
    table.write_text("name,wmc,cbo,loc,score,bug\n" + rows)
    return [*trees, table]
