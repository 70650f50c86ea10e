import pytest

from healthread.documents.html.reader import read_selection
from healthread.documents.reading import read_bytes
from tests.documents.outline import bold_words, outline, rows


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<h2>Rest</h2>Lie down.<div>Sleep.</div>", ["## Rest", "Lie down.", "Sleep."]),
        ('<ol start="3"><li>Wash<ul><li>Soap</ul><li>Dry</ol>', ["3. Wash", "  - Soap", "4. Dry"]),
        ('<ol><li>Wash<li value="7">Dry</ol>', ["1. Wash", "7. Dry"]),
        ("<ol><li><h3>Wash</h3><p>Use soap.</p></ol>", ["### 1. Wash", "Use soap."]),
        ("<p>• Wash<br>• Dry</p>", ["- Wash", "- Dry"]),
        ("<p>Take one pill in the<br>morning.</p>", ["Take one pill in the morning."]),
        ("<p>Take 5&nbsp;mg,\n  un<i>less</i> &lt;2</p>", ["Take 5 mg, unless <2"]),
        ("<p>4 × 10<sup>9</sup> cells</p>", ["4 × 10⁹ cells"]),
        ("<p>Rest<script>a()</script><style>p{}</style><!-- b --></p>", ["Rest"]),
    ],
)
def test_markup_becomes_blocks(markup, expected):
    assert outline(read_selection(markup)) == expected


def test_bold_follows_tags_and_styles():
    markup = (
        '<b style="font-weight:normal">Do <b>not</b> <i style="font-weight:700">ever</i> run</b>'
    )
    assert bold_words(read_selection(markup).blocks[0]) == ["not ever"]


def test_a_cell_stays_under_its_heading_beside_merged_and_empty_cells():
    document = read_selection(
        "<table><tr><th>Drug<th>Time<th>Dose<tr><td rowspan=2>A<td>8 am<td>1<tr><td><td>2</table>"
    )
    assert rows(document) == [["Drug", "Time", "Dose"], ["A", "8 am", "1"], ["", "2"]]
    assert document.blocks[-1].cell == (0, 2, 2)


def test_the_cells_of_too_wide_a_table_are_kept_as_paragraphs():
    document = read_selection("<table><tr>" + "<th colspan=50>Dose" * 3)
    assert outline(document) == ["Dose"] * 3


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-8", "utf-8"), ("utf-8", "cp1252"), ("iso-8859-1", "utf-8"), ("utf-8", "utf-16")],
)
def test_a_wrong_charset_does_no_harm(declared, encoding):
    source = f'<html><meta charset="{declared}"><p>Don’t take 5 µg.</p>'
    assert outline(read_bytes(source.encode(encoding))) == ["Don’t take 5 µg."]


@pytest.mark.parametrize(
    "head", ['<meta charset="koi8-r">', '<meta http-equiv="a" content="text/html; charset=KOI8-R">']
)
def test_a_declared_charset_outranks_windows_1252(head):
    assert outline(read_bytes(f"<html>{head}<p>боль</p>".encode("koi8-r"))) == ["боль"]
