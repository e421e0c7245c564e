import csv
import io
import zipfile

import pytest
import xlsxwriter

from estate.domain.errors import InputError
from estate.files import tables
from estate.files.tables import find_header, read_tables

ROWS = [
    ["Topic ID", "Title", "Queries"],
    ["007", "Café, tea or\nwater", "a; b; c"],
    ["null", '12" pans', "d; e; f"],
]


def saved(tmp_path, data):
    path = tmp_path / "table"
    path.write_bytes(data)
    return path


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(
        data, {"strings_to_formulas": False, "strings_to_urls": False}
    ) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_cells_and_lines_survive_any_separator_and_encoding(tmp_path, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(ROWS)
    (table,) = read_tables(saved(tmp_path, text.getvalue().encode(encoding)))
    assert list(table) == list(zip([1, 2, 4], ROWS, strict=True))


def test_the_header_is_found_below_titles_under_any_spelling(tmp_path):
    text = b"sep=;\nTitle\n\n TOPIC_ID ;Notes;title\n1;x;One\n;;\n2\n"
    (table,) = read_tables(saved(tmp_path, text))
    header = find_header(table, {"id": ["topic id"], "title": [], "ring": []})
    assert list(header.records()) == [
        (5, {"id": "1", "title": "One"}),
        (7, {"id": "2", "title": ""}),
    ]
    assert find_header(table, {"title": [], "ring": []}, required=["ring"]) is None


def test_every_sheet_and_member_is_a_table_with_its_own_name(tmp_path):
    book = workbook(First=[[], ["", 7, 0.5]], Second=ROWS)
    data = zipped({"a.csv": "x,y", "__MACOSX/._a.csv": "\0", "b.xlsx": book, "c.png": "\0"})
    found = {table.name: list(table) for table in read_tables(saved(tmp_path, data), "z")}
    assert found == {
        "z[a.csv]": [(1, ["x", "y"])],
        "z[b.xlsx][First]": [(2, ["", "7", "0.5"])],
        "z[b.xlsx][Second]": list(enumerate(ROWS, 1)),
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'a,b\n1,2\n"3,4\n5,6\n', "t:3: this row is broken"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "neither text nor a workbook"),
        (workbook(One=ROWS)[:500], "cannot be unpacked"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "as a workbook"),
        (zipped({"photo.png": ""}), "holds no CSV"),
        (zipped({"a.csv": "0" * 20_000}), "split it"),
    ],
    ids=["open quote", "image", "cut short", "document", "no table", "too large"],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(tables, "LARGEST", 10_000)
    with pytest.raises(InputError, match=message):
        [list(table) for table in read_tables(saved(tmp_path, data), "t")]
