import json
import os
import subprocess
import sys

import pytest

import riftmap


def test_a_run_writes_the_page_into_the_current_folder_and_ends_with_a_summary(cli, shop, tmp_path):
    done = cli("report", shop, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "1. Review Invoice" in done.stdout
    assert done.stdout.endswith("Wrote riftmap-report.html\n")
    assert [path.name for path in tmp_path.iterdir()] == ["riftmap-report.html"]


def test_the_bytes_do_not_depend_on_workers_hash_seed_or_cache(cli, shop, shop_report):
    runs = [cli("report", shop, "-o", "-", "--workers", n, env={"PYTHONHASHSEED": str(n)}).stdout for n in (2, 1)]
    assert runs == [riftmap.render_report(shop_report)] * 2


@pytest.mark.parametrize(
    ("name", "start"), [("a.MD", "# shop"), ("a.sarif.json", '{\n  "$schema"'), ("a", "<!doctype")]
)
def test_the_extension_chooses_the_format_of_a_stored_result(cli, stored_report, tmp_path, name, start):
    cli("report", stored_report, "-o", tmp_path / name)
    assert (tmp_path / name).read_text("utf-8").startswith(start)


def test_other_formats_go_alone_to_standard_output(cli, stored_report):
    assert json.loads(cli("report", stored_report, "--format", "json").stdout)["project"]["name"] == "shop"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "does not exist"),
        (["empty"], "source"),
        (["notes.txt"], "not source code"),
        (["code", "-o", "nowhere/a.html"], "there is no folder"),
        (["code", "-o", "empty"], "it is a folder"),
        (["code", "--focus", "other"], "matches no code"),
        (["code", "-o", "-", "--open"], "--open needs a file"),
        (["code/A.java", "-o", "code/A.java"], "would replace the input"),
        (["other.json"], "not a riftmap report"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_old_report(cli, project, arguments, message):
    files = {"code/A.java": "class A {}", "empty/a.txt": "", "notes.txt": "", "other.json": "{}"}
    root = project({**files, "riftmap-report.html": "old"})
    done = cli("report", *arguments, cwd=root)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("riftmap: ") == 1
    assert message in done.stderr.splitlines()[-1]
    assert (root / "riftmap-report.html").read_text() == "old"


def test_broken_and_binary_files_are_listed_and_stop_nothing(project):
    files = {
        "Good.java": "class Good {}",
        "Cut.java": "class Cut { void f() { int = ; } }",
        "Bin.java": bytes(range(256)) * 9,
    }
    report = riftmap.Analysis(project(files)).report()
    assert set(report.entities.name) == {"Good", "Cut"}
    assert [[each.path for each in paths] for paths in (report.coverage.partial, report.coverage.skipped)] == [
        ["Cut.java"],
        ["Bin.java"],
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not Unicode")
def test_a_file_name_that_is_not_unicode_stops_nothing(project):
    root = project({"A.java": "class A {}", os.fsdecode(b"caf\xe9.java"): "class B {}"}, name=os.fsdecode(b"d\xe9p"))
    assert "caf" in riftmap.render_report(riftmap.Analysis(root).report(), "json")


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for a browser is a shell script")
def test_open_hands_the_page_to_the_browser(cli, stored_report, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o755)
    cli("report", stored_report, "--open", cwd=tmp_path, env={"BROWSER": str(browser)})
    assert (tmp_path / "opened").read_text().strip() == (tmp_path / "riftmap-report.html").resolve().as_uri()


def test_a_closed_pipe_is_quiet(stored_report):
    command = [sys.executable, "-m", "riftmap", "report", stored_report, "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
