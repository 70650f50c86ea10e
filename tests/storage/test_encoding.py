import subprocess
import sys

import pytest
from bs4 import dammit

from healthread.storage.encoding import decode_text
from healthread.storage.errors import CannotOpenError

TEXT = "Purée it. Don’t use ½ – or 5 µg."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_in_any_usual_encoding(encoding):
    assert decode_text(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "Rest."])
def test_utf_16_without_its_mark_is_refused_by_name(text, encoding):
    with pytest.raises(CannotOpenError, match=r"a\.txt .*UTF-16.*save it again as UTF-8"):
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_whatever_its_mark(encoding):
    assert decode_text("".encode(encoding)) == ""


def test_a_page_is_read_without_loading_numpy():
    code = (
        "import sys; from healthread.documents.reading import read_bytes;"
        "read_bytes(b'<html><p>Rest.</p><footer>Call 911 if it bleeds.</footer>');"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_binary_is_told_from_padded_text():
    with pytest.raises(CannotOpenError, match="binary"):
        decode_text(bytes(range(256)) * 4)
    assert decode_text(b"Rest." + bytes(100)).startswith("Rest.")
