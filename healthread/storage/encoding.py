"""Bytes to text, the one way for every file that people save."""

import codecs
import re

from healthread.storage.errors import CannotOpenError

# bs4 misses the byte order mark of an empty file.
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Browsers read Latin-1 as Windows-1252. Otherwise "1–2" would lose its dash.
_WINDOWS_SIGNS = {n: bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(0x80, 0xA0)}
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
    if (text := _as_damaged_utf_8(data)) is not None:
        return text
    if is_html and not declared:  # By itself, bs4 would rank this below Windows-1252.
        declared = EncodingDetector.find_declared_encoding(data[:_DECLARATION_BYTES], is_html=True)
    if not declared or declared.lower().startswith("utf-16"):  # Real UTF-16 has its mark.
        declared = "cp1252"
    # The last takes any bytes, so bs4 never asks whichever chardet happens to be installed.
    dammit = UnicodeDammit(data, user_encodings=["utf-8", declared, "cp1252", "latin_1"])
    text = dammit.unicode_markup or ""
    if codecs.lookup(dammit.original_encoding or "utf-8").name == "iso8859-1":
        return text.translate(_WINDOWS_SIGNS)
    return text


def _as_damaged_utf_8(data: bytes) -> str | None:
    """The text, if it is UTF-8 with a few bad bytes. bs4 would make "Â½" of its every "½"."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if not broken or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return text.removeprefix("\ufeff") if broken <= sound else None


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
