"""The ranking of functions, and advice that is made of facts."""

import re

import numpy as np
import polars as pl
import pytest
from clones import Clone
from hypothesis import given
from hypothesis import strategies as st

import riftmap
from riftmap import Analysis, RiftmapError
from riftmap.risk.functions import model, weights
from riftmap.risk.functions.advice import RiskFacts, action, reasons
from riftmap.risk.functions.ranking import judged
from riftmap.risk.functions.topics import topic_signals


def function(name, branches=3, version=0):
    checks = "".join(f"    if x == {number}:\n        x = {name}_{number}(x)\n" for number in range(branches))
    return f"def {name}(x):\n    x += {version}\n{checks}    return x\n"


def shop(parse=0, total=0):
    calm = "\n\n".join(function(f"calm{number}") for number in range(20))
    return {
        "shop/__init__.py": "",
        "shop/cli.py": function("parse", version=parse) + "\n\n" + function("usage"),
        "shop/cart.py": function("total", version=total),
        "shop/calm.py": calm,
        "tests/test_cart.py": "from shop.cart import total\n\n\ndef test_total():\n    assert total(1)\n",
    }


@pytest.fixture(scope="module")
def fixed_shop(tmp_path_factory):
    """`total` has more fixes than `parse`, and a test."""
    clone = Clone(tmp_path_factory.mktemp("shop"))
    clone.commit(shop())
    clone.day += 400
    clone.parse_fixes = [clone.commit(shop(parse=version), "Fix a secret crash") for version in (1, 2, 3)]
    clone.total_fixes = [clone.commit(shop(3, version), "Fix a secret crash") for version in (1, 2, 3, 4)]
    clone.git("remote", "add", "origin", "git@github.com:us/shop.git")
    return clone


def test_of_equal_functions_the_often_fixed_ones_come_first_with_their_facts(fixed_shop):
    total, parse = Analysis(fixed_shop.root, workers=1).risk(level="function").head(2).iter_rows(named=True)
    *_, third, second, newest = (commit[:7] for commit in fixed_shop.total_fixes)
    assert total["action"] == (
        f"total (cart.py:1–9) was fixed 4 times in the last year, most lately in {newest}; "
        f"test_cart.py uses it. Compare that fix with {second} and {third}."
    )
    assert parse["action"].endswith("; no test reaches it. Write a test that would have caught that bug.")
    assert parse["last_fixes"] == fixed_shop.parse_fixes[::-1]
    assert (parse["name"], parse["line"], parse["end_line"], parse["changes"]) == ("shop.cli.parse", 1, 9, 4)
    assert (parse["untested"], total["untested"]) == (True, False)


def test_the_report_starts_with_what_is_risky_and_untested_and_links_its_fixes(fixed_shop):
    report = Analysis(fixed_shop.root, workers=1).report()
    first, second = report.actions[:2]
    assert (first.title, second.title) == ("Test parse", "Review total")
    assert [each.commit for each in first.evidence if each.commit] == fixed_shop.parse_fixes[::-1]
    assert report.project.commit_url == "https://github.com/us/shop/commit/{commit}"
    for format in ("json", "html", "md"):
        text = riftmap.render_report(report, format)
        assert fixed_shop.parse_fixes[-1][:7] in text
        assert not re.search(r"secret|ada@|\bAda\b", text)


def test_sarif_spells_a_functions_name_as_the_code_does(project):
    report = Analysis(project({"m.py": function("big", 12)}), workers=1).report()
    assert ". big (m.py:1" in riftmap.render_report(report, "sarif")


@pytest.mark.parametrize("level", ["class", "file", "package"])
def test_every_level_names_a_function_in_its_action(fixed_shop, level):
    flagged = Analysis(fixed_shop.root, workers=1).risk(level=level).filter("flagged")
    assert flagged.height
    assert flagged["action"].str.contains(r"\w+ \(\w+\.py:\d+–\d+\) ").all()


def test_explain_leads_with_the_riskiest_functions_also_from_a_stored_report(fixed_shop, cli, tmp_path):
    text = cli("explain", fixed_shop.root, "shop/cli.py").stdout
    assert text.index("parse (cli.py:1–9) was fixed 3 times") < text.index("Where it belongs") < text.index("lcom")
    cli("report", fixed_shop.root, "-o", tmp_path / "result.json")
    assert riftmap.explain(tmp_path / "result.json", "shop/cli.py").riskiest[0].label == "parse"
    risk = riftmap.explain(fixed_shop.root, "parse", workers=1).risk
    assert (risk.rank, risk.fixes, risk.last_fixes[0].commit) == (2, 3, fixed_shop.parse_fixes[-1])


