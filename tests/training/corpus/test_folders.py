import json

import openpyxl
import pytest

from healthread.documents.guarded import GuardedReader
from healthread.training.corpus.corpus import Corpus
from healthread.training.corpus.folders import LabelledPath, levels_inside, read_paths
from healthread.training.corpus.tabular import ColumnNames, Columns
from tests.training.made_up import topic_items, write_folders

ROWS = [("It hurts, a lot.", ("patient",), "Café"), ("Rest well.", ("novice",), "Clinic")]
TABS = "Text\tLabel\tSource\r\nIt hurts, a lot.\tpatient\tCafé\r\nRest well.\tnovice\tClinic\r\n"


def read(path, **names):
    with GuardedReader() as reader:
        return read_paths([LabelledPath(path)], reader, ColumnNames(**names))


def read_text(tmp_path, text, name="table.csv", **names):
    (tmp_path / name).write_text(text, "utf-8")
    return read(tmp_path / name, **names)


def rows_of(intake):
    return [(item.text, item.labels, item.source) for item in intake.items]


def test_subfolders_name_the_label_and_then_the_source(tmp_path):
    items = topic_items(each=2, sources=2)
    intake = read(write_folders(tmp_path, items))
    assert sorted(rows_of(intake)) == sorted((x.text, x.labels, x.source) for x in items)


def test_system_files_go_quietly_and_bad_files_are_listed(tmp_path):
    folder = write_folders(tmp_path, topic_items(each=1)) / "diet"
    for name in (".DS_Store", "._a.txt", "Thumbs.db", "desktop.ini", "~$draft.docx"):
        (folder / name).write_bytes(b"\0\1\2")
    (folder / "blank.txt").write_text(" \n")
    (folder / "picture.txt").write_bytes(bytes(range(32)) * 9)
    (folder / "sheet.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    intake = read(tmp_path)
    assert len(intake.items) == 3
    reasons = [each.reason for each in intake.skipped]
    assert [each.split()[0] for each in reasons] == ["blank.txt", "picture.txt", "sheet.xls"]
    assert "save it as .xlsx" in reasons[2]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("unicode.txt", TABS.encode("utf-16")),
        ("tabs.txt", TABS.encode("cp1252")),
        ("europe.csv", TABS.replace("\t", ";").encode("cp1252")),
        (
            "titled.csv",
            ("Our corpus;;\r\n;;\r\n" + TABS.replace("\t", ";") + ";;").encode("utf-8-sig"),
        ),
        ("names.tsv", TABS.replace("Text", "Body").replace("Label", "Category").encode()),
    ],
)
def test_tables_as_excel_saves_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    intake = read(tmp_path / name)
    assert (rows_of(intake), intake.skipped) == (ROWS, [])


def test_a_workbook_and_json_give_the_same_documents(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Text ", "LABEL", "Source"])
    for text, (label,), source in ROWS:
        book.active.append([text, label, source])
    book.save(tmp_path / "book.xlsx")
    records = [dict(zip(("text", "label", "source"), row, strict=True)) for row in ROWS]
    assert rows_of(read(tmp_path / "book.xlsx")) == ROWS
    assert rows_of(read_text(tmp_path, "\n".join(map(json.dumps, records)), "a.jsonl")) == ROWS
    assert rows_of(read_text(tmp_path, json.dumps(records), "a.json")) == ROWS


def test_a_cell_may_hold_several_labels_and_a_label_may_hold_a_comma(tmp_path):
    cells = ["diet", '"heart, diet"', "heart;skin", "\"['a', 'b']\"", '"ear, nose and throat"']
    intake = read_text(tmp_path, "text,label\n" + "".join(f"words,{cell}\n" for cell in cells))
    assert [item.labels for item in intake.items] == [
        ("diet",),
        ("heart", "diet"),
        ("heart", "skin"),
        ("a", "b"),
        ("ear, nose and throat",),
    ]


def test_an_unclear_column_is_asked_about_and_can_be_named(tmp_path):
    text = "Ref,Wording,Audience\n1,Keep the cut dry.,easy\n2,Debride it.,hard\n3,Rest now.,easy\n"
    intake = read_text(tmp_path, text)
    (table,) = intake.unclear
    assert not intake.items
    assert table.guess(table.columns(ColumnNames())) == Columns(1, 2)
    named = read(tmp_path / "table.csv", text="wording", label="3")
    assert rows_of(named)[1] == ("Debride it.", ("hard",), "")


def test_a_bad_row_is_named_and_the_rest_are_read(tmp_path):
    lines = (
        '{"text": "One.", "label": "a"}\n{"text": \n{"label": "b"}\n{"text": "Two.", "label": 2}'
    )
    intake = read_text(tmp_path, lines, "rows.jsonl")
    assert [item.labels for item in intake.items] == [("a",), ("2",)]
    assert [each.name for each in intake.skipped] == ["rows.jsonl, line 2", "rows.jsonl, row 3"]


def test_levels_under_other_names_are_told_from_topics(tmp_path):
    items = topic_items(each=1)
    names = {"heart": "Forum posts", "diet": "Handouts"}
    inside = levels_inside(write_folders(tmp_path / "a", items, names), Corpus())
    assert [path.name for path in inside] == ["Forum posts", "Handouts", "skin"]
    assert levels_inside(write_folders(tmp_path / "b", items), Corpus()) == []
