import csv
import io

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from riftmap import RiftmapError
from riftmap.support.delimited import find_layout
from riftmap.tables import cells

CLEAN = "class,loc,wmc,mfa,bug\na.Größe,1200,3,0.25,2\na.Bäckerei,15,,0.5,0\na.C,23456,40,0.125,0\n"
SEMICOLONS = CLEAN.replace(",", ";")
COMMA_DECIMALS = SEMICOLONS.replace("0.", "0,")

FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "padded semicolons with one at the end": CLEAN.replace(",", " ; ").replace("\n", " ; \n"),
    "decimal commas": COMMA_DECIMALS,
    "decimal commas and grouped thousands": COMMA_DECIMALS.replace("1200", "1.200").replace("23456", "23.456"),
    "quoted thousands": CLEAN.replace("1200", '"1,200"').replace("23456", '"23,456"'),
    "spaced thousands": CLEAN.replace("23456", "23\u202f456"),
    "percentages": CLEAN.replace("0.25", "25%").replace("0.5", "50%").replace("0.125", "12.5%"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "a spreadsheet's error": CLEAN.replace(",,", ",#DIV/0!,"),
    "infinity": CLEAN.replace(",,", ",inf,"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252 under a title": ("Größe und Güte der Klassen für die Prüfung\n" + CLEAN).encode("cp1252"),
    "capitals": CLEAN.replace("class,loc,wmc,mfa,bug", "CLASS,LOC,Wmc,MFA,Bug"),
    "a title": "Metrics of release 2, exported on Monday\n\n" + CLEAN,
    "a padded title": "Metrics,,,,\n,,,,\n" + CLEAN,
    "a comment of many commas": "# one, two, three, four, five, six, seven\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "units": CLEAN.replace("bug\n", "bug\n,lines,-,share,\n"),
    "a repeated header": CLEAN.replace("a.C", "class,loc,wmc,mfa,bug\na.C"),
    "a comment among the rows": CLEAN.replace("a.C", "# checked\na.C"),
    "a total": CLEAN + "Total,24671,43,,2\n",
    "a note": CLEAN + "\nMeasured on Monday\n",
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
    "pandas' index": "".join(f"{at - 1 if at else ''},{line}\n" for at, line in enumerate(CLEAN.splitlines())),
}


def assert_is_the_clean_table(table):
    assert table.metrics.to_dict(as_series=False) == {
        "loc": [1200, 15, 23456],
        "wmc": [3, None, 40],
        "mfa": [0.25, 0.5, 0.125],
    }
    assert table.rows.select("name", "row").rows() == [("a.Größe", 1), ("a.Bäckerei", 2), ("a.C", 3)]
    assert table.labels.to_list() == [True, False, False]
    assert table.bugs.to_list() == [2, 0, 0]


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(read, form):
    assert_is_the_clean_table(read(FORMS[form]))


def workbook(fill):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        fill(book)
    return saved.getvalue()


def test_a_workbook_gives_its_sheet_of_metrics_and_names_the_others(read, caplog):
    def fill(book):
        book.add_worksheet("About").write_column(0, 0, ["Notes"] + ["words"] * 50)
        sheet = book.add_worksheet("Data")
        sheet.write(1, 1, "A title")
        rows = [CLEAN.splitlines()[0].split(","), ["a.Größe", 1200, 3, 0.25, 2], ["a.Bäckerei", 15, None, 0.5, 0]]
        for at, row in enumerate([*rows, ["a.C", 23456, 40, 0.125, 0]]):
            sheet.write_row(3 + at, 1, row)

    assert_is_the_clean_table(read(workbook(fill), "table.xlsx"))
    assert "'Data' and not 'About'" in caplog.text


def test_a_workbook_with_one_far_cell_is_refused_before_it_is_laid_out(read):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["loc", 1])
        sheet.write(1_000_000, 1_500, 1)

    with pytest.raises(RiftmapError, match="the limit is 100,000,000 cells"):
        read(workbook(fill), "table.xlsx")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no rows"),
        ("class,loc\n", "no rows below its header"),
        ("a.A,1,2\na.B,3,4\n", "has no header"),
        ("class,owner\na.A,Kim\na.B,Kim\n", "no usable metric. Its columns are: class, owner"),
        ("class,loc\na.A,12\na.B,about 3\n", "row 2: 'about 3' in 'loc' is not a number"),
        ('class,loc\na.A,12\na.B,"1,234"\n', "row 2: '1,234' in 'loc' may have decimals or thousands"),
        ("class;loc\na.A;12\na.B;1.234\n", "may have decimals or thousands"),
        ("class,loc,wmc\na.A,1,2\na.B,1,2\na.C,1,5,2\n", "line 4, has 4 cells but the header has 3"),
        ("class,loc,wmc\na.A,1,2\na.B,1,2\na.C,5\n", "line 4, has 2 cells but the header has 3"),
        ("class,loc\n" + "a.A,1\n" * 200 + "a.B,1,5\n", "line 202, has 3 cells"),
        ('class,loc\na.A,1\n"a.B,2\na.C,3\n', "line 3, has a quotation mark"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table that riftmap reads"),
        (b"PK\x03\x04 and no more", "not a readable xlsx"),
    ],
)
def test_a_table_that_cannot_be_read_for_sure_gets_a_message_with_the_cause(read, content, message):
    with pytest.raises(RiftmapError, match=message):
        read(content)


def test_a_table_past_the_limits_is_refused(read, monkeypatch):
    with pytest.raises(RiftmapError, match="2,001 columns"):
        read(",".join(f"m{at}" for at in range(2001)) + "\n" + "1," * 2000 + "1\n")
    monkeypatch.setattr(cells, "MAX_CELLS", 10)
    with pytest.raises(RiftmapError, match="the limit is 10 cells"):
        read(CLEAN)


def test_a_last_function_called_sum_is_no_total(read):
    assert read("name,loc\nmain,9\nsum,2\n").rows["name"].to_list() == ["main", "sum"]


def test_a_marker_far_below_the_first_rows_is_still_a_missing_value(read):
    table = read("loc,wmc\n" + "1,2\n" * 500 + "?,3\n")
    assert table.metrics.row(-1) == (None, 3)
    assert table.metrics.height == 501


def test_the_layout_of_a_file_of_words_alone_is_found():
    text = "Dependencies\n\nsource;target\na, b;c\nd;e\n"
    layout = find_layout(text)
    assert (layout.separator, layout.header) == (";", ("source", "target"))
    assert text[layout.body :] == "a, b;c\nd;e\n"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.from_regex(r'k[a-z,;|"\t]{0,6}z', fullmatch=True), st.integers(0, 999), st.floats(0, 1)),
        min_size=2,
        max_size=8,
        unique_by=lambda row: row[0],
    ),
    st.sampled_from(",;\t|"),
)
def test_what_the_csv_module_writes_is_read_back(read, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("name", "loc", "mfa"), *rows])
    table = read(text.getvalue())
    assert list(zip(table.rows["name"], *table.metrics, strict=True)) == rows