def test_measured_coverage_replaces_the_estimate(fixed_shop, cli_rows, tmp_path):
    lines = {"cli": "DA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\n", "cart": "DA:1,1\nDA:2,0\nDA:3,0\n"}
    report = tmp_path / "lcov.info"
    report.write_text("".join(f"SF:shop/{name}.py\n{hits}end_of_record\n" for name, hits in lines.items()))
    rows = cli_rows("risk", fixed_shop.root, "--level", "function", "--coverage", report)
    assert rows["untested"].head(2).to_list() == [True, False]
    assert "; no test runs it." in rows["action"][0]
    assert "; tests run 2 of its 3 measured lines." in rows["action"][1]
    assert Analysis(fixed_shop.root, workers=1).report(coverage=report).actions[0].title == "Test total"
    story = riftmap.explain(fixed_shop.root, "total", coverage=report, workers=1)
    assert (story.tests, "no test runs it" in story.risk.advice) == ((), True)


def test_a_new_or_edited_test_changes_what_is_untested_although_the_answer_was_cached(project):
    def untested(files):
        rows = Analysis(project(files), workers=1).risk(level="function")
        return {"shop.cli.parse", "shop.cli.usage"} & set(rows.filter("untested")["name"])

    test = "from shop import cli\n\n\ndef test_it():\n    cli.{}(1)\n"
    assert untested(shop()) == untested({}) == {"shop.cli.parse", "shop.cli.usage"}
    assert untested({"tests/test_cli.py": test.format("parse")}) == {"shop.cli.usage"}
    assert untested({"tests/test_cli.py": test.format("usage")}) == {"shop.cli.parse"}


def test_without_tests_or_history_nothing_is_claimed_about_them(project):
    rows = Analysis(project({"m.py": function("big", 12) + function("small", 0)}), workers=1).risk(level="function")
    assert rows["action"][0] == "big (m.py:1–27) has complexity 13 in 27 lines of code."
    assert rows["reasons"].to_list() == [["complexity 13"], ["nothing stands out"]]
    assert rows.select("fixes", "test_files", "untested").unique().rows() == [(None, None, False)]


def test_a_file_is_named_by_its_path_where_its_name_is_not_enough(project):
    root = project({"a/m.py": function("big", 12), "b/m.py": function("small")})
    assert Analysis(root, workers=1).risk(level="function")["action"][0].startswith("big (a/m.py:1–27)")


def test_a_class_that_is_mostly_declarations_speaks_for_itself(project):
    fields = "".join(f"    field{number} = {number}\n" for number in range(30))
    root = project({"m.py": f"class Form:\n{fields}    def save(self): pass\n", "n.py": function("other", 4)})
    actions = dict(Analysis(root, workers=1).risk("largest-first").select("name", "action").rows())
    assert actions["m.Form"] == "Form (m.py:1–32) has 32 lines of code."


@pytest.mark.parametrize("level", ["function", "class", "file"])
def test_source_is_flagged_up_to_a_fifth_of_its_lines(project, level):
    files = {f"m{size}.py": function(f"f{size}", size) for size in range(1, 31)}
    rows = Analysis(project(files), workers=1).risk(level=level)
    assert rows["flagged"].to_list() == (rows["cumulative_lines"] <= rows["lines"].sum() / 5).to_list()
    assert 0 < rows["flagged"].sum() < rows.height / 5


@pytest.mark.parametrize(
    ("files", "path", "options", "cause"),
    [
        ({"m.py": function("f")}, "", {"method": "cla"}, "model of their own"),
        ({"m.py": "class A:\n    x = 1\n"}, "", {}, "no functions"),
        ({"t.csv": "name,loc\na,1\nb,2\n"}, "t.csv", {}, "not source code"),
    ],
)
def test_what_has_no_ranking_of_functions_is_refused_with_the_cause(project, files, path, options, cause):
    with pytest.raises(RiftmapError, match=cause):
        Analysis(project(files) / path, workers=1).risk(level="function", **options)


def test_a_backtest_labels_the_functions_that_later_fixes_changed_wherever_they_have_moved(tmp_path):
    def code(fixed):
        return "\n\n".join(function(f"f{size}", size, version=fixed.count(size)) for size in range(1, 21))

    clone = Clone(tmp_path / "clone")
    start = clone.commit({"m.py": code([])})
    clone.commit({"m.py": None, "n.py": function("added") + code([])})
    fixed = [20, 19, 18, 17, 2] * 2
    for count in range(1, len(fixed) + 1):
        clone.commit({"n.py": function("added") + code(fixed[:count])}, "Fix a crash")
    done = riftmap.backtest(clone.root, start, level="function", workers=1)
    assert set(done.ranking.filter("defective")["name"]) == {f"m.f{size}" for size in fixed}
    assert done.fixes == 10
    assert done.results.filter(method="size alone")["auc"].item() == pytest.approx(61 / 75)


