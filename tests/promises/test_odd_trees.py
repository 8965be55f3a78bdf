"""Links, pipes and odd names in the analysed tree do no harm."""

import csv
import io
import json
import os
import re

import pytest
from gate_code import commit
from running import run
from sarif_schema import validate_sarif

from riftmap import Analysis, RiftmapError, check, render_report, render_verdict

SECRET = "package outside; public class TopSecret { }"
ODD_NAMES = [
    "with space",
    "new\nline",
    "tab\tand\rreturn",
    "quote\"and'",
    "back\\slash",
    "-dash",
    "=1+1",
    "@SUM(A1)",
    "{0}%s",
    "<script>alert(1)",
    "\x1b[31mred",
    "\u202eright",
    "naïve漢字😀",
    os.fsdecode(b"latin\xe9"),
    "long" * 60,
]


def left_out(root):
    return {left.path: left.reason for left in Analysis(root).model().coverage.skipped}


def test_link_loops_are_listed_and_not_followed(small):
    (small / "shop/up").symlink_to("..")
    (small / "Self.java").symlink_to("Self.java")
    assert left_out(small) == {"Self.java": "link", "shop/up": "link"}
    assert Analysis(small).model().files.height == 30


def test_nothing_behind_a_link_out_of_the_tree_is_read(small, project):
    outside = project({"TopSecret.java": SECRET, "settings": "exclude = 'p0'", "ignore": "p1/"}, "outside")
    links = {"Leak.java": "TopSecret.java", "lib": ".", "riftmap.toml": "settings", ".gitignore": "ignore"}
    for name, target in links.items():
        (small / name).symlink_to(outside / target)
    with pytest.raises(RiftmapError, match="links are not followed"):
        Analysis(small).model()
    (small / "riftmap.toml").unlink()
    analysis = Analysis(small)
    assert analysis.model().files.height == 30
    assert "TopSecret" not in render_report(analysis.report(), "json")


def test_an_output_that_is_a_link_is_replaced_and_its_target_left_alone(small, tmp_path):
    (tmp_path / "precious").write_text("Keep me")
    (small / "riftmap-report.html").symlink_to(tmp_path / "precious")
    assert run("report", ".", cwd=small).returncode == 0
    assert (tmp_path / "precious").read_text() == "Keep me"


def test_an_output_that_links_to_a_named_pipe_is_replaced_too(small, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (small / "riftmap-report.html").symlink_to(tmp_path / "pipe")
    assert run("report", ".", cwd=small).returncode == 0
    assert (small / "riftmap-report.html").is_file()


def test_named_pipes_hang_nothing(small):
    for name in ("Pipe.java", ".gitignore", ".gitattributes", "pyproject.toml", "pom.xml", "package.json"):
        os.mkfifo(small / name)
    done = run("report", small, "--format", "json")
    assert [left["path"] for left in json.loads(done.stdout)["coverage"]["skipped"]] == ["Pipe.java"]


@pytest.mark.parametrize(
    ("command", "name"), [("metrics", "a.py"), ("risk", "a.csv"), ("modules", "a.mdg"), ("report", "a.json")]
)
def test_a_named_pipe_as_the_input_is_refused(tmp_path, command, name):
    os.mkfifo(tmp_path / name)
    done = run(command, tmp_path / name)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr


def test_unreadable_files_and_folders_are_listed(small, unprivileged):
    for path in ("shop/p0/C0.java", "shop/p1"):
        (small / path).chmod(0)
    done = run("report", small, "--format", "json", prefix=unprivileged)
    skipped = {left["path"]: left["reason"] for left in json.loads(done.stdout)["coverage"]["skipped"]}
    assert skipped == {"shop/p0/C0.java": "unreadable", "shop/p1/": "unreadable"}


@pytest.fixture
def odd(project):
    """Each name is a folder that holds a cycle. The root's name is odd too."""
    files = {}
    for n, name in enumerate(ODD_NAMES):
        files[f"{name}/A{n}.java"] = f"package a{n}; public class A{n} {{ b{n}.B{n} b; }}"
        files[f"{name}/B{n}.java"] = f"package b{n}; public class B{n} {{ a{n}.A{n} a; }}"
        files[f"{name}/{name}.js"] = "export function f() { }"
    root = project(files, os.fsdecode(b"<b>\x1b[2J\xff root"))
    commit(root)
    return root


def test_files_with_odd_names_are_all_read_and_fit_every_format(odd):
    report = Analysis(odd).report()
    assert len(report.files.path) == 3 * len(ODD_NAMES)
    texts = {format: render_report(report, format) for format in ("html", "json", "md", "sarif")}
    assert "<script>alert" not in texts["html"]
    assert "\x1b" not in texts["md"]
    assert json.loads(texts["json"])["files"]["path"] == report.files.path
    validate_sarif(texts["sarif"])


def test_files_with_odd_names_have_their_history(odd):
    assert Analysis(odd).file_history()["changes"].to_list() == [1] * 3 * len(ODD_NAMES)


def test_odd_names_survive_a_baseline_and_a_revision(odd):
    validate_sarif(render_verdict(check(odd), "sarif"))
    assert len(check(odd, update_baseline=True).new) == 4 * len(ODD_NAMES)
    commit(odd)
    verdict = check(odd, baseline_from="HEAD", since="HEAD")
    assert (verdict.new, verdict.stale, verdict.change.dependencies) == ((), (), ())


LISTINGS = [("metrics",), ("files",), ("deps", "--level", "file"), ("risk",), ("cycles",), ("modules",), ("check",)]


@pytest.mark.parametrize("arguments", LISTINGS, ids=lambda arguments: arguments[0])
def test_names_neither_steer_a_terminal_nor_become_formulas(odd, arguments):
    shown = run(arguments[0], odd, *arguments[1:])
    assert shown.returncode == (arguments[0] == "check"), shown.stderr
    assert not re.search("[\x1b\t\u202e]", shown.stdout + shown.stderr)
    listed = run(arguments[0], odd, *arguments[1:], "--format", "csv").stdout
    cells = [cell for row in csv.reader(io.StringIO(listed)) for cell in row]
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+", "-dash"))]
