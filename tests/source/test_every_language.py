import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from programs import CALLERS, DIFFERENCES, HEIRS, SHOPS, WRAPPERS

from riftmap import Analysis
from riftmap.source.facts.outline import FileWords, Needs
from riftmap.source.pipeline.extract import deep_work, extract

each_program = pytest.mark.parametrize("name", HEIRS)


def as_said_in(name, expected):
    values = {key: DIFFERENCES[name].get(key, value) for key, value in expected.items()}
    return {key: value for key, value in values.items() if value is not None}


@each_program
def test_the_shop_has_the_same_metrics_in_every_language(link, name):
    linked = link({name: SHOPS[name]})
    cart = next(row for entity, row in linked.metrics.items() if entity.endswith("Cart"))
    expected = dict(wmc=3, dit=1, noc=0, cbo=1, ca=0, ce=1, rfc=4, lcom=1, complexity=7, max_complexity=3, fields=3)
    assert {column: cart[column] for column in expected} == expected
    functions = linked.analysis.metrics(level="function").select(
        "name", "complexity", "cognitive", "nesting", "parameters"
    )
    measures = {function.rpartition(".")[2]: values for function, *values in functions.rows()}
    assert measures == dict(rate=[1, 0, 0, 0], add=[3, 3, 1, 2], tally=[3, 3, 2, 1], clear=[1, 0, 0, 0])
    assert not linked.unresolved


@each_program
def test_the_native_metrics_mean_the_same(link, name):
    linked = link({name: HEIRS[name]})
    heir = next(row for entity, row in linked.metrics.items() if entity.endswith("Heir"))
    expected = dict(wmc=3, dit=2, noc=0, cbo=2, rfc=4, lcom=1, mfa=0.5, ic=1, complexity=5, max_complexity=3, fields=3)
    expected = as_said_in(name, expected)
    assert {column: heir[column] for column in expected} == expected
    assert not linked.unresolved


@pytest.mark.parametrize("name", CALLERS)
def test_rfc_counts_the_same_callees(link, name):
    metrics = link({name: CALLERS[name]}).metrics
    callees = {entity.rpartition(".")[2]: row["rfc"] - row["wmc"] for entity, row in metrics.items()}
    expected = dict(MakesPlain=1, MakesBuilt=1, MakesOutside=2, HeirOfBuilt=1, HeirOfPlain=1, HeirOfOutside=1)
    expected |= dict(OnKnown=2, OnMade=4, OnUnknown=3, Reads=1, Refers=1)
    expected = as_said_in(name, expected)
    assert {cls: callees[cls] for cls in expected} == expected


@each_program
def test_words_of_identifiers_and_comments_go_to_their_entity(project, name):
    model = Analysis(project({name: HEIRS[name]})).model(words=True)
    heir = next(row for row, entity in enumerate(model.entities["name"]) if entity.endswith("Heir"))
    identifiers, comments = (
        {model.words.vocabulary[at] for at in counts[[heir]].indices}
        for counts in (model.words.identifiers, model.words.comments)
    )
    assert {"heir", "left", "hook"} <= identifiers
    assert comments == {"thé", "est", "déjà", "prêt", "côté", "fenêtre"}


@each_program
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r\n"), ("utf-8-sig", "\r")]
)
def test_encodings_and_line_ends_change_nothing(project, name, encoding, newline):
    root = project({name: HEIRS[name]})
    clean = Analysis(root)
    expected = clean.model(words=True).words.vocabulary, clean.metrics().rows(), clean.deps().rows()
    (root / name).write_bytes((root / name).read_text("utf-8").replace("\n", newline).encode(encoding))
    saved = Analysis(root)
    assert (saved.model(words=True).words.vocabulary, saved.metrics().rows(), saved.deps().rows()) == expected


@pytest.mark.parametrize("name", WRAPPERS)
@pytest.mark.parametrize(
    ("body", "complexity"),
    [
        ("return " + " + ".join(["x"] * 5000) + ";", 1),
        ("if (x > 0) { " * 1000 + "}" * 1000, 1001),
        ("x" + ".y()" * 2000 + ";", 1),
    ],
    ids=["terms", "blocks", "calls"],
)
def test_long_expressions_and_deep_blocks_are_read(link, name, body, complexity):
    linked = link({name: WRAPPERS[name].format(body)}, all_files=True)
    assert linked.analysis.metrics()["complexity"].sum() == complexity


