from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap import RiftmapError
from riftmap.graphs.assignments import parse_assignment, read_assignment
from riftmap.graphs.edges import READERS, parse_graph, read_graph
from riftmap.report.pictures.graph_files import write_assignment, write_graph
from riftmap.support.frames import to_csv, to_json

names = st.text(alphabet="ab \"#/=',;é", min_size=1, max_size=5).filter(lambda name: name == name.strip())


def edges_of(graph):
    cells = graph.weights.tocoo()
    return {(graph.nodes[a], graph.nodes[b]): w for a, b, w in zip(cells.row, cells.col, cells.data, strict=True)}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.mdg", b"a b\na b 1\nb c\nc c 4\n"),
        ("g.MDG", b"# made by hand\r\n\r\n a\tb  2\r\n// note\r\nb c\r\n"),
        ("g.mdg", "a b 2\rb c\r".encode("utf-16")),
        ("g.rsf", b"call a b\nextends a b\ncall b c\ncontain m a\n"),
        ("g.csv", b"source,target,kind,count\na,b,call,2\nb,c,call,\n"),
        ("g.csv", b'\xef\xbb\xbfDependencies, 2024\n\nWeight;From;To\n2,0;"a";b\n;;\n1; b; c\n'),
        ("g.tsv", b"SOURCE\tTARGET\na\tb\na\tb\nSOURCE\tTARGET\nb\tc\n"),
    ],
)
def test_a_graph_reads_the_same_however_it_was_saved(project, name, content):
    assert edges_of(read_graph(project({name: content}) / name)) == {("a", "b"): 2, ("b", "c"): 1}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.mdg", "a b\n\na b c d\n", "line 3: it has 4 fields"),
        ("g.mdg", "a b\na b nan\n", "line 2: 'nan' is no weight"),
        ("g.mdg", "a b -1\n", "line 1: '-1' is no weight"),
        ("g.mdg", "a b 1e999\n", "line 1: '1e999' is no weight"),
        ("g.mdg", "a b 1,234\n", "line 1: the comma"),
        ("g.mdg", 'a b\n"a b\n', "line 2: a quoted name"),
        ("g.rsf", "call a b\na b\n", "line 2: it has 2 fields"),
        ("g.rsf", "contain m a\n", "line 1: `contain` lines"),
        ("g.csv", "a,b\nb,c\n", "line 1: there is no header"),
        ("g.csv", "source,target\na,b\na,b,c\n", "line 3: it has 3 cells"),
        ("g.csv", 'source,target\na,b\n"a,b\nc,d\n', "line 3: the row cannot be read"),
        ("g.csv", "source,target\na,b\nTotal,\n", "line 3: the target is empty"),
        ("g.csv", "source;target;count\na;b;1.200\n", "line 2: '1.200' may hold decimals or thousands"),
        ("g.txt", "a b\n", "--input-format"),
    ],
)
def test_a_malformed_graph_is_refused_with_its_line(project, name, text, message):
    with pytest.raises(RiftmapError, match=message):
        read_graph(project({name: text}) / name)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "name,module\nx,1\ny,\n", "line 3: the module is empty"),
        ("a.csv", "name,module\nx,1\nx,2\n", "line 3: 'x' is in '2', but in '1' on line 2"),
        ("a.csv", "name,module\n", "assigns nothing"),
        ("a.rsf", "contain m x\ncontain y\n", "line 2: it has 2 fields"),
        ("a.json", '[{"name": "x"}]', "missing required field `module`"),
    ],
)
def test_a_malformed_assignment_is_refused_with_its_line(project, name, text, message):
    with pytest.raises(RiftmapError, match=message):
        read_assignment(project({name: text}) / name)


def test_an_accent_is_the_same_however_it_is_encoded():
    assert parse_graph(Path("g"), "\u00e9 a\ne\u0301 a\n", "mdg").nodes == ("a", "\u00e9")


def test_only_the_innermost_modules_of_an_rsf_file_count():
    rows = parse_assignment(Path("a.rsf"), "contain top m\ncontain m x\ncontain y y\ncall x y\n")
    assert rows.select("name", "module").rows() == [("x", "m"), ("y", "y")]


@given(st.dictionaries(st.tuples(names, names).filter(lambda pair: pair[0] != pair[1]), st.integers(1, 9), min_size=1))
def test_written_graphs_read_back(edges):
    rows = [(*pair, "call", count) for pair, count in edges.items()]
    frame = pl.DataFrame(rows, schema=["source", "target", "kind", "count"], orient="row")
    assert edges_of(parse_graph(Path("g"), write_graph(frame, "mdg"), "mdg")) == edges
    assert edges_of(parse_graph(Path("g"), write_graph(frame, "rsf"), "rsf")) == dict.fromkeys(edges, 1)
    assert edges_of(parse_graph(Path("g"), to_csv(frame), "csv")) == edges


@given(st.dictionaries(names, st.sampled_from(["m", "=n", "o p"]), min_size=1))
def test_written_assignments_read_back(modules):
    frame = pl.DataFrame({"name": list(modules), "module": list(modules.values())})
    for name, write in (("a.rsf", write_assignment), ("a.csv", to_csv), ("a.json", to_json)):
        assert dict(parse_assignment(Path(name), write(frame)).select("name", "module").rows()) == modules


@given(st.sampled_from(list(READERS)), st.text(alphabet='ab1e.,;" \t\r\n\0#-'))
def test_any_text_gives_a_sound_graph_or_a_message(format, text):
    with suppress(RiftmapError):
        graph = parse_graph(Path("g"), "source,target,count\n" * (format == "csv") + text, format)
        assert all(graph.nodes)
        assert (graph.weights.data > 0).all()
