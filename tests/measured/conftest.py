import textwrap

import pytest

from riftmap import Analysis
from riftmap.api.questions.measured import measured_functions


@pytest.fixture
def measure(tmp_path):
    """Holds reports against a tree. Each is given by its text, and saved outside the tree unless `at` names a place."""

    def run(root, *reports, at=None, **options):
        paths = tuple(at or tmp_path / f"report-{number}" for number in range(len(reports)))
        for path, text in zip(paths, reports, strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text), "utf-8")
        subject = Analysis(root, workers=1, **options)._subject
        return measured_functions(subject, paths).join(subject.model().symbols.with_row_index("symbol"), on="symbol")

    return run
