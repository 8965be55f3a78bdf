"""No output replaces an input, source code, settings, a baseline or another output."""

import pytest
from gate_code import commit
from made_tables import save_project
from running import run, snapshot

from riftmap import Analysis, RiftmapError, batch, build_catalogue, check, evaluate
from riftmap.api.inputs.outputs import check_output

PROJECT = {
    "app/till.py": "import shelf\n",
    "app/shelf.py": "import till\n",
    "app/empty.PY": "",
    "app/serve.swift": "import Foundation\n",
    "app/tool": "#!/bin/sh\n",
    "riftmap.toml": 'baseline = "known.json"\n',
    "base.json": '// shared\n{ "compilerOptions": {} }',
    "package.json": "{}",
    "merged.json": '<<<<<<< ours\n{\n  "format": "riftmap-baseline",\n'.encode("utf-16"),
    ".mailmap": "",
    "labels.csv": "name\ntill\n",
}


@pytest.fixture
def home(project):
    root = project(PROJECT)
    save_project(root / "tables/a.csv", 1, rows=60)
    save_project(root / "tables/b.csv", 2, rows=60)
    (root / "soft.svg").symlink_to("tables/a.csv")
    (root / "hard.svg").hardlink_to(root / "tables/b.csv")
    commit(root)
    return root


@pytest.mark.parametrize(
    "name", [*sorted(PROJECT.keys() - {"labels.csv"}), "RIFTMAP-BASELINE.JSON", "app/riftmap.toml", ".git/HEAD"]
)
def test_source_settings_and_baselines_are_known_wherever_they_lie(home, name):
    with pytest.raises(RiftmapError, match="would replace"):
        check_output(home / name)


@pytest.mark.parametrize(
    "line",
    [
        "report app -o app/../app/till.py",
        "check app -o riftmap.toml",
        "check . --update-baseline -o known.json",
        "check app --update-baseline -o known.json",
        "check app --update-baseline --baseline new.json -o app/../NEW.json",
        "risk tables/a.csv --method kmeans --save-centroids tables/a.csv",
        "risk soft.svg --method kmeans --save-centroids tables/a.csv",
        "evaluate tables --plot tables/b.csv",
        "similar tables --heat-map hard.svg",
        "datasets app --build app/empty.PY",
        "backtest . --at HEAD --labels labels.csv --plot labels.csv",
    ],
)
def test_every_command_refuses_before_any_work(home, line):
    before = snapshot(home)
    done = run(*line.split(), cwd=home)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert "would replace" in done.stderr
    assert snapshot(home) == before


def test_the_api_refuses_too(home):
    table = home / "tables/a.csv"
    check(home, update_baseline=True)
    before = snapshot(home)
    for write in (
        lambda: Analysis(table).kmeans().centroids.save(table),
        lambda: evaluate(home / "tables").save_plots(table),
        lambda: evaluate(table).save_plots(home / "known.json"),
        lambda: build_catalogue(home / "tables", table),
        lambda: batch([home / "fleet/combined.csv"], home / "fleet"),
        lambda: batch([home / "app"], home / "app"),
    ):
        with pytest.raises(RiftmapError, match="would replace"):
            write()
    assert snapshot(home) == before


@pytest.mark.parametrize(
    "line",
    [
        "report . -o out.html",
        "report . -o out.json",
        "report . --format sarif -o out.xml",
        "check . --update-baseline --format json -o out.json",
        "check . --update-baseline --format csv -o out.csv",
        "risk tables/a.csv --method kmeans --save-centroids tables/out.json",
    ],
)
def test_an_earlier_output_may_be_replaced(home, line):
    assert [run(*line.split(), cwd=home).returncode for _ in range(2)] == [0, 0]
