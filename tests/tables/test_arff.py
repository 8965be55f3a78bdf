import pytest

from riftmap import RiftmapError

HEAD = """% a comment
@RELATION 'r'
@attribute 'loc' NUMERIC
@attribute wmc INTEGER [0,9]
@attribute c { no, yes }
@data
"""


@pytest.mark.parametrize(
    "rows",
    [
        "5,0,no\n?,2,yes\n",
        "\n5, 0, no,\n% between\n? ,2,'yes' % after\n",
        "5\t0\tno\r\n?\t2\tyes",
        "5,0,no,{2}\n?,2,yes, {0.5}\n",
        "{0 5}\n{0 ?, 1 2, 2 yes}\n",
        '{0 5}, {3}\n{2 "yes",1 2,0 ?}\n',
    ],
)
def test_dense_and_sparse_rows_give_the_same_table(read, rows):
    table = read(HEAD + rows, "table.arff")
    assert table.metrics.rows() == [(5, 0), (None, 2)]
    assert table.labels.to_list() == [False, True]


def test_a_sparse_row_that_omits_a_nominal_value_means_the_first(read):
    assert read("@attribute loc real\n@attribute Defective {Y,N}\n@data\n{0 1}\n{}\n").labels.to_list() == [True, True]


def test_the_last_nominal_attribute_is_the_label_if_its_values_are_labels(read):
    head = "@relation r\n@attribute loc real\n@attribute verdict "
    assert read(head + "{true,false}\n@data\n1,true\n2,false\n").labels.to_list() == [True, False]
    assert read(head + "{red,blue}\n@data\n1,red\n2,blue\n").labels is None


def test_quoted_names_keep_their_commas_braces_and_quotes(read):
    table = read("@attribute name string\n@attribute 'my size' real\n@data\n'a, {b} % c',1\n'it\\'s',2\n")
    assert table.rows["name"].to_list() == ["a, {b} % c", "it's"]
    assert table.metrics.columns == ["my size"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "1,2\n", "line 7, has 2 values for 3 attributes"),
        (HEAD + "1,2,no,4\n", "line 7, has 4 values"),
        (HEAD + "1,2,'no\n", "not closed"),
        (HEAD + "{0 1\n", "closing brace"),
        (HEAD + "{0}\n", "is not a sparse row"),
        (HEAD + "{3 1}\n", "Use indices from 0 to 2"),
        (HEAD + "{" + "9" * 5000 + " 1}\n", "Use indices"),
        (HEAD, "no rows below its header"),
        ("@relation r\n@attribute loc real\n", "ends the file before @data"),
        ("@relation r\n@data\n1\n", "before any @attribute"),
        ("@relation r\n@attribute loc\n", "lacks the attribute's name or type"),
        ("@relation r\n@attribute my size real\n", "unknown type 'size'"),
        ("@relation r\n@attribute bag relational\n", "relational"),
        ("@relation r\n@attribute loc real\n1\n", "line 3, is not @relation"),
    ],
)
def test_a_broken_file_gets_a_message_with_its_line(read, text, message):
    with pytest.raises(RiftmapError, match=message):
        read(text, "table.arff")


def test_a_small_sparse_file_that_would_fill_memory_is_refused(read):
    head = "".join(f"@attribute m{at} real\n" for at in range(2000))
    with pytest.raises(RiftmapError, match="the limit is 100,000,000 cells"):
        read(head + "@data\n" + "{}\n" * 60_000, "table.arff")
