"""Bytes to text, the one way for every file that people save."""

import codecs
import re

from healthread.storage.errors import CannotOpenError

# bs4 misses the byte order mark of an empty file.
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Browsers read a page that declares one of these as Windows-1252.
_FALSE_LABELS = ("iso-8859-1", "iso8859-1", "iso_8859-1", "iso88591", "l1", "latin1", "latin-1")
_DECLARATION_BYTES = 1_000_000  # bs4 searches the first twentieth of what it is given.
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c\x1d]")
_SAMPLE_LETTERS = 8192


def decode_bytes(data: bytes, declared: str | None = None, *, is_html: bool = False) -> str:
    """Decode by the byte order mark, then as UTF-8, then as declared, then as Windows-1252.

    `declared` is what a server or an archive says, and outranks a page's own declaration.
    """
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if data in _EMPTY:
        return ""
    if is_html and not declared:  # By itself, bs4 would rank this below Windows-1252.
        declared = EncodingDetector.find_declared_encoding(data[:_DECLARATION_BYTES], is_html=True)
    if declared and declared.lower().startswith("utf-16"):  # Real UTF-16 is known by its mark.
        declared = None
    # The last takes any bytes, so bs4 never asks whichever chardet happens to be installed.
    encodings = ["utf-8", declared or "cp1252", "cp1252", "latin_1"]
    dammit = UnicodeDammit(data, user_encodings=encodings, exclude_encodings=_FALSE_LABELS)
    return dammit.unicode_markup or ""


def decode_text(
    data: bytes, declared: str | None = None, *, is_html: bool = False, name: str = "This file"
) -> str:
    """`decode_bytes` for a whole file. Raises CannotOpenError, with `name`, if it is not text."""
    text = decode_bytes(data, declared, is_html=is_html)
    sample = (text.rstrip("\0") or text)[:_SAMPLE_LETTERS]  # Some programs pad a file's end.
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise CannotOpenError(
            name,
            "It is a binary or damaged file, or text in UTF-16 with no byte order mark. "
            "If it is text, save it again as UTF-8. If not, choose another file.",
        )
    return text
