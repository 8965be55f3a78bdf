import itertools
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pygraphviz
import pytest

from riftmap import Analysis, render_modules
from riftmap.report.pictures.diagram import MAX_BOXES, plan_diagram
from riftmap.report.pictures.graph_files import write_graph

ODD = '<b>x</b>&amp;"\\N`%date()`[[y]]'


@pytest.fixture
def odd(project):
    quoted = ODD.replace('"', '""').replace("/", "")
    return Analysis(project({"g.mdg": f'"{quoted}" b 3\nb "{quoted}"\nc d\nd c 3\nb c\n'}) / "g.mdg").architecture()


def test_names_stay_text_in_svg(odd):
    texts = [node.text for node in ElementTree.fromstring(render_modules(odd, "svg")).findall(".//{*}text")]
    assert ODD.replace("/", "") in texts


@pytest.mark.parametrize(("format", "spelt"), [("mermaid", "#60;b#62;x"), ("plantuml", "<U+003C>b<U+003E>x")])
def test_markup_in_names_is_spelt_out(odd, format, spelt):
    text = render_modules(odd, format)
    assert spelt in text
    assert not any(markup in text for markup in ("<b>", "`", "%date", "[[", "\\N"))


def test_a_large_diagram_closes_its_groups_and_says_what_it_leaves_out(project):
    pairs = "".join(f"a{n} b{n} 50\na{n} a{n * 7 % 90}\nb{n} b{(n + 1) % 90}\n" for n in range(90))
    found = Analysis(project({"g.mdg": pairs}) / "g.mdg").architecture(method="mq")
    closed = plan_diagram(found.modules, found.links, found.level)
    assert 5 <= len(closed.boxes) <= MAX_BOXES
    assert not any(box.children for box in closed.boxes)
    assert "Only the heaviest" in closed.caption
    opened = pygraphviz.AGraph(string=render_modules(found, "dot", depth=9))
    assert opened.number_of_nodes() == 90
    assert len(opened.subgraphs()) == len(closed.boxes)


def test_graph_files_keep_every_name_and_count():
    edges = pl.DataFrame({"source": [ODD, ODD], "target": "b\\", "kind": ["call", "type"], "count": [2, 3]})
    drawn = pygraphviz.AGraph(string=write_graph(edges, "dot"))
    assert [edge.attr["weight"] for edge in drawn.edges()] == ["5"]
    read = ElementTree.fromstring(write_graph(edges, "graphml")).findall(".//{*}edge")
    rows = [(edge.get("source"), edge.get("target"), edge[0].text, int(edge[1].text)) for edge in read]
    assert rows == edges.rows()


def test_no_two_groups_of_a_nested_diagram_overlap(project):
    random = np.random.default_rng(0)
    pairs = [f"a{n} b{n} 50" for n in range(36)] + [f"a{x} b{y}" for x, y in random.integers(36, size=(150, 2))]
    found = Analysis(project({"g.mdg": "\n".join(pairs)}) / "g.mdg").architecture(method="mq")
    drawn = pygraphviz.AGraph(string=render_modules(found, "dot", depth=2))
    drawn.layout("dot")
    groups = [np.array(group.graph_attr["bb"].split(","), dtype=float) for group in drawn.subgraphs()]
    assert len(groups) > 1
    for one, other in itertools.combinations(groups, 2):
        assert (one[2:] <= other[:2]).any() or (other[2:] <= one[:2]).any()
