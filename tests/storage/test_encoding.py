import subprocess
import sys

import pytest
from bs4 import dammit
from hypothesis import given
from hypothesis import strategies as st

from healthread.storage.encoding import decode_text, is_binary
from healthread.storage.errors import CannotOpenError

TEXT = "Purée it. Don’t use ½ – or 5 µg."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_in_any_usual_encoding(encoding):
    assert decode_text(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "Rest."])
def test_utf_16_without_its_mark_is_refused_by_name(text, encoding):
    with pytest.raises(CannotOpenError, match=r"a\.txt .*UTF-16.*save it as UTF-8"):
        decode_text(text.encode(encoding), name="a.txt")


def test_a_server_outranks_the_page_and_only_a_page_can_declare():
    page = '<meta charset="koi8-r">é'
    assert decode_text(page.encode("cp850"), "cp850", is_html=True) == page
    assert decode_text(page.encode("cp1252")) == page


@pytest.mark.parametrize("label", ["ISO-8859-1", "latin1", "ascii", "utf-16", "hex", "no\0such"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_label_that_cannot_be_true_does_no_harm(label, encoding):
    assert decode_text(TEXT.encode(encoding), label) == TEXT


def test_no_installed_detector_is_asked(monkeypatch):
    monkeypatch.setattr(dammit, "_chardet_dammit", lambda _: "koi8-r")
    # Neither UTF-8 nor Windows-1252 has these bytes.
    assert decode_text(b"caf\xe9 \x81") == "café \x81"


@given(st.text().filter(lambda text: "\0" not in text), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_utf_8_is_read_as_bs4_would_read_it(text, encoding):
    data = text.encode(encoding)
    assert decode_text(data) == dammit.UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup


def test_a_page_in_utf_8_is_read_without_loading_numpy_or_bs4():
    code = (
        "import sys; from healthread.documents.reading import read_bytes;"
        "read_bytes(b'<html><p>Rest.</p><footer>Call 911 if it bleeds.</footer>');"
        "sys.exit(bool({'numpy', 'bs4'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_binary_is_told_from_padded_text():
    assert is_binary(decode_text(bytes(range(256)) * 4))
    assert not is_binary(decode_text(b"Rest." + bytes(100)))
