import json

import pytest
from gate_code import commit, java
from markdown_it import MarkdownIt
from sarif_schema import validate_sarif

from riftmap import check, render_verdict
from riftmap.support import markdown

CYCLE = java(a_A="b.B b.B", b_B="a.A")
MARKUP = ["<img src=x>", "[a](b)", "`*_a_*`", "a|b", "a\\|b", "# h", "1. x", "@team", "https://example.org", "&amp;"]


def test_the_exit_status_tells_new_findings_from_none_and_from_bad_input(cli, project):
    root = project(CYCLE)
    failed = cli("check", root)
    assert failed.returncode == 1
    assert "  b/B.java:3: b uses a, in a cycle of 2 packages.\n    a/A.java:3: a uses b\n" in failed.stdout
    assert failed.stdout.endswith("Failed: 4 new findings in 2 files, 0 known.\n")
    assert cli("check", root, "--update-baseline").returncode == 0
    assert cli("check", root).returncode == 0
    refused = cli("check", root, "--since", "main")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "not in a git working tree" in refused.stderr


def test_sarif_marks_the_lines_at_fault_from_the_repositorys_root(cli, project, tmp_path):
    root = project({f"app/{path}": text for path, text in CYCLE.items()})
    commit(root)
    done = cli("check", root / "app", "--format", "sarif", "-o", tmp_path / "out.sarif")
    assert (done.returncode, "Failed" in done.stdout) == (1, True)
    results = validate_sarif((tmp_path / "out.sarif").read_text())["runs"][0]["results"]
    places = [(result["ruleId"], result["locations"][0]["physicalLocation"]) for result in results]
    assert [(rule, place["artifactLocation"]["uri"], place["region"]["startLine"]) for rule, place in places] == [
        ("package-cycles", "app/b/B.java", 3),
        ("file-cycles", "app/b/B.java", 3),
    ]


def test_json_and_csv_hold_every_finding(project):
    verdict = check(project(CYCLE))
    data = json.loads(render_verdict(verdict, "json"))
    assert (data["version"], data["passed"], len(data["new"])) == (1, False, 4)
    assert render_verdict(verdict, "csv").splitlines()[1].startswith("new,package-cycles,b,a,false,b/B.java,3,")


def rendered(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)


def test_markdown_keeps_a_file_name_as_text(project):
    name = "<img src=x>[a](b)`*"
    text = render_verdict(check(project({f"{name}/{path}": code for path, code in CYCLE.items()})), "md")
    inline = [child for token in rendered(text) for child in token.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline", "strong_open", "strong_close"}
    assert f"{name}/b/B.java:3" in [token.content for token in inline]


@pytest.mark.parametrize("words", MARKUP)
@pytest.mark.parametrize("escape", [markdown.text, markdown.code])
def test_markup_stays_text_in_a_list_and_in_a_table(words, escape):
    for document in (f"- {escape(words)}", markdown.table(["h"], [[escape(words)]])):
        last = [token for token in rendered(document) if token.type == "inline"][-1]
        assert {child.type for child in last.children} <= {"text", "code_inline"}
        assert "".join(child.content for child in last.children) == words


def test_markdown_fits_a_pull_request_comment_however_much_is_new(project):
    ring = java(
        **{f"p{n}_{'Long' * 50}": f"p{(n + 1) % 300}.{'Long' * 50} p{n // 2}.{'Long' * 50}" for n in range(300)}
    )
    text = render_verdict(check(project(ring)), "md")
    assert len(text) < 65_536
    assert "--format json" in text