def test_long_expressions_and_deep_blocks_are_read_in_python(link):
    def nested(levels):
        return (
            "def f(x):\n"
            + "".join(" " * depth + "if x:\n" for depth in range(1, levels + 1))
            + " " * (levels + 1)
            + "pass\n"
        )

    # Python itself refuses more than 100 levels.
    linked = link(
        {"sum.py": "x = 1\ny = " + " + ".join(["x"] * 5000), "deep.py": nested(98), "deeper.py": nested(1000)}
    )
    assert linked.values("sum", "fields") == (2,)
    assert (linked.values("deep", "complexity"), linked.partial) == ((99,), {"deeper.py"})


def test_a_parse_that_runs_past_its_budget_is_a_listed_skip_and_the_next_file_is_read(link, monkeypatch):
    monkeypatch.setattr("riftmap.source.facts.syntax.PARSE_SECONDS", 0)
    linked = link({"Big.java": "class Big {" + "int x;" * 20_000 + "}", "Small.java": "class Small {}"})
    assert [(left.path, left.reason) for left in linked.model.coverage.skipped] == [("Big.java", "unreadable")]
    assert (list(linked.metrics), linked.partial) == (["Small"], set())


def test_a_comment_that_never_ends_hides_the_rest_of_a_c_file(link):
    linked = link({"a.c": "int x;\n" + "/* int y;\n" * 50_000})
    assert (linked.values("a.c", "loc", "fields"), linked.partial) == ((1, 1), {"a.c"})


def test_threads_leave_the_recursion_limit_as_it_was(project):
    before = sys.getrecursionlimit()
    with ThreadPoolExecutor(3) as threads:
        root = project({f"m{number}.py": "x = 1\n" * 9_000 for number in range(8)})
        assert Analysis(root, executor=threads).metrics().height == 8
    assert sys.getrecursionlimit() == before


def test_deep_types_and_settings_do_not_overflow_the_stack(project, cli_rows):
    files = {
        "A.java": "class A { " + "A<" * 11_000 + "A" + ">" * 11_000 + " f() { f().f(); } }",
        "B.cs": "class B { object x = " + "(1, " * 7_000 + "1" + ")" * 7_000 + "; }",
        "aliases.py": "".join(f"a{number} = a{number + 1}\n" for number in range(1_000)),
        "circle.py": "".join(f"a{number} = a{(number + 1) % 60}\n" for number in range(60)),
        "tsconfig.json": "[" * 100_000,
        "c.ts": "class C {}",
    }
    assert "c.C" in cli_rows("metrics", project(files))["name"]


def test_code_that_looks_like_a_mail_encoding_is_read_as_it_is(link):
    linked = link({"m.py": "a = AGkAaQBp = b = ZeVnLIqe = 1\nx = a+AGkAaQBp-b\ny = a +ZeVnLIqe- b\n"})
    assert (linked.unresolved, linked.partial) == (set(), set())


def test_nesting_past_the_limit_is_a_listed_skip(link):
    linked = link({"ok.py": "x = 1", "deep.c": "int x = " + "(" * 60_000 + "1" + ")" * 60_000 + ";"})
    assert [(left.path, left.reason) for left in linked.model.coverage.skipped] == [("deep.c", "too deep")]


@each_program
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(cuts=st.lists(st.tuples(st.integers(0, 400), st.integers(1, 30)), max_size=4))
def test_a_program_with_pieces_cut_out_keeps_its_lines_in_order(name, cuts):
    text = HEIRS[name]
    for start, length in cuts:
        text = text[:start] + text[start + length :]
    with deep_work():
        facts = extract(name, text.encode(), Needs(words=True))
    assert facts.skipped == ""
    assert len(facts.own_loc) == len(msgspec.msgpack.decode(facts.words, type=FileWords).identifiers)
    assert all(0 <= loc <= facts.loc for loc in facts.own_loc)


def test_several_languages_give_one_model_that_says_what_it_cannot_see(link):
    programs = {name: HEIRS[name] for name in ("m.cpp", "m.cs", "m.java", "m.py", "m.ts")}
    linked = link(programs)
    assert linked.model.coverage.languages == ("cpp", "csharp", "java", "python", "typescript")
    assert "HTTP" in linked.model.coverage.caveat
    ends = [linked.model.entities["language"].gather(linked.model.edges[end]).to_list() for end in ("source", "target")]
    assert ends[0] == ends[1]
    assert linked.analysis.metrics().filter(ic=1).height == len(programs)
