import re
import shlex
import shutil
from pathlib import Path

import pytest

import riftmap

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["report.md", "result-format.md"])
def test_the_examples_run(page, shop, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(shop, tmp_path / "shop"))
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
            continue
        for line in code.splitlines():
            done = cli(*(word for word in shlex.split(line)[1:] if word != "--open"))
            assert done.returncode == 0, done.stderr


def test_the_format_page_names_every_field():
    named = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", (DOCS / "result-format.md").read_text("utf-8")))))
    fields = {field for each in riftmap.report_schema()["$defs"].values() for field in each["properties"]}
    assert fields - named == set()
