import pytest

from riftmap import Analysis


def stray(topic, name):
    return "render" if name == "Refund" else topic


def test_a_well_organised_project_has_no_moves(shop):
    assert Analysis(shop(uses={"Invoice": ["Socket"], "Pixel": ["Packet"]})).moves().is_empty()


def test_a_misplaced_class_is_sent_home_with_evidence(shop):
    code = Analysis(shop(stray))
    (move,) = code.moves().to_dicts()
    assert [move[key] for key in ("name", "file", "from", "to")] == [
        "render.Refund",
        "render/Refund.java",
        "render",
        "billing",
    ]
    assert move["score"] > 0.5
    assert move["evidence"][0].startswith("uses 3 files there (")
    assert move["evidence"][0].endswith("), none here")
    assert not (move["crosses_components"] or move["creates_cycle"])
    assert code.model().entities["name"][move["entity"]] == "render.Refund"


@pytest.mark.parametrize(("uses", "closes"), [({"Socket": ["Invoice"]}, True), ({}, False)])
def test_a_move_that_would_create_a_cycle_is_marked(shop, uses, closes):
    moves = Analysis(shop(stray, {"Refund": ["Packet"], **uses})).moves()
    assert moves.select("to", "creates_cycle").rows() == [("billing", closes)]


def test_a_move_across_components_is_marked(shop):
    root = shop(stray, root=lambda package: f"{package}/src/main/java/")
    for folder in root.iterdir():
        (folder / "pom.xml").write_text(f"<project><artifactId>{folder.name}</artifactId></project>")
    assert Analysis(root).moves().select("to", "crosses_components").rows() == [("billing", True)]


def test_the_only_class_of_a_package_stays(shop):
    assert Analysis(shop(lambda topic, name: "solo" if name == "Refund" else topic)).moves().is_empty()


def test_the_command_lists_moves_for_people_and_programs(shop, cli, cli_rows):
    root = shop(stray)
    assert "render.Refund" in cli("moves", root).stdout
    assert cli_rows("moves", root).columns[:6] == ["name", "file", "from", "to", "score", "evidence"]


@pytest.mark.parametrize(
    ("home", "other", "moves"), [("views", "billing", 1), ("pages", "billing", 0), ("views", "pages", 0)]
)
def test_a_routers_pages_stay_and_nothing_joins_them(project, home, other, moves):
    def component(*used):
        imports = "".join(f"import X{number} from '{path}.vue';" for number, path in enumerate(used))
        return f"<script setup>{imports}</script>"

    groups = {home: ("Pixel", "Canvas", "Shader"), other: ("Invoice", "Ledger", "Tax")}
    files = {
        f"{folder}/{name}.vue": component(*(f"./{each}" for each in names if each != name))
        for folder, names in groups.items()
        for name in names
    }
    files[f"{home}/Refund.vue"] = component(*(f"../{other}/{name}" for name in groups[other]))
    assert Analysis(project(files)).moves().height == moves
