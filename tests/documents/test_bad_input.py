"""The limits, extreme input below them, and seeded fuzzing."""

import random
from contextlib import suppress

import pytest

from healthread.documents import limits
from healthread.documents.html.writer import to_html
from healthread.documents.markdown.writer import to_markdown
from healthread.documents.pasting import read_paste
from healthread.documents.plain_text import to_text
from healthread.documents.reading import read_bytes, read_file
from healthread.storage.errors import HealthreadError
from tests.documents.outline import outline

PIECES = [
    *"""<p> </p> <div> </div> <h1> </h1> <h2> <ul> <ol> </ol> <li> <table> </table> <tr> <td> <th>
    <b> </b> <br> <pre> <sup> </sup> <nav> <main> <footer> <aside> <script> <style> <!-- --> <svg>
    &nbsp; &#0; &#xD800; & < > * ** # | |-|-| ` ``` [ ]( ) --- 1. - • : = \\ 9 é 💊 Ã â€
    References Advertisement""".split(),
    *('<a href="a">', "<span hidden>", "</span>", '<ol reversed start="-1">', '<li value="²">'),
    *('<td rowspan="9" colspan="0">', '<p style="mso-list:l0 level0">', '<div class="warning">'),
    *("Call 911 now.", "Take one pill each day with plenty of water.", "Watch for:"),
    *(" ", "\n", "\n\n", "\r", "\t", "\0", "\xa0", "\u2028", "\n--b\n", "Content-Type: text/html"),
]
MHTML = "Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"


def test_too_large_a_file_is_refused_before_it_is_read(tmp_path):
    path = tmp_path / "a.txt"
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(HealthreadError, match="the limit is 100 MB"):
        read_file(path)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_too_many_words_are_refused(name):
    with pytest.raises(HealthreadError, match="the limit is 500,000 words"):
        read_bytes(b"Rest<br> " + b"ab " * limits.MAX_WORDS, name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("<html>" + "<div>" * 5000, "a.html"),
        (">" * 5000 + " a", "a.md"),
        ("Content-Type: multipart/mixed; boundary=b\n\n--b\n" * 5000, "a.mht"),
        (MHTML.replace("text/html\n", "message/rfc822\n\nContent-Type: " * 5000), "a.mht"),
    ],
    ids=["page", "Markdown", "parts", "messages"],
)
def test_too_deep_nesting_is_refused(text, name):
    with pytest.raises(HealthreadError, match="nested too deeply"):
        read_bytes(text.encode(), name)


def test_deep_nesting_below_the_limit_loses_nothing():
    assert outline(read_bytes(b"<html>" + b"<div>" * 900 + b"Rest.")) == ["Rest."]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("unit", ["abcde", " call"])
def test_one_endless_word_or_sentence_is_read_whole(name, unit):
    text = "a" + unit * 40_000
    source = f"<html>{text}" if name == "a.html" else text
    assert outline(read_bytes(source.encode(), name)) == [text]


def check_and_save(document):
    parts = [document.blocks, *(part.blocks for part in document.left_out)]
    for block in (block for part in parts for block in part):
        assert "\n" not in block.text
        edges = [0, *(edge for span in block.bold for edge in span), len(block.text)]
        assert edges == sorted(edges)
    assert all(0 <= part.position <= len(document.blocks) for part in document.left_out)
    for write in (to_html, to_markdown, to_text):
        write(document).encode()


@pytest.mark.parametrize(
    ("start", "name"), [("<html>", "a.html"), ("", "a.md"), ("", "a.txt"), (MHTML, "a.mht")]
)
def test_any_file_gives_a_sound_document_or_a_clear_refusal(start, name):
    chance = random.Random(1)
    for _ in range(300):
        data = bytearray((start + "".join(chance.choices(PIECES, k=40))).encode())
        for _ in range(chance.randrange(3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(HealthreadError):
            check_and_save(read_bytes(bytes(data), name))


def test_any_paste_gives_a_sound_document():
    chance = random.Random(1)
    for _ in range(300):
        check_and_save(read_paste("", "".join(chance.choices([*PIECES, "\ud800"], k=40))))


def test_a_picture_inside_markdown_does_not_count_as_text():
    data = b"Rest. ![Bed](data:image/png;base64," + b"A" * (limits.MAX_CHARACTERS + 1) + b")"
    document = read_bytes(data, "a.md")
    assert (outline(document), document.pictures) == (["Rest."], 1)


def test_words_without_spaces_between_them_count_toward_the_limit():
    with pytest.raises(HealthreadError, match="the limit is 500,000 words"):
        read_bytes(b"a," * (limits.MAX_WORDS + 1), "a.txt")


def test_a_no_break_space_may_follow_a_markdown_mark():
    blocks = read_bytes("#\xa0Rest\n\n-\xa0Drink water".encode(), "a.md").blocks
    assert [(block.kind.value, block.text) for block in blocks] == [
        ("heading", "Rest"),
        ("item", "Drink water"),
    ]


DOSE = "Take ½ tablet, 1–2 times a day."


@pytest.mark.parametrize(
    ("data", "kinds"),
    [
        (DOSE.encode() + b"\xe9", ["wrong-signs"]),
        (DOSE.encode().decode("cp1252").encode(), ["wrong-signs"]),
        (DOSE.encode("cp1252") + b"\x81", ["wrong-signs"]),
        (DOSE.encode("cp1252"), []),
        (f"{DOSE} NÃO, âge, «SÍ».".encode(), []),
    ],
)
def test_signs_that_came_out_wrong_are_never_passed_over(data, kinds):
    assert [note.kind for note in read_bytes(data, "a.txt").notes] == kinds
