import pytest

from riftmap import Analysis


class Linked:
    """A small project, read and linked."""

    def __init__(self, root, **options):
        self.analysis = Analysis(root, workers=1, cache=False, **options)
        self.model = self.analysis.model()
        self.deps = self.analysis.deps()
        self.metrics = {row["name"]: row for row in self.analysis.metrics().iter_rows(named=True)}
        self.unresolved = set(self.model.unresolved["name"])
        self.partial = {omission.path for omission in self.model.coverage.partial}

    def uses(self, source):
        """What `source` depends on, signatures aside."""
        return {target for target, kind in self.kinds(source) if kind != "signature"}

    def kinds(self, source):
        return {(row["target"], row["kind"]) for row in self.deps.iter_rows(named=True) if row["source"] == source}

    def edge(self, source, target):
        rows = self.deps.iter_rows(named=True)
        return next(
            row for row in rows if (row["source"], row["target"]) == (source, target) and row["kind"] != "signature"
        )

    def values(self, name, *columns):
        return tuple(self.metrics[name][column] for column in columns)


@pytest.fixture
def link(project):
    return lambda files, **options: Linked(project(files), **options)
