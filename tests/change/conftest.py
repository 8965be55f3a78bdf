import pytest

import riftmap


@pytest.fixture
def analysed(project):
    return lambda files, **options: riftmap.Analysis(project(files), workers=1, **options)


@pytest.fixture
def reaching(analysed):
    """For some files, a function from a place to the names of the cases that reach it, the best first."""

    def read(files):
        code = analysed(files)
        return lambda place: code.impact(place)["case"].to_list()

    return read
