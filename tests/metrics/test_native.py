from itertools import combinations

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from riftmap import Analysis
from riftmap.support.pairs import lcom


@given(st.lists(st.sets(st.integers(0, 5)), max_size=12))
def test_lcom_agrees_with_looking_at_every_pair(field_sets):
    difference = sum(-1 if one & other else 1 for one, other in combinations(field_sets, 2))
    assert lcom(len(field_sets), [fields for fields in field_sets if fields]) == max(0, difference)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.tuples(st.integers(-1, 7), st.sets(st.sampled_from("abcd"))), min_size=1, max_size=8))
def test_dit_noc_and_mfa_agree_with_the_running_program(project, shapes):
    code = ""
    for index, (parent, methods) in enumerate(shapes):
        code += f"class C{index}({f'C{parent}' if 0 <= parent < index else ''}):\n    pass\n"
        code += "".join(f"    def {name}(self): ...\n" for name in sorted(methods))
    running = {}
    exec(code, running)
    rows = Analysis(project({"m.py": code}), cache=False).metrics().filter(kind="class")
    for name, dit, noc, mfa in rows.select("name", "dit", "noc", "mfa").rows():
        cls = running[name.removeprefix("m.")]
        available = {method for method in "abcd" if hasattr(cls, method)}
        inherited = len(available - vars(cls).keys()) / len(available) if available else 0
        assert (dit, noc, mfa) == (len(cls.__mro__) - 1, len(cls.__subclasses__()), round(inherited, 4))


def test_each_kind_of_inheritance_coupling_counts_its_ancestor_once(project):
    code = """
        class Base { int size; int read() { return size; } void run() { hook(); } void hook() {} void log() {} void free() {} }
        class Writes extends Base { void grow() { size++; } }
        class Hooks extends Base { void hook() {} }
        class Calls extends Base { void free() { log(); } }
        class Plain extends Base { void own() { log(); } }
        class Replaces extends Base { void run() {} void hook() {} }
    """
    rows = Analysis(project({"A.java": code})).metrics()
    assert dict(rows.select("name", "ic").rows()) == dict(Base=0, Writes=1, Hooks=1, Calls=1, Plain=0, Replaces=0)


def test_a_generic_method_is_redefined_by_its_specialisation_and_not_by_an_overload(project):
    code = """
        class Box<T> { void put(T item) {} }
        class Names extends Box<String> { void put(String item) {} }
        class More extends Box<String> { void put(int item) {} }
    """
    assert dict(Analysis(project({"A.java": code})).metrics().select("name", "mfa").rows()) == dict(
        Box=0, Names=0, More=0.5
    )


def test_the_commands_list_what_the_api_gives(project, cli, cli_rows):
    root = project({"a.py": "import json\nfrom b import B\nclass A(B): ...", "b.py": "class B: ..."})
    assert cli_rows("metrics", root)["name"].to_list() == Analysis(root).metrics()["name"].to_list()
    assert cli_rows("deps", root, "--level", "file").row(0)[:6] == ("a.py", "b.py", "extends", 1, "a.py", 3)
    assert cli_rows("deps", root, "--external").select("source", "target").rows() == [("a", "json")]
    assert cli("deps", root, "--format", "mdg").stdout.split() == ["a.A", "b.B", "1"]
    assert "resolved 100.0%" in cli("files", root).stderr
