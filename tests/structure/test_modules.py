import polars as pl
import pytest

import riftmap
from riftmap import Analysis


def groups(members):
    simple = members.with_columns(pl.col("name").str.extract(r"(\w+)(?:\.java)?$"))
    return sorted(sorted(part["name"]) for part in simple.partition_by("module"))


@pytest.fixture
def by_topic(topics):
    return sorted(map(sorted, topics.values()))


def test_well_kept_packages_are_the_modules_and_give_them_their_names(shop, by_topic):
    found = Analysis(shop()).architecture()
    assert groups(found.members) == by_topic
    assert all(module.startswith(package) for module, package in found.members.select("module", "package").rows())
    assert found.modules.select("size", "cohesion", "coupling").rows() == [(8, 1, 0)] * 3
    assert found.members["confidence"].min() > 0.9


def test_one_flat_folder_is_split_by_what_the_code_does(shop, by_topic):
    assert groups(Analysis(shop(lambda topic, name: "app")).modules()) == by_topic


def test_a_stray_class_goes_to_the_module_that_it_works_with(shop, by_topic):
    root = shop(lambda topic, name: "render" if name == "Refund" else topic)
    assert groups(Analysis(root).modules()) == by_topic


def test_folders_that_explain_nothing_are_ignored(shop, topics, by_topic):
    code = Analysis(shop(lambda topic, name: f"part{topics[topic].index(name) % 4}"))
    assert groups(code.modules()) == by_topic
    assert code.judge_packages().folderless.ari < 0


@pytest.mark.parametrize("method", ["default", "complete", "mq"])
@pytest.mark.parametrize("level", ["class", "file"])
def test_renaming_packages_leaves_the_folderless_result_unchanged(shop, method, level):
    uses = {"Invoice": ["Canvas", "Socket"], "Pixel": ["Packet", "Debit"], "Frame": ["Glyph"]}
    places = {"a": lambda topic, name: topic, "b": lambda topic, name: f"zoo.{name[::-1].lower()}.{topic[::-1]}"}
    one, other = (
        Analysis(shop(place, uses, name=name))
        .modules(level, method=method, ignore_folders=True)
        .select(pl.col("file").str.extract(r"\w+\.java$", 0), "module", "path", "confidence")
        .sort("file")
        for name, place in places.items()
    )
    assert one.equals(other)


@pytest.mark.parametrize("features", ["types", "identifiers", ("types", "calls", "identifiers", "comments")])
def test_feature_vectors_alone_or_combined_separate_the_topics(shop, by_topic, features):
    assert groups(Analysis(shop()).modules(method="average", features=features, count=3)) == by_topic


def test_classes_that_call_the_same_methods_or_share_comments_cluster_by_that_feature(project):
    source = """
        class Lib { static void read() {} static void draw() {} }
        /** apple */ class A { void go() { Lib.read(); } }
        /** melon */ class B { void go() { Lib.read(); } }
        /** apple */ class C { void go() { Lib.draw(); } }
        /** melon */ class D { void go() { Lib.draw(); } }
    """
    code = Analysis(project({"Lib.java": source.replace("*/ ", "*/\n        ")}))
    assert groups(code.modules(method="complete", features="calls", height=0.1)) == [["A", "B"], ["C", "D"], ["Lib"]]
    assert groups(code.modules(method="single", features="comments", height=0.1)) == [["A", "C"], ["B", "D"], ["Lib"]]


def test_a_header_shares_the_module_of_its_source_file(project):
    files = {}
    for folder, names in {"net": "abcdef", "disk": "ghijkl"}.items():
        for name, other in zip(names, names[1:] + names[0], strict=True):
            files[f"include/{name}.h"] = f"void {name}_run(void);\n"
            includes = f'#include "../include/{name}.h"\n#include "../include/{other}.h"\n'
            files[f"{folder}/{name}.c"] = f"{includes}void {name}_run(void) {{ {other}_run(); }}\n"
    module = dict(Analysis(project(files)).modules("file").select("name", "module").rows())
    assert module["include/a.h"] == module["net/a.c"] == module["net/d.c"] != module["include/g.h"]


@pytest.mark.parametrize("source", ["", "class A: pass\n", "import os\n"])
def test_a_single_file_has_a_module_and_no_moves_or_cycles(project, source):
    code = Analysis(project({"one.py": source}))
    assert code.modules("file")["name"].to_list() == ["one.py"]
    assert code.modules().height == code.model().entities.height
    assert (code.moves().height, code.cycles(), code.judge_packages().default.mojofm) == (0, (), 100)


def test_a_higher_resolution_gives_more_modules(shop):
    code = Analysis(shop())
    assert code.modules(resolution=0.3)["module"].n_unique() <= 3 < code.modules(resolution=20)["module"].n_unique()


def test_a_tree_is_compared_with_its_packages_or_a_saved_assignment(shop, cli, tmp_path):
    root = shop(lambda topic, name: "render" if name == "Refund" else topic)
    assert riftmap.compare(root).differences["name"].to_list() == ["render.Refund"]
    for level, format in (("class", "rsf"), ("file", "csv"), ("class", "json")):
        saved = tmp_path / f"saved.{format}"
        saved.write_text(cli("modules", root, "--level", level, "--format", format).stdout, encoding="utf-8")
        assert (riftmap.compare(root, saved).a2a, riftmap.compare(saved, f"packages:{root}").mojo) == (100, 1)


def test_the_command_gives_the_same_bytes_under_any_hash_seed(shop, cli):
    root = shop(uses={"Invoice": ["Canvas"]})
    one, other = (cli("modules", root, env={"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert one == other
    assert "3 modules" in one


def test_headers_elsewhere_do_not_make_a_flat_folder_look_small(project):
    files = {f"tools/t{number}.c": "int main(void) { return 0; }\n" for number in range(12)}
    for names in ("abcdefgh", "ijklmnop"):
        for name, other in zip(names, names[1:] + names[0], strict=True):
            files[f"api/{name}.h"] = f"void {name}_run(void);\n"
            includes = f'#include "api/{name}.h"\n#include "api/{other}.h"\n'
            files[f"{name}.c"] = f"{includes}void {name}_run(void) {{ {other}_run(); }}\n"
    module = dict(Analysis(project(files)).modules("file").select("name", "module").rows())
    assert module["a.c"] != module["i.c"]
