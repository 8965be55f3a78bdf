import polars as pl
import pytest

from riftmap import RiftmapError
from riftmap.risk.known_labels import label_rows

ROWS = pl.DataFrame({"name": ["a", "b", "c", "d"], "file": None, "row": [1, 2, 3, 4]})


def column(header, values):
    return f"loc,{header}\n" + "".join(f"1,{value}\n" for value in values.split())


def test_every_usual_word_is_read_in_any_letter_case(read):
    meanings = {
        False: "0 0.0 N n No FALSE Clean non-buggy b'N' OK pass bug-free",
        True: "1 3 Y yes TRUE buggy Defective fault-prone fail NOK",
        None: "? unknown Unlabelled n/a TBD",
    }
    table = read(column("bug", " ".join(meanings.values())))
    assert table.labels.to_list() == [label for label, words in meanings.items() for _ in words.split()]


@pytest.mark.parametrize(
    "header", ["bug_free", "Defect-Free", "isNotBuggy", "non_faulty", "faultless", "has_no_bugs", "is_clean"]
)
@pytest.mark.parametrize("values", ["0 1", "false true", "N Y", "buggy clean"])
def test_a_header_that_asks_the_opposite_turns_answers_around_but_not_plain_words(read, header, values):
    table = read(column(header, values))
    assert table.labels.to_list() == [True, False]
    assert table.metrics.columns == ["loc"]


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("no_bugs", "no yes", [True, False]),
        ("No. bugs", "2 0", [True, False]),
        ("no_of_bugs", "1 0", [True, False]),
        ("nonTrivialBugs", "1 0", [True, False]),
        ("class", "1 -1", [True, False]),
        ("class", "buggy clean unknown", [True, False, None]),
        ("bugs", "1 2", [True, True]),
        ("defect_density", "0.02 0", [True, False]),
    ],
)
def test_the_values_settle_what_a_header_leaves_open(read, header, values, expected):
    assert read(column(header, values)).labels.to_list() == expected


@pytest.mark.parametrize(
    ("header", "values", "doubtful"),
    [
        ("bug", "WAHR FALSCH", "WAHR"),
        ("bug", "no yes maybe", "maybe"),
        ("bug", "1 0 -1", "-1"),
        ("bug", "buggy None", "None"),
        ("bug", "0.9 0.1", "0.9"),
        ("label", "1 2", "2"),
        ("no_bugs", "1 0", "1"),
        ("bug_free", "0 3", "3"),
    ],
)
def test_an_ambiguous_label_is_named_and_never_guessed(read, caplog, header, values, doubtful):
    message = f"'{doubtful}' in the column '{header}'"
    assert read(column(header, values)).labels is None
    assert message in caplog.text
    with pytest.raises(RiftmapError, match=message):
        read(column(header, values), label_column=header)


@pytest.mark.parametrize("header", ["bug_id", "predicted_bugs", "defect_probability"])
def test_a_column_about_bugs_that_is_no_outcome_is_neither_label_nor_metric(read, header):
    table = read(column(header, "0 7"))
    assert table.labels is None
    assert table.metrics.columns == ["loc"]


def test_a_file_of_labels_follows_the_same_rules(tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text("name,bug_free\na,no\nb,unknown\na,yes\n")
    assert label_rows(file, ROWS).to_list() == [True, None, False, False]
    file.write_text("name,label\na,1\nb,later\n")
    with pytest.raises(RiftmapError, match=r"labels\.csv: 'later' in the column 'label'"):
        label_rows(file, ROWS)


def test_labels_from_python_are_not_judged_by_their_truth():
    assert label_rows({"a": True, "b": "no", "c": None, "d": 2}, ROWS).to_list() == [True, False, None, True]
