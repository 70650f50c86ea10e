import io

import docx as python_docx
import pytest

from healthread.documents.document import FROM_PDF, Document, FileType
from healthread.documents.markdown.reader import read_markdown
from healthread.documents.word.reader import read_docx
from healthread.documents.word.writer import to_docx
from healthread.text.blocks import Block
from tests.documents.outline import bold_words, left_out, outline, rows
from tests.documents.word.making import (
    BY_SOMEONE,
    PICTURE,
    docx,
    heading,
    item,
    p,
    r,
    table,
    text_box,
)

TEXT = "Take it with water, and rest for the whole of the day."


def read(*body, **parts):
    return read_docx(docx(*body, **parts))


def test_headings_in_any_language_and_automatic_numbers_are_kept():
    document = read(
        heading("Wound care"),
        item("Wash.", "step"),
        item("Use soap.", level=1),
        p("Then:"),
        item("Dry.", "step"),
        item("Pat it.", "letter"),
    )
    assert outline(document) == [
        *("# Wound care", "1. Wash.", "  - Use soap.", "Then:", "2. Dry.", "- a) Pat it.")
    ]
    assert (document.title, document.file_type) == ("Wound care", FileType.DOCX)


def test_headings_and_lists_that_were_only_typed_count_too():
    document = read(
        p(r("Your pills", "<w:b/>")), p(TEXT), p("• One in the morning\n• One at night")
    )
    assert outline(document) == ["## Your pills", TEXT, "- One in the morning", "- One at night"]


def test_bold_is_found_across_runs_and_links():
    link = f"<w:hyperlink>{r('t dri', '<w:b/>')}</w:hyperlink>"
    (block,) = read(p("Do  ", r("no", "<w:b/>"), link, r("ve", "<w:b/>"), " for a day.")).blocks
    assert (block.text, bold_words(block)) == ("Do not drive for a day.", ["not drive"])


def test_tracked_changes_are_read_as_accepted():
    gone = f"<w:del {BY_SOMEONE}><w:r><w:delText>50</w:delText></w:r></w:del>"
    joined = f"<w:rPr><w:del {BY_SOMEONE}/></w:rPr>"
    old_row = f"<w:tr><w:trPr><w:del {BY_SOMEONE}/></w:trPr><w:tc>{p('Codeine')}</w:tc></w:tr>"
    document = read(
        p("Take ", gone, f"<w:ins {BY_SOMEONE}>{r('25')}</w:ins>", " mg", properties=joined),
        p(" a day.", f"<w:moveFrom {BY_SOMEONE}>{r(' Rest.')}</w:moveFrom>"),
        p(f"<w:moveTo {BY_SOMEONE}>{r('Rest.')}</w:moveTo>"),
        table(["Drug", "Dose"], ["Senna", "One"]).replace("</w:tbl>", old_row + "</w:tbl>"),
    )
    assert outline(document)[:2] == ["Take 25 mg a day.", "Rest."]
    assert rows(document) == [["Drug", "Dose"], ["Senna", "One"]]


def test_a_text_box_is_read_once_and_a_footnote_at_the_end():
    note = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    notes = "".join(
        f'<w:footnote w:id="{n}">{p(f"Note {n} says so.")}</w:footnote>' for n in (1, 2)
    )
    document = read(p(TEXT, note, text_box(p("Call 911 if it bleeds."))), footnotes=notes)
    assert outline(document) == [TEXT, "Call 911 if it bleeds.", "Note 2 says so."]


def test_a_merged_or_empty_cell_leaves_each_dose_under_its_heading():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + p("Senna")
    document = read(table(["Drug", "Noon", "Night"], [wide, "One"], ["Iron", "", "Two"]))
    assert rows(document)[1:] == [["Senna", "", "One"], ["Iron", "", "Two"]]


def test_a_table_of_two_lists_is_read_down_and_a_box_is_no_table():
    lists = table(["Eat", "Avoid"], [item("Broth") + item("Jelly"), item("Milk") + item("Nuts")])
    assert outline(read(lists, table([TEXT]))) == [
        *("Eat", "- Broth", "- Jelly", "Avoid", "- Milk", "- Nuts", TEXT)
    ]


def half():
    parts = (
        f"<m:{name}><m:r><m:t>{n}</m:t></m:r></m:{name}>" for name, n in (("num", 1), ("den", 2))
    )
    return f"<m:oMath><m:f>{''.join(parts)}</m:f></m:oMath>"


@pytest.mark.parametrize(
    ("dose", "expected"),
    [
        (r("50 ") + r("m", '<w:rFonts w:ascii="Symbol"/>') + r("g"), "50 µg"),
        (r("50 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + r("g"), "50 µg"),
        (r("10") + r("9", '<w:vertAlign w:val="superscript"/>'), "10⁹"),
        (r("1") + "<w:r><w:noBreakHyphen/></w:r>" + r("2"), "1-2"),
        (r("1") + half(), "1 1/2"),
    ],
)
def test_a_dose_reads_as_it_looks(dose, expected):
    assert outline(read(p("Take ", dose, " a day."))) == [f"Take {expected} a day."]


def test_a_field_gives_its_result_and_not_its_code():
    stage = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>"
    field = stage("begin") + code + stage("separate") + r("our page") + stage("end")
    assert outline(read(p("See ", field, "."))) == ["See our page."]


def test_what_is_left_out_is_listed():
    document = read(
        p(TEXT, r(" Ask Pat about this.", "<w:vanish/>"), f"<w:r>{PICTURE}</w:r>"),
        header=p("Riverside Clinic", f"<w:r>{PICTURE}</w:r>"),
        footer=p("Page 1 of 2"),
    )
    assert (outline(document), document.pictures) == ([TEXT], 1)
    assert left_out(document) == [
        ("Header", ["Riverside Clinic"]),
        ("Hidden text", ["Ask Pat about this."]),
    ]


@pytest.mark.parametrize("footer", ["Call 911 if you cannot breathe.", "Ward: 555-010-0199"])
def test_a_warning_or_the_only_phone_number_in_a_footer_stays(footer):
    assert outline(read(p(TEXT), footer=p(footer))) == [TEXT, footer]


SAVED = """# Wound care & you

Do **not** swim.

3. Wash.
   - Use soap.
4. Dry.

## Doses

| Drug | Noon | Night |
|-|-|-|
| Senna | | **One** |

1. Start again.
"""


def test_a_saved_file_reads_back_the_same():
    document = read_markdown(SAVED)
    assert read_docx(to_docx(document)).blocks == document.blocks


def test_a_saved_file_has_words_own_headings_lists_and_tables():
    word = python_docx.Document(io.BytesIO(to_docx(read_markdown(SAVED))))
    styles = {each.text: each.style.name for each in word.paragraphs}
    listed = [each.text for each in word.paragraphs if each._p.xpath("w:pPr/w:numPr")]
    assert (styles["Wound care & you"], styles["Doses"]) == ("Heading 1", "Heading 2")
    assert listed == ["Wash.", "Use soap.", "Dry.", "Start again."]
    assert [cell.text for cell in word.tables[0].rows[1].cells] == ["Senna", "", "One"]


def test_text_from_a_pdf_is_saved_with_its_notice_and_odd_characters_do_no_harm():
    saved = to_docx(Document((Block("Rest\x00 \ud800well."),), FileType.PDF, "A\x01title"))
    assert [each.text for each in python_docx.Document(io.BytesIO(saved)).paragraphs] == [
        FROM_PDF.message,
        "Rest   well.",
    ]
