"""Each format's reader, on small reports in the manner of the tools that write it."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riftmap.coverage.formats import read
from riftmap.coverage.formats.read import parse_report, read_report
from riftmap.coverage.formats.records import FunctionHit
from riftmap.support.errors import RiftmapError


def lcov(files):
    return "".join(
        f"TN:\nSF:{path}\n" + "".join(f"DA:{line},{count}\n" for line, count in lines.items()) + "end_of_record\n"
        for path, lines in files.items()
    )


def cobertura(files):
    classes = "".join(
        f'<class name="c" filename="{path}"><methods/><lines>\n'
        + "".join(f'<line number="{line}" hits="{count}"/>\n' for line, count in lines.items())
        + "</lines></class>\n"
        for path, lines in files.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE coverage SYSTEM "coverage-04.dtd">\n'
        f"<coverage><packages><package><classes>{classes}</classes></package></packages></coverage>\n"
    )


def jacoco(files):
    packages = "".join(
        f'<package name="{path.rpartition("/")[0]}"><sourcefile name="{path.rpartition("/")[2]}">\n'
        + "".join(f'<line nr="{line}" mi="2" ci="{count}"/>\n' for line, count in lines.items())
        + "</sourcefile></package>\n"
        for path, lines in files.items()
    )
    return f'<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="r">{packages}</report>'


def coverage_py(files):
    entries = {
        path: {
            "executed_lines": [line for line in lines if lines[line]],
            "missing_lines": [line for line in lines if not lines[line]],
        }
        for path, lines in files.items()
    }
    return json.dumps({"meta": {"format": 3}, "files": entries}, indent=1, ensure_ascii=False)


def go(files):
    blocks = (f"{path}:{line}.2,{line}.9 1 {count}\n" for path in files for line, count in files[path].items())
    return "mode: count\n" + "".join(blocks)


WRITERS = (lcov, cobertura, jacoco, coverage_py, go)


def files_of(text):
    return {path: hits for part in parse_report(Path("report"), text) for path, hits in part.files.items()}


def lines_of(parts):
    return {path: hits.lines() for part in parts for path, hits in part.files.items()}


@given(
    st.dictionaries(
        st.lists(st.sampled_from(["a", "b c", "größe", "x.y"]), min_size=1, max_size=3).map("/".join),
        st.dictionaries(st.integers(1, 500), st.sampled_from([0, 0, 1, 7, 2**40]), min_size=1),
        min_size=1,
    )
)
def test_the_same_coverage_reads_alike_in_all_formats(files):
    expected = {path: {line: count > 0 for line, count in lines.items()} for path, lines in files.items()}
    for write in WRITERS:
        assert lines_of(parse_report(Path("report"), write(files))) == expected


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    ],
)
def test_how_a_report_was_saved_changes_nothing(write, save, tmp_path):
    (tmp_path / "report").write_bytes(save(write({"shop/größe.x": {1: 3, 2: 0}})))
    assert lines_of(read_report(tmp_path / "report")) == {"shop/größe.x": {1: True, 2: False}}


def test_sections_of_one_file_merge_however_its_path_is_spelt():
    files = files_of(lcov({"src\\a.c": {1: 0, 2: 1, 3: 0}, "./src//a.c": {1: 1, 2: 0, 3: 0}}))
    assert {path: hits.lines() for path, hits in files.items()} == {"src/a.c": {1: True, 2: True, 3: False}}


def test_lcov_in_its_old_and_new_forms():
    text = """
    # a comment
    SF:a.cpp
    VER:1
    FN:3,old
    FN:5,9,with_end(int, int)
    FN:11,get
    FN:13,get
    FNDA:1,old
    FNDA:0,with_end(int, int)
    FNDA:0,get
    FNDA:2,get
    FNL:0,20,22
    FNA:0,0,twice<long>
    FNA:0,4,twice<int>
    BRDA:3,0,jump to line 4,-
    DA:0,1
    DA:3,1e+06,checksum
    DA:4,0.0
    end_of_record
    """
    hits = files_of(text)["a.cpp"]
    assert hits.lines() == {3: True, 4: False}
    assert sorted(hits.functions) == [
        ("get", 11, False),
        ("get", 13, True),
        ("old", 3, True),
        ("twice<int>", 20, True),
        ("twice<long>", 20, False),
        ("with_end(int, int)", 5, False),
    ]


def test_lcov_names_tests_only_if_it_has_several():
    first = "TN:adds\nSF:a.c\nDA:1,1\nDA:2,0\nend_of_record\n"
    second = "TN:/home/ci/removes\nSF:a.c\nDA:1,1\nDA:2,1\nend_of_record\n"
    assert files_of(first)["a.c"].tests is None
    assert files_of(first + second)["a.c"].tests == {1: ["adds", "removes"], 2: ["removes"]}


@pytest.mark.parametrize(
    ("context", "test"),
    [
        ("tests/test_a.py::TestA::test_b|run", "tests/test_a.py::TestA::test_b"),
        ("tests/test_a.py::test_b[/home/ci/x|y]|setup", "tests/test_a.py::test_b"),
        ("linux|test_a.test_b", "test_a.test_b"),
        ("C:\\ci\\test_a.py::test_b|run", "test_a.py::test_b"),
    ],
)
def test_a_context_is_named_for_its_test(context, test):
    file = {"executed_lines": [1], "missing_lines": [], "contexts": {"1": ["", context]}}
    assert files_of(json.dumps({"files": {"a.py": file}}))["a.py"].tests == {1: [test]}


def test_contexts_without_a_name_name_no_tests():
    file = {"executed_lines": [1], "missing_lines": [], "contexts": {"1": [""]}}
    assert files_of(json.dumps({"files": {"a.py": file}}))["a.py"].tests is None


def test_the_lines_of_a_cobertura_method_are_not_the_files():
    text = """<coverage><sources><source> C:\\ci </source></sources><class filename="a.js">
    <methods><method name="f"><lines><line number="1" hits="0"/></lines></method></methods>
    <lines><line number="2" hits="3"/></lines></class></coverage>"""
    (part,) = parse_report(Path("report"), text)
    assert part.spellings("a.js") == ["C:/ci/a.js"]
    assert part.files["a.js"].lines() == {2: True}
    assert part.files["a.js"].functions == {FunctionHit("f", 1, ran=False)}


def test_a_jacoco_method_has_its_own_counter():
    text = """<report><package name="shop"><class name="shop/A" sourcefilename="A.java">
    <method name="f" line="3"><counter type="METHOD" missed="1" covered="0"/></method>
    <method name="bare"><counter type="METHOD" missed="0" covered="1"/></method>
    <counter type="METHOD" missed="1" covered="1"/></class>
    <sourcefile name="A.java"><line nr="3" mi="1" ci="0"/><line nr="4"/></sourcefile></package></report>"""
    hits = files_of(text)["shop/A.java"]
    assert hits.functions == {FunctionHit("f", 3, ran=False)}
    assert hits.lines() == {3: False}


def test_a_line_that_go_blocks_share_ran_if_either_did():
    text = "mode: set\nm/a.go:1.9,2.8 1 1\nm/a.go:2.8,4.2 1 0\nmode: set\nm/a.go:1.9,2.8 1 0\n"
    assert files_of(text)["m/a.go"].lines() == {1: True, 2: True, 3: False, 4: False}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"# Notes\nname,lines\n", "is not a coverage report"),
        (b"SQLite format 3\0", "Run `coverage json`"),
        (b"\x01\xc0\xc0\x10\x07", "JaCoCo's execution data"),
        (bytes(range(256)), "is a binary file"),
        (b"mode: set\n", "has no measured line"),
        (b"mode: set\na.go:1.1,2.2 1\n", "line 2: 'a.go:1.1,2.2 1' is neither"),
        (b"SF:a.c\nDA:1,1\n", "it is cut off"),
        (b"SF:a.c\n\nDA:x,1\nend_of_record\n", "line 3: 'DA:x,1'"),
        (b"SF:a.c\nDA:99999999999,1\nend_of_record\n", "line 2"),
        (b"SF:a.c\nDA:1,nan\nend_of_record\n", "line 2"),
        (b"TN:\nDA:1,1\n", "line 2: 'DA:1,1'"),
        (b"SF:a.c\nSF:b.c\n", "line 2: 'SF:b.c'"),
        (b"<coverage><class filename='a'>", "the XML is broken"),
        (b"<coverage>\n<class/></coverage>", "line 2: <class> lacks the attribute 'filename'"),
        (b"<report><line nr='1'/></report>", "<line> is out of place"),
        (b"<!DOCTYPE coverage [<!ENTITY a 'b'>]><coverage>&a;</coverage>", "declares an entity"),
        (b"<coverage generated='1' clover='3.2.0'/>", "neither Cobertura's nor JaCoCo's"),
        (b'{"/ci/a.js": {"statementMap": {}}}', "JSON, but not coverage.py's"),
        (b'{"files": {"a.py": {"executed_lines": [1', "truncated"),
        pytest.param(b'{"meta": ' + b"[" * 100_000, "Write the coverage report again", id="deep"),
    ],
)
def test_a_malformed_report_gets_a_message(content, message, tmp_path):
    (tmp_path / "report").write_bytes(content)
    with pytest.raises(RiftmapError, match=message):
        read_report(tmp_path / "report")


def test_a_report_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(read, "MAX_BYTES", 10)
    (tmp_path / "report").write_text(lcov({"a.c": {1: 1}}))
    with pytest.raises(RiftmapError, match="the limit is 10"):
        read_report(tmp_path / "report")