def test_a_function_gains_from_the_fixes_of_others_that_share_its_words():
    text = b"arrow bind\narrow snap\nlabel wrap\nlabel font\n"
    lines = [1, 2, 3, 4]
    functions = pl.DataFrame({"file": "m", "line": lines, "end_line": lines, "loc": 99, "recent_fixes": [1.0, 0, 0, 0]})
    signals = topic_signals(functions, lambda paths: [text])
    expected = np.log([300 / 400, 700 / 400, 300 / 400, 300 / 400]) / 7
    assert signals["topic_fixes"].to_list() == pytest.approx(expected)
    assert signals["rare_words"].to_list() == [2] * 4


def test_the_shipped_weights_are_those_of_the_terms():
    assert weights.CODE_WEIGHTS.keys() == model.CODE_TERMS.keys()
    assert weights.HISTORY_WEIGHTS.keys() == model.CODE_TERMS.keys() | model.HISTORY_TERMS.keys()


SIGNALS = st.lists(
    st.fixed_dictionaries(
        dict.fromkeys(("loc", "references", "complexity", "cognitive", "callers", "callees"), st.integers(0, 300))
        | dict.fromkeys(("activity", "recent_fixes", "fresh_lines"), st.sampled_from([0.0, 0.5, 9.0]))
        | {"file": st.sampled_from(["a/x", "a/y", "b/z"]), "line": st.just(1), "end_line": st.integers(1, 300)}
        | {"is_committed": st.just(True), "topic_fixes": st.floats(-1, 1), "rare_words": st.integers(0, 30)}
    ),
    min_size=2,
    max_size=12,
).map(pl.DataFrame)


@given(SIGNALS)
def test_stakes_average_one_and_a_further_fix_raises_a_functions_own(signals):
    before = model.stakes(model.terms(signals))
    assert np.isfinite(before).all()
    assert before.mean() == pytest.approx(1)
    calm = signals.with_columns(recent_fixes=0.0, file=pl.int_range(pl.len()).cast(pl.String) + "/x")
    fixed = calm.with_columns(recent_fixes=(pl.int_range(pl.len()) == 0).cast(pl.Float64))
    assert model.stakes(model.terms(fixed))[0] >= model.stakes(model.terms(calm))[0]


@given(SIGNALS, st.sampled_from([0.1, 0.5, 200]))
def test_a_budget_flags_the_longest_start_of_the_list_that_fits(signals, budget):
    rows = judged(signals.with_columns(stake=model.stakes(model.terms(signals))), budget)
    limit = budget if budget > 1 else budget * rows["lines"].sum()
    assert rows["flagged"].to_list() == (rows["cumulative_lines"] <= limit).to_list()
    assert rows["score"].is_sorted(descending=True)


ONE_FIX = {"fixes": 1, "last_fixes": [{"commit": "abcdef0123", "date": "2020-01-01"}]}


@pytest.mark.parametrize(
    ("facts", "sentence", "phrases"),
    [
        (
            ONE_FIX,
            "was fixed once in three years, in abcdef0.",
            ["fixed once in three years"],
        ),
        (
            {"changes_last_year": 4, "last_change": "0123456789"},
            "changed 4 times in the last year, most lately in 0123456.",
            ["changed 4 times in the last year"],
        ),
        (
            {"changes_last_year": 1, "last_change": "0123456789", "age_days": 11, "is_untested": True},
            "has 5 lines of code, none older than 12 days; no test reaches it. Write a test for it.",
            ["no line older than 12 days", "no test reaches it"],
        ),
        (
            {"measured_lines": 5, "covered_lines": 2, "nearest_test": "t/x.py", "distance": 1},
            "has 5 lines of code; tests run 2 of its 5 measured lines. Test the lines that never run.",
            ["nothing stands out", "tests run 2 of its 5 measured lines"],
        ),
    ],
)
def test_advice_says_only_what_is_known(facts, sentence, phrases):
    known = RiskFacts(label="f", short_file="m.py", line=3, end_line=8, loc=5, **facts)
    assert action(known) == f"f (m.py:3–8) {sentence}"
    assert reasons(known) == phrases
