import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from healthread.reports.workbook import write_xlsx
from healthread.storage.errors import HealthreadError
from healthread.storage.tables import json_records, read_table, write_csv

HEADER = ("text", "label")
ROWS = (("Rest, then walk; café", "plain"), ("Line one\nline two", "hard"))
CLEAN = 'text,label\n"Rest, then walk; café",plain\n"Line one\nline two",hard\n'
SEMICOLONS = 'text;label\n"Rest, then walk; café";plain\n"Line one\nline two";hard\n'
TABS = 'text\tlabel\nRest, then walk; café\tplain\n"Line one\nline two"\thard\n'


@pytest.mark.parametrize("known", [(), HEADER])
@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        SEMICOLONS.encode(),
        f"sep=;\n{SEMICOLONS}".encode(),
        TABS.encode("utf-16"),
        f"```csv\n{CLEAN}```\n".encode(),
        f"Our handouts,\n,\n{CLEAN},\n\n".encode(),
        f"{CLEAN}text,label\n".encode(),
        ',text , label,\n,"Rest, then walk; café", plain,\n,"Line one\nline two",hard,\n'.encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_table(tmp_path, data, known):
    path = tmp_path / "table.csv"
    path.write_bytes(data)
    table = read_table(path, known)
    assert (table.header, table.rows) == (HEADER, ROWS)


def test_workbook_finds_the_sheet_and_header_and_spells_values_plainly(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in (["Audit", "2024"], [], ["Text ", "LABEL"], [datetime.date(2024, 2, 1), 3.0]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    table = read_table(tmp_path / "book.xlsx", HEADER)
    assert (table.rows, table.row_numbers) == ((("2024-02-01", "3"),), (4,))
    assert (table.column("missing", "label"), table.column("missing")) == (1, None)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'text,label\nfine,a\n"open,b\nlost,c\n', "Row 3 .* never closes"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old Excel"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, data, message):
    (tmp_path / "bad.csv").write_bytes(data)
    with pytest.raises(HealthreadError, match=message):
        read_table(tmp_path / "bad.csv")


def test_text_never_becomes_a_formula_and_comes_back_unchanged(tmp_path):
    rows = [["name", "score"], ["=1+1", -2.5], ["@risk", None], ["'-quoted", float("nan")]]
    write_csv(tmp_path / "out.csv", rows)
    write_xlsx(tmp_path / "out.xlsx", {"All/any": rows})
    assert "'=1+1,-2.5" in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].data_type == "s"
    for name in ("out.csv", "out.xlsx"):
        assert read_table(tmp_path / name).rows == (
            ("=1+1", "-2.5"),
            ("@risk", ""),
            ("'-quoted", ""),
        )


@given(st.text(alphabet="ab,;\"\t\n\r ='", max_size=60))
def test_any_text_gives_a_rectangle_or_a_clear_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(text.encode())
    try:
        table = read_table(path)
    except HealthreadError as error:
        assert "fuzz.csv" in str(error)
    else:
        assert all(len(row) == len(table.header) and any(row) for row in table.rows)


def test_a_cell_merged_down_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Title"], HEADER, ["One", "plain"], ["Two"], ["Three"], ["Four", "hard"]):
        book.active.append(row)
    for cells in ("A1:B1", "B3:B4", "B6:B9"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "book.xlsx")
    rows = read_table(tmp_path / "book.xlsx", HEADER).rows
    assert rows == (("One", "plain"), ("Two", "plain"), ("Three", ""), ("Four", "hard"))


def test_json_lines_keep_their_numbers_inside_a_code_fence():
    assert list(json_records('```json\n{"a": 1}\nbroken\n```')) == [(2, {"a": 1}), (3, None)]
