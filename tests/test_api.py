import re
from pathlib import Path

import pytest

import riftmap
from riftmap.cli.app import PANELS

DOCS = Path(__file__).parents[1] / "docs"


def in_code_font(page):
    return set(re.findall(r"`(\w+)", (DOCS / page).read_text("utf-8")))


def test_the_public_names_are_these():
    names = """
        Analysis Cluster RiftmapError backtest batch build_catalogue check compare datasets download_datasets evaluate
        explain heat_map load_report render_graph render_modules render_report render_verdict report_schema rerun_paper
        similarity_matrix
    """
    assert riftmap.__all__ == names.split()
    assert all(getattr(riftmap, name).__name__ == name and getattr(riftmap, name).__doc__ for name in riftmap.__all__)


def test_the_references_name_every_function_method_and_command():
    methods = {name for name in dir(riftmap.Analysis) if not name.startswith("_")}
    assert (methods | set(riftmap.__all__)) - in_code_font("api.md") == set()
    assert {name for names in PANELS.values() for name in names} - in_code_font("commands.md") == set()


@pytest.mark.parametrize(("method", "argument"), [("metrics", "promis"), ("deps", "files")])
def test_a_misspelt_choice_gets_the_nearest_one(project, method, argument):
    with pytest.raises(riftmap.RiftmapError, match="Did you mean"):
        getattr(riftmap.Analysis(project({"a.py": ""})), method)(argument)
